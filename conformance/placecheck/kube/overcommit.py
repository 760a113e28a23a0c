"""Pods that a scheduler would place, and that the API server would never let it see."""

from collections.abc import Iterator
from typing import Any

from placecheck.errors import Location, shown
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import dig, key_of, outermost


def _needs_a_limit(resource: str) -> bool:
    """Extended resources and huge pages cannot be overcommitted."""
    return resource.startswith("hugepages-") or ("/" in resource and "kubernetes.io/" not in resource)


def _unlimited(spec: Any) -> Iterator[Location]:
    """The requests of containers, at any depth, that lack the limit which they need."""
    for location, resources in outermost(spec, lambda data: isinstance(dig(data, "requests"), dict), ("spec",)):
        limits = dig(resources, "limits", default={})
        if location[-3:-2] in (("containers",), ("initContainers",)) and isinstance(limits, dict):
            lacking = (name for name in resources["requests"] if _needs_a_limit(name) and name not in limits)
            yield from ((*location, "requests", name) for name in lacking)


def requests_without_limits(manifests: Manifests) -> Iterator[str]:
    """A line for the first such request. Finding its line reads the file again, and one makes the point."""
    written = [obj for obj in manifests.objects if obj["kind"] != "Node" and "uid" not in obj["metadata"]]
    # A LimitRange may fill the limit in.
    if any(obj["kind"] == "LimitRange" for obj in manifests.objects):
        return
    for obj in (obj for obj in written if obj["kind"] != "Workload"):
        for location in _unlimited(obj.get("spec")):
            yield (
                f"{manifests.where(key_of(obj), location)}: {key_of(obj)} requests {shown(str(location[-1]))} "
                "without a limit, so an API server would refuse its pods; add a limit of the same amount"
            )
            return
