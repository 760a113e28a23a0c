"""The forms of the values that the parser reads by hand, for the schema. All their names come from the parser."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, create_model

from placecheck.jobs import provisioning
from placecheck.jobs.section import Positive
from placecheck.jobs.templates import Template
from placecheck.model.build import parts_of
from placecheck.model.fields import Count, Section, Text, Texts, listed
from placecheck.model.observation import Cause, State
from placecheck.model.protocols import Forms
from placecheck.model.registry import system_named, system_names
from placecheck.scenario import expect, steps
from placecheck.scenario.cluster import ClusterSection, NodeSection
from placecheck.scenario.needs import VersionsSection, WithoutSection
from placecheck.scenario.plan import FORMAT_VERSION, ScenarioSection
from placecheck.scenario.shorthand import ObjectsOrFiles

# The functions here build types while the program runs, which a type checker cannot follow.
_Annotated: Any = Annotated
_Literal: Any = Literal
_dict: Any = dict
_list: Any = list


def _one_of(words: Iterable[object]) -> Any:
    return _Literal[tuple(words)]


def _some(form: Any) -> Any:
    """One, or a list."""
    return _Annotated[_list[form], BeforeValidator(listed)]


def _by_name(form: Any) -> Any:
    return _Annotated[_dict[str, form], Field(min_length=1)]


def section_of(title: str, names: Iterable[str], forms: Mapping[str, Any], base: type[Section] = Section) -> Any:
    """A name that has no form here may hold anything."""
    fields: Any = {name: (forms.get(name, Any), Field(None, alias=name)) for name in names}
    return create_model(title, __base__=base, **fields)


_States = _some(_one_of(state.value for state in State if state is not State.UNANSWERED))
_Conditions = section_of(
    "Conditions",
    provisioning.CONDITIONS,
    {name: _one_of(reasons) | bool | None for name, reasons in provisioning.CONDITIONS.items()},
)

_EXPECTATIONS = {
    "state": _States,
    "because": _one_of(cause.value for cause in Cause),
    "evicted": _one_of(expect.EVICTION_REASONS) | bool,
    "conditions": _Conditions,
    "within": str,
    "spans": _by_name(Count),
    "shares": _by_name(_some(Positive)),
    "domains": _by_name(_by_name(Count)),
    "nodes": _by_name(Count),
    "ranks": _one_of(["ordered"]) | list[Text] | _by_name(Text),
    "flavor": Text,
    "stored": expect.StoredSection,
    **dict.fromkeys(("in", "notIn"), _by_name(Texts)),
    **dict.fromkeys(("count", "gated", "bound", "explained"), Count),
    **dict.fromkeys(("placed", "unchanged"), bool),
    **dict.fromkeys(("winners", "loops"), _some(Count)),
}
_Claims = section_of(
    "Claims", expect.ABOUT_GANG | expect.ABOUT_PLACEMENT | expect.ABOUT_REQUEST | expect.ABOUT_BACKLOG, _EXPECTATIONS
)

_STEP = {name: verb.accepted() for name, verb in steps.VERBS.items()}
_STEP |= dict.fromkeys(steps.CLAIMS, _by_name(_States | _Claims))
Step = section_of("Step", _STEP, _STEP)


def scenario_form() -> Any:
    """With a section for each system that is installed."""
    parts = dict.fromkeys(part for name in system_names() for part in parts_of(name))
    forms = {name: section | None for name in system_names() if (section := system_named(name).section)}
    return section_of("Scenario", parts, forms, ScenarioSection)


def narrower_forms() -> Forms:
    """For the fields that a section takes as they come, and that are read later."""
    systems = [system_named(name) for name in system_names()]
    features = sorted({feature for system in systems for feature in system.all_features})
    return {
        (ScenarioSection, "version"): _one_of([FORMAT_VERSION]),
        (ScenarioSection, "system"): _some(_one_of(system_names())) | None,
        (ScenarioSection, "needs"): _some(_one_of(features) | WithoutSection | VersionsSection),
        (WithoutSection, "without"): _one_of(features),
        (VersionsSection, "system"): _one_of(name for name in system_names() if parts_of(name) == [name]),
        (ScenarioSection, "cluster"): ClusterSection | None,
        (ScenarioSection, "manifests"): ObjectsOrFiles | None,
        (ScenarioSection, "steps"): _Annotated[_list[Step], Field(min_length=1)],
        (ClusterSection, "levels"): dict[str, Positive] | list[str],
        (ClusterSection, "node"): NodeSection,
        (ClusterSection, "nodes"): dict[str, NodeSection | None],
        (Template, "group"): bool | str | None,
        **{field: form for system in systems for field, form in system.forms().items()},
    }
