"""A step: one verb, and what is expected after it."""

from typing import Any

from placecheck.errors import FieldError
from placecheck.kube.objects import Obj, key_of
from placecheck.model.fields import at, only, parse
from placecheck.model.language import section_of
from placecheck.model.registry import of_all_systems
from placecheck.model.steps import Action, Apply, Step, Submit
from placecheck.scenario.expect import claims_form, read_expectations
from placecheck.scenario.scope import Scope
from placecheck.scenario.verbs import VERBS

CLAIMS = ("expect", "heuristic")


def step_form() -> Any:
    """For the JSON Schema."""
    return section_of("Step", VERBS | of_all_systems("verbs") | dict.fromkeys(CLAIMS, claims_form()))


def _title(verb: str, given: Any, actions: list[Action]) -> str:
    if verb == "submit":
        given = [action.job.name for action in actions if isinstance(action, Submit)]
    elif verb == "apply":
        given = [str(key_of(obj)) for action in actions if isinstance(action, Apply) for obj in action.objects]
    elif isinstance(given, dict):
        given = given.get("job") or given.get("pod") or given.get("node") or list(given)
    return f"{verb} {', '.join(map(str, given)) if isinstance(given, list) else given}"


def read_step(given: Any, scope: Scope) -> Step:
    data: Obj = parse(dict[str, Any], given)
    known = {**VERBS, **scope.system.verbs}
    scope.refuse_others("verbs", [name for name in data if name not in (*known, *CLAIMS)])
    only(data, [*known, *CLAIMS])
    verbs = [name for name in data if name in known]
    if len(verbs) != 1:
        raise FieldError(tuple(verbs[1:2]), "a step does exactly one thing, such as `submit`; start another with `-`")
    with at(verbs[0]):
        actions = known[verbs[0]].read(data[verbs[0]], scope)
    expectations = []
    for claim in CLAIMS:
        if claim in data:
            with at(claim):
                expectations += read_expectations(data[claim], scope, promise=claim == "expect")
    return Step(_title(verbs[0], data[verbs[0]], actions), tuple(actions), tuple(expectations))
