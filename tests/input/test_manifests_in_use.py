"""Manifests as tools print them and people write them give the answer of clean ones, or a message with the cause."""

import gzip
import json
from pathlib import Path

import pytest
import yaml

from placecheck.kube.writing import yaml_stream

CLEAN = {"train": {"a": 2, "b": 1}}
DUMP = Path(__file__).parents[1] / "judge/dumps/8471-launcher-as-worker-ranks.v0.19.2.yaml.gz"
UNRELATED = """\
---
# Source: chart/templates/off.yaml
---
# Source: chart/templates/config.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: train
  creationTimestamp: null
  annotations: {"helm.sh/hook": test}
data:
  script: |
    ---
    {{ not a template }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: train}
spec: {replicas: 3}
---
"""
TRAIN_JOB = """\
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata: {name: torch}
spec: {template: {spec: {replicatedJobs: [{name: node, template: {spec: {template: {spec: {containers: [{}]}}}}}]}}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: tune, labels: {kueue.x-k8s.io/queue-name: main}}
spec: {runtimeRef: {name: troch}}
"""


def test_the_output_of_helm_template(cluster, placed):
    assert placed(UNRELATED + cluster.replace("---\n", "---\n# Source: chart/templates/a.yaml\n")) == CLEAN


@pytest.mark.parametrize("printed", [json.dumps, lambda data: yaml_stream([data])], ids=["json", "yaml"])
def test_the_output_of_kubectl_get(cluster, placed, printed):
    nodes, *rest = yaml.safe_load_all(cluster)
    fields = {"f:status": {"f:conditions": {".": {}, 'k:{"type":"Ready"}': {".": {}, "f:status": {}}}}}
    for number, obj in enumerate(items := [*nodes["items"], *rest]):
        obj["metadata"] |= {
            "uid": f"0-{number}",
            "resourceVersion": "12",
            "creationTimestamp": "2026-01-01T00:00:00Z",
            "annotations": {"kubectl.kubernetes.io/last-applied-configuration": json.dumps(obj) + "\n"},
            "managedFields": [{"manager": "kubelet", "fieldsType": "FieldsV1", "fieldsV1": fields}],
        }
    listed = {"apiVersion": "v1", "items": items, "kind": "List", "metadata": {"resourceVersion": ""}}
    assert placed(printed(listed)) == CLEAN


def test_a_list_that_is_cut_short(cli):
    result = cli("place", "-", text="apiVersion: v1\nitems:\n- apiVersion: v1\n  kind: Node\n")
    assert (result.exit_code, "is the file cut short?" in result.stderr) == (2, True)


def test_directories(cli, here, cluster, placed):
    (here / "top/in.yaml").mkdir(parents=True)
    assert "top: holds no file that ends in .yaml, .yml, .json; directories" in cli("audit", "top").stderr
    for number, document in enumerate(yaml.safe_load_all(cluster)):
        (here / f"top/{number}{('.yaml', '.yml', '.json')[number % 3]}").write_text(json.dumps(document))
    (here / "top/README.md").write_text("# Not: [manifests")
    assert placed(None, "top") == CLEAN


def test_generated_names(cluster, placed):
    text = cluster.replace("name: train", "generateName: train-")
    assert placed(f"{text}---\n{text.split('---')[-1]}") == {"train-1": {"a": 2, "b": 1}, "train-2": "pending"}


@pytest.mark.parametrize("half", ["0.5", ".5", "500m", '"0.5"', "5e-1", '"5E-1"', "500000u", "+0.50", '"0.0005k"'])
def test_spellings_of_half_a_cpu(cluster, placed, half):
    text = cluster.replace("{cpu: 1}", f"{{cpu: {half}}}").replace(": 3", ": 7")
    assert placed(text) == {"train": {"a": 4, "b": 3}}


@pytest.mark.parametrize("size", ["1Gi", "1024Mi", "1073741824", "1.073741824e9", "1.073741824G", "0x40000000"])
def test_spellings_of_a_gibibyte(cluster, placed, size):
    """Two pods fill a node to the byte."""
    text = cluster.replace("memory: 8Gi", f"memory: {size}").replace("{cpu: 1}", "{memory: 512Mi}")
    assert (
        placed(text.replace("[cpu]", "[memory]").replace("cpu, nominalQuota: 100", "memory, nominalQuota: 1e12"))
        == CLEAN
    )


@pytest.mark.parametrize("value", ["01", "no", "y", "1e3", "1.10", "true"])
def test_an_unquoted_label_value(cli, cluster, placed, value):
    result = cli("place", "-", text=cluster.replace("rack: r2", f"rack: {value}"))
    assert result.exit_code == 2
    assert result.stderr.startswith("placecheck: <stdin>:22: items[2].metadata.labels.example.com/rack: expected text")
    assert result.stderr.endswith("; put it in quotes\n")
    assert placed(cluster.replace("rack: r1", f'rack: "{value}"')) == CLEAN


@pytest.mark.parametrize(("value", "status"), [("01", 2), ("no", 2), ("1234e567", 0), ("08", 0), ("n", 0)])
@pytest.mark.parametrize("command", ["audit", "decode"])
def test_a_dump_may_leave_unquoted_only_what_yaml_libraries_do(cli, command, value, status):
    more = f"\n---\n{{apiVersion: v1, kind: Namespace, metadata: {{name: x, labels: {{a: {value}}}}}}}"
    result = cli(command, "-", text=gzip.decompress(DUMP.read_bytes()).decode() + more)
    assert (result.exit_code, "put it in quotes" in result.stderr) == (status, bool(status))


def test_an_object_that_is_given_twice(cli):
    message = "cluster.yaml:7: items[0].metadata.name: Node a is given twice, first at cluster.yaml:7"
    assert cli("place", "cluster.yaml", "cluster.yaml").stderr == f"placecheck: {message}\n"


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("queue-name: main", "queue-name: mian", 60, "Job train names the LocalQueue 'mian', {}; did you mean 'main'?"),
        ("Queue: main", "Queue: mein", 54, "LocalQueue main names the ClusterQueue 'mein', {}; did you mean 'main'?"),
        ("- name: tas", "- name: ts", 48, "ClusterQueue main names the ResourceFlavor 'ts', {}; did you mean 'tas'?"),
        ("Name: racks", "Name: rack", 38, "ResourceFlavor tas names the Topology 'rack', {}; did you mean 'racks'?"),
        ("queue-name: main", "queue-name: other", 60, "Job train names the LocalQueue 'other', {}"),
        (
            "name: train",
            "name: train\n  namespace: team",
            61,
            "Job team/train names the LocalQueue 'main', {}; there is one in namespace 'default', not in 'team'",
        ),
    ],
)
def test_a_name_that_leads_nowhere_is_pointed_at_and_the_job_waits(cli, here, cluster, old, new, line, message):
    (here / "f.yaml").write_text(cluster.replace(old, new))
    result = cli("place", "-o", "json", "f.yaml")
    assert result.stderr == f"placecheck: f.yaml:{line}: {message.format('which is not in the input')}\n"
    assert (result.exit_code, json.loads(result.stdout)["jobs"][0]["state"]) == (0, "pending")


def test_a_missing_runtime(cli):
    result = cli("place", "cluster.yaml", "-", text=TRAIN_JOB)
    assert result.stderr == (
        "placecheck: <stdin>:10: TrainJob tune names the ClusterTrainingRuntime 'troch', which is not in the input; "
        "did you mean 'torch'?\n"
    )
    assert (result.exit_code, "TrainJob tune: rejected" in result.stdout) == (0, True)


def test_a_job_that_waits_for_room_gets_no_warning(cli, cluster):
    result = cli("place", "-", text=cluster.replace(": 3", ": 5"))
    assert (result.exit_code, result.stderr, result.stdout.splitlines()[0]) == (0, "", "Job train: pending")


def test_many_missing_objects_are_counted(cli, cluster):
    job = cluster.split("---")[-1]
    jobs = "---".join(job.replace("train", f"j{n}").replace("name: main}", f"name: q{n % 12}}}") for n in range(24))
    lines = cli("place", "cluster.yaml", "-", text=jobs).stderr.splitlines()
    assert lines[10:] == ["placecheck: 2 more objects are named that are not in the input"]


def test_a_count_that_would_fill_the_memory(cli, cluster, placed):
    """Kueue needs no pods to refuse a job. Koordinator does, and each replica of a LeaderWorkerSet is a gang."""
    many = cluster.replace(": 3", ": 2000000000").replace("Indexed", "NonIndexed")
    assert placed(many) == {"train": "pending"}
    text = (Path(__file__).parents[1] / "koordinator/cluster.yaml").read_text().replace(": 3", ": 2000000000")
    result = cli("place", "--system=koordinator", "-", text=text.replace("Indexed", "NonIndexed"))
    assert (result.exit_code, "has more than the limit of 1,000,000 pods" in result.stderr) == (2, True)
    text = "apiVersion: leaderworkerset.x-k8s.io/v1\nkind: LeaderWorkerSet\nspec:\n  replicas: 50001\n"
    result = cli("place", "-", text=f"{text}  leaderWorkerTemplate: {{}}")
    assert result.stderr == "placecheck: <stdin>:4: spec.replicas: more than the limit of 50,000 replicas\n"
