"""What the earlier heads of a cycle leave to a later one."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from placecheck.kube.quantity import add, copies
from placecheck.systems.kueue.reference.scheduler.entry import Entry, Fit
from placecheck.systems.kueue.reference.scheduler.ledger import Claim
from placecheck.systems.kueue.reference.scheduler.turns import Head
from placecheck.systems.kueue.reference.state import State


def still_fits(state: State, head: Head, victims: Sequence[Entry]) -> tuple[bool, bool]:
    """Whether quota, and room, are left after the assignments before this one, once all victims have left.

    Source: `fits`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/scheduler.go#L755
    Source: `Fits`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_flavor_snapshot.go#L433
    """
    ledger, claim = state.ledger, head.claim
    had = head.entry.claim.places if head.entry.claim else ()
    leaving = {*victims, *head.assignment.victims, head.entry, head.entry.replaces}
    with ledger.without(each.claim for each in leaving if each and each.claim):
        has_room = True
        # Known issue kueue-14437: each pod set is held against the same room, although they may share a leaf.
        for flavor, placement, cost in (place for place in claim.places if place not in had):
            tree, taken = ledger.tree(flavor), ledger.placed(ledger.space(flavor, placement.levels))
            for leaf, count in placement.domains:
                free = dict(tree.leaves[leaf].capacity)
                add(free, taken.get(leaf, {}), -1)
                has_room = has_room and copies(cost, free) >= count
        return head.entry.queue is not None or ledger.has_quota(head.queue, claim.quota), has_room


def unseen_by(head: Head, held: Sequence[Claim]) -> list[Claim]:
    """Room that is held for a cycle counts in its own flavor alone, even where another flavor has the same hosts.

    Source: `updateTASUsage`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/clusterqueue_snapshot.go#L125
    """
    if not held or head.assignment.fit is Fit.NEVER:
        return []
    own = {flavor for flavor, _, _ in head.claim.places}
    return [replace(each, quota={}, places=tuple(p for p in each.places if p[0] not in own)) for each in held]


def reservation(state: State, head: Head) -> Claim:
    """What a head with nobody to preempt holds until the cycle ends, unless its queue can reclaim from any other.

    That is its room on an empty cluster, and its quota as far as its queue has nominal quota left. One that would
    borrow holds quota up to the borrowing limit.

    Source: `reserveCapacityForUnreclaimablePreempt`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/scheduler.go#L537
    Source: `quotaResourcesToReserve`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/scheduler.go#L780
    """
    claim = head.claim
    quota = dict(claim.quota)
    for flavor_resource, wanted in claim.quota.items():
        own = head.queue.quota(flavor_resource)
        unused = own.nominal - state.ledger.used(head.queue, flavor_resource)
        if not head.assignment.borrowing:
            quota[flavor_resource] = max(0, min(wanted, unused))
        elif own.borrowing_limit is not None:
            quota[flavor_resource] = min(wanted, unused + own.borrowing_limit)
    return replace(claim, quota=quota)


def note_races(state: State, heads: Sequence[Head]) -> None:
    """Queues of one cohort are retried in one cycle. Others are retried at nearly the same time, in any order."""
    for first, second in combinations((head for head in heads if head.assignment.succeeds), 2):
        apart = first.queue.root is not second.queue.root
        tied = _precedence(first) == _precedence(second)
        second_pass = first.entry.queue is not None or second.entry.queue is not None
        if (apart or tied or second_pass) and _hosts(state, first) & _hosts(state, second):
            state.doubt(f"{first.entry.job} and {second.entry.job} are tried at the same time, in any order")


def _hosts(state: State, head: Head) -> set[str]:
    """The nodes of the topology flavors that it is assigned."""
    pools = (assigned.pool for assigned in head.assignment.pod_set_assignments.values())
    return {name for pool in pools if pool for name in state.ledger.tree(pool).names}


def _precedence(head: Head) -> tuple[int, int, int]:
    return head.assignment.borrowing, head.entry.priority, head.entry.queued_at
