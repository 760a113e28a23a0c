"""What the rules claim during a fault and after it. Each run is the reference's own of other steps, falsified so."""

from dataclasses import replace

import pytest

from placecheck.errors import InputError
from placecheck.kube.objects import merged
from placecheck.model.build import Build
from placecheck.model.findings import Weight
from placecheck.model.registry import system_named
from placecheck.runner.excusing import Excuses
from placecheck.runner.result import Result
from placecheck.runner.step_judge import StepJudge
from placecheck.targets.reference import Simulation

KUEUE = system_named("kueue")
BUILD = Build("kueue", KUEUE.newest.version, features=KUEUE.all_features)
TRAIN = "submit: {job: train, pods: 2, required: rack}"
NOTHING = "wait: 1"


def observations(plan):
    simulation = Simulation(KUEUE, plan, BUILD)
    return [simulation.apply(step) for step in plan.steps]


def judged(plan, observed, weight=Weight.BROKEN):
    """The step and the name of each rule that has such a finding."""
    result = Result(plan, "local", build=BUILD)
    judge = StepJudge(KUEUE, result, Excuses([], KUEUE, plan, BUILD, "local"), exact=False)
    for number, (step, observation) in enumerate(zip(plan.steps, observed, strict=True)):
        judge.judge(number, step, observation)
    return {(each.step, each.check) for each in result.weighing(weight) if each.promise}


def with_node(observation, patch):
    objects = observation.objects.copy()
    objects.put(merged(objects.named("Node", "r1-h1"), patch))
    return KUEUE.observer(BUILD.settings)(objects, ())


def test_a_verdict_is_due_only_once_the_fault_is_lifted(plan_of):
    silent = observations(plan_of("failWrites: Workload", TRAIN, NOTHING))
    assert judged(plan_of("failWrites: Workload", TRAIN, "allowWrites: Workload"), silent) == {(3, "no-verdict")}


def test_a_fault_that_passes_excuses_nothing(plan_of):
    silent = observations(plan_of("failWrites: Workload", TRAIN))
    assert judged(plan_of("failWrites: {kind: Workload, times: 1}", TRAIN), silent) == {(2, "no-verdict")}


@pytest.mark.parametrize("fault", ["failWrites: Pod", "holdWatch: Node"])
def test_safety_is_judged_during_a_fault(plan_of, fault):
    small = [
        with_node(each, {"status": {"allocatable": {"cpu": "0"}}}) for each in observations(plan_of(NOTHING, TRAIN))
    ]
    assert (2, "capacity") in judged(plan_of(fault, TRAIN), small)


@pytest.mark.parametrize(
    ("fault", "weight"),
    [("holdWatch: Node", Weight.NOTE), ("delayWrites: Workload", Weight.NOTE), ("failWrites: Pod", Weight.BROKEN)],
)
def test_only_a_fault_that_holds_back_excuses_a_stale_decision(plan_of, fault, weight):
    observed = observations(plan_of(NOTHING, NOTHING, TRAIN))
    observed[2:] = [with_node(each, {"spec": {"unschedulable": True}}) for each in observed[2:]]
    assert (3, "eligible-node") in judged(plan_of(fault, "cordon: r1-h1", TRAIN), observed, weight)


def test_a_step_after_the_release_is_judged_in_full(plan_of):
    observed = observations(plan_of(NOTHING, NOTHING, NOTHING, TRAIN))
    observed[2:] = [with_node(each, {"spec": {"unschedulable": True}}) for each in observed[2:]]
    assert (4, "eligible-node") in judged(
        plan_of("holdWatch: Node", "cordon: r1-h1", "releaseWatch: Node", TRAIN), observed
    )


def test_a_fault_that_has_met_nothing_is_an_error(plan_of):
    plan = plan_of("failWrites: {kind: Node, times: 1}", TRAIN)
    *earlier, last = observations(plan)
    with pytest.raises(InputError, match="failWrites on Node has met no request"):
        judged(plan, [*earlier, replace(last, unmet_faults=("failWrites on Node",))])
