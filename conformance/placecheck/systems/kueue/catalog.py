"""Kueue's flavors, queues and cohorts, read from their objects with their defaults filled in."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from placecheck.kube.objects import Obj, Objects, dig, holds, key_of, labels_of
from placecheck.kube.quantity import amount, exact
from placecheck.kube.selectors import selects
from placecheck.model.observation import Pool
from placecheck.systems.kueue.line import is_being_deleted

CATALOG_KINDS = ("Topology", "ResourceFlavor", "AdmissionCheck", "Cohort", "ClusterQueue", "LocalQueue", "Namespace")

BY_USAGE = "UsageBasedAdmissionFairSharing"


class FlavorResource(NamedTuple):
    """What quota is kept in: one resource of one flavor."""

    flavor: str
    resource: str


@dataclass(frozen=True)
class Quota:
    nominal: int = 0
    borrowing_limit: int | None = None
    lending_limit: int | None = None


@dataclass(frozen=True)
class Flavor:
    name: str
    labels: Mapping[str, str]
    taints: Sequence[Obj]
    tolerations: Sequence[Obj]
    topology: str | None
    # None unless it names a Topology that exists.
    pool: Pool | None


@dataclass(frozen=True)
class ResourceGroup:
    """Resources that a pod set takes from one flavor, and the flavors in order of preference."""

    resources: frozenset[str]
    flavors: tuple[str, ...]


@dataclass(eq=False)
class Account:
    """A cohort, or what a ClusterQueue has in common with one: a place in a tree of quotas."""

    name: str
    quotas: Mapping[FlavorResource, Quota] = field(default_factory=dict)
    parent: "Account | None" = None
    children: list["Account"] = field(default_factory=list)
    # Under fair sharing, what it borrows is divided by this.
    weight: float = 1

    def quota(self, flavor_resource: FlavorResource) -> Quota:
        return self.quotas.get(flavor_resource) or Quota()

    def ancestors(self) -> Iterator["Account"]:
        account = self.parent
        while account is not None:
            yield account
            account = account.parent

    @property
    def root(self) -> "Account":
        return self.parent.root if self.parent else self

    @cached_property
    def covered(self) -> frozenset[FlavorResource]:
        """All for which it, or any beneath it, states a quota."""
        return frozenset(self.quotas).union(*(child.covered for child in self.children))

    def apart_from(self, other: "Account") -> "Account":
        """Where its branch of their tree parts from the other's: the highest cohort over it alone, or else itself."""
        shared = set(other.ancestors())
        return next(each for each in (self, *self.ancestors()) if each.parent in shared)

    def queues(self) -> Iterator["Queue"]:
        for child in self.children:
            yield from child.queues()


@dataclass(eq=False)
class Queue(Account):
    spec: Obj = field(default_factory=dict)
    groups: Sequence[ResourceGroup] = ()
    # Why it admits nothing, if that is so.
    inactive: str | None = None
    topology_only: bool = False

    def queues(self) -> Iterator["Queue"]:
        yield self

    def group_of(self, resource: str) -> ResourceGroup | None:
        return next((group for group in self.groups if resource in group.resources), None)

    @property
    def goes_by_usage(self) -> bool:
        """Whether it asks for admission fair sharing, which the configuration must have too."""
        return bool(dig(self.spec, "admissionScope", "admissionMode") == BY_USAGE)

    @property
    def is_strict(self) -> bool:
        return self.spec.get("queueingStrategy") == "StrictFIFO"

    @property
    def preempts_within(self) -> str:
        return str(dig(self.spec, "preemption", "withinClusterQueue", default="Never"))

    @property
    def reclaims(self) -> str:
        return str(dig(self.spec, "preemption", "reclaimWithinCohort", default="Never"))

    @property
    def preempts_to_borrow(self) -> bool:
        return bool(dig(self.spec, "preemption", "borrowWithinCohort", "policy", default="Never") != "Never")

    @property
    def borrowing_threshold(self) -> int | None:
        threshold: int | None = dig(self.spec, "preemption", "borrowWithinCohort", "maxPriorityThreshold")
        return threshold

    def checks(self, flavors: Sequence[str] | None = None) -> list[str]:
        """The admission checks that apply to a workload in these flavors, or to any."""
        scoped = dig(self.spec, "admissionChecksStrategy", "admissionChecks", default=())
        if flavors is not None:
            scoped = [rule for rule in scoped if not rule.get("onFlavors") or set(rule["onFlavors"]) & set(flavors)]
        return [*self.spec.get("admissionChecks", ()), *(rule["name"] for rule in scoped)]


def _quotas(spec: Obj) -> dict[FlavorResource, Quota]:
    def limit(quota: Obj, name: str) -> int | None:
        return amount(quota["name"], quota[name]) if name in quota else None

    return {
        FlavorResource(flavor["name"], quota["name"]): Quota(
            limit(quota, "nominalQuota") or 0, limit(quota, "borrowingLimit"), limit(quota, "lendingLimit")
        )
        for group in spec.get("resourceGroups", ())
        for flavor in group["flavors"]
        for quota in flavor["resources"]
    }


def weight_of(spec: Obj) -> float:
    return float(exact(dig(spec, "fairSharing", "weight", default=1)))


class Catalog:
    def __init__(self, objects: Objects) -> None:
        self._objects = objects
        self.flavors = {key_of(obj).name: self._flavor(obj) for obj in objects.of("ResourceFlavor")}
        cohorts = {key_of(obj).name: obj.get("spec", {}) for obj in objects.of("Cohort")}
        self._cohorts = {name: Account(name, _quotas(spec), weight=weight_of(spec)) for name, spec in cohorts.items()}
        self._in_cycle: set[str] = set()
        for name, spec in cohorts.items():
            self._join(self._cohorts[name], spec.get("parentName"))
        self.queues = {key_of(obj).name: self._queue(obj) for obj in objects.of("ClusterQueue")}

    def _flavor(self, obj: Obj) -> Flavor:
        name, spec = key_of(obj).name, obj.get("spec", {})
        labels, tolerations = spec.get("nodeLabels", {}), spec.get("tolerations", ())
        topology = self._objects.named("Topology", spec.get("topologyName", ""))
        levels = tuple(level["nodeLabel"] for level in dig(topology, "spec", "levels", default=()))
        pool = Pool(name, levels, labels, tolerations) if levels else None
        return Flavor(name, labels, spec.get("nodeTaints", ()), tolerations, spec.get("topologyName"), pool)

    def _join(self, account: Account, cohort: str | None) -> None:
        """A cohort exists as soon as something names it."""
        if cohort:
            parent = self._cohorts.setdefault(cohort, Account(cohort))
            if parent.root is account:
                self._in_cycle.add(account.name)
                return
            account.parent = parent
            parent.children.append(account)

    def _queue(self, obj: Obj) -> Queue:
        spec = obj.get("spec", {})
        groups = [
            ResourceGroup(frozenset(group["coveredResources"]), tuple(flavor["name"] for flavor in group["flavors"]))
            for group in spec.get("resourceGroups", ())
        ]
        queue = Queue(key_of(obj).name, _quotas(spec), weight=weight_of(spec), spec=spec, groups=groups)
        self._join(queue, spec.get("cohortName") or spec.get("cohort"))
        flavors = [name for group in groups for name in group.flavors]
        queue.inactive = "is being deleted" if is_being_deleted(obj) else next(self._defects(queue, flavors), None)
        queue.topology_only = all(name not in self.flavors or self.flavors[name].topology for name in flavors)
        return queue

    def _defects(self, queue: Queue, flavors: Sequence[str]) -> Iterator[str]:
        if queue.spec.get("stopPolicy", "None") != "None":
            yield "is stopped"
        if queue.parent and queue.root.name in self._in_cycle:
            yield "is in a cycle of cohorts"
        for name in flavors:
            if name not in self.flavors:
                yield f"names the ResourceFlavor {name!r}, which does not exist"
            elif self.flavors[name].topology and self.flavors[name].pool is None:
                yield f"needs the Topology {self.flavors[name].topology!r}, which does not exist"
        for name in queue.checks():
            if not holds(self._objects.named("AdmissionCheck", name) or {}, "Active"):
                yield f"names the AdmissionCheck {name!r}, which is not active"

    def controller_of(self, check: str) -> str | None:
        controller: str | None = dig(self._objects.named("AdmissionCheck", check), "spec", "controllerName")
        return controller

    def namespace_labels(self, namespace: str) -> Mapping[str, str]:
        stated = labels_of(self._objects.named("Namespace", namespace) or {})
        return {**stated, "kubernetes.io/metadata.name": namespace}

    def stop_policy(self, namespace: str, local_queue: str) -> str:
        return str(dig(self._objects.named("LocalQueue", local_queue, namespace), "spec", "stopPolicy", default="None"))

    def queue_for(self, namespace: str, local_queue: str) -> Queue | None:
        local = self._objects.named("LocalQueue", local_queue, namespace)
        return self.queues.get(local["spec"]["clusterQueue"]) if local else None

    def closed(self, namespace: str, local_queue: str) -> str | None:
        """Why nothing that is sent to this LocalQueue can be admitted, if that is so."""
        local, queue = self._objects.named("LocalQueue", local_queue, namespace), self.queue_for(namespace, local_queue)
        if local is None:
            return f"LocalQueue {local_queue!r} does not exist in namespace {namespace!r}"
        if self.stop_policy(namespace, local_queue) != "None":
            return f"LocalQueue {local_queue!r} is stopped"
        if queue is None:
            return f"ClusterQueue {local['spec']['clusterQueue']!r} does not exist"
        return self.turns_away(queue, namespace)

    def turns_away(self, queue: Queue, namespace: str) -> str | None:
        """Why the scheduler looks at no Workload of this namespace in the ClusterQueue, not even in a second pass.

        Source: `nominate`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/scheduler.go#L663
        """
        if queue.inactive:
            return f"ClusterQueue {queue.name!r} {queue.inactive}"
        if not selects(queue.spec.get("namespaceSelector"), self.namespace_labels(namespace)):
            return f"the namespaceSelector of ClusterQueue {queue.name!r} does not select namespace {namespace!r}"
        return None
