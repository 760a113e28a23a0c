"""Kueue and the autoscaler as one system."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from placecheck.cli import main
from placecheck.jobs.provisioning import KIND
from placecheck.kube.objects import merged
from placecheck.model.registry import system_named
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plans
from placecheck.targets.reference import Simulation
from placecheck_scenarios import SUITE

NAME = "kueue+autoscaler"
CHAIN = f"system: {NAME}\ncluster: {{levels: {{rack: 2, host: 2}}, node: {{cpu: 1}}}}\n"
NO_RETRY = "manifest: {metadata: {annotations: {provreq.kueue.x-k8s.io/noRetry: 'true'}}}"


def recorded(name):
    plan = load_plans(Path(SUITE, NAME, f"{name}.scenario.yaml"))[0]
    return Runner(options_from({"system": NAME, "target": "trace"})).run(plan)


def issues(result):
    return {each.known_issue for each in result.findings if each.check == "expect.state"}


@pytest.mark.parametrize(
    ("second", "issue"),
    [
        ("pods: 2", "autoscaler-9805"),
        (f"pods: 2, {NO_RETRY}", "autoscaler-9805"),
        ("pods: 2, queue: empty", None),
    ],
)
def test_a_running_job_excuses_only_a_refusal_of_the_autoscaler(run, second, issue):
    steps = f"{{submit: {{job: a, pods: 2}}}}, {{submit: {{job: b, {second}}}, expect: {{b: admitted}}}}"
    queues = "kueue: {queues: {main: {}, empty: {quota: {cpu: 0}}}}\n"
    assert issues(run(f"{CHAIN}{queues}steps: [{steps}]")) == {issue}


def test_a_late_retry_is_known_of_a_job_as_of_a_request(run):
    switches = "autoscaler: {batching: true, initialBackoff: 60, maxBackoff: 600}\n"
    steps = "steps: [{submit: {job: a, pods: 5}}, {addNode: r1/extra}, {advance: 61, expect: {a: admitted}}]"
    assert issues(run(CHAIN + switches + steps)) == {"autoscaler-batched-backoff"}


def test_two_provisioning_checks_are_not_taken_for_one(run):
    checks = "kueue: {checks: {x: provisioning, z: provisioning}, queues: {main: {checks: [x, z]}}}\n"
    result = run(CHAIN + checks + "steps: [{submit: {job: a}}]")
    assert (result.outcome, "several provisioning checks" in result.problem) == ("unsupported", True)


@pytest.mark.parametrize(("spoilt", "doubted"), [(None, False), (1, False), (2, True)])
def test_a_refusal_is_left_to_chance_only_while_room_is_being_freed(spoilt, doubted):
    real = recorded("chain-preempted-job-frees-its-booking")
    model = Simulation(system_named(NAME), real.plan, real.build)
    for number in range((spoilt or 2) + 1):
        objects = real.observations[number].objects.copy()
        for request in objects.of(KIND) if number == spoilt else ():
            objects.put(merged(request, {"status": None}))
        predicted = model.apply(real.plan.steps[number], replace(real.observations[number], objects=objects))
    assert bool(predicted.doubts) is doubted


def test_place_reads_a_dump_of_both():
    objects = recorded("chain-preempted-job-frees-its-booking").observations[-1].objects
    dump = [obj for kind in system_named(NAME).schemas if kind != "LoopLog" for obj in objects.of(kind)]
    result = CliRunner().invoke(main, ["place", "--system", NAME, "-o", "json", "-"], json.dumps(dump))
    assert [job["state"] for job in json.loads(result.stdout)["jobs"]] == ["admitted"]
