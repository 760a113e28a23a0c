"""An admitted gang has a place for every one of its pods.

Kueue's KEP admits a pod set once it fits in full, and ungates only as many pods as the assignment has places:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/2724-topology-aware-scheduling/README.md#computing-the-assignment

Counts are the admitted ones. A pod set of no pods needs no placement, and neither does one that names no level and
whose flavors are not known to have a topology.
"""

from collections.abc import Iterator

from placecheck.judge.wording import plural, spell_counts
from placecheck.model.findings import Finding, Rule, Transition
from placecheck.model.observation import PodSet, State


def _wants_placement(pod_set: PodSet) -> bool:
    locality = pod_set.locality
    in_plain_flavors = pod_set.flavors and not pod_set.pools
    return bool(locality.level or locality.layers or (locality.mode and not in_plain_flavors))


def judge(transition: Transition) -> Iterator[Finding]:
    for gang in transition.after.unfinished:
        if gang.state is not State.ADMITTED:
            continue
        for pod_set in gang.pod_sets:
            placement = pod_set.placement
            # A placement that is stored and cannot be read is another rule's business.
            if placement is None and (pod_set.stored or not _wants_placement(pod_set)):
                continue
            placed = placement.size if placement else 0
            if placed != pod_set.count:
                yield Finding(
                    f"admitted with {plural(pod_set.count, 'pod')}, of which {placed} have a place",
                    gang.key,
                    pod_set.name,
                    wanted=f"places for {plural(pod_set.count, 'pod')}",
                    observed=spell_counts(placement.domains) if placement else "no placement",
                )


RULE = Rule("whole-gang", judge)
