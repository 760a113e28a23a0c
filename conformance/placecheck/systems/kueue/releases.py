"""The releases of Kueue that the reference predicts, and what tells of each feature: a release, or a gate."""

from placecheck.model.releases import Release


def _gates(on: str, off: str) -> dict[str, bool]:
    return dict.fromkeys(on.split(), True) | dict.fromkeys(off.split(), False)


# What every listed release has alike.
_GATES = _gates(
    on="""
    AdmissionFairSharing AssignQueueLabelsForPods CleanupProvisioningRequestsOnEviction
    DeferRayServiceFinalizationForRedisCleanup ElasticJobsViaWorkloadSlices FairSharingPreemptWithinNominal
    FairSharingPrioritizeNonBorrowing FinishOrphanedWorkloads FlavorFungibility FlavorFungibilityPreserveScanProgress
    HierarchicalCohorts KueueDRAIntegration KueueDRARejectWorkloadsWhenDRADisabled LWSImmutableGroupSize
    LocalQueueMetrics ManagedJobsNamespaceSelectorAlwaysRespected MetricForWorkloadCreationLatency MetricsForCohorts
    MultiKueue MultiKueueAdaptersForCustomJobs MultiKueueRedoAdmissionOnEvictionInWorker MultiKueueRemoteSpecSync
    MultiKueueWaitForWorkloadAdmitted ObjectRetentionPolicies PartialAdmission PodIntegrationValidateGroupOwner
    PrioritySortingWithinCohort PropagateBatchJobLabelsToWorkload ReclaimablePods RemoveFinalizersWithStrictPatch
    SchedulingEquivalenceHashing SkipAncestorCheckForDeletedWorkloads SkipFinalizersForPodsSuspendedByParent
    TASCacheNodeMatchResults TASCachingRemainingResources TASFailedNodeReplacement TASFailedNodeReplacementFailFast
    TASHandleOverlappingFlavors TASProfileMixed TASRecomputeAssignmentWithinSchedulingCycle TASReplaceNodeOnNodeTaints
    TASReplaceNodeOnPodTermination TASValidateWorkloadSliceSize TLSOptions TopologyAwareScheduling
    ValidateRayAndSparkJobUpdates VectorizedResourceRequests VisibilityOnDemand WorkloadIdentifierAnnotations
    WorkloadValidateResourcesAreNonNegative WorkloadValidationForPodSetMetadata
    """,
    off="""
    ConcurrentAdmission CustomMetricLabels ElasticJobsViaWorkloadSlicesWithTAS FailureRecoveryPolicy
    FastQuotaReleaseInPodIntegration MultiKueueAllowInsecureKubeconfigs MultiKueueClusterProfile
    MultiKueueManagerQuotaAutomation MultiKueueOrchestratedPreemption PrioritizePreemptorWorkloads PriorityBoost
    RecomputeAssignmentUponPreemptionTargetsOverlap RejectUpdatesToCQWithInvalidOnFlavors SchedulerLongRequeueInterval
    SchedulerTimestampPreemptionBuffer ShortWorkloadNames SparkApplicationIntegration TASBalancedPlacement
    TASCacheTopologyTree TASRespectNodeAffinityPreferred UnadmittedWorkloadsExplicitStatus
    UnadmittedWorkloadsObservability WorkloadPriorityClassDefaulting WorkloadRequestUseMergePatch
    """,
)
# What only one of them has, or has so.
_V0_18_GATES = _gates(
    on="""
    LendingLimit LocalQueueDefaulting MultiKueueBatchJobWithManagedBy SanitizePodSets
    TASReplaceNodeDueToNotReadyOverFixedTime
    """,
    off="""
    AdmissionGatedBy DRAExtendedResources DynamicResourceAllocation KueueDRAIntegrationExtendedResource
    KueueDRAIntegrationPartitionableDevices QuotaCheckStrategy SkipReassignmentForPodOwnedWorkloads
    TASMultiLayerTopology
    """,
)
_V0_19_GATES = _gates(
    on="""
    AdmissionGatedBy KueueDRAIntegrationExtendedResource KueueDRAIntegrationPartitionableDevices
    MultiKueueIncrementalDispatcherConfig MultiKueueIncrementalDispatcherRespectConfigOrder QuotaCheckStrategy
    SkipReassignmentForPodOwnedWorkloads TASAssignmentsEncodingByHostnamePrefix TASMultiLayerTopology
    """,
    off="""
    DisableWaitForPodsReady KueueDRAIntegrationConsumableCapacity MultiKueueKubeConfigPathValidation
    SchedulerLibraryIntegration TASReplaceNodeDueToNotReadyOverFixedTime
    """,
)

_BUGS = """
    kueue-10076 kueue-10824 kueue-14304 kueue-14917 kueue-15020 kueue-15219 kueue-15262 kueue-15277 kueue-15365
    kueue-15373 kueue-15579 kueue-16132 kueue-16273 kueue-16321 kueue-3658 kueue-15277-rest kueue-6957-one-host
    kueue-14154 kueue-14393 kueue-14437 kueue-14609 kueue-9529
    kueue-6868 kueue-6957 kueue-8471-trainjob kueue-annotated-pod kueue-balanced-layers kueue-grouped-ranks
    kueue-no-retry-across-queues kueue-partial-slice kueue-pod-group-ranks kueue-pod-of-a-removed-node
    kueue-no-retry-after-priority kueue-no-retry-from-stopped-queue kueue-requests-nothing kueue-scans-out-of-step
    kueue-admitted-without-replicas kueue-never-reactivated kueue-replacement-after-reclaim
    kueue-replacement-splits-a-layer kueue-13662 kueue-overtaken-by-usage kueue-preemption-ring
    kueue-room-held-in-vain kueue-several-leaders kueue-slices-alone kueue-stuck-head kueue-skipped-head
    kueue-gated-elastic-job
"""
_V0_18_BUGS = "kueue-12980 kueue-13043"
_V0_19_BUGS = """
    kueue-swapped-pod-sets kueue-evicted-while-growing kueue-14438 kueue-15455
    kueue-15630 kueue-replaced-by-itself
"""

RELEASES = (
    Release("v0.18.6", _GATES | _V0_18_GATES, frozenset(_BUGS.split() + _V0_18_BUGS.split())),
    Release("v0.19.2", _GATES | _V0_19_GATES, frozenset(_BUGS.split() + _V0_19_BUGS.split())),
)

# The first release that has each feature on by default. That of v0.20.0 was only read.
FEATURES = {
    **dict.fromkeys(("taint-replacement", "runtime-patches", "ray-service"), "v0.17.0"),
    **dict.fromkeys(("layers", "many-pod-sets", "prefix-encoding"), "v0.19.0"),
    **dict.fromkeys(("host-ports", "virtual-pods", "all-level-feasibility", "grouped-slices"), "v0.20.0"),
    **dict.fromkeys(("partial-slices", "mutable-flavors", "mutable-levels"), "v0.20.0"),
}
# A build has each of these while the gate is on.
GATED = {
    "layers": "TASMultiLayerTopology",
    "taint-replacement": "TASReplaceNodeOnNodeTaints",
    "prefix-encoding": "TASAssignmentsEncodingByHostnamePrefix",
    "all-level-feasibility": "TASNodeFeasibilityForAllLevels",
    "grouped-slices": "TASGroupedPodSetSlicing",
    "multiple-replacements": "TASReplaceMultipleFailedNodes",
    "partial-slices": "TASPartialSlices",
}
ALL_FEATURES = frozenset({*GATED, *FEATURES})
