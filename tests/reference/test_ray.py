"""KubeRay's kinds on the reference: what Kueue counts of them, and what the stand-in makes."""

import pytest

from placecheck.errors import InputError
from placecheck.jobs import KINDS
from placecheck.kube.objects import key_of, labels_of
from placecheck.model.observation import State
from placecheck.systems.kueue import names

POD = {"spec": {"containers": [{"name": "ray", "image": "ray", "resources": {"limits": {"cpu": 1}}}]}}
ALWAYS = {"spec": {"restartPolicy": "Always"}}


def cluster(*groups, **fields):
    workers = [{"groupName": "Workers", "template": POD} | group for group in groups]
    return {"headGroupSpec": {"template": POD}, "workerGroupSpecs": workers, **fields}


def manifest(kind, spec, name="lab"):
    metadata = {"name": name, "labels": {names.QUEUE_NAME: "main"}}
    return {"apiVersion": "ray.io/v1", "kind": kind, "metadata": metadata, "spec": spec}


def ray_job(name="lab", **spec):
    return manifest("RayJob", {"shutdownAfterJobFinishes": True, "rayClusterSpec": cluster(), **spec}, name)


@pytest.fixture
def gang(predict):
    def gang(job):
        (only,) = predict({"steps": [{"submit": job}]}).gangs.values()
        return only

    return gang


@pytest.mark.parametrize(
    ("group", "counted", "made"),
    [
        ({"replicas": 2, "numOfHosts": 3}, 6, 6),
        ({}, 0, 0),
        ({"replicas": 3, "maxReplicas": 2}, 3, 2),
        ({"replicas": 1, "minReplicas": 2}, 1, 2),
        ({"replicas": 2, "suspend": True}, 2, 0),
    ],
)
def test_kueue_counts_replicas_and_kuberay_keeps_them_within_bounds(gang, group, counted, made):
    _, workers = gang(manifest("RayCluster", cluster(group))).pod_sets
    assert (workers.name, workers.count, len(workers.pods)) == ("workers", counted, made)


def test_a_fault_tolerant_head_is_charged_at_least_what_cleaning_redis_takes(gang):
    job = {"raycluster": "lab", "head": {"resources": {"cpu": "100m", "memory": "1Gi"}}}
    head, _ = gang(job | {"manifest": {"spec": {"gcsFaultToleranceOptions": {"redisAddress": "redis"}}}}).pod_sets
    assert head.needs.requests == {"cpu": 200, "memory": 2**30}


def test_a_replica_that_loses_a_host_is_made_anew_and_the_others_stay(predict):
    submit = {"submit": {"raycluster": "lab", "workers": 2, "numOfHosts": 2}}
    before, after = (
        {key_of(pod).name: pod["metadata"]["uid"] for pod in predict({"steps": steps}).objects.of("Pod")}
        for steps in ([submit], [submit, {"kill": "lab/worker/3"}])
    )
    assert before.keys() == after.keys()
    assert {name for name in before if before[name] != after[name]} == {"lab-worker-2", "lab-worker-3"}


def test_a_worker_that_succeeds_is_made_again_and_the_submitter_ends_the_job(predict):
    steps = [{"submit": {"rayjob": "tune"}}, {"finish": "tune/worker"}]
    pods = predict({"steps": steps}).objects.of("Pod")
    assert len(pods) == 3
    assert not any(pod.get("status", {}).get("phase") == "Succeeded" for pod in pods)
    objects = predict({"steps": [*steps, {"finish": "tune/submitter"}]}).objects
    assert [labels_of(pod)[names.POD_SET] for pod in objects.of("Pod")] == ["submitter"]
    assert not objects.of("RayCluster")


@pytest.mark.parametrize(
    ("job", "why"),
    [
        (ray_job("a" * 47), None),
        (ray_job("a" * 48), "its name has more than 47 characters"),
        (manifest("RayCluster", cluster(), "a" * 53), None),
        (manifest("RayCluster", cluster(), "1st"), "its name must start with a letter, and have no dot"),
        (ray_job(activeDeadlineSeconds=1, ttlSecondsAfterFinished=0), None),
        (ray_job(ttlSecondsAfterFinished=-1), "ttlSecondsAfterFinished is below 0"),
        (ray_job(submissionMode="InteractiveMode", backoffLimit=1), "InteractiveMode takes no backoffLimit"),
        (ray_job(submissionMode="SidecarMode", submitterPodTemplate=POD), "SidecarMode takes no submitterPodTemplate"),
        (ray_job(rayClusterSpec=cluster(headGroupSpec={"template": ALWAYS})), None),
        (
            ray_job(submissionMode="SidecarMode", rayClusterSpec=cluster(headGroupSpec={"template": ALWAYS})),
            "SidecarMode needs a head with the restartPolicy Never",
        ),
        (
            manifest("RayService", {"rayClusterConfig": cluster({"minReplicas": 2, "maxReplicas": 1})}),
            "group Workers has minReplicas above maxReplicas",
        ),
    ],
)
def test_what_kuberay_refuses(job, why):
    assert KINDS[job["kind"]].why_invalid(job) == why


def test_a_cluster_that_kuberay_refuses_keeps_its_quota_and_has_no_pods(gang):
    found = gang(manifest("RayCluster", cluster({"replicas": 1}), "1st"))
    assert (found.state, [each.pods for each in found.pod_sets]) == (State.ADMITTED, [(), ()])


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (
            {"submit": {"raycluster": "a", "workers": 2, "workerGroups": {"b": {}}}},
            "cannot stand beside `workerGroups`",
        ),
        ({"submit": {"rayjob": "a", "submissionMode": "HTTPMode", "submitter": {}}}, "needs `submissionMode: K8sJob"),
        ({"submit": manifest("RayCluster", {}, "a")}, "headGroupSpec"),
        ({"submit": manifest("RayCluster", cluster({"replicas": "2"}), "a")}, "replicas: expected a whole number"),
        ({"finish": "lab"}, "a RayService never finishes"),
        ({"failJob": "lab"}, "has no operator that could give up"),
        ({"resize": {"job": "lab", "to": 1}}, "has no worker group to resize"),
        ({"resize": {"job": "fixed", "to": 2}}, "does not resize the running cluster of RayJob fixed"),
    ],
)
def test_a_mistake_is_named(predict, step, message):
    jobs = [{"rayservice": "lab", "workerGroups": {}}, {"rayjob": "fixed", "elastic": True}]
    with pytest.raises(InputError, match=message):
        predict({"steps": [*({"submit": job} for job in jobs), step]})
