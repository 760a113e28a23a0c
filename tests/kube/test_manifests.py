import re

import pytest

from placecheck.errors import InputError
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import key_of
from placecheck.systems.kueue.schemas import SCHEMAS

NODE = "apiVersion: v1\nkind: Node\nmetadata:\n  name: a\n"
POD = "apiVersion: v1\nkind: Pod\nmetadata: {generateName: p-}\nspec:\n  containers: [{name: c}]\n"


@pytest.fixture
def read(tmp_path, monkeypatch):
    def read(text):
        (tmp_path / "m.yaml").write_text(text)
        return Manifests(SCHEMAS).read(["m.yaml"])

    monkeypatch.chdir(tmp_path)
    return read


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ('{"apiVersion": "v1", "kind": "NodeList", "items": [{"metadata": {"name": "a"}}]}', ["Node a"]),
        ("apiVersion: v1\nkind: List\nitems:\n", []),
        ("kind: list\nitems: [{apiVersion: v1, kind: Node, metadata: {name: a}}]", ["Node a"]),
        (f"---\n---\n{POD}---\n{POD}", ["Pod p-1", "Pod p-2"]),
        (f"{NODE}  labels:\n  namespace: ignored\nspec: null", ["Node a"]),
        (f"{POD}  ephemeralContainers: []\n  resourceClaims: []\n  priority: 1\n  hostname: h", ["Pod p-1"]),
    ],
)
def test_forms_of_input(read, text, names):
    assert [str(key_of(obj)) for obj in read(text).objects] == names


@pytest.mark.parametrize(
    ("version", "kind"),
    [("batch/v1", "CronJob"), ("batch.volcano.sh/v1alpha1", "Job"), ("longhorn.io/v1", "Node"), ("v1", "PodTemplate")],
)
def test_other_kinds_are_set_aside(read, version, kind):
    manifests = read(f"apiVersion: {version}\nkind: {kind}")
    assert (manifests.objects, len(manifests.others)) == ([], 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{NODE}  labels: {{gpu: yes}}", "5: metadata.labels.gpu: expected text, not true; put it in quotes"),
        (f"{NODE}  lables: {{}}", "5: metadata.lables: unknown field 'lables'; did you mean 'labels'?"),
        (f"{POD}  nodeSelctor: {{}}", "6: spec.nodeSelctor: unknown field 'nodeSelctor'; did you mean 'nodeSelector'?"),
        (f"{POD}  node_selector: {{}}", "did you mean 'nodeSelector'?"),
        (f"{POD}  toleration: []", "did you mean 'tolerations'?"),
        (f"{NODE}status: {{capacity: {{memory: 1GB}}}}", "5: status.capacity.memory: '1GB' is not a quantity"),
        (f"{NODE}status: {{capacity: {{cpu: -1}}}}", "not negative"),
        (f"{NODE}spec: {{taints: [{{key: k, effect: NoSchedul}}]}}", "did you mean 'NoSchedule'?"),
        (f"{NODE}---\n{NODE}", "9: metadata.name: Node a is given twice"),
        (NODE.replace("Node", "node"), "2: kind: unknown kind 'node'; did you mean 'Node'?"),
        ("apiVersion: v1\nkind: Job", "1: apiVersion: unknown version of Job 'v1'; choose from batch/v1"),
        ("apiVersion: kueue.k8s.io/v1beta2\nkind: Cohort", "did you mean 'kueue.x-k8s.io/v1beta2'?"),
        ("apiVersion: v1\nkind: Node", "1: metadata.name: this field is required"),
        ("hello", "1: expected a Kubernetes object, not 'hello'"),
    ],
)
def test_a_mistake_is_named(read, text, message):
    with pytest.raises(InputError, match=rf"^m\.yaml:.*{re.escape(message)}"):
        read(text)


def test_a_directory_is_read_in_order_of_name(tmp_path):
    for name in ("b.yml", "a.yaml", "c.txt"):
        (tmp_path / name).write_text(NODE.replace("name: a", f"name: {name}"))
    assert [key_of(obj).name for obj in Manifests(SCHEMAS).read([tmp_path]).objects] == ["a.yaml", "b.yml"]
