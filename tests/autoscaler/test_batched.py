"""The suite against what a real autoscaler answered with batching on. The shipped traces have it off."""

from pathlib import Path

from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plans
from placecheck_scenarios import SUITE


def test_batching_changes_no_result():
    plain, batched = (
        Runner(options_from({"system": "autoscaler", "target": "trace", "exact": True, "traces": traces}))
        for traces in (None, Path(__file__).with_name("batched"))
    )
    plans = [load_plans(path)[0] for path in (SUITE / "autoscaler").rglob("*.scenario.yaml")]
    results = [batched.run(plan) for plan in plans]
    assert {each.plan.id: each.outcome for each in results} == {plan.id: plain.run(plan).outcome for plan in plans}
    assert sum(each.outcome == "passed" and each.build.settings.config["batching"] for each in results) >= 25
