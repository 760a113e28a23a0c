"""What a capture keeps of Kueue's kinds, marks and configuration. A Workload stands for its job."""

from typing import Any

from placecheck.capture import allowed
from placecheck.capture import sieve as keep
from placecheck.capture.allowed import QUANTITIES, TOLERATIONS, conditions, metadata
from placecheck.capture.names import JOB
from placecheck.capture.sieve import DIGITS, DURATION, RESOURCE, TIME, Sieve, label_key, name, quantity
from placecheck.capture.vocabulary import Vocabulary
from placecheck.errors import FieldError
from placecheck.jobs import KINDS as JOB_KINDS
from placecheck.jobs.podgroup import GROUP_INDEX
from placecheck.kube.objects import Obj, merged
from placecheck.model.observation import Placement
from placecheck.systems.kueue import assignment, names
from placecheck.systems.kueue.devices import capture as devices
from placecheck.systems.kueue.workloads import job_behind

_SET, _FLAVOR, _QUEUE, _CHECK, _COHORT = map(name, ("set", "flavor", "queue", "check", "cohort"))
_REPLICA = names.PREFIX + "component-workload-index"
_STOP = {"None", "Hold", "HoldAndDrain"}
_POLICY = {"Never", "LowerPriority", "LowerOrNewerEqualPriority", "Any"}
_SEARCH = {"MayStopSearch", "TryNextFlavor", "Borrow", "Preempt"}
_QUOTA = {"name": RESOURCE} | dict.fromkeys(("nominalQuota", "borrowingLimit", "lendingLimit"), quantity)
_GROUPS = [{"coveredResources": [RESOURCE], "flavors": [{"name": _FLAVOR, "resources": [_QUOTA]}]}]
_WEIGHT = {"weight": quantity}
_CLUSTER_QUEUE = {
    "cohortName": _COHORT,
    "cohort": _COHORT,
    "namespaceSelector": allowed.LABEL_SELECTOR,
    "queueingStrategy": {"BestEffortFIFO", "StrictFIFO"},
    "stopPolicy": _STOP,
    "resourceGroups": _GROUPS,
    "flavorFungibility": {
        "whenCanBorrow": _SEARCH,
        "whenCanPreempt": _SEARCH,
        "preference": {"BorrowingOverPreemption", "PreemptionOverBorrowing"},
    },
    "preemption": {
        "withinClusterQueue": _POLICY,
        "reclaimWithinCohort": _POLICY,
        "borrowWithinCohort": {"policy": _POLICY, "maxPriorityThreshold": int},
    },
    "admissionChecks": [_CHECK],
    "admissionChecksStrategy": {"admissionChecks": [{"name": _CHECK, "onFlavors": [_FLAVOR]}]},
    "admissionScope": {"admissionMode": {"UsageBasedAdmissionFairSharing", "NoAdmissionFairSharing"}},
    "fairSharing": _WEIGHT,
}
_REQUEST = {
    **dict.fromkeys(("required", "preferred"), label_key),
    **dict.fromkeys(("podIndexLabel", "subGroupIndexLabel"), keep.ranking_key),
    "unconstrained": bool,
    "subGroupCount": int,
    "podSetGroupName": name("group"),
    "podSetSliceRequiredTopology": label_key,
    "podSetSliceSize": int,
    "podsetSliceRequiredTopologyConstraints": [{"topology": label_key, "size": int}],
}


def _assignment(given: Any, sieve: Sieve) -> Obj:
    """Names are stored in pieces, so it is decoded and encoded again. One that cannot be decoded stays malformed."""
    try:
        placement = assignment.decode(given)
    except FieldError:
        return {"levels": []}
    domains = tuple(
        (tuple(sieve.value(level, value) for level, value in zip(placement.levels, values, strict=True)), count)
        for values, count in placement.domains
    )
    kept = Placement(tuple(label_key(level, sieve) for level in placement.levels), domains)
    return assignment.encode_v1beta1(kept) if "domains" in given else assignment.encode(kept)


def _of_pod_set(fields: Obj) -> keep.Keeper:
    """A pod set without a name is called `main`, which may have to be replaced too."""
    return lambda given, sieve: sieve({"name": "main", **given}, {"name": _SET, **fields})


_POD_SET = {"count": int, "minCount": int, "topologyRequest": _REQUEST, "template": {"spec": allowed.pod_spec}}
_ADMITTED = {
    "count": int,
    "flavors": keep.by_resource(_FLAVOR),
    "resourceUsage": QUANTITIES,
    "topologyAssignment": _assignment,
    "delayedTopologyRequest": {"Pending", "Ready"},
}
_CHECK_STATE = {
    "name": _CHECK,
    "state": {"Pending", "Ready", "Retry", "Rejected"},
    "lastTransitionTime": TIME,
    "podSetUpdates": [{"name": _SET, "nodeSelector": keep.selector, "tolerations": TOLERATIONS}],
}
_MARKS = {
    names.GROUP_WORKLOAD: {"true"},
    names.ELASTIC: {"true"},
    names.SLICE_CHAIN: name(JOB),
    names.GATED_BY: keep.presence("placecheck.test/gate"),
    _REPLICA: DIGITS,
}
_OWNER = {"kind": keep.one_of((*JOB_KINDS, "Pod"), "Other"), "name": name(JOB)}
_WORKLOAD = {
    # Times are in whole seconds. The version orders the admissions of one second.
    "metadata": metadata(JOB, annotations=_MARKS, ownerReferences=[_OWNER], resourceVersion=DIGITS, **allowed.LIFE),
    "spec": {"queueName": _QUEUE, "priority": int, "active": bool, "podSets": [_of_pod_set(_POD_SET)]},
    "status": {
        "admission": {"clusterQueue": _QUEUE, "podSetAssignments": [_of_pod_set(_ADMITTED)]},
        "conditions": conditions(
            *("QuotaReserved", "Admitted", "Finished", "Evicted", "Requeued", "PodsReady"),
            *("WaitingForReplacementPods", "BlockedOnPreemptionGates"),
            explained="QuotaReserved",
        ),
        "admissionChecks": [_CHECK_STATE],
        "reclaimablePods": [{"name": _SET, "count": int}],
        "schedulingStats": {"evictions": [{"reason": allowed.REASON, "count": int}]},
        "unhealthyNodes": [{"name": allowed.NODE}],
        "requeueState": {"requeueAt": TIME, "count": int},
    },
}


def _workload(given: Obj, sieve: Sieve) -> Any:
    if given.get("status", {}).get("clusterName"):
        # MultiKueue has sent it to another cluster, which places it.
        return None
    # Older releases tell the replica of a LeaderWorkerSet only by the Workload's name.
    if (replica := job_behind(given)[1]) is not None:
        given = merged(given, {"metadata": {"annotations": {_REPLICA: str(replica)}}})
    return sieve(given, _WORKLOAD)


_POD_MARKS = {
    names.WORKLOAD: name(JOB),
    names.SLICE_CHAIN: name(JOB),
    names.INDEX_OFFSET: DIGITS,
    **dict.fromkeys(sorted(names.TOPOLOGY_MARKS), keep.presence("true")),
}
_CONTROLLER = keep.one_of((names.PROVISIONING, names.MULTIKUEUE), "placecheck.test/check")
_RESOURCE_FLAVOR = {
    "nodeLabels": keep.selector,
    "nodeTaints": allowed.TAINTS,
    "tolerations": TOLERATIONS,
    "topologyName": name("topology"),
}
# Whatever a message may name comes before it.
KINDS = {
    "Namespace": allowed.NAMESPACE,
    "RuntimeClass": allowed.RUNTIME_CLASS,
    "LimitRange": allowed.LIMIT_RANGE,
    **devices.KINDS,
    "Topology": {"metadata": metadata("topology"), "spec": {"levels": [{"nodeLabel": label_key}]}},
    "ResourceFlavor": {"metadata": metadata("flavor"), "spec": _RESOURCE_FLAVOR},
    "AdmissionCheck": {
        "metadata": metadata("check"),
        "spec": {"controllerName": _CONTROLLER},
        "status": {"conditions": conditions("Active")},
    },
    "Cohort": {
        "metadata": metadata("cohort"),
        "spec": {"parentName": _COHORT, "resourceGroups": _GROUPS, "fairSharing": _WEIGHT},
    },
    "ClusterQueue": {"metadata": metadata("queue", deletionTimestamp=TIME), "spec": _CLUSTER_QUEUE},
    "LocalQueue": {
        "metadata": metadata("queue"),
        "spec": {"clusterQueue": _QUEUE, "stopPolicy": _STOP, "fairSharing": _WEIGHT},
    },
    "Node": allowed.node({}),
    "Workload": _workload,
    "Pod": allowed.pod(allowed.pod_labels({names.POD_SET: _SET}), _POD_MARKS),
}
_TRANSFORMATION = {"input": RESOURCE, "strategy": {"Retain", "Replace"}, "multiplyBy": RESOURCE, "outputs": QUANTITIES}
CONFIG = {
    "apiVersion": keep.matching(r"config\.kueue\.x-k8s\.io/v1beta[12]"),
    "resources": {
        "excludeResourcePrefixes": [keep.matching(r"[-./\w]{1,253}")],
        "transformations": [_TRANSFORMATION],
        "deviceClassMappings": devices.MAPPINGS,
        "quotaCheckStrategy": {"BlockUndeclared", "IgnoreUndeclared"},
    },
    "waitForPodsReady": {
        **dict.fromkeys(("timeout", "recoveryTimeout"), DURATION),
        **dict.fromkeys(("enable", "blockAdmission"), bool),
        "requeuingStrategy": {
            "timestamp": {"Creation", "Eviction"},
            **dict.fromkeys(("backoffBaseSeconds", "backoffLimitCount", "backoffMaxSeconds"), int),
        },
    },
    "fairSharing": {"enable": bool, "preemptionStrategies": [{"LessThanOrEqualToFinalShare", "LessThanInitialShare"}]},
    "admissionFairSharing": {
        "usageHalfLifeTime": DURATION,
        "usageSamplingInterval": DURATION,
        "resourceWeights": keep.by_resource(lambda value, sieve: value if type(value) in (int, float) else None),
    },
}
_REASONS = """
    Pending Inadmissible QuotaReserved Admitted Succeeded Failed Active NoReservation Preempted NodeFailures
    PodsReadyTimeout AdmissionCheck Deactivated WorkloadSliceReplaced ClusterQueueStopped LocalQueueStopped
    OnHold AdmissionGated"""
_WORDS = "admissioncheck borrowing clusterqueue flavor flavors localqueue podset podsets podsready quota tas workload"
VOCABULARY = Vocabulary(
    scheduling_gates=frozenset({names.TOPOLOGY_GATE, names.ADMISSION_GATE, names.PREFIX + "elastic-job"}),
    reasons=frozenset(_REASONS.split()),
    label_keys=frozenset({GROUP_INDEX}),
    words=frozenset(_WORDS.split()),
    # They tell the pod set `main` from the queue `main`.
    announcers={
        "set": "set",
        "flavor": "flavor",
        "topology": "topology",
        "clusterqueue": "queue",
        "localqueue": "queue",
    },
)
