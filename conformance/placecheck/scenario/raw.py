"""Raw manifests in a scenario, and what the system makes of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from pydantic import WithJsonSchema

from placecheck.errors import FieldError, UnsupportedError
from placecheck.jobs.workload import STANDS_FOR
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import Obj, annotations_of
from placecheck.model.fields import OneOrMore, WrittenAs
from placecheck.model.steps import Settings, Submit
from placecheck.scenario.scope import Scope

_Manifest = Annotated[Obj, WithJsonSchema({"type": "object", "required": ["kind"]})]
ObjectsOrFiles = OneOrMore[_Manifest | str]
Raw = Annotated[Any, WrittenAs(ObjectsOrFiles)]


@contextmanager
def _as_a_mistake() -> Iterator[None]:
    """No target could run what the system does not support, so the mistake is the scenario's."""
    try:
        yield
    except UnsupportedError as error:
        raise FieldError((), str(error)) from None


@_as_a_mistake()
def split(objects: list[Obj], others: list[Obj], scope: Scope) -> tuple[list[Obj], list[Submit]]:
    """Into what must exist first and the jobs."""
    return scope.system.submissions(objects, others)


def refuse_jobs(submits: list[Submit]) -> None:
    if submits:
        raise FieldError((), f"{submits[0].job} is a job; give it to a `submit` step")


@_as_a_mistake()
def of_a_step(given: Any, scope: Scope) -> Manifests:
    """The system is not started again between steps, so a step cannot bring its configuration."""
    manifests = scope.manifests(given)
    if manifests.others and scope.system.settings_among(manifests, Settings()) != Settings():
        raise FieldError((), f"the configuration of {scope.system.name} is among these; give it under `manifests`")
    return manifests


@_as_a_mistake()
def at_the_start(given: Any, scope: Scope) -> tuple[list[Obj], list[Submit]]:
    """What exists first, and the Workloads of a dump that are waiting."""
    manifests = scope.manifests(given)
    scope.installed = scope.system.settings_among(manifests, Settings())
    if scope.installed != Settings():
        # They are part of the input that a trace was recorded for.
        scope.included.append({"gates": scope.installed.gates, "config": scope.installed.config})
    objects, submits = split(manifests.objects, manifests.others, scope)
    refuse_jobs([each for each in submits if STANDS_FOR not in annotations_of(each.objects[0])])
    for submit in submits:
        scope.submitted(submit)
    return objects, submits
