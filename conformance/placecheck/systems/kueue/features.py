"""What only some builds of Kueue have, and what a release or a gate tells of that."""

from collections.abc import Mapping

from placecheck.model.versions import version_of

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
# What each release brought, and has on by default. That of v0.20.0 was only read.
_BROUGHT_BY = {
    "v0.17.0": ("taint-replacement", "runtime-patches"),
    "v0.19.0": ("layers", "many-pod-sets", "prefix-encoding"),
    "v0.20.0": ("host-ports", "virtual-pods", "all-level-feasibility", "grouped-slices", "partial-slices"),
}
ALL_FEATURES = frozenset(GATED).union(*_BROUGHT_BY.values())


def known_features(version: str, gates: Mapping[str, bool]) -> frozenset[str]:
    """What the releases that a build has reached are known to have, and what its gates add to that or take away."""
    own = version_of(version)
    reached = [release for release in _BROUGHT_BY if own.has_reached(version_of(release))]
    released = {feature for release in reached for feature in _BROUGHT_BY[release]}
    switched = {feature: gates[gate] for feature, gate in GATED.items() if gate in gates}
    return frozenset(feature for feature in ALL_FEATURES if switched.get(feature, feature in released))
