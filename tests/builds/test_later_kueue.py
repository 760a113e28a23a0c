"""What v0.20 is meant to change raises no alarm. Traces of v0.19.2 stand in for it: none of v0.20 exists."""

from dataclasses import replace

import pytest

from placecheck.model.build import Build
from placecheck.model.registry import system_named
from placecheck.runner.result import Outcome
from placecheck.systems.kueue.releases import RELEASES
from placecheck.targets.reference import Simulation

KUEUE = system_named("kueue")
DEFAULT_CLASS = {"apiVersion": "kueue.x-k8s.io/v1beta2", "kind": "WorkloadPriorityClass", "value": 9}
DEFAULT_CLASS |= {"metadata": {"name": "default"}}


def changes(plan, gate):
    model = Simulation(KUEUE, plan, Build("kueue", "v0.20.0", detected_gates=RELEASES[-1].gates | {gate: True}))
    return [model.apply(step) for step in plan.steps][-1].intended_changes


def kept_waiting(trace):
    """The trace of a build that finds no room for the one job."""
    refusal = {
        "type": "QuotaReserved",
        "status": "False",
        "reason": "Pending",
        "message": "no rack has room",
    }
    changed = [
        obj | {"status": {"conditions": [refusal]}} if obj["kind"] == "Workload" else obj
        for obj in trace.steps[-1]["changed"]
        if obj["kind"] != "Pod"
    ]
    return replace(trace, steps=[*trace.steps[:-1], trace.steps[-1] | {"changed": changed}])


def unclaimed(plan):
    return replace(plan, steps=[replace(step, expectations=()) for step in plan.steps])


@pytest.mark.parametrize(("on", "because"), [(True, "TASNodeFeasibilityForAllLevels"), (False, "breaks can-run")])
def test_a_job_that_fits_no_node_of_a_rack_may_wait(shipped, replay_as, on, because):
    plan, trace = shipped("pod-must-fit-one-node-of-a-rack")
    gates = RELEASES[-1].gates | {"TASNodeFeasibilityForAllLevels": on}
    result = replay_as(unclaimed(plan), kept_waiting(trace), version="v0.20.0", detected_gates=gates)
    assert result.outcome is Outcome.PASSED
    assert any(because in each for each in result.caveats), result.caveats


def test_one_that_does_fit_still_may_not(shipped, replay_as):
    plan, trace = shipped("racks-as-leaves-skip-unready-nodes")
    gates = RELEASES[-1].gates | {"TASNodeFeasibilityForAllLevels": True}
    result = replay_as(unclaimed(plan), kept_waiting(trace), version="v0.20.0", detected_gates=gates)
    assert (result.outcome, [each.check for each in result.findings]) == (Outcome.FAILED, ["needless-refusal"])


@pytest.mark.parametrize(
    ("gate", "fields"),
    [
        ("TASNodeFeasibilityForAllLevels", "kueue: {topology: [rack]}"),
        ("TASPartialSlices", "steps: [{submit: {job: train, pods: 5, required: rack, slices: {host: 2}}}]"),
        ("WorkloadPriorityClassDefaulting", f"manifests: [{DEFAULT_CLASS}]"),
    ],
)
def test_only_input_of_its_shape_is_in_doubt(plan_of, gate, fields):
    (doubt,) = changes(plan_of(fields), gate)
    assert gate in doubt
    assert changes(plan_of(), gate) == changes(plan_of(fields), "TASNovelty") == ()


def test_the_order_of_a_pod_groups_roles_is_in_doubt(shipped, plan_of):
    gate = "PodGroupSchedulingShapeOrdering"
    assert gate in changes(shipped("podgroup-roles-by-hash")[0], gate)[-1]
    assert changes(plan_of("steps: [{submit: {podgroup: alike, pods: 2, required: rack}}]"), gate) == ()


@pytest.mark.parametrize(
    ("name", "gate"),
    [
        ("simulator-is-not-asked-about-racks", "TASNodeFeasibilityForAllLevels"),
        ("two-failures-evict", "TASReplaceMultipleFailedNodes"),
    ],
)
def test_a_scenario_of_the_old_behaviour_does_not_run_under_the_new(shipped, replay_as, name, gate):
    plan, trace = shipped(name)
    features = KUEUE.features("v0.19.2", replace(plan.settings, gates={gate: True}))
    assert replay_as(plan, trace, features=features).outcome is Outcome.UNSUPPORTED
    assert replay_as(plan, trace).outcome is Outcome.PASSED
