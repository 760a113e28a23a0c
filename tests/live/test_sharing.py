"""Several runs on one real control plane, without Kueue: names, the guard, turns, and cleaning up."""

import os
import shutil
import threading
from contextlib import ExitStack
from pathlib import Path

import pytest

from placecheck.cli import main
from placecheck.errors import TargetError
from placecheck.kube.objects import Key, annotations_of, condition, merged, replacement
from placecheck.kube.pods import node_of
from placecheck.model.programs import Command
from placecheck.model.registry import system_named
from placecheck.model.steps import Apply
from placecheck.targets.actions import Performer
from placecheck.targets.live.api import ClusterApi
from placecheck.targets.live.client import HttpError, listed, path_of
from placecheck.targets.live.shared import detect, leases
from placecheck.targets.live.shared.client import TenantClient
from placecheck.targets.live.shared.guard import BINDINGS, POLICIES, raise_guard
from placecheck.targets.live.shared.leases import ALONE, LEASES, WITH_ANY, Lease
from placecheck.targets.live.shared.sweep import sweep
from placecheck.targets.live.shared.tenant import RUN, Tenant, new_run

KUEUE = system_named("kueue")
NODES, PODS = "/api/v1/nodes", "/api/v1/namespaces/default/pods"
ANYTHING = {"tolerations": [{"operator": "Exists"}]}


def node(name, cpu="1"):
    room = {"cpu": cpu, "pods": "10"}
    status = {"allocatable": room, "capacity": room, "conditions": [{"type": "Ready", "status": "True"}]}
    metadata = {"name": name, "labels": {"kubernetes.io/hostname": name}}
    return {"apiVersion": "v1", "kind": "Node", "metadata": metadata, "status": status}


def pod(name, cpu="1", **spec):
    container = {"name": "main", "image": "pause", "resources": {"requests": {"cpu": cpu}}}
    metadata = {"name": name, "namespace": "default"}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": {"containers": [container], **spec}}


def privileged(name, **spec):
    made = pod(name, hostNetwork=True, **spec)
    made["spec"]["containers"][0]["securityContext"] = {"privileged": True}
    return made


@pytest.fixture(scope="module")
def client(shared_plane, servers):
    """The cluster has a node and a pod of its own, and controllers for namespaces and Jobs."""
    search = os.pathsep.join((str(servers["kube-apiserver"].parent), os.environ["PATH"]))
    if (manager := shutil.which("kube-controller-manager", path=search)) is None:
        pytest.skip("needs kube-controller-manager on PATH or in KUBEBUILDER_ASSETS")
    flags = ["--controllers=namespace,job", "--secure-port=0", "--leader-elect=false", "--kube-api-qps=1000"]
    words = [Path(manager).absolute(), f"--kubeconfig={shared_plane.kubeconfig}", *flags]
    shared_plane.spawn(Command("manager", words, ready=bool))
    shared_plane.client.request("POST", NODES, node("real", cpu="64"))
    shared_plane.client.request("POST", PODS, pod("resident", nodeName="real"))
    return shared_plane.client


@pytest.fixture(scope="module")
def schemas(client):
    return detect.served(client, KUEUE.schemas)


class Run:
    def __init__(self, client, schemas):
        self.id = new_run()
        self.lease = Lease(client, self.id, list)
        raise_guard(client, self.id)
        own = TenantClient(client, Tenant(self.id, KUEUE.isolation), schemas, KUEUE.isolation.webhooks)
        self.api = ClusterApi(own, schemas, lambda: None)
        self.api.create({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "default"}})
        self.api.create(node("a"))

    def pod(self, name):
        return self.api.objects().get(Key("Pod", "default", name))

    def die(self):
        self.lease.stop()
        self.api.cache.close()


@pytest.fixture(scope="module")
def runs(client, schemas):
    both = Run(client, schemas), Run(client, schemas)
    yield both
    for run in both:
        run.die()


def census(client, schemas):
    paths = [LEASES, POLICIES, BINDINGS, "/api/v1/serviceaccounts"]
    paths += [path_of(each.api_versions[0], each.plural) for each in schemas.values()]
    return {(path, each["metadata"]["name"]) for path in paths for each in client.request("GET", path)["items"]}


def test_only_the_kinds_that_the_cluster_has_are_served(schemas):
    assert KUEUE.schemas.keys() - schemas.keys() == {
        kind for kind, each in KUEUE.schemas.items() if "kueue" in each.api_versions[0]
    }


def test_runs_use_the_same_names_and_see_only_their_own_objects(client, runs, until):
    for run in runs:
        run.api.create(pod("twin"))
    for run in runs:
        assert until(lambda run=run: node_of(run.pod("twin"))) == "a"
        assert [each["metadata"]["name"] for each in run.api.objects().of("Node")] == ["a"]
        assert run.id not in str(list(run.api.objects()))
        stored = client.request("GET", f"/api/v1/namespaces/{run.id}-default/pods/twin")
        assert (node_of(stored), stored["metadata"]["labels"][RUN]) == (f"{run.id}-a", run.id)


def test_a_runs_pod_waits_though_a_real_node_has_room(runs, until):
    runs[0].api.create(pod("large", cpu="8", **ANYTHING))
    assert until(lambda: condition(runs[0].pod("large"), "PodScheduled").get("reason")) == "Unschedulable"


@pytest.mark.parametrize("other", ["real", "neighbour"])
def test_not_even_a_faulty_scheduler_can_bind_a_runs_pod_elsewhere(client, runs, other):
    runs[0].api.create(privileged(other, schedulerName="faulty"))
    target = {"kind": "Node", "name": "real" if other == "real" else f"{runs[1].id}-a"}
    path = f"/api/v1/namespaces/{runs[0].id}-default/pods/{other}/binding"
    with pytest.raises(HttpError, match="keep to their own nodes"):
        client.request("POST", path, {"metadata": {"name": other}, "target": target})


def test_a_privileged_pod_that_names_a_real_node_does_not_reach_it(client, runs):
    runs[0].api.create(privileged("pinned", nodeName="real"))
    stored = client.request("GET", f"/api/v1/namespaces/{runs[0].id}-default/pods/pinned")
    assert node_of(stored) == f"{runs[0].id}-real"


def test_a_clusters_pod_security_stays_in_force_and_its_refusal_is_no_verdict(runs):
    strict = {"name": "strict", "labels": {"pod-security.kubernetes.io/enforce": "baseline"}}
    runs[0].api.create({"apiVersion": "v1", "kind": "Namespace", "metadata": strict})
    with pytest.raises(TargetError, match=r"a policy of the cluster refuses a Pod: .*violates PodSecurity"):
        runs[0].api.create(merged(privileged("rdma"), {"metadata": {"namespace": "strict"}}))


def test_a_daemon_sets_pod_is_kept_off_a_runs_node_and_off_no_other(client, runs):
    def daemon(host):
        terms = [{"matchFields": [{"key": "metadata.name", "operator": "In", "values": [host]}]}]
        affinity = {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": terms}}}
        return client.request("POST", f"{PODS}?dryRun=All", pod("daemon", affinity=affinity, **ANYTHING))

    assert daemon("real")["metadata"]["name"] == "daemon"
    with pytest.raises(HttpError, match="keep to their own nodes"):
        daemon(f"{runs[0].id}-a")


def test_only_the_run_changes_the_state_of_its_nodes_and_pods(client, runs):
    run, lost = runs[0], {"conditions": [{"type": "Ready", "status": "Unknown"}]}
    run.api.create(pod("steady", schedulerName="nobody"))
    with pytest.raises(HttpError, match="only placecheck changes its nodes"):
        client.request("PATCH", f"{NODES}/{run.id}-a/status", {"status": lost})
    with pytest.raises(HttpError, match="only placecheck starts and ends its pods"):
        client.request(
            "PATCH", f"/api/v1/namespaces/{run.id}-default/pods/steady/status", {"status": {"phase": "Running"}}
        )
    assert client.request("PATCH", f"{NODES}/real/status?dryRun=All", {"status": lost})["metadata"]["name"] == "real"
    run.api.patch_status(Key("Pod", "default", "steady"), {"phase": "Succeeded"})
    assert run.pod("steady")["status"]["phase"] == "Succeeded"


def test_a_scheduler_may_fail_a_pod_unless_it_is_bound(client, runs):
    run, failed = runs[0], {"status": {"phase": "Failed"}}
    run.api.create(pod("stuck", schedulerName="nobody"))
    run.api.create(pod("bound", nodeName="a"))
    pods = f"/api/v1/namespaces/{run.id}-default/pods"
    assert client.request("PATCH", f"{pods}/stuck/status", failed)["status"]["phase"] == "Failed"
    with pytest.raises(HttpError, match="only placecheck starts and ends its pods"):
        client.request("PATCH", f"{pods}/bound/status", failed)


def test_a_step_relabels_a_runs_node(client, runs):
    node = {"apiVersion": "v1", "kind": "Node"}
    performer = Performer(runs[0].api, system_named("kueue"), make_pods=False, sleep=lambda seconds: None)
    for labels in ({"rack": "r1"}, {"rack": "r2"}):
        performer.perform(Apply((node | {"metadata": {"name": "edited", "labels": labels}},)))
    stored = client.request("GET", f"{NODES}/{runs[0].id}-edited")["metadata"]["labels"]
    assert (stored["rack"], stored["placecheck.test/run"]) == ("r2", runs[0].id)
    runs[0].api.delete(Key("Node", "", "edited"))


def test_a_simulated_kubelet_does_not_remove_a_pod_that_lingers(client, runs):
    run, key = runs[0], Key("Pod", "default", "slow")
    run.api.create(pod("slow", cpu="0", nodeName="a"))
    run.api.delete(key, linger=True)
    with pytest.raises(HttpError, match="a pod that lingers stays"):
        client.request("DELETE", f"/api/v1/namespaces/{run.id}-default/pods/slow", {"gracePeriodSeconds": 0})
    run.api.delete(key)
    with pytest.raises(HttpError, match="not found"):
        client.request("GET", f"/api/v1/namespaces/{run.id}-default/pods/slow")


def test_a_clouds_node_controller_deletes_the_clusters_nodes_but_not_a_runs(client, runs):
    """It deletes, with no options, each node that is not ready and has no machine."""
    run, key = runs[0], Key("Node", "", "failed")
    run.api.create(node("failed"))
    run.api.patch_status(key, {"conditions": [{"type": "Ready", "status": "False"}]})
    with pytest.raises(HttpError, match="only placecheck deletes its nodes"):
        client.request("DELETE", f"{NODES}/{run.id}-failed", {})
    client.request("POST", NODES, node("gone"))
    client.request("DELETE", f"{NODES}/gone", {})
    run.api.delete(key)
    assert not {"gone", f"{run.id}-failed"} & {each["metadata"]["name"] for each in listed(client, NODES)}


def test_a_node_that_is_replaced_keeps_the_runs_label_and_taint(client, runs):
    plain = {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "replaced"}}
    marked = merged(plain, {"metadata": {"labels": {"a": "b"}}, "spec": {"unschedulable": True}})
    marked["spec"]["taints"] = [{"key": "theirs", "effect": "NoSchedule"}]
    runs[0].api.create(marked)
    runs[0].api.patch(Key("Node", "", "replaced"), replacement(marked, plain))
    stored = client.request("GET", f"{NODES}/{runs[0].id}-replaced")
    assert stored["spec"] == {"taints": [{"key": RUN, "value": runs[0].id, "effect": "NoSchedule"}]}
    assert (stored["metadata"]["labels"].get("a"), stored["metadata"]["labels"][RUN]) == (None, runs[0].id)


def test_a_refusal_by_a_policy_of_the_cluster_is_an_error_and_no_verdict(runs):
    with pytest.raises(TargetError, match="a policy of the cluster refuses a Pod"):
        runs[0].api.create(pod("stray", nodeName="system-node-critical"))


@pytest.mark.parametrize(
    ("first", "second", "together"),
    [("x", "x", True), ("x", WITH_ANY, True), ("x", "y", False), (ALONE, ALONE, False), (WITH_ANY, ALONE, False)],
)
def test_runs_have_their_turns_together_only_if_they_want_the_same(
    client, runs, until, monkeypatch, *, first, second, together
):
    looks, entered = [], threading.Event()
    look = runs[1].lease._pulses.not_dead
    monkeypatch.setattr(runs[1].lease._pulses, "not_dead", lambda: looks.append(None) or look())

    def ask():
        with runs[1].lease.turn(second):
            entered.set()

    asker = threading.Thread(target=ask)
    with runs[0].lease.turn(first):
        asker.start()
        # A run that looks a second time has been told to wait.
        until(lambda: entered.is_set() or len(looks) > 1)
        assert entered.is_set() == together
    asker.join()
    assert entered.is_set()


def test_a_dead_run_loses_its_turn(client, runs, monkeypatch):
    monkeypatch.setattr(leases, "SILENCE", 0.3)
    name = new_run()
    dead = Lease(client, name, list)
    with ExitStack() as stack:
        stack.enter_context(dead.turn(ALONE))
        dead.stop()
        with runs[0].lease.turn(ALONE):
            assert ALONE in annotations_of(client.request("GET", f"{LEASES}/placecheck-{name}")).values()
    assert sweep(client, [], name) == 1


def test_clean_removes_all_of_a_dead_run_and_nothing_else(shared_plane, client, schemas, runs, capsys, monkeypatch):
    def clean(*flags):
        with pytest.raises(SystemExit) as stop:
            main(["clean", "--kubeconfig", str(shared_plane.kubeconfig), "--context", "local", *flags])
        assert not stop.value.code
        return capsys.readouterr().out

    monkeypatch.setattr(leases, "SILENCE", 2 * leases.BEAT)
    before, held = census(client, schemas), {"metadata": {"finalizers": ["example.com/never"]}}
    victim = Run(client, schemas)
    victim.api.create(merged(pod("held", nodeName="a"), held))
    victim.api.create(merged(node("held"), held))
    victim.die()
    during = census(client, schemas)
    assert during > before

    assert f"{victim.id}: dead\n" in clean("--dry-run")
    assert census(client, schemas) == during
    output = clean()
    assert f"{victim.id}: dead; removed" in output
    assert all(f"{run.id}: still running" in output for run in runs)
    assert census(client, schemas) == before
