"""Sending each pod to a leaf of its pod set's assignment. Kueue writes a node selector; it never binds.

Rank r gets the r-th slot. One index that is missing, repeated or out of range, or one pod that is already elsewhere,
makes Kueue fill the whole pod set by count instead, in no particular order.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from placecheck.model.observation import Placement, Values
from placecheck.systems.kueue.reference.controllers.webhook import integer
from placecheck.systems.kueue.reference.scheduler.entry import Entry
from placecheck.systems.kueue.workloads import PodSetSpec


@dataclass(frozen=True)
class Member:
    """A pod that has not ended."""

    labels: Mapping[str, str]
    # Where it has been sent. None while it is gated.
    leaf: Values | None = None


def group_offset(entry: Entry, pod_set: PodSetSpec) -> int:
    """The larger pod set of a group is taken to count on from the smaller. Of two equal ones, that is the second.

    Source: `Reconcile`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/tas/topology_ungater.go#L185
    """
    group = [each.name for each in entry.workload.pod_sets if each.request.group == pod_set.request.group]
    if not pod_set.request.group or len(group) < 2:
        return 0
    smaller, larger = sorted(group[:2], key=lambda name: entry.pod_set_assignments[name].count)
    # Known issue kueue-grouped-ranks: workers that count from 0 get a negative rank by this, and lose their order.
    return entry.pod_set_assignments[smaller].count if pod_set.name == larger else 0


def slots_by_rank(
    members: Sequence[Member], pod_set: PodSetSpec, count: int, placement: Placement, offset: int
) -> list[Values] | None:
    """The leaf of each member, or None if their indexes cannot be used.

    A pod's rank is its index, after the pods of all earlier child jobs, less the offset.

    Source: `readRanksForLabels`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/tas/topology_ungater.go#L519
    Source: `assignGatedPodsToDomainsByRanks`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/tas/topology_ungater.go#L410
    """
    request, slots = pod_set.request, placement.slots()
    children = (request.children or 0) if request.child_label else 1
    if request.index_label is None or children < 1:
        return None
    per_child = count // children
    leaves, seen = [], set()
    for member in members:
        index = integer(member.labels.get(request.index_label))
        child = integer(member.labels.get(request.child_label)) if request.child_label else 0
        if index is None or child is None or index < 0 or not 0 <= child < children:
            return None
        rank = child * per_child + index - offset
        beyond_its_child = request.child_label and index >= per_child
        has_slot = 0 <= rank < min(count, len(slots))
        if beyond_its_child or not has_slot or rank in seen:
            return None
        if member.leaf not in (None, slots[rank]):
            return None
        seen.add(rank)
        leaves.append(slots[rank])
    return leaves


def slots_by_count(members: Sequence[Member], placement: Placement) -> list[Values | None]:
    """The leaf of each member, or None for one too many.

    Any order is possible. This takes the reverse one, so that nothing can come to rely on luck.

    Source: `assignGatedPodsToDomainsGreedy`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/tas/topology_ungater.go#L423
    """
    held = Counter(member.leaf for member in members)
    free = iter([leaf for leaf, count in placement.domains for _ in range(count - held[leaf])])
    return [member.leaf or next(free, None) for member in reversed(members)][::-1]
