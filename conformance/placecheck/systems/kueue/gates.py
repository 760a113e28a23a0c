"""Kueue's feature gates: the defaults of v0.19.2, and which of them bear on placement."""

import re
from collections.abc import Mapping

from placecheck.errors import nearest

_ON = """
    AdmissionFairSharing AdmissionGatedBy AssignQueueLabelsForPods CleanupProvisioningRequestsOnEviction
    DeferRayServiceFinalizationForRedisCleanup ElasticJobsViaWorkloadSlices FairSharingPreemptWithinNominal
    FairSharingPrioritizeNonBorrowing FinishOrphanedWorkloads FlavorFungibility
    FlavorFungibilityPreserveScanProgress HierarchicalCohorts KueueDRAIntegration
    KueueDRAIntegrationExtendedResource KueueDRAIntegrationPartitionableDevices
    KueueDRARejectWorkloadsWhenDRADisabled LWSImmutableGroupSize LocalQueueMetrics
    ManagedJobsNamespaceSelectorAlwaysRespected MetricForWorkloadCreationLatency MetricsForCohorts MultiKueue
    MultiKueueAdaptersForCustomJobs MultiKueueIncrementalDispatcherConfig
    MultiKueueIncrementalDispatcherRespectConfigOrder MultiKueueRedoAdmissionOnEvictionInWorker
    MultiKueueRemoteSpecSync MultiKueueWaitForWorkloadAdmitted ObjectRetentionPolicies PartialAdmission
    PodIntegrationValidateGroupOwner PrioritySortingWithinCohort PropagateBatchJobLabelsToWorkload
    QuotaCheckStrategy ReclaimablePods RemoveFinalizersWithStrictPatch SchedulingEquivalenceHashing
    SkipAncestorCheckForDeletedWorkloads SkipFinalizersForPodsSuspendedByParent SkipReassignmentForPodOwnedWorkloads
    TASAssignmentsEncodingByHostnamePrefix TASCacheNodeMatchResults TASCachingRemainingResources
    TASFailedNodeReplacement TASFailedNodeReplacementFailFast TASHandleOverlappingFlavors TASMultiLayerTopology
    TASProfileMixed TASRecomputeAssignmentWithinSchedulingCycle TASReplaceNodeOnNodeTaints
    TASReplaceNodeOnPodTermination TASValidateWorkloadSliceSize TLSOptions TopologyAwareScheduling
    ValidateRayAndSparkJobUpdates VectorizedResourceRequests VisibilityOnDemand WorkloadIdentifierAnnotations
    WorkloadValidateResourcesAreNonNegative WorkloadValidationForPodSetMetadata
"""
_OFF = """
    ConcurrentAdmission CustomMetricLabels DisableWaitForPodsReady ElasticJobsViaWorkloadSlicesWithTAS
    FailureRecoveryPolicy FastQuotaReleaseInPodIntegration KueueDRAIntegrationConsumableCapacity
    MultiKueueAllowInsecureKubeconfigs MultiKueueClusterProfile MultiKueueKubeConfigPathValidation
    MultiKueueManagerQuotaAutomation MultiKueueOrchestratedPreemption PrioritizePreemptorWorkloads PriorityBoost
    RecomputeAssignmentUponPreemptionTargetsOverlap RejectUpdatesToCQWithInvalidOnFlavors
    SchedulerLibraryIntegration SchedulerLongRequeueInterval SchedulerTimestampPreemptionBuffer ShortWorkloadNames
    SparkApplicationIntegration TASBalancedPlacement TASCacheTopologyTree TASReplaceNodeDueToNotReadyOverFixedTime
    TASRespectNodeAffinityPreferred UnadmittedWorkloadsExplicitStatus UnadmittedWorkloadsObservability
    WorkloadPriorityClassDefaulting WorkloadRequestUseMergePatch
"""
DEFAULT_GATES = dict.fromkeys(_ON.split(), True) | dict.fromkeys(_OFF.split(), False)

# The reference follows these at either value. The others it knows only at their defaults.
MODELLED_GATES = frozenset(
    {
        *("ElasticJobsViaWorkloadSlices", "ElasticJobsViaWorkloadSlicesWithTAS", "FlavorFungibility"),
        *("PartialAdmission", "PrioritySortingWithinCohort", "QuotaCheckStrategy", "ReclaimablePods"),
        *("SchedulingEquivalenceHashing", "SkipReassignmentForPodOwnedWorkloads", "DisableWaitForPodsReady"),
        *("TASAssignmentsEncodingByHostnamePrefix", "TASBalancedPlacement", "TASCacheNodeMatchResults"),
        *("TASFailedNodeReplacement", "TASFailedNodeReplacementFailFast", "TASHandleOverlappingFlavors"),
        *("TASMultiLayerTopology", "TASProfileMixed", "TASRecomputeAssignmentWithinSchedulingCycle"),
        *("TASReplaceNodeDueToNotReadyOverFixedTime", "TASReplaceNodeOnNodeTaints", "TASReplaceNodeOnPodTermination"),
        *("TASRespectNodeAffinityPreferred", "TASValidateWorkloadSliceSize", "SchedulerLibraryIntegration"),
    }
)
# These concern metrics, serving, or features that the reference refuses anyway.
_UNRELATED = re.compile(
    r"MultiKueue.*|KueueDRA.*|.*Metric.*|.*FairSharing.*|VisibilityOnDemand|TLSOptions|ObjectRetentionPolicies"
)
# These are meant to change only speed or wording. Yet their code runs for every job, and a fault in it can show.
_NEUTRAL = re.compile(
    r"TASCach.*|UnadmittedWorkloads.*|VectorizedResourceRequests|ShortWorkloadNames|WorkloadRequestUseMergePatch"
)


def bearing_gates(gates: Mapping[str, bool]) -> dict[str, bool]:
    """Those that may make an answer differ from what v0.19.2 gives by default."""
    return {
        name: on
        for name, on in gates.items()
        if DEFAULT_GATES.get(name) != on and not _UNRELATED.fullmatch(name) and not _NEUTRAL.fullmatch(name)
    }


def spelled(gate: str, on: bool) -> str:
    """A gate for a message, with the name that may have been meant."""
    meant = nearest(gate, DEFAULT_GATES, likeness=0.9)
    return f"feature gate {gate}={str(on).lower()}" + (f" (did you mean {meant}?)" if meant and meant != gate else "")


def unfamiliar_gates(defaults: Mapping[str, bool]) -> list[str]:
    """Of a build's defaults, the gates that are on, that v0.19.2 has not on, and that the reference cannot follow."""
    newly_on = (name for name, on in defaults.items() if on and not DEFAULT_GATES.get(name))
    return sorted(name for name in newly_on if name not in MODELLED_GATES and not _UNRELATED.fullmatch(name))
