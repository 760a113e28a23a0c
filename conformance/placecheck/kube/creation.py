"""What the API server gives a pod as it is created. A scheduler that reads only the template does not see this."""

from placecheck.kube.objects import Obj, Objects, RefusedError, dig, merged
from placecheck.kube.pods import as_created, requests_of
from placecheck.kube.quantity import spell


def with_pod_requests(spec: Obj) -> Obj:
    """Where the pod has a limit of its own and no request, it requests what its containers do, or else that limit.

    See https://kubernetes.io/docs/tasks/configure-pod-container/assign-pod-level-resources/
    """
    limits = dig(spec, "resources", "limits")
    if not limits:
        return spec
    of_containers = requests_of(merged(spec, {"resources": None, "overhead": None}))
    # Huge pages cannot be overcommitted, so for them the limit always counts.
    lower = {name: spell(name, of_containers[name]) for name in ("cpu", "memory") if name in of_containers}
    requests = limits | lower | dig(spec, "resources", "requests", default={})
    return merged(spec, {"resources": {"requests": requests}})


def class_scheduling(spec: Obj, objects: Objects) -> Obj:
    """The `nodeSelector` and `tolerations` that its RuntimeClass adds to a pod."""
    runtime_class = objects.named("RuntimeClass", spec.get("runtimeClassName") or "")
    scheduling: Obj = dig(runtime_class, "scheduling", default={})
    return scheduling


def _with_class_scheduling(spec: Obj, objects: Objects) -> Obj:
    """A pod that has a node is not refused for a conflict, because in a dump it may be older than its class."""
    scheduling = class_scheduling(spec, objects)
    if not scheduling:
        return spec
    selector, tolerations = spec.get("nodeSelector") or {}, spec.get("tolerations") or []
    added = scheduling.get("nodeSelector") or {}
    conflict = next((label for label, value in added.items() if selector.get(label, value) != value), None)
    if conflict and not spec.get("nodeName"):
        message = f"a pod's nodeSelector and that of RuntimeClass {spec['runtimeClassName']} differ in {conflict}"
        raise RefusedError(message, by_webhook=False)
    lacking = [each for each in scheduling.get("tolerations") or () if each not in tolerations]
    return merged(spec, {"nodeSelector": (added | selector) or None, "tolerations": (tolerations + lacking) or None})


def stored_spec(spec: Obj, objects: Objects, namespace: str) -> Obj:
    """The spec of a new pod, with all defaults. Raises RefusedError if it contradicts its RuntimeClass."""
    return _with_class_scheduling(as_created(with_pod_requests(spec), objects, namespace), objects)
