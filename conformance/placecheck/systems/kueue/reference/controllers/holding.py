"""What becomes of a workload that holds quota, when its queue changes or its time is up."""

from placecheck.errors import UnsupportedError
from placecheck.jobs import GATED_KINDS
from placecheck.kube.objects import annotations_of, dig, key_of
from placecheck.kube.pods import is_terminating
from placecheck.systems.kueue import names
from placecheck.systems.kueue.catalog import Queue
from placecheck.systems.kueue.reference.scheduler.entry import Entry
from placecheck.systems.kueue.reference.state import State

# Kueue puts this finalizer on every ClusterQueue.
IN_USE = names.PREFIX + "resource-in-use"


def let_go_of_queues(state: State) -> bool:
    """A ClusterQueue that is being deleted goes once no workload holds its quota. False if none does.

    Source: `Reconcile`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/core/clusterqueue_controller.go
    """
    going = [key_of(obj) for obj in state.api.objects().of("ClusterQueue") if is_terminating(obj)]
    idle = [key for key in going if all(entry.queue != key.name for entry in state.entries.values())]
    for key in idle:
        state.api.patch(key, {"metadata": {"finalizers": None}})
    return bool(idle)


def follow_queue(state: State, entry: Entry, queue: Queue) -> None:
    """Draining a queue evicts what is admitted. A mere reservation is given back on any stop, with no eviction.

    Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/cluster_queue.md#stoppolicy
    """
    local_queue = entry.workload.local_queue
    local_policy = state.catalog.stop_policy(entry.key.namespace, local_queue)
    policy = queue.spec.get("stopPolicy", "None")
    if entry.evicting:
        return
    if not entry.is_admitted and {policy, local_policy} != {"None"}:
        state.release(entry)
    elif policy == "HoldAndDrain":
        state.evict(entry, "ClusterQueueStopped", f"ClusterQueue {queue.name} was stopped")
    elif local_policy == "HoldAndDrain":
        state.evict(entry, "LocalQueueStopped", f"LocalQueue {local_queue} was stopped")
    else:
        _follow_checks(state, entry, queue)


def _follow_checks(state: State, entry: Entry, queue: Queue) -> None:
    """It has the checks that its queue has now. A new one does not stop a workload that is admitted.

    Source: `syncAdmissionCheckConditions`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/core/workload_controller.go
    """
    checks = {name: entry.checks.get(name, "Pending") for name in queue.checks(entry.flavors)}
    if checks == entry.checks:
        return
    if entry.is_delayed or any(entry.updates.values()):
        raise UnsupportedError(f"the reference does not model changing the checks that bear on where {entry.job} goes")
    entry.checks, state.changed[entry] = checks, None
    state.admit_if_ready(entry)


def end_of_time(state: State, entry: Entry) -> float | None:
    """All its admissions together may last for its maximum execution time.

    Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/workload.md#maximum-execution-time
    """
    limit: int | None = dig(state.api.objects().get(entry.key), "spec", "maximumExecutionTimeSeconds")
    if limit is None or entry.admitted_at is None or entry.evicting:
        return None
    return entry.admitted_at + limit - entry.has_run


def deactivate_if_time_is_up(state: State, entry: Entry) -> None:
    obj, end = state.api.objects().get(entry.key) or {}, end_of_time(state, entry)
    if end is None or state.api.now() < end:
        return
    if entry.job.kind in GATED_KINDS or names.ELASTIC in annotations_of(obj):
        raise UnsupportedError(
            f"the reference does not model the end of the maximum execution time of {entry.job}, "
            "which is elastic or has no job to suspend"
        )
    state.deactivate(entry, "MaximumExecutionTimeExceeded", "it has run for its maximum execution time")
