"""Stopping and starting a real Kueue, and where that cannot be done."""

import pytest

from placecheck.errors import UnsupportedError
from placecheck.model.build import Build
from placecheck.model.findings import Weight
from placecheck.model.registry import system_named
from placecheck.scenario.plan import make_plan
from placecheck.targets.live.driver import LiveSession


@pytest.fixture
def local(kueue_flags):
    return {"target": "local", "kueue_bin": kueue_flags[3], "kueue_manifests": [kueue_flags[5]]}


@pytest.fixture
def second_time(local, tmp_path):
    """The options for a build that runs a shell command in place of every start but the first."""

    def options(command):
        script = tmp_path / "kueue"
        script.write_text(
            f'#!/bin/sh\nif [ -e "$0.ran" ]; then rm "$0.ran"; {command}; fi\n'
            f'touch "$0.ran"\nexec "{local["kueue_bin"]}" "$@"\n'
        )
        script.chmod(0o755)
        return local | {"kueue_bin": script}

    return options


def test_a_crash_at_the_start_is_no_refusal(run, second_time):
    words = second_time("echo 'panic: no state'; exit 2")
    result = run("{restart: {gates: {TASBalancedPlacement: true}}, refused: true}", words=words)
    assert (result.outcome, result.breakdown) == ("failed", "crash")


def test_quitting_with_the_same_settings_is_no_refusal(run, second_time):
    result = run("restart: scheduler", words=second_time("exit 1"))
    assert (result.outcome, result.breakdown) == ("error", "crash")


def test_a_refusal_that_is_not_expected_fails(run, second_time):
    words = second_time("""echo '{"error":"not today"}'; exit 1""")
    result = run("restart: {gates: {TASBalancedPlacement: true}}", words=words)
    assert [(each.check, each.observed) for each in result.weighing(Weight.BROKEN)] == [("expect.refused", "not today")]


def test_a_build_that_drops_a_job_in_a_restart_breaks_the_rule(run, second_time):
    """Without this gate, Kueue finds the Workload of a job that states a minimum unlike its job."""
    words = second_time("""sed -i 's/"featureGates": {/&"PartialAdmission": false, /' kueue.json""")
    result = run("submit: {job: part, pods: 2, minPods: 1, required: rack}", "restart: scheduler", words=words)
    assert ("survives-restart", "part") in [(each.check, each.gang.name) for each in result.weighing(Weight.BROKEN)]


def test_no_other_live_target_stops_its_scheduler(tmp_path):
    data = {"name": "Restart", "cluster": {"levels": {"host": 1}}, "steps": [{"restart": "scheduler"}]}
    plan = make_plan(data, "restart", tmp_path)
    with pytest.raises(UnsupportedError, match="only the local target"):
        LiveSession(system_named("kueue"), plan, Build("kueue", "v0.19.2"), api=None, shared=True)


def test_an_upgrade_needs_its_build(run, local):
    result = run("restart: {upgrade: true}", words=local)
    assert (result.outcome, "--upgrade-bin" in result.problem) == ("unsupported", True)
