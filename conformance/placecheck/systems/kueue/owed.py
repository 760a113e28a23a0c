"""What Kueue has yet to do for a job and its pods, as the objects show it, and how long each may take."""

from collections.abc import Iterator

from placecheck.jobs import KINDS, job_of
from placecheck.jobs.leaderworkerset import replicas_with_surge
from placecheck.jobs.serving import replicas_of
from placecheck.kube.memo import Recall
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
    seconds_of,
)
from placecheck.kube.pods import gates_of, has_succeeded, is_terminating, lingers
from placecheck.model.observation import Gang, State
from placecheck.model.steps import Settings
from placecheck.systems.kueue import names
from placecheck.systems.kueue.catalog import Catalog
from placecheck.systems.kueue.excuses import Excuses, has_verdict, holds_quota, quota_holders
from placecheck.systems.kueue.workloads import chain_of, is_on_hold, job_behind, read_workload

# Kueue's batching, in seconds: of retries and of ungating, of node changes before they ask for a retry, of foreign pods
# that leave, and the longest backoff of a second pass.
BATCH = 1.0
NODE_BATCH = 1.0
FOREIGN_POD_BATCH = 10.0
LONG_BATCH = 10.0
SECOND_PASS_BACKOFF = 30.0
# From a change to the DeviceClass of an extended resource until the workloads that request it are looked at.
CLASS_DELAY = 1.0
# For a timer to fire late and for its effect to show, on a busy machine.
MARGIN = 0.6
# For something that Kueue does at once. Only a fault makes anybody wait this long.
OWED = 8.0


def is_pending(obj: Obj) -> bool:
    return not holds_quota(obj) and not holds(obj, "Finished")


def waits_for_its_pods(obj: Obj, objects: Objects) -> bool:
    """Whether it has been evicted, and keeps its quota for pods that linger until a later step."""
    if not holds_quota(obj) or not holds(obj, "Evicted"):
        return False
    return any(lingers(pod) and chain_of(pod, objects) == chain_of(obj, objects) for pod in objects.of("Pod"))


def patience_with_preemption(objects: Objects) -> float:
    """While a victim waits for its pods, a preemptor is only given the time to be admitted wrongly."""
    return BATCH + MARGIN if any(waits_for_its_pods(obj, objects) for obj in objects.of("Workload")) else OWED


def owed_to_claims(obj: Obj, objects: Objects, settings: Settings, written_at: float) -> Iterator[tuple[str, float]]:
    """A new look at a Workload that is inadmissible for want of something which exists, since `written_at` at most.

    Kueue may hear of a job before its template. It doubles its wait after each look, and some looks come out of turn.
    """
    requeued = condition(obj, "Requeued")
    if (requeued.get("status"), requeued.get("reason")) != ("False", "Inadmissible") or not is_pending(obj):
        return
    waited = max(0, written_at - seconds_of(requeued.get("lastTransitionTime")))
    excuses = Excuses(objects, Catalog(objects), settings, Recall())
    if not excuses.objection_to_devices(read_workload(obj)):
        yield f"a new look at the claims of {key_of(obj)}", OWED + 3 * waited


def owed_to_drained_queues(objects: Objects) -> Iterator[tuple[str, float]]:
    """A queue may report that it is stopped before the first of its Workloads is evicted."""
    queues = (*objects.of("ClusterQueue"), *objects.of("LocalQueue"))
    drained = {key_of(obj) for obj in queues if dig(obj, "spec", "stopPolicy") == "HoldAndDrain"}
    for obj, cluster_queue in quota_holders(objects) if drained else ():
        local_queue = Key("LocalQueue", key_of(obj).namespace, read_workload(obj).local_queue)
        if drained & {local_queue, Key("ClusterQueue", "", cluster_queue)} and not holds(obj, "Evicted"):
            yield f"the eviction of {key_of(obj)}", OWED


def owed_to_pod_sets(gang: Gang) -> Iterator[tuple[str, float]]:
    if gang.state is not State.ADMITTED:
        return
    for pod_set in gang.pod_sets:
        live = [pod for pod in pod_set.pods if not pod.ended and not pod.terminating]
        if pod_set.placement and any(pod.gated for pod in live):
            has_slot = sum(not pod.gated for pod in live) < pod_set.placement.size and not gang.mending
            yield f"ungating {gang.key}", OWED if has_slot else BATCH + MARGIN
        elif sum(not pod.gated for pod in live) < min(len(live), pod_set.count):
            yield f"ungating {gang.key}", OWED


def awaits_fresh_verdict(obj: Obj, earlier: Obj | None) -> bool:
    """Whether a pending Workload has been edited, and no verdict is known to be about it as it now is.

    `earlier` is how it stood when all was last at rest. A later Kueue renews the generation of a verdict before it has
    tried again, so only new words count.
    """
    generation, verdict = obj["metadata"].get("generation", 1), condition(obj, "QuotaReserved")
    is_fresh = verdict.get("observedGeneration") == generation and verdict.get("reason") != "PendingEvaluation"
    if earlier and earlier["metadata"].get("generation", 1) != generation:
        is_fresh = is_fresh and verdict.get("message") != condition(earlier, "QuotaReserved").get("message")
    return generation > 1 and is_pending(obj) and obj["spec"].get("active", True) and not is_fresh


def _lags_behind_labels(obj: Obj, job: Obj) -> bool:
    """Whether a Workload has yet to get its job's queue or priority class, as far as it can still get them."""
    labels, reference = labels_of(job), obj["spec"].get("priorityClassRef", {})
    if not holds_quota(obj) and obj["spec"].get("queueName") != labels.get(names.QUEUE_NAME):
        return True
    follows_class = reference.get("kind") == "WorkloadPriorityClass" if reference else not holds_quota(obj)
    return follows_class and reference.get("name") != labels.get(names.PRIORITY_CLASS)


def owed_to_job(obj: Obj, job: Obj, objects: Objects) -> Iterator[tuple[str, float]]:
    kind, key = KINDS[job["kind"]], key_of(job)
    if kind.is_refused(job):
        if holds_quota(obj):
            yield f"putting {key} on hold", OWED
        return
    if kind.has_finished(job):
        yield f"finishing {key}", OWED
        return
    if holds(obj, "Admitted") and not holds(obj, "Evicted") and not kind.is_running(job):
        yield f"starting {key}", OWED
    if kind.is_running(job) and not holds(obj, "Admitted") and names.ELASTIC not in annotations_of(obj):
        yield f"stopping {key}", OWED
    if _lags_behind_labels(obj, job):
        yield f"following the labels of {key}", OWED
    roles = kind.roles(job, objects)
    siblings = [each for each in objects.of("Workload") if owner_of(each) == key and not holds(each, "Finished")]
    sizes = [[pod_set.get("count", 1) for pod_set in each["spec"]["podSets"]] for each in siblings]
    partial = names.MIN_PARALLELISM in annotations_of(job)
    if (not partial and [role.count for role in roles] not in sizes) or sum(map(holds_quota, siblings)) > 1:
        yield f"following the size of {key}", OWED
    if len(siblings) > 1 and not has_verdict(obj):
        yield f"a verdict on the growth of {key}", OWED
    if kind.spare(job, roles) != {
        each["name"]: each["count"] for each in dig(obj, "status", "reclaimablePods", default=())
    }:
        yield f"reclaiming pods of {key}", OWED / 4


def _owed_to_stateful_set(obj: Obj, job: Obj) -> Iterator[tuple[str, float]]:
    if is_on_hold(obj) if replicas_of(job) else holds_quota(obj):
        yield f"following the size of {key_of(job)}", OWED
    if (
        replicas_of(job)
        and not holds_quota(obj)
        and obj["spec"].get("queueName") != labels_of(job).get(names.QUEUE_NAME)
    ):
        yield f"following the labels of {key_of(job)}", OWED


def owed_to_pods(obj: Obj, objects: Objects) -> Iterator[tuple[str, float]]:
    """For a job that has its pods before it is admitted."""
    job, replica = job_behind(obj)
    pods = [
        pod
        for pod in objects.of("Pod")
        if job_of(pod) == job and (replica is None or KINDS[job.kind].replica_of(pod) == replica)
    ]
    if holds(obj, "Admitted") and any(
        names.ADMISSION_GATE in gates_of(pod) and not is_terminating(pod) for pod in pods
    ):
        yield f"starting the pods of {job}", OWED
    if job.kind == "StatefulSet" and (stateful_set := objects.get(job)):
        yield from _owed_to_stateful_set(obj, stateful_set)
    if job.kind == "LeaderWorkerSet" and (replica or 0) >= replicas_with_surge(objects.get(job) or {}):
        yield f"removing replica {replica} of {job}", OWED
    succeeded = sum(map(has_succeeded, pods))
    if succeeded and succeeded != sum(each["count"] for each in dig(obj, "status", "reclaimablePods", default=())):
        yield f"reclaiming pods of {job}", OWED / 4
