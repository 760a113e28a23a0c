"""Taking over an admission that another Kueue has made, as a restarted Kueue does. It is believed, never checked."""

from placecheck.errors import InputError, said_of
from placecheck.kube.objects import Obj, condition, dig, holds, seconds_of
from placecheck.kube.quantity import amounts
from placecheck.model.observation import Reason
from placecheck.systems.kueue import assignment
from placecheck.systems.kueue.reference.scheduler.entry import Entry, PodSetAssignment
from placecheck.systems.kueue.reference.state import State
from placecheck.systems.kueue.renamed import past_execution_time
from placecheck.systems.kueue.slices import GROWTH_GATE, replaced_by
from placecheck.systems.kueue.workloads import PodSetSpec, pod_set_updates

# A date less this is a moment before the first, and dates keep their order.
_LONG_AGO = 2**40


def _read_assignment(state: State, entry: Entry, pod_set: PodSetSpec, given: Obj) -> PodSetAssignment:
    flavors, count = given.get("flavors", {}), given.get("count", pod_set.count)
    for name in flavors.values():
        flavor = state.catalog.flavors.get(name)
        if flavor is None or (flavor.topology and flavor.pool is None):
            lacking = f"Topology {flavor.topology}" if flavor else f"ResourceFlavor {name}"
            raise InputError(f"{entry.key} is admitted in flavor {name}, and the input has no {lacking}")
    stored = given.get("topologyAssignment")
    with said_of(f"{entry.key}: the topologyAssignment of pod set {pod_set.name}"):
        placement = None if stored is None else assignment.decode(stored)
    # Quota is held for what was written down then, whatever the configuration says now.
    usage = {name: value // count for name, value in amounts(given.get("resourceUsage", {})).items() if count}
    charge = usage or entry.demands[pod_set.name].charge | {"pods": 1}
    delayed = placement is None and given.get("delayedTopologyRequest") == "Pending"
    pools = sorted(name for name in flavors.values() if state.catalog.flavors[name].pool)
    pool = pools[0] if pools and (placement or delayed) else None
    return PodSetAssignment(count, flavors, charge, pool, placement, delayed)


def restore(state: State, entry: Entry, obj: Obj) -> None:
    status, pod_sets = obj["status"], entry.workload.pod_sets
    queue = status["admission"]["clusterQueue"]
    if queue not in state.catalog.queues:
        raise InputError(f"{entry.key} is admitted in ClusterQueue {queue}, which is not in the input")
    given = {each.get("name", "main"): each for each in status["admission"]["podSetAssignments"]}
    if missing := [pod_set.name for pod_set in pod_sets if pod_set.name not in given]:
        raise InputError(f"{entry.key}: its admission says nothing of pod set {missing[0]}")
    entry.queue, entry.answered = queue, True
    entry.pod_set_assignments = {
        pod_set.name: _read_assignment(state, entry, pod_set, given[pod_set.name]) for pod_set in pod_sets
    }
    entry.created_at = int(seconds_of(obj["metadata"]["creationTimestamp"])) - _LONG_AGO
    entry.reserved_at = int(seconds_of(condition(obj, "QuotaReserved").get("lastTransitionTime"))) - _LONG_AGO
    entry.checks = {each["name"]: each["state"] for each in status.get("admissionChecks", ())}
    entry.updates = {pod_set.name: pod_set_updates(obj, pod_set.name) for pod_set in pod_sets}
    entry.spare = {each["name"]: each["count"] for each in status.get("reclaimablePods", ())}
    entry.unhealthy = [each["name"] for each in status.get("unhealthyNodes", ())]
    entry.backoffs = dig(status, "requeueState", "count", default=0)
    entry.has_run = past_execution_time(obj)
    entry.reasons = [Reason("the input gives its admission", facts={"given": True})]
    for each in dig(status, "schedulingStats", "evictions", default=()):
        entry.evictions[each["reason"]] += each["count"]
    if holds(obj, "Evicted"):
        entry.evicting = condition(obj, "Evicted").get("reason") or "Evicted"
    state.rebook(entry)
    if holds(obj, "Admitted"):
        entry.admitted_at, entry.has_been_ready = state.api.now(), holds(obj, "PodsReady")
    if not entry.workload.active:
        state.evict(entry, "Deactivated", "it was deactivated")


def resume_growth(state: State, entry: Entry, obj: Obj) -> None:
    """A Workload that names the slice which it replaces keeps that one's place, and needs only the rest."""
    key = replaced_by(obj)
    earlier = state.entries.get(key) if key else None
    if earlier is None or earlier.queue is None:
        return
    entry.replaces = earlier
    if any(each.placement for each in earlier.pod_set_assignments.values()) and not state.on(GROWTH_GATE):
        state.doubt(f"{entry.key} is taken to grow as it does with {GROWTH_GATE}, a gate that the input leaves off")
