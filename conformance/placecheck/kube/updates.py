"""Which changes the API server refuses to objects of its own kinds. Each check yields its objections."""

from collections.abc import Iterator

from placecheck.kube.objects import Obj, dig
from placecheck.kube.quantity import Resources, amounts

_RESIZABLE = ("cpu", "memory")
# By kind, the fields that never change.
_IMMUTABLE = {
    "PriorityClass": ("value", "preemptionPolicy"),
    "RuntimeClass": ("handler",),
    "ResourceClaim": ("spec",),
    "ResourceClaimTemplate": ("spec",),
    "ResourceSlice": ("spec.driver", "spec.pool.name", "spec.nodeName"),
    "Job": ("spec.completionMode", "spec.podFailurePolicy", "spec.backoffLimitPerIndex", "spec.successPolicy"),
}
# What the API server takes for a field that is left out.
_DEFAULTS = {"preemptionPolicy": "PreemptLowerPriority", "spec.completionMode": "NonIndexed"}
_MUTABLE_IN_A_POD = {"activeDeadlineSeconds", "tolerations", "schedulingGates"}


def has_changed(field: str, old: Obj, new: Obj) -> bool:
    """Whether a field, given as `spec.name`, differs. An empty one is like one that is left out."""
    before, after = (dig(obj, *field.split(".")) or _DEFAULTS.get(field) for obj in (old, new))
    return bool(before != after)


def objections_to_update(old: Obj, new: Obj) -> Iterator[str]:
    yield from (f"{field} is immutable" for field in _IMMUTABLE.get(old["kind"], ()) if has_changed(field, old, new))
    if old["kind"] == "Pod":
        yield from _to_pod(old["spec"], new["spec"])
    elif old["kind"] == "Job":
        yield from _to_job(old, new)


def _to_pod(old: Obj, new: Obj) -> Iterator[str]:
    """Source: https://kubernetes.io/docs/concepts/workloads/pods/#pod-update-and-replacement"""

    def fixed(spec: Obj, field: str) -> object:
        if field not in ("containers", "initContainers"):
            return spec.get(field) or None
        return [each | {"image": None, "resources": _stated(each)} for each in spec.get(field, ())]

    # While it is gated, the choice of its node may still be narrowed.
    mutable = _MUTABLE_IN_A_POD | ({"nodeSelector", "affinity"} if old.get("schedulingGates") else set())
    for field in sorted((old.keys() | new.keys()) - mutable):
        if fixed(old, field) != fixed(new, field):
            yield f"pod updates may not change spec.{field}"
    if any(each not in new.get("tolerations", ()) for each in old.get("tolerations", ())):
        yield "spec.tolerations can only be added to"
    if any(each not in old.get("schedulingGates", ()) for each in new.get("schedulingGates", ())):
        yield "spec.schedulingGates can only be removed"
    if "nodeSelector" in mutable and not old.get("nodeSelector", {}).items() <= new.get("nodeSelector", {}).items():
        yield "spec.nodeSelector can only be added to"


def _to_job(old: Obj, new: Obj) -> Iterator[str]:
    """Source: https://kubernetes.io/docs/concepts/workloads/controllers/job/#mutable-scheduling-directives"""
    spec = new["spec"]
    if has_changed("spec.template", old, new) and not old["spec"].get("suspend"):
        yield "spec.template is immutable while the Job is not suspended"
    is_elastic = spec.get("completionMode") == "Indexed" and spec.get("completions") == spec.get("parallelism", 1)
    if has_changed("spec.completions", old, new) and not is_elastic:
        yield "spec.completions can change only in an Indexed Job, and together with spec.parallelism"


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
