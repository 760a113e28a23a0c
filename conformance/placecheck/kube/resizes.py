"""A pod in the middle of a resize. kube-scheduler's framework counts what it still holds; Kueue reads only its spec.

See https://kubernetes.io/docs/tasks/configure-pod-container/resize-container-resources/
"""

from placecheck.kube.memo import by_identity
from placecheck.kube.objects import Obj, condition, dig
from placecheck.kube.pods import Needs, read_needs
from placecheck.kube.quantity import exact

# The field of the status that reports on each list of containers.
_STATUSES = {"containers": "containerStatuses", "initContainers": "initContainerStatuses"}
_PENDING = "PodResizePending"


def _is_infeasible(pod: Obj) -> bool:
    return condition(pod, _PENDING).get("reason") == "Infeasible"


def _sidecars(spec: Obj) -> list[Obj]:
    return [each for each in spec["initContainers"] if each.get("restartPolicy") == "Always"]


def _holding(holder: Obj, status: Obj, pod: Obj) -> Obj:
    """A container or a pod's spec, with the most that it asks for, has been allotted or runs with as its requests.

    What it asks for does not count once its node has found that it can never have it.
    """
    if "resources" not in status:
        return holder
    resources = holder.get("resources") or {}
    asked = {} if _is_infeasible(pod) else {**resources.get("limits", {}), **resources.get("requests", {})}
    sizes = (asked, status.get("allocatedResources", {}), status["resources"].get("requests", {}))
    if asked and all(size == asked for size in sizes):
        return holder
    names = dict.fromkeys(name for size in sizes for name in size)
    most = {name: max((size[name] for size in sizes if name in size), key=exact) for name in names}
    return holder | {"resources": {"requests": most}}


@by_identity
def held_spec(pod: Obj, /) -> Obj:
    """The pod's spec, with the room that it holds in place of what it requests."""
    spec: Obj = pod["spec"]
    for field, reports in _STATUSES.items():
        statuses = {each.get("name"): each for each in dig(pod, "status", reports, default=())}
        if statuses and spec.get(field):
            if field == "initContainers":
                # Only a sidecar runs on, and can be resized.
                statuses = {each.get("name"): statuses.get(each.get("name"), {}) for each in _sidecars(spec)}
            containers = [_holding(each, statuses.get(each.get("name"), {}), pod) for each in spec[field]]
            spec = spec if containers == spec[field] else spec | {field: containers}
    if own := dig(spec, "resources", "requests"):
        # The status also sums up what only the containers request, which they have been counted for.
        held = _holding(spec, pod.get("status", {}), pod)["resources"]["requests"]
        spec = spec | {"resources": {"requests": {name: held.get(name, asked) for name, asked in own.items()}}}
    return spec


def held_needs(pod: Obj) -> Needs:
    return read_needs(held_spec(pod))


def is_resizing(pod: Obj) -> bool:
    return held_spec(pod) is not pod["spec"] and held_needs(pod).requests != read_needs(pod["spec"]).requests


def resize_status(pod: Obj) -> Obj:
    """As much of the status of a pod that is being resized as says what it holds."""

    def sizes(status: Obj) -> Obj:
        return {name: status[name] for name in ("name", "resources", "allocatedResources") if name in status}

    status = pod["status"]
    reports = {name: list(map(sizes, status[name])) for name in _STATUSES.values() if name in status}
    infeasible = {"conditions": [{"type": _PENDING, "status": "True", "reason": "Infeasible"}]}
    return sizes(status) | reports | (infeasible if _is_infeasible(pod) else {})
