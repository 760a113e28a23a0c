"""ProvisioningRequests as the autoscaler reads them."""

from collections.abc import Iterator
from dataclasses import dataclass

from placecheck.jobs.provisioning import CHECK_CAPACITY, KIND
from placecheck.kube.constraints import other_constraints
from placecheck.kube.creation import with_pod_requests
from placecheck.kube.nodes import CORDON
from placecheck.kube.objects import Key, Obj, Objects, annotations_of, condition, dig, holds, key_of
from placecheck.kube.pods import Needs, node_of, read_needs
from placecheck.kube.selectors import untolerated

ATOMIC = "best-effort-atomic-scale-up.autoscaling.x-k8s.io"
CONSUMES = (
    "autoscaling.x-k8s.io/consume-provisioning-request",
    "cluster-autoscaler.kubernetes.io/consume-provisioning-request",
)
NO_ROOM = "CapacityIsNotFound"
# How long a Provisioned request holds its room. No flag changes it.
BOOKING_SECONDS = 600


@dataclass(frozen=True)
class PodSetSpec:
    """A pod set. Its pods get no defaults from LimitRanges or RuntimeClasses, since they are never created."""

    name: str
    count: int
    template: Obj

    @property
    def needs(self) -> Needs:
        return read_needs(with_pod_requests(self.template["spec"]))


@dataclass(frozen=True)
class Request:
    key: Key
    obj: Obj
    pod_sets: tuple[PodSetSpec, ...]
    # The templates that it names and that do not exist.
    missing: tuple[str, ...]
    # Whether this instance of the autoscaler answers it, and counts its booking.
    is_taken: bool

    @property
    def no_retry(self) -> bool:
        return bool(dig(self.obj, "spec", "parameters", "noRetry") == "true")

    @property
    def is_booked(self) -> bool:
        ended = holds(self.obj, "Failed") or holds(self.obj, "BookingExpired")
        return self.is_taken and holds(self.obj, "Provisioned") and not ended

    @property
    def is_refused(self) -> bool:
        """For want of room, whether or not it will be tried again."""
        return any(condition(self.obj, name).get("reason") == NO_ROOM for name in ("Provisioned", "Failed"))

    @property
    def verdict(self) -> Obj:
        """The condition that answers it, or an empty mapping."""
        return condition(self.obj, "Failed" if holds(self.obj, "Failed") else "Provisioned")

    @property
    def size(self) -> int:
        return sum(pod_set.count for pod_set in self.pod_sets)

    def consumers(self, objects: Objects) -> list[Obj]:
        """The bound pods that say they are the ones for which it asked."""
        return [
            pod
            for pod in objects.of("Pod")
            if node_of(pod)
            and key_of(pod).namespace == self.key.namespace
            and self.key.name in map(annotations_of(pod).get, CONSUMES)
        ]

    def is_spent(self, objects: Objects) -> bool:
        """Whether all the pods for which it asked are bound."""
        return len(self.consumers(objects)) >= self.size

    def unmodelled(self, objects: Objects) -> Iterator[str]:
        """What may decide its fit, and that placecheck does not count."""
        if self.obj["spec"]["provisioningClassName"] == ATOMIC:
            yield "the class best-effort-atomic-scale-up"
        for pod_set in self.pod_sets:
            yield from (f"the {what} of {self.key}" for what in other_constraints(pod_set.template))
            if node_of(pod_set.template):
                yield f"the nodeName of {self.key}"
            if pod_set.needs.tolerations and not untolerated([CORDON], pod_set.needs.tolerations):
                # A cordoned node is then tried only if it is remembered for the pod. The probe's node is open too.
                cordoned = any(dig(node, "spec", "unschedulable") for node in objects.of("Node"))
                if cordoned or not any(pod_set.needs.requests.values()):
                    yield f"{self.key}, whose pods may go to nodes that are closed to others"


def _is_taken(obj: Obj, instance: str) -> bool:
    """The older way to name an instance is as a prefix of the class."""
    kind_of, named = obj["spec"]["provisioningClassName"], dig(obj, "spec", "parameters", "processorInstance")
    if kind_of == ATOMIC:
        return not instance
    return bool((kind_of, named) == (CHECK_CAPACITY, instance) if named else kind_of == instance + CHECK_CAPACITY)


def read_requests(objects: Objects, instance: str) -> list[Request]:
    requests = []
    for obj in objects.of(KIND):
        key = key_of(obj)
        named = [(each["podTemplateRef"]["name"], each["count"]) for each in obj["spec"]["podSets"]]
        found = {name: objects.named("PodTemplate", name, key.namespace) for name, _ in named}
        pod_sets = tuple(PodSetSpec(name, count, own["template"]) for name, count in named if (own := found[name]))
        missing = tuple(name for name, own in found.items() if own is None)
        requests.append(Request(key, obj, pod_sets, missing, _is_taken(obj, instance)))
    return requests
