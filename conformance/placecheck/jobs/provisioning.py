"""ProvisioningRequests: pod sets that ask for room before any pod exists. They have no operator, and never get pods."""

from collections.abc import Iterator, Mapping, Sequence

from placecheck.errors import Location
from placecheck.kube import shapes
from placecheck.kube.objects import Api, Key, Obj, dig, holds, key_of, merged, seconds_of, timestamp
from placecheck.kube.shapes import Schema

KIND = "ProvisioningRequest"
API_VERSION = "autoscaling.x-k8s.io/v1"
CHECK_CAPACITY = "check-capacity.autoscaling.x-k8s.io"
# Requests that share a value of this label arrive together.
BACKLOG = "placecheck.test/backlog"
# A request with this label came with its verdict, which no step has brought about.
ANSWERED = "placecheck.test/answered"
MAX_POD_SETS = 32

CONDITIONS = {
    "Accepted": ("Accepted",),
    "Provisioned": ("CapacityIsFound", "CapacityIsNotFound", "CapacityIsProvisioned"),
    "Failed": ("CapacityIsNotFound", "FailedToCreatePods", "FailedToBookCapacity", "Expired"),
    "BookingExpired": ("CapacityReservationTimeExpired", "CapacityBookingConsumed"),
}
"""Each type of condition, with its reasons."""


def _pod_sets(value: object) -> None:
    shapes.check(value, [{"count!": shapes.count, "podTemplateRef!": {"name!": str}}], spelling=True)
    assert isinstance(value, list)
    if not 1 <= len(value) <= MAX_POD_SETS or not all(each["count"] for each in value):
        raise ValueError(f"a request has 1 to {MAX_POD_SETS} pod sets, each of at least one pod")


def _templates(request: Obj) -> Iterator[tuple[Location, Key]]:
    for index, pod_set in enumerate(request["spec"]["podSets"]):
        key = Key("PodTemplate", key_of(request).namespace, pod_set["podTemplateRef"]["name"])
        yield ("spec", "podSets", index, "podTemplateRef", "name"), key


_REQUEST = {
    "spec!": {"provisioningClassName!": str, "parameters": shapes.TEXTS, "podSets!": _pod_sets},
    "status": {"conditions": shapes.CONDITIONS},
}
REQUEST_SCHEMAS = (
    Schema("PodTemplate", ("v1",), "podtemplates", True, {"template!": shapes.POD_TEMPLATE}),
    Schema(KIND, (API_VERSION, f"{API_VERSION}beta1"), "provisioningrequests", True, _REQUEST, _templates),
)


def new_template(name: str, namespace: str, template: Obj) -> Obj:
    metadata = {"name": name, "namespace": namespace}
    return {"apiVersion": "v1", "kind": "PodTemplate", "metadata": metadata, "template": template}


def new_request(
    metadata: Obj, pod_sets: Sequence[tuple[str, int]], parameters: Mapping[str, str], kind_of: str = CHECK_CAPACITY
) -> Obj:
    """Each pod set is the name of a template and a count. `kind_of` is the provisioning class."""
    sets = [{"podTemplateRef": {"name": name}, "count": count} for name, count in pod_sets]
    spec = {"provisioningClassName": kind_of, "podSets": sets} | (
        {"parameters": dict(parameters)} if parameters else {}
    )
    return {"apiVersion": API_VERSION, "kind": KIND, "metadata": metadata, "spec": spec}


def is_answered(obj: Obj) -> bool:
    """Whether it is a request that is not going to be tried again."""
    return obj["kind"] == KIND and (holds(obj, "Provisioned") or holds(obj, "Failed"))


def restore(api: Api, request: Obj, status: Obj) -> None:
    """Create a request with the verdict that it has in a dump. A booking starts afresh."""
    api.create(merged(request, {"metadata": {"labels": {ANSWERED: "true"}}}))
    now = {"lastTransitionTime": timestamp(api.now())}
    api.patch_status(key_of(request), {"conditions": [each | now for each in status["conditions"]]})


def backdate(api: Api, seconds: float, *, provisioned: bool) -> None:
    """Make the conditions of the Provisioned requests, or of the others, older. Their timers run from those."""
    for obj in api.objects().of(KIND):
        conditions = [
            each | {"lastTransitionTime": timestamp(seconds_of(each["lastTransitionTime"]) - seconds)}
            for each in dig(obj, "status", "conditions", default=())
        ]
        if conditions and holds(obj, "Provisioned") == provisioned and not holds(obj, "Failed"):
            api.patch_status(key_of(obj), {"conditions": conditions})
