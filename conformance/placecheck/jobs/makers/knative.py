"""A Knative Service: the Deployment of its first revision, before any request has come.

Source: https://github.com/knative/serving/blob/v0.50.0/pkg/reconciler/revision/resources/deploy.go
"""

from collections.abc import Mapping

from placecheck.errors import FieldError, described, shown
from placecheck.jobs.makers import common
from placecheck.jobs.makers.common import not_modelled
from placecheck.kube import shapes
from placecheck.kube.making import Made, Surroundings
from placecheck.kube.objects import Obj, annotations_of, dig, merged, stated

_ANNOTATIONS = ("spec", "template", "metadata", "annotations")
_SCALING = "autoscaling.knative.dev/"
_PROXY = "queue.sidecar.serving.knative.dev/"
_RESOURCES = ("cpu", "memory", "ephemeral-storage")
_SIDES = ("request", "limit")
# The fields of a revision that are no pod's.
_OWN_FIELDS = ("containerConcurrency", "timeoutSeconds", "responseStartTimeoutSeconds", "idleTimeoutSeconds")
_SETTINGS = {
    "config-autoscaler": ("initial-scale", "min-scale", "max-scale"),
    "config-defaults": [f"revision-{name}-{side}" for name in _RESOURCES for side in _SIDES],
    "config-deployment": ["runtime-class-name", *(f"queue-sidecar-{n}-{side}" for n in _RESOURCES for side in _SIDES)],
    "config-features": ("queueproxy.resource-defaults",),
}


def _scale(annotations: Mapping[str, str], which: str, default: int) -> int:
    """Each bound has two spellings, of which the one with a dash prevails."""
    for name in (f"{_SCALING}{which}-scale", f"{_SCALING}{which}Scale"):
        if (text := annotations.get(name)) is not None:
            if not (text.isascii() and text.isdigit() and len(text) < 10):
                raise FieldError((*_ANNOTATIONS, name), f"expected a whole number, not {described(text)}")
            return int(text)
    return default


def _replicas(annotations: Mapping[str, str]) -> int:
    replicas = max(_scale(annotations, "initial", 1), _scale(annotations, "min", 0))
    if replicas == 0:
        raise not_modelled(_ANNOTATIONS, "with an initial scale of 0 only requests make pods")
    if 0 < _scale(annotations, "max", 0) < replicas:
        raise not_modelled(_ANNOTATIONS, "its greatest scale is below the one that it starts at")
    return replicas


def _queue_proxy(annotations: Mapping[str, str]) -> Obj:
    """Source: `createQueueResources`, https://github.com/knative/serving/blob/v0.50.0/pkg/reconciler/revision/resources/queue.go"""
    sizing = {f"{_PROXY}{name}-resource-{side}": (f"{side}s", name) for name in _RESOURCES for side in _SIDES}
    resources: Obj = {"requests": {"cpu": "25m"}}
    for annotation in (name for name in annotations if name.startswith(_PROXY)):
        if annotation not in sizing:
            raise not_modelled((*_ANNOTATIONS, annotation))
        side, name = sizing[annotation]
        resources = merged(resources, {side: {name: annotations[annotation]}})
    return {"name": "queue-proxy", "image": "queue", "resources": resources}


def deployment_of(service: Obj, around: Surroundings) -> Made | None:
    template = dig(service, "spec", "template")
    if not common.goes_to_a_queue(service, template, around):
        return None
    shapes.check(service, {"spec!": {"template!": shapes.POD_TEMPLATE}}, spelling=True)
    for config_map, settings in _SETTINGS.items():
        common.refuse_settings(around, config_map, settings)
    annotations, written = annotations_of(template), template["spec"]
    # Knative names the containers that have no name.
    own = [{"name": f"user-container-{index}"} | each for index, each in enumerate(written["containers"])]
    pod_spec = {name: value for name, value in written.items() if name not in _OWN_FIELDS}
    pod_spec["containers"] = [*own, _queue_proxy(annotations)]
    selector = {"serving.knative.dev/service": common.name_of(service).removesuffix("-")}
    marks = common.marks_of(template.get("metadata"), {"labels": selector})
    spec = {
        "replicas": _replicas(annotations),
        "selector": {"matchLabels": selector},
        "template": {"metadata": marks, "spec": pod_spec},
    }
    metadata = common.identity_of(service) | stated(marks)
    note = f"the Knative Service {shown(common.name_of(service))} is read as a Deployment at its initial scale"
    return Made([{"apiVersion": "apps/v1", "kind": "Deployment", "metadata": metadata, "spec": spec}], note)
