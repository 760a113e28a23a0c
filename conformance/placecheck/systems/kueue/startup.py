"""The settings with which Kueue refuses to start.

Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/config/validation.go
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from placecheck.errors import unknown
from placecheck.kube.durations import duration
from placecheck.kube.objects import Obj, dig
from placecheck.kube.selectors import selects
from placecheck.model.steps import Settings
from placecheck.systems.kueue.devices.mappings import SOURCE_GATES, sources_of
from placecheck.systems.kueue.gates import has_reached, is_on, release_of
from placecheck.systems.kueue.integrations import FRAMEWORKS, NAMESPACE_NAME, managed_namespaces, system_namespaces
from placecheck.systems.kueue.settings import pods_ready, waits_by_default
from placecheck.systems.kueue.sharing import objections_to_sharing

# For each gate, those that cannot be on without it.
_NEEDED_BY = {
    "TopologyAwareScheduling": """
        ElasticJobsViaWorkloadSlicesWithTAS TASBalancedPlacement TASFailedNodeReplacement TASHandleOverlappingFlavors
        TASMultiLayerTopology TASProfileMixed TASRecomputeAssignmentWithinSchedulingCycle TASReplaceNodeOnNodeTaints
        TASRespectNodeAffinityPreferred
    """,
    "TASFailedNodeReplacement": """
        TASFailedNodeReplacementFailFast TASReplaceNodeDueToNotReadyOverFixedTime TASReplaceNodeOnPodTermination
    """,
    "ElasticJobsViaWorkloadSlices": "ElasticJobsViaWorkloadSlicesWithTAS",
    "UnadmittedWorkloadsObservability": "UnadmittedWorkloadsExplicitStatus",
    "KueueDRAIntegration": """
        KueueDRAIntegrationConsumableCapacity KueueDRAIntegrationExtendedResource
        KueueDRAIntegrationPartitionableDevices
    """,
}
# The gates that can only have their default, by the first listed release in which that is so.
_LOCKED_SINCE = {
    "v0.18.0": """
        DRAExtendedResources DynamicResourceAllocation HierarchicalCohorts LendingLimit LocalQueueDefaulting
        MultiKueueBatchJobWithManagedBy MultiKueueRedoAdmissionOnEvictionInWorker MultiKueueWaitForWorkloadAdmitted
        ObjectRetentionPolicies PropagateBatchJobLabelsToWorkload SanitizePodSets SkipFinalizersForPodsSuspendedByParent
    """,
    "v0.19.0": "ManagedJobsNamespaceSelectorAlwaysRespected MultiKueueAllowInsecureKubeconfigs",
}


def objections_to_start(settings: Settings) -> Iterator[str]:
    """In words, each reason for which Kueue would exit. What placecheck never reads is left to Kueue to check."""
    yield from _to_gates(settings)
    yield from _to_integrations(settings)
    yield from _to_resources(settings)
    yield from objections_to_sharing(settings)
    for name in system_namespaces(settings.config):
        if selects(managed_namespaces(settings.config), {NAMESPACE_NAME: name}):
            yield f"managedJobsNamespaceSelector must leave out namespace {name}"
    waiting = pods_ready(settings)
    if waiting is not None and not waits_by_default(settings) and not duration(waiting.get("timeout", "0")):
        yield "waitForPodsReady without a timeout is allowed only from v0.19 on"


def _to_gates(settings: Settings) -> Iterator[str]:
    defaults = release_of(settings).gates
    locked = (gate for since, gates in _LOCKED_SINCE.items() if has_reached(settings, since) for gate in gates.split())
    for gate in locked:
        if gate in defaults and is_on(settings, gate) != defaults[gate]:
            yield f"the feature gate {gate} is locked to {str(defaults[gate]).lower()}"
    for needed, gates in _NEEDED_BY.items():
        for gate in gates.split():
            if is_on(settings, gate) and not is_on(settings, needed):
                yield f"the feature gate {gate} needs {needed}"


def _repeated(field: str, values: Sequence[str]) -> Iterator[str]:
    return (f"{field} has {value!r} twice" for value, count in Counter(values).items() if count > 1)


def _to_integrations(settings: Settings) -> Iterator[str]:
    section: Obj = settings.config.get("integrations", {})
    frameworks, external = section.get("frameworks", ()), section.get("externalFrameworks", ())
    for name in frameworks:
        if name not in FRAMEWORKS.values():
            yield f"integrations.frameworks: {unknown('framework', name, FRAMEWORKS.values())}"
    if FRAMEWORKS["SparkApplication"] in frameworks and not is_on(settings, "SparkApplicationIntegration"):
        yield "the framework of SparkApplications needs the feature gate SparkApplicationIntegration"
    for name in external:
        if name.count(".") < 2:
            yield f"integrations.externalFrameworks: expected Kind.version.group, not {name!r}"
    yield from _repeated("integrations", [*frameworks, *external])


def _to_resources(settings: Settings) -> Iterator[str]:
    section: Obj = dig(settings.config, "resources", default={})
    yield from _repeated("resources.transformations", [each["input"] for each in section.get("transformations", ())])
    ignores = section.get("quotaCheckStrategy") == "IgnoreUndeclared" and is_on(settings, "QuotaCheckStrategy")
    if ignores and section.get("excludeResourcePrefixes"):
        yield "resources.excludeResourcePrefixes cannot stand beside the quotaCheckStrategy IgnoreUndeclared"
    for kind, gate in SOURCE_GATES.items():
        if any(source.kind == kind for source in sources_of(settings)) and not is_on(settings, gate):
            yield f"a {kind} among the sources of resources.deviceClassMappings needs the feature gate {gate}"
