"""The pod sets of an object that an AppWrapper wraps: as they are declared, or else as they follow from its kind.

Source: `InferPodSets`, https://github.com/project-codeflare/appwrapper/blob/v1.2.2/pkg/utils/utils.go
"""

import re
from collections.abc import Callable
from typing import Any

from placecheck.errors import FieldError, Location
from placecheck.jobs.base import Role
from placecheck.jobs.job import JOB_SPEC, BatchJob
from placecheck.jobs.jobset import REPLICATED_JOBS, replicated_role
from placecheck.jobs.pytorchjob import PyTorchJobKind
from placecheck.kube import shapes
from placecheck.kube.objects import Obj, Objects, dig
from placecheck.model.fields import at

_TAS = "workload.codeflare.dev.appwrapper/tas-"
_PATH = re.compile(r"template(\.[^.\[]+|\[[0-9]{1,9}\])*")
_DECLARED = {"path!": str, "replicas": shapes.count, "annotations": shapes.TEXTS}
_INFO = {
    **dict.fromkeys(("labels", "annotations", "nodeSelector"), shapes.TEXTS),
    "tolerations": shapes.TOLERATIONS,
    "schedulingGates": [{"name!": str}],
}
_COMPONENT = {"template!": {"apiVersion!": str, "kind!": str}, "podSets": [_DECLARED], "podSetInfos": [_INFO]}
_REPLICATED = {"replicas": shapes.count, "template!": shapes.POD_TEMPLATE}
_RAY = {"headGroupSpec!": {"template!": shapes.POD_TEMPLATE}, "workerGroupSpecs": [_REPLICATED]}


def _replicated(spec: Obj) -> Role:
    return Role("", spec.get("replicas", 1), spec["template"])


def _of_ray(cluster: Obj) -> list[Role]:
    """Unlike in a cluster that is not wrapped, `numOfHosts` does not count, nor does a RayJob's submitter."""
    head = Role("", 1, cluster["headGroupSpec"]["template"])
    return [head, *map(_replicated, cluster.get("workerGroupSpecs", ()))]


def _of_pod(pod: Obj) -> Role:
    metadata = {part: dig(pod, "metadata", part, default={}) for part in ("labels", "annotations")}
    return Role("", 1, {"metadata": metadata, "spec": pod["spec"]})


# By version and kind: the shape of the object, and its pod sets.
_KNOWN: dict[tuple[str, str], tuple[shapes.Shape, Callable[[Obj], list[Role]]]] = {
    ("v1", "Pod"): (shapes.POD_TEMPLATE, lambda obj: [_of_pod(obj)]),
    ("apps/v1", "Deployment"): ({"spec!": _REPLICATED}, lambda obj: [_replicated(obj["spec"])]),
    ("apps/v1", "StatefulSet"): ({"spec!": _REPLICATED}, lambda obj: [_replicated(obj["spec"])]),
    ("batch/v1", "Job"): ({"spec!": JOB_SPEC}, lambda obj: BatchJob().roles(obj, Objects())),
    ("jobset.x-k8s.io/v1alpha2", "JobSet"): (
        {"spec!": {"replicatedJobs!": REPLICATED_JOBS}},
        lambda obj: list(map(replicated_role, obj["spec"]["replicatedJobs"])),
    ),
    ("kubeflow.org/v1", "PyTorchJob"): (
        PyTorchJobKind.schema.shape,
        lambda obj: PyTorchJobKind().roles(obj, Objects()),
    ),
    ("ray.io/v1", "RayCluster"): ({"spec!": _RAY}, lambda obj: _of_ray(obj["spec"])),
    ("ray.io/v1", "RayJob"): ({"spec!": {"rayClusterSpec!": _RAY}}, lambda obj: _of_ray(obj["spec"]["rayClusterSpec"])),
}


def _location(path: str) -> Location:
    """`template.spec.jobs[0]` as its steps."""
    return tuple(name or int(index) for name, index in re.findall(r"([^.\[\]]+)|\[([0-9]+)\]", path))


def _declared(pod_set: Obj, component: Obj) -> Role:
    """Its pods have ranks only if it names the labels for them."""
    marks = pod_set.get("annotations", {})
    children = marks.get(_TAS + "sub-group-count", "")
    has_children = _TAS + "sub-group-index-label" in marks and re.fullmatch(r"[0-9]{1,9}", children)
    return Role(
        "",
        pod_set.get("replicas", 1),
        _of_pod(dig(component, *_location(pod_set["path"]))).template,
        index_label=marks.get(_TAS + "pod-index-label"),
        child_label=marks[_TAS + "sub-group-index-label"] if has_children else None,
        children=int(children) if has_children else 1,
    )


def roles_in(component: Obj) -> list[Role]:
    """They have yet to be named. An object of any other kind, such as a Service, has none."""
    if component.get("podSets"):
        return [_declared(each, component) for each in component["podSets"]]
    obj = component["template"]
    known = _KNOWN.get((obj["apiVersion"], obj["kind"]))
    return known[1](obj) if known else []


def _check_component(component: Obj) -> None:
    for index, pod_set in enumerate(component.get("podSets", ())):
        location = _location(pod_set["path"])
        if not _PATH.fullmatch(pod_set["path"]) or dig(component, *location) is None:
            raise FieldError(("podSets", index, "path"), "this leads to nothing in the component's template")
        with at(*location):
            shapes.check(dig(component, *location), shapes.POD_TEMPLATE, spelling=True)
    obj = component["template"]
    if not component.get("podSets") and (known := _KNOWN.get((obj["apiVersion"], obj["kind"]))):
        with at("template"):
            shapes.check(obj, known[0], spelling=True)


def check_components(components: Any) -> None:
    """The shape of an AppWrapper's `components`."""
    shapes.check(components, [_COMPONENT], spelling=True)
    for index, component in enumerate(components):
        with at(index):
            _check_component(component)
    if not any(map(roles_in, components)):
        raise FieldError((), "none of these has pods; give `podSets` for a kind whose pods AppWrapper cannot infer")
