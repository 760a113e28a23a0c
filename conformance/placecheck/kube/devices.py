"""Dynamic resource allocation: the devices that drivers publish, their classes, and what pods claim of them.

Source: https://kubernetes.io/docs/concepts/scheduling-eviction/dynamic-resource-allocation/
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from placecheck.kube import shapes
from placecheck.kube.memo import by_identity
from placecheck.kube.objects import Key, Obj, Objects, created_at, dig, key_of
from placecheck.kube.quantity import Quantity
from placecheck.kube.shapes import Schema

DEVICE_API = "resource.k8s.io/v1"
# In v1beta1 the fields of `exactly` and of a device's `basic` stand one level higher and lower.
_VERSIONS = (DEVICE_API, "resource.k8s.io/v1beta2", "resource.k8s.io/v1beta1")
TEMPLATE = "ResourceClaimTemplate"


def _positive(value: object) -> None:
    shapes.check(value, int)
    if not isinstance(value, int) or not 0 < value < 2**63:
        raise ValueError(f"expected a number of devices, of at least 1, not {value}")


SELECTOR = {"cel!": {"expression!": str}}
_EXACTLY = {
    "deviceClassName!": str,
    "selectors": [SELECTOR],
    "allocationMode": {"ExactCount", "All"},
    "count": _positive,
    "adminAccess": bool,
    "capacity": {"requests": shapes.QUANTITIES},
}


def _request(request: object) -> None:
    shapes.check(request, {"name!": str, "exactly": _EXACTLY, "firstAvailable": [_EXACTLY]}, spelling=True)
    assert isinstance(request, dict)
    if not request.keys() & {"exactly", "firstAvailable"}:
        shapes.check(request, _EXACTLY, spelling=True)


_CLAIM = {"devices": {"requests": [_request]}}
_POLICY = {
    "default": shapes.quantity,
    "validValues": [shapes.quantity],
    "validRange": dict.fromkeys(("min!", "max", "step"), shapes.quantity),
}
_BASIC = {
    "attributes": {"*": {"int": int, "bool": bool, "string": str, "version": str}},
    "capacity": {"*": {"value!": shapes.quantity, "requestPolicy": _POLICY}},
    "consumesCounters": [{"counters": {"*": {"value!": shapes.quantity}}}],
    "nodeName": str,
    "allowMultipleAllocations": bool,
}
_SLICE = {
    "driver!": str,
    "pool!": {"name!": str, "generation": int, "resourceSliceCount!": int},
    "nodeName": str,
    "devices": [{"name!": str, "basic": _BASIC, **_BASIC}],
}
_CLASS = {"selectors": [SELECTOR], "extendedResourceName": str}
DEVICE_SCHEMAS = (
    Schema("DeviceClass", _VERSIONS, "deviceclasses", False, {"spec": _CLASS}),
    Schema("ResourceSlice", _VERSIONS, "resourceslices", False, {"spec!": _SLICE}),
    Schema(TEMPLATE, _VERSIONS, "resourceclaimtemplates", True, {"spec!": {"spec!": _CLAIM}}),
    Schema("ResourceClaim", _VERSIONS, "resourceclaims", True, {"spec": _CLAIM}),
)
DEVICE_KINDS = tuple(schema.kind for schema in DEVICE_SCHEMAS)


@dataclass(frozen=True)
class Request:
    """One request of a claim. One that lists alternatives has no class."""

    device_class: str | None
    # None asks for all that match.
    count: int | None
    # Expressions in CEL, all of which a device must satisfy.
    selectors: tuple[str, ...]
    admin_access: bool
    # How much it takes of each device, where devices are shared.
    capacity: Mapping[str, Quantity]


@dataclass(frozen=True, eq=False)
class Device:
    driver: str
    # None if more than one node reaches it.
    node: str | None
    # Its `attributes`, `capacity` and so on.
    fields: Obj


def selectors_of(holder: Obj) -> tuple[str, ...]:
    """Of a request, or of the spec of a DeviceClass."""
    return tuple(each["cel"]["expression"] for each in holder.get("selectors", ()))


def requests_in(claim: Obj) -> Iterator[Request]:
    """Those of a ResourceClaim or of a ResourceClaimTemplate."""
    spec = claim["spec"]["spec"] if claim["kind"] == TEMPLATE else claim.get("spec")
    for request in dig(spec, "devices", "requests", default=()):
        exactly = request.get("exactly", request)
        yield Request(
            device_class=exactly.get("deviceClassName"),
            count=None if exactly.get("allocationMode") == "All" else exactly.get("count", 1),
            selectors=selectors_of(exactly),
            admin_access=exactly.get("adminAccess", False),
            capacity=dig(exactly, "capacity", "requests", default={}),
        )


def claimed_by(pod_spec: Obj, namespace: str) -> list[Key]:
    """The templates from which each pod gets a claim of its own, and the ResourceClaims that all of them share."""
    fields = {"resourceClaimTemplateName": TEMPLATE, "resourceClaimName": "ResourceClaim"}
    claims = pod_spec.get("resourceClaims") or ()
    return [Key(kind, namespace, claim[field]) for claim in claims for field, kind in fields.items() if field in claim]


def shares_a_claim(pod: Obj) -> bool:
    return any("resourceClaimName" in claim for claim in dig(pod, "spec", "resourceClaims", default=()))


def new_class(name: str, extended_resource: str | None) -> Obj:
    spec = {"extendedResourceName": extended_resource} if extended_resource else {}
    return {"apiVersion": DEVICE_API, "kind": "DeviceClass", "metadata": {"name": name}, "spec": spec}


def new_template(name: str, namespace: str, device_class: str, count: int) -> Obj:
    request = {"name": "devices", "exactly": {"deviceClassName": device_class, "count": count}}
    metadata, spec = {"name": name, "namespace": namespace}, {"spec": {"devices": {"requests": [request]}}}
    return {"apiVersion": DEVICE_API, "kind": TEMPLATE, "metadata": metadata, "spec": spec}


def made_by_drivers(objects: Iterable[Obj]) -> Iterator[Obj]:
    """The template that NVIDIA's driver makes for each ComputeDomain, and that the pods of a recipe name."""
    for obj in objects:
        name = dig(obj, "spec", "channel", "resourceClaimTemplate", "name")
        if obj["kind"] == "ComputeDomain" and obj["apiVersion"].startswith("resource.nvidia.com/") and name:
            namespace = dig(obj, "metadata", "namespace") or "default"
            yield new_template(str(name), namespace, "compute-domain-default-channel.nvidia.com", 1)


def backing_classes(objects: Objects) -> dict[str, str]:
    """By extended resource, the DeviceClass that provides it: the youngest, and among those the first by name."""
    classes = [each for each in objects.of("DeviceClass") if dig(each, "spec", "extendedResourceName")]
    backing: dict[str, str] = {}
    for each in sorted(classes, key=lambda each: (-created_at(each), key_of(each).name)):
        backing.setdefault(each["spec"]["extendedResourceName"], key_of(each).name)
    return backing


@by_identity
def devices_in(resource_slice: Obj, /) -> list[Device]:
    spec = resource_slice["spec"]
    described = (each.get("basic", each) for each in spec.get("devices", ()))
    return [Device(spec["driver"], each.get("nodeName") or spec.get("nodeName"), each) for each in described]


def current_slices(slices: Sequence[Obj]) -> Iterator[Obj]:
    """Those of each pool's latest generation, if its driver has published all of them."""
    pools: dict[tuple[str, str], list[Obj]] = {}
    for each in slices:
        pools.setdefault((each["spec"]["driver"], each["spec"]["pool"]["name"]), []).append(each)
    for pool in pools.values():
        generation = max(each["spec"]["pool"].get("generation", 0) for each in pool)
        latest = [each for each in pool if each["spec"]["pool"].get("generation", 0) == generation]
        if len(latest) == latest[0]["spec"]["pool"]["resourceSliceCount"]:
            yield from latest
