"""The state of a cluster after one step, in terms that belong to no scheduler."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from placecheck.kube.nodes import HOSTNAME, Node
from placecheck.kube.objects import Key, Obj, Objects, created_at, dig, key_of
from placecheck.kube.pods import Needs, gates_of, is_terminating, node_of, read_needs, unended_pods
from placecheck.kube.ports import HostPort
from placecheck.kube.quantity import Resources
from placecheck.kube.selectors import has_labels
from placecheck.model.build import Build
from placecheck.model.mentions import ByMention, answers_to

Values = tuple[str, ...]
"""Label values, one for each of some levels."""
_Leaves = dict[Values, list[Node]]


class State(StrEnum):
    ADMITTED = "admitted"
    # Holds quota, and waits for an admission check.
    RESERVED = "reserved"
    PENDING = "pending"
    # Refused for good: a job at its creation, or a request that has failed.
    REJECTED = "rejected"
    FINISHED = "finished"
    # Neither admitted nor refused, although nothing holds it up.
    UNANSWERED = "unanswered"


class Cause(StrEnum):
    """Why a gang is not running."""

    ROOM = "room"
    QUOTA = "quota"
    # No flavor suits it.
    FLAVOR = "flavor"
    # Its queue is missing, inactive or closed to it.
    QUEUE = "queue"
    # Another gang is ahead of it.
    ORDER = "order"
    CHECK = "check"
    # The request is malformed, or contradicts the topology.
    INVALID = "invalid"


class Mode(StrEnum):
    REQUIRED = "required"
    PREFERRED = "preferred"
    UNCONSTRAINED = "unconstrained"


@dataclass(frozen=True, slots=True)
class Layer:
    """Pods come in slices of `size`, each within one domain of `level`."""

    level: str
    size: int


@dataclass(frozen=True, slots=True)
class Locality:
    """How close together a pod set wants its pods."""

    mode: Mode | None = None
    level: str | None = None
    layers: tuple[Layer, ...] = ()
    # Pod sets of one gang that share a group are placed as one.
    group: str | None = None


@dataclass(frozen=True, slots=True)
class Placement:
    """How many pods go to each leaf. Read in order, the leaves give the slot of each rank."""

    levels: Values
    domains: tuple[tuple[Values, int], ...]
    # False if the system publishes none, and this is read from where the pods are bound, in the order of their ranks.
    published: bool = True

    @property
    def size(self) -> int:
        return sum(count for _, count in self.domains)

    @property
    def by_host(self) -> bool:
        return self.levels[-1:] == (HOSTNAME,)

    def counts(self) -> Counter[Values]:
        counts: Counter[Values] = Counter()
        for values, count in self.domains:
            counts[values] += count
        return counts

    def slots(self) -> list[Values]:
        return [values for values, count in self.domains for _ in range(count)]


@dataclass(frozen=True, slots=True)
class Pod:
    key: Key
    cost: Resources
    selector: Mapping[str, str]
    node: str | None = None
    # What the operator's labels say, such as 1 for the first worker beside a launcher of rank 0.
    rank: int | None = None
    gated: bool = False
    phase: str = "Pending"
    terminating: bool = False
    created: float = 0.0
    # Whether its own status says why it is not bound.
    explained: bool = False
    ports: tuple[HostPort, ...] = ()

    @property
    def ended(self) -> bool:
        return self.phase in ("Succeeded", "Failed")

    def leaf(self, placement: Placement | None) -> Values | None:
        """The leaf to which the scheduler has sent the pod, if it has."""
        if placement is None or self.gated or any(level not in self.selector for level in placement.levels):
            return None
        return tuple(self.selector[level] for level in placement.levels)


def read_pod(obj: Obj) -> Pod:
    needs = read_needs(obj["spec"])
    return Pod(
        key=key_of(obj),
        cost=needs.cost,
        ports=needs.ports,
        selector=obj["spec"].get("nodeSelector", {}),
        node=node_of(obj),
        gated=bool(gates_of(obj)),
        phase=dig(obj, "status", "phase", default="Pending"),
        terminating=is_terminating(obj),
        created=created_at(obj),
    )


@dataclass(frozen=True, slots=True)
class Stored:
    """The form in which the system wrote a placement down."""

    size: int
    slices: int
    faults: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class PodSet:
    name: str
    # The admitted count, or else the wanted one.
    count: int
    needs: Needs
    locality: Locality = Locality()
    min_count: int | None = None
    flavors: Mapping[str, str] = field(default_factory=dict)
    # The pool that holds it, or else the pools in which it may be placed.
    pools: tuple[str, ...] = ()
    placement: Placement | None = None
    stored: Stored | None = None
    pods: tuple[Pod, ...] = ()
    first_rank: int = 0
    # Set where only chance decides which pod gets which slot. If a placement is published, only a reference can tell.
    ranks_by_chance: bool = False
    # What stands for its pods inside the scheduler. They never reach the API server, so only a reference can tell.
    virtual_pods: tuple[Pod, ...] = ()

    @property
    def is_on_hosts(self) -> bool:
        return self.placement is not None and self.placement.by_host

    def live_pods(self) -> list[Pod]:
        return [pod for pod in self.pods if not pod.ended and not pod.terminating]

    def sent(self) -> Counter[Values]:
        """How many of its live pods have been sent to each leaf."""
        return Counter(leaf for pod in self.live_pods() if (leaf := pod.leaf(self.placement)))

    def places(self) -> Counter[Values]:
        """How many of its pods have a place on each leaf."""
        return self.placement.counts() if self.placement else Counter()

    def places_in_use(self) -> Counter[Values]:
        """Its places, less those of pods that have succeeded, which a scheduler may keep but no pod needs."""
        done = (pod for pod in self.pods if pod.phase == "Succeeded")
        return self.places() - Counter(leaf for pod in done if (leaf := pod.leaf(self.placement)))


@dataclass(frozen=True, slots=True)
class Reason:
    """One fact behind a verdict."""

    message: str
    # Set if the fact keeps the gang from running.
    cause: Cause | None = None
    pod_set: str | None = None
    facts: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Gang:
    """Pod sets that are admitted together or not at all."""

    key: Key
    state: State
    pod_sets: tuple[PodSet, ...] = ()
    # Set for one of several gangs of a job, whose name is then the gang's without `-<replica>`.
    replica: int | None = None
    # Changes whenever the gang is admitted afresh, but not when its placement is mended or grows.
    admission: str = ""
    evictions: Mapping[str, int] = field(default_factory=dict)
    # What the system says.
    reasons: tuple[Reason, ...] = ()
    # What, room aside, gives the system the right to keep the gang waiting. Worked out from the objects.
    excuses: tuple[str, ...] = ()
    # Set while the system looks for a replacement for a failed node, or once it places the pods one by one.
    mending: bool = False
    # The backlog with which it came. It then counts as part of that job.
    backlog: str | None = None
    # For a system that works in loops, the one in which it was last tried.
    loop: int | None = None

    @property
    def name(self) -> str:
        return self.key.name

    @property
    def job(self) -> Key:
        if self.backlog:
            return self.key._replace(name=self.backlog)
        return self.key if self.replica is None else self.key._replace(name=self.name.rpartition("-")[0])

    def pod_set(self, name: str) -> PodSet | None:
        return next((each for each in self.pod_sets if each.name == name), None)

    def partners(self, pod_set: PodSet) -> list[PodSet]:
        """The other pod sets of its group."""
        group = pod_set.locality.group
        return [each for each in self.pod_sets if group and each.locality.group == group and each.name != pod_set.name]


def without_a_place(objects: Objects, gangs: Iterable[Gang]) -> list[Obj]:
    """The bound pods for which no placement of these gangs accounts."""
    placed = {pod.key for gang in gangs for each in gang.pod_sets if each.placement for pod in each.pods}
    return [pod for pod in unended_pods(objects) if node_of(pod) and key_of(pod) not in placed]


@dataclass(frozen=True, slots=True)
class Pool:
    """Nodes that share a topology."""

    name: str
    levels: Values
    selector: Mapping[str, str] = field(default_factory=dict)
    tolerations: Sequence[Obj] = ()
    # What the system calls such a thing.
    noun: str = "flavor"

    def __str__(self) -> str:
        return f"{self.noun} {self.name}"

    def holds(self, node: Node) -> bool:
        return has_labels(node.labels, self.selector) and all(level in node.labels for level in self.levels)

    def members(self, nodes: Iterable[Node]) -> list[Node]:
        """Those that it holds."""
        members = list(nodes)
        # Label by label is twice as quick as node by node.
        for name, value in self.selector.items():
            members = [node for node in members if node.labels.get(name) == value]
        for level in self.levels:
            members = [node for node in members if level in node.labels]
        return members


@dataclass(frozen=True)
class Observation:
    nodes: Mapping[str, Node] = field(default_factory=dict)
    pools: Mapping[str, Pool] = field(default_factory=dict)
    gangs: Mapping[Key, Gang] = field(default_factory=dict)
    # Bound pods that no placement accounts for: those of others, and those left over from a gang that has ended.
    unmanaged: Sequence[Pod] = ()
    leftovers: Sequence[Pod] = ()
    # What all this was read from, for a system's own rules.
    objects: Objects = field(default_factory=Objects)
    # In a step that expects its update to be refused: the words in which it was, if it was.
    refusal: str | None = None
    # A reference lists here the races that could have given another answer, in this step or an earlier one.
    doubts: tuple[str, ...] = ()
    # And here what a later build is meant to do otherwise with this input. That is no chance, but is not modelled.
    intended_changes: tuple[str, ...] = ()
    # Set if what led to it is not known. The rules then judge it as they do a dump.
    history_unknown: bool = False
    # Set if the run has waited for the counters that a system publishes late. Older traces were recorded without that.
    counters_awaited: bool = False
    # Set on a real run that a reference follows. The reference then takes its placements over, right or wrong.
    leads: bool = False
    # Why the scheduler does not run, if a step has stopped it or it has refused to start. No rule is then asked.
    stopped: str | None = None
    # The faults of the API that have ended in this step without having met a request or an event.
    unmet_faults: tuple[str, ...] = ()
    # The build that a step has last started, if any has.
    started: Build | None = None
    _leaves: dict[tuple[str, Values], _Leaves] = field(default_factory=dict, init=False, repr=False, compare=False)

    def gang(self, name: str) -> Gang | None:
        bare = name.partition("@")[0]
        return next((gang for key, gang in self.gangs.items() if key.name == bare and answers_to(key, name)), None)

    @cached_property
    def _by_mention(self) -> ByMention[Gang]:
        return ByMention(self.gangs.items())

    def mention(self, gang: Gang) -> str:
        """What a scenario calls this gang."""
        return self._by_mention.mention(gang.key) if self._has_namesakes or gang.key not in self.gangs else gang.name

    @cached_property
    def _has_namesakes(self) -> bool:
        return len({key.name for key in self.gangs}) < len(self.gangs)

    @cached_property
    def unfinished(self) -> Sequence[Gang]:
        """In a long run most gangs have finished, and few rules have anything to ask of those."""
        finished = State.FINISHED
        return [gang for gang in self.gangs.values() if gang.state is not finished]

    @cached_property
    def _placed(self) -> list[tuple[Gang, PodSet, Placement]]:
        gangs = self.gangs.values()
        return [(gang, each, each.placement) for gang in gangs for each in gang.pod_sets if each.placement is not None]

    def placed_gangs(self) -> list[Gang]:
        """Those of which some pod set has a placement."""
        return list({gang.key: gang for gang, _, _ in self._placed}.values())

    def placed(self) -> Iterator[tuple[Gang, PodSet, Placement]]:
        return iter(self._placed)

    def pools_for(self, pod_set: PodSet) -> list[Pool]:
        """Those of its pools that have a topology."""
        return [self.pools[name] for name in pod_set.pools if name in self.pools]

    def pool_of(self, pod_set: PodSet) -> Pool | None:
        return self.pools.get(pod_set.pools[0]) if len(pod_set.pools) == 1 else None

    def leaves(self, pool: Pool, levels: Values) -> Mapping[Values, Sequence[Node]]:
        """The pool's nodes, by their values for `levels`."""
        if (pool.name, levels) not in self._leaves:
            leaves = self._leaves[pool.name, levels] = {}
            for node in Pool("", (*pool.levels, *levels), pool.selector).members(self.nodes.values()):
                leaves.setdefault(node.values(levels), []).append(node)
        return self._leaves[pool.name, levels]

    def nodes_of(self, pod_set: PodSet, leaf: Values) -> Sequence[Node]:
        """The nodes that a leaf of the pod set's placement stands for."""
        pool, placement = self.pool_of(pod_set), pod_set.placement
        return self.leaves(pool, placement.levels).get(leaf, ()) if pool and placement else ()

    def path(self, pod_set: PodSet, leaf: Values) -> Values | None:
        """The values of every level down to a leaf of the pod set's placement, or None if its node is gone."""
        pool, placement = self.pool_of(pod_set), pod_set.placement
        if pool is None or placement is None:
            return None
        if placement.levels == pool.levels:
            return leaf
        nodes = self.nodes_of(pod_set, leaf)
        return nodes[0].values(pool.levels) if nodes else None

    def spread(self, pod_set: PodSet, level: str) -> Counter[Values] | None:
        """The pod set's pods in each domain of a level, or None if that cannot be told."""
        pool = self.pool_of(pod_set)
        if pool is None or pod_set.placement is None or level not in pool.levels:
            return None
        depth = pool.levels.index(level) + 1
        spread: Counter[Values] = Counter()
        for leaf, count in pod_set.placement.domains:
            path = self.path(pod_set, leaf)
            if path is None:
                return None
            spread[path[:depth]] += count
        return spread
