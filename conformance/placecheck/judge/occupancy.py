"""What is taken of each node, as the rules count it."""

from collections import defaultdict
from collections.abc import Iterator

from placecheck.judge.search import Spot, Unit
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


def bound_pods(observation: Observation, *, without: list[PodSet] | None = None) -> Iterator[Pod]:
    """Every pod that is on a node and has not ended, but for those of the pod sets `without`."""
    yield from (*observation.unmanaged, *observation.leftovers)
    for _, pod_set, _ in observation.placed():
        if not any(pod_set is each for each in without or ()):
            yield from (pod for pod in pod_set.pods if pod.node and not pod.ended)


def spots(observation: Observation, pool: Pool, *, without: list[PodSet] | None = None) -> Iterator[Spot]:
    """The pool's usable nodes with the room that is certainly free on them, were it not for the pod sets `without`.

    Where a placement does not say which node of a leaf a pod gets, the pod is charged to each of them. A host
    port that a pod holds or is going to is not free, whether or not the scheduler looks at ports.
    """
    taken: defaultdict[str, Resources] = defaultdict(dict)
    ports: defaultdict[str | None, tuple[HostPort, ...]] = defaultdict(tuple)
    for pod in bound_pods(observation, without=without):
        ports[pod.node] += pod.ports
    for pod in (*observation.unmanaged, *observation.leftovers):
        add(taken[pod.node or ""], pod.cost)
    for _, pod_set, placement in observation.placed():
        own_pool = observation.pool_of(pod_set) or Pool("", placement.levels)
        if not any(pod_set is each for each in without or ()):
            leaves, cost = observation.leaves(own_pool, placement.levels), pod_set.needs.cost
            for leaf, count in placement.domains:
                for node in leaves.get(leaf, ()):
                    add(taken[node.name], cost, count)
                    ports[node.name] += pod_set.needs.ports
    by_leaf: dict[Values, list[Spot]] = {}
    for path, nodes in observation.leaves(pool, pool.levels).items():
        for node in nodes:
            if node.usable:
                free = dict(node.allocatable)
                add(free, taken.get(node.name, {}), -1)
                by_leaf.setdefault(path, []).append(Spot(node, path, free, ports[node.name]))
    for own in by_leaf.values():
        # A scheduler that adds up a leaf's nodes may set one's deficit against another's room.
        if len(own) == 1 or all(value >= 0 for spot in own for value in spot.free.values()):
            yield from own
