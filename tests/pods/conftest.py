"""Small inputs of `place`, on two nodes of 4 CPUs. Only b has the label `sandbox`."""

import json
from dataclasses import dataclass

import pytest
import yaml
from click.testing import CliRunner

from placecheck.cli import main

NODE = """
apiVersion: v1
kind: Node
metadata: {name: %s, labels: {kubernetes.io/hostname: %s, pool: main%s}}
status: {allocatable: {cpu: 4, memory: 16Gi, pods: 20}, conditions: [{type: Ready, status: "True"}]}
"""
QUEUES = """
{apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: hosts},
 spec: {levels: [{nodeLabel: kubernetes.io/hostname}]}}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: tas},
 spec: {nodeLabels: {pool: main}, topologyName: hosts}}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: main},
 spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu],
        flavors: [{name: tas, resources: [{name: cpu, nominalQuota: 100}]}]}]}}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: main}, spec: {clusterQueue: main}}
"""


@dataclass
class Answer:
    code: int
    warnings: str
    state: str = ""
    hosts: dict | None = None


@pytest.fixture
def place():
    """Places the job `train`, whose pods ask for `cpu` and have `spec` too, after the `others`. All are YAML."""

    def run(spec="{}", *others, pods=1, cpu=1, system="kueue", kind="Job", options=()):
        container = {"name": "main", "image": "pause", "resources": {"requests": {"cpu": cpu}}}
        pod = {"containers": [container], "restartPolicy": "Never", **yaml.safe_load(spec)}
        metadata = {"name": "train"}
        if system == "kueue":
            metadata["labels"] = {"kueue.x-k8s.io/queue-name": "main"}
        if system == "koordinator":
            pod["schedulerName"] = "koord-scheduler"
        template = {"metadata": {"labels": {"app": "train"}}, "spec": pod}
        job = {"apiVersion": "batch/v1", "kind": "Job", "spec": {"parallelism": pods, "template": template}}
        own = job if kind == "Job" else {"apiVersion": "v1", "kind": "Pod", "spec": pod}
        nodes = NODE % ("a", "a", ""), NODE % ("b", "b", ", sandbox: 'yes'")
        documents = [*nodes, QUEUES if system == "kueue" else "", *others, json.dumps(own | {"metadata": metadata})]
        words = ["place", "-", "-o", "json", "--system", system, *map(str, options)]
        result = CliRunner().invoke(main, words, input="\n---\n".join(documents), catch_exceptions=False)
        if result.exit_code:
            return Answer(result.exit_code, result.stderr)
        (train,) = json.loads(result.stdout)["jobs"]
        domains = [domain for each in train.get("podSets", ()) for domain in each.get("domains", ())]
        said = result.stderr + "\n".join(train.get("caveats", ()))
        return Answer(0, said, train["state"], {each["values"][-1]: each["count"] for each in domains})

    return run
