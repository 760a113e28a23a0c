"""The proxy before a real API server. The test's own client stands where the scheduler would."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
import urllib3

from placecheck.errors import StallError
from placecheck.kube.objects import labels_of
from placecheck.model.faults import Effect, HoldWatch, Lift, WriteFault
from placecheck.model.protocols import PROBE_LABEL
from placecheck.targets.live.api import ClusterApi
from placecheck.targets.live.client import Client, HttpError
from placecheck.targets.live.proxy.faults import LiveFaults
from placecheck.targets.live.proxy.server import Proxy

NODES, PODS = "/api/v1/nodes", "/api/v1/namespaces/default/pods"
MARKED = {"metadata": {"labels": {"mark": "yes"}}}
_numbers = count()


@pytest.fixture
def proxy(shared_plane, core_schemas):
    proxy = Proxy(shared_plane, {kind: core_schemas[kind] for kind in ("Node", "Pod")})
    yield proxy
    proxy.close()


@pytest.fixture
def scheduler(proxy):
    client = Client(proxy.kubeconfig)
    yield client
    client.close()


@pytest.fixture
def direct(shared_plane):
    return shared_plane.client


@pytest.fixture
def new_node(direct):
    """Creates a node, and gives its path."""

    def create(**labels):
        name = f"node-{next(_numbers)}"
        direct.request("POST", NODES, {"metadata": {"name": name, "labels": labels}})
        return f"{NODES}/{name}"

    return create


def status_of(client, method, path, body=None):
    try:
        client.request(method, path, body)
    except HttpError as error:
        return error.status
    return 200


def pod(name, **metadata):
    spec = {"containers": [{"name": "main", "image": "pause"}], "schedulerName": "nobody"}
    return {"metadata": {"name": name, **metadata}, "spec": spec}


@pytest.mark.parametrize(("effect", "status"), [(Effect.FAIL, 500), (Effect.CONFLICT, 409)])
def test_the_next_writes_are_refused_and_change_nothing(proxy, scheduler, direct, new_node, effect, status):
    node = new_node()
    proxy.arm(WriteFault(effect, "Node", times=2))
    assert [status_of(scheduler, "PATCH", node, MARKED) for _ in range(2)] == [status, status]
    assert labels_of(direct.request("GET", node)) == {}
    assert labels_of(scheduler.request("PATCH", node, MARKED)) == {"mark": "yes"}


def test_a_lasting_fault_spares_reads_and_probes_and_ends_when_lifted(proxy, scheduler, direct, new_node):
    node, probe, fault = new_node(), new_node(**{PROBE_LABEL: "true"}), WriteFault(Effect.FAIL, "Node")
    proxy.arm(fault)
    assert (status_of(scheduler, "DELETE", node, {}), status_of(scheduler, "GET", node)) == (500, 200)
    assert status_of(scheduler, "PATCH", probe, MARKED) == 200
    assert [len(each.met_at) for each in proxy.lift([fault])] == [1]
    assert (status_of(scheduler, "DELETE", node, {}), status_of(direct, "GET", node)) == (200, 404)


@pytest.mark.parametrize(
    ("choice", "status"),
    [
        ({"kind": "Pod"}, 200),
        ({"verb": "patch"}, 500),
        ({"verb": "update"}, 200),
        ({"subresource": ""}, 500),
        ({"subresource": "status"}, 200),
        ({"name": "another"}, 200),
        ({"makes": MARKED}, 500),
        ({"makes": {"metadata": {"labels": {"old": None}}}}, 500),
        ({"makes": {"metadata": {"labels": {"kept": "yes"}}}}, 200),
        ({"makes": {"metadata": {"labels": {"mark": "no"}}}}, 200),
    ],
)
def test_only_chosen_writes_are_disturbed(proxy, scheduler, new_node, choice, status):
    node = new_node(old="yes", kept="yes")
    proxy.arm(WriteFault(Effect.FAIL, **{"kind": "Node"} | choice))
    assert status_of(scheduler, "PATCH", node, {"metadata": {"labels": {"mark": "yes", "old": None}}}) == status


def test_a_job_is_known_by_what_it_owns(proxy, scheduler, direct):
    owner = {"apiVersion": "batch/v1", "kind": "Job", "name": "train", "uid": "1", "controller": True}
    proxy.arm(WriteFault(Effect.CONFLICT, "Pod", job="train"))
    assert status_of(scheduler, "POST", PODS, pod("owned", ownerReferences=[owner])) == 409
    assert status_of(direct, "GET", f"{PODS}/owned") == 404
    assert status_of(scheduler, "POST", PODS, pod("train-other")) == 200


def test_a_binding_is_chosen_by_its_pod(proxy, scheduler, direct):
    direct.request("POST", PODS, pod("unbound"))
    proxy.arm(WriteFault(Effect.FAIL, "Pod", subresource="binding", name="unbound", times=1))
    binding = {"metadata": {"name": "unbound"}, "target": {"name": "somewhere"}}
    assert [status_of(scheduler, "POST", f"{PODS}/unbound/binding", binding) for _ in range(2)] == [500, 200]


def test_a_write_that_the_server_refuses_uses_no_fault_up(proxy, scheduler, new_node):
    proxy.arm(WriteFault(Effect.FAIL, "Node", times=1))
    assert status_of(scheduler, "PATCH", new_node(), {"metadata": {"resourceVersion": "1"}}) == 409
    assert proxy.armed[0].met_at == []


def test_a_delayed_write_arrives_once_it_is_allowed(proxy, scheduler, direct, new_node, until):
    node, fault = new_node(), WriteFault(Effect.DELAY, "Node")
    proxy.arm(fault)
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(scheduler.request, "PATCH", node, MARKED)
        until(lambda: proxy.armed[0].delaying)
        assert labels_of(direct.request("GET", node)) == {}
        proxy.lift([fault])
        assert labels_of(answer.result()) == {"mark": "yes"}


def test_a_write_with_a_set_delay_arrives_by_itself(proxy, scheduler, new_node):
    proxy.arm(WriteFault(Effect.DELAY, "Node", seconds=0.05))
    assert labels_of(scheduler.request("PATCH", new_node(), MARKED)) == {"mark": "yes"}
    (armed,) = proxy.armed
    assert armed.over_at == armed.met_at[0] + 0.05


def test_a_held_watch_passes_probes_and_later_gives_the_rest_in_order(proxy, scheduler, direct, new_node):
    version = direct.request("GET", NODES)["metadata"]["resourceVersion"]
    proxy.arm(HoldWatch("Node"))
    node = new_node()
    direct.request("DELETE", node, {})
    probe = new_node(**{PROBE_LABEL: "true"})
    events = scheduler.stream(f"{NODES}?watch=true&resourceVersion={version}")

    def next_event():
        event = next(events)
        return event["type"], f"{NODES}/{event['object']['metadata']['name']}"

    assert next_event() == ("ADDED", probe)
    assert [len(each.met_at) for each in proxy.lift([HoldWatch("Node")])] == [2]
    later = new_node()
    assert [next_event() for _ in range(3)] == [("ADDED", node), ("DELETED", node), ("ADDED", later)]


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer wrong"}])
def test_it_lends_no_credential(proxy, shared_plane, new_node, headers):
    node, server = new_node(), json.loads(proxy.kubeconfig.read_text())["clusters"][0]["cluster"]["server"]
    proxy.arm(WriteFault(Effect.FAIL, "Node"))
    requests = [("GET", node), ("DELETE", node), ("POST", NODES), ("GET", f"{NODES}?watch=true")]
    with urllib3.PoolManager(ca_certs=str(shared_plane.directory / "tls.crt")) as pool:
        assert {pool.request(method, server + path, headers=headers).status for method, path in requests} == {401}
    assert proxy.armed[0].met_at == []


def test_it_listens_on_loopback_only(proxy, process):
    assert {str(each) for each in process(os.getpid()).addresses()} == {"127.0.0.1"}


@pytest.fixture
def faults(proxy, direct):
    return LiveFaults(ClusterApi(direct, {}, lambda: None), proxy)


def test_a_fault_that_meets_nothing_is_told(faults, scheduler, new_node):
    met, unmet = WriteFault(Effect.FAIL, "Node"), WriteFault(Effect.CONFLICT, "Pod")
    for action in (met, unmet, HoldWatch("Pod")):
        faults.takes(action)
    assert status_of(scheduler, "PATCH", new_node(), MARKED) == 500
    assert faults.take_unmet(last=False) == []
    faults.takes(Lift((met, unmet)))
    assert faults.take_unmet(last=False) == ["conflictWrites on Pod"]
    assert faults.take_unmet(last=True) == ["holdWatch on Pod"]


def test_silence_is_excused_only_while_a_write_is_kept_back(faults, proxy, scheduler, new_node, until):
    fault = WriteFault(Effect.DELAY, "Node")
    faults.takes(fault)
    with pytest.raises(StallError), faults.excusing_silence():
        raise StallError("no verdict")
    with ThreadPoolExecutor() as pool:
        pool.submit(scheduler.request, "PATCH", new_node(), MARKED)
        until(lambda: proxy.armed[0].delaying)
        try:
            with faults.excusing_silence():
                raise StallError("no verdict")
        finally:
            faults.takes(Lift((fault,)))
