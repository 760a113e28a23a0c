"""Stopping and starting the scheduler, on the reference."""

from pathlib import Path

import pytest

from placecheck.errors import InputError
from placecheck.judge.traits import node_deleted_while_stopped
from placecheck.model.findings import Transition, Weight
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plans

HERE = Path(__file__).parent
LONELY_GATE = "gates: {TASFailedNodeReplacement: false}"


def broken(result):
    return [(each.check, each.message) for each in result.weighing(Weight.BROKEN)]


def hosts(observation):
    return [leaf[-1] for leaf in observation.gang("train").pod_sets[0].places()]


def test_nothing_is_done_or_judged_until_the_start(run):
    result = run("stop: scheduler", "failNode: r1-h2", "drain: r1-h2", "start: scheduler")
    assert (result.outcome, result.findings) == ("passed", [])
    assert [hosts(each) for each in result.observations[-2:]] == [["r1-h1", "r1-h2"], ["r1-h1", "r1-h3"]]
    assert [len(each.objects.of("Pod")) for each in result.observations[-2:]] == [1, 2]


def test_expectations_are_judged_while_it_is_stopped(run):
    result = run("stop: scheduler", "{finish: train, expect: {train: finished}}")
    assert [check for check, _ in broken(result)] == ["expect.state"]


@pytest.mark.parametrize(
    ("step", "problem"),
    [
        ("submit: {job: late, required: rack}", "without its webhooks"),
        ("startPod: {pod: p, node: r1-h3}", "without its webhooks"),
        ("resize: {job: train, to: 1}", "without its webhooks"),
        ("editQueue: {main: {strict: true}}", "without its webhooks"),
        ("remove: LocalQueue/main", "without its webhooks"),
        ("delete: {job: train, force: true}", "without `force`"),
        ("kill: {pods: train, force: true}", "without `force`"),
        ("together: [{finish: train}, {cordon: r1-h3}]", "nothing races"),
        ("stop: scheduler", "stopped already"),
        ("restart: scheduler", "stopped already"),
    ],
)
def test_what_cannot_be_done_while_it_is_stopped_is_bad_input(run, step, problem):
    with pytest.raises(InputError, match=rf"steps\[2\]: .*{problem}"):
        run("stop: scheduler", step)


def test_one_that_runs_cannot_be_started(run):
    with pytest.raises(InputError, match="`stop` it first"):
        run("start: scheduler")


def test_another_system_is_unsupported_by_name(run):
    result = run("restart: scheduler", system="koordinator")
    assert (result.outcome, result.problem) == (
        "unsupported",
        "placecheck cannot stop and start koordinator within a scenario",
    )


def test_settings_add_up_and_refused_ones_are_dropped(run):
    result = run(
        "restart: {gates: {TASBalancedPlacement: true}}",
        f"{{restart: {{{LONELY_GATE}}}, refused: FailFast}}",
        "start: {config: {resources: {excludeResourcePrefixes: [cpu]}}}",
    )
    settings = result.observations[-1].started.settings
    assert result.outcome == "passed"
    assert settings.gates == {"TASBalancedPlacement": True}
    assert settings.config == {"resources": {"excludeResourcePrefixes": ["cpu"]}}


def test_a_new_configuration_reaches_a_job_that_waits(run):
    result = run(
        "{submit: {job: more, required: rack, resources: {cpu: 1, memory: 1Gi}}, expect: {more: {because: quota}}}",
        "{restart: {config: {resources: {excludeResourcePrefixes: [memory]}}}, expect: {more: admitted}}",
        kueue={"queues": {"main": {"quota": {"cpu": 9, "memory": 1}}}},
    )
    assert result.outcome == "passed"


def test_a_refusal_that_does_not_come_fails(run):
    result = run("{restart: {gates: {TASBalancedPlacement: true}}, refused: true}", "start: scheduler")
    assert (result.outcome, broken(result)) == ("failed", [("expect.refused", "the start was not refused as expected")])


def test_a_refusal_for_another_reason_fails(run):
    assert run(f"{{restart: {{{LONELY_GATE}}}, refused: TASBalancedPlacement}}").outcome == "failed"


def test_a_refusal_that_is_not_expected_fails_and_says_why(run):
    result = run(f"restart: {{{LONELY_GATE}}}", "submit: {job: late, required: rack}")
    assert (result.outcome, broken(result)) == ("failed", [("expect.refused", "the scheduler has refused to start")])
    assert "TASFailedNodeReplacementFailFast needs TASFailedNodeReplacement" in result.findings[0].observed


@pytest.mark.parametrize("gate", ["NoSuchGate", "PartialAdmission"])
def test_a_switch_that_the_reference_cannot_follow_is_named(run, gate):
    result = run(f"restart: {{gates: {{{gate}: false}}}}")
    assert result.outcome == "unsupported"
    assert gate in result.problem


@pytest.mark.parametrize(
    ("step", "problem"),
    [
        ("stop: etcd", "scheduler"),
        ("restart: {upgrade: /usr/bin/kueue}", "upgrade"),
        ("restart: {config: {resource: {}}}", "did you mean 'resources'"),
        ("restart: {config: {waitForPodsReady: {blockAdmission: true}}}", "a step cannot change this"),
    ],
)
def test_mistakes_are_found_before_the_run(run, step, problem):
    with pytest.raises(InputError, match=problem):
        run(step)


def upgraded(**words):
    (plan,) = load_plans(HERE / "scenarios" / "upgrade.scenario.yaml")
    return Runner(options_from({"kueue_version": "v0.18.6", **words})).run(plan)


@pytest.mark.parametrize(("version", "outcome"), [(None, "passed"), ("v0.19.2", "passed"), ("v0.18.6", "known issue")])
def test_the_reference_changes_release_in_an_upgrade(version, outcome):
    assert upgraded(upgrade_version=version).outcome == outcome


@pytest.mark.parametrize(("version", "outcome"), [("v0.19.0", "failed"), ("v0.19.2", "passed")])
def test_an_upgrade_that_leaves_new_pods_of_an_old_set_gated_fails(version, outcome):
    (plan,) = load_plans(HERE / "scenarios" / "old-lws.scenario.yaml")
    result = Runner(options_from({"target": "trace", "traces": HERE / f"v0.15.7-to-{version}"})).run(plan)
    assert result.outcome == outcome


def test_it_agrees_with_a_real_upgrade():
    result = upgraded(target="trace", traces=HERE / "v0.18.6-to-v0.19.2")
    assert (result.outcome, result.agreed_steps) == ("passed", {0, 1, 2, 3, 4})
    assert (result.build.version, result.observations[-1].started.version) == ("v0.18.6", "v0.19.2")


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        ({"target": "local", "upgrade_bin": "kueue"}, "go together"),
        ({"upgrade_bin": "kueue", "upgrade_manifests": ["."]}, "needs a live target"),
        ({"target": "kind", "upgrade_bin": "kueue"}, "is for --target local"),
        ({"system": "koordinator", "upgrade_version": "v1.8.0"}, "no step can upgrade koordinator"),
        ({"upgrade_version": "next"}, "--upgrade-version"),
    ],
)
def test_options_that_cannot_work_are_refused(words, problem):
    with pytest.raises(InputError, match=problem):
        options_from(words)


@pytest.mark.parametrize(("order", "unnoticed"), [((0, 1), True), ((1, 0), False)])
def test_a_node_that_went_before_the_stop_is_no_excuse(run, order, unnoticed):
    steps = [("stop: scheduler", "removeNode: r1-h2")[index] for index in order]
    kueue = {"gates": {"TASFailedNodeReplacementFailFast": False}}
    *_, before, after = (result := run("cordon: r1-h3", *steps, "start: scheduler", kueue=kueue)).observations
    gang, transition = after.gang("train"), Transition(after, before, result.plan.steps[-1])
    assert node_deleted_while_stopped(transition, gang, gang.pod_sets[0]) is unnoticed
