"""What a capture keeps of devices: their classes, and how many of them templates claim.

An expression in CEL may hold any text. So only the presence of a selector is kept, and no ResourceSlice.
"""

from collections.abc import Iterator

from placecheck.capture import sieve as keep
from placecheck.capture.allowed import metadata
from placecheck.capture.casts import manifest_of
from placecheck.capture.sieve import RESOURCE, TIME, name
from placecheck.kube.devices import TEMPLATE, backing_classes
from placecheck.kube.objects import Obj, Objects, dig, key_of, merged
from placecheck.systems.kueue.devices.mappings import SOURCE_GATES

_CLASS = name("class")
_SELECTOR = {"cel": {"expression": "true"}}
_EXACTLY = {
    "deviceClassName": _CLASS,
    "allocationMode": {"ExactCount", "All"},
    "count": int,
    "adminAccess": bool,
    "selectors": keep.presence([_SELECTOR]),
}
_ALTERNATIVE = {"name": name("request"), "deviceClassName": _CLASS}
_REQUEST = {"name": name("request"), "exactly": _EXACTLY, "firstAvailable": [_ALTERNATIVE], **_EXACTLY}
KINDS = {
    "DeviceClass": {"metadata": metadata("class", creationTimestamp=TIME), "spec": {"extendedResourceName": RESOURCE}},
    TEMPLATE: {"metadata": metadata("template"), "spec": {"spec": {"devices": {"requests": [_REQUEST]}}}},
}
_SOURCE = {"name": name("source"), "driver": name("driver"), "deviceSelector": keep.presence(_SELECTOR)}
MAPPINGS = [{"name": RESOURCE, "deviceClassNames": [_CLASS], "sources": [dict.fromkeys(SOURCE_GATES, _SOURCE)]}]


def _without_selectors(request: Obj) -> Obj:
    return merged(request, {"exactly": {"selectors": None}} if "exactly" in request else {"selectors": None})


def manifests(objects: Objects) -> Iterator[Obj]:
    """A scenario's classes are all of one age, so only the one that provides a resource names it."""
    providers = set(backing_classes(objects).values())
    for obj in objects.of("DeviceClass"):
        yield manifest_of(obj) | {"spec": obj["spec"] if key_of(obj).name in providers else {}}
    for obj in objects.of(TEMPLATE):
        requests = dig(obj, "spec", "spec", "devices", "requests", default=())
        yield manifest_of(obj) | {"spec": {"spec": {"devices": {"requests": list(map(_without_selectors, requests))}}}}
