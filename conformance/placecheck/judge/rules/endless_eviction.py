"""No gang is evicted and admitted again without end.

Kueue documents that two workloads do not keep preempting each other:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/fair_sharing.md#proof-that-two-workloads-wont-preempt-each-other

Each action of a step and each other gang may cost a gang its place, and more than `SLACK` evictions beyond those are
taken for a loop. Only preemptions and node failures count, since timers and admission checks may rightly evict for
ever. A target then stops waiting for rest, and the run ends. A dump does not say when its evictions were, so there it
is a note.
"""

from collections.abc import Iterator

from placecheck.judge.wording import plural
from placecheck.model.findings import Finding, Rule, Transition
from placecheck.model.observation import Gang

SLACK = 8


def _evictions(gang: Gang | None) -> int:
    return sum(gang.evictions.get(reason, 0) for reason in ("Preempted", "NodeFailures")) if gang else 0


def judge(transition: Transition) -> Iterator[Finding]:
    before, after = transition.before.gangs, transition.after.gangs
    limit = SLACK + (len(transition.step.actions) + len(after) if transition.step else 0)
    for gang in [each for each in after.values() if each.evictions]:
        count = _evictions(gang) - _evictions(before.get(gang.key))
        if count > limit:
            yield Finding(
                "it is evicted again and again",
                gang.key,
                wanted="left running, or left waiting",
                observed=plural(count, "eviction") + ("" if transition.is_dump else " in this step"),
                weight=transition.weight_at_rest,
            )


def goes_in_circles(transition: Transition) -> bool:
    """Whether the step is never going to come to rest. Of a cluster that others drove, that cannot be told."""
    return not transition.after.history_unknown and any(judge(transition))


RULE = Rule("no-endless-eviction", judge)
