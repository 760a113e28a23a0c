"""Scenarios in Python. The builders make the same data as a scenario file holds, and it is checked the same way."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

from pydantic.alias_generators import to_camel, to_snake

from placecheck.errors import FieldError, InputError, said_of
from placecheck.jobs import SECTIONS
from placecheck.model.registry import of_all_systems
from placecheck.model.steps import Plan
from placecheck.scenario.expect import ABOUT_PLACEMENT, StoredSection
from placecheck.scenario.plan import make_plans
from placecheck.scenario.verbs import VERBS

Claims = Mapping[str, Any] | None

_HOLD_LABELS = ("labels", "nodeSelector", "affinity", "annotations", "matchLabels", "nodeLabels", "nodes")


@cache
def _words() -> dict[str, str]:
    """Inside a field, only the language's own words are respelled. Other keys are names that the user chose."""
    sections: list[Any] = [StoredSection, *SECTIONS.values(), *of_all_systems("shorthand").values()]
    fields = (section.field_names() for section in sections)
    return {to_snake(word): word for word in chain(VERBS, of_all_systems("verbs"), ABOUT_PLACEMENT, *fields)}


def _spelled(fields: Mapping[str, Any]) -> dict[str, Any]:
    return dict(_plain({to_camel(name) if "_" in name else name: value for name, value in fields.items()}))


def _plain(value: Any, field: object = None) -> Any:
    if isinstance(value, Mapping):
        spelled = {}
        for name, inner in value.items():
            word = _words().get(name, name) if "_" in str(name) and field not in _HOLD_LABELS else name
            if word in spelled:
                raise InputError(f"{word!r} is given twice, in both of its spellings")
            spelled[word] = _plain(inner, word)
        return spelled
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return str(value) if isinstance(value, Path) else value


def cluster(levels: Mapping[str, int] | list[str], **fields: Any) -> dict[str, Any]:
    """`cluster({"rack": 2, "host": 4}, node={"cpu": 8})`"""
    return _spelled({"levels": levels, **fields})


def keywords() -> list[str]:
    """Of every kind of job, and of each system's own shorthand."""
    return [*SECTIONS, *of_all_systems("shorthand")]


@cache
def builder(keyword: str) -> Callable[..., dict[str, Any]] | None:
    """The function that is named after a kind's keyword, if there is such a kind."""

    def build(name: str, /, **fields: Any) -> dict[str, Any]:
        """A job of this kind: `job("train", pods=4)`. Fields are those of a scenario file, in snake_case."""
        return _spelled({keyword: name, **fields})

    build.__name__ = build.__qualname__ = keyword
    return build if keyword in SECTIONS or keyword in keywords() else None


@dataclass(frozen=True, init=False, repr=False)
class Scenario:
    """A scenario under construction. Each method returns a new one, so a common start can be shared."""

    data: dict[str, Any]

    def __init__(self, name: str, /, **fields: Any) -> None:
        object.__setattr__(self, "data", {"name": name, **_spelled(fields)})

    @property
    def name(self) -> str:
        return str(self.data["name"])

    def __repr__(self) -> str:
        return f"Scenario({self.name!r})"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Hypothesis shows a failing example in this way, as code that makes it."""
        fields = (f"{name}={value!r}" for name, value in self.data.items() if name != "name")
        printer.text(f"Scenario({', '.join([repr(self.name), *fields])})")

    def step(
        self,
        verb: str,
        subject: Any,
        /,
        *,
        expect: Claims = None,
        heuristic: Claims = None,
        refused: bool | str | None = None,
    ) -> "Scenario":
        """Add any step of the scenario language: `.step("remove_node", "r1-h2", expect={"train": "admitted"})`."""
        beside = {"expect": expect, "heuristic": heuristic, "refused": refused}
        claims = {name: value for name, value in beside.items() if value is not None}
        fields = {name: value for name, value in self.data.items() if name != "name"}
        fields["steps"] = [*fields.get("steps", ()), _spelled({verb: subject, **claims})]
        return Scenario(self.name, **fields)

    def submit(self, job: Any, /, *, expect: Claims = None, heuristic: Claims = None) -> "Scenario":
        return self.step("submit", job, expect=expect, heuristic=heuristic)

    def together(self, *actions: tuple[str, Any], expect: Claims = None, heuristic: Claims = None) -> "Scenario":
        """Add a race, of verbs with their subjects: `.together(("submit", job("a")), ("finish", "b"))`."""
        if not all(isinstance(each, tuple | list) and len(each) == 2 for each in actions):
            raise InputError('each action of `together` is a verb and its subject, such as ("finish", "train")')
        verbs = [_spelled({verb: subject}) for verb, subject in actions]
        return self.step("together", verbs, expect=expect, heuristic=heuristic)


def plans_of(scenario: Scenario, scenario_id: str, directory: Path, systems: Collection[str] = ()) -> list[Plan]:
    with said_of(f"scenario {scenario.name!r}", FieldError):
        return make_plans(scenario.data, scenario_id, directory, systems)
