"""Pods that a scheduler would place, and that the API server would never let it see."""

from collections.abc import Iterator
from typing import Any

from placecheck.errors import Location, shown
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import dig, key_of


def _needs_a_limit(resource: str) -> bool:
    """Extended resources and huge pages cannot be overcommitted."""
    return resource.startswith("hugepages-") or ("/" in resource and "kubernetes.io/" not in resource)


def _unlimited(data: Any, location: Location) -> Iterator[Location]:
    if isinstance(data, list):
        for index, item in enumerate(data):
            yield from _unlimited(item, (*location, index))
    elif isinstance(data, dict) and location[-2:-1] in (("containers",), ("initContainers",)):
        requests, limits = (dig(data, "resources", side, default={}) for side in ("requests", "limits"))
        if isinstance(requests, dict) and isinstance(limits, dict):
            lacking = (name for name in requests if _needs_a_limit(name) and name not in limits)
            yield from ((*location, "resources", "requests", name) for name in lacking)
    elif isinstance(data, dict):
        for field, value in data.items():
            yield from _unlimited(value, (*location, field))


def requests_without_limits(manifests: Manifests) -> Iterator[str]:
    """A line for the first such request. Finding its line reads the file again, and one makes the point."""
    written = [obj for obj in manifests.objects if obj["kind"] != "Node" and "uid" not in obj["metadata"]]
    # A LimitRange may fill the limit in.
    if any(obj["kind"] == "LimitRange" for obj in manifests.objects):
        return
    for obj in (obj for obj in written if obj["kind"] != "Workload"):
        for location in _unlimited(obj.get("spec"), ("spec",)):
            yield (
                f"{manifests.where(key_of(obj), location)}: {key_of(obj)} requests {shown(str(location[-1]))} "
                "without a limit, so an API server would refuse its pods; add a limit of the same amount"
            )
            return
