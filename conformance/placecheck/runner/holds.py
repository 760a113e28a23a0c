"""What is left of a verdict after a debugger has held the scheduler.

placecheck's clock stands still meanwhile. The scheduler's timers do not, and the API server gives up on its webhooks.
"""

from placecheck.runner.result import Outcome, Result
from placecheck.targets.timing import counts_on_real_time

# A busy machine keeps a process waiting for as long.
_NEGLIGIBLE = 0.5


def weigh_hold(result: Result, seconds: float) -> None:
    """A pass stands, unless the scenario is about timing. What was broken is still shown, as no verdict."""
    if seconds < _NEGLIGIBLE:
        return
    held = f"{result.plan.system} was held for {seconds:.0f} s"
    if counts_on_real_time(result.plan):
        why = "the scenario counts on real time"
    elif result.outcome is Outcome.FAILED:
        why = "its timers or webhook calls may have run out meanwhile"
    else:
        result.caveats.append(held)
        return
    result.outcome, result.problem = Outcome.ERROR, f"no verdict: {held}, and {why}. Run it again without a stop."
