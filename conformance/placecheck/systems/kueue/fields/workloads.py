"""The rows of a Workload."""

from placecheck.kube import shapes
from placecheck.kube.objects import dig
from placecheck.systems.kueue.fields.common import CONDITIONS, TOLERATIONS, kind
from placecheck.systems.kueue.fields.rows import V1BETA1, V1BETA2, harmless, modelled, refused

_REQUEST = {
    **dict.fromkeys(("required", "preferred", "podIndexLabel", "subGroupIndexLabel", "podSetGroupName"), str),
    "unconstrained": bool,
    "subGroupCount": int,
    "podSetSliceRequiredTopology": str,
    "podSetSliceSize": int,
    "podsetSliceRequiredTopologyConstraints": modelled([{"topology!": str, "size!": int}]).of(V1BETA2),
}


def _signed(value: object) -> None:
    shapes.quantity(str(value).removeprefix("-") if type(value) in (str, int, float) else value)


# Unlike the API server with a pod, only Kueue's webhook minds a negative request in a Workload.
_CONTAINERS = [dig(shapes.POD_SPEC, "containers", 0) | {"resources": shapes.RESOURCES | {"requests": {"*": _signed}}}]
_TEMPLATE = shapes.POD_TEMPLATE | {
    "spec!": shapes.POD_SPEC | dict.fromkeys(("containers!", "containers", "initContainers"), _CONTAINERS)
}
_POD_SET = {
    "name": str,
    "count": shapes.count,
    "minCount": shapes.count,
    # Its fields are Kubernetes' own.
    "template!": modelled(dict).checked_as(_TEMPLATE),
    "topologyRequest": _REQUEST,
}
_PREEMPTION_GATE = "MultiKueueOrchestratedPreemption"
_SPEC = {
    "podSets!": [_POD_SET],
    "queueName": str,
    "active": bool,
    "priority": int,
    "priorityClassRef": modelled({"group": str, "kind": str, "name": str}).of(V1BETA2),
    "priorityClassName": modelled().of(V1BETA1),
    "priorityClassSource": modelled().of(V1BETA1),
    "maximumExecutionTimeSeconds": int,
    "preemptionGates": refused("preemptionGates", [{"name": str}], when=bool, gate=_PREEMPTION_GATE).of(V1BETA2),
}

_SLICE = {
    "domainCount": int,
    "podCounts": {"universal": int, "individual": [int]},
    "valuesPerLevel": [{"universal": str, "individual": {"prefix": str, "suffix": str, "roots": [str]}}],
}
_PLACEMENT = {
    "levels": [str],
    "slices": modelled([_SLICE]).of(V1BETA2),
    "domains": modelled([{"values": [str], "count": int}]).of(V1BETA1),
}
_ASSIGNMENT = {
    "name": str,
    "count": shapes.count,
    "flavors": shapes.TEXTS,
    "resourceUsage": shapes.QUANTITIES,
    # A malformed one is a finding of the rule `well-formed`, and no mistake in the input.
    "topologyAssignment": modelled(_PLACEMENT).checked_as(dict),
    "delayedTopologyRequest": str,
}
_FOR_PODS = harmless("it is passed on to the pods once they are placed", shapes.TEXTS)
_UPDATE = {
    "name!": str,
    "nodeSelector": shapes.TEXTS,
    "tolerations": TOLERATIONS,
    "labels": _FOR_PODS,
    "annotations": _FOR_PODS,
}
_CHECK = {
    "name!": str,
    "state!": str,
    "podSetUpdates": [_UPDATE],
    "message": harmless("it is for people to read"),
    "lastTransitionTime": harmless("Kueue makes a requeueState of it", shapes.instant),
    "requeueAfterSeconds": harmless("Kueue makes a requeueState of it", int),
    "retryCount": harmless("it is for the check's own controller", int),
}
_ELSEWHERE = "only MultiKueue reads it, and that is refused"
_GATE_STATES = [{"name": str, "position": str, "lastTransitionTime": shapes.instant}]
_STATUS = {
    "conditions": CONDITIONS,
    "admission": {"clusterQueue!": str, "podSetAssignments!": [_ASSIGNMENT]},
    "admissionChecks": [_CHECK],
    "reclaimablePods": [{"name!": str, "count!": shapes.count}],
    "requeueState": {"count": int, "requeueAt": shapes.instant},
    "schedulingStats": {
        "evictions": [{"reason!": str, "count!": int, "underlyingCause": harmless("it refines the reason")}]
    },
    "unhealthyNodes": [{"name!": str}],
    "accumulatedPastExecutionTimeSeconds": modelled(int).of(V1BETA2),
    "accumulatedPastExexcutionTimeSeconds": modelled(int).of(V1BETA1),
    "resourceRequests": harmless("Kueue works it out anew", [{"name": str, "resources": dict}]),
    "clusterName": str,
    "nominatedClusterNames": harmless(_ELSEWHERE, [str]),
    "preemptionGates": harmless("it opens those of the spec, which are refused", _GATE_STATES).of(V1BETA2),
}
WORKLOAD = kind({"spec!": _SPEC, "status": _STATUS})
