"""The rows of the feature gates of every listed release. A standing is that of a gate at the value it lacks by default.

Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/features/kube_features.go
"""

from placecheck.systems.kueue.fields.rows import Row, harmless, modelled, refused

_MODELLED = """
    AdmissionFairSharing AdmissionGatedBy DisableWaitForPodsReady ElasticJobsViaWorkloadSlices
    ElasticJobsViaWorkloadSlicesWithTAS FairSharingPreemptWithinNominal FairSharingPrioritizeNonBorrowing
    FlavorFungibility KueueDRAIntegration KueueDRAIntegrationConsumableCapacity KueueDRAIntegrationExtendedResource
    KueueDRAIntegrationPartitionableDevices KueueDRARejectWorkloadsWhenDRADisabled PartialAdmission
    PrioritizePreemptorWorkloads PrioritySortingWithinCohort QuotaCheckStrategy ReclaimablePods
    RecomputeAssignmentUponPreemptionTargetsOverlap SchedulerLibraryIntegration SchedulingEquivalenceHashing
    SkipReassignmentForPodOwnedWorkloads SparkApplicationIntegration TASAssignmentsEncodingByHostnamePrefix
    TASBalancedPlacement TASCacheNodeMatchResults TASFailedNodeReplacement TASFailedNodeReplacementFailFast
    TASHandleOverlappingFlavors TASMultiLayerTopology TASProfileMixed TASRecomputeAssignmentWithinSchedulingCycle
    TASReplaceNodeDueToNotReadyOverFixedTime TASReplaceNodeOnNodeTaints TASReplaceNodeOnPodTermination
    TASRespectNodeAffinityPreferred TASValidateWorkloadSliceSize WorkloadValidateResourcesAreNonNegative
"""
# By the reason.
_HARMLESS = {
    "it concerns only MultiKueue, and an AdmissionCheck for that is refused": """
        MultiKueue MultiKueueAdaptersForCustomJobs MultiKueueAllowInsecureKubeconfigs MultiKueueBatchJobWithManagedBy
        MultiKueueClusterProfile MultiKueueIncrementalDispatcherConfig MultiKueueIncrementalDispatcherRespectConfigOrder
        MultiKueueKubeConfigPathValidation MultiKueueManagerQuotaAutomation MultiKueueOrchestratedPreemption
        MultiKueueRedoAdmissionOnEvictionInWorker MultiKueueRemoteSpecSync MultiKueueWaitForWorkloadAdmitted
    """,
    "it changes what Kueue reports, or how it serves": """
        AssignQueueLabelsForPods CustomMetricLabels LocalQueueMetrics MetricForWorkloadCreationLatency MetricsForCohorts
        ShortWorkloadNames TLSOptions UnadmittedWorkloadsExplicitStatus UnadmittedWorkloadsObservability
        VisibilityOnDemand
    """,
    "it changes how fast Kueue works, or how it writes": """
        TASCacheTopologyTree TASCachingRemainingResources VectorizedResourceRequests WorkloadRequestUseMergePatch
    """,
    "it only lets Kueue delete what holds nothing": "ObjectRetentionPolicies",
}
_REFUSED = """
    CleanupProvisioningRequestsOnEviction ConcurrentAdmission DRAExtendedResources
    DeferRayServiceFinalizationForRedisCleanup DynamicResourceAllocation FailureRecoveryPolicy
    FastQuotaReleaseInPodIntegration FinishOrphanedWorkloads FlavorFungibilityPreserveScanProgress HierarchicalCohorts
    LWSImmutableGroupSize LendingLimit LocalQueueDefaulting ManagedJobsNamespaceSelectorAlwaysRespected
    PodIntegrationValidateGroupOwner PriorityBoost PropagateBatchJobLabelsToWorkload
    RejectUpdatesToCQWithInvalidOnFlavors RemoveFinalizersWithStrictPatch SanitizePodSets SchedulerLongRequeueInterval
    SchedulerTimestampPreemptionBuffer SkipAncestorCheckForDeletedWorkloads SkipFinalizersForPodsSuspendedByParent
    TopologyAwareScheduling ValidateRayAndSparkJobUpdates WorkloadIdentifierAnnotations WorkloadPriorityClassDefaulting
    WorkloadValidationForPodSetMetadata
"""

GATES: dict[str, Row] = {
    **{name: modelled(bool) for name in _MODELLED.split()},
    **{name: harmless(why, bool) for why, names in _HARMLESS.items() for name in names.split()},
    **{name: refused(f"feature gate {name}", bool) for name in _REFUSED.split()},
}
