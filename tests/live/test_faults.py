"""A real API server, reached through a relay that misbehaves when told to."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from placecheck.errors import TargetError
from placecheck.kube.objects import Key
from placecheck.model.registry import system_named
from placecheck.targets.live import api as api_module
from placecheck.targets.live import client as client_module
from placecheck.targets.live import watch_cache
from placecheck.targets.live.api import ClusterApi
from placecheck.targets.live.client import Client, HttpError

NODES = "/api/v1/nodes"
SCHEMAS = {"Node": system_named("kueue").schemas["Node"]}
EXPIRED = {"type": "ERROR", "object": {"kind": "Status", "code": 410, "reason": "Expired"}}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *_):
        pass

    def answer(self, status, body):
        data = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def chunk(self, event):
        data = json.dumps(event).encode() + b"\n"
        self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))

    def watch(self):
        """A fault strikes in place of the next event, which is thus lost."""
        relay, self.close_connection = self.server, True
        self.send_response(200)
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        with suppress(TargetError, HttpError, OSError):
            for event in relay.upstream.stream(self.path):
                fault = relay.next_fault("WATCH")
                if fault == "drop":
                    return
                if fault != "swallow":
                    self.chunk(EXPIRED if fault == "expire" else event)

    def relay(self):
        if "watch=true" in self.path:
            return self.watch()
        data = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        fault = self.server.next_fault(self.command)
        if isinstance(fault, int):
            return self.answer(fault, {"message": f"the relay says {fault}"})
        try:
            answer = self.server.upstream.request(self.command, self.path, json.loads(data) if data else None)
        except HttpError as error:
            return self.answer(error.status, {"message": str(error)})
        return self.answer(*((504, {"message": "timed out"}) if fault == "lose the answer" else (200, answer)))

    do_GET = do_POST = do_PATCH = do_DELETE = relay


class Relay(ThreadingHTTPServer):
    def __init__(self, upstream):
        super().__init__(("127.0.0.1", 0), Handler)
        self.upstream, self.faults, self.lasting = upstream, {}, {}

    def next_fault(self, method):
        return self.faults[method].pop(0) if self.faults.get(method) else self.lasting.get(method)


@pytest.fixture
def relay(shared_plane):
    with Relay(shared_plane.client) as relay:
        threading.Thread(target=relay.serve_forever, args=(0.01,), daemon=True).start()
        yield relay
        relay.shutdown()
    shared_plane.client.request("DELETE", NODES)


@pytest.fixture
def api(relay, kubeconfig_for):
    api = ClusterApi(Client(kubeconfig_for(f"http://127.0.0.1:{relay.server_port}")), SCHEMAS, lambda: None)
    yield api
    api.cache.close()


def node(name):
    return {"apiVersion": "v1", "kind": "Node", "metadata": {"name": name}}


def names(api):
    return [each["metadata"]["name"] for each in api.objects().of("Node")]


@pytest.mark.parametrize("fault", ["drop", "expire"])
def test_what_a_broken_watch_missed_is_made_up_for(relay, api, until, fault):
    relay.faults["WATCH"] = [fault]
    relay.upstream.request("POST", NODES, node("missed"))
    until(lambda: names(api) == ["missed"])
    assert relay.faults["WATCH"] == []

    relay.faults["WATCH"] = [fault]
    relay.upstream.request("DELETE", f"{NODES}/missed")
    until(lambda: names(api) == [])
    assert relay.faults["WATCH"] == []


def test_a_quiet_period_does_not_pass_while_a_watch_is_down(relay, api, until, monkeypatch):
    relay.lasting = {"WATCH": "drop", "GET": 503}
    relay.upstream.request("POST", NODES, node("unseen"))
    until(api.cache.is_blind)
    monkeypatch.setattr(watch_cache, "PATIENCE", 0.5)
    with pytest.raises(TargetError, match="the watch of every Node has been down"):
        api.wait(lambda: False, 0)


def test_a_watch_that_stalls_without_breaking_is_found_out(relay, api, monkeypatch):
    relay.upstream.request("POST", NODES, node("seen"))
    api.cache.verify()
    relay.lasting["WATCH"] = "swallow"
    relay.upstream.request("POST", NODES, node("unseen"))
    monkeypatch.setattr(watch_cache, "PATIENCE", 0.2)
    with pytest.raises(TargetError, match="the watch of every Node has fallen behind"):
        api.cache.verify()


@pytest.mark.parametrize("status", [409, 429, 500, 503])
def test_a_write_that_meets_a_passing_fault_is_repeated(relay, api, status):
    api.create(node("a"))
    relay.faults["PATCH"] = [status] * 2
    api.patch(Key("Node", "", "a"), {"spec": {"unschedulable": True}})
    assert relay.faults["PATCH"] == []
    assert relay.upstream.request("GET", f"{NODES}/a")["spec"] == {"unschedulable": True}
    assert [each["method"] for each in api.sent] == ["POST", "PATCH"]


@pytest.mark.parametrize("status", [409, 429, 500])
def test_a_fault_that_lasts_is_the_targets_error_and_no_refusal(relay, api, monkeypatch, status):
    api.create(node("a"))
    monkeypatch.setattr(api_module, "RETRY_SECONDS", 0.1)
    monkeypatch.setattr(client_module, "THROTTLE_LIMIT", 0.1)
    relay.lasting["PATCH"] = status
    with pytest.raises(TargetError, match=f"keeps failing: the relay says {status}"):
        api.patch(Key("Node", "", "a"), {"spec": {"unschedulable": True}})


def test_a_creation_whose_answer_was_lost_is_not_taken_for_a_duplicate(relay, api):
    relay.faults["POST"] = ["lose the answer"]
    api.create(node("once"))
    assert relay.faults["POST"] == []
    assert names(api) == ["once"]


def test_a_throttled_list_is_repeated(relay, api):
    relay.faults["GET"] = [429, 429]
    api.cache.verify()
    assert relay.faults["GET"] == []


def test_a_credential_that_has_expired_is_the_targets_error(relay, api):
    relay.lasting["POST"] = 401
    with pytest.raises(TargetError, match="the cluster does not let placecheck POST"):
        api.create(node("a"))
