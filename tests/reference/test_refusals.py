"""Updates that are refused. Each case runs on the reference, and on a real build if one is given."""

import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from placecheck.errors import InputError
from placecheck.model.options import Options, Supplied
from placecheck.runner.result import Outcome
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plans, make_plan
from placecheck.systems.kueue.mutability import edit_features

SAMPLE = Path(__file__).with_name("samples") / "refused-updates.yaml"
RETARGET = """apply: {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: tas},
    spec: {topologyName: cluster, nodeLabels: {a: b}}}"""


def plan_of(steps, **fields):
    data = {"name": "test", "cluster": {"levels": {"rack": 1, "host": 1}}, "steps": yaml.safe_load(steps), **fields}
    return make_plan(data, "test", Path())


def run(plan):
    return Runner(Options()).run(plan)


def test_the_reference_refuses_each_update_of_the_sample():
    result = run(load_plans(SAMPLE)[0])
    assert (result.outcome, result.problem) == (Outcome.PASSED, None)


def test_a_real_build_refuses_them_too(kueue_flags, tmp_path):
    scenario = tmp_path / "refused.scenario.yaml"
    scenario.write_text(SAMPLE.read_text())
    subprocess.run([sys.executable, "-m", "placecheck", "run", scenario, *kueue_flags], check=True)


def test_a_refusal_that_is_not_expected_is_an_error_that_names_the_feature():
    result = run(plan_of(f"[{{{RETARGET}}}]"))
    assert result.outcome is Outcome.ERROR
    assert "spec.nodeLabels is immutable in a build without the feature mutable-flavors" in result.problem


@pytest.mark.parametrize("step", ["cordon: r1-h1, refused: true", f"{RETARGET}, refused: tolerations"])
def test_an_update_that_is_taken_or_refused_in_other_words_fails(step):
    result = run(plan_of(f"[{{{step}}}]"))
    assert (result.outcome, [each.check for each in result.findings]) == (Outcome.FAILED, ["expect.refused"])


def test_a_build_that_is_meant_to_take_the_update_is_not_asked():
    result = Runner(Options(supplied={"kueue": Supplied()}, feature_overrides={"mutable-flavors": True})).run(
        plan_of(f"[{{{RETARGET}, refused: true}}]")
    )
    assert result.outcome is Outcome.UNSUPPORTED


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("submit: {job: train}, refused: true", "expect `rejected`"),
        ("addNode: r1/b, refused: true", "exactly one object"),
        ("wait: 1, refused: true", "changes or deletes an object"),
        ("stop: scheduler, refused: true", "changes or deletes an object"),
        ("cordon: r1-h1, refused: false", "expected true"),
    ],
)
def test_only_one_update_can_be_expected_to_be_refused(step, words):
    with pytest.raises(InputError, match=words):
        plan_of(f"[{{{step}}}]")


@pytest.mark.parametrize(
    ("rules", "features"),
    [
        ([], set()),
        (["self == oldSelf"], set()),
        (["self.topologyName == oldSelf.topologyName", "self.nodeLabels == oldSelf.nodeLabels"], set()),
        (["self.topologyName == oldSelf.topologyName"], {"mutable-flavors"}),
    ],
)
def test_only_a_loosened_rule_shows_a_feature(rules, features):
    schema = {"properties": {"spec": {"x-kubernetes-validations": [{"rule": rule} for rule in rules]}}}
    crd = {"spec": {"versions": [{"storage": True, "schema": {"openAPIV3Schema": schema}}]}}
    assert edit_features(lambda name: crd) == features
