"""The `expect` and `heuristic` sections of a step. Every name in them is checked, so none can pass by not matching."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from placecheck.errors import FieldError, unknown
from placecheck.jobs import provisioning
from placecheck.kube.nodes import HOSTNAME
from placecheck.kube.objects import Obj, key_of
from placecheck.model.fields import Count, Section, Text, Texts, at, listed, only, parse
from placecheck.model.observation import Cause, State
from placecheck.model.steps import Expectation
from placecheck.scenario.scope import Scope

EVICTION_REASONS = ("Preempted", "NodeFailures", "PodsReadyTimeout", "AdmissionCheck", "Deactivated")
Reader = Callable[[Any, Scope], Any]


class StoredSection(Section):
    slices: Count | None = None
    bytes: Count | None = None
    max_bytes: Count | None = None


def _not_empty(form: Any, given: Any) -> Any:
    parsed: Any = parse(form, given)
    if not parsed:
        raise FieldError((), "this expects nothing; state something or remove it")
    return parsed


def _word(what: str, given: Any, choices: list[str]) -> str:
    if given not in choices:
        raise FieldError((), unknown(what, given, choices))
    return str(given)


def _states(given: Any, scope: Scope) -> tuple[State, ...]:
    choices = [state.value for state in State if state is not State.UNANSWERED]
    return tuple(State(_word("state", each, choices)) for each in _not_empty(Texts, given))


def _evicted(given: Any, scope: Scope) -> str | bool:
    return given if isinstance(given, bool) else _word("reason", given, list(EVICTION_REASONS))


def _by_level(read: Callable[[Any, str, Scope], Any]) -> Reader:
    def reader(given: Any, scope: Scope) -> dict[str, Any]:
        result = {}
        for level, value in _not_empty(dict[str, Any], given).items():
            with at(level):
                label = _level(level, scope)
                result[label] = read(value, label, scope)
        return result

    return reader


def _level(given: Any, scope: Scope) -> str:
    label = scope.label_of(given)
    if label not in scope.levels.values():
        raise FieldError((), unknown("level", given, [*scope.levels, *scope.levels.values()]))
    return label


def _values(given: Any, label: str, scope: Scope) -> list[str]:
    return [scope.domain(label, each) for each in _not_empty(Texts, given)]


def _counts(given: Any, label: str, scope: Scope) -> dict[str, int]:
    counts = {}
    for name, count in _not_empty(dict[Text, Count], given).items():
        with at(name):
            counts[scope.domain(label, name)] = count
    return counts


def _ranks(given: Any, scope: Scope) -> str | list[str] | dict[int, str]:
    def leaf(name: Any) -> str:
        """A node, or else a domain of a topology that stops above the hosts."""
        for label in reversed([label for label in scope.levels.values() if label != HOSTNAME]):
            if any(labels.get(label) == str(name).rpartition("/")[2] for labels in scope.node_labels.values()):
                return scope.domain(label, name)
        return scope.domain(HOSTNAME, name)

    if isinstance(given, str):
        return _word("order", given, ["ordered"])
    if not isinstance(given, dict):
        return [leaf(name) for name in _not_empty(Texts, given)]
    ranks = {}
    for rank, name in _not_empty(dict[Text, Text], given).items():
        with at(rank):
            if not (rank.isascii() and rank.isdigit() and len(rank) <= 10):
                raise FieldError((), "expected a rank, such as 0")
            ranks[int(rank)] = leaf(name)
    return ranks


def _stored(given: Any, scope: Scope) -> Any:
    section: StoredSection = parse(StoredSection, given)
    return _not_empty(dict[str, int], section.model_dump(by_alias=True, exclude_none=True))


def _flavor(given: Any, scope: Scope) -> str:
    return str(scope.existing("ResourceFlavor", given)["metadata"]["name"])


def _conditions(given: Any, scope: Scope) -> dict[str, str | bool | None]:
    """By type: true or false for its status, a reason, or null for none."""
    wanted: Obj = _not_empty(dict[str, Any], given)
    only(wanted, list(provisioning.CONDITIONS), "condition")
    for name, value in wanted.items():
        with at(name):
            if not isinstance(value, bool | None):
                _word("reason", value, list(provisioning.CONDITIONS[name]))
    return wanted


def _span(given: Any, scope: Scope) -> tuple[int, int]:
    """A count, or the least and the most."""
    counts = parse(Annotated[list[Count], BeforeValidator(listed)], given)
    if len(counts) not in (1, 2) or counts[0] > counts[-1]:
        raise FieldError((), "expected a count, or the least and the most, such as [2, 3]")
    return counts[0], counts[-1]


def _plain(form: Any) -> Reader:
    return lambda given, scope: parse(form, given)


_Shares = Annotated[list[Annotated[int, Field(ge=1)]], BeforeValidator(listed), Field(min_length=1)]
ABOUT_GANG: dict[str, Reader] = {
    "state": _states,
    "because": lambda given, scope: Cause(_word("cause", given, [cause.value for cause in Cause])),
    "evicted": _evicted,
}
ABOUT_REQUEST: dict[str, Reader] = {"state": _states, "because": ABOUT_GANG["because"], "conditions": _conditions}
ABOUT_BACKLOG: dict[str, Reader] = {"winners": _span, "loops": _span}
ABOUT_PLACEMENT: dict[str, Reader] = {
    "within": _level,
    "spans": _by_level(lambda given, label, scope: parse(Count, given)),
    "in": _by_level(_values),
    "notIn": _by_level(_values),
    "shares": _by_level(lambda given, label, scope: sorted(parse(_Shares, given), reverse=True)),
    "domains": _by_level(_counts),
    "nodes": lambda given, scope: {HOSTNAME: _counts(given, HOSTNAME, scope)},
    "ranks": _ranks,
    "count": _plain(Count),
    "flavor": _flavor,
    "placed": _plain(bool),
    "unchanged": _plain(bool),
    "gated": _plain(Count),
    "bound": _plain(Count),
    "explained": _plain(Count),
    "stored": _stored,
}


def _subject(text: str, scope: Scope) -> tuple[str, str | None]:
    gang, _, pod_set = text.partition("/")
    if gang not in scope.gangs:
        raise FieldError((), unknown("job", gang, scope.gangs))
    pod_sets = scope.gangs[gang]
    if "/" in text and pod_sets is not None and pod_set not in pod_sets:
        raise FieldError((), unknown(f"pod set of {gang}", pod_set, pod_sets))
    return gang, pod_set or None


def _readers(gang: str, scope: Scope) -> dict[str, Reader]:
    for submit in (each for each in scope.jobs.values() if each.job.kind == provisioning.KIND):
        if any(key_of(obj).name == gang for obj in submit.objects):
            return ABOUT_REQUEST
        if submit.job.name == gang:
            return ABOUT_BACKLOG
    return ABOUT_GANG | ABOUT_PLACEMENT


def read_expectations(given: Any, scope: Scope, *, promise: bool) -> list[Expectation]:
    expectations = []
    for subject, claims in _not_empty(dict[Text, Any], given).items():
        with at(subject):
            gang, pod_set = _subject(subject, scope)
            readers = _readers(gang, scope)
            if not isinstance(claims, dict) and "state" in readers:
                expectations.append(Expectation(gang, None, "state", _states(claims, scope), promise))
                continue
            only(_not_empty(dict[str, Any], claims), list(readers), "expectation")
            for what, value in claims.items():
                with at(what):
                    wanted = readers[what](value, scope)
                expectations.append(Expectation(gang, None if what in ABOUT_GANG else pod_set, what, wanted, promise))
    return expectations
