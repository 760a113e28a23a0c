"""`place` on the kinds that Kueue reaches through their pods, a wrapper or something that they make."""

import json
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from placecheck.cli import main
from placecheck.kube.objects import merged

*SETTING, JOB = yaml.safe_load_all(Path(__file__).with_name("cluster.yaml").read_text())
QUEUED = {"labels": {"kueue.x-k8s.io/queue-name": "main"}}
DEFAULT_QUEUE = merged(SETTING[-1], {"metadata": {"name": "default"}})
SPARK_GATE = ("--feature-gates", "SparkApplicationIntegration=true")
TEMPLATE = JOB["spec"]["template"]
TWO_WAYS = merged(TEMPLATE, {"metadata": {"annotations": {"kueue.x-k8s.io/podset-unconstrained-topology": "true"}}})


def place(*objects, options=()):
    text = yaml.safe_dump_all([*SETTING, *objects])
    return CliRunner().invoke(main, ["place", "-o", "json", *options, "-"], input=text, catch_exceptions=False)


def answers(*objects, options=()):
    """For each gang: its kind, its state, and how many pods each pod set has been given a place for."""
    result = place(*objects, options=options)
    assert result.exit_code == 0, result.output
    return [
        (job["kind"], job["state"], {own["name"]: sum(each["count"] for each in own["domains"]) for own in pod_sets})
        for job in json.loads(result.stdout)["jobs"]
        for pod_sets in [job["podSets"] if job["state"] == "admitted" else ()]
    ]


def of_kind(api_version, kind, spec, metadata=QUEUED):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": "it", **metadata}, "spec": spec}


def serving(kind, metadata=QUEUED, **spec):
    return of_kind("apps/v1", kind, {"replicas": 2, "template": TEMPLATE} | spec, metadata)


def cron_job(on_job=QUEUED, metadata=None, spec=JOB["spec"]):
    return of_kind("batch/v1", "CronJob", {"jobTemplate": {"metadata": on_job, "spec": spec}}, metadata or {})


def wrapper(*components):
    return of_kind("workload.codeflare.dev/v1beta2", "AppWrapper", {"components": list(components)})


def spark(**spec):
    part = {"coreRequest": "1"}
    own = {"mode": "cluster", "driver": part, "executor": part | {"instances": 2}}
    return of_kind("sparkoperator.k8s.io/v1beta2", "SparkApplication", merged(own, spec))


SERVICE = {"template": {"apiVersion": "v1", "kind": "Service", "metadata": {"name": "it"}}}
FOREIGN = of_kind("example.com/v1", "Flow", {"stages": [{"pod": TEMPLATE}]}, {})
ONE_POD_EACH = [("Deployment", "admitted", {"main": 1})] * 2


@pytest.mark.parametrize(
    ("objects", "wanted"),
    [
        ([serving("Deployment")], ONE_POD_EACH),
        ([serving("Deployment", {}, template=merged(TEMPLATE, {"metadata": QUEUED}))], ONE_POD_EACH),
        ([DEFAULT_QUEUE, serving("Deployment", {})], ONE_POD_EACH),
        ([serving("Deployment", template=TWO_WAYS)], [("Deployment", "rejected", {})]),
        ([serving("StatefulSet")], [("StatefulSet", "admitted", {"main": 2})]),
        ([serving("StatefulSet", replicas=99)], [("StatefulSet", "pending", {})]),
        (
            [serving("Deployment", {}), serving("StatefulSet", {}), cron_job({}), JOB],
            [("Job", "admitted", {"main": 3})],
        ),
        ([cron_job()], [("Job", "admitted", {"main": 3})]),
        (
            [
                of_kind(
                    "agents.x-k8s.io/v1alpha1", "Sandbox", {"podTemplate": merged(TEMPLATE, {"metadata": QUEUED})}, {}
                )
            ],
            [("Pod", "admitted", {"main": 1})],
        ),
        (
            [wrapper(SERVICE, {"template": serving("Deployment", {})})],
            [("AppWrapper", "admitted", {"it-0": 2})],
        ),
        (
            [wrapper({"template": FOREIGN, "podSets": [{"path": "template.spec.stages[0].pod", "replicas": 3}]})],
            [("AppWrapper", "admitted", {"it-0": 3})],
        ),
        ([spark()], [("SparkApplication", "admitted", {"driver": 1, "executor": 2})]),
        ([spark(mode="client")], [("SparkApplication", "rejected", {})]),
        ([spark(dynamicAllocation={"enabled": True})], [("SparkApplication", "rejected", {})]),
    ],
)
def test_the_answer(objects, wanted):
    assert answers(*objects, options=SPARK_GATE) == wanted


@pytest.mark.parametrize(
    ("objects", "message"),
    [
        ([serving("Deployment", replicas="two")], "spec.replicas: expected a whole number"),
        ([serving("Deployment", paused=True)], "spec.paused of Deployment it"),
        ([serving("Deployment", {}), DEFAULT_QUEUE], "give that queue first"),
        ([serving("StatefulSet", template=TWO_WAYS)], "although it refuses its pods"),
        ([serving("StatefulSet", {}, template=merged(TEMPLATE, {"metadata": QUEUED}))], "under metadata.labels"),
        ([cron_job({}, QUEUED)], "under spec.jobTemplate.metadata.labels"),
        ([cron_job(spec={})], "spec.jobTemplate.spec.template: this field is required"),
        ([wrapper(SERVICE)], "none of these has pods"),
        ([wrapper({"template": FOREIGN, "podSets": [{"path": "template.spec.stage"}]})], "podSets[0].path: this leads"),
        ([spark()], "SparkApplicationIntegration=true"),
        ([spark(driver={"memory": "much"})], "spec.driver.memory"),
        ([spark(driver={"memory": "512M"})], "Kueue cannot read '512M'"),
    ],
)
def test_what_is_refused_is_named(objects, message):
    result = place(*objects)
    assert (result.exit_code, message in result.stderr) == (2, True), result.output


def test_a_sandbox_without_replicas_has_no_pod():
    spec = {"replicas": 0, "podTemplate": merged(TEMPLATE, {"metadata": QUEUED})}
    assert answers(of_kind("agents.x-k8s.io/v1alpha1", "Sandbox", spec, {}), JOB) == [("Job", "admitted", {"main": 3})]


def test_a_stored_deployment_is_not_submitted_again_beside_a_dump():
    stored = {"uid": "1", "creationTimestamp": "2026-01-01T00:00:00Z"}
    owners = {"ownerReferences": [{"apiVersion": "v1", "kind": "Pod", "name": "it-7d4f-x2x9z", "uid": "2"}]}
    spec = {"queueName": "main", "podSets": [{"name": "main", "count": 1, "template": TEMPLATE}]}
    workload = of_kind("kueue.x-k8s.io/v1beta2", "Workload", spec, stored | owners)
    found = answers(workload, serving("Deployment", QUEUED | stored), cron_job(metadata=stored))
    assert [kind for kind, *_ in found] == ["Workload"]
