"""Making a scenario and its trace, and finding out whether the scenario does what the cluster did."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from placecheck.capture.casts import Cast
from placecheck.capture.claims import loosened
from placecheck.capture.frames import Frame, sifted
from placecheck.capture.story import Moment, Story, moments_of
from placecheck.diff.chance import hints_for
from placecheck.errors import FieldError, InputError, UnsupportedError, said_of
from placecheck.files import Format, Output
from placecheck.formats import opens_with
from placecheck.judge.expectations import judge_expectations
from placecheck.kube.objects import Obj
from placecheck.kube.writing import yaml_line
from placecheck.model.build import Build
from placecheck.model.findings import Transition
from placecheck.model.options import Options, Supplied
from placecheck.model.protocols import System
from placecheck.model.steps import Plan, Settings
from placecheck.scenario.missing import CAPTURED
from placecheck.scenario.plan import make_plan
from placecheck.targets.builds import describe
from placecheck.targets.reference import Simulation
from placecheck.targets.trace_file import Trace, trace_output, write_trace
from placecheck_scenarios import SUFFIX

# Each try runs the reference once. After these, every job that runs at the start is given its place.
MAX_TRIES = 6
_WIDTH = 120
_SCENARIO = Format("a captured scenario", opens_with(rb"name: ['\"]?" + CAPTURED.encode()))


def outputs_of(folder: Path, name: str) -> tuple[Output, Output]:
    """A capture's scenario and its trace."""
    return Output(folder / f"{name}{SUFFIX}", _SCENARIO), trace_output(folder, name)


@dataclass(frozen=True)
class Capture:
    text: str
    plan: Plan
    trace: Trace
    # The jobs that ran at the start and are not submitted, because what led to their places is not known.
    given: Sequence[str]

    def write(self, folder: Path) -> Path:
        """Neither is of use without the other, so the scenario is on the disk before the trace replaces any."""
        scenario, _ = outputs_of(folder, self.plan.id)
        with scenario.staged(self.text.encode()) as finish:
            write_trace(folder, self.trace)
            finish()
        return scenario.path


def cast_for(system: System) -> Cast:
    cast: Cast = resolve_name(system.require(system.capture, "capture"))()
    return cast


def _data(story: Story, system: System, settings: Settings, *, watched: bool) -> Obj:
    section = cast_for(system).section(dict(settings.config))
    section = {name: value for name, value in {"gates": settings.gates, **section}.items() if value != {}}
    data = {
        "name": f"{CAPTURED}{'watched' if watched else 'dumped'} cluster",
        "system": system.name,
        # To a system that binds none, pods matter only in what it does about a node that fails.
        "pods": None if system.binds_pods or story.loses_nodes else False,
        "cluster": story.cluster,
        system.name: section or None,
        "manifests": story.manifests or None,
        "steps": story.steps,
    }
    # As the file will give it back, without tuples or shared parts.
    kept: Obj = json.loads(json.dumps({name: value for name, value in data.items() if value is not None}))
    return kept


def _lines(lead: str, value: Any, indent: int, *, spread: bool = False) -> Iterator[str]:
    """`lead` is a key with its colon, or a dash. What fits on its line stays there."""
    can_spread = isinstance(value, dict | list) and bool(value)
    if not (spread and can_spread):
        line = f"{' ' * indent}{lead} {yaml_line(value)}"
        if not can_spread or len(line) <= _WIDTH:
            yield line
            return
    items = [(f"{yaml_line(key)}:", each) for key, each in value.items()] if isinstance(value, dict) else []
    inner = [
        line
        for own, each in items or [("-", each) for each in value]
        for line in _lines(own, each, indent + 2, spread=lead == "steps:")
    ]
    if lead == "-" and items:
        yield from (f"{' ' * indent}- {inner[0].lstrip()}", *inner[1:])
    else:
        yield from (f"{' ' * indent}{lead}", *inner)


def _text(data: Obj) -> str:
    """The scenario as a file for people: a line for each node, manifest, step and expectation."""
    lines = (line for key, value in data.items() for line in _lines(f"{key}:", value, 0, spread=key != data["system"]))
    return "".join(f"{line}\n" for line in lines)


def _plan(data: Obj, name: str) -> Plan:
    with said_of("this cluster cannot be written as a scenario", FieldError):
        return make_plan(data, name, Path())


def _pinned(system: System, plan: Plan) -> Build:
    return describe(system, system.newest.version, plan.settings, {}, Options())


def _first_astray(story: Story, system: System, plan: Plan) -> int | None:
    """Of the jobs that run at the start, the first that goes elsewhere when they are submitted one after another."""
    steps = plan.steps[: story.opening + 1]
    try:
        simulation = Simulation(system, plan, _pinned(system, plan))
        for step in steps:
            simulation.perform(step)
    except (UnsupportedError, InputError):
        return len(story.running) - 1
    observation = simulation.observe()
    if observation.doubts:
        return len(story.running) - 1
    findings = judge_expectations(Transition(observation, step=steps[-1]), promises=False)
    astray = {each.gang.name for each in findings if each.gang}
    return next((index for index, gang in enumerate(story.running) if gang.name in astray), None)


def _fitted(system: System, cast: Cast, moments: Sequence[Moment], settings: Settings, name: str) -> tuple[Story, int]:
    """Jobs that have come and gone may have decided where those of the start are. As few as can be are given places."""
    given, tries = 0, 0
    while True:
        story, tries = Story(system, cast, moments, given), tries + 1
        if given >= len(story.running):
            return story, given
        astray = _first_astray(story, system, _plan(_data(story, system, settings, watched=False), name))
        if astray is None:
            return story, given
        given = max(astray, given) + 1 if tries < MAX_TRIES else len(story.running)


def capture(
    system: System, frames: Sequence[Frame], supplied: Supplied, name: str, *, rename: bool, scheduler: str
) -> Capture:
    """`scheduler` is the name under which the system binds the pods of these frames."""
    cast = cast_for(system)
    kept, config = sifted(frames, dict(supplied.settings.config), cast, scheduler, rename=rename)
    settings = Settings(dict(supplied.settings.gates), config)
    moments = moments_of(kept, system, settings)
    story, given = _fitted(system, cast, moments, settings, name)
    data = _data(story, system, settings, watched=len(frames) > 1)
    plan = _plan(data, name)
    # From the first step in which a real build may go another way each time, or than the cluster, no places are stated.
    race = hints_for(plan, _pinned(system, plan)).race
    if chance := min(filter(None, (race and race[0], story.first_growth)), default=None):
        data["steps"][chance - 1 :] = map(loosened, data["steps"][chance - 1 :])
        plan = _plan(data, name)
    build = describe(system, supplied.version or "unknown", settings, {}, Options())
    if system.unknowns(replace(plan, steps=()), supplied.settings) and not system.unknowns(plan, settings):
        # The rules must still know that there is something which they do not know.
        build = replace(build, settings=Settings({**settings.gates, "SettingsThatWereLeftOut": True}, settings.config))
    trace = Trace(name, plan.digest, replace(build, features=build.features | plan.needs), story.records)
    return Capture(_text(data), plan, trace, [gang.name for gang in story.running[:given]])
