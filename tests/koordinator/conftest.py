"""A scene is a scenario on the reference. Tests falsify the objects of its last step, and have them observed afresh."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from placecheck.cli import main
from placecheck.judge.known_issues import read_issue_file
from placecheck.kube.objects import Objects, merged
from placecheck.model.build import Build
from placecheck.model.findings import Transition
from placecheck.model.registry import system_named
from placecheck.model.steps import Plan
from placecheck.runner.excusing import excused
from placecheck.runner.step_judge import apply_rules
from placecheck.scenario.plan import make_plan
from placecheck.targets.reference import Simulation
from placecheck.targets.trace_file import SUFFIX, read_trace
from placecheck_scenarios import shipped_traces

SYSTEM = system_named("koordinator")
ISSUES = read_issue_file(SYSTEM.known_issues).issues
REFUSED = {"type": "PodScheduled", "status": "False", "message": "0/4 nodes are available: 4 Insufficient cpu."}


@dataclass(frozen=True)
class Scene:
    plan: Plan
    build: Build
    # The objects after each step.
    moments: list

    @property
    def transition(self):
        observe = SYSTEM.observer(self.build.settings)
        *_, before, after = (observe(Objects(objects), ()) for objects in self.moments)
        return Transition(after, before, self.plan.steps[-1], SYSTEM.terms(self.build))

    @property
    def nodes(self):
        """By the name of each pod."""
        pods = (obj for obj in self.moments[-1] if obj["kind"] == "Pod")
        return {pod["metadata"]["name"]: pod["spec"].get("nodeName") for pod in pods}

    def findings(self, rule=None):
        transition = self.transition
        found = (each for each in apply_rules(SYSTEM, transition) if rule in (None, each.check))
        return [excused(each, transition, ISSUES, SYSTEM) for each in found]

    def verdicts(self, rule=None):
        return {(each.check, each.weight.value) for each in self.findings(rule)}

    def patched(self, name, patch):
        last = [merged(obj, patch) if obj["metadata"]["name"] == name else obj for obj in self.moments[-1]]
        assert last != self.moments[-1], f"that does not change {name}"
        return replace(self, moments=[*self.moments[:-1], last])

    def sent(self, nodes):
        """These pods are now on these nodes. Those with None have been refused."""
        scene = self
        for pod, node in nodes.items():
            if node != self.nodes[pod]:
                status = {"conditions": [{"type": "PodScheduled", "status": "True"} if node else REFUSED]}
                scene = scene.patched(pod, {"spec": {"nodeName": node}, "status": status})
        return scene


@pytest.fixture(scope="session")
def play():
    """By default there are two racks of 1-CPU nodes: r1 has a and b, and r2 has c and d."""

    def scene(*steps, nodes="{r1/a: {}, r1/b: {}, r2/c: {}, r2/d: {}}", levels="[rack, host]", cpu=1, section="{}"):
        data = {
            "name": "a scene",
            "cluster": {"levels": yaml.safe_load(levels), "node": {"cpu": cpu}, "nodes": yaml.safe_load(nodes)},
            "koordinator": yaml.safe_load(section),
            "steps": [yaml.safe_load(step) for step in steps],
        }
        plan = make_plan(data, "scene", Path())
        build = Build(SYSTEM.name, SYSTEM.newest.version, plan.settings, SYSTEM.all_features)
        simulation = Simulation(SYSTEM, plan, build)
        return Scene(plan, build, [list(simulation.apply(step).objects) for step in plan.steps])

    return scene


@pytest.fixture(scope="session")
def command():
    """Runs a command for Koordinator. Its input is text, or a list of objects."""

    def run(name, *arguments, given=None):
        text = "\n".join(map(json.dumps, given)) if isinstance(given, list) else given
        words = [name, "--system", "koordinator", *map(str, arguments), *["-"] * (given is not None)]
        return CliRunner().invoke(main, words, input=text, catch_exceptions=False)

    return run


@pytest.fixture(scope="session")
def recorded():
    """A dump of the real scheduler's cluster after a step of a shipped scenario. By default it lacks the jobs."""

    def dump(scenario, step=None, *, jobs=False):
        objects = {}
        records = read_trace(shipped_traces(SYSTEM.name, SYSTEM.newest.version) / f"{scenario}{SUFFIX}").steps
        for record in records[: step and step + 1]:
            objects |= {(obj["kind"], obj["metadata"]["name"]): obj for obj in record["changed"]}
            for key in record["deleted"]:
                del objects[key["kind"], key["name"]]
        kinds = ("Node", "Pod", "PodGroup", "ClusterNetworkTopology")
        return [obj for _, obj in sorted(objects.items()) if jobs or obj["kind"] in kinds]

    return dump
