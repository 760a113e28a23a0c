"""The fields of a Workload that v1beta1 and v1beta2 spell differently, read from either."""

from placecheck.kube.objects import Obj, dig

_CLASS_KINDS = {
    "kueue.x-k8s.io/workloadpriorityclass": "WorkloadPriorityClass",
    "scheduling.k8s.io/priorityclass": "PriorityClass",
}


def priority_class_of(workload: Obj | None) -> Obj:
    """Its `priorityClassRef`, or an empty mapping."""
    source = dig(workload, "spec", "priorityClassSource")
    if source not in _CLASS_KINDS:
        return dict(dig(workload, "spec", "priorityClassRef", default={}))
    name = dig(workload, "spec", "priorityClassName", default="")
    return {"group": source.partition("/")[0], "kind": _CLASS_KINDS[source], "name": name}


def past_execution_time(workload: Obj) -> int:
    """The seconds for which it ran under earlier admissions. v1beta1 misspells the field."""
    old = dig(workload, "status", "accumulatedPastExexcutionTimeSeconds", default=0)
    return int(dig(workload, "status", "accumulatedPastExecutionTimeSeconds", default=old))
