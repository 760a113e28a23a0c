"""From a job to its Workload, and from a Workload's pod template to what Kueue takes one pod to need."""

from collections.abc import Iterator, Mapping, Sequence

from placecheck.errors import InputError
from placecheck.jobs import KINDS
from placecheck.jobs.base import Role
from placecheck.kube.go_flags import BOOLEANS
from placecheck.kube.objects import Obj, Objects, annotations_of, dig, labels_of, merged
from placecheck.kube.pods import container_defaults, limit_ranges, read_needs, with_overhead, with_resources
from placecheck.kube.quantity import Resources, amounts
from placecheck.model.steps import Settings
from placecheck.systems.kueue import names
from placecheck.systems.kueue.gates import is_on
from placecheck.systems.kueue.reference.controllers import ray
from placecheck.systems.kueue.reference.controllers.device_counts import charge_for
from placecheck.systems.kueue.reference.controllers.webhook import integer, layers_of
from placecheck.systems.kueue.reference.scheduler.entry import Demand
from placecheck.systems.kueue.workloads import Workload, cannot_be_placed_elastically


def topology_request(role: Role) -> Obj:
    """The pod set's `topologyRequest`: its template's annotations, and the labels that number its pods.

    Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/2724-topology-aware-scheduling/README.md#user-facing-api
    """
    annotations = annotations_of(role.template)
    layers = layers_of(annotations.get(names.LAYERS, "[]")) or ()
    request = {
        "required": annotations.get(names.REQUIRED),
        "preferred": annotations.get(names.PREFERRED),
        "unconstrained": BOOLEANS.get(annotations.get(names.UNCONSTRAINED, "")),
        "podSetSliceRequiredTopology": annotations.get(names.SLICE_LEVEL),
        "podSetSliceSize": integer(annotations.get(names.SLICE_SIZE)),
        "podsetSliceRequiredTopologyConstraints": [{"topology": each.level, "size": each.size} for each in layers]
        or None,
        "podSetGroupName": annotations.get(names.GROUP),
        "podIndexLabel": role.index_label,
        "subGroupIndexLabel": role.child_label,
        "subGroupCount": role.children if role.child_label else None,
    }
    return merged({}, request)


def index_offset(job: Obj, role: Role, roles: Sequence[Role]) -> str | None:
    """What the webhook tells the ungater to subtract from workers that count from 1. A group has its own offset.

    Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/2724-topology-aware-scheduling/README.md#mpijob-with-runlauncherasworker
    """
    asked = {"MPIJob": roles[0], "LeaderWorkerSet": role}.get(job["kind"])
    grouped = asked is None or names.GROUP in annotations_of(asked.template)
    if role.first_index == 1 and len(roles) == 2 and not grouped:
        return "1"
    return annotations_of(role.template).get(names.INDEX_OFFSET)


def priority_of(job: Obj, roles: Sequence[Role], objects: Objects) -> int | None:
    """A WorkloadPriorityClass outranks the pods' own class. None if the former is missing, so no Workload is made.

    Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/workload_priority_class.md#the-relationship-between-pods-priority-and-workloads-priority
    """
    if wanted := labels_of(job).get(names.PRIORITY_CLASS):
        value: int | None = dig(objects.named("WorkloadPriorityClass", wanted), "value")
        return value
    kind = KINDS.get(job["kind"])
    name = kind.priority_class(job, roles) if kind else dig(job, "spec", "priorityClassName")
    if not name:
        defaults = (each for each in objects.of("PriorityClass") if each.get("globalDefault"))
        return min((int(each.get("value", 0)) for each in defaults), default=0)
    built_in = {"system-cluster-critical": 2_000_000_000, "system-node-critical": 2_000_001_000}
    found = objects.named("PriorityClass", name)
    if found is None and name not in built_in:
        raise InputError(
            f"{job['kind']} {job['metadata']['name']} names the PriorityClass {name!r}, which is not given"
        )
    return int(found.get("value", 0)) if found else built_in[name]


def priority_class_reference(job: Obj) -> Obj | None:
    """How a Workload names its job's WorkloadPriorityClass."""
    name = labels_of(job).get(names.PRIORITY_CLASS)
    return {"group": "kueue.x-k8s.io", "kind": "WorkloadPriorityClass", "name": name} if name else None


def workload_spec(job: Obj, roles: Sequence[Role], priority: int, settings: Settings) -> Obj:
    """A pod set for each role of the job. Only a Job can state a minimum count, for partial admission.

    Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/workload.md#pod-sets
    """
    minimum = annotations_of(job).get(names.MIN_PARALLELISM) if job["kind"] == "Job" else None
    least = {"minCount": integer(minimum)} if minimum and is_on(settings, "PartialAdmission") else {}
    pod_sets = [
        {
            "name": role.name,
            "count": role.count,
            **least,
            "template": {"spec": role.template["spec"]},
            "topologyRequest": topology_request(role),
        }
        for role in ray.as_counted(job, roles, settings)
    ]
    spec = {"queueName": labels_of(job)[names.QUEUE_NAME], "priority": priority, "podSets": pod_sets}
    if limit := integer(labels_of(job).get(names.MAX_EXECUTION_TIME)):
        spec["maximumExecutionTimeSeconds"] = limit
    reference = priority_class_reference(job)
    return spec | ({"priorityClassRef": reference} if reference else {})


def _as_kueue_sees(spec: Obj, objects: Objects, namespace: str) -> Obj:
    """The pod's spec with the defaults of its namespace's LimitRanges and the overhead of its RuntimeClass.

    Source: `AdjustResources`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/workload/resources.go#L144
    """
    defaults = container_defaults(objects, namespace)

    def complete(limits: Obj, requests: Obj) -> Obj:
        # Known issue kueue-15020: a default request comes before the container's own limit. For a real pod it comes
        # after.
        return {"limits": defaults["limits"] | limits, "requests": defaults["requests"] | requests}

    return with_overhead(with_resources(spec, complete), objects)


def demands_of(workload: Workload, objects: Objects, settings: Settings) -> tuple[dict[str, Demand], str | None]:
    """What a pod of each pod set needs, and why the scheduler refuses the workload outright, if it does."""
    demands, problems, namespace = {}, [], workload.key.namespace
    for pod_set in workload.pod_sets:
        spec = _as_kueue_sees(pod_set.pod_spec, objects, namespace)
        charge = charge_for(spec, workload, objects, settings)
        demands[pod_set.name] = Demand(read_needs(spec), charge.total, charge.objection)
        problems += [f"pod set {pod_set.name} {problem}" for problem in _out_of_range(spec, objects, namespace)]
    if cannot_be_placed_elastically(objects.get(workload.key) or {}, workload, settings):
        problems.append("an elastic job can have neither a required nor a preferred level")
    return demands, next(iter(problems), None)


def _out_of_range(spec: Obj, objects: Objects, namespace: str) -> Iterator[str]:
    """No request may be above its limit, and containers and pods must be within every LimitRange.

    Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/workload.md#requests-values-validation
    """
    containers = (*spec.get("initContainers", ()), *spec["containers"])
    for holder in (spec, *containers):
        requests, limits = (amounts(dig(holder, "resources", part, default={})) for part in ("requests", "limits"))
        yield from (f"requests more {name} than its limit" for name in _above(requests, limits))
        if holder is not spec:
            for stated in (requests, limits):
                yield from _beyond(stated, limit_ranges(objects, namespace, "Container"))
    yield from _beyond(read_needs(spec).requests, limit_ranges(objects, namespace, "Pod"))


def _above(values: Resources, bounds: Mapping[str, int]) -> list[str]:
    return [name for name, value in values.items() if value > bounds.get(name, value)]


def _beyond(values: Resources, ranges: Sequence[Obj]) -> Iterator[str]:
    for item in ranges:
        least, most = amounts(item.get("min", {})), amounts(item.get("max", {}))
        yield from (f"wants more {name} than a LimitRange allows" for name in _above(values, most))
        yield from (f"wants less {name} than a LimitRange allows" for name in _above(least, values))
