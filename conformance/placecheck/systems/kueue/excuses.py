"""What, room aside, entitles Kueue to keep a workload waiting.

This is deliberately blunter than the reference, and shares nothing with it: in doubt, the workload has an excuse.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from placecheck.errors import UnsupportedError
from placecheck.kube.devices import claimed_by
from placecheck.kube.memo import Recall, by_identity
from placecheck.kube.objects import Obj, Objects, condition, dig, holds, key_of
from placecheck.kube.pods import as_created, limit_ranges, read_needs
from placecheck.kube.quantity import Resources, add, amounts
from placecheck.kube.selectors import untolerated
from placecheck.model.observation import Gang, State
from placecheck.model.steps import Settings
from placecheck.systems.kueue.catalog import Account, Catalog, FlavorResource, Queue
from placecheck.systems.kueue.devices.charges import charge_of
from placecheck.systems.kueue.line import why_not_in_line
from placecheck.systems.kueue.settings import blocks_admission
from placecheck.systems.kueue.workloads import (
    PodSetSpec,
    Workload,
    cannot_be_placed_elastically,
    charged,
    read_workload,
)


@by_identity
def holds_quota(obj: Obj, /) -> bool:
    return bool(dig(obj, "status", "admission")) and not holds(obj, "Finished")


def is_unfinished(obj: Obj) -> bool:
    return not holds(obj, "Finished")


def quota_holders(objects: Objects) -> Iterator[tuple[Obj, str]]:
    """The Workloads that hold quota, each with the name of its ClusterQueue."""
    return ((obj, obj["status"]["admission"]["clusterQueue"]) for obj in objects.where("Workload", holds_quota))


def has_verdict(obj: Obj) -> bool:
    """Whether the scheduler has ever looked at the Workload. Later builds may give it the condition before that."""
    reserved = condition(obj, "QuotaReserved")
    return bool(reserved) and (reserved.get("reason") != "PendingEvaluation" or bool(condition(obj, "Evicted")))


def was_skipped(gang: Gang) -> bool:
    """Whether Kueue says that it fitted until another workload of its cycle had been dealt with."""
    return gang.state is State.PENDING and any("no longer fits" in each.message for each in gang.reasons)


def awaiting_pods(objects: Objects) -> list[Obj]:
    """The Workloads for which `blockAdmission` holds all others back."""
    return [obj for obj in objects.where("Workload", holds_quota) if not holds(obj, "PodsReady")]


def quota_held(obj: Obj, *, less_spare: bool) -> Counter[FlavorResource]:
    """What a workload's admission takes, if need be less the pods that it has given back."""
    spare = {each["name"]: each["count"] for each in dig(obj, "status", "reclaimablePods", default=())}
    wanted = {each.get("name", "main"): each.get("count", 1) for each in obj["spec"]["podSets"]}
    held: Counter[FlavorResource] = Counter()
    for admitted in obj["status"]["admission"]["podSetAssignments"]:
        name = admitted.get("name", "main")
        count = admitted.get("count", wanted.get(name, 0))
        left = max(0, min(count, wanted.get(name, count) - spare.get(name, 0))) if less_spare else count
        for resource, value in amounts(admitted.get("resourceUsage", {})).items():
            flavor = dig(admitted, "flavors", resource, default="")
            held[FlavorResource(flavor, resource)] += value * left // max(count, 1)
    return held


@by_identity
def _held(obj: Obj, less_spare: bool, /) -> Counter[FlavorResource]:
    return quota_held(obj, less_spare=less_spare)


def quota_by_queue(objects: Objects, *, less_spare: bool) -> defaultdict[str, Counter[FlavorResource]]:
    usage: defaultdict[str, Counter[FlavorResource]] = defaultdict(Counter)
    for obj, queue in quota_holders(objects):
        usage[queue].update(_held(obj, less_spare))
    return usage


class Excuses:
    def __init__(self, objects: Objects, catalog: Catalog, settings: Settings, recall: Recall) -> None:
        """`recall` keeps what depends only on a workload's spec, the queues and the defaults for pods."""
        self._objects, self._catalog, self._settings, self._recall = objects, catalog, settings, recall

    @cached_property
    def _usage(self) -> dict[str, Counter[FlavorResource]]:
        return quota_by_queue(self._objects, less_spare=False)

    @cached_property
    def _awaits_pods(self) -> bool:
        return bool(awaiting_pods(self._objects))

    @cached_property
    def _waiting(self) -> dict[Queue | None, list[tuple[Obj, Workload]]]:
        waiting: dict[Queue | None, list[tuple[Obj, Workload]]] = {}
        for obj in self._objects.where("Workload", is_unfinished):
            if not holds_quota(obj):
                workload = read_workload(obj)
                waiting.setdefault(self.queue_of(workload), []).append((obj, workload))
        return waiting

    @cached_property
    def _evicting(self) -> set[Account]:
        """The cohorts and lone queues in which an evicted workload has yet to give its quota back."""
        queues = (self._catalog.queues.get(name) for obj, name in quota_holders(self._objects) if holds(obj, "Evicted"))
        return {queue.root for queue in queues if queue}

    def queue_of(self, workload: Workload) -> Queue | None:
        return self._catalog.queue_for(workload.key.namespace, workload.local_queue)

    def _charge(self, workload: Workload, pod_set: PodSetSpec, queue: Queue) -> dict[str, int]:
        charge, _ = self._with_devices(workload, pod_set)
        return charge | ({"pods": 1} if queue.group_of("pods") else {})

    def _with_devices(self, workload: Workload, pod_set: PodSetSpec) -> tuple[Resources, str | None]:
        """What one pod counts for in quota, and why its devices may make the workload inadmissible."""
        spec = as_created(pod_set.pod_spec, self._objects, workload.key.namespace)
        try:
            charge = charge_of(spec, workload.key.namespace, self._objects, self._settings)
        except UnsupportedError as error:
            return charged(spec, self._settings), str(error)
        return charge.total, charge.objection.message if charge.objection else None

    def objection_to_devices(self, workload: Workload) -> str | None:
        return next(filter(None, (self._with_devices(workload, each)[1] for each in workload.pod_sets)), None)

    def flavors(self, workload: Workload, pod_set: PodSetSpec) -> list[str]:
        """Every flavor from which the pod set, or its group, might take something."""
        queue = self.queue_of(workload)
        if queue is None:
            return []
        name = pod_set.request.group
        group = [each for each in workload.pod_sets if each.request.group == name] if name else [pod_set]
        covering = (queue.group_of(resource) for each in group for resource in self._charge(workload, each, queue))
        return list(dict.fromkeys(flavor for each in covering if each for flavor in each.flavors))

    def unasked(self, obj: Obj, workload: Workload) -> str | None:
        """Why Kueue need not even look at the workload, if that is so."""
        queue = self.queue_of(workload)
        if closed := self._catalog.closed(workload.key.namespace, workload.local_queue):
            return closed
        if aside := why_not_in_line(obj):
            return aside
        if (requeued := condition(obj, "Requeued")).get("status") == "False":
            if requeued.get("reason") == "Inadmissible":
                return self.objection_to_devices(workload) or "Kueue may not have looked at its devices again"
            return "it is backing off after an eviction"
        if workload.admission_gates:
            return "its admission is gated"
        if blocks_admission(self._settings) and self._awaits_pods:
            return "admission waits until earlier workloads have ready pods"
        if queue and queue.root in self._evicting:
            rivals = (other for other, its in self._waiting.get(queue, ()) if its.key != workload.key)
            if any(map(has_verdict, rivals)):
                return "a preemptor may be ahead of it until its victims have left"
        if queue and queue.is_strict:
            others = self._waiting.get(queue, ())
            # Admission fair sharing orders the queue by past usage, which no object shows exactly.
            if (queue.goes_by_usage and len(others) > 1) or any(
                _may_precede(*other, obj, workload) for other in others
            ):
                return f"another workload is ahead of it in the StrictFIFO queue {queue.name!r}"
        return None

    def refused_twin(self, obj: Obj, workload: Workload) -> Obj | None:
        """A refused workload of the same shape. Kueue then takes this one as inadmissible without a word."""

        def shape(of: Workload) -> object:
            pod_sets = [(each.count, each.min_count, read_needs(each.pod_spec), each.request) for each in of.pod_sets]
            return of.priority, pod_sets

        others = self._waiting[self.queue_of(workload)]
        return next((other for other, its in others if has_verdict(other) and shape(its) == shape(workload)), None)

    def of(self, obj: Obj, workload: Workload) -> Iterator[str]:
        queue = self.queue_of(workload)
        if unasked := self.unasked(obj, workload):
            yield unasked
        if queue is None:
            return
        if cannot_be_placed_elastically(obj, workload, self._settings):
            yield "it is elastic, and names a level"
        if holds(obj, "BlockedOnPreemptionGates"):
            yield "one of its preemptionGates is closed"
        if queue.checks():
            yield "its queue has admission checks"
        strict = (other for other in self._catalog.queues.values() if other.is_strict and other is not queue)
        if any(map(self._waiting.get, strict)):
            yield "the blocked head of a StrictFIFO queue may hold room for itself"
        if self._evicting:
            yield "a preemptor may hold room for itself until its victims have left"
        lasting, wanted = self._recall.get(
            [workload], lambda: (list(self._of_spec(workload, queue)), self.wanted(workload, queue))
        )
        yield from lasting
        yield from _short_of_quota(wanted, queue, self._usage)

    def short_of_quota(self, workload: Workload, queue: Queue, gone: Sequence[Obj] = ()) -> set[str]:
        """Those of its excuses that are about quota, as they would be once these Workloads of its queue had left."""
        usage = self._usage.copy()
        for obj in gone:
            usage[queue.name] = usage[queue.name] - _held(obj, False)
        return set(_short_of_quota(self.wanted(workload, queue), queue, usage))

    def exceeds_nominal(self, workload: Workload, queue: Queue) -> bool:
        """Whether it may need more than its queue has left of its nominal quota, whoever has borrowed that."""
        usage = defaultdict(Counter, {queue.name: self._usage[queue.name]})
        return any(_short_of_quota(self.wanted(workload, queue), queue, usage))

    def has_waiting(self, account: Account) -> bool:
        return any(map(self._waiting.get, account.queues()))

    def _of_spec(self, workload: Workload, queue: Queue) -> Iterator[str]:
        if any(limit_ranges(self._objects, workload.key.namespace, scope) for scope in ("Container", "Pod")):
            yield "a LimitRange may forbid its pods"
        if objection := self.objection_to_devices(workload):
            yield objection
        for pod_set in workload.pod_sets:
            yield from self._of_pod_set(workload, pod_set, queue)

    def _of_pod_set(self, workload: Workload, pod_set: PodSetSpec, queue: Queue) -> Iterator[str]:
        known = self._catalog.flavors
        flavors = [known[name] for name in self.flavors(workload, pod_set) if name in known]
        if pod_set.count and not flavors:
            yield f"pod set {pod_set.name} requests nothing that its queue covers"
        if not claimed_by(pod_set.pod_spec, workload.key.namespace) and pod_set.pod_spec.get("resourceClaims"):
            yield f"pod set {pod_set.name} has resourceClaims that say nothing of their devices"
        runtime_class = pod_set.pod_spec.get("runtimeClassName")
        if runtime_class and not self._objects.named("RuntimeClass", runtime_class):
            yield f"the RuntimeClass {runtime_class!r} is missing, so its overhead is unknown"
        if _requests_exceed_limits(pod_set.pod_spec):
            yield f"pod set {pod_set.name} requests more than its limits"
        if not pod_set.request.explicit and not queue.topology_only:
            yield f"pod set {pod_set.name} does not ask for a topology"
        for flavor in flavors:
            if untolerated(flavor.taints, [*pod_set.pod_spec.get("tolerations", ()), *flavor.tolerations]):
                yield f"pod set {pod_set.name} does not tolerate flavor {flavor.name!r}"

    def wanted(self, workload: Workload, queue: Queue) -> Resources:
        wanted: Resources = {}
        for pod_set in workload.pod_sets:
            add(wanted, self._charge(workload, pod_set, queue), pod_set.count)
        return wanted


def _short_of_quota(wanted: Resources, queue: Queue, usage: Mapping[str, Counter[FlavorResource]]) -> Iterator[str]:
    """Quota is ample if the workload fits in the queue's own share, and no other queue may have borrowed that."""
    relatives = list(queue.root.queues())
    for resource, value in wanted.items():
        group = queue.group_of(resource)
        if group is None:
            yield f"its queue does not cover {resource}"
            continue
        for flavor_resource in (FlavorResource(flavor, resource) for flavor in group.flavors):
            overdrawn = sum(
                max(0, usage[other.name][flavor_resource] - other.quota(flavor_resource).nominal) for other in relatives
            )
            if usage[queue.name][flavor_resource] + overdrawn + value > queue.quota(flavor_resource).nominal:
                yield f"quota for {resource} in flavor {flavor_resource.flavor!r} may be short"


def _may_precede(other: Obj, its: Workload, obj: Obj, workload: Workload) -> bool:
    def place(of: Obj, own: Workload) -> tuple[int, str]:
        return -own.priority, dig(of, "metadata", "creationTimestamp", default="")

    # An eviction can move a workload back.
    evicted = dig(obj, "status", "schedulingStats", "evictions") and its.priority == workload.priority
    return key_of(other) != workload.key and (place(other, its) <= place(obj, workload) or bool(evicted))


@by_identity
def _requests_exceed_limits(pod_spec: Obj, /) -> bool:
    for holder in (pod_spec, *pod_spec.get("initContainers", ()), *pod_spec["containers"]):
        requests, limits = (amounts(dig(holder, "resources", part, default={})) for part in ("requests", "limits"))
        if any(value > limits.get(name, value) for name, value in requests.items()):
            return True
    return False
