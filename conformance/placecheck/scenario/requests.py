"""Shorthand for ProvisioningRequests: one, or a backlog of them that arrive together."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from placecheck.errors import FieldError
from placecheck.jobs import provisioning
from placecheck.kube.objects import Obj, merged
from placecheck.model.fields import Name, Text
from placecheck.scenario.jobs import JobSection, Positive
from placecheck.scenario.scope import Scope
from placecheck.scenario.templates import Template

MAX_BACKLOG = 10_000


class RequestedPods(Template):
    pods: Positive = 1


class Asking(Template):
    """What one request asks for."""

    pods: Positive = 1
    pod_sets: Annotated[dict[Name, RequestedPods], Field(max_length=provisioning.MAX_POD_SETS)] = Field(
        default_factory=dict
    )
    no_retry: bool = False
    provisioning_class: str = Field(provisioning.CHECK_CAPACITY, alias="class")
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
        request = provisioning.new_request(
            {"name": name, "namespace": namespace},
            [(own, each.pods) for own, each in parts.items()],
            ({"noRetry": "true"} if self.no_retry else {}) | self.parameters,
            self.provisioning_class,
        )
        templates = (
            provisioning.new_template(own, namespace, self.but(each).render(scope)) for own, each in parts.items()
        )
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
            labels = {provisioning.BACKLOG: self.name}
            requests += [merged(first, {"metadata": {"name": name, "labels": labels}}) for name in names]
        return [*templates, *requests]
