"""Pods that are slow to stop or come late, and jobs that their operator restarts or rolls."""

import subprocess
import sys
from pathlib import Path

import pytest

from placecheck.errors import InputError, UnsupportedError
from placecheck.jobs.rollout import Rollout
from placecheck.kube.objects import Key, labels_of
from placecheck.model.observation import State
from placecheck.model.options import Options
from placecheck.model.registry import system_named
from placecheck.runner.result import Outcome
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plans, make_plan
from placecheck.targets.actions import Performer
from placecheck.targets.memory import MemoryApi

SAMPLES = [
    Path(__file__).with_name("samples") / name for name in ("slow-victims.yaml", "rolls.yaml", "missing-pod.yaml")
]
REVISION = "leaderworkerset.sigs.k8s.io/template-revision-hash"
JOBSET = "{submit: {jobset: train, jobs: {main: {replicas: 2}}, maxRestarts: 1}}"


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_the_reference_meets_the_samples(sample):
    result = Runner(Options()).run(load_plans(sample)[0])
    assert (result.outcome, result.problem) == (Outcome.PASSED, None)


def test_a_real_build_meets_them_too(kueue_flags, tmp_path):
    for sample in SAMPLES:
        (tmp_path / f"{sample.stem}.scenario.yaml").write_text(sample.read_text())
    subprocess.run([sys.executable, "-m", "placecheck", "run", tmp_path, *kueue_flags], check=True)


@pytest.mark.parametrize(("gate", "state"), [("true", State.PENDING), ("false", State.ADMITTED)])
def test_only_the_gate_keeps_quota_for_a_preemptor_that_borrows(predict, gate, state):
    after = predict(f"""
        kueue:
          gates: {{PrioritizePreemptorWorkloads: {gate}}}
          queues:
            main:
              cohort: lab
              quota: {{cpu: 2}}
              preempt: LowerPriority
              reclaim: LowerPriority
              spec: {{preemption: {{borrowWithinCohort: {{policy: LowerPriority}}}}}}
            other: {{cohort: lab, quota: {{cpu: 1}}}}
        steps:
          - submit: {{job: low, pods: 2}}
          - lingerPods: low
          - submit: {{job: high, pods: 3, priority: 1}}
          - submit: {{job: late, queue: other}}
    """)
    assert after.gang("late").state is state


@pytest.mark.parametrize("step", ["kill: low", "drain: r1-h1", "finish: low/main", "delete: low"])
def test_any_step_that_ends_a_lingering_pod_lets_the_preemptor_in(predict, step):
    after = predict(f"""
        kueue: {{queues: {{main: {{quota: {{cpu: 1}}, preempt: LowerPriority}}}}}}
        steps: [{{submit: {{job: low}}}}, {{lingerPods: low}}, {{submit: {{job: high, priority: 1}}}}, {{{step}}}]
    """)
    assert after.gang("high").state is State.ADMITTED
    assert [pod["metadata"]["name"] for pod in after.objects.of("Pod")] == ["high-0"]


def test_a_job_does_not_succeed_without_a_pod_that_is_unmade(predict):
    after = predict("steps: [{submit: {job: train, pods: 2, unmade: [main/1]}}, {finish: train/main}]")
    assert after.gang("train").state is State.ADMITTED


def test_a_pod_that_has_come_late_is_made_again_like_any_other(predict):
    after = predict("steps: [{submit: {job: train, unmade: [main]}}, {makePods: train}, {kill: train}]")
    assert len(after.objects.of("Pod")) == 1


def test_a_restart_makes_all_pods_anew(predict):
    steps = f"{JOBSET}, {{finish: train/main/0}}"
    before, after = (predict(f"steps: [{steps}{more}]").objects for more in ("", ", {restartJob: train}"))
    old, new = ({pod["metadata"]["uid"] for pod in each.of("Pod")} for each in (before, after))
    assert (len(new), old & new) == (2, set())
    assert after.get(Key("JobSet", "default", "train"))["status"]["restarts"] == 1


@pytest.mark.parametrize(
    ("outdated", "ready", "size", "replaced"),
    [
        ("0123", "0123", 6, "23"),
        ("01", "014", 6, ""),
        ("01", "0145", 6, "01"),
        ("", "345", 6, ""),
        ("", "1345", 4, ""),
        # An old replica that is down counts against `maxUnavailable`.
        ("0123", "123", 6, "3"),
        ("0123", "", 6, "23"),
    ],
)
def test_an_update_of_four_replicas_by_two_and_two(outdated, ready, size, replaced):
    rollout = Rollout(4, 2, 2, 0, set(map(int, outdated)), set(map(int, ready)), has_surged=outdated != "0123")
    assert (rollout.size, rollout.replaced_now()) == (size, set(map(int, replaced)))


@pytest.mark.parametrize(
    ("fields", "rounds", "updated"),
    [
        ("", 0, "..+"),
        ("", 1, ".++"),
        ("maxUnavailable: 2", 0, ".++"),
        ("maxSurge: 1, maxUnavailable: 0", 0, "...+"),
        ("maxSurge: 1", 2, "+++"),
        ("manifest: {spec: {rolloutStrategy: {rollingUpdateConfiguration: {maxUnavailable: 70%}}}}", 0, ".++"),
        ("manifest: {spec: {rolloutStrategy: {rollingUpdateConfiguration: {partition: 2}}}}", 3, "..+"),
    ],
)
def test_an_update_goes_on_as_pods_turn_ready(predict, fields, rounds, updated):
    steps = f"{{submit: {{lws: serve, replicas: 3, {fields}}}}}, {{readyPods: serve}}"
    old = labels_of(predict(f"steps: [{steps}]").objects.of("Pod")[0])[REVISION]
    after = predict(f"steps: [{steps}, {{rollJob: serve}}{', {readyPods: serve}' * rounds}]")
    pods = sorted(after.objects.of("Pod"), key=lambda pod: pod["metadata"]["name"])
    assert "".join("." if labels_of(pod)[REVISION] == old else "+" for pod in pods) == updated


def test_a_set_that_may_surge_shrinks_at_once(predict):
    after = predict(
        "steps: [{submit: {lws: serve, replicas: 3, maxSurge: 1, maxUnavailable: 0}}, {resize: {job: serve, to: 2}}]"
    )
    assert [gang.name for gang in after.gangs.values()] == ["serve-0", "serve-1"]


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ("{submit: {job: train, unmade: [worker]}}", "unknown pod set"),
        ("{submit: {job: train, pods: 2, unmade: [main/2]}}", "unknown rank"),
        ("{submit: {job: train, indexed: false, unmade: [main/0]}}", "unknown rank"),
        ("{submit: {job: train}}, {makePods: train}", "no `unmade` pod"),
        ("{submit: {job: train, resources: {cpu: 99}}}, {lingerPods: train}", "no running pod"),
        ("{submit: {job: train}}, {restartJob: train}", "only a JobSet"),
        ("{submit: {podgroup: train}}, {restartJob: train}", "only a JobSet"),
        (f"{JOBSET}, {{restartJob: train}}, {{restartJob: train}}", "no restart left"),
        (f"{JOBSET}, {{finish: train}}, {{restartJob: train}}", "is not running"),
        ("{submit: {job: train}}, {rollJob: train}", "no rolling update"),
        ("{submit: {lws: serve, maxUnavailable: 0}}", "only with a `maxSurge`"),
    ],
)
def test_a_step_that_cannot_be_taken_is_a_mistake(predict, steps, words):
    with pytest.raises(InputError, match=words):
        predict(f"steps: [{steps}]")


def test_the_patience_of_kueue_with_plain_pods_is_not_guessed(predict):
    with pytest.raises(UnsupportedError, match="linger"):
        predict("""
            kueue: {queues: {main: {quota: {cpu: 1}, preempt: LowerPriority}}}
            steps: [{submit: {podgroup: low}}, {lingerPods: low}, {submit: {job: high, priority: 1}}, {wait: 90}]
        """)


@pytest.mark.parametrize(
    ("fields", "step", "word"),
    [
        ({}, {"lingerPods": "a"}, "lingerPods"),
        ({}, {"restartJob": "a"}, "restartJob"),
        ({"unmade": ["main"]}, {"wait": 1}, "unmade"),
    ],
)
def test_a_real_operator_cannot_be_told_to(fields, step, word):
    steps = [{"submit": {"jobset": "a", "jobs": {"main": {}}, **fields}}, step]
    plan = make_plan({"name": "test", "cluster": {"levels": {"host": 1}}, "steps": steps}, "test", Path())
    api = MemoryApi()
    performer = Performer(api, system_named("kueue"), make_pods=True, sleep=api.sleep, operated={"JobSet"})

    def perform_all():
        for action in (action for each in plan.steps for action in each.actions):
            performer.perform(action)

    with pytest.raises(UnsupportedError, match=f"only the stand-in can do `{word}`"):
        perform_all()
