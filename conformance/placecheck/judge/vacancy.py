"""An index of a pool's free room, so that a rule need not go through every node for every gang.

It only chooses the domains in which `search` looks, and is tested against a search of all nodes.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, chain, islice

from placecheck.judge.occupancy import Load
from placecheck.judge.search import Layout, Search, Spot, Unit, most
from placecheck.model.observation import Observation, PodSet, Pool, Values

# Kinds of pod set whose room is kept for the next gang.
MAX_KINDS = 64


_Domain = dict[Values, list[Spot]]
"""The spots of each of its leaves."""


def _spots_in(domain: _Domain) -> Iterator[Spot]:
    return chain.from_iterable(domain.values())


@dataclass
class _Kind:
    unit: Unit
    # For each domain the workers that it could take, and the most that it or any before it could.
    rooms: list[int]
    records: list[int]


class Vacancy:
    def __init__(self, observation: Observation, pool: Pool) -> None:
        self._observation, self._pool = observation, pool
        self._nodes, self._load = observation.leaves(pool, pool.levels), Load.of_all(observation)
        self._leaves = {path: self._load.spots(path, nodes) for path, nodes in self._nodes.items()}
        self._depths: dict[int, tuple[dict[Values, int], list[_Domain]]] = {}
        self._kinds: list[_Kind] = []

    @cached_property
    def spots(self) -> list[Spot]:
        return list(_spots_in(self._leaves))

    def _at(self, depth: int) -> tuple[dict[Values, int], list[_Domain]]:
        """The number of each domain at a depth, and the domains."""
        if depth not in self._depths:
            domains: dict[Values, _Domain] = {}
            for path, own in self._leaves.items():
                domains.setdefault(path[:depth], {})[path] = own
            self._depths[depth] = {path: at for at, path in enumerate(domains)}, list(domains.values())
        return self._depths[depth]

    def _kind(self, unit: Unit) -> _Kind:
        shape = replace(unit, name="", count=0, leader=None)
        kind = next((each for each in self._kinds if each.unit == shape), None)
        if kind is None:
            rooms = [
                most([(spot, spot.room(unit.needs)) for spot in _spots_in(domain)], unit.layers)
                for domain in self._at(unit.depth)[1]
            ]
            kind = _Kind(shape, rooms, list(accumulate(rooms, max)))
            self._kinds = [kind, *self._kinds[: MAX_KINDS - 1]]
        return kind

    def _large_enough(self, unit: Unit) -> Iterator[_Domain]:
        kind, domains = self._kind(unit), self._at(unit.depth)[1]
        first = bisect_left(kind.records, unit.count)
        return (domains[at] for at in range(first, len(domains)) if kind.rooms[at] >= unit.count)

    def _vacated(self, depth: int, pod_sets: Sequence[PodSet]) -> Iterator[_Domain]:
        """The domains in which the pod sets take anything, as they would be without them."""
        lifted, nodes = Load(self._observation, pod_sets), self._observation.nodes
        touched = self._pool.members(nodes[name] for name in (*lifted.taken, *lifted.ports) if name in nodes)
        changes: dict[int, _Domain] = {}
        numbers, domains = self._at(depth)
        for path in dict.fromkeys(node.values(self._pool.levels) for node in touched):
            changes.setdefault(numbers[path[:depth]], {})[path] = self._load.spots(path, self._nodes[path], lifted)
        return (domains[at] | changes[at] for at in sorted(changes))

    def layout(self, unit: Unit, search: Search, *, without: Sequence[PodSet] = ()) -> Layout | None:
        """A legal placement of one unit, if there is any once the pod sets `without` have left."""
        for domains in (self._vacated(unit.depth, without) if without else (), self._large_enough(unit)):
            for domain in domains:
                spots = _spots_in(domain)
                if not unit.layers and not unit.leader:
                    spots = islice((spot for spot in spots if spot.room(unit.needs)), unit.count)
                if found := search.one(unit, list(spots)):
                    return found
        return None
