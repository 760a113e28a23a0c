"""The `expect` and `heuristic` sections of a step. Every name in them is checked, so none can pass by not matching."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field

from placecheck.errors import FieldError, unknown
from placecheck.jobs.section import Positive
from placecheck.kube.nodes import HOSTNAME
from placecheck.model.fields import Count, OneOrMore, Section, Text, Texts, WrittenAs, at, chosen, only, parse
from placecheck.model.language import Word, one_of, section_of, words
from placecheck.model.mentions import listed_in
from placecheck.model.observation import Cause, State
from placecheck.model.registry import all_systems
from placecheck.model.steps import Expectation
from placecheck.scenario.scope import Scope

T = TypeVar("T")
_EVICTIONS = ("Preempted", "NodeFailures", "PodsReadyTimeout", "AdmissionCheck", "Deactivated")
_STATES = [state.value for state in State if state is not State.UNANSWERED]
_CAUSES = [cause.value for cause in Cause]

_ByName = Annotated[dict[Text, T], Field(min_length=1)]
_States = Annotated[Texts, WrittenAs(lambda: OneOrMore[one_of(_STATES)])]  # type: ignore[misc]
_Tally = Annotated[
    _ByName[Count], WrittenAs(lambda: section_of("States", dict.fromkeys(_STATES, Word(Count, "So many jobs."))))
]
_Ranks = Annotated[Any, WrittenAs(Literal["ordered"] | list[Text] | _ByName[Text])]


class StoredSection(Section):
    slices: Count | None = Field(None, description="In this many slices.")
    bytes: Count | None = Field(None, description="In exactly this many bytes of compact JSON.")
    max_bytes: Count | None = Field(None, description="In at most this many bytes of compact JSON.")


def _refuse_empty(given: Any) -> None:
    """At any depth, an empty list or mapping would hold whatever happens."""
    if given in ({}, []):
        raise FieldError((), "this expects nothing; state something or remove it")
    for name, inner in given.items() if isinstance(given, dict) else ():
        with at(str(name)):
            _refuse_empty(inner)


def state(names: _States, scope: Scope) -> tuple[State, ...]:
    """Its state, or a list of those that are allowed."""
    return tuple(State(chosen("state", name, _STATES)) for name in names)


def because(cause: Annotated[Any, WrittenAs(one_of(_CAUSES))], scope: Scope) -> Cause:
    """Why it waits."""
    return Cause(chosen("cause", cause, _CAUSES))


def evicted(reason: Annotated[Any, WrittenAs(one_of(_EVICTIONS) | bool)], scope: Scope) -> str | bool:
    """This step evicted it, for this reason or with true for any. With false, it did not."""
    return reason if isinstance(reason, bool) else chosen("reason", reason, _EVICTIONS)


def within(level: str, scope: Scope) -> str:
    """All its pods are in one domain of this level."""
    label = scope.label_of(level)
    if label not in scope.levels.values():
        raise FieldError((), unknown("level", level, [*scope.levels, *scope.levels.values()]))
    return label


def _by_level(form: Any, description: str, read: Callable[[Any, str, Scope], Any]) -> Word:
    """A word that holds a `form` for each of some levels. `read` takes one of those, and its level's label."""

    def by_label(given: dict[str, Any], scope: Scope) -> dict[str, Any]:
        result = {}
        for level, value in given.items():
            with at(level):
                label = within(level, scope)
                result[label] = read(value, label, scope)
        return result

    return Word(_ByName[form], description, by_label)


def _domains(names: list[str], label: str, scope: Scope) -> list[str]:
    return [scope.domain(label, name) for name in names]


def _counts(given: dict[str, int], label: str, scope: Scope) -> dict[str, int]:
    counts = {}
    for name, count in given.items():
        with at(name):
            counts[scope.domain(label, name)] = count
    return counts


def nodes(counts: _ByName[Count], scope: Scope) -> dict[str, dict[str, int]]:
    """Exactly which nodes hold how many pods."""
    return {HOSTNAME: _counts(counts, HOSTNAME, scope)}


def _leaf(name: str, scope: Scope) -> str:
    """A node, or else a domain of a topology that stops above the hosts."""
    for label in reversed([label for label in scope.levels.values() if label != HOSTNAME]):
        if name.rpartition("/")[2] in scope.values_of(label):
            return scope.domain(label, name)
    return scope.domain(HOSTNAME, name)


def ranks(given: _Ranks, scope: Scope) -> str | list[str] | dict[int, str]:
    """ordered, or the node of every rank in turn, or the nodes of some ranks."""
    if isinstance(given, str):
        return chosen("order", given, ["ordered"])
    if not isinstance(given, dict):
        return [_leaf(name, scope) for name in parse(Texts, given)]
    by_rank = {}
    for rank, name in parse(_ByName[Text], given).items():
        with at(rank):
            if not (rank.isascii() and rank.isdigit() and len(rank) <= 10):
                raise FieldError((), "expected a rank, such as 0")
            by_rank[int(rank)] = _leaf(name, scope)
    return by_rank


def stored(section: StoredSection, scope: Scope) -> dict[str, int]:
    """The form in which its assignment was written."""
    stated = section.model_dump(by_alias=True, exclude_none=True)
    _refuse_empty(stated)
    return stated


def exactly(counts: _Tally, scope: Scope) -> dict[State, int]:
    """Of several jobs, named as in "a, b", exactly this many are in each of these states."""
    return {State(chosen("state", name, _STATES)): count for name, count in counts.items()}


ABOUT_SEVERAL = words(exactly)
ABOUT_GANG = words(state, because, evicted)
ABOUT_PLACEMENT = words(within, nodes, ranks, stored) | {
    "spans": _by_level(Count, "By level, exactly how many domains hold its pods.", lambda count, *_: count),
    "in": _by_level(Texts, "By level, the only domains that may hold its pods.", _domains),
    "notIn": _by_level(Texts, "By level, domains that hold none of its pods.", _domains),
    "shares": _by_level(
        OneOrMore[Positive],
        "By level, the counts that the domains hold, in any order.",
        lambda counts, *_: sorted(counts, reverse=True),
    ),
    "domains": _by_level(_ByName[Count], "By level, exactly which domains hold how many pods.", _counts),
    "count": Word(Count, "It was admitted with this many pods."),
    "placed": Word(bool, "Whether it has a topology assignment."),
    "unchanged": Word(bool, "Whether its placement is that of the step before."),
    "gated": Word(Count, "This many of its pods are still gated."),
    "bound": Word(Count, "This many of its pods are bound to a node."),
    "explained": Word(Count, "This many of its pods have a condition that says why they wait."),
}


def claims_form() -> Any:
    """For the JSON Schema."""
    own: dict[str, Word] = {}
    for name, word in (each for system in all_systems() for each in system.expectations.items()):
        other = own.setdefault(name, word)
        if other is not word and word.description not in other.description:
            own[name] = Word(other.form | word.form, f"{other.description} {word.description}")
    claims = section_of("Claims", ABOUT_GANG | ABOUT_PLACEMENT | ABOUT_SEVERAL | own)
    return _ByName[_States | claims]  # type: ignore[valid-type]


def _subject(text: str, scope: Scope) -> tuple[str, str | None]:
    gang, _, pod_set = text.partition("/")
    pod_sets = scope.gangs.by_key[scope.gang(gang)]
    if "/" in text and pod_sets is not None:
        chosen(f"pod set of {gang}", pod_set, pod_sets)
    return gang, pod_set or None


def is_about_an_object(subject: object) -> bool:
    """As `ClusterQueue/main` is. No job's name has a capital."""
    return isinstance(subject, str) and subject[:1].isupper()


def _about_several(subject: str, claims: Any, scope: Scope, *, promise: bool) -> Expectation:
    gangs = [scope.gang(name) for name in listed_in(subject)]
    if len(set(gangs)) < len(gangs):
        raise FieldError((), "this names a job twice")
    only(parse(dict[str, Any], claims), ABOUT_SEVERAL, "expectation of several jobs")
    with at("exactly"):
        wanted = ABOUT_SEVERAL["exactly"].read(claims["exactly"], scope)
        if sum(wanted.values()) > len(gangs):
            raise FieldError((), f"these add up to more than the {len(gangs)} jobs that are named")
    return Expectation(subject, None, "exactly", wanted, promise)


def read_expectations(given: Any, scope: Scope, *, promise: bool) -> list[Expectation]:
    known = {**ABOUT_GANG, **ABOUT_PLACEMENT, **scope.system.expectations}
    expectations = []
    _refuse_empty(given)
    for subject, claims in parse(dict[Text, Any], given).items():
        with at(subject):
            if "," in subject:
                expectations.append(_about_several(subject, claims, scope, promise=promise))
                continue
            kind, _, name = subject.partition("/")
            if allowed := [what for what, word in known.items() if word.about == kind]:
                scope.existing(kind, name)
                gang, pod_set = subject, None
            else:
                gang, pod_set = _subject(subject, scope)
                about_jobs = (what for what, word in known.items() if not word.about)
                allowed = list(scope.dialect.expectable(gang, scope.jobs) or about_jobs)
            if not isinstance(claims, dict) and "state" in allowed:
                expectations.append(Expectation(gang, None, "state", known["state"].read(claims, scope), promise))
                continue
            only(parse(dict[str, Any], claims), allowed, "expectation")
            for what, value in claims.items():
                with at(what):
                    wanted = known[what].read(value, scope)
                about = None if what in ABOUT_GANG else pod_set
                expectations.append(known[what].stated_as(gang, about, what, wanted, promise))
    return expectations
