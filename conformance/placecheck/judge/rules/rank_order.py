"""Within a pod set each domain holds consecutive ranks, and ranks follow the order of the slots.

Kueue's KEP sets out to place consecutive ranks in one domain (stories 4, 7 and 8):
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/2724-topology-aware-scheduling/README.md#story-4
It does not spell out which rank gets which slot. That rank r gets the r-th is how Kueue keeps the promise. Koordinator
sets out to do the same for a gang that asks for a topology, and publishes no slots:
https://github.com/koordinator-sh/koordinator/blob/v1.8.0/docs/proposals/scheduling/20250611-networktopology-aware-scheduling.md#submit-parallel-aware-jobs

Ranks come from the operator's labels, never from the scheduler's offset. Once a placement has been mended or has grown,
running pods cannot move to keep the order, so it is no longer judged. In a dump, younger pods may mean just that.
"""

from collections.abc import Iterator
from dataclasses import replace

from placecheck.judge.changes import may_have_mended
from placecheck.judge.ranks import leaves_by_rank, sent_ranks, slot_ranks, split_domain
from placecheck.judge.wording import spell_ranks
from placecheck.model.findings import Finding, Rule, Transition, Weight
from placecheck.model.observation import Observation, Placement, PodSet

# An operator creates the pods of one pod set within seconds of each other. A node takes longer to be found dead.
SAME_BATCH = 30


def _disorder(observation: Observation, pod_set: PodSet) -> str | None:
    ranks = leaves_by_rank(pod_set)
    slots = slot_ranks(pod_set, ranks)
    strays = sorted(rank for rank, leaf in ranks.items() if slots.get(rank, leaf) != leaf)
    if strays:
        return f"{len(strays)} of {len(ranks)} ranks are off their slots, starting with rank {strays[0]}"
    paths = [observation.path(pod_set, ranks[rank]) for rank in sorted(ranks)]
    split = split_domain([path for path in paths if path])
    return f"the ranks in {'/'.join(split)} are not consecutive" if split else None


def _may_be_mended(pod_set: PodSet, placement: Placement) -> bool:
    """Whether the pods show signs of it. The quickest is one leaf of the youngest pods, with all others in order."""
    pods = sorted(pod_set.pods, key=lambda pod: pod.created)
    if pods[-1].created - pods[0].created > SAME_BATCH or any(pod.phase == "Failed" for pod in pods):
        return True
    newest = pods[-1].leaf(placement)
    born = min(pod.created for pod in pods if pod.leaf(placement) == newest)
    survivors = sorted((pod for pod in pods if pod.leaf(placement) != newest), key=lambda pod: pod.rank or 0)
    positions = {leaf: position for position, (leaf, _) in enumerate(placement.domains)}
    order = [positions[leaf] for pod in survivors if (leaf := pod.leaf(placement)) and leaf in positions]
    return all(pod.created < born for pod in survivors) and order == sorted(order)


def _lacks_rank_zero(observation: Observation, pod_set: PodSet) -> bool:
    """Without the job's object, pods that count from 0 and have lost their first look as if they counted from 1."""
    from_zero = replace(pod_set, first_rank=0)
    return sent_ranks(from_zero) is not None and _disorder(observation, from_zero) is None


def _less_surplus(pod_set: PodSet) -> PodSet:
    """Without the gated pods of a growth that has not been admitted, which would hide the order of the others."""
    end = pod_set.first_rank + pod_set.count
    return replace(pod_set, pods=tuple(pod for pod in pod_set.pods if not (pod.gated and (pod.rank or 0) >= end)))


def judge(transition: Transition) -> Iterator[Finding]:
    after = transition.after
    for gang, pod_set, placement in after.placed():
        if pod_set.ranks_by_chance and not placement.published:
            continue
        earlier, sent = transition.earlier(gang, pod_set), sent_ranks(pod_set)
        earlier = earlier and _less_surplus(earlier)
        if earlier and (
            earlier.placement != placement or sent_ranks(earlier) == sent or _disorder(transition.before, earlier)
        ):
            continue
        problem = _disorder(after, pod_set)
        if problem and not (transition.is_dump and _lacks_rank_zero(after, pod_set)):
            is_unseen = transition.is_dump or may_have_mended(transition)
            mended = is_unseen and placement.published and _may_be_mended(pod_set, placement)
            yield Finding(
                problem + ("; some pods were created later, perhaps to replace a node" if mended else ""),
                gang.key,
                pod_set.name,
                wanted=spell_ranks(slot_ranks(pod_set, sent)),
                observed=spell_ranks(sent or {}),
                weight=Weight.NOTE if mended else Weight.BROKEN,
            )


RULE = Rule("rank-order", judge, of_decisions=True)
