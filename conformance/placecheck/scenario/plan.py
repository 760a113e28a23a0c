"""A whole scenario, from its file or its data to a plan."""

import copy
import hashlib
import json
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from placecheck.errors import FieldError, InputError
from placecheck.kube.documents import Source, plain_scalar, read_source
from placecheck.kube.objects import Key, Obj, dig, key_of
from placecheck.model.build import parts_of
from placecheck.model.fields import OneOrMore, Section, Texts, WrittenAs, at, is_resource, listed, only, parse
from placecheck.model.language import one_of
from placecheck.model.protocols import Site, System
from placecheck.model.registry import system_named, system_names
from placecheck.model.steps import Action, Apply, Plan, Step
from placecheck.scenario.cluster import NODE_LABELS, Cluster, ClusterSection
from placecheck.scenario.expect import is_about_an_object
from placecheck.scenario.missing import refuse_missing
from placecheck.scenario.needs import Need, read_needs
from placecheck.scenario.raw import Raw, at_the_start
from placecheck.scenario.scope import Scope
from placecheck.scenario.sequence import check_sequence
from placecheck.scenario.steps import CLAIMS, TOGETHER, read_step, step_form

FORMAT_VERSION = 1
DEFAULT_SYSTEM = "kueue"
MAX_REPEAT = 1000
# A trace names its system, and a scenario may come to name another beside it.
_PROSE = ("version", "name", "source", "description", "covers", "needs", "exclusive", "system", "missing", "repeat")
_HOLD_RESOURCES = {"resources", "resourcesPerNode", "requests", "limits", "allocatable"}
# Those of a RuntimeClass and of a LimitRange.
_HOLD_RESOURCES |= {"overhead", "podFixed", "default", "defaultRequest"}


class ScenarioSection(Section):
    """A scenario's fields. A section for each system may stand beside them."""

    version: Annotated[int, WrittenAs(one_of([FORMAT_VERSION]))] = FORMAT_VERSION
    name: Annotated[str, Field(min_length=1)]
    source: str | None = None
    description: str | None = None
    covers: Texts = Field(default_factory=list)
    needs: OneOrMore[Need] = Field(default_factory=list)
    system: Annotated[Texts, Field(min_length=1), WrittenAs(lambda: OneOrMore[one_of(system_names())])] | None = None
    pods: bool = True
    exclusive: bool = False
    repeat: Annotated[int, Field(ge=1, le=MAX_REPEAT)] = 1
    cluster: Annotated[Any, WrittenAs(ClusterSection | None)] = None
    manifests: Raw | None = None
    missing: Texts = Field(default_factory=list)
    steps: Annotated[list[Annotated[Any, WrittenAs(step_form)]], Field(min_length=1)]


def read_scenario(path: Path) -> tuple[Source, int, Any, str]:
    """The file's text, which of its documents the scenario is, its data and its id."""
    source = read_source(path)
    documents = [(index, each) for index, each in enumerate(source.documents(plain_scalar)) if each is not None]
    if any(isinstance(each, dict) and {"apiVersion", "kind"} <= each.keys() for _, each in documents):
        raise InputError(
            f"{path}: this holds Kubernetes objects, and is no scenario; "
            "give it to `placecheck place`, or name it in a scenario's `manifests` or `submit`"
        )
    if len(documents) != 1:
        raise InputError(f"{path}: a scenario file holds exactly one YAML document, not {len(documents)}")
    (index, data), scenario_id = documents[0], path.stem.removesuffix(".scenario")
    if not scenario_id.strip(".") or not scenario_id.isprintable():
        raise InputError(f"{path}: rename this file, as {scenario_id!r} cannot name a scenario, its trace and its logs")
    return source, index, data, scenario_id


def load_plans(path: Path, systems: Collection[str] = ()) -> list[Plan]:
    source, index, data, scenario_id = read_scenario(path)
    try:
        return make_plans(data, scenario_id, path.parent, systems)
    except FieldError as error:
        raise source.blame(error, index) from None
    except RecursionError:
        raise InputError(f"{path}:1: nested too deeply") from None


def line_of_step(path: Path, number: int) -> int:
    """Where a step of a plan was written. Step 0 sets the cluster up."""
    source, index, _, _ = read_scenario(path)
    return source.line_of(index, ("steps", number - 1) if number else ())


def make_plan(given: Any, scenario_id: str, directory: Path) -> Plan:
    """For the first system that it names."""
    return make_plans(given, scenario_id, directory)[0]


def _implied_system(data: Obj, systems: Collection[str]) -> str:
    """A scenario that names no system is for the one whose section it has, or else for the one under test."""
    possible = [name for name in system_names() if name in data] or system_names()
    tested = [name for name in possible if name in systems] or possible
    return DEFAULT_SYSTEM if DEFAULT_SYSTEM in tested else tested[0]


def make_plans(given: Any, scenario_id: str, directory: Path, systems: Collection[str] = ()) -> list[Plan]:
    """Spell a scenario out for each of its systems. Files that it names are looked for in `directory`.

    `systems` are those under test. They decide only for a scenario that names none.
    """
    data: Obj = parse(dict[str, Any], given)
    with at("version"):
        if parse(int, data.get("version", FORMAT_VERSION)) != FORMAT_VERSION:
            raise FieldError((), f"this placecheck reads scenarios of version {FORMAT_VERSION}; upgrade it")
    only(data, [*ScenarioSection.field_names(), *(part for name in system_names() for part in parts_of(name))])
    section = _section_of(data)
    with at("system"):
        own = [system_named(name) for name in dict.fromkeys(section.system or [_implied_system(data, systems)])]
    if section.system:
        for name in system_names():
            if name in data and not any(name in parts_of(system.name) for system in own):
                raise FieldError((name,), f"this section has no effect, because `system` does not name {name}")
    needs = read_needs(section.needs, own)
    plans = [needs.added_to(_plan_for(system, data, section, scenario_id, directory), system) for system in own]
    if len(plans) == 1:
        return plans
    return [replace(plan, id=f"{scenario_id}.{plan.system}", portable=scenario_id) for plan in plans]


def scopes_of(data: Obj, system: System, directory: Path) -> Iterator[Scope]:
    """What a valid scenario has named after each step, from step 0 on. Each holds until the next is asked for."""
    data = copy.deepcopy(data)
    section = _section_of(data)
    scope, _, _ = _set_up(system, data, section, directory)
    yield scope
    for step in section.steps:
        read_step(step, scope)
        yield scope


def _section_of(data: Obj) -> ScenarioSection:
    section: ScenarioSection = parse(ScenarioSection, {k: v for k, v in data.items() if k not in system_names()})
    return section


def _set_up(
    system: System, data: Obj, section: ScenarioSection, directory: Path
) -> tuple[Scope, dict[Key, Obj], Sequence[Action]]:
    """The scope before the first step, the objects that are there then, and what submits the jobs of `manifests`."""
    with at("cluster"):
        cluster = Cluster(section.cluster, taint_unready=system.binds_pods)
    scope = Scope(system, cluster, directory)
    with at("manifests"):
        raw, waiting = at_the_start(section.manifests or [], scope)
    with at("cluster"):
        cluster.suit(raw, system.schemas)
        nodes = cluster.manifests()
    scope.levels |= cluster.levels
    scope.add([*nodes, *raw])
    allocatable = (name for node in nodes for name in dig(node, "status", "allocatable", default=()))
    resources = {"cpu", *_resources([data, raw]), *allocatable}
    verbs = [each for step in section.steps for each in listed(dig(step, TOGETHER, default=[step]))]
    namespaces = {"default", *(str(dig(step, "submit", "namespace", default="default")) for step in verbs)}
    site = Site(list(cluster.levels.values()), scope.label_of, NODE_LABELS, resources - {"pods"}, namespaces, raw)
    parts = parts_of(system.name)
    location = parts if len(parts) == 1 else ()
    with at(*location):
        sections = data.get(system.name) if len(parts) == 1 else {name: data.get(name) for name in parts}
        scope.dialect = system.dialect(sections, site)
        own = scope.dialect.setup()
    # A raw object takes the place of a generated one of the same name.
    setup = {key_of(obj): obj for obj in (*nodes, *own, *raw)}
    scope.add(setup.values())
    return scope, setup, waiting


def _plan_for(system: System, data: Obj, section: ScenarioSection, scenario_id: str, directory: Path) -> Plan:
    inputs = _inputs(data)
    # Reading may change what it reads, and another system reads the same.
    data, section = copy.deepcopy((data, section))
    scope, setup, waiting = _set_up(system, data, section, directory)
    steps = [Step("set up", (Apply(tuple(setup.values())), *waiting))]
    for index, step in enumerate(section.steps):
        with at("steps", index):
            steps.append(read_step(step, scope))
    check_sequence(steps)
    refuse_missing(data, section.missing, scope, steps)
    if idle := scope.dialect.idle(steps):
        needed = Apply(tuple(obj for key, obj in setup.items() if key not in idle))
        steps[0] = replace(steps[0], actions=(needed, *waiting))
    return Plan(
        id=scenario_id,
        name=section.name,
        system=system.name,
        steps=steps,
        settings=scope.settings,
        needs=system.needs(steps, scope.settings),
        without=system.without(steps),
        pods=section.pods or system.binds_pods,
        digest=hashlib.sha256((inputs + json.dumps(scope.included)).encode()).hexdigest(),
        source=section.source,
        covers=tuple(section.covers),
        exclusive=section.exclusive,
        repeat=section.repeat,
    )


def _inputs(data: Obj) -> str:
    """What was written, less what cannot change the system's answer. The order of keys can: it orders pod sets."""
    inputs = {name: value for name, value in sorted(data.items()) if name not in _PROSE}
    steps = [step for step in data["steps"] if isinstance(step, dict)]
    inputs["steps"] = [{name: value for name, value in step.items() if name not in CLAIMS} for step in steps]
    # A live run waits for the status of other objects than jobs only if that is asked about, so its trace differs.
    claims = (step[name] for step in steps for name in CLAIMS if isinstance(step.get(name), dict))
    if any(is_about_an_object(subject) for each in claims for subject in each):
        inputs["awaitsStatus"] = True
    return json.dumps(inputs, default=str)


def _resources(data: Any, holds_resources: bool = False) -> Iterator[str]:
    """Every resource that the scenario mentions, so that a default queue can cover them all."""
    if isinstance(data, dict):
        for name, value in data.items():
            if holds_resources and is_resource(name):
                yield name
            else:
                yield from _resources(value, name in _HOLD_RESOURCES)
    elif isinstance(data, list):
        for item in data:
            yield from _resources(item)
