"""The settings with which a step may start Kueue, and those with which Kueue refuses to start."""

from collections.abc import Iterator, Mapping

from placecheck.errors import FieldError
from placecheck.kube.objects import Obj, dig
from placecheck.model.fields import only
from placecheck.model.steps import Settings
from placecheck.systems.kueue.gates import is_on
from placecheck.systems.kueue.settings import CONFIG_FIELDS, settings_of
from placecheck.systems.kueue.sharing import objections_to_sharing

# placecheck suits a scenario's namespaces, pods and stand-ins to these as it sets the cluster up.
_FIXED_FIELDS = (
    ("apiVersion",),
    ("manageJobsWithoutQueueName",),
    ("managedJobsNamespaceSelector",),
    ("objectRetentionPolicies",),
    ("waitForPodsReady", "blockAdmission"),
    ("waitForPodsReady", "enable"),
)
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


def restart_settings(config: Obj, gates: Mapping[str, bool]) -> Settings:
    only(config, CONFIG_FIELDS)
    settings = settings_of(config, gates)
    for path in _FIXED_FIELDS:
        if path[-1] in dig(config, *path[:-1], default={}):
            raise FieldError(path, "a step cannot change this; set it under `kueue.config`")
    return settings


def unmet_needs(settings: Settings) -> Iterator[str]:
    """In words, what keeps Kueue from starting, such as a gate that is on without one that it needs.

    Source: `LoadAndValidateFeatureGates`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/config/validation.go#L641
    """
    yield from objections_to_sharing(settings)
    for needed, gates in _NEEDED_BY.items():
        for gate in gates.split():
            if is_on(settings, gate) and not is_on(settings, needed):
                yield f"the feature gate {gate} needs {needed}"
