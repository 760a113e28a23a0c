"""A provisioning check as people write it: without a status, and perhaps for some resources only."""

import json

import pytest
from click.testing import CliRunner

from placecheck.cli import main
from placecheck.jobs.provisioning import KIND
from placecheck.kube.objects import annotations_of
from placecheck.systems.autoscaler.requests import CONSUMES

CHAIN, GPU = "kueue+autoscaler", "example.com/gpu"


def kueue_object(kind, name, **spec):
    return {"apiVersion": "kueue.x-k8s.io/v1beta2", "kind": kind, "metadata": {"name": name}, "spec": spec}


def check_with(config_name="capacity", **fields):
    parameters = {"apiGroup": "kueue.x-k8s.io", "kind": "ProvisioningRequestConfig", "name": config_name}
    config = {"provisioningClassName": "check-capacity.autoscaling.x-k8s.io", **fields}
    return [
        kueue_object(
            "AdmissionCheck", "room", controllerName="kueue.x-k8s.io/provisioning-request", parameters=parameters
        ),
        kueue_object("ProvisioningRequestConfig", "capacity", **config),
    ]


@pytest.fixture
def after(run):
    def observed(job, manifests):
        scenario = {
            "system": CHAIN,
            "cluster": {"levels": {"host": 2}, "node": {GPU: 1}},
            "manifests": manifests,
            "missing": "ProvisioningRequestConfig/another",
            "kueue": {"checks": {}, "queues": {"main": {"checks": ["room"]}}},
            "steps": [{"submit": job}],
        }
        result = run(json.dumps(scenario))
        assert (result.outcome, result.problem) == ("passed", None)
        return result.observations[-1]

    return observed


@pytest.mark.parametrize(("config_name", "state"), [("capacity", "admitted"), ("another", "pending")])
def test_a_check_becomes_active_if_its_configuration_exists(after, config_name, state):
    assert [gang.state for gang in after({"job": "a"}, check_with(config_name)).gangs.values()] == [state]


def test_a_job_without_a_managed_resource_needs_no_request(after):
    seen = after({"job": "a"}, check_with(managedResources=[GPU]))
    assert ([gang.state for gang in seen.gangs.values()], seen.objects.of(KIND)) == (["admitted"], [])


def test_only_pod_sets_with_a_managed_resource_are_asked_for(after):
    seen = after({"mpijob": "a", "workers": 2, "resources": {GPU: 1}}, check_with(managedResources=[GPU]))
    (request,) = seen.objects.of(KIND)
    assert [each["count"] for each in request["spec"]["podSets"]] == [2]
    assert sorted(CONSUMES[0] in annotations_of(pod) for pod in seen.objects.of("Pod")) == [False, True, True]


def test_without_the_autoscaler_place_says_why_a_check_is_not_active():
    job = kueue_object(
        "Workload", "a", podSets=[{"name": "main", "template": {"spec": {"containers": [{"name": "c"}]}}}]
    )
    result = CliRunner().invoke(main, ["place", "-"], json.dumps([*check_with(), job]))
    assert "AdmissionCheck room has no status, so it is not active" in result.stderr
