"""How many pods of one pod set each domain has room for, and what keeps the rest of the room from it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from placecheck.kube.nodes import CORDON, HOSTNAME, NOT_READY, Node
from placecheck.kube.objects import Key, Obj
from placecheck.kube.pods import comes_with_its_node
from placecheck.kube.ports import clash
from placecheck.kube.quantity import Resources, add, copies
from placecheck.kube.selectors import has_labels, spell_taint, untolerated
from placecheck.model.findings import Sight, Terms
from placecheck.model.observation import Gang, Mode, Observation, Pod, PodSet, Pool, Values


class Fix(NamedTuple):
    """One thing to do: `uncordon` or `repair` a node, `tolerate` a taint, `free` a job or pod, or `unselect`."""

    kind: str
    subject: str | Key


@dataclass(slots=True)
class Leaf:
    path: Values
    # Each node, with all that would have to be done before the pods may use it.
    nodes: list[tuple[Node, tuple[Fix, ...]]] = field(default_factory=list)
    taken: dict[Fix, Resources] = field(default_factory=dict)

    def free(self, done: Collection[Fix] = ()) -> Resources:
        free: Resources = {}
        for node, fixes in self.nodes:
            if not fixes or all(fix in done for fix in fixes):
                add(free, node.allocatable)
        for fix, usage in self.taken.items():
            if fix not in done:
                add(free, usage, -1)
        return free

    def fixes(self) -> list[Fix]:
        return list(dict.fromkeys((*(fix for _, own in self.nodes for fix in own), *self.taken)))


def _came_after(other: Gang, gang: Gang) -> bool:
    """The replicas of one job are placed in one step, in their order."""
    has_a_place = any(each.placement for each in gang.pod_sets)
    return has_a_place and other.job == gang.job and (other.replica or 0) > (gang.replica or 0)


class Survey:
    """The room is as it would be without the pod set itself, its group, and its job's later pod sets and replicas."""

    def __init__(
        self, observation: Observation, gang: Gang, pod_set: PodSet, pool: Pool, terms: Terms, *, binds_pods: bool
    ) -> None:
        self.pod_set, self.pool, self.cost = pod_set, pool, pod_set.needs.cost
        self.by_host = pool.levels[-1] == HOSTNAME
        self._simulated = terms.simulated and self.by_host
        self._needs = pod_set.needs.given({}, () if self._simulated else pool.tolerations)
        names, partners = [each.name for each in gang.pod_sets], gang.partners(pod_set)
        own = {*names[names.index(pod_set.name) :], *(each.name for each in partners)}
        self._placed = [
            (other, placed, placement)
            for other, placed, placement in observation.placed()
            if (placed.name not in own if other.key == gang.key else not _came_after(other, gang))
        ]
        # The room of a group's largest member decides where the group goes.
        self.follows = next((each.name for each in partners if each.count > pod_set.count), None)
        self._port_holders = self._holders_of_ports(observation, terms.sight) if self._needs.ports else {}
        locality = pod_set.locality
        self.named_depth = pool.levels.index(locality.level) + 1 if locality.level in pool.levels else 0
        # The pod set must lie within one domain of this depth. The whole pool has depth 0.
        self.depth = self.named_depth if locality.mode is Mode.REQUIRED else 0
        self._slices = {pool.levels.index(e.level) + 1: e.size for e in locality.layers if e.level in pool.levels}
        self.taints: dict[str, Obj] = {}
        # The names of the nodes that offer it nothing, by the reason.
        self.excluded: dict[str, list[str]] = defaultdict(list)
        self.leaves: dict[Values, Leaf] = {}
        homes = {node.name: leaf for node in observation.nodes.values() if (leaf := self._admit(node))}
        # By node, the pods that come with it. No change gets rid of them.
        self.daemons: dict[str | None, list[Pod]] = defaultdict(list)
        for pod in observation.unmanaged:
            if (obj := observation.objects.get(pod.key)) and comes_with_its_node(obj):
                self.daemons[pod.node].append(pod)
        # A kube-scheduler counts every bound pod. Kueue forgets those of a Workload that has lost its place.
        for pod in (*observation.unmanaged, *(observation.leftovers if binds_pods else ())):
            if pod.node in homes:
                add(homes[pod.node].taken.setdefault(Fix("free", pod.key), {}), pod.cost)
        self._charge(observation, homes, binds_pods)
        self.rooms = {path: self._measure(leaf) for path, leaf in self.leaves.items()}

    def _admit(self, node: Node) -> Leaf | None:
        labels = node.labels if HOSTNAME in node.labels or self.pool.selector else {**node.labels, HOSTNAME: node.name}
        if not has_labels(labels, self.pool.selector):
            self.excluded[f"lacks the labels of {self.pool}"].append(node.name)
            return None
        if lacking := next((level for level in self.pool.levels if level not in labels), None):
            self.excluded[f"lacks the label {lacking}"].append(node.name)
            return None
        path = tuple([labels[level] for level in self.pool.levels])
        hindrances = dict(self._hindrances(node))
        if hindrances:
            self.excluded[next(iter(hindrances.values()))].append(node.name)
        leaf = self.leaves.get(path) or self.leaves.setdefault(path, Leaf(path))
        leaf.nodes.append((node, tuple(hindrances)))
        return leaf

    def _hindrances(self, node: Node) -> Iterator[tuple[Fix, str]]:
        """Where the leaves are not hosts, nothing that is said of single nodes counts but their health."""
        taints = [each for each in node.taints if self.by_host and untolerated([each], self._needs.tolerations)]
        keys = [each["key"] for each in taints]
        if not (node.ready or self._simulated) or NOT_READY["key"] in keys:
            yield Fix("repair", node.name), "is not ready"
        if (self._needs.is_cordoned_off(node) if self._simulated else node.cordoned) or CORDON["key"] in keys:
            yield Fix("uncordon", node.name), "is cordoned"
        for taint in (each for each in taints if each["key"] not in (CORDON["key"], NOT_READY["key"])):
            self.taints[spell_taint(taint)] = taint
            yield Fix("tolerate", spell_taint(taint)), f"has the untolerated taint {spell_taint(taint)}"
        if self.by_host and (mismatch := self._needs.mismatch(node)):
            yield Fix("unselect", ""), mismatch
        for holder in self._port_holders.get(node.name, ()):
            yield Fix("free", holder), "has its host port in use"

    def _holders_of_ports(self, observation: Observation, sight: Sight) -> dict[str | None, list[Key]]:
        """By node, as far as the scheduler sees them."""
        holders: dict[str | None, list[Key]] = {}
        if sight is Sight.NO_PODS or not self.by_host:
            return holders
        for pod in (*observation.unmanaged, *observation.leftovers):
            if clash(self._needs.ports, pod.ports):
                holders.setdefault(pod.node, []).append(pod.key)
        for other, pod_set, placement in self._placed:
            if clash(self._needs.ports, pod_set.needs.ports):
                nodes = [pod.node for pod in pod_set.pods if not pod.ended]
                if sight is Sight.PLACED_PODS and placement.by_host:
                    nodes += [leaf[-1] for leaf, _ in placement.domains]
                for node in nodes:
                    holders.setdefault(node, []).append(other.job)
        return holders

    def _charge(self, observation: Observation, homes: dict[str, Leaf], binds_pods: bool) -> None:
        for other, pod_set, placement in self._placed:
            pool, fix, cost = observation.pool_of(pod_set), Fix("free", other.job), pod_set.needs.cost
            shares_room = (placement.by_host and self.by_host) or pool == self.pool or binds_pods
            if pool is None or not shares_room:
                continue
            nodes = observation.leaves(pool, placement.levels)
            for address, count in placement.domains:
                if home := next((homes[node.name] for node in nodes.get(address, ()) if node.name in homes), None):
                    add(home.taken.setdefault(fix, {}), cost, count)

    def _measure(self, leaf: Leaf) -> int:
        free = leaf.free()
        room = copies(self.cost, free)
        if not room and (names := [node.name for node, fixes in leaf.nodes if not fixes]):
            short = min(name for name, value in self.cost.items() if value > max(free.get(name, 0), 0))
            self.excluded[f"has too little {short}" if short != "pods" else "has no pod slot left"] += names
        return room

    def added_up(self, rooms: dict[Values, int], depth: int) -> list[dict[Values, int]]:
        """The room of each domain, for each depth from `depth` down. Only whole slices count."""
        levels = []
        for at in range(len(self.pool.levels), depth - 1, -1):
            if (size := self._slices.get(at, 1)) > 1:
                rooms = {path: room - room % size for path, room in rooms.items()}
            levels.append(rooms)
            above: dict[Values, int] = {}
            if at > depth:
                for path, room in rooms.items():
                    above[path[:-1]] = above.get(path[:-1], 0) + room
            rooms = above
        return levels[::-1]

    @cached_property
    def by_depth(self) -> list[dict[Values, int]]:
        return self.added_up(self.rooms, 0)

    @property
    def step(self) -> int:
        """The count must be a multiple of this."""
        return max([1, *self._slices.values()])

    @cached_property
    def roomiest(self) -> tuple[Values, int]:
        """Of the domains that would each have to hold it all."""
        return min(self.by_depth[self.depth].items(), key=lambda item: (-item[1], item[0]), default=((), 0))

    @property
    def short(self) -> int:
        return max(0, self.pod_set.count - self.roomiest[1])

    def oversize(self) -> dict[str, tuple[int, int]]:
        """For each resource of which no leaf has enough even when empty: what a pod needs, and the most there is."""
        if not self.leaves or any(self.rooms.values()):
            return {}
        most = {
            name: max(sum(node.allocatable.get(name, 0) for node, _ in leaf.nodes) for leaf in self.leaves.values())
            for name in self.cost
        }
        return {name: (self.cost[name], value) for name, value in most.items() if value < self.cost[name]}

    def pods_by_depth(self, observation: Observation) -> list[Counter[Values]]:
        """Where its pods are, if it is placed in this pool."""
        here = observation.pool_of(self.pod_set) == self.pool
        return [(observation.spread(self.pod_set, level) if here else None) or Counter() for level in self.pool.levels]
