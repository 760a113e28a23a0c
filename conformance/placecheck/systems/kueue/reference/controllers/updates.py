"""Which updates Kueue's CRDs and webhooks refuse. Each check yields its objections."""

from collections.abc import Iterator

from placecheck.jobs import KINDS
from placecheck.jobs.serving import SERVING_KINDS
from placecheck.kube.objects import Obj, Objects, annotations_of, dig, holds, labels_of
from placecheck.kube.updates import has_changed
from placecheck.model.steps import Settings
from placecheck.systems.kueue import names, validity
from placecheck.systems.kueue.gates import is_on
from placecheck.systems.kueue.mutability import frozen_fields
from placecheck.systems.kueue.reference.controllers import serving, webhook
from placecheck.systems.kueue.reference.controllers.admission_gates import objections_to_new_gates

_IMMUTABLE = {
    "LocalQueue": "spec.clusterQueue",
    "AdmissionCheck": "spec.controllerName",
    "ClusterQueue": "spec.concurrentAdmissionPolicy",
}


def objections_to_update(old: Obj, new: Obj, objects: Objects, settings: Settings) -> Iterator[str]:
    kind = old["kind"]
    if kind == "Workload" or names.QUEUE_NAME in labels_of(new):
        yield from objections_to_new_gates(old, new, settings)
    if kind in _IMMUTABLE and has_changed(_IMMUTABLE[kind], old, new):
        yield f"{_IMMUTABLE[kind]} is immutable"
    for field, feature in frozen_fields(old, new):
        if feature not in settings.features:
            hint = f" in a build without the feature {feature}" if feature else ""
            yield f"{field} is immutable{hint}"
    yield from map(str, validity.objections(new))
    if kind == "Workload":
        yield from _to_workload(old, new, settings)
    elif kind in KINDS:
        yield from _to_job(old, new, objects, settings)
    if kind in SERVING_KINDS:
        yield from serving.objections_to_update(old, new, objects)


def _to_workload(old: Obj, new: Obj, settings: Settings) -> Iterator[str]:
    """While it holds quota, its queue and its kind of priority class stay, and its pod sets can only shrink.

    Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/apis/kueue/v1beta2/workload_types.go#L1191
    Source: `ValidateWorkloadUpdate`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/webhooks/workload_webhook.go#L374
    """
    yield from webhook.objections_to_workload(new, settings)
    if holds(new, "QuotaReserved") and not holds(old, "QuotaReserved") and not dig(new, "status", "admission"):
        yield "status.admission must be set while the QuotaReserved condition is true"
    if holds(old, "Admitted") and has_changed("spec.maximumExecutionTimeSeconds", old, new):
        yield "spec.maximumExecutionTimeSeconds is immutable while it is admitted"
    if not holds(old, "QuotaReserved"):
        return
    frozen = ["spec.queueName", "spec.priorityClassRef.group", "spec.priorityClassRef.kind"]
    if dig(old, "spec", "priorityClassRef", "kind") == "PriorityClass":
        frozen.append("spec.priorityClassRef.name")
    yield from (f"{field} is immutable while it holds quota" for field in frozen if has_changed(field, old, new))
    before, after = old["spec"]["podSets"], new["spec"]["podSets"]
    if len(before) == len(after) and is_on(settings, "ElasticJobsViaWorkloadSlices"):
        before = [
            each | {"count": min(each.get("count", 1), now.get("count", 1))}
            for each, now in zip(before, after, strict=True)
        ]
    if [{"count": 1} | each for each in before] != [{"count": 1} | each for each in after]:
        yield "spec.podSets is immutable while it holds quota"


def _to_job(old: Obj, new: Obj, objects: Objects, settings: Settings) -> Iterator[str]:
    """A job keeps its priority class. Only one that is suspended may change its queue, or gain such a class.

    Source: `ValidateJobOnUpdate`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/jobframework/validation.go
    """
    kind, before, after = KINDS[old["kind"]], labels_of(old), labels_of(new)
    # A LeaderWorkerSet counts as suspended while none of its replicas is ready.
    runs = not dig(new, *kind.suspend_path) if kind.suspend_path else bool(dig(old, "status", "readyReplicas"))
    if runs and before.get(names.QUEUE_NAME) != after.get(names.QUEUE_NAME):
        yield f"the label {names.QUEUE_NAME} is immutable while it runs"
    had_class, has_class = names.PRIORITY_CLASS in before, names.PRIORITY_CLASS in after
    if had_class and not has_class:
        yield f"the label {names.PRIORITY_CLASS} cannot be removed"
    if runs and has_class and not had_class:
        yield f"the label {names.PRIORITY_CLASS} cannot be added while it runs"
    if webhook.is_elastic(old, settings) != webhook.is_elastic(new, settings):
        yield f"the annotation {names.ELASTIC} is immutable"
    minimum = annotations_of(old).get(names.MIN_PARALLELISM)
    if minimum and kind.is_running(old) and has_changed("spec.parallelism", old, new):
        yield "spec.parallelism cannot change while a Job with a minimum runs"
    if names.QUEUE_NAME in after:
        # The minimum is checked only when it changes, as a Job that is partly admitted may run with just so many pods.
        marks = {
            name: text for name, text in annotations_of(new).items() if (name, text) != (names.MIN_PARALLELISM, minimum)
        }
        checked = {**new, "metadata": {**new["metadata"], "annotations": marks}}
        yield from webhook.objections_to_job(checked, kind.roles(new, objects), settings)
