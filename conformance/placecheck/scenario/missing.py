"""Objects that a scenario names and never has. A job would wait for them, and so pass for one that lacks room."""

from collections.abc import Sequence
from dataclasses import replace

from placecheck.errors import FieldError, Location, described, shown, unknown
from placecheck.kube.objects import Key, Obj, outermost
from placecheck.model.observation import State
from placecheck.model.steps import Expectation, Step, jobs_in
from placecheck.scenario.expect import ABOUT_PLACEMENT
from placecheck.scenario.scope import Mention, Scope

# How the name of a captured scenario starts. What that names was so in a cluster, and is nobody's slip.
CAPTURED = "Jobs go where they went in a "


def refuse_missing(data: Obj, meant: Sequence[str], scope: Scope, steps: Sequence[Step]) -> None:
    """`data` is the whole scenario, which `scope` has read. `meant` is its field `missing`: `Kind/name` for each."""
    missing = {key: mention for key, mention in scope.mentions.items() if key not in scope.keys}
    present = set(map(_spelled, scope.keys)) - set(map(_spelled, missing)) if meant else set()
    for index, text in enumerate(meant):
        if not all(text.partition("/")):
            raise FieldError(("missing", index), f"expected Kind/name, not {described(text)}")
        if text in present:
            raise FieldError(("missing", index), f"the scenario has {text}, so it is not missing")
    undeclared = [key for key in missing if _spelled(key) not in meant]
    if undeclared and not str(data["name"]).startswith(CAPTURED) and not _accounts_for_every_job(steps):
        raise _error(undeclared[0], missing[undeclared[0]], data, scope)


def _accounts_for_every_job(steps: Sequence[Step]) -> bool:
    """Whether each job is promised to get somewhere, or to wait for a stated cause. None can then wait unnoticed."""
    jobs = {job.name for job in jobs_in(steps)}
    accounted = {
        each.gang
        for step in steps
        for each in step.expectations
        if each.promise and (each.what == "because" or _rules_waiting_out(each, step))
    }
    return bool(jobs) and jobs <= accounted


def _rules_waiting_out(promise: Expectation, step: Step) -> bool:
    states = [
        each.wanted for each in step.expectations if each.promise and (each.gang, each.what) == (promise.gang, "state")
    ]
    return promise.what in ("state", "flavor", *ABOUT_PLACEMENT) and not any(State.PENDING in each for each in states)


def _spelled(key: Key) -> str:
    return f"{key.kind}/{key.name}"


def _error(key: Key, mention: Mention, data: Obj, scope: Scope) -> FieldError:
    alike = [each for each in scope.keys if each.kind == key.kind]
    where = f" at {mention.where}" if mention.where else ""
    advice = f"if it is meant to be missing, add `missing: {shown(_spelled(key))}` to the scenario"
    location = _written_at(data, mention.file, ()) if mention.file else _written_at(data, key.name, mention.field)
    context = f"({mention.by} names it{where}; {advice})"
    if elsewhere := sorted(each.namespace for each in alike if each.name == key.name):
        astray = f"the {key.kind} {described(key.name)} is in namespace {elsewhere[0]}, and not in {key.namespace}"
        return FieldError(location, f"{astray} {context}")
    problem = unknown(key.kind, key.name, (each.name for each in alike if each.namespace == key.namespace))
    return FieldError(location, replace(problem, message=f"{problem} {context}"))


def _written_at(data: Obj, text: str, field: Location) -> Location:
    """Where a text stands in a scenario: in that field of some object, or else wherever it first does."""
    places = [place for place, _ in outermost(data, lambda value: value == text)]
    in_field = [place for place in places if place[len(place) - len(field) :] == field]
    return next(iter(in_field or places), ())
