"""The rows of Kueue's Configuration.

Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/reference/kueue-config.v1beta2.md
"""

import math
from collections.abc import Callable, Iterator

from placecheck.errors import described, dotted
from placecheck.kube import shapes
from placecheck.kube.durations import duration
from placecheck.kube.objects import Obj
from placecheck.systems.kueue.devices.mappings import check_mappings
from placecheck.systems.kueue.fields.rows import (
    V1BETA1,
    V1BETA2,
    Row,
    Standing,
    harmless,
    modelled,
    refusals,
    refused,
    strays,
)

GROUP = "config.kueue.x-k8s.io/"


def _unread(value: object) -> None:
    """Any value will do, as placecheck only hands it on."""


def _factor(value: object) -> None:
    shapes.quantity(str(value).removeprefix("-"))


def _section(why: str, plain: str = "", **others: Row) -> Row:
    """Harmless fields. `plain` names those that need no row of their own; without any, the value is not looked into."""
    return harmless(why, {**dict.fromkeys(plain.split(), _unread), **others} or _unread)


_RUNS = "it says how the manager runs and serves"
_REPORTS = "it says what Kueue reports"
_ELSEWHERE = "it takes effect only through an AdmissionCheck for MultiKueue, and that is refused"

_CUSTOM_LABELS = _section(
    _REPORTS,
    "name sourceLabelKey sourceAnnotationKey",
    sourceKind=_section(_REPORTS).of(V1BETA2),
    trackedValues=_section(_REPORTS).of(V1BETA2),
).checked_as(list)
_PROVIDERS = _section(_ELSEWHERE, "name execConfig").checked_as(list)
_HARMLESS = {
    "kind": _section("it is always Configuration"),
    "webhook": _section(_RUNS, "port host certDir"),
    "leaderElection": _section(_RUNS),
    "health": _section(_RUNS, "healthProbeBindAddress readinessEndpointName livenessEndpointName"),
    "pprofBindAddress": _section(_RUNS),
    "controller": _section(_RUNS, "groupKindConcurrency cacheSyncTimeout"),
    "tls": _section(_RUNS, "minVersion cipherSuites curvePreferences"),
    "internalCertManagement": _section(_RUNS, "enable webhookServiceName webhookSecretName"),
    "clientConnection": _section(_RUNS, "qps burst"),
    "visibilityServer": _section(_RUNS, "bindAddress bindPort").of(V1BETA2),
    "metrics": _section(
        _REPORTS,
        "bindAddress enableClusterQueueResources",
        customLabels=_CUSTOM_LABELS,
        localQueueMetrics=_section(_REPORTS, "enable localQueueSelector"),
    ),
    "queueVisibility": _section(_REPORTS, "updateIntervalSeconds", clusterQueues=_section(_REPORTS, "maxCount")).of(
        V1BETA1
    ),
    "multiKueue": _section(
        _ELSEWHERE,
        "gcInterval origin workerLostTimeout dispatcherName",
        externalFrameworks=_section(_ELSEWHERE, "name").checked_as(list),
        clusterProfile=_section(_ELSEWHERE, accessProviders=_PROVIDERS, credentialsProviders=_PROVIDERS).of(V1BETA2),
        incrementalDispatcherConfig=_section(_ELSEWHERE, "stepSize").of(V1BETA2),
    ),
}

_SOURCE = {"name": str, "driver": str, "deviceSelector": dict}
_MAPPING = {
    "name": str,
    "deviceClassNames": [str],
    "sources": modelled([{"counter": _SOURCE, "capacity": _SOURCE}]).of(V1BETA2),
}
_RESOURCES = {
    "excludeResourcePrefixes": [str],
    "transformations": [
        {"input!": str, "strategy": {"Retain", "Replace"}, "multiplyBy": str, "outputs": {"*": _factor}}
    ],
    "quotaCheckStrategy": modelled({"BlockUndeclared", "IgnoreUndeclared"}).of(V1BETA2),
    "deviceClassMappings": modelled([_MAPPING]).checked_as(check_mappings),
}
_WAIT_FOR_PODS_READY = {
    "enable": modelled(bool).of(V1BETA1),
    "timeout": duration,
    "recoveryTimeout": duration,
    "blockAdmission": bool,
    "requeuingStrategy": {
        "timestamp": {"Creation", "Eviction"},
        **dict.fromkeys(("backoffLimitCount", "backoffBaseSeconds", "backoffMaxSeconds"), shapes.count),
    },
}
_INTEGRATIONS = {
    "frameworks": [str],
    "externalFrameworks": [str],
    "labelKeysToCopy": harmless("Kueue decides nothing by the labels that it copies", [str]),
    "podOptions": _section("Kueue no longer reads it", "namespaceSelector podSelector").of(V1BETA1),
}


def _resource_weight(value: object) -> None:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value < math.inf:
        raise ValueError(f"expected a number that is not negative, not {described(value)}")


_USAGE = {"usageHalfLifeTime": duration, "usageSamplingInterval": duration, "resourceWeights": {"*": _resource_weight}}
_RETENTION = {
    "afterFinished": harmless("what has finished holds nothing", duration),
    "afterDeactivatedByKueue": duration,
}

CONFIGURATION = modelled(
    {
        "apiVersion": refused(
            "this apiVersion of the Configuration", when=lambda text: text not in (GROUP + V1BETA1, GROUP + V1BETA2)
        ),
        # The rows of the gates are in `gates.py`.
        "featureGates": {"*": bool},
        "namespace": str,
        "manageJobsWithoutQueueName": bool,
        "managedJobsNamespaceSelector": modelled().checked_as(shapes.LABEL_SELECTOR),
        "integrations": _INTEGRATIONS,
        "resources": _RESOURCES,
        "waitForPodsReady": _WAIT_FOR_PODS_READY,
        "objectRetentionPolicies": {"workloads": _RETENTION},
        "fairSharing": {"enable": modelled(bool).of(V1BETA1), "preemptionStrategies": [str]},
        "admissionFairSharing": _USAGE,
        **_HARMLESS,
    }
)


def unknown_configuration(config: Obj, is_on: Callable[[str], bool]) -> Iterator[str]:
    """In words, what is refused, and what has no row in its version. A harmless section may hold anything."""
    yield from refusals(config, CONFIGURATION, is_on)
    version = V1BETA1 if config.get("apiVersion") == GROUP + V1BETA1 else V1BETA2
    for location, row in strays(config, CONFIGURATION, version):
        section = CONFIGURATION.parts.get(str(location[0]))
        if section is None or section.standing is not Standing.HARMLESS:
            yield f"the field {dotted(location)} of the Configuration" + (f" (only {row.only} has it)" if row else "")
