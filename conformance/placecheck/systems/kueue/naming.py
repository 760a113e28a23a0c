"""Which objects name which, so that a name that leads nowhere can be pointed at."""

from collections.abc import Iterator
from typing import Any

from placecheck.errors import Location
from placecheck.jobs import KINDS
from placecheck.kube.objects import Key, Obj, dig, key_of
from placecheck.kube.pods import node_of
from placecheck.systems.kueue import names

_EACH = "*"
_FLAVORS = ("spec", "resourceGroups", _EACH, "flavors", _EACH, "name")
_PARAMETERS = ("spec", "parameters")
_OF_JOBS: dict[tuple[str, ...], str] = {
    ("metadata", "labels", names.QUEUE_NAME): "LocalQueue",
    ("metadata", "labels", names.PRIORITY_CLASS): "WorkloadPriorityClass",
}
# A cohort is not among them: it exists as soon as something names it.
_NAMING: dict[str, dict[tuple[str, ...], str]] = {
    **dict.fromkeys((*KINDS, "Pod"), _OF_JOBS),
    "Workload": {("spec", "queueName"): "LocalQueue"},
    "LocalQueue": {("spec", "clusterQueue"): "ClusterQueue"},
    "ClusterQueue": {
        _FLAVORS: "ResourceFlavor",
        ("spec", "admissionChecks", _EACH): "AdmissionCheck",
        ("spec", "admissionChecksStrategy", "admissionChecks", _EACH, "name"): "AdmissionCheck",
        ("spec", "admissionChecksStrategy", "admissionChecks", _EACH, "onFlavors", _EACH): "ResourceFlavor",
    },
    "AdmissionCheck": {},
    "Cohort": {_FLAVORS: "ResourceFlavor"},
    "ResourceFlavor": {("spec", "topologyName"): "Topology"},
}
NAMING_KINDS = frozenset(_NAMING)


def _found(value: Any, path: tuple[str, ...], location: Location = ()) -> Iterator[tuple[Location, str]]:
    if not path:
        yield location, value
    elif path[0] == _EACH:
        for index, item in enumerate(value):
            yield from _found(item, path[1:], (*location, index))
    elif value.get(path[0]):
        yield from _found(value[path[0]], path[1:], (*location, path[0]))


def references(obj: Obj) -> Iterator[tuple[Location, Key]]:
    own = key_of(obj)
    if own.kind == "Pod" and node_of(obj):
        return
    for path, kind in _NAMING[own.kind].items():
        for location, name in _found(obj, path):
            yield location, Key(kind, own.namespace if kind == "LocalQueue" else "", name)
    if dig(obj, *_PARAMETERS, "kind") == "ProvisioningRequestConfig":
        yield (*_PARAMETERS, "name"), Key("ProvisioningRequestConfig", "", str(dig(obj, *_PARAMETERS, "name")))
    if own.kind in KINDS and (of_kind := KINDS[own.kind].schema.references):
        yield from of_kind(obj)
