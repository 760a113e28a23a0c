"""A fast path for the commonest request in a large tree of hosts: no leader, no slices, no scores and no balancing.

It adds no rule. `search` is the definition, and this is tested against it. A domain is here a number in `columns`.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate

from placecheck.model.observation import Placement
from placecheck.systems.kueue.gates import is_on
from placecheck.systems.kueue.reference.tas.columns import Columns, Counts, columns_of
from placecheck.systems.kueue.reference.tas.room import Room
from placecheck.systems.kueue.reference.tas.search import Search
from placecheck.systems.kueue.reference.tas.tree import Domain
from placecheck.systems.kueue.settings import SIMULATOR

# Smaller trees are left to the definition, so that it is what scenarios and fuzzing compare with a real Kueue.
MIN_HOSTS = 100


class QuickSearch(Search):
    def columns(self) -> Columns | None:
        """None unless the fast path covers this search."""
        workers, settings = self.workers, self.settings
        special = (
            self.leader
            or self.within
            or workers.request.layers
            or (workers.needs.preferences and is_on(settings, "TASRespectNodeAffinityPreferred"))
            or (workers.request.preferred and is_on(settings, "TASBalancedPlacement"))
            or is_on(settings, SIMULATOR)
        )
        return None if special or workers.count < 1 or len(self.tree.nodes) < MIN_HOSTS else columns_of(self.tree)

    def run_on(self, columns: Columns, counts: Counts) -> dict[str, Placement]:
        """What `run` would do."""
        depth, lowest = self._read_request(), len(self.tree.levels)
        self._columns, self._counts, self._rooms = columns, counts, counts.rooms
        depth, shares = self._first_shares(depth)
        for level in range(depth, lowest):
            starts = columns.starts[level]
            children = [child for parent in sorted(shares) for child in range(starts[parent], starts[parent + 1])]
            shares = self._divide(children, self._rooms[level + 1])
        paths = columns.paths[lowest]
        domains = tuple([(paths[leaf][-1:], shares[leaf]) for leaf in sorted(shares) if shares[leaf]])
        return {self.workers.name: Placement(self.tree.address_levels, domains)}

    def _room(self, depth: int, pods: int) -> Room:
        """The first domain that has this much."""
        path = self._columns.paths[depth][self._rooms[depth].index(pods)]
        return Room(Domain(path), pods=pods, slices_beside_leader=pods)

    def _first_shares(self, depth: int) -> tuple[int, dict[int, int]]:
        rooms, wanted, required = self._rooms[depth], self.workers.count, self.workers.request.required
        if least := min((pods for pods in set(rooms) if pods >= wanted), default=0):
            self._say_tightest(self._room(depth, least))
            return depth, {rooms.index(least): wanted}
        if not required and depth > 1 and not self._anywhere:
            self._say_too_small(depth)
            return self._first_shares(depth - 1)
        if required or sum(rooms) < wanted:
            best = self._room(depth, max(rooms)) if required else self._room(0, sum(rooms))
            raise self._no_room([best], depth if required else None, Counter(filter(None, self._counts.excluded)))
        self._say_spread(depth)
        return depth, self._divide(range(len(rooms)), rooms)

    def _divide(self, domains: Iterable[int], rooms: Sequence[int]) -> dict[int, int]:
        """Domains are filled up in turn until one can hold the rest. They come by path, and together have room."""
        order = sorted(domains, key=rooms.__getitem__, reverse=self._best_fit)
        sizes = [rooms[domain] for domain in order]
        filled = bisect_left(list(accumulate(sizes)), self.workers.count)
        rest = self.workers.count - sum(sizes[:filled])
        last = sizes.index(min(size for size in set(sizes[filled:]) if size >= rest), filled)
        return dict(zip(order[:filled], sizes, strict=False)) | {order[last]: rest}
