"""A whole scenario, from its file or its data to a plan."""

import copy
import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from placecheck.errors import FieldError, InputError, unknown
from placecheck.kube.documents import plain_scalar, read_source
from placecheck.kube.objects import Obj, dig, key_of
from placecheck.model.fields import Section, Texts, at, is_resource, only, parse
from placecheck.model.protocols import Site
from placecheck.model.registry import system_named, system_names
from placecheck.model.steps import Apply, Plan, Step
from placecheck.scenario.cluster import NODE_LABELS, Cluster
from placecheck.scenario.scope import Scope
from placecheck.scenario.steps import CLAIMS, read_step, without_jobs

FORMAT_VERSION = 1
SUFFIX = ".scenario.yaml"
_PROSE = ("version", "name", "source", "description", "covers", "needs", "exclusive")
_HOLD_RESOURCES = (
    "resources",
    "resourcesPerNode",
    "requests",
    "limits",
    "overhead",
    "podFixed",
    "default",
    "defaultRequest",
    "allocatable",
)


class ScenarioSection(Section):
    """A scenario's fields. A section for its system may stand beside them."""

    version: int = FORMAT_VERSION
    name: Annotated[str, Field(min_length=1)]
    source: str | None = None
    description: str | None = None
    covers: Texts = Field(default_factory=list)
    needs: Texts = Field(default_factory=list)
    system: str = "kueue"
    pods: bool = True
    exclusive: bool = False
    cluster: Any = None
    manifests: Any = None
    steps: Annotated[list[Any], Field(min_length=1)]


def load_plan(path: Path) -> Plan:
    source = read_source(path)
    documents = [(index, each) for index, each in enumerate(source.documents(plain_scalar)) if each is not None]
    if len(documents) != 1:
        raise InputError(f"{path}: a scenario file holds exactly one YAML document, not {len(documents)}")
    index, data = documents[0]
    try:
        return make_plan(data, path.stem.removesuffix(".scenario"), path.parent)
    except FieldError as error:
        raise source.blame(error, index) from None
    except RecursionError:
        raise InputError(f"{path}:1: nested too deeply") from None


def line_of_step(path: Path, number: int) -> int:
    """Where a step of a plan was written. Step 0 sets the cluster up."""
    source = read_source(path)
    index = next((index for index, each in enumerate(source.documents(plain_scalar)) if each is not None), 0)
    return source.line_of(index, ("steps", number - 1) if number else ())


def make_plan(given: Any, scenario_id: str, directory: Path) -> Plan:
    """Spell a scenario out. Files that it names are looked for in `directory`."""
    data: Obj = copy.deepcopy(parse(dict[str, Any], given))
    with at("version"):
        if parse(int, data.get("version", FORMAT_VERSION)) != FORMAT_VERSION:
            raise FieldError((), f"this placecheck reads scenarios of version {FORMAT_VERSION}; upgrade it")
    only(data, [*ScenarioSection.field_names(), *system_names()])
    inputs = _inputs(data)
    section: ScenarioSection = parse(ScenarioSection, {k: v for k, v in data.items() if k not in system_names()})
    with at("system"):
        system = system_named(section.system)
    for index, feature in enumerate(section.needs):
        if feature not in system.all_features:
            raise FieldError(("needs", index), unknown("feature", feature, system.all_features))
    with at("cluster"):
        cluster = Cluster(section.cluster)
        nodes = cluster.manifests()
    scope = Scope(system, cluster, directory)
    with at("manifests"):
        raw = without_jobs(section.manifests or [], scope)
    scope.add([*nodes, *raw])
    resources = {
        "cpu",
        *_resources([data, raw]),
        *(name for node in nodes for name in dig(node, "status", "allocatable", default=())),
    }
    namespaces = {"default", *(str(dig(step, "submit", "namespace", default="default")) for step in section.steps)}
    site = Site(list(cluster.levels.values()), scope.label_of, NODE_LABELS, resources - {"pods"}, namespaces, raw)
    with at(system.name):
        scope.dialect = system.dialect(data.get(system.name), site)
        own = scope.dialect.setup()
    # A raw object takes the place of a generated one of the same name.
    setup = {key_of(obj): obj for obj in (*nodes, *own, *raw)}
    scope.add(setup.values())
    steps = [Step("set up", (Apply(tuple(setup.values())),))]
    for index, step in enumerate(section.steps):
        with at("steps", index):
            steps.append(read_step(step, scope))
    settings = scope.dialect.settings
    return Plan(
        id=scenario_id,
        name=section.name,
        system=system.name,
        steps=steps,
        settings=settings,
        needs=system.needs(steps, settings) | frozenset(section.needs),
        pods=section.pods,
        digest=hashlib.sha256((inputs + json.dumps(scope.included)).encode()).hexdigest(),
        source=section.source,
        covers=tuple(section.covers),
        exclusive=section.exclusive,
    )


def _inputs(data: Obj) -> str:
    """What was written, less what cannot change the system's answer. The order of keys can: it orders pod sets."""
    inputs = {name: value for name, value in sorted(data.items()) if name not in _PROSE}
    if isinstance(data.get("steps"), list):
        inputs["steps"] = [
            {name: value for name, value in step.items() if name not in CLAIMS} if isinstance(step, dict) else step
            for step in data["steps"]
        ]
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
