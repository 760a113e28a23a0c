"""Saying what is the default changes nothing."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest
import yaml

from placecheck.model.build import Build
from placecheck.model.findings import Weight
from placecheck.model.registry import system_named
from placecheck.model.steps import Plan, Settings
from placecheck.runner.options import options_from
from placecheck.runner.result import Outcome
from placecheck.runner.switches import runs_as_written, unfamiliar_defaults, unknown_switches
from placecheck.systems.kueue.gates import MODELLED_GATES
from placecheck.systems.kueue.releases import RELEASES
from placecheck.targets.builds import describe
from placecheck.targets.live.asking import OwnDefaults
from placecheck.targets.trace_file import SUFFIX, read_trace

KUEUE = system_named("kueue")
WRONG_HEURISTIC = "steps: [{submit: {job: train, required: rack}, heuristic: {train: {in: {rack: r2}}}}]"
EVERY_DEFAULT = [f"{name}={on}" for name, on in RELEASES[-1].gates.items()]
SPARED = {"key": "kubernetes.io/metadata.name", "operator": "NotIn", "values": ["kueue-system", "kube-system"]}
IDLE_CONFIGURATIONS = [
    {"health": {"healthProbeBindAddress": ":8081"}, "integrations": {"frameworks": ["batch/job"]}},
    {"featureGates": {"PartialAdmission": True, "LocalQueueMetrics": False}},
    {"resources": {"excludeResourcePrefixes": [], "quotaCheckStrategy": "BlockUndeclared"}},
    {"waitForPodsReady": {"timeout": "30m", "blockAdmission": False, "requeuingStrategy": {"backoffBaseSeconds": 60}}},
    {"managedJobsNamespaceSelector": {"matchExpressions": [SPARED]}, "manageJobsWithoutQueueName": False},
    {"apiVersion": "config.kueue.x-k8s.io/v1beta1", "fairSharing": {"enable": False}},
]


@pytest.fixture
def config_file(tmp_path):
    def write(config):
        whole = {"apiVersion": "config.kueue.x-k8s.io/v1beta2", "kind": "Configuration", **config}
        (tmp_path / "config.yaml").write_text(yaml.safe_dump(whole))
        return tmp_path / "config.yaml"

    return write


def test_the_defaults_are_those_that_the_real_release_reports(shipped):
    _, trace = shipped("racks-as-leaves")
    # The local target switches this one off.
    assert trace.build.detected_gates | {"VisibilityOnDemand": True} == RELEASES[-1].gates
    assert RELEASES[-1].gates.keys() >= MODELLED_GATES
    assert unfamiliar_defaults(KUEUE, trace.build) == []


def test_every_gate_at_its_default_softens_nothing(plan_of, run):
    result = run(plan_of(WRONG_HEURISTIC), feature_gates=EVERY_DEFAULT)
    assert (result.outcome, result.caveats) == (Outcome.FAILED, [])


def test_a_gate_at_its_other_value_still_does(plan_of, run):
    result = run(plan_of(WRONG_HEURISTIC), feature_gates=["PartialAdmission=false"])
    assert (result.outcome, len(result.weighing(Weight.CHANGED))) == (Outcome.PASSED, 1)
    assert "PriorityBoost=true" in run(plan_of(), feature_gates=["PriorityBoost=true"]).problem


@pytest.mark.parametrize("config", IDLE_CONFIGURATIONS)
def test_an_idle_configuration_softens_nothing(plan_of, run, config_file, config):
    assert run(plan_of(WRONG_HEURISTIC), kueue_config=config_file(config)).outcome is Outcome.FAILED


@pytest.mark.parametrize(
    "config",
    [
        {"resources": {"excludeResourcePrefixes": ["example.com/"]}},
        {"waitForPodsReady": {"timeout": "5s"}},
        {"fairSharing": {}},
        {"managedJobsNamespaceSelector": {"matchLabels": {"team": "a"}}},
        {"notInventedYet": True},
    ],
)
def test_one_that_may_bear_on_placement_is_not_idle(plan_of, config):
    assert not runs_as_written(KUEUE, plan_of(), Build("kueue", KUEUE.newest.version, Settings({}, config)))


@pytest.mark.parametrize(
    ("system", "idle", "bearing"),
    [
        ("koordinator", Settings({"ResizePod": False}, {"maxHintNodes": 100}), Settings({}, {"maxHintNodes": 2})),
        ("autoscaler", Settings({}, {"batching": False}), Settings({}, {"batching": True})),
        (
            "kueue+autoscaler",
            Settings({"PriorityBoost": False}, {"kueue": {"health": {}}, "autoscaler": {"batchSize": 10}}),
            Settings({}, {"autoscaler": {"batchSize": 2}}),
        ),
    ],
)
def test_the_other_systems_know_their_defaults_too(plan_of, system, idle, bearing):
    own, plan = system_named(system), replace(plan_of(), steps=())
    assert unknown_switches(own, plan, Build(system, own.newest.version, idle)) == []
    assert [runs_as_written(own, plan, Build(system, own.newest.version, each)) for each in (idle, bearing)] == [
        True,
        False,
    ]


def test_a_trace_replays_under_defaults_and_under_nothing_else(shipped, run, config_file):
    plan, _ = shipped("racks-as-leaves")
    idle = {"feature_gates": EVERY_DEFAULT, "kueue_config": config_file(IDLE_CONFIGURATIONS[0])}
    assert run(plan, target="trace", **idle).outcome is Outcome.PASSED
    assert run(plan, target="trace", feature_gates=["PartialAdmission=false"]).bad_input
    assert run(plan, target="trace", kueue_config=config_file({"fairSharing": {}})).bad_input


class TestALaterBuild:
    DEFAULTS = RELEASES[-1].gates | {"TASNovelty": True, "TASCacheTopologyTree": True, "MultiKueueNovelty": True}
    DEFAULTS |= {"TASBalancedPlacement": True, "TASDormant": False}

    def build_with(self, *named):
        """As a live target describes it."""
        options = options_from({"system": "kueue", "feature_gates": named})
        settings, own = options.of("kueue").settings, OwnDefaults(KUEUE, options)
        if own.are_needed_for(settings):
            own.learn(self.DEFAULTS)
        return describe(KUEUE, "v0.0.0-main", own.left_out_of(settings), self.DEFAULTS | settings.gates, options)

    def test_its_unfamiliar_defaults_are_named_and_switch_no_judge_off(self, plan_of):
        assert unfamiliar_defaults(KUEUE, self.build_with()) == ["TASCacheTopologyTree", "TASNovelty"]
        assert unknown_switches(KUEUE, plan_of(), self.build_with()) == []

    def test_naming_its_own_defaults_gives_the_same_build(self):
        assert self.build_with("TASNovelty=true,TASDormant=false,TASBalancedPlacement=true") == self.build_with()

    def test_another_value_is_the_users_doing(self, plan_of):
        build = self.build_with("TASDormant=true")
        assert unknown_switches(KUEUE, plan_of(), build) == ["feature gate TASDormant=true"]
        assert "TASDormant" not in unfamiliar_defaults(KUEUE, build)

    def test_a_replay_judges_the_same(self, shipped, replay_as):
        plan, trace = shipped("racks-as-leaves")
        build = self.build_with("TASNovelty=true")
        result = replay_as(plan, trace, {"feature_gates": ["TASNovelty=true"]}, **vars(build))
        assert (result.outcome, result.caveats, result.compared_steps) == (Outcome.PASSED, [], 1)

    def test_the_reference_follows_a_modelled_gate_whose_default_has_changed(self, shipped, replay_as):
        plan, trace = shipped("balanced-even-shares")
        plain = replace(plan, settings=Settings())
        result = replay_as(plain, trace, version="v0.0.0-main", settings=Settings())
        assert (result.outcome, result.findings) == (Outcome.PASSED, [])

    def test_it_is_not_started_twice_for_a_scenarios_modelled_gate(self):
        own = OwnDefaults(KUEUE, options_from({"feature_gates": ["PartialAdmission=true"]}))
        assert not own.are_needed_for(Settings({"PartialAdmission": True, "TASBalancedPlacement": True}))


def test_a_real_build_is_asked_for_its_defaults(kueue_flags, tmp_path):

    def judged(*more):
        command = [sys.executable, "-m", "placecheck", "run", "-k", "racks-as-leaves-skip", *kueue_flags, *more]
        subprocess.run([*command, "--record", tmp_path], cwd=tmp_path, check=True)
        return read_trace(next(tmp_path.glob(f"*{SUFFIX}"))).build

    plain = judged()
    named = judged("--feature-gates", ",".join(f"{name}={json.dumps(on)}" for name, on in plain.detected_gates.items()))
    assert unknown_switches(KUEUE, Plan("", "", "kueue", ()), named) == []
    assert runs_as_written(KUEUE, Plan("", "", "kueue", ()), named)
    assert unfamiliar_defaults(KUEUE, named) == unfamiliar_defaults(KUEUE, plain)
