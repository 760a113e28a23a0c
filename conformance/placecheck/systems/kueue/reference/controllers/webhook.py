"""What Kueue's webhooks refuse. Each check yields its objections."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from placecheck.jobs import podgroup
from placecheck.jobs.base import Role
from placecheck.jobs.rayjob import SUBMITTER
from placecheck.kube.go_flags import BOOLEANS
from placecheck.kube.objects import Obj, annotations_of, dig, key_of, labels_of, owner_of
from placecheck.kube.selectors import is_label_name, is_object_name
from placecheck.model.observation import Layer
from placecheck.model.steps import Settings
from placecheck.systems.kueue import names, validity
from placecheck.systems.kueue.gates import has_reached, is_on
from placecheck.systems.kueue.reference.controllers import ray, spark
from placecheck.systems.kueue.reference.controllers.admission_gates import objections_to_gates
from placecheck.systems.kueue.workloads import has_negative_request

MAX_LAYERS = 3
_POD_SET_NAME = re.compile(r"[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?")
# The webhooks of the other kinds check each pod set alone, and so let malformed groups through.
_CHECKS_GROUPS = ("MPIJob", "JobSet", "LeaderWorkerSet", *ray.RAY_KINDS)
# Those of these kinds do not look at templates. The webhook for pods does, once it is too late to refuse the job.
_CHECKS_NO_TEMPLATE = ("AppWrapper", "Deployment", "StatefulSet")
_INTEGER = re.compile(r"[+-]?\d{1,19}", re.ASCII)


def integer(text: str | None) -> int | None:
    return number if text and _INTEGER.fullmatch(text) and abs(number := int(text)) < 2**31 else None


def layers_of(text: str) -> list[Layer] | None:
    try:
        entries = json.loads(text)
    except (ValueError, RecursionError):
        return None
    if not isinstance(entries, list) or not all(isinstance(each, dict) for each in entries):
        return None
    pairs = [(each.get("topology", ""), each.get("size", 0)) for each in entries]
    well_typed = all(isinstance(level, str) and type(size) is int and abs(size) < 2**31 for level, size in pairs)
    return [Layer(*pair) for pair in pairs] if well_typed else None


def is_elastic(job: Obj, settings: Settings) -> bool:
    return annotations_of(job).get(names.ELASTIC) == "true" and is_on(settings, "ElasticJobsViaWorkloadSlices")


def _most_pod_sets(settings: Settings) -> int:
    return 18 if has_reached(settings, "v0.19.0") else 10


def objections_to_job(job: Obj, roles: Sequence[Role], settings: Settings) -> Iterator[str]:
    """Each template is checked alone. Then come the checks that only some kinds have.

    Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/2724-topology-aware-scheduling/README.md#validation
    """
    if not is_object_name(labels_of(job).get(names.QUEUE_NAME, "default")):
        yield "the queue's name is not a valid object name"
    if (integer(labels_of(job).get(names.MAX_EXECUTION_TIME, "1")) or 0) < 1:
        yield f"{names.MAX_EXECUTION_TIME} must be a whole number above zero"
    yield from objections_to_gates(job, settings)
    for role in () if job["kind"] in _CHECKS_NO_TEMPLATE else roles:
        if job["kind"] == "RayJob" and role.name == SUBMITTER:
            # Its webhook overlooks this template.
            continue
        # A pod does not know the size of its pod set.
        largest = None if job["kind"] == "Pod" else role.count
        for objection in _to_template(annotations_of(role.template), largest, settings):
            yield f"pod set {role.name}: {objection}"
    if job["kind"] in _CHECKS_GROUPS:
        yield from _to_groups(roles)
    if job["kind"] == "Job":
        yield from _to_batch_job(job, roles[0], settings)
    elif job["kind"] in ray.RAY_KINDS:
        yield from ray.objections(job, _most_pod_sets(settings), elastic=is_elastic(job, settings))
    elif is_elastic(job, settings):
        yield f"a {job['kind']} cannot be elastic"
    if job["kind"] == "SparkApplication":
        yield from spark.objections(job)
    if job["kind"] == "Pod":
        size = annotations_of(job).get(podgroup.GROUP_SIZE)
        if (size is None) != (podgroup.group_name(job) is None) or (size is not None and (integer(size) or 0) < 1):
            yield "a pod of a group needs both the group's name and its total count"


def unmodelled_templates(job: Obj, roles: Sequence[Role], settings: Settings) -> Iterator[str]:
    """Such a job may be given quota, and can never have a pod. A Deployment has nothing but its pods."""
    for role in roles if job["kind"] in ("AppWrapper", "StatefulSet") else ():
        for objection in _to_template(annotations_of(role.template), None, settings):
            yield f"{key_of(job)}, which Kueue accepts although it refuses its pods: {objection}"


def _to_template(annotations: Mapping[str, str], largest: int | None, settings: Settings) -> Iterator[str]:
    """A template asks in at most one way, gives a slice both level and size, and has no slices in a group.

    Source: `ValidateTASPodSetRequest`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/jobframework/tas_validation.go#L34
    """
    given = annotations.keys()
    if len(given & {names.REQUIRED, names.PREFERRED, names.UNCONSTRAINED}) > 1:
        yield "more than one of required, preferred and unconstrained"
    for name in (names.REQUIRED, names.PREFERRED, names.SLICE_LEVEL):
        if name in given and not is_label_name(annotations[name]):
            yield f"{annotations[name]!r} is not a valid label name"
    if names.UNCONSTRAINED in given and annotations[names.UNCONSTRAINED] not in BOOLEANS:
        yield "unconstrained must be true or false"
    if (names.SLICE_LEVEL in given) != (names.SLICE_SIZE in given):
        yield "a slice needs both a level and a size"
    if names.SLICE_SIZE in given:
        yield from _to_slice_size(integer(annotations[names.SLICE_SIZE]), largest)
    if names.LAYERS in given:
        yield from _to_layers(annotations, largest, settings)
    if names.GROUP in given:
        if re.fullmatch(r"\d+", annotations[names.GROUP], re.ASCII) and int(annotations[names.GROUP][:30]) < 2**64:
            yield "a group's name must not be a number"
        if given & {names.SLICE_LEVEL, names.SLICE_SIZE, names.LAYERS}:
            yield "a pod set in a group cannot have slices"
        if not given & {names.REQUIRED, names.PREFERRED}:
            yield "a pod set in a group needs a required or preferred level"


def _to_slice_size(size: int | None, largest: int | None) -> Iterator[str]:
    """A slice has at least one pod, and no more than its pod set.

    Source: `ValidateSliceSizeAnnotationUpperBound`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/jobframework/tas_validation.go#L170
    """
    # Known issue kueue-15277: nothing checks that the size divides the count.
    if size is None or size < 1:
        yield "a slice's size must be a whole number, at least 1"
    elif largest is not None and size > largest:
        yield f"a slice of {size} is larger than the pod set of {largest}"


def _to_layers(annotations: Mapping[str, str], largest: int | None, settings: Settings) -> Iterator[str]:
    """Whether the layers go from coarse to fine is found out only by the scheduler.

    Source: `validateSliceRequiredTopologyConstraintsAnnotation`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/jobframework/tas_validation.go#L310
    """
    layers = layers_of(annotations[names.LAYERS])
    if not is_on(settings, "TASMultiLayerTopology"):
        yield "layers need the gate TASMultiLayerTopology"
    elif annotations.keys() & {names.SLICE_LEVEL, names.SLICE_SIZE}:
        yield "layers cannot stand beside a single slice level"
    elif not layers or len(layers) > MAX_LAYERS:
        yield f"layers must be a JSON list of 1 to {MAX_LAYERS} entries"
    else:
        for position, layer in enumerate(layers):
            yield from _to_slice_size(layer.size, largest if position == 0 else None)
            if not is_label_name(layer.level):
                yield f"{layer.level!r} is not a valid label name"
        if len({layer.level for layer in layers}) < len(layers):
            yield "two layers have the same level"
        if any(inner.size > 0 and outer.size % inner.size for outer, inner in pairwise(layers)):
            yield "each layer's size must divide the one before"


def _to_groups(roles: Sequence[Role]) -> Iterator[str]:
    """A group is two pod sets that ask for the same level in the same way. One of them has a single pod.

    Source: `ValidatePodSetGroupingTopology`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/jobframework/tas_validation.go#L214
    """
    groups: dict[str, list[Role]] = {}
    for role in roles:
        if names.GROUP in annotations_of(role.template):
            groups.setdefault(annotations_of(role.template)[names.GROUP], []).append(role)
    for name, members in groups.items():
        marks = (annotations_of(role.template) for role in members)
        wishes = {(own.get(names.REQUIRED), own.get(names.PREFERRED)) for own in marks}
        if len(members) != 2:
            yield f"group {name} must have exactly two pod sets, not {len(members)}"
        elif all(role.count != 1 for role in members):
            yield f"group {name} needs a pod set of exactly one pod"
        elif len(wishes) > 1:
            yield f"the pod sets of group {name} must ask for the same level in the same way"


def _to_batch_job(job: Obj, role: Role, settings: Settings) -> Iterator[str]:
    """A Job may be elastic or partially admitted, not both. An elastic one names no level."""
    annotations, spec = annotations_of(job), job["spec"]
    if names.MIN_PARALLELISM in annotations:
        if not 0 < (integer(annotations[names.MIN_PARALLELISM]) or 0) < role.count:
            yield f"the minimum parallelism must be from 1 to {role.count - 1}"
        if is_elastic(job, settings):
            yield "a Job cannot be both elastic and partially admitted"
    if names.SYNC_COMPLETIONS in annotations:
        synced = BOOLEANS.get(annotations[names.SYNC_COMPLETIONS])
        can_sync = role.indexed and spec.get("parallelism", 1) == spec.get("completions", 1)
        if synced is None or (synced and not can_sync):
            yield "only an Indexed Job with as many completions as its parallelism can keep the two equal"
    if is_elastic(job, settings) and annotations_of(role.template).keys() & {names.REQUIRED, names.PREFERRED}:
        yield "an elastic Job can have neither a required nor a preferred level"


def objections_to_workload(workload: Obj, settings: Settings) -> Iterator[str]:
    """The schema and the few checks that a Workload gets, whether a user or Kueue itself creates it.

    Source: `ValidateWorkload`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/webhooks/workload_webhook.go#L124
    """
    yield from objections_to_gates(workload, settings)
    # Known issue kueue-several-leaders: unlike a job's, its groups are not checked.
    pod_sets = workload["spec"]["podSets"]
    if not owner_of(workload) and names.STANDS_FOR not in annotations_of(workload):
        yield from map(str, validity.to_bare_workload(workload["spec"]))
    most = _most_pod_sets(settings)
    if not 1 <= len(pod_sets) <= most:
        yield f"a Workload has 1 to {most} pod sets"
    pod_set_names = [each.get("name", "main") for each in pod_sets]
    if len(set(pod_set_names)) < len(pod_sets) or not all(map(_POD_SET_NAME.fullmatch, pod_set_names)):
        yield "each pod set needs a name of its own, of small letters, digits and dashes"
    if sum("minCount" in each for each in pod_sets) > 1 and is_on(settings, "PartialAdmission"):
        yield "at most one pod set can have a minimum count"
    if is_on(settings, "WorkloadValidateResourcesAreNonNegative") and has_negative_request(workload):
        yield "a request cannot be negative"
    for each in pod_sets:
        request, spec = each.get("topologyRequest", {}), each["template"]["spec"]
        layers = request.get("podsetSliceRequiredTopologyConstraints", ())
        levels = [request.get(name, "") for name in ("required", "preferred", "podSetSliceRequiredTopology")]
        if max(map(len, [*levels, *(layer["topology"] for layer in layers)])) > 63:
            yield "a level's name is longer than 63 characters"
        if len(layers) > MAX_LAYERS or any(layer["size"] < 1 for layer in layers):
            yield f"there can be at most {MAX_LAYERS} layers, each of a size of at least 1"
        if "minCount" in each and not 1 <= each["minCount"] <= each.get("count", 1):
            yield "a minimum count must be from 1 to the count"
        paired = ("podSetSliceRequiredTopology" in request) == ("podSetSliceSize" in request)
        if is_on(settings, "TASValidateWorkloadSliceSize") and not (paired and request.get("podSetSliceSize", 1) > 0):
            yield "a slice needs both a level and a size of at least 1"
        holders = (spec, *spec.get("initContainers", ()), *spec["containers"])
        stated = (dig(holder, "resources", part, default={}) for holder in holders for part in ("requests", "limits"))
        if any("pods" in resources for resources in stated):
            yield "the resource `pods` is reserved"
