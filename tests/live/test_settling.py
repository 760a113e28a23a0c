"""How many of Kueue's cycles are proved before a refusal counts."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from placecheck.kube.objects import Objects, merged
from placecheck.model.build import Build
from placecheck.model.registry import system_named
from placecheck.scenario.plan import make_plan
from placecheck.systems.kueue import settle
from placecheck.targets.reference import Simulation


@pytest.fixture
def cycles(monkeypatch):
    """The cycles awaited for the last of three refused workloads. `retried` is one that Kueue has written to again."""

    def cycles(flavors, retried=None):
        awaited, api = [], SimpleNamespace()
        monkeypatch.setattr(settle, "Probe", lambda *_: SimpleNamespace(await_cycles=awaited.append))
        data = {
            "name": "Refusals",
            "cluster": {"levels": {"host": 1}, "node": {"cpu": 1}},
            "kueue": {"flavors": {name: {} for name in flavors}},
            "steps": [{"submit": {"workload": name, "podSets": {"w": {"pods": ord(name)}}}} for name in "abc"],
        }
        system, plan = system_named("kueue"), make_plan(data, "refusals", Path())
        simulation = Simulation(
            system, plan, Build(system.name, system.newest.version, plan.settings, system.all_features)
        )
        settler = settle.KueueSettler(api, plan.settings)
        settler.begin(plan)
        for step in plan.steps:
            changed = retried if step is plan.steps[-1] else None
            objects = Objects(
                merged(obj, {"metadata": {"resourceVersion": "2" if obj["metadata"]["name"] == changed else "1"}})
                for obj in simulation.apply(step).objects
            )
            api.objects = lambda objects=objects: objects
            settler.confirm(last=False)
            settler.settled()
        return awaited[-1]

    return cycles


def test_a_refusal_in_the_only_flavor_stands(cycles):
    assert cycles("x") == 0


def test_the_cycle_of_the_last_flavor_is_followed_by_one_in_which_its_admission_shows(cycles):
    assert cycles("xy") == 2


def test_an_older_workload_that_is_tried_again_puts_all_back_in_line(cycles):
    assert cycles("xy", retried="a") == 6
