"""Which of Kueue's feature gates bear on placement, and which of those the reference follows."""

import re
from collections.abc import Iterator

from placecheck.errors import nearest
from placecheck.model.releases import Release
from placecheck.model.steps import Settings
from placecheck.model.versions import version_of
from placecheck.systems.kueue.releases import RELEASES

# The reference follows these at either value, in a release that has them. It knows the others only at their defaults.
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
        "RecomputeAssignmentUponPreemptionTargetsOverlap",
        "PrioritizePreemptorWorkloads",
        *("FairSharingPreemptWithinNominal", "FairSharingPrioritizeNonBorrowing"),
    }
)
# These concern metrics, serving, or features that the reference refuses anyway.
_UNRELATED = re.compile(r"MultiKueue.*|KueueDRA.*|.*Metric.*|VisibilityOnDemand|TLSOptions|ObjectRetentionPolicies")
# These are meant to change only speed or wording. Yet their code runs for every job, and a fault in it can show.
_NEUTRAL = re.compile(
    r"TASCach.*|UnadmittedWorkloads.*|VectorizedResourceRequests|ShortWorkloadNames|WorkloadRequestUseMergePatch"
)


def release_of(settings: Settings) -> Release:
    return settings.release or RELEASES[-1]


def has_reached(settings: Settings, version: str) -> bool:
    """Whether the release has a change that came with this version, and that no gate guards."""
    return version_of(release_of(settings).version).has_reached(version_of(version))


def is_on(settings: Settings, gate: str) -> bool:
    """What a gate brings is off in a release that does not have the gate."""
    return settings.gates.get(gate, release_of(settings).gates.get(gate, False))


def _is_unrelated(settings: Settings, gate: str) -> bool:
    """The gates of fair sharing do nothing unless the configuration has a section for that."""
    if "FairSharing" in gate:
        return not {"fairSharing", "admissionFairSharing"} & settings.config.keys()
    return bool(_UNRELATED.fullmatch(gate))


def bearing_gates(settings: Settings) -> dict[str, bool]:
    """Those that may make an answer differ from what the release gives by default."""
    defaults = release_of(settings).gates
    return {
        name: on
        for name, on in settings.gates.items()
        if defaults.get(name) != on and not _is_unrelated(settings, name) and not _NEUTRAL.fullmatch(name)
    }


def unknown_gates(settings: Settings) -> Iterator[str]:
    """In words, those that may change an answer in a way that the reference cannot follow."""
    release = release_of(settings)
    for name, on in bearing_gates(settings).items():
        gate = f"feature gate {name}={str(on).lower()}"
        if name not in MODELLED_GATES:
            meant = nearest(name, release.gates, likeness=0.9)
            yield f"{gate} (did you mean {meant}?)" if meant and meant != name else gate
        elif name not in release.gates:
            yield f"{gate} in {release.version}, which has no such gate"


def unfamiliar_gates(own: Settings) -> list[str]:
    """Of a build's defaults, the gates that are on, unlike in the release, and that the reference cannot follow."""
    newly_on = (name for name, on in own.gates.items() if on and not release_of(own).gates.get(name))
    return sorted(name for name in newly_on if name not in MODELLED_GATES and not _is_unrelated(own, name))
