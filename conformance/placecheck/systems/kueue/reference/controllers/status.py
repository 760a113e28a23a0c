"""An entry, written as the status of its Workload, and what a queue's entries hold as the status of that."""

from collections import Counter, defaultdict

from placecheck.jobs import KINDS
from placecheck.kube.objects import Obj, Objects, condition, dig, holds, key_of, merged, new_condition
from placecheck.kube.quantity import spell
from placecheck.systems.kueue import assignment
from placecheck.systems.kueue.catalog import FlavorResource
from placecheck.systems.kueue.reference.scheduler.entry import Entry, PodSetAssignment
from placecheck.systems.kueue.reference.state import State
from placecheck.systems.kueue.settings import blocks_admission

_KEPT = ("QuotaReserved", "Admitted", "Evicted")


def status_of(entry: Entry, state: State) -> Obj:
    now, reserved = state.api.now(), entry.queue is not None
    backs_off = entry.not_before > now
    conditions = [new_condition(name, True, now, reason) for name, reason in _facts(entry, state).items() if reason]
    if entry.answered and not entry.finished:
        message = "; ".join(reason.message for reason in entry.reasons)
        conditions.append(new_condition("QuotaReserved", reserved, now, "OnHold" if entry.on_hold else "", message))
    if entry.job.kind == "Workload" and (ready := condition(state.api.objects().get(entry.key) or {}, "PodsReady")):
        # Whoever runs its pods has written that.
        conditions.append(ready)
    elif entry.is_ready and blocks_admission(state.settings):
        conditions.append(new_condition("PodsReady", True, now))
    if backs_off or entry.deactivated:
        conditions.append(new_condition("Requeued", False, now, _facts(entry, state).get("Evicted") or "Evicted"))
    admitted = [pod_set.name for pod_set in entry.workload.pod_sets if reserved]
    pod_set_assignments = [_assignment(name, entry.pod_set_assignments[name], state) for name in admitted]
    checks = [
        {"name": name, "state": answer, "podSetUpdates": [update for own in entry.updates.values() for update in own]}
        for name, answer in entry.checks.items()
    ]
    evictions = [{"reason": reason, "count": count} for reason, count in entry.evictions.items()]
    return {
        "conditions": conditions,
        "admission": {"clusterQueue": entry.queue, "podSetAssignments": pod_set_assignments} if reserved else None,
        "admissionChecks": checks or None,
        "reclaimablePods": [{"name": name, "count": count} for name, count in entry.spare.items()] or None,
        "schedulingStats": {"evictions": evictions},
        "unhealthyNodes": [{"name": name} for name in entry.unhealthy] or None,
    }


def _facts(entry: Entry, state: State) -> dict[str, str | None]:
    """The reason of each condition that is true. A workload counts as evicted until it holds quota again."""
    objects = state.api.objects()
    written = objects.get(entry.key) or {}
    if entry.finished:
        # Finishing changes no other condition.
        kept = {name: condition(written, name)["reason"] for name in _KEPT if holds(written, name)}
        return {**kept, "Finished": _outcome(entry, objects.get(entry.job) or {})}
    earlier = condition(written, "Evicted")
    is_still_evicted = earlier.get("status") == "True" and entry.queue is None
    evicting = entry.evicting
    if evicting == "Deactivated" and entry.deactivated:
        evicting += f"DueTo{entry.deactivated}"
    return {
        "Admitted": "Admitted" if entry.is_admitted else None,
        "Evicted": evicting or (earlier["reason"] if is_still_evicted else None),
    }


def _outcome(entry: Entry, job: Obj) -> str:
    kind = KINDS.get(entry.job.kind)
    if kind and job and not kind.has_finished(job):
        return "WorkloadSliceReplaced"
    has_failed = kind.has_failed(job) if kind else dig(job, "status", "phase") == "Failed"
    return "Failed" if has_failed else "Succeeded"


def with_usage(objects: Objects, state: State) -> Objects:
    """The objects, with the quota that is reserved in the status of each ClusterQueue."""
    held = defaultdict[str, Counter[FlavorResource]](Counter)
    for entry in state.entries.values():
        if entry.claim and entry.queue:
            held[entry.queue].update(entry.claim.quota)
    objects = objects.copy()
    for queue in objects.of("ClusterQueue"):
        own, groups = held[key_of(queue).name], dig(queue, "spec", "resourceGroups", default=())
        reserved = [_reservation(flavor, own) for group in groups for flavor in group["flavors"]]
        objects.put(merged(queue, {"status": {"flavorsReservation": reserved}}))
    return objects


def _reservation(flavor: Obj, held: Counter[FlavorResource]) -> Obj:
    totals = {each["name"]: held[FlavorResource(flavor["name"], each["name"])] for each in flavor["resources"]}
    return {
        "name": flavor["name"],
        "resources": [{"name": name, "total": spell(name, each)} for name, each in totals.items()],
    }


def _assignment(name: str, assigned: PodSetAssignment, state: State) -> Obj:
    usage = {resource: spell(resource, value) for (_, resource), value in assigned.quota(assigned.count).items()}
    written: Obj = {"name": name, "count": assigned.count, "flavors": dict(assigned.flavors), "resourceUsage": usage}
    if assigned.placement is not None:
        encode = assignment.encode if state.on("TASAssignmentsEncodingByHostnamePrefix") else assignment.encode_single
        written["topologyAssignment"] = encode(assigned.placement)
    return written
