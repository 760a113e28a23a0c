"""What a pod costs, and which nodes it can run on."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from placecheck.kube.memo import by_identity
from placecheck.kube.nodes import CORDON, Node
from placecheck.kube.objects import Obj, Objects, annotations_of, dig, holds
from placecheck.kube.ports import HostPort, on_host_network, ports_of
from placecheck.kube.quantity import Resources, exact, rounded
from placecheck.kube.selectors import has_labels, spell_taint, term_matches, untolerated

KUBE_SCHEDULER = "default-scheduler"
# On a pod that stays Terminating when its operator or a scheduler deletes it.
SLOW_TO_STOP = "placecheck.test/slow-to-stop"
# On a pod of a dump that comes with its node, in place of the owner that said so.
WITH_ITS_NODE = "placecheck.test/with-its-node"
_SYSTEM_PRIORITIES = {"system-cluster-critical": 2_000_000_000, "system-node-critical": 2_000_001_000}

_Exact = dict[str, Fraction]


@dataclass(frozen=True, slots=True)
class Needs:
    """What one pod asks of a node."""

    requests: Resources
    selector: Mapping[str, str] = field(default_factory=dict)
    # Required node affinity: one of these terms must match. None if there is no such requirement.
    terms: Sequence[Obj] | None = None
    preferences: Sequence[Obj] = ()
    tolerations: Sequence[Obj] = ()
    ports: tuple[HostPort, ...] = ()

    @property
    def cost(self) -> Resources:
        """The requests, and the pod slot that every pod takes."""
        return {**self.requests, "pods": 1}

    def given(self, selector: Mapping[str, str], tolerations: Sequence[Obj]) -> "Needs":
        """These needs once a scheduler has added to the pod's node selector and tolerations."""
        return replace(self, selector={**self.selector, **selector}, tolerations=(*self.tolerations, *tolerations))

    def mismatch(self, node: Node) -> str | None:
        """Why the node's labels do not suit the pod, if they do not."""
        if self.selector and not has_labels(node.labels, self.selector):
            return "does not match the node selector"
        if self.terms is not None and not any(term_matches(term, node.name, node.labels) for term in self.terms):
            return "does not match the node affinity"
        return None

    def obstacle(self, node: Node) -> str | None:
        """Why the pod may not run on the node, room aside, if it may not."""
        if node.taints and (taint := untolerated(node.taints, self.tolerations)):
            return f"has the untolerated taint {spell_taint(taint)}"
        return self.mismatch(node)

    def is_cordoned_off(self, node: Node) -> bool:
        """To kube-scheduler a cordon is a taint, which a pod may tolerate."""
        return node.cordoned and bool(untolerated([CORDON], self.tolerations))

    def score(self, node: Node) -> int:
        """The total weight of the preferred affinity terms that the node matches."""
        return sum(
            each["weight"] for each in self.preferences if term_matches(each["preference"], node.name, node.labels)
        )


@by_identity
def read_needs(spec: Obj, /) -> Needs:
    affinity = dig(spec, "affinity", "nodeAffinity", default={})
    required = affinity.get("requiredDuringSchedulingIgnoredDuringExecution")
    return Needs(
        requests=requests_of(spec),
        selector=spec.get("nodeSelector") or {},
        terms=None if required is None else required.get("nodeSelectorTerms") or (),
        preferences=affinity.get("preferredDuringSchedulingIgnoredDuringExecution") or (),
        tolerations=spec.get("tolerations") or (),
        ports=ports_of(spec),
    )


def _sum(first: _Exact, second: _Exact) -> _Exact:
    return {name: first.get(name, Fraction()) + second.get(name, 0) for name in first | second}


def _peak(first: _Exact, second: _Exact) -> _Exact:
    return {name: max(first.get(name, Fraction()), second.get(name, Fraction())) for name in first | second}


def _requested(holder: Obj) -> _Exact:
    """The requests of a container or pod. A limit stands in for a missing request."""
    resources = holder.get("resources") or {}
    quantities = {**(resources.get("limits") or {}), **(resources.get("requests") or {})}
    return {name: exact(quantity) for name, quantity in quantities.items()}


def exact_requests(spec: Obj) -> _Exact:
    """The larger of the running containers with their sidecars and the peak while initialising, plus overhead.

    The pod's own resources take the place of its containers'.
    See https://kubernetes.io/docs/concepts/workloads/pods/sidecar-containers/#resource-sharing-within-containers
    """
    sidecars: _Exact = {}
    initialising: _Exact = {}
    for container in spec.get("initContainers") or ():
        with_this_one = _sum(sidecars, _requested(container))
        initialising = _peak(initialising, with_this_one)
        if container.get("restartPolicy") == "Always":
            sidecars = with_this_one
    running = sidecars
    for container in spec.get("containers") or ():
        running = _sum(running, _requested(container))
    total = _peak(running, initialising) | _requested(spec)
    return _sum(total, {name: exact(quantity) for name, quantity in (spec.get("overhead") or {}).items()})


def requests_of(spec: Obj) -> Resources:
    return {name: max(rounded(name, value), 0) for name, value in exact_requests(spec).items()}


def limit_ranges(objects: Objects, namespace: str, scope: str) -> list[Obj]:
    """The namespace's LimitRange items for `Container` or `Pod`."""
    ranges = (each for each in objects.of("LimitRange") if each["metadata"]["namespace"] == namespace)
    return [item for each in ranges for item in dig(each, "spec", "limits", default=()) if item["type"] == scope]


def container_defaults(objects: Objects, namespace: str) -> Obj:
    """The limits and requests that LimitRanges give to a container that states none."""
    limits: Obj = {}
    requests: Obj = {}
    for item in limit_ranges(objects, namespace, "Container"):
        own_limits = {**(item.get("max") or {}), **(item.get("default") or {})}
        limits = own_limits | limits
        requests = {**(item.get("min") or {}), **own_limits, **(item.get("defaultRequest") or {})} | requests
    return {"limits": limits, "requests": requests}


def _with_containers(spec: Obj, change: Callable[[Obj], Obj]) -> Obj:
    return spec | {name: list(map(change, spec[name])) for name in ("initContainers", "containers") if spec.get(name)}


def with_resources(spec: Obj, complete: Callable[[Obj, Obj], Obj]) -> Obj:
    """The pod spec with each container's resources replaced by `complete(limits, requests)`."""

    def completed(container: Obj) -> Obj:
        limits, requests = (dig(container, "resources", part, default={}) for part in ("limits", "requests"))
        return {**container, "resources": complete(limits, requests)}

    return _with_containers(spec, completed)


def with_overhead(spec: Obj, objects: Objects) -> Obj:
    runtime_class = objects.named("RuntimeClass", spec.get("runtimeClassName") or "")
    overhead = spec.get("overhead") or dig(runtime_class, "overhead", "podFixed")
    return {**spec, "overhead": overhead} if overhead else spec


def as_created(spec: Obj, objects: Objects, namespace: str) -> Obj:
    """A spec with the resources and ports of its pods: own limits become requests, and then defaults fill the gaps."""
    defaults = container_defaults(objects, namespace)

    def complete(limits: Obj, requests: Obj) -> Obj:
        return {"limits": defaults["limits"] | limits, "requests": defaults["requests"] | limits | requests}

    spec = with_overhead(with_resources(spec, complete) if defaults["requests"] else spec, objects)
    return _with_containers(spec, on_host_network) if spec.get("hostNetwork") else spec


def priority_class_of(pod: Obj, objects: Objects) -> Obj:
    """The PriorityClass that it names, or else the global default. An empty mapping if that is not given."""
    if name := pod["spec"].get("priorityClassName"):
        return objects.named("PriorityClass", name) or {}
    return next((each for each in objects.of("PriorityClass") if each.get("globalDefault")), {})


def priority_of(pod: Obj, objects: Objects) -> int:
    """What it states, or else what the API server gives it for its class."""
    built_in = _SYSTEM_PRIORITIES.get(pod["spec"].get("priorityClassName"), 0)
    return int(dig(pod, "spec", "priority", default=dig(priority_class_of(pod, objects), "value", default=built_in)))


def is_ready(pod: Obj) -> bool:
    return holds(pod, "Ready")


def comes_with_its_node(pod: Obj) -> bool:
    """A DaemonSet's pod or a static one. It is made again if it is deleted, and a node like its own gets one too."""
    owners = dig(pod, "metadata", "ownerReferences", default=())
    return WITH_ITS_NODE in annotations_of(pod) or any(each["kind"] in ("DaemonSet", "Node") for each in owners)


def has_ended(pod: Obj) -> bool:
    return dig(pod, "status", "phase") in ("Succeeded", "Failed")


def _has_not_ended(pod: Obj) -> bool:
    return not has_ended(pod)


def unended_pods(objects: Objects) -> list[Obj]:
    return objects.where("Pod", _has_not_ended)


def has_succeeded(pod: Obj) -> bool:
    return bool(dig(pod, "status", "phase") == "Succeeded")


def is_terminating(obj: Obj) -> bool:
    return bool(obj["metadata"].get("deletionTimestamp"))


def is_live(pod: Obj) -> bool:
    return not has_ended(pod) and not is_terminating(pod)


def is_slow_to_stop(pod: Obj) -> bool:
    return SLOW_TO_STOP in annotations_of(pod) and not has_ended(pod)


def lingers(pod: Obj) -> bool:
    """Whether it has been deleted, and runs on until a step ends it."""
    return is_slow_to_stop(pod) and is_terminating(pod)


def gates_of(pod: Obj) -> list[str]:
    return [gate["name"] for gate in dig(pod, "spec", "schedulingGates", default=())]


def scheduler_of(pod: Obj) -> str:
    """Of a pod, or of a template."""
    return str(dig(pod, "spec", "schedulerName") or KUBE_SCHEDULER)


def node_of(pod: Obj) -> str | None:
    return dig(pod, "spec", "nodeName") or None


def waits_for(scheduler: str, pod: Obj) -> bool:
    """Whether the pod is this scheduler's to bind."""
    return not node_of(pod) and not gates_of(pod) and is_live(pod) and scheduler_of(pod) == scheduler


def waiting_for(scheduler: str, objects: Objects) -> list[Obj]:
    return [pod for pod in unended_pods(objects) if waits_for(scheduler, pod)]
