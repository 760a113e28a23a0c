"""From API objects to an Observation. Live runs, traces, dumps and the reference all come through here."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from placecheck.errors import FieldError
from placecheck.jobs import KINDS, job_of, podgroup, roles_of
from placecheck.jobs.base import Role
from placecheck.jobs.deployment import earlier_evictions
from placecheck.jobs.queued import names_a_queue
from placecheck.kube.devices import DEVICE_KINDS
from placecheck.kube.memo import Recall
from placecheck.kube.nodes import Node, NodeReader
from placecheck.kube.objects import (
    Key,
    Obj,
    Objects,
    annotations_of,
    condition,
    dig,
    holds,
    key_of,
    labels_of,
    owner_of,
)
from placecheck.kube.pods import as_created, has_ended, is_terminating, node_of, read_needs
from placecheck.model.observation import (
    Cause,
    Gang,
    Observation,
    Placement,
    Pod,
    PodSet,
    Reason,
    State,
    Stored,
    read_pod,
    without_a_place,
)
from placecheck.model.protocols import Rejection
from placecheck.model.steps import Settings
from placecheck.systems.kueue import assignment, names
from placecheck.systems.kueue.catalog import CATALOG_KINDS, Catalog
from placecheck.systems.kueue.excuses import Excuses, has_verdict, holds_quota
from placecheck.systems.kueue.finished import FinishedGangs
from placecheck.systems.kueue.workloads import (
    PodSetSpec,
    Workload,
    chain_of,
    gang_behind,
    gang_key,
    job_behind,
    lone_pod_of,
    pod_set_updates,
    read_workload,
)

T = TypeVar("T")

# Kueue does not promise its wording. A message that matches none of these has no cause, and none is judged.
_WORDING = {
    Cause.ROOM: r"allows? to fit|no topology domains",
    Cause.QUOTA: r"insufficient (unused )?quota|unavailable in ClusterQueue|borrowing limit",
    Cause.FLAVOR: r"Flavor \S+ (does not|supports only)|untolerated taint|match node affinity|(no|one) (TAS )?flavor",
    Cause.QUEUE: r"is inactive|doesn't exist|not found|is stopped|namespace doesn't match",
    Cause.INVALID: (
        r"is above the podset|slice layer|level not specified|no requested|didn't satisfy|validation"
        r"|resourceClaims|DeviceClass|DRA"
    ),
}


# Besides its own objects, these are all that the reading of a gang's pod sets depends on.
_SETTING = (*CATALOG_KINDS, *DEVICE_KINDS, "LimitRange", "RuntimeClass", "TrainingRuntime", "ClusterTrainingRuntime")


class Observer:
    """Reads one cluster again and again. Objects are never changed in place, so what was read of one stays true."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._objects, self._gangs = Recall(), Recall()
        self._nodes, self._finished = NodeReader(), FinishedGangs()
        self._setting: list[object] = []

    def __call__(self, objects: Objects, rejections: Sequence[Rejection] = ()) -> Observation:
        setting: list[object] = [(key_of(obj), obj.get("spec")) for kind in _SETTING for obj in objects.of(kind)]
        if setting != self._setting:
            self._setting, self._gangs, self._finished = setting, Recall(), FinishedGangs()
        reading = _Reading(objects, self._settings, self._objects, self._gangs, self._finished)
        observation = reading.observation(self._nodes(objects), rejections)
        self._objects.forget_unused()
        self._gangs.forget_unused()
        return observation


def workload_by_gang(objects: Objects) -> dict[Key, Obj]:
    return _by_gang(objects.of("Workload"))


def _by_gang(workloads: Iterable[Obj]) -> dict[Key, Obj]:
    """An elastic job that grows has several. The one that holds quota counts, and else the latest."""
    by_gang: dict[Key, Obj] = {}
    for obj in workloads:
        earlier = by_gang.setdefault(key := gang_behind(obj), obj)
        if earlier is not obj:
            by_gang[key] = max(obj, earlier, key=lambda obj: (holds_quota(obj), not holds(obj, "Finished")))
    return by_gang


def _read_assignment(obj: Obj) -> tuple[Placement | None, Stored]:
    size, slices = assignment.size_of(obj), len(obj["slices"]) if isinstance(obj.get("slices"), list) else 0
    try:
        placement = assignment.decode(obj)
    except FieldError as error:
        return None, Stored(size, slices, (str(error),))
    return placement, Stored(size, slices, tuple(assignment.unenforced_faults(placement)))


def _reasons(obj: Obj) -> tuple[Reason, ...]:
    message = condition(obj, "QuotaReserved").get("message", "")
    causes = [cause for cause, wording in _WORDING.items() if re.search(wording, message)]
    return tuple(Reason(message, cause) for cause in causes) or ((Reason(message),) if message else ())


def _held_up(gang: Gang, excuse: str) -> Gang:
    """A gang for which Kueue rightly makes no Workload yet."""
    return replace(gang, state=State.PENDING, excuses=(excuse,), reasons=(Reason(excuse, Cause.INVALID),))


def _may_have_a_next_pod(gang: Gang) -> bool:
    """The Workload of a Deployment's pod that has ended does not stand for the pod that replaces it."""
    return gang.key.kind == "Deployment" and gang.state is State.FINISHED


class _Reading:
    def __init__(
        self, objects: Objects, settings: Settings, of_objects: Recall, of_gangs: Recall, finished: FinishedGangs
    ) -> None:
        self._objects, self._of_objects, self._of_gangs = objects, of_objects, of_gangs
        self._finished, self._to_read = finished, finished.left_to_read(objects)
        self._catalog = Catalog(objects)
        self._pools = {name: flavor.pool for name, flavor in self._catalog.flavors.items() if flavor.pool}
        self._excuses = Excuses(objects, self._catalog, settings, of_gangs)
        self._pods: dict[tuple[str, str, str], list[Obj]] = {}
        for pod in self._to_read["Pod"]:
            self._pods.setdefault((*chain_of(pod, objects), labels_of(pod).get(names.POD_SET, "")), []).append(pod)
        # The Workloads of each elastic job.
        self._chains: dict[tuple[str, str], list[Obj]] = {}
        for obj in (each for each in self._to_read["Workload"] if names.ELASTIC in annotations_of(each)):
            self._chains.setdefault(chain_of(obj, objects), []).append(obj)

    def _remembered(self, obj: Obj, read: Callable[[Obj], T]) -> T:
        return self._of_objects.get([obj], lambda: read(obj))

    def observation(self, nodes: Mapping[str, Node], rejections: Sequence[Rejection]) -> Observation:
        read = {key: self._gang(key, obj) for key, obj in _by_gang(self._to_read["Workload"]).items()}
        gangs = self._finished.added_to(read, self._objects)
        self._finished.set_aside(read, self._to_read, self._objects)
        seen = {key for key, gang in gangs.items() if not _may_have_a_next_pod(gang)}
        gangs |= {gang.key: gang for gang in self._without_workloads(seen) if gang.key not in seen}
        for each in rejections:
            gangs[each.job] = Gang(each.job, State.REJECTED, reasons=(Reason(each.message, Cause.INVALID),))
        unmanaged, leftovers = list[Pod](), list[Pod]()
        for pod in without_a_place(self._objects, (gangs[key] for key in read)):
            marks = annotations_of(pod)
            was_placed = names.WORKLOAD in marks and not names.TOPOLOGY_MARKS.isdisjoint(marks)
            (leftovers if was_placed else unmanaged).append(self._remembered(pod, read_pod))
        return Observation(
            nodes=nodes,
            pools=self._pools,
            gangs=gangs,
            unmanaged=unmanaged,
            leftovers=leftovers,
            objects=self._objects,
        )

    def _without_workloads(self, seen: Container[Key]) -> Iterator[Gang]:
        """A gang for every job that is meant for Kueue. It counts only if no Workload stands for it."""
        for kind in KINDS.values():
            for job in self._to_read[kind.schema.kind]:
                is_queued = any(map(names_a_queue, kind.queue_holders(job))) and job["kind"] != "Workload"
                if is_queued and not owner_of(job) and not is_terminating(job):
                    for replica in kind.replicas(job, self._objects):
                        if (key := gang_key(key_of(job), replica)) not in seen:
                            yield self._unseen(key, replica, job, ended=kind.has_finished(job))
        groups: dict[Key, list[Obj]] = {}
        for pod in self._to_read["Pod"]:
            group = job_of(pod)
            is_submitted = not owner_of(pod) or podgroup.JOB in annotations_of(pod)
            if group and group.kind == "Pod" and is_submitted and not node_of(pod) and not is_terminating(pod):
                groups.setdefault(group, []).append(pod)
        for key, pods in groups.items():
            gang = self._unseen(key, None, pods[0], ended=all(map(has_ended, pods)))
            if annotations_of(pods[0]).get(podgroup.GROUP_SIZE, "1") != str(len(pods)):
                gang = _held_up(gang, "not all pods of its group exist")
            elif podgroup.group_name(pods[0]) and self._objects.get(key._replace(kind="Workload")):
                gang = _held_up(gang, "the Workload of its name is another job's")
            yield gang

    def _unseen(self, key: Key, replica: int | None, job: Obj, *, ended: bool) -> Gang:
        gang = Gang(key, State.FINISHED if ended else State.UNANSWERED, replica=replica)
        if job["kind"] in KINDS and KINDS[job["kind"]].is_refused(job):
            return _held_up(gang, "its operator finds it invalid")
        wanted = labels_of(job).get(names.PRIORITY_CLASS)
        if not ended and wanted and not self._objects.named("WorkloadPriorityClass", wanted):
            return _held_up(gang, f"WorkloadPriorityClass {wanted!r} does not exist")
        return gang

    def _gang(self, key: Key, obj: Obj) -> Gang:
        workload, chain = read_workload(obj), chain_of(obj, self._objects)
        pods = [pod for pod_set in workload.pod_sets for pod in self._pods.get((*chain, pod_set.name), ())]
        own = [obj, self._objects.get(job_behind(obj)[0]), *pods, *self._chains.get(chain, ())]
        gang = self._of_gangs.get(own, lambda: self._by_itself(key, obj, workload))
        if gang.state is not State.PENDING:
            return gang
        gang = replace(gang, excuses=tuple(self._excuses.of(obj, workload)))
        if has_verdict(obj):
            return gang
        if unasked := self._excuses.unasked(obj, workload):
            return replace(gang, reasons=(Reason(unasked, Cause.ORDER if "ahead of it" in unasked else Cause.QUEUE),))
        twin = self._excuses.refused_twin(obj, workload)
        return replace(gang, reasons=_reasons(twin)) if twin else replace(gang, state=State.UNANSWERED)

    def _by_itself(self, key: Key, obj: Obj, workload: Workload) -> Gang:
        """What does not depend on other workloads."""
        job, replica = job_behind(obj)
        chain = chain_of(obj, self._objects)
        lone_pod = lone_pod_of(obj)
        evictions = Counter(earlier_evictions(lone_pod and self._objects.get(lone_pod)))
        # The Workloads of an elastic job share one admission, and each counts only its own evictions.
        for member in self._chains.get(chain, [obj]):
            for each in dig(member, "status", "schedulingStats", "evictions", default=()):
                evictions[each["reason"]] += each["count"]
        identity = chain[1] if names.ELASTIC in annotations_of(obj) else obj["metadata"].get("uid", "")
        roles = {role.name: role for role in roles_of(self._objects.get(job), self._objects)}
        gang = Gang(
            key,
            State.FINISHED,
            tuple(self._pod_set(obj, workload, pod_set, roles.get(pod_set.name)) for pod_set in workload.pod_sets),
            replica,
            admission=f"{identity}/{evictions.total()}",
            evictions=dict(evictions),
            mending=bool(dig(obj, "status", "unhealthyNodes")),
        )
        if holds(obj, "Finished"):
            return gang
        if holds(obj, "Admitted"):
            return replace(gang, state=State.ADMITTED)
        if holds_quota(obj):
            reason = Reason("it waits for an admission check", Cause.CHECK)
            return replace(gang, state=State.RESERVED, reasons=(reason,))
        return replace(gang, state=State.PENDING, reasons=_reasons(obj))

    def _pod_set(self, obj: Obj, workload: Workload, spec: PodSetSpec, role: Role | None) -> PodSet:
        admitted_to = self._catalog.queues.get(dig(obj, "status", "admission", "clusterQueue"))
        queue = admitted_to or self._excuses.queue_of(workload)
        pod_set = PodSet(
            name=spec.name,
            count=spec.count,
            needs=read_needs(as_created(spec.pod_spec, self._objects, workload.key.namespace)),
            locality=spec.request.locality(implied=bool(queue and queue.topology_only)),
            min_count=spec.min_count,
        )
        admissions = obj["status"]["admission"]["podSetAssignments"] if holds_quota(obj) else ()
        admitted = next((each for each in admissions if each.get("name", "main") == spec.name), None)
        if admitted is None:
            return replace(pod_set, pools=tuple(self._excuses.flavors(workload, spec)))
        flavors, stored = admitted.get("flavors", {}), admitted.get("topologyAssignment")
        placement, form = self._remembered(stored, _read_assignment) if stored is not None else (None, None)
        count = admitted.get("count", spec.count)
        # The operator's labels give the ranks. Kueue only says which labels those are, where the job is not at hand.
        request = spec.request
        counter = Role(
            spec.name, count, {}, {}, request.index_label, 0, True, request.child_label, request.children or 1
        )
        counter = replace(role, count=count) if role else counter
        pods = tuple(
            replace(self._remembered(pod, read_pod), rank=counter.rank(labels_of(pod)))
            for pod in self._pods.get((*chain_of(obj, self._objects), spec.name), ())
        )
        needs = pod_set.needs
        for update in pod_set_updates(obj, spec.name):
            needs = needs.given(update.get("nodeSelector", {}), update.get("tolerations", ()))
        return replace(
            pod_set,
            count=count,
            needs=needs,
            flavors=flavors,
            pools=tuple(sorted({name for name in flavors.values() if name in self._pools})),
            placement=placement,
            stored=form,
            pods=pods,
            first_rank=role.first_index if role else _first_rank(job_behind(obj)[0], pods),
        )


def _first_rank(job: Key, pods: Sequence[Pod]) -> int:
    """Without the job's object, take the pods' word for where they start counting. A Job's start at 0."""
    lowest = min((pod.rank for pod in pods if pod.rank is not None), default=0)
    return 0 if job.kind in ("Job", "JobSet", "TrainJob") or lowest > 1 else lowest
