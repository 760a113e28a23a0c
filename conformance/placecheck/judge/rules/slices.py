"""Each slice lies in one domain of its level, in every layer.

Kueue's KEP promises this of `podset-slice-required-topology` and of its layers:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/2724-topology-aware-scheduling/README.md#user-facing-api

So each domain of the level holds a multiple of the slice's size. If the size does not divide the pod set, one domain
may hold the remainder.
"""

from collections.abc import Iterator

from placecheck.judge.changes import stayed_put
from placecheck.judge.wording import spell_counts
from placecheck.kube.nodes import level_name
from placecheck.model.findings import Finding, Rule, Transition, Weight


def judge(transition: Transition) -> Iterator[Finding]:
    for gang, pod_set, placement in transition.after.placed():
        if stayed_put(transition, gang, [pod_set]):
            continue
        for layer in (each for each in pod_set.locality.layers if each.size > 0):
            spread, level = transition.after.spread(pod_set, layer.level), level_name(layer.level)
            if spread is None:
                if not gang.mending:
                    yield Finding("a node or the topology is missing", gang.key, pod_set.name, weight=Weight.NOT_JUDGED)
            elif sum(bool(count % layer.size) for count in spread.values()) > bool(placement.size % layer.size):
                yield Finding(
                    f"a slice of {layer.size} does not lie in one {level}",
                    gang.key,
                    pod_set.name,
                    wanted=f"multiples of {layer.size} in each {level}",
                    observed=spell_counts(spread),
                )


RULE = Rule("slices", judge, of_decisions=True)
