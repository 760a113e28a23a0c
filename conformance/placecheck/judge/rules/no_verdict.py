"""Every job gets an answer: it is admitted, rejected, or told why it waits.

Kueue documents that a workload which it has tried and failed to admit says why in its QuotaReserved condition:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/tasks/troubleshooting/troubleshooting_jobs.md#pending-workload

One that it need not have tried, such as one behind the head of a strict queue, counts as pending. A job without an
answer breaks this rule only while the scheduler answers others; otherwise the run is an error. In a dump the answer
may be on its way.
"""

from collections.abc import Iterator

from placecheck.model.findings import Finding, Rule, Transition, Weight
from placecheck.model.observation import State


def judge(transition: Transition) -> Iterator[Finding]:
    for gang in transition.after.unfinished:
        if gang.state is State.UNANSWERED:
            yield Finding(
                "it has been neither admitted nor refused"
                + (" yet" if transition.is_dump else ", although other jobs are answered"),
                gang.key,
                wanted="admitted, pending with a reason, or rejected",
                observed="no answer",
                weight=Weight.NOT_JUDGED if transition.is_dump else Weight.BROKEN,
            )


RULE = Rule("no-verdict", judge, assumes_defaults=True)
