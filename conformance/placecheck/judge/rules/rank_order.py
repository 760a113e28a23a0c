"""Within a pod set each domain holds consecutive ranks, and ranks follow the order of the slots.

The KEP promises that pods with consecutive indexes are placed close together. Ranks come from the operator's labels,
never from the scheduler's offset. Once a placement has been mended or has grown, running pods cannot move to keep the
order, so it is no longer judged. In a dump, pods of different ages may mean just that.
"""

from collections.abc import Iterator

from placecheck.judge.ranks import sent_ranks, slot_ranks, split_domain
from placecheck.judge.wording import spell_ranks
from placecheck.model.findings import Finding, Rule, Transition, Weight
from placecheck.model.observation import Observation, PodSet

# An operator creates the pods of one pod set within seconds of each other. A node takes longer to be found dead.
SAME_BATCH = 30


def _disorder(observation: Observation, pod_set: PodSet) -> str | None:
    ranks = {rank: leaf for rank, leaf in (sent_ranks(pod_set) or {}).items() if leaf}
    slots = slot_ranks(pod_set)
    strays = sorted(rank for rank, leaf in ranks.items() if slots.get(rank, leaf) != leaf)
    if strays:
        return f"{len(strays)} of {len(ranks)} ranks are off their slots, starting with rank {strays[0]}"
    paths = [observation.path(pod_set, ranks[rank]) for rank in sorted(ranks)]
    split = split_domain([path for path in paths if path])
    return f"the ranks in {'/'.join(split)} are not consecutive" if split else None


def judge(transition: Transition) -> Iterator[Finding]:
    for gang, pod_set, placement in transition.after.placed():
        earlier = transition.earlier(gang, pod_set)
        if earlier and (earlier.placement != placement or _disorder(transition.before, earlier)):
            continue
        if problem := _disorder(transition.after, pod_set):
            ages = [pod.created for pod in pod_set.pods]
            replaced = transition.is_dump and (
                max(ages) - min(ages) > SAME_BATCH or any(pod.phase == "Failed" for pod in pod_set.pods)
            )
            yield Finding(
                problem + ("; some pods were created later, perhaps to replace a node" if replaced else ""),
                gang.key,
                pod_set.name,
                wanted=spell_ranks(slot_ranks(pod_set)),
                observed=spell_ranks(sent_ranks(pod_set) or {}),
                weight=Weight.NOTE if replaced else Weight.BROKEN,
            )


RULE = Rule("rank-order", judge)
