"""How many pods of one shape each domain could take. Every choice of domains is made on these counts."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from placecheck.kube.nodes import Node
from placecheck.kube.pods import Needs
from placecheck.kube.quantity import Resources, add, copies
from placecheck.model.observation import Values
from placecheck.systems.kueue.reference.tas.tree import Domain, Tree


@dataclass(frozen=True)
class Grain:
    """The units in which a pod set is handed out."""

    # Pods in a slice, and the depth of the domains that must each hold whole slices. By default, one pod and a leaf.
    size: int
    depth: int
    # For inner layers: at these depths, a domain takes only multiples of a size.
    inner: Mapping[int, int] = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class Room:
    domain: Domain
    children: Sequence["Room"] = ()
    pods: int = 0
    # Domains below the slice level count no slices.
    slices: int = 0
    # Whether a group's leader fits here, and what would be left for the workers then.
    leads: bool = False
    pods_beside_leader: int = 0
    slices_beside_leader: int = 0
    # The weights of the preferred affinity terms that its nodes match, added up.
    score: int = 0

    @property
    def path(self) -> Values:
        return self.domain.path

    def spare(self, *, in_slices: bool, with_leader: bool) -> int:
        if with_leader:
            return self.slices_beside_leader if in_slices else self.pods_beside_leader
        return self.slices if in_slices else self.pods


def children_of(rooms: Iterable[Room]) -> list[Room]:
    return [child for room in rooms for child in room.children]


def level_of(root: Room, depth: int) -> list[Room]:
    rooms = [root]
    for _ in range(depth):
        rooms = children_of(rooms)
    return rooms


def with_slices(room: Room, grain: Grain) -> Room:
    """A domain of the slice level holds as many whole slices as its pods make.

    Source: `fillInCountsHelper`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_flavor_snapshot.go#L1930
    """
    if len(room.path) == grain.depth:
        room.slices, room.slices_beside_leader = room.pods // grain.size, room.pods_beside_leader // grain.size
    return room


def added_up(domain: Domain, children: Sequence[Room], grain: Grain, *, has_leader: bool) -> Room:
    """The room of a domain is the sum of its children's. The leader is put in the child where it costs least.

    A child at the level of an inner layer counts only in whole multiples of that layer's size.

    Source: `fillInCountsHelper`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_flavor_snapshot.go#L1930
    """
    room = Room(domain, children)
    multiple = grain.inner.get(len(domain.path) + 1, 1)
    pod_costs, slice_costs = [], []
    for child in children:
        pods = child.pods - child.pods % multiple
        room.pods += pods
        room.slices += child.slices
        room.score += child.score
        if child.leads:
            beside_leader = child.pods_beside_leader - child.pods_beside_leader % multiple
            pod_costs.append(pods - beside_leader)
            slice_costs.append(child.slices - child.slices_beside_leader)
    room.leads = bool(pod_costs)
    if room.leads or not has_leader:
        room.pods_beside_leader = room.pods - min(pod_costs, default=0)
        room.slices_beside_leader = room.slices - min(slice_costs, default=0)
    return with_slices(room, grain)


def shortage(cost: Resources, free: Resources) -> str:
    short = min(name for name, value in cost.items() if value > max(free.get(name, 0), 0))
    return f"has too little {short}" if short != "pods" else "has no pod slot left"


@dataclass
class Survey:
    """Measures a tree for one pod set, or for a group of a leader and its workers."""

    tree: Tree
    needs: Needs
    # Why a host does not suit the workers. It is then closed to the leader too.
    obstacle: Callable[[Node], str | None]
    leader: Needs | None
    grain: Grain
    # What other workloads, and this one's earlier pod sets, take of a leaf.
    taken: Callable[[Values], Iterable[Resources]]
    scores: bool = False
    # A replacement must stay inside this domain.
    within: Values = ()
    # Why leaves offer nothing.
    excluded: Counter[str] = field(default_factory=Counter)

    def measure(self) -> Room:
        self._cost = self.needs.cost
        return self._measure(self.tree.root)

    def _measure(self, domain: Domain) -> Room:
        """A leaf takes as many pods as its scarcest free resource allows, and none if the pods cannot run there.

        If the leader fits too, the workers are counted a second time in what it would leave.

        Source: `fillInCounts`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_flavor_snapshot.go#L1800
        Source: `fillLeafCounts`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_flavor_snapshot.go#L1899
        """
        if not domain.nodes:
            children = [self._measure(child) for child in domain.children]
            return added_up(domain, children, self.grain, has_leader=self.leader is not None)
        room = Room(domain)
        # Known issue kueue-3658: only a leaf that is a host is checked for taints.
        if self.tree.by_host:
            if obstacle := self.obstacle(domain.nodes[0]):
                self.excluded[obstacle] += 1
                return room
            room.score = self.needs.score(domain.nodes[0]) if self.scores else 0
        if self.within and domain.path[: len(self.within)] != self.within:
            self.excluded[f"is outside {'/'.join(self.within)}"] += 1
            return room
        free = domain.capacity
        for usage in self.taken(domain.address):
            free = dict(free)
            add(free, usage, -1)
        room.pods = room.pods_beside_leader = copies(self._cost, free)
        if not room.pods:
            self.excluded[shortage(self._cost, free)] += 1
        if self.leader is not None and copies(self.leader.cost, free):
            left = dict(free)
            add(left, self.leader.cost, -1)
            room.leads, room.pods_beside_leader = True, copies(self._cost, left)
        return with_slices(room, self.grain)
