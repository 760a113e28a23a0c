"""Mending a placement, or growing it, leaves what survives alone.

Kueue documents that it replaces a failed node without changing the rest of the assignment:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/topology_aware_scheduling.md#hot-swap-support

Running pods cannot move, so the same is asked of growth. A leaf may lose pods only if the pod set has shrunk, or if
before or after the step its node is gone, not ready, cordoned or tainted against any of the gang's pods on it. A system
that publishes no placement keeps no place for a pod that has gone, and is not judged.
"""

from collections.abc import Iterator

from placecheck.judge.changes import has_failed
from placecheck.judge.wording import spell_counts
from placecheck.model.findings import Finding, Rule, Transition
from placecheck.model.observation import Gang, Values


def judge(transition: Transition) -> Iterator[Finding]:
    for gang, pod_set, placement in transition.after.placed():
        earlier = transition.earlier(gang, pod_set)
        if earlier is None or earlier.placement is None or pod_set.count < earlier.count or not placement.published:
            continue
        for leaf in earlier.places() - pod_set.places():
            if not _has_failed_the_gang(transition, gang, leaf):
                yield Finding(
                    f"its pods were moved off {'/'.join(leaf)}, which is healthy",
                    gang.key,
                    pod_set.name,
                    wanted=spell_counts(earlier.placement.domains),
                    observed=spell_counts(placement.domains),
                )


def _has_failed_the_gang(transition: Transition, gang: Gang, leaf: Values) -> bool:
    """A node is replaced for all of a gang's pod sets at once, so it is enough that it fails one that was on it."""
    for pod_set in gang.pod_sets:
        earlier = transition.earlier(gang, pod_set)
        if earlier is None or leaf not in earlier.places():
            continue
        if has_failed(transition.before, earlier, leaf) or has_failed(transition.after, pod_set, leaf):
            return True
    return False


RULE = Rule("survivors-stay", judge)
