"""`diff` and `place` over what a real Kueue has left in the shipped traces: serving kinds, Ray, devices and shares."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from placecheck.cli import main
from placecheck.kube.objects import Key, Objects, dig, merged, owner_of
from placecheck.targets.trace_file import SUFFIX, read_trace
from placecheck_scenarios import shipped_traces


class Cluster:
    """After so many steps of a shipped scenario. It is written to dump.json."""

    def __init__(self, scenario, steps):
        trace = read_trace(shipped_traces("kueue", "v0.19.2") / f"{scenario}{SUFFIX}")
        self.objects, self._steps = Objects(), trace.steps
        for record in trace.steps[: steps + 1]:
            for obj in record["changed"]:
                self.objects.put(obj)
            for key in record["deleted"]:
                self.objects.remove(Key(**key))
        file("dump.json", *self.objects)
        gates, config = trace.build.settings.gates, trace.build.settings.config
        Path("config.json").write_text(json.dumps({"kind": "Configuration", **config, "featureGates": gates} | VERSION))

    def submitted(self, step, kind):
        """The manifest as it was written."""
        return next(each["body"] for each in self._steps[step]["sent"] if each["body"].get("kind") == kind)


VERSION = {"apiVersion": "config.kueue.x-k8s.io/v1beta2"}
CONFIG = ("--kueue-config", "config.json")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def file(name, *objects):
    Path(name).write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": objects}))
    return name


def run(*arguments):
    result = CliRunner().invoke(main, [*arguments, "-o", "json"], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout), result.stderr


def changes(*arguments):
    """Each job that changes, with its state on both sides."""
    found = dig(run("diff", "dump.json", *arguments)[0], "scenarios", 0, "changes", default=())
    return {each["name"]: (dig(each, "old", "state"), dig(each, "new", "state")) for each in found}


def edited(obj, **spec):
    metadata = {name: obj["metadata"][name] for name in ("name", "namespace") if name in obj["metadata"]}
    return file("new.json", merged({**obj, "metadata": metadata}, {"spec": spec, "status": None}))


def as_a_real_controller_makes_them(objects):
    """Pods are a ReplicaSet's, and have no numbers."""
    text = json.dumps([obj for obj in objects if obj["kind"] != "Pod"] + objects.of("Pod"))
    for obj in json.loads(
        text.replace("web.replica-0.0", "web-5d8f-aaaaa").replace("web.replica-1.0", "web-5d8f-bbbbb")
    ):
        if obj["kind"] == "Pod":
            owners = [obj["metadata"]["ownerReferences"][0] | {"kind": "ReplicaSet", "name": "web-5d8f"}]
            obj = merged(obj, {"metadata": {"ownerReferences": owners, "labels": {"pod-template-hash": "5d8f"}}})
        yield obj


@pytest.fixture(params=["stand-in", "real"])
def web(request):
    """A Deployment that runs two pods of 1 cpu, under a quota of 3."""
    cluster = Cluster("deployment-scales-pod-by-pod", 1)
    if request.param == "real":
        cluster.objects = Objects(as_a_real_controller_makes_them(cluster.objects))
        file("dump.json", *cluster.objects)
        assert owner_of(cluster.objects.of("Pod")[0]).kind == "ReplicaSet"
    return cluster


def scaled(deployment, replicas, name="new.json"):
    return file(name, merged(deployment, {"spec": {"replicas": replicas}}))


def test_a_deployment_that_is_scaled_keeps_the_pods_that_stay(web):
    written = web.submitted(1, "Deployment")
    up = {"web-2": (None, "admitted"), "web-3": (None, "pending")}
    assert changes("--new", scaled(written, 4)) == up
    assert changes("--new", scaled(written, 1)) == {"web-1": ("admitted", None)}
    assert changes("--new", scaled(written, None)) == {}
    jobs = run("place", "dump.json", scaled(written, 4))[0]["jobs"]
    assert [each["state"] for each in jobs] == ["admitted"] * 3 + ["pending"]

    file("dump.json", *(obj for obj in web.objects if obj["kind"] != "Deployment"))
    assert changes("--old", scaled(written, 2, "old.json"), "--new", scaled(written, 4)) == up


def test_a_deployment_with_other_needs_replaces_its_pods(web):
    written = web.submitted(1, "Deployment")
    container = {"name": "main", "image": "pause", "resources": {"requests": {"cpu": "1"}}}
    elsewhere = {"containers": [container], "nodeSelector": {"kubernetes.io/hostname": "r1-h1"}}
    later = file("new.json", merged(written, {"spec": {"template": {"spec": elsewhere}}}))
    assert changes("--new", later) == {"web-1": ("admitted", "pending")}


def test_a_deployment_that_is_removed_takes_its_pods_along(web):
    other = file("new.json", {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "other"}})
    gone = dict.fromkeys(("web-0", "web-1"), ("admitted", None))
    assert changes("--old", file("old.json", web.submitted(1, "Deployment")), "--new", other) == gone


def test_a_deployment_whose_pods_alone_are_in_the_dump_is_not_counted_twice(web):
    file("dump.json", *(obj for obj in web.objects if obj["kind"] != "Deployment"))
    found, warnings = run("place", "dump.json", scaled(web.submitted(1, "Deployment"), 2))
    assert len(found["jobs"]) == 2
    assert "the dump has a Workload for Deployment web, which counts in its place" in warnings


def test_a_leaderworkerset_is_compared_replica_by_replica():
    written = Cluster("lws-replicas-are-gangs", 2).submitted(1, "LeaderWorkerSet")
    assert changes("--new", scaled(written, 1)) == {"serve-1": ("admitted", None)}


@pytest.mark.parametrize(
    ("scenario", "kind", "victim", "preemptor"),
    [
        ("statefulset-is-one-gang", "Job", "db", "urgent"),
        ("appwrapper-is-one-gang", "AppWrapper", "both", "urgent"),
        ("rayservice-preempted", "RayService", "tune", "chat"),
    ],
)
def test_a_new_job_preempts_whom_it_really_did(scenario, kind, victim, preemptor):
    cluster = Cluster(scenario, 1)
    classes = Cluster(scenario, 2).objects.of("WorkloadPriorityClass")
    file("dump.json", *cluster.objects, *(each for each in classes if each not in cluster.objects))
    found = changes("--new", file("new.json", cluster.submitted(2, kind)))
    assert found == {victim: ("admitted", "pending"), preemptor: (None, "admitted")}


def test_an_elastic_ray_cluster_that_names_a_level_goes_on_waiting():
    Cluster("raycluster-grows-one-group", 4)
    jobs = run("place", "dump.json", *CONFIG)[0]["jobs"]
    assert {each["standsFor"]["name"]: each["state"] for each in jobs} == {"lab": "admitted", "close": "pending"}


def test_a_weight_moves_a_place_under_fair_sharing():
    late = Cluster("shares-even-out", 6).objects.named("ClusterQueue", "late")
    found = changes("--new", edited(late, fairSharing={"weight": "9"}), *CONFIG)
    assert found == {"e1": ("admitted", "pending"), "l3": ("pending", "admitted")}


def test_more_quota_for_devices_admits_a_job_or_says_that_the_mappings_are_missing():
    queue = Cluster("claimed-devices-count-in-quota", 2).objects.named("ClusterQueue", "main")
    for quota in dig(queue, "spec", "resourceGroups", 0, "flavors", 0, "resources"):
        quota["nominalQuota"] = "100"
    assert changes("--new", edited(queue), *CONFIG) == {"second": ("pending", "admitted")}
    assert "a DeviceClass has no mapping" in run("diff", "dump.json", "--new", "new.json")[1]
