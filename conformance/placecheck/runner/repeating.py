"""Running one scenario several times: in every order on the reference, and as often as is asked on a live target."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from placecheck.errors import UnsupportedError
from placecheck.model.options import Options
from placecheck.model.races import at_pace, first_race, plays_of, spell_play
from placecheck.model.steps import Pace, Plan
from placecheck.runner.result import Outcome, Result

# Of the outcomes after which the runs go on, from the best. A baseline may yet accept a failure.
_GRAVITY = (Outcome.PASSED, Outcome.KNOWN_ISSUE, Outcome.FAILED)


def _repeats(plan: Plan, times: int) -> Iterator[tuple[Plan, str]]:
    """The scheduler is held up in the last repeat and in every second one before it. In the others it runs free."""
    for number in range(1, times + 1):
        pace = Pace.AT_ONCE if (times - number) % 2 else Pace.IN_ONE_CYCLE
        how = ", in which the scheduler ran free" if pace is Pace.AT_ONCE and first_race(plan.steps) else ""
        yield replace(plan, steps=[at_pace(step, pace) for step in plan.steps]), f"repeat {number} of {times}{how}"


def _variants(plan: Plan, options: Options) -> list[tuple[Plan, str]]:
    """Each run's plan, and what tells it from the others. Empty if one run says all."""
    times = options.repeat or plan.repeat
    if options.is_live and times > 1:
        return list(_repeats(plan, times))
    if options.target == "reference" and first_race(plan.steps):
        return [
            (replace(plan, steps=steps), f"the play in which {spell_play(steps)}") for steps in plays_of(plan.steps)
        ]
    return []


def worst_run(plan: Plan, options: Options, run: Callable[[Plan], Result], fails: Callable[[Result], bool]) -> Result:
    """The first run that fails or cannot be done, or else the last of the gravest. It says which one it is."""
    try:
        variants = _variants(plan, options)
    except UnsupportedError as error:
        return Result(plan, options.target, Outcome.UNSUPPORTED, problem=str(error), unsupported=True)
    if not variants:
        return run(plan)
    runs: list[Result] = []
    for variant, which in variants:
        runs.append(result := replace(run(variant), plan=plan))
        if result.outcome is not Outcome.PASSED and result.observations:
            result.caveats.append(f"this is {which}")
        if result.outcome not in _GRAVITY or fails(result):
            worst = result
            break
    else:
        worst = max(reversed(runs), key=lambda each: _GRAVITY.index(each.outcome))
    return replace(worst, seconds=sum(each.seconds for each in runs))
