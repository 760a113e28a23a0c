"""What is taken of each node, as the rules count it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from placecheck.judge.search import Spot, Unit
from placecheck.kube.nodes import Node
from placecheck.kube.ports import HostPort
from placecheck.kube.quantity import Resources, add
from placecheck.model.observation import Gang, Mode, Observation, Pod, PodSet, Pool, Values


def units_of(gang: Gang) -> list[list[PodSet]]:
    """The gang's pod sets that have pods, alone or in their groups, with a group's smallest first."""
    units: dict[str | int, list[PodSet]] = {}
    for position, pod_set in enumerate(gang.pod_sets):
        if pod_set.count:
            units.setdefault(pod_set.locality.group or position, []).append(pod_set)
    return [sorted(unit, key=lambda each: each.count) for unit in units.values()]


def as_unit(members: list[PodSet], pool: Pool) -> Unit | str:
    """What the search should look for, or why the request has no clear meaning."""
    workers, leaders = members[-1], members[:-1]
    locality = workers.locality
    if len(leaders) > 1 or any(each.count != 1 or each.locality != locality for each in leaders):
        return f"group {locality.group} is not one leader and its workers"
    levels = [level for level in (locality.level, *(layer.level for layer in locality.layers)) if level]
    if locality.mode is None or any(level not in pool.levels for level in levels):
        return f"pod set {workers.name} names no level of the topology"
    layers = tuple((pool.levels.index(layer.level) + 1, layer.size) for layer in locality.layers)
    depth = pool.levels.index(locality.level) + 1 if locality.level else 0
    outer = [(depth - 1, workers.count), *layers]
    if any(
        inner[0] <= above[0] or inner[1] < 1 or above[1] % inner[1] for above, inner in zip(outer, layers, strict=False)
    ):
        return f"the slices of pod set {workers.name} do not nest, or do not divide it"
    needs = [each.needs.given({}, pool.tolerations) for each in members]
    leader = (leaders[0].name, needs[0]) if leaders else None
    return Unit(workers.name, workers.count, needs[-1], depth if locality.mode is Mode.REQUIRED else 0, layers, leader)


def _running(pod_set: PodSet) -> Iterator[Pod]:
    return (pod for pod in pod_set.pods if pod.node and not pod.ended)


def bound_pods(observation: Observation) -> Iterator[Pod]:
    """Every pod that is on a node and has not ended."""
    yield from (*observation.unmanaged, *observation.leftovers)
    for _, pod_set, _ in observation.placed():
        yield from _running(pod_set)


class Load:
    """What pods take of each node.

    Where a placement does not say which node of a leaf a pod gets, the pod is charged to each of them. A host
    port that a pod holds or is going to is not free, whether or not the scheduler looks at ports.
    """

    def __init__(self, observation: Observation, pod_sets: Iterable[PodSet], others: Iterable[Pod] = ()) -> None:
        self.taken: defaultdict[str, Resources] = defaultdict(dict)
        self.ports: defaultdict[str, Counter[HostPort]] = defaultdict(Counter)
        for pod in others:
            add(self.taken[pod.node or ""], pod.cost)
            self._hold(pod.node or "", pod.ports)
        for pod_set in pod_sets:
            for pod in _running(pod_set):
                self._hold(pod.node or "", pod.ports)
            if placement := pod_set.placement:
                pool = observation.pool_of(pod_set) or Pool("", placement.levels)
                leaves, cost = observation.leaves(pool, placement.levels), pod_set.needs.cost
                for leaf, count in placement.domains:
                    for node in leaves.get(leaf, ()):
                        add(self.taken[node.name], cost, count)
                        self._hold(node.name, pod_set.needs.ports)

    @classmethod
    def of_all(cls, observation: Observation) -> "Load":
        placed = (pod_set for _, pod_set, _ in observation.placed())
        return cls(observation, placed, (*observation.unmanaged, *observation.leftovers))

    def _hold(self, node: str, ports: Sequence[HostPort]) -> None:
        if ports:
            self.ports[node].update(ports)

    def spots(self, path: Values, nodes: Iterable[Node], lifted: "Load | None" = None) -> list[Spot]:
        """One leaf's usable nodes with the room that is certainly free on them, were it not for `lifted`."""
        found = []
        for node in nodes:
            if node.usable:
                free, ports = node.allocatable, self.ports.get(node.name)
                if node.name in self.taken:
                    add(free := dict(free), self.taken[node.name], -1)
                    add(free, lifted.taken.get(node.name, {}) if lifted else {})
                if ports and lifted and node.name in lifted.ports:
                    ports = ports - lifted.ports[node.name]
                found.append(Spot(node, path, free, tuple(ports or ())))
        # A scheduler that adds up a leaf's nodes may set one's deficit against another's room.
        return found if len(found) == 1 or all(value >= 0 for each in found for value in each.free.values()) else []


def spots(observation: Observation, pool: Pool) -> Iterator[Spot]:
    """The pool's usable nodes with the room that is certainly free on them."""
    load = Load.of_all(observation)
    for path, nodes in observation.leaves(pool, pool.levels).items():
        yield from load.spots(path, nodes)
