"""`--target cluster` on a real cluster that runs Kueue. One test deletes Kueue's pod, so give it a cluster to spare."""

import gzip
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from placecheck.kube.objects import holds
from placecheck.model.registry import system_named
from placecheck.targets.live.client import Client, path_of
from placecheck.targets.live.shared.tenant import RUN

LINUX = Path(__file__).with_name("linux") / "linux.yaml"
PASSES = """\
name: A job fills one rack in rank order
cluster: {levels: {rack: 2, host: 2}, node: {cpu: 1}}
steps:
  - submit: {job: marathon, pods: 2, required: rack}
    expect: {marathon: {within: rack, ranks: ordered, bound: 2}}
"""
FAILS = PASSES.replace("within: rack", "spans: {rack: 2}")
ENDLESS = PASSES + "  - wait: 1\n" * 600
# The controller manager gives a node 50 s without a heartbeat.
LASTS = PASSES + "  - wait: 70\n  - submit: {job: late, pods: 2, required: rack}\n    expect: {late: {bound: 2}}\n"


class Cluster:
    def __init__(self, kubeconfig, context):
        self.kubeconfig, self.client = kubeconfig, Client(kubeconfig, context)
        self.named = ["--kubeconfig", str(kubeconfig), "--context", context]
        self.flags = ["--target", "cluster", *self.named]

    def items(self, path):
        return self.client.request("GET", path).get("items", [])

    def census(self):
        """Every object of every kind. Events about the cluster's own objects come and go by themselves."""
        groups = self.client.request("GET", "/apis")["groups"]
        versions = ["v1", *(each["preferredVersion"]["groupVersion"] for each in groups)]
        return {
            (kind["kind"], obj["metadata"].get("namespace"), obj["metadata"]["name"], obj["metadata"].get("uid"))
            for version in versions
            for kind in self.client.request("GET", path_of(version, "").rstrip("/"))["resources"]
            if "watch" in kind["verbs"]
            for obj in self.items(path_of(version, kind["name"]))
            if kind["kind"] != "Event" or obj["metadata"]["namespace"] in ("default", "kube-node-lease")
        }

    def bound_pods(self):
        return [pod for pod in self.items(f"/api/v1/pods?labelSelector={RUN},job-name") if "nodeName" in pod["spec"]]


@pytest.fixture
def cluster(pytestconfig):
    kubeconfig, context = (os.environ.get(f"PLACECHECK_{name}") for name in ("KUBECONFIG", "CONTEXT"))
    if not (kubeconfig and context):
        pytest.skip("needs a cluster that runs Kueue: set PLACECHECK_KUBECONFIG and PLACECHECK_CONTEXT")
    return Cluster(pytestconfig.invocation_params.dir / kubeconfig, context)


@pytest.fixture
def scenario(tmp_path):
    def write(name, text):
        (tmp_path / f"{name}.scenario.yaml").write_text(text)
        return f"{name}.scenario.yaml"

    return write


def results(tmp_path):
    """Without what chance decides: the time, and the pictures, which show each pod's node."""
    report = json.loads((tmp_path / "report.json").read_text())
    return [each | {"seconds": 0, "steps": []} for each in report["results"]]


def test_a_flavor_of_every_linux_node_means_what_it_does_on_the_reference(start):
    status, output = start(LINUX).end()
    assert status == 0, output


def test_workers_give_the_results_of_a_serial_run_and_neither_leaves_anything(cluster, scenario, start, tmp_path):
    paths, before = [LINUX, scenario("a", PASSES), scenario("b", PASSES), scenario("c", FAILS)], cluster.census()
    runs = []
    for workers in ("0", "2"):
        status, output = start(*paths, *cluster.flags, "-n", workers, "--report", "report.json").end()
        assert status == 1, output
        assert cluster.census() == before
        runs.append(results(tmp_path))
    assert [each["result"] for each in runs[0]] == ["passed", "passed", "failed", "passed"]
    assert runs[0] == runs[1]


def test_clean_removes_all_that_a_killed_run_has_left(cluster, scenario, start, until):
    before = cluster.census()
    command = start(scenario("endless", ENDLESS), *cluster.flags)
    until(lambda: len(cluster.bound_pods()) == 2)
    command.popen.kill()
    command.end()
    assert {"Node", "Pod", "Workload", "ClusterQueue"} <= {kind for kind, *_ in cluster.census() - before}
    done = subprocess.run([sys.executable, "-m", "placecheck", "clean", *cluster.named], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert ": dead; removed" in done.stdout
    assert cluster.census() == before


def test_ctrl_c_leaves_nothing(cluster, scenario, start, until):
    before = cluster.census()
    command = start(scenario("endless", ENDLESS), *cluster.flags)
    until(lambda: len(cluster.bound_pods()) == 2)
    command.popen.send_signal(signal.SIGINT)
    status, output = command.end()
    assert status == 130, output
    assert cluster.census() == before


def test_fake_nodes_stay_ready_and_get_no_pod_of_a_daemon_set(cluster, scenario, start):
    command, seen = start(scenario("lasts", LASTS), *cluster.flags), set()
    while command.popen.poll() is None:
        nodes = {node["metadata"]["name"]: node for node in cluster.items(f"/api/v1/nodes?labelSelector={RUN}")}
        assert all(holds(node, "Ready") for node in nodes.values())
        guests = [pod for pod in cluster.items("/api/v1/pods") if pod["spec"].get("nodeName") in nodes]
        assert all(RUN in pod["metadata"]["labels"] for pod in guests)
        seen |= {pod["spec"]["nodeName"] for pod in guests}
        time.sleep(1)
    status, output = command.end()
    assert len(seen) >= 2
    assert status == 0, output


def test_a_failure_keeps_its_evidence_and_no_file_has_a_credential(cluster, scenario, start, tmp_path):
    flags = ["--artifacts", "out", "--record", "out", "--report", "out/report.json", "--junitxml", "out/junit.xml"]
    status, output = start(scenario("fails", FAILS), scenario("passes", PASSES), *cluster.flags, *flags).end()
    assert status == 1, output
    kept = tmp_path / "out" / "fails"
    assert not kept.with_name("passes").exists()
    assert {"Node", "Job", "Pod", "Workload"} <= {
        each["kind"] for each in json.loads((kept / "objects.json").read_text())["items"]
    }
    assert "Admitted Workload/job-marathon" in (kept / "events.txt").read_text()
    assert ["marathon" in log.read_text() for log in kept.glob("*.log")] == [True]
    secrets = [word.strip('",') for word in cluster.kubeconfig.read_text().split() if len(word) > 100]
    files = [path for path in (tmp_path / "out").rglob("*") if path.is_file()]
    texts = [
        gzip.decompress(path.read_bytes()).decode() if path.suffix == ".gz" else path.read_text() for path in files
    ]
    assert secrets
    assert not [
        secret for secret in (*secrets, "Bearer ", "PRIVATE KEY") for text in (output, *texts) if secret in text
    ]


def test_a_restart_of_kueue_is_an_error_of_that_scenario_alone(cluster, scenario, start, until, tmp_path):
    paths = scenario("a", ENDLESS), scenario("b", PASSES)
    command = start(*paths, *cluster.flags, "--report", "report.json")
    until(lambda: len(cluster.bound_pods()) == 2)
    [pod] = cluster.items(f"/api/v1/pods?labelSelector={system_named('kueue').packaging.selector}")
    cluster.client.request(
        "DELETE", f"/api/v1/namespaces/{pod['metadata']['namespace']}/pods/{pod['metadata']['name']}"
    )
    status, output = command.end()
    assert status == 3, output
    assert [(each["result"], each.get("problem")) for each in results(tmp_path)] == [
        ("error", "kueue was restarted while the scenario ran"),
        ("passed", None),
    ]
