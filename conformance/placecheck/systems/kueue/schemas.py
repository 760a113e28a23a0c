"""The kinds of object that matter to Kueue's placement, the fields that placecheck reads, and what those name."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from placecheck.errors import Location
from placecheck.jobs import JOB_SCHEMAS, KINDS
from placecheck.kube import shapes
from placecheck.kube.objects import Key, Obj, dig, key_of
from placecheck.kube.pods import node_of
from placecheck.kube.shapes import CORE_SCHEMAS, Schema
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


_VERSIONS = ("kueue.x-k8s.io/v1beta2", "kueue.x-k8s.io/v1beta1")
_QUOTA = {"name!": str, **dict.fromkeys(("nominalQuota!", "borrowingLimit", "lendingLimit"), shapes.quantity)}
_GROUPS = [{"coveredResources!": [str], "flavors!": [{"name!": str, "resources!": [_QUOTA]}]}]
_STOP = {"None", "Hold", "HoldAndDrain"}
_CLUSTER_QUEUE = {
    "resourceGroups": _GROUPS,
    "cohortName": str,
    "cohort": str,
    "queueingStrategy": {"BestEffortFIFO", "StrictFIFO"},
    "namespaceSelector": shapes.LABEL_SELECTOR,
    "stopPolicy": _STOP,
    "flavorFungibility": {
        "whenCanBorrow": {"MayStopSearch", "TryNextFlavor", "Borrow"},
        "whenCanPreempt": {"MayStopSearch", "TryNextFlavor", "Preempt"},
        "preference": {"BorrowingOverPreemption", "PreemptionOverBorrowing"},
    },
    "preemption": {
        "withinClusterQueue": {"Never", "LowerPriority", "LowerOrNewerEqualPriority"},
        "reclaimWithinCohort": {"Never", "LowerPriority", "Any"},
        "borrowWithinCohort": {"policy": {"Never", "LowerPriority"}, "maxPriorityThreshold": int},
    },
    "admissionChecks": [str],
    "admissionChecksStrategy": {"admissionChecks": [{"name!": str, "onFlavors": [str]}]},
    "admissionScope": {"admissionMode": str},
}
_USAGE = [{"name!": str, "resources": [{"name!": str, "total": shapes.quantity}]}]
_BOOKS = {"reservingWorkloads": int, "admittedWorkloads": int, "flavorsReservation": _USAGE, "flavorsUsage": _USAGE}
_LOCAL_QUEUE = {"spec!": {"clusterQueue!": str, "stopPolicy": _STOP}, "status": _BOOKS}
_FLAVOR = {
    "nodeLabels": shapes.TEXTS,
    "nodeTaints": shapes.TAINTS,
    "tolerations": shapes.TOLERATIONS,
    "topologyName": str,
}
_CHECK = {"spec!": {"controllerName!": str}, "status": {"conditions": shapes.CONDITIONS}}


def topology_levels(levels: object) -> None:
    shapes.check(levels, [{"nodeLabel!": str}], spelling=True)
    assert isinstance(levels, list)
    labels = [level["nodeLabel"] for level in levels]
    if not 1 <= len(labels) <= 16 or len(set(labels)) < len(labels) or "kubernetes.io/hostname" in labels[:-1]:
        raise ValueError("a Topology has 1 to 16 distinct levels, and the hostname can only be the last")


# In an order in which they can be created.
QUEUE_SCHEMAS = (
    Schema(
        "Topology",
        (*_VERSIONS, "kueue.x-k8s.io/v1alpha1"),
        "topologies",
        False,
        {"spec!": {"levels!": topology_levels}},
        levels=lambda obj: [level["nodeLabel"] for level in obj["spec"]["levels"]],
    ),
    Schema(
        "ResourceFlavor",
        _VERSIONS,
        "resourceflavors",
        False,
        {"spec": _FLAVOR},
        node_labels=lambda obj: dig(obj, "spec", "nodeLabels", default={}),
    ),
    Schema("AdmissionCheck", _VERSIONS, "admissionchecks", False, _CHECK, status_is_stated=True),
    Schema("WorkloadPriorityClass", _VERSIONS, "workloadpriorityclasses", False, {"value!": int}),
    Schema("Cohort", _VERSIONS, "cohorts", False, {"spec": {"parentName": str, "resourceGroups": _GROUPS}}),
    Schema(
        "ClusterQueue", _VERSIONS, "clusterqueues", False, {"spec": _CLUSTER_QUEUE, "status": _BOOKS}, keeps_count=True
    ),
    Schema("LocalQueue", _VERSIONS, "localqueues", True, _LOCAL_QUEUE, bears_on_jobs=True, keeps_count=True),
)
SCHEMAS = {
    schema.kind: replace(schema, references=references) if schema.kind in NAMING_KINDS else schema
    for schema in (*CORE_SCHEMAS, *QUEUE_SCHEMAS, *JOB_SCHEMAS)
}
