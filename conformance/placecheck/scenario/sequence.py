"""Mistakes that lie in the order of a scenario's steps, or between them."""

from collections.abc import Sequence

from placecheck.errors import FieldError, OutOfTurnError, unknown
from placecheck.model.downtime import obstacle_to
from placecheck.model.faults import HoldWatch, WriteFault, in_force
from placecheck.model.steps import Start, Step, Stop, actions_in, jobs_in


def _check_downtime(steps: Sequence[Step]) -> None:
    is_stopped = False
    for index, step in enumerate(steps):
        if is_stopped and step.race:
            raise OutOfTurnError(("steps", index), "nothing races while the scheduler is stopped; give each its step")
        for action in step.actions:
            if obstacle := obstacle_to(action, is_stopped=is_stopped):
                raise OutOfTurnError(("steps", index), obstacle)
            if isinstance(action, Stop | Start):
                is_stopped = isinstance(action, Stop) or any(each.what == "refused" for each in step.expectations)


def _check_faults(steps: Sequence[Step], jobs: Sequence[str]) -> None:
    for index, step in enumerate(steps):
        for action in step.actions:
            if isinstance(action, WriteFault) and action.job is not None and action.job not in jobs:
                raise FieldError(("steps", index, f"{action.effect}Writes", "job"), unknown("job", action.job, jobs))
            if isinstance(action, Start):
                for fault in (each for each in in_force(actions_in(steps[:index])) if isinstance(each, HoldWatch)):
                    problem = f"a scheduler cannot start during {fault}; release the watch while it is stopped"
                    raise OutOfTurnError(("steps", index), problem)


def check_sequence(steps: Sequence[Step]) -> None:
    """Raises FieldError for a step that no target could take. The first of `steps` sets the cluster up."""
    _check_downtime(steps[1:])
    _check_faults(steps[1:], [job.name for job in jobs_in(steps)])
