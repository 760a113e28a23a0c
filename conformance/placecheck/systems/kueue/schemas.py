"""The kinds of object that matter to Kueue's placement, and the objects that each names."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from placecheck.errors import Location
from placecheck.jobs import JOB_SCHEMAS, KINDS
from placecheck.jobs.makers import POD_MAKERS
from placecheck.kube.devices import DEVICE_SCHEMAS
from placecheck.kube.objects import Api, Key, Obj, dig, key_of
from placecheck.kube.pods import node_of
from placecheck.kube.shapes import CORE_SCHEMAS, Schema
from placecheck.systems.kueue import names, validity
from placecheck.systems.kueue.fields import KIND_ROWS

_VERSIONS = ("kueue.x-k8s.io/v1beta2", "kueue.x-k8s.io/v1beta1")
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


def schema_of(kind: str, plural: str, *, namespaced: bool = False, **more: Any) -> Schema:
    """For one of Kueue's own kinds, whose shape is its rows in the table."""
    return Schema(kind, _VERSIONS, plural, namespaced, KIND_ROWS[kind].shape, objections=validity.objections, **more)


def _create_queue(api: Api, obj: Obj, given: Obj) -> None:
    """Of a queue's status, only what it says of fair sharing cannot be worked out from the other objects."""
    api.create(obj)
    if reported := dig(given, "status", "fairSharing"):
        api.patch_status(key_of(obj), {"fairSharing": reported})


_TOPOLOGY = schema_of(
    "Topology", "topologies", levels=lambda obj: [each["nodeLabel"] for each in obj["spec"]["levels"]]
)
# In an order in which they can be created.
QUEUE_SCHEMAS = (
    replace(_TOPOLOGY, api_versions=(*_VERSIONS, "kueue.x-k8s.io/v1alpha1")),
    schema_of("ResourceFlavor", "resourceflavors", node_labels=lambda obj: dig(obj, "spec", "nodeLabels", default={})),
    schema_of("AdmissionCheck", "admissionchecks", status_is_stated=True),
    schema_of("WorkloadPriorityClass", "workloadpriorityclasses"),
    schema_of("Cohort", "cohorts"),
    schema_of("ClusterQueue", "clusterqueues", keeps_count=True, create=_create_queue),
    schema_of("LocalQueue", "localqueues", namespaced=True, bears_on_jobs=True, keeps_count=True, create=_create_queue),
)
SCHEMAS = {
    schema.kind: replace(schema, references=references) if schema.kind in NAMING_KINDS else schema
    for schema in (*CORE_SCHEMAS, *DEVICE_SCHEMAS, *QUEUE_SCHEMAS, *JOB_SCHEMAS)
}
SCHEMAS["Pod"] = replace(SCHEMAS["Pod"], makers=POD_MAKERS)
SCHEMAS["Workload"] = replace(SCHEMAS["Workload"], shape=KIND_ROWS["Workload"].shape)
