"""Where in the topology a step's pods are, and where its scenario wants them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from placecheck.kube.nodes import HOSTNAME
from placecheck.model.observation import Observation, Pod, PodSet, Pool, Values
from placecheck.model.steps import Expectation

_ALL_NODES = Pool("", ())
# The expectations that name places, the most telling last.
_EXACT = ("domains", "nodes", "ranks")


class Spot(NamedTuple):
    """Some pods in one domain. If they have ranks, those count up from `rank`."""

    path: Values
    pods: int
    rank: int | None = None


@dataclass
class Group:
    """The pods of a job, or of one of its pod sets. Those of no job have no name."""

    job: str
    pod_set: str | None = None
    bound: list[Spot] = field(default_factory=list)
    # They have a place, and are not bound or do not exist.
    assigned: list[Spot] = field(default_factory=list)


def _numbered(slots: Sequence[Spot], first: int) -> list[Spot]:
    starts = accumulate((spot.pods for spot in slots), initial=first)
    return [spot._replace(rank=rank) for spot, rank in zip(slots, starts, strict=False)]


class PodLocations:
    """A path has a value for each level, and ends with the host. A node is in the deepest topology that holds it."""

    def __init__(self, seen: Observation) -> None:
        self._seen = seen
        pools = sorted(seen.pools.values(), key=lambda pool: -len(set(pool.levels) - {HOSTNAME}))
        self._levels: dict[str, Values] = {}
        self.paths: dict[str, Values] = {}
        for name, node in seen.nodes.items():
            pool = next((each for each in pools if each.holds(node)), _ALL_NODES)
            above = tuple(level for level in pool.levels if level != HOSTNAME)
            self._levels[name] = (*above, HOSTNAME)
            self.paths[name] = (*node.values(above), node.labels.get(HOSTNAME, name))

    @property
    def levels(self) -> Values:
        return max(self._levels.values(), key=len, default=())

    def _of_leaf(self, pod_set: PodSet, leaf: Values) -> Values:
        """Where its nodes are gone, the leaf stands for itself."""
        levels = pod_set.placement.levels if pod_set.placement else ()
        for node in self._seen.leaves(self._seen.pool_of(pod_set) or _ALL_NODES, levels).get(leaf, ()):
            if levels and levels[-1] in self._levels[node.name]:
                return self.paths[node.name][: self._levels[node.name].index(levels[-1]) + 1]
        return leaf

    def _slots(self, pod_set: PodSet) -> list[Spot]:
        domains = pod_set.placement.domains if pod_set.placement else ()
        return [Spot(self._of_leaf(pod_set, leaf), count) for leaf, count in domains]

    def in_order(self, pod_set: PodSet) -> list[Spot]:
        """The same slots with consecutive ranks in each domain. Domains go by name, unless an order is published."""
        slots = self._slots(pod_set)
        if pod_set.placement and not pod_set.placement.published:
            slots.sort()
        first: dict[Values, int] = {}
        for spot in slots:
            for depth in range(len(spot.path)):
                first.setdefault(spot.path[: depth + 1], len(first))
        slots.sort(key=lambda spot: [first[spot.path[: depth + 1]] for depth in range(len(spot.path))])
        return _numbered(slots, pod_set.first_rank)

    def _bound(self, pods: Iterable[Pod]) -> list[Spot]:
        on_nodes = ((pod, pod.node) for pod in pods if not pod.ended)
        return [Spot(self.paths.get(node, (node,)), 1, pod.rank) for pod, node in on_nodes if node]

    def _assigned(self, pod_set: PodSet) -> list[Spot]:
        placement = pod_set.placement
        if placement is None or not placement.published:
            return []
        if not pod_set.pods:
            slots = self._slots(pod_set)
            return slots if pod_set.ranks_by_chance else _numbered(slots, pod_set.first_rank)
        sent = [(pod, leaf) for pod in pod_set.pods if not pod.ended and (leaf := pod.leaf(placement))]
        empty = placement.counts() - Counter(leaf for _, leaf in sent)
        waiting = [Spot(self._of_leaf(pod_set, leaf), 1, pod.rank) for pod, leaf in sent if not pod.node]
        return waiting + [Spot(self._of_leaf(pod_set, leaf), count) for leaf, count in empty.items()]

    @cached_property
    def observed(self) -> list[Group]:
        groups = [
            Group(self._seen.mention(gang), pod_set.name, self._bound(pod_set.pods), self._assigned(pod_set))
            for gang in self._seen.gangs.values()
            for pod_set in gang.pod_sets
        ]
        others = self._bound([*self._seen.unmanaged, *self._seen.leftovers])
        groups.append(Group("", bound=[spot._replace(rank=None) for spot in others]))
        return [each for each in groups if each.bound or each.assigned]

    @cached_property
    def _named(self) -> dict[str, dict[Values, str]]:
        """By its own value, each domain with its level."""
        named: dict[str, dict[Values, str]] = {}
        for node, path in self.paths.items():
            for depth, level in enumerate(self._levels[node], start=1):
                named.setdefault(path[depth - 1], {})[path[:depth]] = level
        return named

    def _find(self, name: str, job: str, level: str | None = None) -> Values:
        """A scenario names a domain by the end of its path. Of several such, it means one that the job is in."""
        parts = tuple(name.split("/"))
        known = self._named.get(parts[-1], {})
        found = [path for path, its in known.items() if path[-len(parts) :] == parts and level in (None, its)]
        if len(found) > 1:
            own = [spot.path for each in self.observed if each.job == job for spot in (*each.bound, *each.assigned)]
            found.sort(key=lambda path: (not any(each[: len(path)] == path for each in own), -len(path)))
        return found[0] if found else parts

    def _stated(self, expectation: Expectation) -> Iterator[Spot]:
        job, wanted = expectation.gang, expectation.wanted
        if expectation.what != "ranks":
            level, counts = max(wanted.items(), key=lambda pair: len(pair[1]))
            yield from (Spot(self._find(name, job, level), count) for name, count in counts.items() if count)
            return
        gang = self._seen.gang(job)
        pod_sets = gang.pod_sets if gang else ()
        own = [each for each in pod_sets if expectation.pod_set in (None, each.name)]
        first = own[0].first_rank if len(own) == 1 else 0
        ranks = wanted.items() if isinstance(wanted, dict) else enumerate(wanted, start=first)
        yield from (Spot(self._find(name, job), 1, rank) for rank, name in ranks)

    def wanted(self, expectations: Sequence[Expectation]) -> list[Group]:
        """Only of the jobs whose places are named. What is said of a pod set goes before what is said of its job."""
        exact = (each for each in expectations if each.what in _EXACT and not isinstance(each.wanted, str))
        last = {(each.gang, each.pod_set): each for each in sorted(exact, key=lambda each: _EXACT.index(each.what))}
        in_parts = {job for job, pod_set in last if pod_set}
        return [
            Group(job, pod_set, list(self._stated(each)))
            for (job, pod_set), each in last.items()
            if pod_set or job not in in_parts
        ]
