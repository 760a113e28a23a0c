"""Shorthand for a ProvisioningRequest, and for a backlog of them."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from placecheck.errors import FieldError
from placecheck.jobs.provisioning import BACKLOG, CHECK_CAPACITY, MAX_POD_SETS, new_request, new_template
from placecheck.jobs.section import JobSection, Positive
from placecheck.jobs.templates import Scope, Template
from placecheck.kube.objects import Obj, merged
from placecheck.model.fields import Name, Text, WrittenAs

MAX_BACKLOG = 10_000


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
    name: Name = Field(alias="request")

    def objects(self, scope: Scope) -> list[Obj]:
        return self.render_request(self.name, self.namespace, scope)


class Several(Asking):
    count: Positive = 1


_Unlike = Annotated[list[Several], Field(min_length=1)]


def _counted(given: Any) -> Any:
    return [{"count": given}] if type(given) is int else given


class Backlog(JobSection, Asking):
    name: Name = Field(alias="backlog")
    requests: Annotated[_Unlike, BeforeValidator(_counted), WrittenAs(Annotated[int, Field(ge=1)] | _Unlike)]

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


SHORTHAND = {section.keyword(): section for section in (Request, Backlog)}
