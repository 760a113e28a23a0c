"""Writing faults of the API, and what the reference and other targets make of them."""

from dataclasses import replace

import pytest

from placecheck import Scenario, cluster, job
from placecheck.errors import FieldError, UnsupportedError
from placecheck.model.build import Build
from placecheck.model.faults import Effect, Lift, WriteFault
from placecheck.model.registry import system_named
from placecheck.scenario.builders import plans_of
from placecheck.targets.faults import require_faults
from placecheck.targets.live.driver import LiveSession
from placecheck.targets.live.proxy.requests import has_fields

TRAIN = "submit: {job: train, pods: 2, required: rack}"


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        (["failWrites: Worklod"], "did you mean 'Workload'"),
        (["holdWatch: ClusterQueue"], "unknown kind"),
        (["failWrites: {kind: Pod, seconds: 1}"], "unknown field 'seconds'"),
        (["failWrites: {kind: Pod, times: 0}"], "times"),
        (["failWrites: Pod", "failWrites: Pod"], "in force already"),
        (["holdWatch: Pod", "allowWrites: Pod"], "no earlier step has disturbed"),
        (["holdWatch: Pod", "releaseWatch: Pod", "releaseWatch: Pod"], "lifted already"),
        (["together: [{holdWatch: Pod}, {cordon: r1-h1}]"], "a step of its own"),
        (["failWrites: {kind: Pod, verb: delete, makes: {spec: {}}}"], "would meet nothing"),
        (["{failWrites: Pod, refused: true}"], "changes or deletes an object"),
        (["failWrites: {kind: Pod, job: trian}", TRAIN], "did you mean 'train'"),
        (["holdWatch: Node", "restart: scheduler"], "cannot start during holdWatch on Node"),
    ],
)
def test_mistakes_are_named(plan_of, steps, words):
    with pytest.raises(FieldError, match=words):
        plan_of(*steps)


def test_python_builds_the_same_actions(tmp_path):
    scenario = (
        Scenario("Faults", cluster=cluster({"host": 1}))
        .step("delay_writes", {"kind": "Pod", "job": "train", "seconds": 2})
        .submit(job("train"))
        .step("allow_writes", "Pod")
    )
    (plan,) = plans_of(scenario, "faults", tmp_path)
    fault = WriteFault(Effect.DELAY, "Pod", job="train", seconds=2)
    assert (plan.steps[1].actions, plan.steps[3].actions) == ((fault,), (Lift((fault,)),))


@pytest.mark.parametrize(
    ("obj", "pattern", "expected"),
    [
        ({}, {"status": {"admission": {}}}, False),
        ({"status": {"admission": {"clusterQueue": "main"}}}, {"status": {"admission": {}}}, True),
        ({}, {"status": {"nodes": None}}, True),
        ({"status": {"nodes": []}}, {"status": {"nodes": None}}, True),
        ({"all": [{"a": 1, "b": 1}, {"a": 2, "b": 2}]}, {"all": [{"a": 2, "b": 2}]}, True),
        ({"all": [{"a": 1, "b": 1}, {"a": 2, "b": 2}]}, {"all": [{"a": 1, "b": 2}]}, False),
    ],
)
def test_the_fields_that_a_write_makes(obj, pattern, expected):
    assert has_fields(obj, pattern) is expected


@pytest.mark.parametrize(
    "steps",
    [
        ["failWrites: {kind: Workload, times: 3}", TRAIN],
        ["delayWrites: {kind: Pod, seconds: 2}", TRAIN],
        ["conflictWrites: Workload", TRAIN, "allowWrites: Workload"],
        ["holdWatch: Pod", TRAIN, "releaseWatch: Pod"],
    ],
)
def test_a_fault_changes_no_final_answer_of_the_reference(plan_of, run, steps):
    plain, disturbed = (run(plan_of(*each)).observations[-1] for each in ([TRAIN], steps))
    assert disturbed.gang("train").pod_sets[0].sent() == plain.gang("train").pod_sets[0].sent() != {}
    assert disturbed.doubts == ()


@pytest.mark.parametrize(("afterwards", "outcome"), [("admitted", "unsupported"), ("pending", "failed")])
def test_what_the_reference_cannot_judge_during_a_lasting_fault_does_not_pass(plan_of, run, afterwards, outcome):
    during = f"{{{TRAIN}, expect: {{train: rejected}}}}"
    result = run(plan_of("failWrites: Pod", during, f"{{allowWrites: Pod, expect: {{train: {afterwards}}}}}"))
    assert result.outcome == outcome
    assert "what step 2 expects during a lasting fault" in (result.problem or result.caveats[0])


@pytest.mark.parametrize(
    ("steps", "doubt"),
    [
        (["holdWatch: Node", TRAIN, "cordon: r1-h1", "releaseWatch: Node"], "between the steps"),
        (["cordon: r1-h1", TRAIN, "failWrites: {kind: Workload, times: 1}", "submit: {job: next}"], "overtaken"),
        (["failWrites: Workload", "submit: {lws: serve, size: 1, replicas: 2}", "allowWrites: Workload"], "overtaken"),
    ],
)
def test_the_reference_doubts_an_order_that_a_fault_may_change(plan_of, run, steps, doubt):
    assert any(doubt in each for each in run(plan_of(*steps)).observations[-1].doubts)


def test_a_step_that_needs_an_answer_during_a_fault_is_unsupported_on_the_reference(plan_of, run):
    assert run(plan_of("holdWatch: Node", TRAIN, "kill: train")).outcome == "unsupported"


def test_no_other_live_target_has_faults(plan_of):
    with pytest.raises(UnsupportedError, match="only the local target"):
        LiveSession(system_named("kueue"), plan_of("holdWatch: Node"), Build("kueue", "v0.19.2"), None, shared=True)


def test_a_system_without_fault_kinds_is_unsupported(plan_of):
    with pytest.raises(UnsupportedError, match="cannot make the API misbehave for kueue"):
        require_faults(replace(system_named("kueue"), fault_kinds=()), plan_of("holdWatch: Node"))
