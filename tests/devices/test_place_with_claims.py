"""What `place` answers for jobs that claim devices, and what it says that kube-scheduler may refuse."""

import json
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from placecheck.cli import main

CLUSTER = Path(__file__).with_name("cluster.yaml")
GPU = "gpu.example.com"
MAPPING = {"name": "gpus", "deviceClassNames": [GPU]}


def template(version="v1", **fields):
    exactly = {"deviceClassName": GPU, **fields}
    request = {"name": "gpu"} | (exactly if version == "v1beta1" else {"exactly": exactly})
    head = {"apiVersion": f"resource.k8s.io/{version}", "kind": "ResourceClaimTemplate", "metadata": {"name": "gpu"}}
    return head | {"spec": {"spec": {"devices": {"requests": [request]}}}}


def selecting(expression, count=1):
    return template(count=count, selectors=[{"cel": {"expression": expression}}])


def workload(pods, cpu=1):
    spec = {
        "containers": [{"name": "main", "resources": {"requests": {"cpu": cpu}}}],
        "resourceClaims": [{"name": "gpu", "resourceClaimTemplateName": "gpu"}],
    }
    head = {"apiVersion": "kueue.x-k8s.io/v1beta2", "kind": "Workload", "metadata": {"name": "train"}}
    return head | {"spec": {"queueName": "main", "podSets": [{"count": pods, "template": {"spec": spec}}]}}


@pytest.fixture
def place(tmp_path):
    def run(*objects, mappings=(MAPPING,), output="text"):
        config = {"apiVersion": "config.kueue.x-k8s.io/v1beta2", "kind": "Configuration"}
        (path := tmp_path / "config.yaml").write_text(
            json.dumps(config | {"resources": {"deviceClassMappings": mappings}})
        )
        words = ["place", str(CLUSTER), "-", "--kueue-config", str(path), "-o", output]
        return CliRunner().invoke(main, words, input=yaml.safe_dump_all(objects), catch_exceptions=False)

    return run


@pytest.mark.parametrize("version", ["v1", "v1beta2", "v1beta1"])
@pytest.mark.parametrize(("pods", "state"), [(3, "admitted"), (4, "pending")])
def test_the_devices_of_every_pod_count_in_quota(place, version, pods, state):
    assert f"train: {state}" in place(template(version, count=2), workload(pods)).stdout


def test_it_says_what_kube_scheduler_may_refuse(place):
    (job,) = json.loads(place(template(), workload(2), output="json").stdout)["jobs"]
    (caveat,) = job["caveats"]
    assert "may still refuse" in caveat
    assert "ResourceClaimTemplate gpu" in caveat


def test_it_names_a_node_that_has_too_few_devices(place):
    assert "a has 2 devices of DeviceClass gpu.example.com for the 3 that" in place(template(), workload(3)).stdout


@pytest.mark.parametrize(
    ("objects", "mappings", "reason"),
    [
        ([], [MAPPING], "ResourceClaimTemplate gpu does not exist"),
        ([template()], [], "not among the deviceClassMappings"),
        ([template(adminAccess=True)], [MAPPING], "adminAccess"),
        ([selecting(f"device.attributes['{GPU}'].unheard == 1")], [MAPPING], "fails on a device"),
    ],
)
def test_it_says_why_a_claim_is_inadmissible(place, objects, mappings, reason):
    said = place(*objects, workload(1), mappings=mappings).stdout
    assert "train: pending" in said
    assert reason in said


@pytest.mark.parametrize(
    ("expression", "matches"),
    [
        (f"device.attributes['{GPU}'].model.lowerAscii().matches('^h')", 1),
        (f"device.attributes['{GPU}'].api.isGreaterThan(semver('1.9.0'))", 1),
        (f"device.capacity['{GPU}'].memory.compareTo(quantity('40960Mi')) >= 0", 2),
        (f"device.capacity['{GPU}'].memory == quantity('81920Mi')", 1),
        ("'model' in device.attributes['other.example.com']", 0),
    ],
)
def test_a_selector_is_held_against_the_published_devices(place, expression, matches):
    assert f"the ResourceSlices hold {matches} that match" in place(selecting(expression, 3), workload(1)).stdout


@pytest.mark.parametrize(
    ("objects", "mappings", "words"),
    [
        ([selecting("device.driver.reverse() == 'a'")], [MAPPING], "reverse()"),
        ([selecting("device.driver ==")], [MAPPING], "device selector"),
        ([template(count=0)], [MAPPING], "count"),
        ([template(cuont=2)], [MAPPING], "cuont"),
        ([template()], [MAPPING, MAPPING | {"name": "cards"}], "is mapped to 'gpus' already"),
    ],
)
def test_bad_input_is_refused_by_name(place, objects, mappings, words):
    result = place(*objects, workload(1), mappings=mappings)
    assert (result.exit_code, words in result.stderr) == (2, True), result.output


def test_a_compute_domain_brings_its_template(place):
    head = {"apiVersion": "resource.nvidia.com/v1beta1", "kind": "ComputeDomain", "metadata": {"name": "domain"}}
    domain = head | {"spec": {"channel": {"resourceClaimTemplate": {"name": "gpu"}}}}
    mapping = {"name": "gpus", "deviceClassNames": ["compute-domain-default-channel.nvidia.com"]}
    assert "train: admitted" in place(domain, workload(1), mappings=[mapping]).stdout


def test_a_negative_request_is_rejected(place):
    assert "train: rejected" in place(template(), workload(1, cpu=-1)).stdout
