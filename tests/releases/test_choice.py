"""Which release's reference a build meets, and what that changes."""

import json
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from placecheck.cli import main
from placecheck.errors import TargetError, UnsupportedError
from placecheck.model.build import Age, Build
from placecheck.model.registry import system_named
from placecheck.model.steps import Settings
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.runner.switches import runs_as_written, unfamiliar_defaults
from placecheck.scenario.plan import load_plans, make_plan
from placecheck.targets.live.target import LiveTarget
from placecheck_scenarios import SUITE

KUEUE, CHAIN = system_named("kueue"), system_named("kueue+autoscaler")
CLUSTER = Path(__file__).parents[1] / "cli" / "cluster.yaml"
OLD, NEW = "v0.18.6", "v0.19.2"


def plan_of(fields="{}"):
    data = {"name": "Trial", "cluster": {"levels": {"rack": 2, "host": 2}}, "steps": [{"submit": {"job": "train"}}]}
    return make_plan(data | yaml.safe_load(fields), "trial", Path())


def predict(plan, version):
    return Runner(options_from({"system": "kueue", "kueue_version": version})).run(plan)


@pytest.mark.parametrize(
    ("version", "release", "age"),
    [
        ("v0.15.2", OLD, Age.EARLIER),
        ("v0.18.5", OLD, Age.EARLIER),
        ("v0.18.6", OLD, Age.MODELLED),
        ("v0.18.6-3-gabc1234", OLD, Age.LATER),
        ("v0.18.7", OLD, Age.LATER),
        # It has the defaults of its own branch, and lacks fixes that v0.18.6 has.
        ("v0.19.0", NEW, Age.EARLIER),
        ("v0.19.2", NEW, Age.MODELLED),
        ("v0.20.0-rc.0", NEW, Age.LATER),
        ("v0.0.0-main", NEW, Age.LATER),
    ],
)
def test_a_build_is_compared_with_the_nearest_release(version, release, age):
    assert (KUEUE.release_for(version).version, KUEUE.age_of(Build("kueue", version))) == (release, age)


@pytest.mark.parametrize(
    ("version", "release"), [("v0.19.2+1.35.0", NEW), ("v0.18.6+1.37.0", OLD), ("v0.0.0-main+1.36.1", NEW)]
)
def test_of_two_systems_each_has_its_own_nearest_release(version, release):
    assert CHAIN.release_for(version).version == f"{release}+1.36.1"


@pytest.mark.parametrize(("version", "outcome"), [(OLD, "passed"), (NEW, "known issue")])
def test_a_bug_is_reproduced_only_for_the_release_that_has_it(version, outcome):
    result = predict(load_plans(next(SUITE.rglob("partial-admission-keeps-its-preference.scenario.yaml")))[0], version)
    assert (result.build.version, result.outcome) == (version, outcome)


@pytest.mark.parametrize(
    ("version", "config", "evicted"),
    [
        (OLD, "{}", False),
        (NEW, "{}", True),
        (OLD, "{waitForPodsReady: {timeout: 30m}}", True),
    ],
)
def test_only_from_v0_19_on_do_pods_have_to_turn_ready_by_default(version, config, evicted):
    steps = f"[{{submit: {{job: train}}}}, {{wait: 1801, expect: {{train: {{evicted: {evicted}}}}}}}]"
    assert predict(plan_of(f"{{kueue: {{config: {config}}}, steps: {steps}}}"), version).outcome == "passed"


def test_v1beta1_gives_pods_five_minutes():
    config = "{apiVersion: config.kueue.x-k8s.io/v1beta1, waitForPodsReady: {enable: true, blockAdmission: false}}"
    steps = "[{submit: {job: train}}, {wait: 301, expect: {train: {evicted: true}}}]"
    assert predict(plan_of(f"{{kueue: {{config: {config}}}, steps: {steps}}}"), NEW).outcome == "passed"


@pytest.mark.parametrize(
    ("fields", "refused_on", "said"),
    [
        ("kueue: {gates: {SchedulerLibraryIntegration: true}}", OLD, "v0.18.6, which has no such gate"),
        ("kueue: {gates: {LendingLimit: true}}", NEW, "LendingLimit=true"),
        ("kueue: {config: {waitForPodsReady: {}}}", OLD, "without a timeout"),
        (
            "{kueue: {gates: {TASMultiLayerTopology: false}}, "
            "steps: [{submit: {workload: train, podSets: {main: {pods: 4, slices: {rack: 4, host: 2}}}}}]}",
            OLD,
            "slices that a job could not ask for",
        ),
    ],
)
def test_what_one_release_does_not_take_is_refused_by_name(fields, refused_on, said):
    results = {version: predict(plan_of(fields), version) for version in (OLD, NEW)}
    refused = results.pop(refused_on)
    assert refused.outcome == "unsupported"
    assert said in refused.problem
    assert [each.outcome for each in results.values()] == ["passed"]


@pytest.mark.parametrize(
    ("settings", "default_of"),
    [
        (Settings({"TASMultiLayerTopology": False}), OLD),
        (Settings({"TASMultiLayerTopology": True}), NEW),
        (Settings(config={"waitForPodsReady": {"timeout": "30m"}}), NEW),
    ],
)
def test_a_default_is_that_of_the_builds_own_release(settings, default_of):
    builds = [Build("kueue", version, settings) for version in (OLD, NEW)]
    assert [each.version for each in builds if runs_as_written(KUEUE, plan_of(), each)] == [default_of]


def test_a_release_is_familiar_with_its_own_gates():
    gates = dict(KUEUE.release_for(OLD).gates)
    assert unfamiliar_defaults(KUEUE, Build("kueue", OLD, detected_gates=gates)) == []
    assert "LendingLimit" in unfamiliar_defaults(KUEUE, Build("kueue", NEW, detected_gates=gates))


def place(version):
    required = "kueue.x-k8s.io/podset-required-topology: example.com/rack"
    layers = (
        """kueue.x-k8s.io/podset-slice-required-topology-constraints: '[{"topology":"example.com/rack","size":3}]'"""
    )
    text = CLUSTER.read_text(encoding="utf-8").replace(required, layers)
    return CliRunner().invoke(main, ["place", "-", "-o", "json", "--kueue-version", version], input=text)


@pytest.mark.parametrize(("version", "state"), [("0.18.6", "rejected"), (NEW, "admitted")])
def test_place_predicts_the_stated_release(version, state):
    assert [job["state"] for job in json.loads(place(version).stdout)["jobs"]] == [state]


def test_place_refuses_a_release_that_is_not_modelled():
    result = place("v0.17.0")
    assert result.exit_code == 2
    assert "does not model kueue v0.17.0; it models v0.18.6 and v0.19.2" in result.stderr


class Picky(LiveTarget):
    """A v0.18.6 that starts only without gates."""

    def _begin(self, system, plan, settings):
        if settings.gates:
            raise TargetError("conflicting feature gates")
        return type("Session", (), {"build": Build("kueue", OLD)})

    def _finish(self):
        pass

    def _abandon(self):
        pass


@pytest.mark.parametrize(
    ("needs", "error"), [("{since: v0.19.0}", UnsupportedError), ("{since: v0.18.0}", TargetError), ("[]", TargetError)]
)
def test_a_build_need_not_start_with_the_gates_of_a_scenario_that_is_not_for_it(needs, error):
    plan = plan_of(f"{{needs: {needs}, kueue: {{gates: {{TASFailedNodeReplacement: false}}}}}}")
    with pytest.raises(error), Picky(options_from({"system": "kueue"})).open(KUEUE, plan):
        pass
