"""A reproducer that passes by chance on a live target is tried again."""

from pathlib import Path

import pytest

from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plans
from placecheck.targets.trace import TraceTarget
from placecheck_scenarios import SUITE


class Lucky(TraceTarget):
    """Answers as the fixed release so many times, and then as the faulty one that it claims to be."""

    def __init__(self, lucky_runs, version="v0.15.2"):
        words = {"target": "trace", "kueue_version": version}
        folders = [None] * lucky_runs + [Path(__file__).with_name("v0.15.2")]
        self.runs = iter(options_from(words | {"traces": each}) for each in folders)

    def open(self, system, plan):
        return TraceTarget(next(self.runs)).open(system, plan)

    def evidence(self):
        return {}


@pytest.mark.parametrize(("lucky_runs", "outcome"), [(2, "known issue"), (3, "failed")])
def test_only_a_reproducer_that_passes_three_times_fails(monkeypatch, lucky_runs, outcome):
    monkeypatch.setattr("placecheck.runner.runner.new_target", lambda options: Lucky(lucky_runs))
    plan = load_plans(next(SUITE.rglob("mpijob-launcher-as-worker-ranks.scenario.yaml")))[0]
    assert Runner(options_from({"target": "local"})).run(plan).outcome == outcome


@pytest.mark.parametrize(("lucky_runs", "fixed"), [(2, []), (3, ["kueue-8471"])])
def test_on_any_other_build_it_takes_three_times_to_count_as_fixed(monkeypatch, lucky_runs, fixed):
    monkeypatch.setattr("placecheck.runner.runner.new_target", lambda options: Lucky(lucky_runs, "v0.15.1"))
    plan = load_plans(next(SUITE.rglob("mpijob-launcher-as-worker-ranks.scenario.yaml")))[0]
    assert list(Runner(options_from({"target": "local"})).run(plan).fixed_issues) == fixed
