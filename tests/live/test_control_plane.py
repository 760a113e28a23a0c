"""Real etcd, kube-apiserver and kube-scheduler, without Kueue."""

import os
from pathlib import Path

import pytest

from placecheck.errors import CrashError, TargetError
from placecheck.jobs import KINDS, SECTIONS
from placecheck.kube.objects import Key, Objects, RefusedError, key_of, merged
from placecheck.kube.pods import node_of
from placecheck.kube.shapes import Schema
from placecheck.model.registry import system_named
from placecheck.scenario.plan import make_plan
from placecheck.targets.live.api import ClusterApi
from placecheck.targets.live.client import path_of
from placecheck.targets.live.control_plane import SCHEDULER_VERSION, SERVERS, ControlPlane, find_servers
from placecheck.targets.live.crds import job_crds, minimal_crd

# Those that a server knows without Kueue's CRDs.
SCHEMAS = {kind: each for kind, each in system_named("kueue").schemas.items() if "kueue" not in each.api_versions[0]}
JOBS = {
    "job": {"job": "train", "pods": 2},
    "mpijob": {"mpijob": "train", "workers": 2, "runLauncherAsWorker": True},
    "torch": {"trainjob": "train", "numNodes": 2, "initializers": {"dataset": {}}},
    "mpi": {"trainjob": "train", "runtime": "mpi", "numNodes": 3, "runLauncherAsNode": True},
    "jobset": {"jobset": "train", "jobs": {"worker": {"replicas": 2, "pods": 2}}},
    "lws": {"lws": "train", "size": 3, "leader": {}},
    "pytorchjob": {"pytorchjob": "train", "workers": 2},
    "podgroup": {"podgroup": "train", "pods": 2},
    "pod": {"pod": "train"},
    **{kind: {kind: "train", "workers": 2} for kind in ("tfjob", "xgboostjob", "paddlejob", "jaxjob")},
    **{kind: {kind: "train", "workers": 2} for kind in ("raycluster", "rayjob", "rayservice")},
    **{kind: {kind: "train", "replicas": 2} for kind in ("deployment", "statefulset")},
    "appwrapper": {"appwrapper": "train", "pods": 2},
    "spark": {"spark": "train", "executors": 2},
}


def rendered(job):
    """Every object of a scenario that submits the job, Kueue's own aside."""
    cluster = {"levels": ["rack", "host"], "nodes": {"r1/small": {"cpu": 1}, "r1/large": {"cpu": 8}}}
    plan = make_plan({"name": "one job", "cluster": cluster, "steps": [{"submit": job}]}, "one-job", Path())
    return [obj for step in plan.steps for action in step.actions for obj in action.objects if obj["kind"] in SCHEMAS]


def lone_pod(name, cpu):
    container = {"name": "main", "image": "pause", "resources": {"requests": {"cpu": cpu}}}
    metadata = {"name": name, "namespace": "default"}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": {"containers": [container]}}


def as_stored(plane, obj):
    """What the server would store. It refuses a field that it does not know."""
    path = path_of(obj["apiVersion"], SCHEMAS[obj["kind"]].plural, key_of(obj)._replace(name=""))
    return plane.client.request("POST", f"{path}?dryRun=All&fieldValidation=Strict", obj)


@pytest.fixture(scope="class")
def plane(servers):
    plane = ControlPlane()
    try:
        plane.start()
        plane.install(job_crds([]))
        yield plane
    finally:
        plane.stop()


@pytest.fixture(scope="class")
def api(plane):
    api = ClusterApi(plane.client, SCHEMAS, plane.check_alive)
    yield api
    api.cache.close()


class TestRunning:
    @pytest.mark.parametrize("job", JOBS.values(), ids=JOBS)
    def test_the_server_accepts_a_job_and_the_pods_of_its_operator(self, plane, job):
        objects = Objects()
        for obj in rendered({**job, "required": "rack"}):
            if obj["kind"] not in ("Node", "Namespace"):
                objects.put(as_stored(plane, obj))
        pods = list(objects.of("Pod"))
        for obj in [obj for obj in objects if obj["kind"] in KINDS]:
            for helper in KINDS[obj["kind"]].helpers(obj):
                objects.put(as_stored(plane, helper))
            pods += [as_stored(plane, pod) for pod in KINDS[obj["kind"]].pods(obj, objects, [])]
        assert pods
        assert all(pod["metadata"]["uid"] for pod in pods)

    def test_the_server_takes_a_privileged_pod_on_the_hosts_network(self, plane):
        pod = merged(lone_pod("rdma", "1"), {"spec": {"hostNetwork": True, "hostIPC": True}})
        pod["spec"]["containers"][0]["securityContext"] = {"privileged": True}
        spec = as_stored(plane, pod)["spec"]
        assert (spec["hostNetwork"], spec["containers"][0]["securityContext"]) == (True, {"privileged": True})

    def test_a_minimal_crd_fills_in_defaults_and_keeps_what_it_does_not_know(self, plane):
        jobset = rendered(JOBS["jobset"])[-1]
        jobset["spec"] = {"replicatedJobs": [{"name": "worker"}], "fromTheFuture": {"a": 1}}
        wanted = {"replicatedJobs": [{"name": "worker", "replicas": 1}], "fromTheFuture": {"a": 1}}
        assert as_stored(plane, jobset)["spec"] == wanted

    def test_a_crd_loses_its_descriptions_and_nothing_else(self, plane):
        text = {"type": "string", "description": "Some text."}
        spec = {"type": "object", "properties": {"description": text, "all": {"type": "array", "items": text}}}
        crd = minimal_crd(Schema("Note", ("example.com/v1",), "notes", namespaced=True, shape={}))
        schema = crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]
        schema["properties"]["spec"] = spec | {"default": {"description": "Kept."}}
        plane.install([crd])
        stored = plane.client.request("GET", path_of(crd["apiVersion"], "customresourcedefinitions", key_of(crd)))
        assert stored["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"] == {
            "type": "object",
            "default": {"description": "Kept."},
            "properties": {"description": {"type": "string"}, "all": {"type": "array", "items": {"type": "string"}}},
        }

    def test_the_scheduler_binds_a_pod_to_the_fake_node_that_has_room(self, api, until):
        for obj in rendered(JOBS["job"]):
            if obj["kind"] == "Node":
                api.create(obj)
        api.create(lone_pod("bound", "4"))
        assert until(lambda: node_of(api.objects().get(Key("Pod", "default", "bound")))) == "large"

    def test_a_write_shows_in_the_cache_when_it_returns(self, api):
        pod = merged(lone_pod("cached", "1"), {"spec": {"schedulerName": "nobody"}})
        api.create(pod)
        api.patch(key_of(pod), {"metadata": {"labels": {"seen": "yes"}}})
        metadata = api.objects().get(key_of(pod))["metadata"]
        assert metadata["labels"] == {"seen": "yes"}
        assert "managedFields" not in metadata
        api.delete(key_of(pod))
        assert api.objects().get(key_of(pod)) is None

    def test_a_refusal_keeps_the_servers_words_and_is_not_taken_for_a_webhooks(self, api):
        with pytest.raises(RefusedError, match=r"metadata\.name: Invalid value") as refusal:
            api.create(lone_pod("Not_A_Name", "1"))
        assert not refusal.value.by_webhook

    def test_the_schedulers_log_gives_the_version_by_which_skew_is_told(self, plane):
        assert SCHEDULER_VERSION.search(plane.logs()["kube-scheduler"])[1].startswith("v1.")

    def test_everything_listens_on_loopback_only(self, plane, process):
        children = process(os.getpid()).children()
        addresses = {name: set(map(str, child.addresses())) for name, child in children.items()}
        assert addresses == {"etcd": {"127.0.0.1"}, "kube-apiserver": {"127.0.0.1"}, "kube-scheduler": set()}


class TestEnding:
    def test_a_killed_server_is_named_with_its_log_and_stop_leaves_nothing(self, plane, api, process):
        children = process(os.getpid()).children()
        assert children.keys() == set(SERVERS)
        children["kube-apiserver"].kill()
        last_line = (plane.directory / "kube-apiserver.log").read_text().splitlines()[-1]

        with pytest.raises(TargetError, match="kube-apiserver was killed by signal 9") as error:
            api.create(lone_pod("late", "1"))
        assert str(error.value).endswith(last_line[:400])
        # That is kept for the system under test.
        assert not isinstance(error.value, CrashError)

        plane.stop()
        assert [name for name, child in children.items() if child.is_running()] == []
        assert not plane.directory.exists()


def test_every_kind_of_job_is_tried_but_the_one_whose_crd_is_kueues():
    assert {next(iter(job)) for job in JOBS.values()} == SECTIONS.keys() - {"workload"}


def test_missing_servers_are_named(tmp_path, monkeypatch):
    (tmp_path / "etcd").touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "empty"))
    monkeypatch.setenv("KUBEBUILDER_ASSETS", str(tmp_path))
    with pytest.raises(TargetError, match="cannot find kube-apiserver, kube-scheduler on PATH"):
        find_servers()
