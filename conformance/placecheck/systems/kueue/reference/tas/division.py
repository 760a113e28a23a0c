"""Dividing pods among sibling domains: BestFit and LeastFreeCapacity.

BestFit takes the roomiest domains first and, as soon as one could hold the rest, the tightest that can: rooms of 3, 3,
2 and 1 take 7 pods as 3, 3, 0, 1. LeastFreeCapacity fills from the least room upwards. Ties go to the first path.

Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/2724-topology-aware-scheduling/README.md#computing-the-assignment
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile

from placecheck.systems.kueue.reference.tas.room import Room


@dataclass(frozen=True, slots=True)
class Share:
    """What one domain gets."""

    room: Room
    pods: int
    leader: bool = False


def ranked(rooms: Iterable[Room], *, best_fit: bool, for_leader: bool = False) -> list[Room]:
    """The order in which domains are tried: by affinity score, then by slices, then least waste, then by path.

    BestFit puts the most slices first, and LeastFreeCapacity the fewest. For a leader, domains that can take it come
    before all others, and room is counted beside it.

    Source: `sortedDomains`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_flavor_snapshot.go#L1770
    Source: `sortedDomainsWithLeader`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_flavor_snapshot.go#L1731
    """
    sign = -1 if best_fit else 1
    if for_leader:
        return sorted(
            rooms,
            key=lambda r: (not r.leads, -r.score, sign * r.slices_beside_leader, r.pods_beside_leader, r.domain.path),
        )
    return sorted(rooms, key=lambda r: (-r.score, sign * r.slices, r.pods, r.domain.path))


def can_hold(room: Room, wanted: int, *, in_slices: bool = True, with_leader: bool) -> bool:
    return room.spare(in_slices=in_slices, with_leader=with_leader) >= wanted and (room.leads or not with_leader)


def tightest(rooms: Sequence[Room], start: int, wanted: int, *, in_slices: bool = True, with_leader: bool) -> Room:
    """Of the domains from `start` on that score as high as that one, the smallest that holds what is wanted.

    Source: `findBestFitDomainBy`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_flavor_snapshot.go#L1307
    Source: `topAffinityTierDomains`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_flavor_snapshot.go#L1450
    """
    peers = takewhile(lambda room: room.score == rooms[start].score, islice(rooms, start, None))
    holding = (room for room in peers if can_hold(room, wanted, in_slices=in_slices, with_leader=with_leader))
    return min(holding, key=lambda room: room.spare(in_slices=in_slices, with_leader=with_leader), default=rooms[start])


def leader_first(rooms: Sequence[Room], wanted: int, *, in_slices: bool) -> list[Room]:
    """Move to the front the first domain in which the leader leaves the workers enough room in all.

    Source: `prioritizeLeaderDomain`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_flavor_snapshot.go#L1533
    """
    total = sum(room.spare(in_slices=in_slices, with_leader=False) for room in rooms)
    for room in rooms:
        lost = room.spare(in_slices=in_slices, with_leader=False) - room.spare(in_slices=in_slices, with_leader=True)
        if room.leads and total - lost >= wanted:
            return [room, *(other for other in rooms if other is not room)]
    return list(rooms)


def divide(rooms: Sequence[Room], pods: int, *, slice_size: int | None, leader: bool, best_fit: bool) -> list[Share]:
    """Hand out the leader and the pods in the order given: in whole slices, or singly if `slice_size` is None.

    Each domain is filled until one could hold all the rest. If the rooms do not suffice, nobody gets anything.

    Source: `updateCountsToMinimumGeneric`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_flavor_snapshot.go#L1575
    """
    in_slices, unit = slice_size is not None, slice_size or 1
    # Known issue kueue-15277: pods beyond the last whole slice are dropped.
    wanted = pods // unit
    if leader:
        rooms = leader_first(rooms, wanted, in_slices=in_slices)
    shares: list[Share] = []
    for position, room in enumerate(rooms):
        if can_hold(room, wanted, in_slices=in_slices, with_leader=leader):
            last = tightest(rooms, position, wanted, in_slices=in_slices, with_leader=leader) if best_fit else room
            return [*shares, Share(last, wanted * unit, leader)]
        taken = min(room.spare(in_slices=in_slices, with_leader=leader), wanted)
        shares.append(Share(room, taken * unit, leader and room.leads))
        wanted, leader = wanted - taken, leader and not room.leads
    return []
