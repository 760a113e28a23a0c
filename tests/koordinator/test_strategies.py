"""The strategies reach the shapes of Koordinator's that they promise."""

from pathlib import Path

import pytest

from placecheck import InputError
from placecheck.scenario.plan import make_plan
from placecheck.strategies import scenarios, timelines
from placecheck.strategies._scenarios import round_of
from placecheck.systems.koordinator import names


@pytest.fixture(scope="module")
def drawn():
    return [case for number in (0, 1, 5) for case in round_of("reach", number, "koordinator")]


def submitted(case):
    return [step["submit"] for step in case["steps"] if "submit" in step]


def gang(job):
    return job.get("gang") or {}


def plans(job):
    return bool(job.keys() & {"required", "preferred", "unconstrained"})


JOBS = {
    **{
        field: lambda job, field=field: field in job
        for field in ("required", "preferred", "unconstrained", "podgroup", "mpijob", "trainjob", "pytorchjob")
    },
    "multiples on two layers": lambda job: len(job.get("slices", ())) == 2,
    "an eleventh pod": lambda job: (
        plans(job) and any(job.get(size, 0) > 10 for size in ("pods", "workers", "numNodes"))
    ),
    "a hint under a plan": lambda job: plans(job) and "hint" in job,
    "a hint in a plain gang": lambda job: "job" in job and not plans(job) and "hint" in job,
    "a preferred node that does not exist": lambda job: "gone" in job.get("hint", {}).get("preferredNodeNames", ()),
    "a hard limit": lambda job: "nodeNames" in job.get("hint", {}),
    "an odd hint": lambda job: names.HINT in job.get("annotations", {}),
    "related pods": lambda job: names.RELATED in job.get("annotations", {}),
    "a PodGroup": lambda job: "podGroup" in gang(job),
    "a group that gathers": lambda job: "with" in gang(job) and plans(job),
    "another policy": lambda job: "matchPolicy" in gang(job),
    "no gang": lambda job: job.get("gang") is False,
}


@pytest.mark.parametrize("shape", JOBS)
def test_a_shape_of_job_is_reached(drawn, shape):
    assert any(JOBS[shape](job) for case in drawn for job in submitted(case))


def test_the_events_are_reached(drawn):
    events = {event for case in drawn for step in case["steps"] for event in step}
    assert events >= {"delete", "finish", "addNode", "drain"}
    assert events & {"cordon", "failNode", "taint"}


def test_a_seed_gives_the_same_valid_scenarios(drawn):
    again = round_of("reach", 0, "koordinator")
    assert again == drawn[: len(again)]
    assert {make_plan(case, "drawn", Path()).system for case in again} == {"koordinator"}


@pytest.mark.parametrize("strategy", [scenarios, timelines])
def test_bad_arguments(strategy):
    with pytest.raises(InputError, match="for Koordinator, kinds must include one of job, "):
        strategy(system="koordinator", kinds=["lws"])
    with pytest.raises(InputError, match="did you mean 'koordinator'"):
        strategy(system="kordinator")
