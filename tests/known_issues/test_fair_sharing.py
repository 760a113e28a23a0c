"""Faults of fair sharing, on what real builds answered."""

from pathlib import Path

import pytest

from placecheck.kube.objects import Objects, merged
from placecheck.model.findings import Weight
from placecheck.model.registry import system_named
from placecheck.model.steps import Settings
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner

HERE = Path(__file__).parent


@pytest.mark.parametrize(
    "scenario", ["penalty-leaves-with-its-job", "readmission-is-charged-once", "replacement-is-not-charged"]
)
def test_a_build_that_miscounts_entry_penalties_fails(plan_named, scenario):
    result = Runner(options_from({"target": "trace", "traces": HERE / "v0.19.0"})).run(plan_named(scenario))
    assert (result.outcome, {each.check for each in result.weighing(Weight.BROKEN)}) == ("failed", {"expect.state"})


@pytest.mark.parametrize(("count", "outcome"), [(2, "known issue"), (0, "failed")])
def test_a_preemptor_is_excused_for_waiting_only_if_its_victims_have_come_back(plan_named, falsified, count, outcome):
    """By chance the loop can end, with the victims in their places."""
    evictions = {"status": {"schedulingStats": {"evictions": [{"reason": "Preempted", "count": count}]}}}
    earlier = []

    def ended(number, seen):
        earlier.append(seen)
        if number < 3:
            return seen
        objects = seen.objects.copy()
        for obj in earlier[2].objects:
            objects.put(merged(obj, evictions) if obj["kind"] == "Workload" else obj)
        observe = system_named("kueue").observer(Settings())
        observe(Objects(), ())
        return observe(objects, ())

    assert falsified(plan_named("victims-do-not-overtake"), ended, target="trace").outcome == outcome
