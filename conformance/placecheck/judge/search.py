"""An exact search for a legal placement. It shares nothing with any reference, and cares only for what is possible."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from placecheck.kube.nodes import Node
from placecheck.kube.pods import Needs
from placecheck.kube.ports import HostPort, clash
from placecheck.kube.quantity import Resources, add, copies
from placecheck.model.observation import Values

# About a second's work.
STEP_BUDGET = 200_000

Layout = dict[str, Counter[str]]
"""For each pod set, its pods on each node."""


@dataclass(frozen=True)
class Spot:
    node: Node
    path: Values
    free: Resources
    # Those that are taken.
    ports: tuple[HostPort, ...] = ()

    def room(self, needs: Needs) -> int:
        room = 0 if needs.obstacle(self.node) else copies(needs.cost, self.free)
        return min(room, 0 if clash(needs.ports, self.ports) else 1) if needs.ports else room

    def less(self, needs: Needs, count: int) -> "Spot":
        free = dict(self.free)
        add(free, needs.cost, -count)
        return replace(self, free=free, ports=self.ports + (needs.ports if count else ()))


@dataclass(frozen=True)
class Unit:
    """A pod set, with its leader if it has one."""

    name: str
    count: int
    needs: Needs
    # All of it must lie in one domain whose path is this long. Zero means anywhere.
    depth: int = 0
    # Each domain of a depth holds a multiple of a size. From coarse to fine; each size divides the one before.
    layers: tuple[tuple[int, int], ...] = ()
    leader: tuple[str, Needs] | None = None


class OverBudgetError(Exception):
    pass


_Rooms = Sequence[tuple[Spot, int]]


def _by_domain(rooms: _Rooms, depth: int) -> list[list[tuple[Spot, int]]]:
    domains: dict[Values, list[tuple[Spot, int]]] = {}
    for room in rooms:
        domains.setdefault(room[0].path[:depth], []).append(room)
    return list(domains.values())


def most(rooms: _Rooms, layers: Sequence[tuple[int, int]]) -> int:
    """Add up room from the nodes, rounding down at each layer."""
    if not layers:
        return sum(room for _, room in rooms)
    depth, size = layers[0]
    return sum(most(domain, layers[1:]) // size * size for domain in _by_domain(rooms, depth))


def _take(rooms: _Rooms, layers: Sequence[tuple[int, int]], wanted: int) -> Counter[str]:
    taken: Counter[str] = Counter()
    domains = _by_domain(rooms, layers[0][0]) if layers else [[room] for room in rooms]
    for domain in domains:
        share = min(wanted, most(domain, layers))
        if share:
            taken.update(_take(domain, layers[1:], share) if layers else {domain[0][0].node.name: share})
            wanted -= share
    return taken


class Search:
    def __init__(self, budget: int = STEP_BUDGET) -> None:
        self._left = budget

    def _spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise OverBudgetError

    def _beside_leader(self, unit: Unit, spots: Sequence[Spot]) -> Iterator[tuple[Layout, _Rooms]]:
        """For each domain that is large enough and each place of the leader in it, the room for the workers."""
        for domain in _by_domain([(spot, spot.room(unit.needs)) for spot in spots], unit.depth):
            if most(domain, unit.layers) < unit.count:
                continue
            if unit.leader is None:
                yield {}, domain
                continue
            name, needs = unit.leader
            hosts = [(spot, room, spot.less(needs, 1).room(unit.needs)) for spot, room in domain if spot.room(needs)]
            total = sum(room for _, room in domain)
            for host, room, left in hosts:
                if total - room + left >= unit.count:
                    self._spend(len(domain))
                    yield {name: Counter([host.node.name])}, [(s, left if s is host else n) for s, n in domain]

    def one(self, unit: Unit, spots: Sequence[Spot]) -> Layout | None:
        """A legal placement of one unit, if there is any."""
        for layout, rooms in self._beside_leader(unit, spots):
            if most(rooms, unit.layers) >= unit.count:
                return layout | {unit.name: _take(rooms, unit.layers, unit.count)}
        return None

    def _every(self, unit: Unit, spots: Sequence[Spot]) -> Iterator[Layout]:
        for layout, rooms in self._beside_leader(unit, spots):
            for shares in self._shares([room for room in rooms if room[1]], unit.count):
                if most(shares, unit.layers) == unit.count:
                    yield layout | {unit.name: Counter({spot.node.name: count for spot, count in shares})}

    def _shares(self, rooms: _Rooms, wanted: int) -> Iterator[_Rooms]:
        """Every way to spread pods over nodes."""
        ahead = [0]
        for _, room in reversed(rooms):
            ahead.append(ahead[-1] + room)
        stack: list[tuple[int, int, _Rooms]] = [(0, wanted, ())]
        while stack:
            position, left, chosen = stack.pop()
            self._spend(1)
            if not left:
                yield chosen
            elif left <= ahead[len(rooms) - position]:
                spot, room = rooms[position]
                self._spend(min(room, left))
                stack += [
                    (position + 1, left - n, (*chosen, (spot, n)) if n else chosen) for n in range(min(room, left) + 1)
                ]

    def _after(self, unit: Unit, layout: Layout, spots: Sequence[Spot]) -> Sequence[Spot]:
        self._spend(len(spots))
        for name, needs in filter(None, [(unit.name, unit.needs), unit.leader]):
            spots = [
                spot.less(needs, layout[name][spot.node.name]) if spot.node.name in layout[name] else spot
                for spot in spots
            ]
        return spots

    def some(self, units: Sequence[Unit], spots: Sequence[Spot]) -> Layout | None:
        """A legal placement of all units together, if there is any."""
        if len(units) == 1:
            return self.one(units[0], spots)
        if all(self.one(unit, spots) for unit in units):
            for layout in self._every(units[0], spots):
                if rest := self.some(units[1:], self._after(units[0], layout, spots)):
                    return layout | rest
        return None

    def always(self, units: Sequence[Unit], spots: Sequence[Spot]) -> bool:
        """Whether a scheduler that places the units in order, and never goes back, must succeed whatever it chooses."""
        if self.one(units[0], spots) is None:
            return False
        layouts = self._every(units[0], spots) if len(units) > 1 else ()
        return all(self.always(units[1:], self._after(units[0], layout, spots)) for layout in layouts)
