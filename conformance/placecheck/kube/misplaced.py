"""Fields that bear on placement and stand at the wrong depth, as a slip of indentation leaves them.

kubectl refuses such an object, and other clients lose the field. A field that is merely unknown here may be of a later
Kubernetes, and is left alone.
"""

from collections.abc import Collection
from typing import Any

from placecheck.errors import FieldError, Location, unknown
from placecheck.kube.objects import Obj, dig
from placecheck.kube.shapes import Shape
from placecheck.kube.validity import Objections, containers_in, templates_in

_OF_A_POD = {
    *("containers", "initContainers", "nodeSelector", "affinity", "tolerations", "topologySpreadConstraints"),
    *("priorityClassName", "runtimeClassName", "nodeName", "schedulingGates", "resourceClaims", "hostNetwork"),
}
_OF_A_JOB = {"parallelism", "completions", "completionMode", "replicas", "suspend"}
_OF_METADATA = {"labels", "annotations", "namespace"}
_OF_RESOURCES = {"requests", "limits"}
_HOMES = {
    **dict.fromkeys(_OF_A_POD, "in the spec of a pod"),
    **dict.fromkeys(_OF_A_JOB, "in the spec of a job"),
    **dict.fromkeys(_OF_METADATA, "under metadata"),
    **dict.fromkeys(_OF_RESOURCES, "under a container's resources"),
    "metadata": "beside a spec",
    "resources": "in a container",
    "nodeAffinity": "under affinity",
}
_RESOURCE_FIELDS = (*_OF_RESOURCES, "claims")
_AFFINITIES = ("nodeAffinity", "podAffinity", "podAntiAffinity")
_PHASES = [f"{word}DuringSchedulingIgnoredDuringExecution" for word in ("required", "preferred")]


def _strays(mapping: Any, location: Location, at_home: Collection[str]) -> Objections:
    """A name with a slash is that of a label, an annotation or a resource, and never of a field."""
    for name in mapping if isinstance(mapping, dict) else ():
        if (name in _HOMES or "/" in name) and name not in at_home and mapping[name] is not None:
            home = _HOMES.get(name, "one level further in")
            yield FieldError((*location, name), f"there is no such field here; it belongs {home}")


def _others(mapping: Obj, location: Location, fields: Collection[str]) -> Objections:
    """For the few types of which all fields are known."""
    for name in (name for name in mapping if name not in fields):
        yield FieldError((*location, name), unknown("field", name, fields))


def _in_pod_spec(spec: Obj, location: Location) -> Objections:
    yield from _strays(spec, location, {*_OF_A_POD, "resources"})
    yield from _others(spec.get("affinity", {}), (*location, "affinity"), _AFFINITIES)
    yield from _others(
        dig(spec, "affinity", "nodeAffinity", default={}), (*location, "affinity", "nodeAffinity"), _PHASES
    )
    for own, container in containers_in(spec):
        yield from _strays(container, (*location, *own), {"resources"})
        yield from _others(container.get("resources", {}), (*location, *own, "resources"), _RESOURCE_FIELDS)
    yield from _others(spec.get("resources", {}), (*location, "resources"), _RESOURCE_FIELDS)


def _inner_shape(shape: Shape, part: str | int) -> Shape:
    if isinstance(shape, list):
        return shape[0]
    return next(filter(None, map(shape.get, (part, f"{part}!", "*"))), {}) if isinstance(shape, dict) else {}


def _around_template(obj: Obj, shape: Shape, location: Location) -> Objections:
    """In the mappings that lead from an object's spec to a template. A kind may have fields of any name there."""
    for depth in range(1, len(location)):
        shape, mapping = _inner_shape(shape, location[depth - 1]), dig(obj, *location[:depth])
        describes_pods = isinstance(shape, dict) and shape.keys() & _OF_A_POD
        if isinstance(mapping, dict) and not describes_pods:
            stated = mapping.get("resources")
            has_requests = isinstance(stated, dict) and stated.keys() & _OF_RESOURCES
            suspects = {*_OF_A_POD, *(["resources"] if has_requests else [])}
            yield from _strays(mapping, location[:depth], mapping.keys() - suspects)


def misplaced(obj: Obj, shape: Shape) -> Objections:
    """Of an object that has this shape."""
    for location, template in templates_in(obj):
        # The object and the template each have a metadata and a spec.
        for own, holder in {(): obj, location: template}.items():
            yield from _strays(holder, own, {"metadata"})
            yield from _strays(holder.get("metadata"), (*own, "metadata"), _OF_METADATA)
        yield from _around_template(obj, shape, location)
        yield from _in_pod_spec(template["spec"], (*location, "spec"))
