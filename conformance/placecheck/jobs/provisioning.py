"""ProvisioningRequests: pod sets that ask for room before any pod exists. They have no operator, and never get pods."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from placecheck.errors import FieldError, Location
from placecheck.jobs.section import JobSection, Positive
from placecheck.jobs.templates import Scope, Template
from placecheck.kube import shapes
from placecheck.kube.objects import Api, Key, Obj, dig, holds, key_of, merged, seconds_of, timestamp
from placecheck.kube.shapes import Schema
from placecheck.model.fields import Name, Text

KIND = "ProvisioningRequest"
API_VERSION = "autoscaling.x-k8s.io/v1"
CHECK_CAPACITY = "check-capacity.autoscaling.x-k8s.io"
# Requests that share a value of this label arrive together.
BACKLOG = "placecheck.test/backlog"
# A request with this label came with its verdict, which no step has brought about.
ANSWERED = "placecheck.test/answered"
MAX_POD_SETS = 32
MAX_BACKLOG = 10_000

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


class RequestedPods(Template):
    pods: Positive = 1


class Asking(Template):
    """What one request asks for."""

    pods: Positive = 1
    pod_sets: Annotated[dict[Name, RequestedPods], Field(max_length=MAX_POD_SETS)] = Field(default_factory=dict)
    no_retry: bool = False
    provisioning_class: str = Field(CHECK_CAPACITY, alias="class")
    parameters: dict[str, Text] = Field(default_factory=dict)

    def render_request(self, name: str, namespace: str, scope: Scope) -> list[Obj]:
        """Its templates, and then itself."""
        if scope.system.name != "autoscaler":
            raise FieldError((), "a request is for `system: autoscaler`")
        if self.pod_sets and "pods" in self.model_fields_set:
            raise FieldError(("pods",), "cannot stand beside `podSets`")
        parts = {
            f"{name}-{own}": each for own, each in (self.pod_sets or {"main": RequestedPods(pods=self.pods)}).items()
        }
        request = new_request(
            {"name": name, "namespace": namespace},
            [(own, each.pods) for own, each in parts.items()],
            ({"noRetry": "true"} if self.no_retry else {}) | self.parameters,
            self.provisioning_class,
        )
        templates = (new_template(own, namespace, self.but(each).render(scope)) for own, each in parts.items())
        return [*templates, request]


class Request(JobSection, Asking):
    keyword = "request"
    request: Name

    def objects(self, scope: Scope) -> list[Obj]:
        return self.render_request(self.name, self.namespace, scope)


class Several(Asking):
    count: Positive = 1


def _counted(given: Any) -> Any:
    return [{"count": given}] if type(given) is int else given


class Backlog(JobSection, Asking):
    keyword = "backlog"
    backlog: Name
    # How many like requests, or a list of unlike ones.
    requests: Annotated[list[Several], BeforeValidator(_counted), Field(min_length=1)]

    def objects(self, scope: Scope) -> list[Obj]:
        if sum(each.count for each in self.requests) > MAX_BACKLOG:
            raise FieldError(("requests",), f"more than the limit of {MAX_BACKLOG:,} requests")
        templates: list[Obj] = []
        requests: list[Obj] = []
        for each in self.requests:
            fields = {
                name: getattr(source, name)
                for source in (self, each)
                for name in source.model_fields_set & Asking.model_fields.keys()
            }
            *own, first = Asking.model_construct(**fields).render_request(
                f"{self.name}-{len(requests)}", self.namespace, scope
            )
            templates += own
            names = [f"{self.name}-{len(requests) + number}" for number in range(each.count)]
            labels = {BACKLOG: self.name}
            requests += [merged(first, {"metadata": {"name": name, "labels": labels}}) for name in names]
        return [*templates, *requests]
