"""The verbs that make the API server misbehave for the scheduler."""

from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import Field

from placecheck.errors import FieldError
from placecheck.kube.objects import Obj
from placecheck.model.faults import Effect, Fault, HoldWatch, Lift, WriteFault
from placecheck.model.fields import Section, Text, at, chosen
from placecheck.model.language import words
from placecheck.model.steps import Action
from placecheck.scenario.scope import Scope

# A controller doubles its wait after each failure, and a run has to sit all of those out.
MAX_TIMES = 8
# Well below the time after which a scheduler counts as stalled.
MAX_SECONDS = 10


class WritesSection(Section):
    short_for = "kind"
    kind: Text = Field(description="Of the object that is written, such as Workload or Pod.")
    verb: Literal["create", "update", "patch", "delete"] | None = Field(None, description="By default any.")
    subresource: Literal["", "status", "binding", "eviction"] | None = Field(
        None, description='By default any. "" is the object itself.'
    )
    job: Text | None = Field(None, description="Only this job and what belongs to it. It may be submitted later.")
    name: Text | None = Field(None, description="Only the object of this name.")
    makes: Annotated[Obj, Field(min_length=1)] | None = Field(
        None, description="Only a write after which the object has these fields, as it did not before. null is absent."
    )
    times: Annotated[int, Field(ge=1, le=MAX_TIMES)] | None = Field(
        None, description="Only the next so many. By default all, until `allowWrites`."
    )


class DelaySection(WritesSection):
    seconds: Annotated[float, Field(gt=0, le=MAX_SECONDS)] | None = Field(
        None, description="How long each waits. By default until `allowWrites`."
    )


def _kind(name: str, scope: Scope) -> str:
    """A system that has no such kinds is unsupported when it is run, which is no mistake in the scenario."""
    return chosen("kind", name, scope.system.fault_kinds or scope.system.schemas)


def _begun(fault: Fault, scope: Scope) -> list[Action]:
    if fault in scope.faults:
        raise FieldError((), "this very fault is in force already; lift it first")
    scope.faults.append(fault)
    return [fault]


def _lifted(is_meant: Callable[[Fault], bool], what: str, scope: Scope) -> list[Action]:
    meant = tuple(filter(is_meant, scope.faults))
    if not meant:
        raise FieldError((), f"no earlier step has {what}, or that has been lifted already")
    scope.faults = [each for each in scope.faults if each not in meant]
    return [Lift(meant)]


def _on_writes(effect: Effect, section: WritesSection, scope: Scope, seconds: float | None = None) -> list[Action]:
    with at("kind"):
        kind = _kind(section.kind, scope)
    if section.makes and (section.verb == "delete" or section.subresource in ("binding", "eviction")):
        raise FieldError(("makes",), "this chooses no deletion, binding or eviction, so the fault would meet nothing")
    choice = section.model_dump(include={"verb", "subresource", "job", "name", "makes", "times"})
    return _begun(WriteFault(effect, kind, seconds=seconds, **choice), scope)


def fail_writes(section: WritesSection, scope: Scope) -> list[Action]:
    """Answers chosen writes of the scheduler with an internal error."""
    return _on_writes(Effect.FAIL, section, scope)


def conflict_writes(section: WritesSection, scope: Scope) -> list[Action]:
    """Answers chosen writes of the scheduler with a conflict."""
    return _on_writes(Effect.CONFLICT, section, scope)


def delay_writes(section: DelaySection, scope: Scope) -> list[Action]:
    """Lets chosen writes of the scheduler reach the API server late."""
    return _on_writes(Effect.DELAY, section, scope, section.seconds)


def allow_writes(kind: Text, scope: Scope) -> list[Action]:
    """Lifts the faults on writes to this kind of object."""
    kind = _kind(kind, scope)
    return _lifted(
        lambda each: isinstance(each, WriteFault) and each.kind == kind, f"disturbed writes to a {kind}", scope
    )


def hold_watch(kind: Text, scope: Scope) -> list[Action]:
    """Keeps every change to this kind of object from the scheduler, until `releaseWatch`."""
    return _begun(HoldWatch(_kind(kind, scope)), scope)


def release_watch(kind: Text, scope: Scope) -> list[Action]:
    """Gives the scheduler the changes that `holdWatch` has kept from it, in order."""
    held = HoldWatch(_kind(kind, scope))
    return _lifted(lambda each: each == held, f"held back the watch of every {kind}", scope)


VERBS = words(fail_writes, conflict_writes, delay_writes, allow_writes, hold_watch, release_watch)
