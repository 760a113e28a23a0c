"""What `place` passes over, what it refuses, and what it can be told to assume."""

import json
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from placecheck.cli import main
from placecheck.kube.objects import merged

NODES, TOPOLOGY, FLAVOR, QUEUE, LOCAL, JOB = yaml.safe_load_all(Path(__file__).with_name("cluster.yaml").read_text())
QUEUES = [TOPOLOGY, FLAVOR, QUEUE, LOCAL]
QUEUED = "{name: x, labels: {kueue.x-k8s.io/queue-name: main}}"
PODS = "{template: {spec: {containers: [{name: c}]}}}"
ADMISSION = "admissionregistration.k8s.io/v1"


def place(objects, *options):
    text = yaml.safe_dump_all(objects)
    return CliRunner().invoke(main, ["place", "-", "-o", "json", *options], input=text, catch_exceptions=False)


def answer(objects, *options):
    result = place(objects, *options)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["jobs"][-1]


def other(version, kind, rest="spec: {}", metadata="{name: x}"):
    return yaml.safe_load(f"{{apiVersion: {version}, kind: {kind}, metadata: {metadata}, {rest}}}")


def webhook(name, resource):
    hook = f"{{name: {name}, rules: [{{resources: ['{resource}']}}]}}"
    return other(ADMISSION, "MutatingWebhookConfiguration", f"webhooks: [{hook}]")


def test_bystanders_are_passed_over_in_one_line_though_they_name_the_queue():
    bystanders = [
        other("v1", "Service", metadata=QUEUED),
        other("v1", "Service", metadata=QUEUED.replace("name: x", "name: z")),
        other("v1", "ConfigMap", "data: {}", QUEUED),
        other("v1", "PersistentVolumeClaim", metadata=QUEUED),
        other("example.com/v1", "Dashboard"),
        webhook("mclusterqueue.kb.io", "jobs"),
        webhook("certificates", "issuers"),
    ]
    result = place([NODES, *QUEUES, *bystanders, JOB])
    kinds = "ConfigMap, Dashboard, MutatingWebhookConfiguration (2), PersistentVolumeClaim, Service (2)"
    assert result.stderr == f"placecheck: passed over: {kinds}\n"
    assert result.stdout == place([NODES, *QUEUES, JOB]).stdout


def test_the_line_leaves_out_what_takes_effect_and_says_what_may_interfere():
    config = {"apiVersion": "config.kueue.x-k8s.io/v1beta2", "kind": "Configuration"}
    assert place([NODES, *QUEUES, config, JOB]).stderr == ""
    said = place([NODES, *QUEUES, other("v1", "ResourceQuota"), other("apps/v1", "Deployment", f"spec: {PODS}"), JOB])
    assert "a cluster's ResourceQuota may still refuse" in said.stderr
    assert "the pods of a Deployment outside any queue take no room" in said.stderr


@pytest.mark.parametrize(
    ("obj", "message"),
    [
        (other("example.com/v1", "Trainer", metadata=QUEUED), "are not modelled"),
        (other("example.com/v1", "Trainer", f"spec: {PODS}"), "makes pods"),
        (other("apps/v1", "DaemonSet", f"spec: {PODS}"), "makes pods"),
        (webhook("injector", "pods"), "may change"),
        (webhook("injector", "*"), "may change"),
        (
            other(
                ADMISSION, "MutatingAdmissionPolicy", "spec: {matchConstraints: {resourceRules: [{resources: [jobs]}]}}"
            ),
            "may change",
        ),
        (other("kyverno.io/v1", "ClusterPolicy", "spec: {rules: [{mutate: {patchesJson6902: x}}]}"), "may change"),
        (other("mutations.gatekeeper.sh/v1", "Assign"), "may change"),
        (other("autoscaling.k8s.io/v1", "VerticalPodAutoscaler"), "may change"),
    ],
    ids=lambda value: value["kind"] if isinstance(value, dict) else "",
)
def test_what_can_bear_on_placement_is_refused_by_name(obj, message):
    result = place([NODES, *QUEUES, obj, JOB])
    assert (result.exit_code, result.stdout) == (2, "")
    assert all(part in result.stderr for part in (obj["kind"], "'x'", message))


def with_pods(**spec):
    return merged(JOB, {"spec": {"template": {"spec": spec}}})


def test_generated_nodes_take_labels():
    job = with_pods(nodeSelector={"example.com/disk": "ssd"})
    without = place([*QUEUES, job], "--cluster=rack=1,host=2")
    assert json.loads(without.stdout)["jobs"][0]["state"] == "pending"
    assert "add label:example.com/disk=ssd to --cluster" in without.stderr
    assert answer([*QUEUES, job], "--cluster=rack=1,host=2,label:example.com/disk=ssd,cpu=2")["state"] == "admitted"


def test_generated_nodes_take_taints():
    cluster = "--cluster=rack=1,host=2,taint:gpu=present:NoSchedule,taint:spot"
    states = [
        answer([*QUEUES, with_pods(tolerations=[{"key": key, "operator": "Exists"} for key in keys])], cluster)["state"]
        for keys in (["gpu"], ["spot"], ["gpu", "spot"])
    ]
    assert states == ["pending", "pending", "admitted"]


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("pool=a", "write a label as label:NAME=VALUE"),
        ("label:pool", "expected label:NAME=VALUE"),
        ("label:a=b,label:a=c", "each name once"),
        ("label:a=b c", "valid label value"),
        ("taint:gpu:Never", "Never"),
    ],
)
def test_a_bad_label_or_taint(more, message):
    result = place([*QUEUES, JOB], f"--cluster=rack=1,host=2,{more}")
    assert (result.exit_code, message in result.stderr) == (2, True)


def checked(controller):
    check = other(QUEUE["apiVersion"], "AdmissionCheck", f"spec: {{controllerName: {controller}}}")
    queue = merged(QUEUE, {"spec": {"admissionChecksStrategy": {"admissionChecks": [{"name": "x"}]}}})
    return [NODES, TOPOLOGY, FLAVOR, check, queue, LOCAL]


@pytest.mark.parametrize("controller", ["example.com/budget", "kueue.x-k8s.io/provisioning-request"])
def test_checks_may_be_assumed_to_pass(controller):
    assert "add --assume-checks-pass" in place([*checked(controller), JOB]).stderr
    assert answer([*checked(controller), JOB])["state"] == "pending"
    passed = answer([*checked(controller), JOB], "--assume-checks-pass")
    assert passed["podSets"] == answer([NODES, *QUEUES, JOB])["podSets"]


def test_a_check_that_passes_makes_no_room():
    large = merged(JOB, {"spec": {"parallelism": 5, "completions": 5}})
    job = answer([*checked("kueue.x-k8s.io/provisioning-request"), large], "--assume-checks-pass", "--explain")
    assert job["state"] == "pending"
    assert [each["cause"] for each in job["reasons"] if "cause" in each] == ["room"]
    assert "add 1 node like a to rack r1" in [each["message"] for each in job["explanation"]["changes"]]


def test_multikueue_is_not_assumed_away():
    result = place([*checked("kueue.x-k8s.io/multikueue"), JOB], "--assume-checks-pass")
    assert (result.exit_code, "MultiKueue" in result.stderr) == (2, True)
