"""`place` on Ray's kinds."""

import json
from pathlib import Path

import yaml
from click.testing import CliRunner

from placecheck.cli import main

*SETTING, JOB = yaml.safe_load_all(Path(__file__).with_name("cluster.yaml").read_text())
TEMPLATE = JOB["spec"]["template"]


def ray(kind, name, spec):
    metadata = {"name": name, "labels": JOB["metadata"]["labels"]}
    return {"apiVersion": "ray.io/v1", "kind": kind, "metadata": metadata, "spec": spec}


def cluster(**group):
    return {
        "headGroupSpec": {"template": TEMPLATE},
        "workerGroupSpecs": [{"groupName": "gpu", "template": TEMPLATE, **group}],
    }


def place(*jobs, options=("-o", "json")):
    text = yaml.safe_dump_all([*SETTING, *jobs])
    result = CliRunner().invoke(main, ["place", "-", *options], input=text, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def states(result):
    return {job["name"]: job["state"] for job in json.loads(result.stdout)["jobs"]}


def test_a_job_on_an_existing_cluster_is_passed_over():
    guest = ray("RayJob", "guest", {"clusterSelector": {"ray.io/cluster": "lab"}})
    result = place(ray("RayCluster", "lab", cluster(replicas=1)), guest)
    assert states(result) == {"lab": "admitted"}
    assert "passed over: RayJob" in result.stderr


def test_a_job_that_kuberay_refuses_is_pending_with_a_warning():
    spec = {"shutdownAfterJobFinishes": True, "rayClusterSpec": cluster(minReplicas=2, maxReplicas=1)}
    result = place(ray("RayJob", "tune", spec | {"submissionMode": "HTTPMode"}))
    assert states(result) == {"tune": "pending"}
    assert "RayJob tune will get no pods, as its operator finds it invalid: group gpu has minReplicas" in result.stderr


def test_advice_takes_whole_replicas_away():
    result = place(ray("RayCluster", "lab", cluster(replicas=5, numOfHosts=2)), options=["--explain", "lab"])
    assert "ask for 4 pods in gpu, not 10" in result.stdout


def test_a_group_without_start_parameters_gets_a_warning():
    spec = cluster(rayStartParams={})
    assert "rayStartParams" in place(ray("RayCluster", "lab", spec)).stderr
    spec["headGroupSpec"]["rayStartParams"] = {}
    assert "rayStartParams" not in place(ray("RayCluster", "lab", spec)).stderr
