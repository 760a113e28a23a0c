"""Which changes the API server refuses to objects of its own kinds. Each check yields its objections."""

from collections.abc import Iterator

from placecheck.kube.objects import Obj, dig
from placecheck.kube.quantity import Resources, amounts

_RESIZABLE = ("cpu", "memory")


def _stated(container: Obj) -> tuple[Resources, Resources]:
    """Its requests and its limits. A limit stands in for a missing request."""
    requests, limits = (amounts(dig(container, "resources", part, default={})) for part in ("requests", "limits"))
    return {**limits, **requests}, limits


def _qos_class(pod: Obj) -> str:
    """Source: https://kubernetes.io/docs/concepts/workloads/pods/pod-qos/"""
    stated = map(_stated, (*pod["spec"].get("initContainers", ()), *pod["spec"]["containers"]))
    pairs = [(requests.get(name, 0), limits.get(name, 0)) for requests, limits in stated for name in _RESIZABLE]
    if not any(request or limit for request, limit in pairs):
        return "BestEffort"
    return "Guaranteed" if all(limit and request == limit for request, limit in pairs) else "Burstable"


def objections_to_resize(old: Obj, new: Obj) -> Iterator[str]:
    """Source: https://kubernetes.io/docs/tasks/configure-pod-container/resize-container-resources/#limitations"""
    if _qos_class(old) != _qos_class(new):
        yield f"its QOS class may not change, as here from {_qos_class(old)} to {_qos_class(new)}"
    for before, after in zip(old["spec"]["containers"], new["spec"]["containers"], strict=True):
        (earlier, _), (requests, limits) = _stated(before), _stated(after)
        for name, request in requests.items():
            if name not in _RESIZABLE and request != earlier.get(name):
                yield f"only cpu and memory can be resized, and not {name}"
            elif request > limits.get(name, request):
                yield f"its request for {name} would be above its limit"
