"""Kueue reads a TrainJob with the types of Trainer 2.2. What those lack has no effect, and `place` says so."""

import json

import pytest

from placecheck.jobs import KINDS
from placecheck.kube.objects import Objects

HEAD = {"apiVersion": "trainer.kubeflow.org/v1alpha1"}
PODS = {"spec": {"containers": [{"name": "node", "resources": {"requests": {"cpu": 1}}}]}}
ROLES = {"replicatedJobs": [{"name": "node", "template": {"spec": {"template": PODS}}}]}
RUNTIME = HEAD | {
    "kind": "ClusterTrainingRuntime",
    "metadata": {"name": "plain"},
    "spec": {"template": {"spec": ROLES}},
}
NOWHERE = {"nodeSelector": {"example.com/rack": "none"}}
OVERRIDES = {"podTemplateOverrides": [{"targetJobs": [{"name": "node"}], "spec": NOWHERE}]}


def job_with(fields):
    metadata = {"name": "tune", "labels": {"kueue.x-k8s.io/queue-name": "main"}}
    return HEAD | {"kind": "TrainJob", "metadata": metadata, "spec": {"runtimeRef": {"name": "plain"}, **fields}}


def patch(spec):
    roles = {"replicatedJobs": [{"name": "node", "template": {"spec": {"template": {"spec": spec}}}}]}
    return {"runtimePatches": [{"manager": "example.com/me", "trainingRuntimeSpec": {"template": {"spec": roles}}}]}


@pytest.mark.parametrize(
    ("fields", "state", "idle"),
    [
        (patch(NOWHERE), "pending", None),
        (OVERRIDES, "admitted", "spec.podTemplateOverrides"),
        (
            patch({"containers": [{"name": "node", "resources": {"requests": {"cpu": 64}}}]}),
            "admitted",
            "[0].resources",
        ),
        (patch({"overhead": {"cpu": 64}}), "admitted", "spec.overhead"),
    ],
)
def test_only_what_kueue_reads_has_an_effect(cli, fields, state, idle):
    result = cli("place", "-o", "json", "cluster.yaml", "-", text=json.dumps([RUNTIME, job_with(fields)]))
    assert json.loads(result.stdout)["jobs"][-1]["state"] == state
    assert ("TrainJob tune has no effect" in result.stderr and f"{idle}: " in result.stderr) == bool(idle)


@pytest.mark.parametrize(("more", "wanted"), [({}, NOWHERE["nodeSelector"]), (patch({}), None)])
def test_the_stand_in_follows_overrides_only_for_a_kueue_that_writes_no_patch(more, wanted):
    [role] = KINDS["TrainJob"].operated_roles(job_with(OVERRIDES | more), Objects([RUNTIME]))
    assert role.template["spec"].get("nodeSelector") == wanted
