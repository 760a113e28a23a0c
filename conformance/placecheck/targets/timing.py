"""Which scenarios depend on how much time really passes."""

from placecheck.model.races import first_race
from placecheck.model.steps import Plan, Wait, actions_in
from placecheck.targets.faults import has_faults


def counts_on_real_time(plan: Plan) -> bool:
    """Whether it waits for a timer of the scheduler's, or stages a race or a fault."""
    waits = any(isinstance(action, Wait) for action in actions_in(plan.steps))
    return waits or has_faults(plan) or first_race(plan.steps) is not None
