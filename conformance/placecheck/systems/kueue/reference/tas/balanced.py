"""Balanced placement (`TASBalancedPlacement`): make the smallest share as large as can be.

It applies to a preferred level, within one domain of the level above. The shares that it evens out are those one level
below the preferred one, unless that is below the slices. Rooms of 15 and 15 take 25 pods as 13 and 12.

Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/2724-topology-aware-scheduling/README.md#balanced-placement
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from placecheck.systems.kueue.reference.tas.division import Share, ranked
from placecheck.systems.kueue.reference.tas.room import Grain, Room, added_up, children_of, level_of, with_slices


@dataclass(frozen=True, slots=True)
class _Candidate:
    """What the children of one domain can do for the pod set."""

    # The smallest share, in slices, that they can guarantee.
    floor: int
    domains_needed: int
    # Their room without the parts that are smaller than the floor.
    rooms: list[Room]


@dataclass
class Balancer:
    depth: int
    grain: Grain
    slices: int
    leader: bool
    doubt: Callable[[str], None]

    def shares(self, root: Room) -> list[Share] | None:
        """None if no domain of the level above can take the pod set evenly, which leaves it to BestFit.

        The domain that can guarantee the largest smallest share wins, and of equals the one that needs fewest children.

        Source: `findBestDomainsForBalancedPlacement`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_balanced_placement.go#L235
        Source: `applyBalancedPlacementAlgorithm`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_balanced_placement.go#L296
        """
        parents = sorted(level_of(root, self.depth - 1), key=lambda room: room.path)
        candidates = filter(None, (self._evaluate(parent.children) for parent in parents))
        best = max(candidates, key=lambda each: (each.floor, -each.domains_needed), default=None)
        if best is None:
            return None
        floor, rooms = best.floor, best.rooms
        if self.depth < self.grain.depth:
            rooms = children_of(self._closest_fit(self._most_even_first(rooms)))
        return self._level_out(self._closest_fit(sorted(rooms, key=lambda room: room.path)), floor)

    def _evaluate(self, siblings: Sequence[Room]) -> _Candidate | None:
        """The floor is an even share among as few domains as will do, and at most what the smallest of them holds.

        Source: `balanceThresholdValue`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_balanced_placement.go#L64
        """
        fewest = self._fewest(children_of(siblings) if self.depth < self.grain.depth else siblings)
        if not fewest:
            return None
        floor = self.slices // len(fewest)
        if self.leader:
            floor = min(floor, fewest[0].slices_beside_leader)
        floors = [floor]
        domains_of_workers_alone = len(fewest) - 1 if self.leader else len(fewest)
        if domains_of_workers_alone:
            floors = [min(floor, fewest[-1].slices)]
            # The leader may end up in the smallest of them, so be ready to settle for less.
            floors.append(min(floors[0], fewest[-1].slices_beside_leader))
        for floor in floors:
            rooms = [self._without_small_parts(room, floor) for room in siblings]
            if floor > 0 and (needed := self._fewest(rooms)):
                return _Candidate(floor, len(needed), rooms)
        return None

    def _fewest(self, rooms: Sequence[Room]) -> list[Room]:
        """The roomiest domains, as many as it takes, with the leader's first. Empty if all are too few.

        Source: `evaluateGreedyAssignment`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_balanced_placement.go#L28
        """
        chosen, wanted = [], self.slices
        if self.leader:
            rooms = ranked(rooms, best_fit=True, for_leader=True)
            if not rooms or not rooms[0].leads:
                return []
            chosen, wanted, rooms = [rooms[0]], wanted - rooms[0].slices_beside_leader, rooms[1:]
        for room in ranked(rooms, best_fit=True):
            if wanted <= 0 or not room.slices:
                break
            chosen.append(room)
            wanted -= room.slices
        return chosen if wanted <= 0 else []

    def _without_small_parts(self, room: Room, floor: int) -> Room:
        """The domain's room if neither it nor any of its children may get less than `floor`.

        Source: `pruneDomainsBelowThreshold`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_balanced_placement.go#L377
        """
        children = [self._pruned(child, floor) for child in room.children]
        return self._pruned(self._recounted(replace(room, children=children)), floor)

    def _pruned(self, room: Room, floor: int) -> Room:
        """A domain below the floor has no room. One that falls below it beside the leader cannot take the leader.

        Source: `pruneDomainNodeBelowThreshold`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_balanced_placement.go#L365
        """
        if room.slices < floor:
            return _everywhere(room, lambda each: Room(each.domain, score=each.score))
        if room.leads and room.slices_beside_leader < floor:
            return _everywhere(
                room, lambda each: replace(each, leads=False, pods_beside_leader=0, slices_beside_leader=0)
            )
        return room

    def _recounted(self, room: Room) -> Room:
        """Add up from the leaves again."""
        # Known issue kueue-balanced-layers: inner layers are forgotten, so a domain may get a share that its hosts
        # cannot take.
        grain = replace(self.grain, inner={})
        if not room.children:
            return with_slices(replace(room), grain)
        return added_up(room.domain, [self._recounted(child) for child in room.children], grain, has_leader=self.leader)

    def _most_even_first(self, rooms: Sequence[Room]) -> list[Room]:
        """Domains that can take the leader come first, then the roomiest, then those whose children are most alike.

        Source: `compareDomainCapacityAndEntropy`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_balanced_placement.go#L214
        """

        def merit(room: Room) -> tuple[bool, int, float]:
            return not room.leads, -room.slices_beside_leader, -round(_entropy(room), 12)

        ordered = sorted(rooms, key=lambda room: (merit(room), room.path))
        for first, second in pairwise(ordered):
            if merit(first) == merit(second) and any(_sum_depends_on_order(room) for room in (first, second)):
                self.doubt("two domains are equally even, and rounding decides between them")
        return ordered

    def _closest_fit(self, rooms: Sequence[Room]) -> list[Room]:
        """Of all sets of as few domains as possible, the one that wastes least. The first one found wins a tie.

        Source: `selectOptimalDomainSetToFit`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_balanced_placement.go#L79
        """
        size = len(self._fewest(rooms))
        # By the number of domains taken: for each (leader still to place, pods still to place), the first such set.
        reached: list[dict[tuple[bool, int], tuple[Room, ...]]] = [{} for _ in range(size + 1)]
        reached[0][self.leader, self.slices * self.grain.size] = ()
        for room in rooms:
            for taken in range(size, 0, -1):
                for (leader, pods), chosen in sorted(reached[taken - 1].items(), key=lambda item: item[0]):
                    if leader and room.leads:
                        reached[taken].setdefault((False, pods - room.pods_beside_leader), (*chosen, room))
                    if room.slices and (leader or pods > 0):
                        reached[taken].setdefault((leader, pods - room.pods), (*chosen, room))
        complete = [(leader, pods) for leader, pods in reached[size] if not leader and pods <= 0]
        return list(reached[size][max(complete)]) if complete and size else []

    def _level_out(self, rooms: Sequence[Room], floor: int) -> list[Share] | None:
        """Each domain gets the floor, and the roomiest get what is left.

        Source: `placeSlicesOnDomainsBalanced`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_balanced_placement.go#L151
        """
        extra = self.slices - len(rooms) * floor
        if not rooms or extra < 0:
            return None
        shares = []
        for position, room in enumerate(ranked(rooms, best_fit=True, for_leader=True)):
            leads = self.leader and position == 0
            more = min(room.spare(in_slices=True, with_leader=leads) - floor, extra) if leads or extra > 0 else 0
            shares.append(Share(room, (floor + more) * self.grain.size, leads))
            extra -= more
        return shares if extra <= 0 else None


def _everywhere(room: Room, change: Callable[[Room], Room]) -> Room:
    return replace(change(room), children=[_everywhere(child, change) for child in room.children])


def _entropy(room: Room) -> float:
    """How evenly a domain's room is spread over its children: the Shannon entropy of their shares of it.

    Source: `calculateDomainsEntropy`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_balanced_placement.go#L189
    """
    total = sum(child.pods for child in room.children)
    fractions = [child.pods / total for child in room.children if child.pods]
    return -math.fsum(fraction * math.log2(fraction) for fraction in fractions)


def _sum_depends_on_order(room: Room) -> bool:
    """Kueue adds up the entropy in no fixed order, which can change the last bit of three or more unlike terms."""
    counts = [child.pods for child in room.children if child.pods]
    return len(counts) > 2 and len(set(counts)) > 1
