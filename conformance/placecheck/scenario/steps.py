"""A step: one verb, and what is expected after it."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from placecheck.errors import FieldError
from placecheck.kube.objects import Obj, key_of
from placecheck.model.fields import at, only, parse
from placecheck.model.language import Word, section_of
from placecheck.model.registry import of_all_systems
from placecheck.model.steps import (
    Action,
    Apply,
    Delete,
    Edit,
    Expectation,
    OwnAction,
    Refused,
    Remove,
    Resize,
    Start,
    Step,
    Submit,
)
from placecheck.scenario.expect import claims_form, read_expectations
from placecheck.scenario.scope import Scope, Snapshot
from placecheck.scenario.together import Part, race_of
from placecheck.scenario.verbs import VERBS

TOGETHER = "together"
CLAIMS = ("expect", "heuristic")
# What may stand beside a step's verb.
BESIDE_VERB = (*CLAIMS, "refused")
# The fields of a verb that say what it acts on.
_SUBJECTS = ("kind", "job", "pod", "pods", "node", "objects")
_Refusal = Literal[True] | Annotated[str, Field(min_length=1)]


def step_form() -> Any:
    """For the JSON Schema."""
    beside = dict.fromkeys(CLAIMS, claims_form()) | {"refused": _Refusal}
    verbs = VERBS | of_all_systems("verbs")
    together = Word(
        Annotated[list[section_of("Verb", verbs)], Field(min_length=1)],  # type: ignore[misc]
        "Does several things with no settling between them, so that they race.",
    )
    return section_of("Step", verbs | {TOGETHER: together} | beside)


def _title(verb: str, given: Any, actions: list[Action]) -> str:
    if verb == "submit":
        given = [action.job.name for action in actions if isinstance(action, Submit)]
    elif verb == "apply":
        given = [str(key_of(obj)) for action in actions if isinstance(action, Apply) for obj in action.objects]
    elif any(isinstance(action, Start) for action in actions):
        given = "scheduler"
    elif isinstance(given, dict):
        given = next((given[field] for field in _SUBJECTS if isinstance(given.get(field), str | list)), list(given))
    return f"{verb} {', '.join(map(str, given)) if isinstance(given, list) else given}"


def _words_of(refusal: Any) -> str | bool:
    if refusal is not True and not (refusal and isinstance(refusal, str)):
        raise FieldError((), "expected true, or a word that the refusal holds, such as the name of a field")
    return refusal


def _refused(actions: list[Action], scope: Scope, earlier: Snapshot) -> list[Action]:
    """The last action is the update, unless it is a start. Later steps go on from what its object was before."""
    update = actions[-1] if actions else None
    if isinstance(update, Start):
        return actions
    if isinstance(update, Submit):
        raise FieldError((), "this is for updates; of a job that is refused when it is created, expect `rejected`")
    if update is not None and not isinstance(update, Apply | Edit | Resize | OwnAction | Remove | Delete):
        raise FieldError((), "this is for a step that changes or deletes an object, or starts the scheduler")
    changed = scope.changed_since(earlier)
    is_one_update = not isinstance(update, Apply) or [key_of(obj) for obj in update.objects] == changed[:1]
    if update is None or not is_one_update:
        raise FieldError((), "a step that is refused changes exactly one object, which exists already")
    scope.take_back(earlier)
    return [*actions[:-1], Refused(update)]


def _verb_in(data: Obj, scope: Scope, others: tuple[str, ...], beside: tuple[str, ...]) -> str:
    """Its one verb, which is the system's or among `others`."""
    known = [*VERBS, *scope.system.verbs, *others]
    scope.refuse_others("verbs", [name for name in data if name not in (*known, *beside)])
    only(data, [*known, *beside])
    verbs = [name for name in data if name in known]
    if len(verbs) != 1:
        raise FieldError(tuple(verbs[1:2]), "a step does exactly one thing, such as `submit`; start another with `-`")
    return verbs[0]


def _read_verb(verb: str, given: Any, scope: Scope) -> Part:
    with at(verb):
        actions = {**VERBS, **scope.system.verbs}[verb].read(given, scope)
    return Part(_title(verb, given, actions), actions)


def _read_race(given: Any, scope: Scope) -> Step:
    parts = []
    for position, data in enumerate(parse(list[dict[str, Any]], given)):
        with at(position):
            for claim in (name for name in CLAIMS if name in data):
                raise FieldError((claim,), f"nothing settles within a race; put this beside `{TOGETHER}`")
            for word in (name for name in ("refused", TOGETHER) if name in data):
                raise FieldError((word,), f"within a race there is no `{word}`; that needs a step of its own")
            verb = _verb_in(data, scope, (), ())
            parts.append(_read_verb(verb, data[verb], scope))
    return race_of(parts)


def _read_single(verb: str, data: Obj, scope: Scope) -> Step:
    earlier = scope.snapshot() if "refused" in data else None
    title, actions = _read_verb(verb, data[verb], scope)
    if earlier is None:
        return Step(title, tuple(actions))
    with at("refused"):
        refusal = Expectation("", None, "refused", _words_of(data["refused"]))
        return Step(title, tuple(_refused(list(actions), scope, earlier)), (refusal,))


def read_step(given: Any, scope: Scope) -> Step:
    data: Obj = parse(dict[str, Any], given)
    verb = _verb_in(data, scope, (TOGETHER,), BESIDE_VERB)
    if verb != TOGETHER:
        step = _read_single(verb, data, scope)
    elif "refused" in data:
        raise FieldError(("refused",), "an update that is to be refused needs a step of its own")
    else:
        with at(TOGETHER):
            step = _read_race(data[TOGETHER], scope)
    expectations = list(step.expectations)
    for claim in CLAIMS:
        if claim in data:
            with at(claim):
                expectations += read_expectations(data[claim], scope, promise=claim == "expect")
    return replace(step, expectations=tuple(expectations))
