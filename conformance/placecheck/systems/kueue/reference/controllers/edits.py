"""What Kueue does when somebody edits a job, or edits or deletes its Workload."""

from collections.abc import Iterator, Sequence

from placecheck.jobs import GATED_KINDS, KINDS
from placecheck.jobs.leaderworkerset import replicas_of
from placecheck.jobs.serving import SERVING_KINDS
from placecheck.kube.objects import Obj, annotations_of, dig, everywhere, holds, key_of, labels_of, merged
from placecheck.kube.pods import is_live
from placecheck.systems.kueue import names
from placecheck.systems.kueue.reference.controllers import intake, serving
from placecheck.systems.kueue.reference.scheduler.entry import Entry
from placecheck.systems.kueue.reference.state import State
from placecheck.systems.kueue.renamed import priority_class_of
from placecheck.systems.kueue.workloads import read_workload

# The fields of a job's spec whose changes are modelled, at any depth.
_SIZE_AND_SUSPENSION = {"parallelism", "completions", "replicas", "suspend"}
# And those of a LeaderWorkerSet that only bring a rolling update about, or steer one.
_ROLLED = {"image", "command", "args", "env", "rolloutStrategy"}
_FOLLOWED_LABELS = (names.QUEUE_NAME, names.PRIORITY_CLASS)


def _changed(old: Obj, new: Obj) -> list[str]:
    return sorted(name for name in old.keys() | new.keys() if old.get(name) != new.get(name))


def _marks(job: Obj) -> Obj:
    return {name: text for name, text in {**labels_of(job), **annotations_of(job)}.items() if names.PREFIX in name}


def _shape(job: Obj, edited: Obj) -> Obj:
    """The job's spec, without what the reference lets an edit change."""
    free = _SIZE_AND_SUSPENSION
    if job["kind"] == "LeaderWorkerSet":
        job, free = merged(job, KINDS[job["kind"]].rolled(edited)), free | _ROLLED
    shape: Obj = everywhere(job["spec"], lambda part: {name: part[name] for name in part.keys() - free})
    return shape


def is_relabelled(old: Obj, new: Obj) -> bool:
    return any(labels_of(old).get(label) != labels_of(new).get(label) for label in _FOLLOWED_LABELS)


def unmodelled_in_job_edit(old: Obj, new: Obj, entries: Sequence[Entry], state: State) -> Iterator[str]:
    what, objects = f"{new['kind']} {new['metadata']['name']}", state.api.objects()
    if new["kind"] in SERVING_KINDS:
        yield from serving.unmodelled_in_edit(old, new, entries)
    if old["spec"] is not new["spec"]:
        yield from (f"editing spec.{name} of {what}" for name in _changed(_shape(old, new), _shape(new, new)))
    if old["metadata"] is new["metadata"]:
        return
    marks = _changed(_marks(old), _marks(new))
    followed = _FOLLOWED_LABELS if KINDS[new["kind"]].suspend_path else (names.QUEUE_NAME,)
    is_queued = names.QUEUE_NAME in labels_of(new)
    yield from (
        f"editing {name} of {what}" for name in marks if not (is_queued and name in (*followed, names.GATED_BY))
    )
    others = set(_changed(old["metadata"], new["metadata"])) - {"labels", "annotations"}
    yield from (f"editing metadata.{name} of {what}" for name in sorted(others))
    workloads = [dig(objects.get(entry.key)) for entry in entries if not entry.finished]
    if names.QUEUE_NAME in marks and any(holds(obj, "QuotaReserved") or holds(obj, "Evicted") for obj in workloads):
        yield f"changing the queue of {what}, which holds quota or has just lost it"
    if names.PRIORITY_CLASS in marks and names.PRIORITY_CLASS in labels_of(new):
        if intake.priority_of(new, (), objects) is None:
            yield f"giving {what} a WorkloadPriorityClass that does not exist"
        may_be_barred = objects.of("PriorityClass") or any(each.queue or each.priority for each in entries)
        if may_be_barred and names.PRIORITY_CLASS not in labels_of(old):
            yield f"giving {what} its first WorkloadPriorityClass, while it holds quota or may have a PriorityClass"


def follow_labels(state: State, job: Obj, entries: Sequence[Entry]) -> None:
    """The job's Workloads get its queue, and the priority of its class if that is another.

    Source: `updateWorkloadPriorities`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/jobframework/reconciler.go
    """
    for entry in entries:
        spec: Obj = {"queueName": labels_of(job)[names.QUEUE_NAME]}
        reference = intake.priority_class_reference(job)
        if reference and reference != dig(state.api.objects().get(entry.key), "spec", "priorityClassRef"):
            spec |= {"priorityClassRef": reference, "priority": intake.priority_of(job, (), state.api.objects())}
        state.api.patch(entry.key, {"spec": spec})


def follow_priority_class(state: State, priority_class: Obj) -> None:
    """Every Workload that names a WorkloadPriorityClass gets its new value.

    Source: `Reconcile`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/core/workloadpriorityclass_controller.go
    """
    for entry in list(state.entries.values()):
        named = priority_class_of(state.api.objects().get(entry.key))
        is_member = (named.get("kind"), named.get("name")) == ("WorkloadPriorityClass", key_of(priority_class).name)
        if is_member and entry.priority != priority_class["value"]:
            state.api.patch(entry.key, {"spec": {"priority": priority_class["value"]}})


def _has_only_pods(entry: Entry) -> bool:
    """Whether there is no job to suspend, so that Kueue stops it by deleting pods."""
    return entry.job.kind in GATED_KINDS


def unmodelled_in_workload_edit(old: Obj, new: Obj, entry: Entry, job: Obj | None) -> Iterator[str]:
    if old["metadata"].get("finalizers") != new["metadata"].get("finalizers") and not entry.finished:
        yield f"deleting the Workload of {entry.job} by force"
    changed = _changed(*(merged({"active": True}, obj["spec"]) for obj in (old, new)))
    is_elastic = names.ELASTIC in annotations_of(new)
    if entry.job.kind == "Workload":
        followed = {"active", "priority", "queueName"}
        yield from (f"editing spec.{name} of {entry.job}" for name in changed if name not in followed)
    elif "queueName" in changed and new["spec"]["queueName"] != labels_of(job or {}).get(names.QUEUE_NAME):
        yield f"giving the Workload of {entry.job} another queue than the job has"
    elif "active" in changed and not entry.deactivated and (_has_only_pods(entry) or is_elastic):
        yield f"deactivating the Workload of {entry.job}, which is elastic or has no job to suspend"


def follow_workload(state: State, entry: Entry, obj: Obj) -> None:
    """One that waits is tried again after any change. One that is deactivated is evicted, whether or not it waits.

    Source: `Update`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/core/workload_controller.go#L1365
    Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/workload.md#active
    """
    before, entry.workload = entry.workload, read_workload(obj)
    if before.active and not entry.workload.active:
        entry.not_before = entry.backoffs = 0
        state.evict(entry, "Deactivated", "it was deactivated")
        if entry.queue is None and not holds(obj, "Evicted"):
            entry.evicting = "Deactivated"
            entry.evictions["Deactivated"] += 1
    # Known issue kueue-never-reactivated: one that Kueue itself has deactivated stays out of its queue for good.
    if entry.queue is None and entry.workload != before:
        entry.inadmissible, entry.scan = False, {}
        state.rebook(entry)
    # Known issue kueue-no-retry-after-priority: without a class, a new priority wakes nobody.
    elif entry.priority != before.priority and priority_class_of(obj).get("kind") == "WorkloadPriorityClass":
        state.retry_beside(entry)


def unmodelled_in_deletion(obj: Obj, entry: Entry, pods: Sequence[Obj], state: State) -> Iterator[str]:
    """Of a Workload whose job stays. Only a job that is simply suspended, and then gets a new one, is modelled."""
    job = state.api.objects().get(entry.job)
    if entry.job.kind in ("Pod", "Deployment"):
        is_modelled = not any(map(is_live, pods))
    elif entry.job.kind == "StatefulSet":
        is_modelled = job is None
    elif job is not None and entry.replica is not None:
        is_modelled = entry.replica >= replicas_of(job)
    else:
        is_partial = entry.queue is not None and any(each.min_count for each in entry.workload.pod_sets)
        is_modelled = job is None or not (is_partial or names.ELASTIC in annotations_of(obj))
    if not is_modelled and not entry.finished:
        yield f"deleting the Workload of {entry.job}, which is elastic, has a minimum or has no job to suspend"
    elif job is not None and any(entry.spare.values()) and not entry.finished:
        # The new Workload may be admitted before it says for which pods it needs no quota, or after.
        yield f"deleting the Workload of {entry.job}, some of whose pods have succeeded"
