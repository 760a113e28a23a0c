"""The probes prove what Kueue has seen, and make it retry nothing. They are tried on a model of its watch of nodes."""

import pytest

from placecheck.kube.nodes import HOSTNAME
from placecheck.kube.objects import Key, Objects, key_of, labels_of, merged, new_condition
from placecheck.model.protocols import PROBE_LABEL
from placecheck.systems.autoscaler import probe as autoscaler
from placecheck.systems.kueue.probe import BlockedError, Probe

NODE = Key("Node", "", "a")


class Kueue:
    """A change to a node of a topology flavor retries every queue. It arrives after `lag` workloads were answered."""

    def __init__(self):
        self.stored, self.nodes, self.on_the_way = Objects(), {}, []
        self.lag = self.retries = 0

    def objects(self):
        return Objects(obj for obj in self.stored if PROBE_LABEL not in labels_of(obj))

    def probes(self):
        return Objects(obj for obj in self.stored if PROBE_LABEL in labels_of(obj))

    def wait(self, until, seconds):
        return until()

    def create(self, obj):
        assert self.stored.get(key_of(obj)) is None
        if obj["kind"] == "Topology":
            obj = merged(obj, {"metadata": {"finalizers": ["in-use"]}})
        if obj["kind"] == "Workload" and PROBE_LABEL in labels_of(obj):
            obj = self._answered(obj)
        self._write(obj)

    def patch(self, key, patch):
        self._write(merged(self.stored.get(key), patch))

    def delete(self, key):
        self.patch(key, {"metadata": {"deletionTimestamp": "now"}})

    def _write(self, obj):
        self.stored.put(obj)
        if "deletionTimestamp" in obj["metadata"] and not obj["metadata"].get("finalizers"):
            self.stored.remove(key_of(obj))
        if obj["kind"] == "Node":
            self.on_the_way.append(obj)

    def _holds(self, flavor, labels):
        has_topology = self.stored.named("Topology", flavor["spec"]["topologyName"])
        return bool(has_topology) and flavor["spec"]["nodeLabels"].items() <= labels.items()

    def see_nodes(self):
        for node in self.on_the_way:
            self.nodes[key_of(node).name] = labels_of(node)
            self.retries += any(self._holds(each, labels_of(node)) for each in self.stored.of("ResourceFlavor"))
        self.on_the_way.clear()

    def _answered(self, workload):
        self.lag -= 1
        if self.lag < 0:
            self.see_nodes()
        flavor = self.stored.named("ResourceFlavor", workload["spec"]["queueName"])
        wanted = workload["spec"]["podSets"][0]["template"]["spec"]["nodeSelector"]
        fits = any(self._holds(flavor, each) and wanted.items() <= each.items() for each in self.nodes.values())
        return workload | {"status": {"conditions": [new_condition("QuotaReserved", fits, 0)]}}


@pytest.fixture
def kueue():
    return Kueue()


@pytest.fixture
def probe(kueue):
    probe = Probe(kueue, is_blocked=lambda: False)
    kueue.create({"kind": "Node", "metadata": {"name": NODE.name, "labels": {HOSTNAME: NODE.name}}})
    kueue.see_nodes()
    kueue.retries = 0
    return probe


def submit(kueue):
    kueue.create({"kind": "Workload", "metadata": {"name": "waits", "namespace": "default"}})


def test_asking_about_nodes_retries_nothing_once_there_is_a_workload(kueue, probe):
    submit(kueue)
    for _ in range(3):
        probe.await_nodes()
    assert kueue.retries == 0


def test_before_there_is_a_workload_the_retry_is_accepted(kueue, probe):
    probe.await_nodes()
    assert kueue.retries == 1


@pytest.mark.parametrize("has_workload", [False, True])
@pytest.mark.parametrize("lag", [0, 1, 4])
def test_the_answer_comes_only_once_the_scenarios_node_has_been_seen(kueue, probe, has_workload, lag):
    if has_workload:
        submit(kueue)
    kueue.lag = lag
    kueue.patch(NODE, {"metadata": {"labels": {"pool": "new"}}})
    probe.await_nodes()
    assert kueue.nodes[NODE.name]["pool"] == "new"


def test_a_question_that_is_broken_off_leaves_no_topology(kueue, probe):
    submit(kueue)
    before = {key_of(each) for each in kueue.stored}
    blocked = Probe(kueue, is_blocked=lambda: len(kueue.stored.of("Topology")) > 1)
    with pytest.raises(BlockedError):
        blocked.await_nodes()
    assert {key_of(each) for each in kueue.stored} == before


def test_the_node_of_the_autoscalers_probe_is_in_no_flavor(kueue, probe):
    autoscaler.Probe(kueue, instance="")
    kueue.see_nodes()
    assert kueue.retries == 0
