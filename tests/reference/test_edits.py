"""Steps that change a node, a pod, a job or a Workload that exists."""

import subprocess
import sys
from pathlib import Path

import pytest

from placecheck.errors import InputError, UnsupportedError
from placecheck.kube.objects import Key
from placecheck.model.observation import State
from placecheck.model.options import Options
from placecheck.model.steps import Edit, Refused
from placecheck.runner.result import Outcome
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plans
from placecheck.targets.live.withholding import Withholder

SAMPLES = [Path(__file__).with_name("samples") / name for name in ("edits.yaml", "pods.yaml")]
TIMEOUT = "kueue: {config: {waitForPodsReady: {timeout: 1m, blockAdmission: false}}}\n"


def test_editing_a_failed_node_does_not_recover_it(predict):
    after = predict("steps: [{failNode: r1-h1}, {editNode: {r1-h1: {cpu: 2, memory: null, labels: {rack: r2}}}}]")
    node = after.nodes["r1-h1"]
    assert (node.ready, node.labels["placecheck.test/rack"]) == (False, "r2")
    assert node.allocatable == {"cpu": 2000, "pods": 110}


def test_a_pod_that_shrinks_lets_a_waiting_job_in(predict):
    after = predict("""
        cluster: {levels: [host], nodes: {a: {cpu: 2, used: {cpu: 2}}}}
        steps: [{submit: {job: train}}, {resizePod: {pod: used-a, resources: {cpu: 1}}}]
    """)
    assert after.gang("train").state is State.ADMITTED


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("editNode: {r1-h1: {}}", "changes nothing"),
        ("editNode: {r1-h1: {ready: false}}", "unknown field 'ready'"),
        ("editNode: {r1-h9: {cpu: 1}}", "unknown node"),
        ("resizePod: {pod: p, resources: {nvidia.com/gpu: 1}}", "only cpu and memory"),
        ("resizePod: {pod: p, resources: {cpu: 0}}", "from Burstable to BestEffort"),
    ],
)
def test_an_edit_that_cannot_be_made_is_an_error(predict, step, words):
    with pytest.raises(InputError, match=words):
        predict(f"steps: [{{startPod: {{pod: p, node: r1-h1}}}}, {{{step}}}]")


@pytest.mark.parametrize(
    ("job", "step", "words"),
    [
        ("job: train", "editJob: {job: train, manifest: {spec: {backoffLimit: 1}}}", "spec.backoffLimit of Job train"),
        ("job: train", "editJob: {job: train, labels: {kueue.x-k8s.io/new: a}}", "kueue.x-k8s.io/new of Job train"),
        ("job: train", "editJob: {job: train, suspend: true, queue: other}", "changing the queue of Job train"),
        ("job: train", "editJob: {job: train, suspend: true, priority: 1}", "its first WorkloadPriorityClass"),
        ("job: train", "deleteWorkload: {job: train, force: true}", "by force"),
        ("job: train, elastic: true", "deleteWorkload: train", "deleting the Workload of Job train"),
        ("podgroup: train", "deleteWorkload: train", "deleting the Workload of Pod train"),
        ("lws: train", "editWorkload: {job: train-0, active: false}", "deactivating the Workload"),
    ],
)
def test_an_edit_that_is_not_modelled_is_named(predict, job, step, words):
    with pytest.raises(UnsupportedError, match=words):
        predict(f"kueue: {{queues: {{main: {{}}, other: {{}}}}}}\nsteps: [{{submit: {{{job}}}}}, {{{step}}}]")


def test_a_new_workload_for_a_job_that_has_spare_pods_is_not_modelled(predict):
    with pytest.raises(UnsupportedError, match="some of whose pods have succeeded"):
        predict("steps: [{submit: {job: train, pods: 2}}, {finish: train/main/0}, {deleteWorkload: train}]")


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("editJob: {job: train}", "changes nothing"),
        ("editJob: {job: train, queue: mian}", "did you mean 'main'"),
        ("editJob: {job: train, manifest: {metadata: {name: other}}}", "not the name"),
        ("editJob: {job: train, manifest: {spec: {parallelism: many}}}", "expected a whole number"),
        ("editWorkload: {job: train}", "changes nothing"),
        ("deleteWorkload: {job: train, finished: true}", "no finished Workload"),
        ("delete: {job: train, force: true, linger: true}", "do not linger"),
    ],
)
def test_a_mistake_in_editing_a_job_is_named(predict, step, words):
    with pytest.raises(InputError, match=words):
        predict(f"steps: [{{submit: {{job: train}}}}, {{{step}}}]")


def test_a_patch_keeps_its_programs_words_from_the_api_server():
    patch = {"spec": {"template": {"spec": {"containers": [{"env": [{"name": "TOKEN", "value": "secret"}]}]}}}}
    sent = Withholder()(Refused(Edit(Key("Job", "default", "train"), patch)))
    assert "TOKEN" in str(sent)
    assert "secret" not in str(sent)


@pytest.mark.parametrize(
    ("steps", "evictions"),
    [
        ("", {"PodsReadyTimeout": 1}),
        ("{readyPods: train/main/0},", {"PodsReadyTimeout": 1}),
        ("{readyPods: train},", {}),
    ],
)
def test_only_a_job_whose_pods_are_all_ready_outlasts_the_timeout(predict, steps, evictions):
    after = predict(f"{TIMEOUT}steps: [{{submit: {{job: train, pods: 2}}}}, {steps} {{wait: 61}}]")
    assert after.gang("train").evictions == evictions


@pytest.mark.parametrize(("seconds", "evictions"), [(9, {}), (10, {"PodsReadyTimeout": 1})])
def test_the_time_to_recover_counts_from_the_failure(predict, seconds, evictions):
    config = "kueue: {config: {waitForPodsReady: {timeout: 1m, recoveryTimeout: 10s, blockAdmission: false}}}\n"
    steps = "{submit: {job: train}}, {readyPods: train}, {wait: 100}, {failPods: train}"
    assert predict(f"{config}steps: [{steps}, {{wait: {seconds}}}]").gang("train").evictions == evictions


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ("{remove: Topology/cluster}", "is using"),
        ("{remove: {objects: ResourceFlavor/tas, force: true}}", "is using"),
        ("{remove: {objects: Topology/cluster, force: true}}, {removeNode: r1-h1}", "while its Topology is gone"),
    ],
)
def test_what_a_job_loses_under_its_feet_is_not_guessed(predict, steps, message):
    with pytest.raises(UnsupportedError, match=message):
        predict(f"steps: [{{submit: {{job: train, nodeSelector: {{host: r1-h1}}}}}}, {steps}]")


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ("{submit: {podgroup: train}}, {failJob: train}", "no operator that could give up"),
        ("{submit: {job: train}}, {finish: train}, {failJob: train}", "has finished already"),
        ("{submit: {pod: train}}, {extraPod: train}", "not a pod group"),
    ],
)
def test_a_step_that_does_not_suit_its_job_is_a_mistake(predict, steps, message):
    with pytest.raises(InputError, match=message):
        predict(f"steps: [{steps}]")


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_the_reference_meets_the_samples(sample):
    result = Runner(Options()).run(load_plans(sample)[0])
    assert (result.outcome, result.problem) == (Outcome.PASSED, None)


def test_a_real_build_meets_them_too(kueue_flags, tmp_path):
    for sample in SAMPLES:
        (tmp_path / f"{sample.stem}.scenario.yaml").write_text(sample.read_text())
    subprocess.run([sys.executable, "-m", "placecheck", "run", tmp_path, *kueue_flags], check=True)
