"""Scenarios and traces for builds that are not at hand."""

from dataclasses import replace
from pathlib import Path

import pytest
import yaml

import placecheck_scenarios
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plans, make_plan
from placecheck.targets.trace_file import SUFFIX, read_trace, write_trace


@pytest.fixture
def plan_of():
    """Spells out a scenario of one job, with more fields given as YAML."""

    def spell(fields=""):
        steps = [{"submit": {"job": "train", "required": "rack"}}]
        data = {"name": "Trial", "cluster": {"levels": {"rack": 2, "host": 2}}, "steps": steps}
        return make_plan(data | (yaml.safe_load(fields) or {}), "trial", Path())

    return spell


@pytest.fixture
def run():
    """Runs a plan with the options of a command line."""
    return lambda plan, **words: Runner(options_from({"system": plan.system, **words})).run(plan)


@pytest.fixture
def shipped():
    """A shipped scenario of Kueue, and its trace on v0.19.2."""

    def find(name):
        path = next(Path(placecheck_scenarios.__file__).parent.rglob(f"{name}.scenario.yaml"))
        return load_plans(path)[0], read_trace(
            placecheck_scenarios.shipped_traces("kueue", "v0.19.2") / f"{name}{SUFFIX}"
        )

    return find


@pytest.fixture
def replay_as(run, tmp_path):
    """Replays a trace as if a build with these fields had given it."""

    def replay(plan, trace, words=None, **fields):
        write_trace(tmp_path, replace(trace, digest=plan.digest, build=replace(trace.build, **fields)))
        return run(plan, target="trace", traces=tmp_path, **(words or {}))

    return replay
