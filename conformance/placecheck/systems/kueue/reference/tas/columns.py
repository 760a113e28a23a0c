"""A large tree as plain lists, and the room in it, for `quick`. `tree` and `room` are the definition."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby
from operator import itemgetter, sub
from weakref import WeakKeyDictionary

from placecheck.kube.nodes import Node
from placecheck.kube.pods import Needs
from placecheck.kube.quantity import Resources, add, copies
from placecheck.model.observation import Placement, Values
from placecheck.systems.kueue.reference.tas.room import shortage
from placecheck.systems.kueue.reference.tas.tree import Tree

Book = Mapping[Values, Resources]
"""What is taken of each leaf."""
Moves = Sequence[tuple[Placement, Resources]]

# Kinds of pod whose counts are kept for the next job. Each takes four lists as long as the cluster.
MAX_KINDS = 16


@dataclass
class Counts:
    """By depth, how many pods of one kind each domain could take. For each host that can take none, why."""

    rooms: dict[int, list[int]]
    excluded: list[str | None]

    def copy(self) -> "Counts":
        return Counts({depth: own.copy() for depth, own in self.rooms.items()}, self.excluded.copy())


@dataclass
class _Kind:
    needs: Needs
    on_empty: Counts
    now: Counts
    # How many of the ledger's moves `now` has seen.
    moves: int | None = None


class Columns:
    """The domains of each depth are numbered in the order of their paths. Every leaf must be one node."""

    def __init__(self, tree: Tree, unsorted: Sequence[Values]) -> None:
        levels, nodes = tree.levels, tree.nodes
        order = sorted(range(len(nodes)), key=unsorted.__getitem__)
        self._nodes, self._order, self._foreign = nodes, order, tree.foreign
        self.paths = {len(levels): [unsorted[at] for at in order]}
        # The children of domain n are those from `starts[depth][n]` up to `starts[depth][n + 1]`.
        self.starts: dict[int, list[int]] = {}
        for depth in reversed(range(len(levels))):
            parents = groupby(self.paths[depth + 1], itemgetter(slice(-1)))
            sizes = {parent: len(list(children)) for parent, children in parents}
            self.paths[depth], self.starts[depth] = list(sizes), list(accumulate(sizes.values(), initial=0))
        self._kinds: list[_Kind] = []

    @cached_property
    def _numbers(self) -> dict[Values, int]:
        return {path[-1:]: number for number, path in enumerate(self.paths[len(self.starts)])}

    def _added_up(self, of_hosts: list[int]) -> dict[int, list[int]]:
        rooms = {len(self.starts): of_hosts}
        for depth, starts in self.starts.items():
            sums = list(accumulate(rooms[depth + 1], initial=0))
            edges = [sums[start] for start in starts]
            rooms[depth] = list(map(sub, edges[1:], edges))
        return rooms

    def count(self, needs: Needs, placed: Book | None, moves: Moves, assumed: Book) -> Counts:
        """`placed` is None for an empty cluster. `moves` are all placements that were ever put in it or taken out."""
        kind = self._kind(needs)
        if placed is not None:
            moved = (
                placed if kind.moves is None else {leaf for each, _ in moves[kind.moves :] for leaf, _ in each.domains}
            )
            self._recount(kind.now, needs, moved, [placed])
            kind.moves = len(moves)
        counts = kind.on_empty if placed is None else kind.now
        if assumed:
            counts = counts.copy()
            self._recount(counts, needs, assumed, [placed or {}, assumed])
        return counts

    def _kind(self, needs: Needs) -> _Kind:
        if known := next((each for each in self._kinds if each.needs == needs), None):
            return known
        # Nodes of one size share their `allocatable`.
        sizes = {id(node.allocatable): node.allocatable for node in self._nodes}
        cost, choosy = needs.cost, needs.selector or needs.terms is not None
        fits = {size: _fit(cost, free) for size, free in sizes.items()}
        hosts = [
            self._host(node, needs, cost, ())
            if choosy or node.taints or node.name in self._foreign
            else fits[id(node.allocatable)]
            for node in self._nodes
        ]
        hosts = [hosts[at] for at in self._order]
        counts = Counts(self._added_up([host[0] for host in hosts]), [host[1] for host in hosts])
        self._kinds = [_Kind(needs, counts, counts.copy()), *self._kinds[: MAX_KINDS - 1]]
        return self._kinds[0]

    def _recount(self, counts: Counts, needs: Needs, leaves: Iterable[Values], books: Sequence[Book]) -> None:
        cost = needs.cost
        for leaf in leaves:
            if (at := self._numbers.get(leaf)) is not None:
                taken = [book[leaf] for book in books if leaf in book]
                pods, counts.excluded[at] = self._host(self._nodes[self._order[at]], needs, cost, taken)
                gain = pods - counts.rooms[len(self.starts)][at]
                counts.rooms[len(self.starts)][at] = pods
                if gain:
                    for depth, starts in self.starts.items():
                        at = bisect_right(starts, at) - 1
                        counts.rooms[depth][at] += gain

    def _host(self, node: Node, needs: Needs, cost: Resources, taken: Iterable[Resources]) -> tuple[int, str | None]:
        if obstacle := needs.obstacle(node):
            return 0, obstacle
        free = dict(node.allocatable)
        for usage in (self._foreign.get(node.name, {}), *taken):
            add(free, usage, -1)
        return _fit(cost, free)


_of_trees: WeakKeyDictionary[Tree, Columns | None] = WeakKeyDictionary()


def columns_of(tree: Tree) -> Columns | None:
    """None unless each leaf is one node."""
    if tree not in _of_trees:
        values = map(itemgetter(*tree.levels), [node.labels for node in tree.nodes] if tree.by_host else ())
        paths: list[Values] = list(values if len(tree.levels) > 1 else zip(values))
        _of_trees[tree] = Columns(tree, paths) if 0 < len(set(map(itemgetter(-1), paths))) == len(tree.nodes) else None
    return _of_trees[tree]


def _fit(cost: Resources, free: Resources) -> tuple[int, str | None]:
    pods = copies(cost, free)
    return pods, None if pods else shortage(cost, free)
