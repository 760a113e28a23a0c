"""The command, on dumps and on a small API server on loopback that notes every request."""

import json
import signal
import subprocess
import sys
import time
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from threading import Thread

import pytest

from placecheck.capture.watch import ReadOnly
from placecheck.errors import TargetError
from placecheck.kube.objects import merged
from placecheck.scenario.plan import load_plans
from placecheck.systems.kueue.schemas import SCHEMAS

# Only a hang takes this long.
PATIENCE = 120
KINDS = {schema.plural: kind for kind, schema in SCHEMAS.items()}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def parse_request(self):
        parsed = super().parse_request()
        self.server.methods.append(self.command)
        return parsed

    def log_message(self, *_):
        pass

    def _answer(self, status, body):
        data = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def do_GET(self):
        path, _, query = self.path.partition("?")
        kind = KINDS.get(path.rpartition("/")[2])
        if kind is None:
            self._answer(200, {"resources": [{"name": each} for each in KINDS]})
        elif kind in self.server.forbidden:
            self._answer(403, {"message": f"{kind} is forbidden"})
        elif "watch=true" not in query:
            self._answer(200, {"metadata": {"resourceVersion": "1"}, "items": self.server.objects.of(kind)})
        else:
            self.send_response(200)
            self.send_header("Transfer-Encoding", "chunked")
            self.end_headers()
            for obj in iter(self.server.news[kind].get, None):
                line = json.dumps({"type": "ADDED", "object": obj}).encode() + b"\n"
                self.wfile.write(b"%x\r\n%s\r\n" % (len(line), line))
            self.close_connection = True


@pytest.fixture
def frames(recorded):
    return recorded("kueue", "not-ready-node-without-pods")[0]


@pytest.fixture
def cluster(frames, tmp_path):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.objects, server.methods, server.forbidden = frames[0].objects, [], ()
    server.news, server.kubeconfig = {kind: Queue() for kind in SCHEMAS}, tmp_path / "kubeconfig"
    config = {
        "clusters": [{"name": "lab", "cluster": {"server": f"http://127.0.0.1:{server.server_port}"}}],
        "users": [{"name": "lab", "user": {}}],
        "contexts": [{"name": "lab", "context": {"cluster": "lab", "user": "lab"}}],
        "current-context": "lab",
    }
    server.kubeconfig.write_text(json.dumps(config))
    Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    for queue in server.news.values():
        queue.put(None)
    server.shutdown()
    server.server_close()


def wait_for(journal, text):
    deadline = time.monotonic() + PATIENCE
    while not (journal.exists() and text in journal.read_text()):
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_a_watch_only_reads_and_loses_nothing_however_it_ends(cluster, frames, run_capture, tmp_path, ending):
    words = ["--context", "lab", "--kubeconfig", cluster.kubeconfig, "--out", tmp_path / "out"]
    journal = tmp_path / "out" / "captured.watch.jsonl"
    # The tests themselves may run under nohup.
    heed = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)
    command = [sys.executable, "-m", "placecheck", "capture", *words]
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=heed) as watch:
        try:
            assert b"Watching lab" in watch.stderr.readline()
            (workload,) = frames[1].objects.of("Workload")
            cluster.news["Workload"].put(merged(workload, {"metadata": {"annotations": {"token": "canary"}}}))
            wait_for(journal, "topologyAssignment")
            assert "canary" not in journal.read_text()
            watch.send_signal(ending)
            watch.wait(PATIENCE)
        finally:
            watch.kill()
    if ending == signal.SIGKILL:
        journal.write_text(journal.read_text() + '{"milliseconds": 9, "chan')
        assert "holds an earlier watch" in run_capture(*words).output
        assert run_capture(journal).exit_code == 0
    else:
        assert (watch.returncode, journal.exists()) == (0, False)
    step = load_plans(tmp_path / "out" / "captured.scenario.yaml")[0].steps[-1]
    assert step.title.startswith("submit")
    assert "nodes" in {each.what for each in step.expectations}
    assert set(cluster.methods) == {"GET"}


@pytest.mark.parametrize("method", ["POST", "PUT", "PATCH", "DELETE"])
def test_the_client_of_a_watch_cannot_write(cluster, method):
    with pytest.raises(TargetError, match="only reads"):
        ReadOnly(cluster.kubeconfig, "lab").request(method, "/api/v1/nodes", {})
    assert not cluster.methods


@pytest.mark.parametrize("words", [[], ["--context", ""], ["--context", "other"]])
def test_the_current_context_is_never_used(cluster, run_capture, monkeypatch, words):
    monkeypatch.setenv("KUBECONFIG", str(cluster.kubeconfig))
    assert (run_capture(*words).exit_code, cluster.methods) == (2, [])


def test_a_cluster_that_forbids_reading_is_named(cluster, run_capture):
    cluster.forbidden = ["Namespace"]
    result = run_capture("--context", "lab", "--kubeconfig", cluster.kubeconfig)
    assert (result.exit_code, "does not let placecheck read: Namespace is forbidden" in result.output) == (3, True)


def test_an_earlier_capture_is_not_overwritten(frames, run_capture):
    assert "The reference does what the cluster did" in run_capture(objects=frames[1].objects).output
    assert "--force" in run_capture(objects=frames[1].objects).output
    assert run_capture("--force", objects=frames[1].objects).exit_code == 0


@pytest.mark.parametrize(
    ("words", "without", "message"),
    [
        (["--system", "autoscaler"], "", "autoscaler cannot be captured"),
        (["--name", "../up"], "", "--name takes"),
        (["--seconds", "3"], "", "--seconds is for a watch"),
        ([], "Node", "no object of kind Node"),
        ([], "Workload", "no Workloads"),
    ],
)
def test_bad_input_writes_nothing(frames, run_capture, tmp_path, words, without, message):
    result = run_capture(*words, objects=[obj for obj in frames[1].objects if obj["kind"] != without])
    assert (result.exit_code, message in result.output) == (2, True)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a watch"),
        ('{"format": "placecheck-watch", "version": 2}\n', "upgrade placecheck"),
        ('{"format": "placecheck-watch", "version": "1"}\n', "version '1', not 1; it is damaged"),
        ('{"format": "placecheck-watch", "version": 1, "system": "koordinator"}\n', "--system"),
        ('{"format": "placecheck-watch", "version": 1, "system": "kueue"}\n[\n', ":2: the watch is damaged"),
        (
            '{"format": "placecheck-watch", "version": 1, "system": "kueue"}\n{"changed": 1}\n',
            ":2: the watch is damaged",
        ),
    ],
)
def test_a_bad_journal_is_refused(run_capture, tmp_path, text, message):
    (tmp_path / "bad.watch.jsonl").write_text(text)
    result = run_capture(tmp_path / "bad.watch.jsonl")
    assert (result.exit_code, message in result.output) == (2, True)
