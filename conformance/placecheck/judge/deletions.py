"""Whether the garbage collector could finish what a step has deleted in the foreground."""

from collections.abc import Iterator

from placecheck.model.findings import Finding, Transition
from placecheck.model.steps import Delete


def judge_deletion(transition: Transition) -> Iterator[Finding]:
    """A webhook has no business with an object that is being deleted, whatever has become of its owner."""
    actions, refusal = transition.step.actions if transition.step else (), transition.after.refusal
    for job in (action.job for action in actions if isinstance(action, Delete) and action.foreground and refusal):
        yield Finding(
            "the garbage collector may not remove its finalizer from what the job owned",
            next((gang.key for gang in transition.before.gangs.values() if gang.job == job), None),
            wanted="the object goes",
            observed=refusal or "",
            check="expect.refused",
        )
