"""The releases of Koordinator that the reference predicts, and the release that brought each feature."""

from placecheck.model.releases import Release

# The reference knows these only at their defaults.
GATES = {
    "ResizePod": False,
    "DynamicSchedulerCheck": True,
    "CSIStorageCapacity": True,
    "GenericEphemeralVolume": True,
    "PodDisruptionBudget": True,
}
_BUGS = frozenset({"koordinator-ranks-by-name", "koordinator-merged-domains", "koordinator-stranded-pods"})

RELEASES = (Release("v1.8.0", GATES, _BUGS),)
FEATURES = {"preferredNodeNames": "v1.8.0", "podCountMultiple": "v1.8.0"}
