"""The simulator's scenarios, against what real builds answered.

`forced-on-v0.19.2` was recorded with `--with-feature virtual-pods`, and `main` on Kueue's commit ff69552e79.
"""

from pathlib import Path

import pytest

import placecheck_scenarios
from placecheck.model.findings import Weight
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plans

HERE = Path(__file__).parent
PLANS = [
    load_plans(path)[0] for path in sorted((Path(placecheck_scenarios.__file__).parent / "kueue/simulator").iterdir())
]
FAULTS_OF_MAIN = {
    "bound-port-and-host-network": "kueue-host-network",
    "bound-port-of-a-leader": "kueue-15373-ports",
    "bound-port-of-a-victim": "kueue-15436",
    "own-pods-do-not-share-a-port": "kueue-13709",
}
GAPS = {
    "virtual-pods-of-a-mixed-workload": "kueue-15720-mixed",
    "virtual-pod-of-a-finished-pod": "kueue-15720-reclaimable",
}


def needing(feature):
    return pytest.mark.parametrize("plan", [each for each in PLANS if feature in each.needs], ids=lambda plan: plan.id)


def run(plan, target="trace", **words):
    return Runner(options_from({"target": target, **words})).run(plan)


@needing("virtual-pods")
def test_a_build_without_virtual_pods_is_unsupported_and_fails_if_forced(plan):
    assert run(plan).problem == "the build lacks the feature virtual-pods"
    result = run(plan, traces=HERE / "forced-on-v0.19.2")
    assert (result.build.version, result.outcome) == ("v0.19.2", "failed")
    unexcused = {each.check for each in result.weighing(Weight.BROKEN) if not each.known_issue}
    assert "host-ports" in unexcused
    assert unexcused & {"expect.state", "expect.nodes"}


@needing("virtual-pods")
def test_the_reference_has_virtual_pods_and_only_their_two_gaps(plan):
    result = run(plan, "reference")
    assert result.outcome == ("known issue" if plan.id in GAPS else "passed")
    assert list(result.known_issues) == ([GAPS[plan.id]] if plan.id in GAPS else [])


@needing("host-ports")
def test_main_sees_bound_pods_as_the_reference_does(plan):
    assert run(plan).problem == "the build lacks the feature host-ports"
    result = run(plan, traces=HERE / "main", exact=True)
    assert result.outcome == ("known issue" if plan.id in FAULTS_OF_MAIN else "passed")
    assert list(result.known_issues) == ([FAULTS_OF_MAIN[plan.id]] if plan.id in FAULTS_OF_MAIN else [])
    assert (result.compared_steps, result.caveats) == (len(plan.steps) - 1, [])


def test_a_feature_can_be_taken_from_the_reference():
    plan = next(each for each in PLANS if "virtual-pods" in each.needs)
    assert run(plan, "reference", without_feature=["virtual-pods"]).outcome == "unsupported"
