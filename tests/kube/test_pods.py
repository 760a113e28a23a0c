import pytest

from placecheck.kube.nodes import Node, read_node
from placecheck.kube.objects import Objects
from placecheck.kube.pods import as_created, read_needs, requests_of


def asks(cpu, part="requests", **more):
    return {"resources": {part: {"cpu": cpu}}, **more}


def sidecar(cpu):
    return asks(cpu, restartPolicy="Always")


@pytest.mark.parametrize(
    ("spec", "millicores"),
    [
        pytest.param({"containers": [asks(1), asks(2)]}, 3000, id="containers add up"),
        pytest.param({"containers": [asks(2, "limits")]}, 2000, id="a limit stands in"),
        pytest.param({"containers": [{"resources": {"limits": {"cpu": 2}, "requests": {"cpu": 0}}}]}, 0, id="zero"),
        pytest.param({"containers": [asks(1)], "initContainers": [asks(4), asks(3)]}, 4000, id="largest init"),
        pytest.param({"containers": [asks(1)], "initContainers": [sidecar(2)]}, 3000, id="a sidecar stays"),
        pytest.param({"containers": [asks(1)], "initContainers": [sidecar(2), asks(4)]}, 6000, id="init after it"),
        pytest.param({"containers": [asks(1)], "initContainers": [asks(4), sidecar(2)]}, 4000, id="init before it"),
        pytest.param({"containers": [asks(1)], "overhead": {"cpu": "250m"}}, 1250, id="overhead"),
        pytest.param({"containers": [asks(1)], **asks(5)}, 5000, id="the pod's own request"),
        pytest.param({"containers": [asks(1)], **asks(5, "limits")}, 5000, id="a template's own limit"),
        pytest.param({"containers": [asks("500u"), asks("500u")]}, 1, id="rounded once"),
    ],
)
def test_the_request_of_a_pod(spec, millicores):
    assert requests_of(spec) == {"cpu": millicores}


@pytest.mark.parametrize(("container", "millicores"), [({}, 2000), (asks(1), 1000), (asks(3, "limits"), 3000)])
def test_a_limit_range_fills_only_the_gaps(container, millicores):
    limits = [{"type": "Container", "default": {"cpu": 4}, "defaultRequest": {"cpu": 2}}]
    objects = Objects([{"kind": "LimitRange", "metadata": {"name": "l", "namespace": "n"}, "spec": {"limits": limits}}])
    assert requests_of(as_created({"containers": [container]}, objects, "n")) == {"cpu": millicores}


def term(key, operator, *values, field="matchExpressions"):
    return {field: [{"key": key, "operator": operator, "values": list(values)}]}


@pytest.mark.parametrize(
    ("terms", "suits"),
    [
        ([term("size", "In", "4", "8")], True),
        ([term("size", "NotIn", "8")], False),
        ([term("other", "NotIn", "8")], True),
        ([term("size", "Exists")], True),
        ([term("size", "DoesNotExist")], False),
        ([term("size", "Lt", "10")], True),
        ([term("size", "Gt", "8")], False),
        ([term("other", "Lt", "10")], False),
        ([term("size", "In", "4"), term("size", "In", "8")], True),
        ([term("size", "Exists") | term("metadata.name", "In", "b", field="matchFields")], False),
        ([term("metadata.name", "In", "a", field="matchFields")], True),
        ([{}], False),
        ([], False),
    ],
)
def test_required_affinity(terms, suits):
    affinity = {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": terms}}}
    assert (read_needs({"affinity": affinity}).obstacle(Node("a", {"size": "8"}, {})) is None) is suits


@pytest.mark.parametrize(("selector", "suits"), [({"a": "1"}, True), ({"a": "1", "b": ""}, False), ({"a": "2"}, False)])
def test_a_node_selector_needs_every_label(selector, suits):
    assert (read_needs({"nodeSelector": selector}).obstacle(Node("a", {"a": "1"}, {})) is None) is suits


@pytest.mark.parametrize(
    ("effect", "toleration", "suits"),
    [
        ("PreferNoSchedule", {"key": "other"}, True),
        ("NoExecute", {"key": "other", "operator": "Exists"}, False),
        ("NoSchedule", {"operator": "Exists"}, True),
        ("NoSchedule", {"key": "k", "value": "v"}, True),
        ("NoSchedule", {"key": "k"}, False),
        ("NoSchedule", {"key": "k", "operator": "Exists", "effect": "NoExecute"}, False),
    ],
)
def test_taints(effect, toleration, suits):
    node = Node("a", {}, {}, taints=[{"key": "k", "value": "v", "effect": effect}])
    obstacle = read_needs({"tolerations": [toleration]}).obstacle(node)
    assert obstacle == (None if suits else f"has the untolerated taint k=v:{effect}")


def test_a_bare_node_has_its_capacity_and_is_not_ready():
    node = read_node({"metadata": {"name": "a"}, "status": {"capacity": {"cpu": "2"}}})
    assert (node.allocatable, node.usable) == ({"cpu": 2000}, False)
