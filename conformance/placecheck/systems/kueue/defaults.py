"""What a release of Kueue does unless it is told otherwise, so that saying just that changes nothing."""

from placecheck.kube.durations import duration
from placecheck.kube.objects import Obj
from placecheck.model.settings import Defaults
from placecheck.model.steps import Settings
from placecheck.systems.kueue.gates import MODELLED_GATES, bearing_gates, unfamiliar_gates
from placecheck.systems.kueue.integrations import NAMESPACE_NAME, system_namespaces
from placecheck.systems.kueue.later import intended_changes
from placecheck.systems.kueue.settings import HARMLESS_FIELDS, pods_ready, shares_fairly, waits_by_default

# These say which jobs are Kueue's and for how long it keeps them, and not where any goes.
_NO_BEARING = {"apiVersion", "namespace", "integrations", "objectRetentionPolicies", "manageJobsWithoutQueueName"}
_RESOURCES = {"excludeResourcePrefixes": [], "transformations": [], "quotaCheckStrategy": "BlockUndeclared"}
_REQUEUING = {"timestamp": "Eviction", "backoffBaseSeconds": 60, "backoffMaxSeconds": 3600}
_PODS_READY = {"enable": True, "blockAdmission": False, "requeuingStrategy": {}}
_PODS_READY_SECONDS = 1800


def _without(section: Obj, defaults: Obj) -> Obj:
    return {name: value for name, value in section.items() if value is not None and value != defaults.get(name)}


def _bearing_pods_ready(settings: Settings) -> Obj:
    section = dict(pods_ready(settings) or {})
    if section.get("recoveryTimeout") == section.get("timeout"):
        section.pop("recoveryTimeout", None)
    if waits_by_default(settings) and duration(section.get("timeout") or "0s") in (0, _PODS_READY_SECONDS):
        section.pop("timeout", None)
    section["requeuingStrategy"] = _without(section.get("requeuingStrategy") or {}, _REQUEUING)
    return _without(section, _PODS_READY)


def _spares_only_system_namespaces(config: Obj) -> bool:
    """Whether the selector of managed namespaces is the one that Kueue has anyway."""
    selector = config.get("managedJobsNamespaceSelector") or {}
    spared = system_namespaces(config)
    terms = ({"key": NAMESPACE_NAME, "operator": "NotIn", "values": values} for values in (spared, spared[::-1]))
    return any(selector == {"matchExpressions": [term]} for term in terms)


def _bearing_config(settings: Settings) -> Obj:
    """A field that placecheck has never heard of stays."""
    config = {name: value for name, value in settings.config.items() if name not in _NO_BEARING | HARMLESS_FIELDS}
    config["resources"] = _without(config.get("resources") or {}, _RESOURCES)
    config["waitForPodsReady"] = _bearing_pods_ready(settings)
    if not shares_fairly(settings):
        config.pop("fairSharing", None)
    if _spares_only_system_namespaces(settings.config):
        del config["managedJobsNamespaceSelector"]
    return _without(config, {"resources": {}, "waitForPodsReady": {}})


def _bearing(settings: Settings) -> Settings:
    return Settings(bearing_gates(settings), _bearing_config(settings))


DEFAULTS = Defaults(_bearing, MODELLED_GATES, unfamiliar_gates, intended_changes)
