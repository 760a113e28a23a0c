"""Advice is the least that does. The oracle is a search of every smaller amount, written as plain scenarios."""

import random
from pathlib import Path

import pytest

from placecheck.explain import trials
from placecheck.explain.explanation import explain_prediction
from placecheck.model.build import Build
from placecheck.model.registry import system_named
from placecheck.model.steps import Settings
from placecheck.report.explanations import explanation_as_json, outline
from placecheck.scenario.plan import make_plan
from placecheck.targets.reference import Simulation

KUEUE = system_named("kueue")
BUILD = Build("kueue", KUEUE.newest.version, Settings())


def scenario(sizes, *, hosts=2, quota=1000, cordoned=0):
    """Jobs of these sizes on one rack, with room for a pod on each host. The last job is `a`."""
    nodes = {f"r/h{number}": {"cpu": 1, "cordoned": number >= hosts} for number in range(hosts + cordoned)}
    names = [*(f"j{number}" for number in range(len(sizes) - 1)), "a"]
    submits = [
        {"submit": {"job": name, "pods": size, "required": "rack"}} for name, size in zip(names, sizes, strict=True)
    ]
    data = {
        "name": "case",
        "pods": False,
        "cluster": {"levels": ["rack", "host"], "nodes": nodes},
        "kueue": {"queues": {"main": {"quota": {"cpu": quota}}}},
        "steps": submits,
    }
    plan = make_plan(data, "case", Path())
    simulation = Simulation(KUEUE, plan, BUILD)
    for step in plan.steps:
        simulation.perform(step)
    return plan, simulation.observe()


def explanation(sizes, **cluster):
    plan, seen = scenario(sizes, **cluster)
    return next(explain_prediction(KUEUE, plan, BUILD, seen, [seen.gang("a")]))


def advice(sizes, **cluster):
    return {each["kind"]: each for each in explanation_as_json(explanation(sizes, **cluster)).get("changes", ())}


def admits(sizes, **cluster):
    return scenario(sizes, **cluster)[1].gang("a").state == "admitted"


def test_only_those_that_are_ahead_get_nodes_first():
    plan, seen = scenario([17] * 10, hosts=16)
    found = explain_prediction(KUEUE, plan, BUILD, seen, [seen.gang(name) for name in ("j0", "j1")])
    assert [each.changes[-1].change.facts["nodes"] for each in found] == [1, 18]


def test_more_nodes_may_be_worse_than_fewer():
    """With 7 hosts the second job gets in, and takes what the third would have had."""
    assert advice([3, 4, 3])["add-nodes"]["facts"]["nodes"] == 4


def test_quota_that_others_would_take_is_allowed_for():
    assert (
        advice([2, 2, 2, 2], hosts=8, quota=2)["quota"]["message"] == "give ClusterQueue main 6 more cpu in flavor tas"
    )


def test_no_job_is_deleted_for_nothing():
    assert advice([3, 1, 1, 2], hosts=8, quota=5)["free"]["message"] == "delete Job j0"


def test_one_half_of_a_joined_change_is_no_larger_than_the_other_needs():
    found = advice([5], hosts=4, quota=3)
    assert found["quota+fewer-pods"]["message"].startswith("give ClusterQueue main 1 more cpu")
    assert found["quota+add-nodes"]["message"].startswith("give ClusterQueue main 2 more cpu")


def test_what_could_not_be_trimmed_says_so(monkeypatch):
    monkeypatch.setattr(trials, "WORK", 0)
    monkeypatch.setattr(trials, "MIN_TRIALS", 5)
    found = explanation([9], hosts=1)
    assert [each["least"] for each in explanation_as_json(found)["changes"]] == [True, False]
    assert "add 8 nodes like h0 to rack r; less may do" in [line for _, lines in outline(found) for line in lines]


@pytest.mark.parametrize("seed", range(2))
def test_nothing_smaller_does(seed):
    draw = random.Random(seed)
    sizes = [draw.randint(3, 5) for _ in range(draw.randint(2, 4))]
    by_room, by_quota = advice(sizes, cordoned=18), advice(sizes, hosts=20, quota=2)
    hosts = next(n for n in range(3, 21) if admits(sizes, hosts=n))
    quota = next(n for n in range(3, 21) if admits(sizes, hosts=20, quota=n))
    assert by_room["add-nodes"]["facts"]["nodes"] == len(by_room["uncordon"]["facts"]["uncordon"]) == hosts - 2
    assert by_quota["quota"]["facts"]["more"] == {"cpu": str(quota - 2)}
