"""The rows of topologies, flavors, priority classes, cohorts and queues."""

from typing import Any

from placecheck.kube import shapes
from placecheck.kube.nodes import HOSTNAME
from placecheck.kube.quantity import exact
from placecheck.systems.kueue.fields.common import CONDITIONS, TAINTS, TOLERATIONS, kind
from placecheck.systems.kueue.fields.rows import V1BETA1, V1BETA2, harmless, modelled, refused

_REPORT = "Kueue reports it, and never reads it back"
_LEVELS = [{"nodeLabel!": str}]


def topology_levels(levels: object) -> None:
    shapes.check(levels, _LEVELS, spelling=True)
    assert isinstance(levels, list)
    labels = [level["nodeLabel"] for level in levels]
    if not 1 <= len(labels) <= 16 or len(set(labels)) < len(labels) or HOSTNAME in labels[:-1]:
        raise ValueError("a Topology has 1 to 16 distinct levels, and the hostname can only be the last")


def _share_weight(weight: Any) -> None:
    shapes.quantity(weight)
    if 0 < exact(weight) <= exact("1n"):
        raise ValueError("a weight is 0, or more than 1n")


TOPOLOGY = kind({"spec!": {"levels!": modelled(_LEVELS).checked_as(topology_levels)}})

_FLAVOR = {"nodeLabels": shapes.TEXTS, "nodeTaints": TAINTS, "tolerations": TOLERATIONS, "topologyName": str}
RESOURCE_FLAVOR = kind({"spec": _FLAVOR})

WORKLOAD_PRIORITY_CLASS = kind({"value!": int, "description": harmless("it is for people to read")})

_QUOTA = {"name!": str, **dict.fromkeys(("nominalQuota!", "borrowingLimit", "lendingLimit"), shapes.quantity)}
_GROUPS = [{"coveredResources!": [str], "flavors!": [{"name!": str, "resources!": [_QUOTA]}]}]
_STOP = {"None", "Hold", "HoldAndDrain"}
_WEIGHT = {"weight": modelled(shapes.quantity).checked_as(_share_weight)}
_CONSUMED = {"consumedResources": shapes.QUANTITIES, "lastUpdate": shapes.instant}
_SHARE = harmless(
    _REPORT, {"weightedShare": int, "admissionFairSharingStatus": harmless(_REPORT, _CONSUMED).of(V1BETA1)}
)

COHORT = kind(
    {"spec": {"parentName": str, "resourceGroups": _GROUPS, "fairSharing": _WEIGHT}, "status": {"fairSharing": _SHARE}}
)

_COUNTS = {
    "reservingWorkloads": int,
    "admittedWorkloads": int,
    "pendingWorkloads": harmless(_REPORT, int),
    "conditions": modelled(CONDITIONS),
}
_TOTAL = {"name!": str, "total": shapes.quantity}
_USAGE = [{"name!": str, "resources": [_TOTAL]}]
_SHARED_USAGE = [{"name!": str, "resources": [{**_TOTAL, "borrowed": harmless(_REPORT, shapes.quantity)}]}]

_ADMISSION_MODES = {"UsageBasedAdmissionFairSharing", "NoAdmissionFairSharing"}
_CLUSTER_QUEUE_SPEC = {
    "resourceGroups": _GROUPS,
    "cohortName": modelled().of(V1BETA2),
    "cohort": modelled().of(V1BETA1),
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
    "admissionChecks": modelled([str]).of(V1BETA1),
    "admissionChecksStrategy": {"admissionChecks": [{"name!": str, "onFlavors": [str]}]},
    "fairSharing": _WEIGHT,
    "admissionScope": {"admissionMode": _ADMISSION_MODES},
    "concurrentAdmissionPolicy": refused(
        "concurrent admission", {"migration": {"mode": str, "constraints": {"lastAcceptableFlavorName": str}}}
    ).of(V1BETA2),
}
_HEADS = {"clusterQueuePendingWorkload": [{"name": str, "namespace": str}], "lastChangeTime": shapes.instant}
_CLUSTER_QUEUE_STATUS = {
    **_COUNTS,
    "flavorsReservation": _SHARED_USAGE,
    "flavorsUsage": _SHARED_USAGE,
    "fairSharing": _SHARE,
    "pendingWorkloadsStatus": harmless(_REPORT, _HEADS).of(V1BETA1),
}
CLUSTER_QUEUE = kind({"spec": _CLUSTER_QUEUE_SPEC, "status": _CLUSTER_QUEUE_STATUS})

_OFFERED = {
    "name": str,
    "resources": [str],
    "nodeLabels": shapes.TEXTS,
    "nodeTaints": TAINTS,
    "topology": {"name": str, "levels": [str]},
}
_LOCAL_QUEUE_STATUS = {
    **_COUNTS,
    "flavorsReservation": _USAGE,
    "flavorsUsage": modelled(_USAGE).of(V1BETA2),
    "flavorUsage": harmless(_REPORT, _USAGE).of(V1BETA1),
    "flavors": harmless(_REPORT, [_OFFERED]).of(V1BETA1),
    "fairSharing": {
        "weightedShare": harmless(_REPORT, int),
        "admissionFairSharingStatus": {
            "consumedResources": shapes.QUANTITIES,
            "lastUpdate": harmless("a Kueue that starts counts the time from then", shapes.instant),
        },
    },
}
LOCAL_QUEUE = kind(
    {
        "spec!": {"clusterQueue!": str, "stopPolicy": _STOP, "fairSharing": {"weight": shapes.quantity}},
        "status": _LOCAL_QUEUE_STATUS,
    }
)
