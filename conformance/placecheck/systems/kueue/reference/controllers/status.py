"""An entry, written as the status of its Workload."""

from placecheck.kube.objects import Obj, condition, holds, new_condition
from placecheck.kube.quantity import spell
from placecheck.systems.kueue import assignment
from placecheck.systems.kueue.reference.scheduler.entry import Entry, PodSetAssignment
from placecheck.systems.kueue.reference.state import State


def status_of(entry: Entry, state: State) -> Obj:
    now, reserved = state.api.now(), entry.queue is not None
    backs_off = entry.not_before > now
    conditions = [new_condition(name, True, now, reason) for name, reason in _facts(entry, state).items() if reason]
    if entry.answered:
        message = "; ".join(reason.message for reason in entry.reasons)
        conditions.append(new_condition("QuotaReserved", reserved, now, message=message))
    if backs_off or entry.deactivated:
        conditions.append(new_condition("Requeued", False, now))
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
    earlier = condition(objects.get(entry.key) or {}, "Evicted")
    is_still_evicted = earlier.get("status") == "True" and entry.queue is None
    has_failed = holds(objects.get(entry.job) or {}, "Failed")
    return {
        "Admitted": "Admitted" if entry.is_admitted else None,
        "Evicted": entry.evicting or (earlier["reason"] if is_still_evicted else None),
        "Finished": ("Failed" if has_failed else "Succeeded") if entry.finished else None,
    }


def _assignment(name: str, assigned: PodSetAssignment, state: State) -> Obj:
    usage = {resource: spell(resource, value) for (_, resource), value in assigned.quota(assigned.count).items()}
    written: Obj = {"name": name, "count": assigned.count, "flavors": dict(assigned.flavors), "resourceUsage": usage}
    if assigned.placement is not None:
        encode = assignment.encode if state.on("TASAssignmentsEncodingByHostnamePrefix") else assignment.encode_single
        written["topologyAssignment"] = encode(assigned.placement)
    return written
