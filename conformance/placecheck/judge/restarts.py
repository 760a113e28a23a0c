"""Whether the scheduler came up when a step started it."""

from collections.abc import Iterator

from placecheck.model.findings import Finding, Transition
from placecheck.model.steps import Start


def start_in(transition: Transition) -> Start | None:
    actions = transition.step.actions if transition.step else ()
    return next((action for action in actions if isinstance(action, Start)), None)


def judge_start(transition: Transition) -> Iterator[Finding]:
    """A start is expected to succeed, unless the step says that it is refused."""
    refusal, stated = transition.after.stopped, transition.step.expectations if transition.step else ()
    if start_in(transition) and refusal and not any(each.what == "refused" for each in stated):
        yield Finding("the scheduler has refused to start", wanted="it runs", observed=refusal, check="expect.refused")
