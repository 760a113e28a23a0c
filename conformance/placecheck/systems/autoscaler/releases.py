"""The releases of Cluster Autoscaler that the reference predicts, and the release that brought each feature."""

from placecheck.model.releases import Release

_BUGS = frozenset({"autoscaler-9805", "autoscaler-batched-backoff", "autoscaler-dropped-booking"})

# Its gates are Kubernetes' own, and the reference knows none of them.
RELEASES = (Release("1.36.1", bugs=_BUGS),)
FEATURES = {"batches": "1.32.0", "no-retry": "1.32.0", "processor-instance": "1.33.0"}
