"""What only some builds of Kueue have, and what a release or a gate tells of that."""

from collections.abc import Mapping

from placecheck.model.releases import brought_by
from placecheck.systems.kueue.releases import FEATURES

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


def known_features(version: str, gates: Mapping[str, bool]) -> frozenset[str]:
    """What the releases that a build has reached are known to have, and what its gates add to that or take away."""
    released = brought_by(version, FEATURES)
    switched = {feature: gates[gate] for feature, gate in GATED.items() if gate in gates}
    return frozenset(feature for feature in ALL_FEATURES if switched.get(feature, feature in released))
