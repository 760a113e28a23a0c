"""koord-scheduler's switches. A Settings' `config` holds them under the names of `Switches`."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from pydantic import Field

from placecheck.errors import FieldError
from placecheck.kube import shapes
from placecheck.kube.go_flags import spell_gates
from placecheck.kube.objects import Obj, dig, merged
from placecheck.kube.pods import KUBE_SCHEDULER
from placecheck.model.fields import Section, at, parse
from placecheck.model.releases import brought_by
from placecheck.model.steps import Settings
from placecheck.systems.koordinator import names
from placecheck.systems.koordinator.releases import FEATURES, GATES

CONFIG_KIND = "KubeSchedulerConfiguration"

# Each is named as Koordinator names the switch, so that a user whose cluster lacks it knows what to look for.
HINTS, TREE, PLANNING = "SchedulingHint", "enable-network-topology-manager", "awareNetworkTopology"
PREFERRED_NODES, MULTIPLES = "preferredNodeNames", "podCountMultiple"
ALL_FEATURES = frozenset({HINTS, TREE, PLANNING, PREFERRED_NODES, MULTIPLES})

# These concern quotas, reservations, devices, volumes and old API servers, all of which the reference refuses anyway.
_HARMLESS_GATES = {
    *("CompatibleCSIStorageCapacity", "CompatiblePodDisruptionBudget", "DisableCSIStorageCapacityInformer"),
    *("DisablePodDisruptionBudgetInformer", "DisableDynamicResourceAllocationInformer", "DevicePluginAdaption"),
    *("MultiQuotaTree", "DisableDefaultQuota", "SupportParentQuotaSubmitPod", "ElasticQuotaGuaranteeUsage"),
    *("ElasticQuotaIgnorePodOverhead", "ElasticQuotaIgnoreTerminatingPod", "ElasticQuotaImmediateIgnoreTerminatingPod"),
    *("LazyReservationRestore", "OmitNodeLabelsForReservation", "SkipReservationFitsNode"),
    *("CleanExpiredReservationAllocated", "SyncBarrier"),
}
# On a pod and a node that carry none of their data, these only score.
_KNOWN_PLUGINS = {
    *("Coscheduling", HINTS, "Reservation", "DefaultPreBind", "PrioritySort", "DefaultPreemption", "DefaultBinder"),
    *("LoadAwareScheduling", "NodeNUMAResource", "DeviceShare", "ElasticQuota"),
    *("NodeResourcesFitPlus", "ScarceResourceAvoidance"),
}
_PLUGINS = [{"name!": str}]
_ARGS = {
    "maxHintNodes": int,
    PLANNING: bool,
    "enablePreemption": bool,
    "defaultMatchPolicy": set(names.MATCH_POLICIES),
}
_READ = {HINTS: ("maxHintNodes",), "Coscheduling": ("enablePreemption", "defaultMatchPolicy")}
PROFILE = {
    "schedulerName": str,
    "plugins": {"*": {"enabled": _PLUGINS, "disabled": _PLUGINS}},
    "pluginConfig": [{"name!": str, "args": _ARGS}],
}
_CONFIGURATION = {"profiles!": [PROFILE], "podMaxBackoffSeconds": int, "extenders": list}


class Switches(Section):
    """The defaults are what placecheck starts a build with. A stock install has neither topology switch on."""

    hints: bool = True
    max_hint_nodes: Annotated[int, Field(ge=1, lt=2**31)] = 100
    topology_manager: bool = True
    aware_network_topology: bool = True
    enable_preemption: bool = False
    default_match_policy: names.MatchPolicy = "once-satisfied"


class Configuration(Switches):
    # The user's scheduling profile. Without one, Coscheduling and the hint are added to kube-scheduler's defaults.
    profile: Obj | None = None
    pod_max_backoff_seconds: int = 1
    extenders: bool = False

    @property
    def scheduler(self) -> str:
        return str(dig(self.profile, "schedulerName", default=names.SCHEDULER))


def configuration_of(settings: Settings) -> Configuration:
    configuration: Configuration = parse(Configuration, settings.config)
    return configuration


def plugin_args(profile: Obj, plugin: str) -> Obj:
    return next((each.get("args", {}) for each in profile.get("pluginConfig", ()) if each["name"] == plugin), {})


def enables(profile: Obj, point: str, plugin: str) -> bool:
    lists = (dig(profile, "plugins", each, "enabled", default=()) for each in (point, "multiPoint"))
    return any(each["name"] == plugin for listed in lists for each in listed)


def config_from(document: Obj) -> Obj:
    """What a KubeSchedulerConfiguration says, but for the switches that placecheck turns on."""
    shapes.check(document, _CONFIGURATION, spelling=True)
    profile = next((each for each in document["profiles"] if enables(each, "permit", "Coscheduling")), None)
    if profile is None:
        raise FieldError(("profiles",), "no profile enables Coscheduling at permit")
    config = {"profile": {"schedulerName": KUBE_SCHEDULER, **profile}}
    for index, each in enumerate(profile.get("pluginConfig", ())):
        stated = {name: dig(each, "args", name) for name in _READ.get(each["name"], ())}
        config = merged(config, stated)
        with at("profiles", document["profiles"].index(profile), "pluginConfig", index, "args"):
            parse(Configuration, config)
    return config | ({"extenders": True} if document.get("extenders") else {})


def _bearing_gates(gates: Mapping[str, bool]) -> dict[str, bool]:
    """Those that may make an answer differ from what it gives by default."""
    return {name: on for name, on in gates.items() if name not in _HARMLESS_GATES and GATES.get(name) != on}


def bearing(settings: Settings) -> Settings:
    return Settings(_bearing_gates(settings.gates), configuration_of(settings).model_dump(exclude_defaults=True))


def unknown_settings(settings: Settings) -> Iterator[str]:
    yield from (f"feature gate {each}" for each in spell_gates(_bearing_gates(settings.gates)))
    configuration = configuration_of(settings)
    if configuration.extenders:
        yield "the scheduler's extenders"
    if plugin_args(configuration.profile or {}, "ElasticQuota").get("defaultQuotaGroupMax"):
        yield "ElasticQuota's defaultQuotaGroupMax"
    for point, plugins in dig(configuration.profile, "plugins", default={}).items():
        if point not in ("score", "preScore"):
            enabled = {each["name"] for each in plugins.get("enabled", ())}
            yield from (f"the plugin {name} at {point}" for name in sorted(enabled - _KNOWN_PLUGINS))
        if point in ("multiPoint", "preFilter", "filter") and plugins.get("disabled"):
            yield f"a profile that disables plugins at {point}"


def features(version: str, running: Settings) -> frozenset[str]:
    switches = configuration_of(running)
    switched = {HINTS: switches.hints, TREE: switches.topology_manager, PLANNING: switches.aware_network_topology}
    return brought_by(version, FEATURES) | {name for name, on in switched.items() if on}
