"""Mending a placement, or growing it, leaves what survives alone.

The KEP promises that the replacement of a node keeps the rest of the assignment. A leaf may lose pods only if its node
is gone, not ready or tainted against them, or if the pod set has shrunk.
"""

from collections.abc import Iterator

from placecheck.judge.wording import spell_counts
from placecheck.kube.selectors import untolerated
from placecheck.model.findings import Finding, Rule, Transition


def judge(transition: Transition) -> Iterator[Finding]:
    after = transition.after
    for gang, pod_set, placement in after.placed():
        earlier, pool = transition.earlier(gang, pod_set), after.pool_of(pod_set)
        if earlier is None or earlier.placement is None or pool is None or pod_set.count < earlier.count:
            continue
        lasting = [
            each for each in (*pod_set.needs.tolerations, *pool.tolerations) if each.get("tolerationSeconds") is None
        ]
        for leaf in earlier.placement.counts() - placement.counts():
            nodes = after.leaves(pool, placement.levels).get(leaf, ())
            if nodes and all(node.ready and not untolerated(node.taints, lasting) for node in nodes):
                yield Finding(
                    f"its pods were moved off {'/'.join(leaf)}, which is healthy",
                    gang.key,
                    pod_set.name,
                    wanted=spell_counts(earlier.placement.domains),
                    observed=spell_counts(placement.domains),
                )


RULE = Rule("survivors-stay", judge)
