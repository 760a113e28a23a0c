"""What --operator and --operator-manifests accept."""

import json

import pytest

from placecheck.errors import InputError
from placecheck.targets.live.crds import job_crds
from placecheck.targets.live.operator_inputs import WEBHOOK_KINDS, read_operators

JOBSETS = "jobsets.jobset.x-k8s.io"


def crd(name):
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": name},
        "spec": {"versions": [{"name": "mine"}]},
    }


def webhooks(*groups):
    hooks = [{"name": group, "rules": [{"apiGroups": [group]}]} for group in groups]
    return [
        {"apiVersion": "admissionregistration.k8s.io/v1", "kind": kind, "metadata": {"name": "a"}, "webhooks": hooks}
        for kind in WEBHOOK_KINDS
    ]


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(json.dumps(content))
        return tmp_path / name

    return write


@pytest.fixture
def binary(write):
    path = write("binary", None)
    path.chmod(0o755)
    return path


def test_each_operator_gets_its_own_part_of_the_manifests_and_starts_after_its_childs(binary, write):
    objects = [
        crd(JOBSETS),
        crd("mpijobs.kubeflow.org"),
        crd("others.example.com"),
        *webhooks("jobset.x-k8s.io", ""),
        *webhooks("jobset.x-k8s.io", "kueue.x-k8s.io"),
    ]
    job, mpijob, jobset = read_operators(
        dict.fromkeys(("jobset", "mpijob", "job"), binary), [write("all.yaml", objects)]
    )
    assert (job.crds, job.webhooks) == ([], [])
    assert (mpijob.crds, mpijob.webhooks) == ([crd("mpijobs.kubeflow.org")], [])
    assert (jobset.crds, jobset.webhooks) == ([crd(JOBSETS)], webhooks("jobset.x-k8s.io", ""))


def test_of_a_checkout_only_the_needed_parts_are_read(binary, write, tmp_path):
    write("checkout/config/components/crd/bases/jobsets.yaml", crd(JOBSETS))
    write("checkout/config/components/webhook/manifests.yaml", webhooks("jobset.x-k8s.io"))
    write("checkout/cloudbuild.yaml", {"steps": []})
    _, jobset = read_operators({"job": binary, "jobset": binary}, [tmp_path / "checkout"])
    assert (jobset.crds, len(jobset.webhooks)) == ([crd(JOBSETS)], 2)


def test_an_operators_crd_takes_the_place_of_any_other(write):
    given = write("crds.yaml", {**crd(JOBSETS), "spec": {}})
    assert [each for each in job_crds([given], [crd(JOBSETS)]) if each["metadata"]["name"] == JOBSETS] == [crd(JOBSETS)]


@pytest.mark.parametrize(
    ("names", "objects", "message"),
    [
        (["mpi-job"], [], "unknown operator 'mpi-job'; did you mean 'mpijob'"),
        (["lws"], [], "choose from job, jobset, mpijob, raycluster, trainjob"),
        (["mpijob"], [], "add --operator job=FILE, the binary of kube-controller-manager"),
        (["job", "trainjob"], [], "add --operator jobset=FILE"),
        (["job", "mpijob"], [], "needs the CRD mpijobs.kubeflow.org: give .* of mpi-operator to --operator-manifests"),
        (["job", "jobset"], [crd(JOBSETS)], "needs its MutatingWebhookConfiguration, its ValidatingWebhook"),
        (["job", "jobset"], [crd(JOBSETS), *(each | {"webhooks": 7} for each in webhooks())], "webhooks: expected"),
        ([], [], "--operator-manifests needs --operator"),
    ],
)
def test_what_cannot_work_is_refused(binary, write, names, objects, message):
    with pytest.raises(InputError, match=message):
        read_operators(dict.fromkeys(names, binary), [write("manifests.yaml", objects)])


def test_a_binary_must_be_there_and_executable(write, tmp_path):
    with pytest.raises(InputError, match="missing: no such file"):
        read_operators({"job": tmp_path / "missing"}, [])
    with pytest.raises(InputError, match="plain is not executable"):
        read_operators({"job": write("plain", None)}, [])
