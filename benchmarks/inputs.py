"""The clusters that the benchmarks read: 16 nodes to a rack and 16 racks to a block."""

from collections.abc import Iterator
from typing import NamedTuple

from placecheck.kube.nodes import HOSTNAME
from placecheck.kube.objects import Obj
from placecheck.model.observation import Placement
from placecheck.systems.kueue import assignment, names

BLOCK, RACK = "example.com/block", "example.com/rack"
INDEX = "batch.kubernetes.io/job-completion-index"
WIDTH = 16
ALLOCATABLE = {"cpu": "96", "memory": "384Gi", "nvidia.com/gpu": "8", "pods": "110"}
WHOLE_NODE = {"cpu": "96", "nvidia.com/gpu": "8"}
CREATED = "2026-01-01T00:00:00Z"


class Size(NamedTuple):
    nodes: int
    # Jobs that fit, and the pods of each. A pod takes a whole node.
    jobs: int
    pods: int
    # Jobs that ask for more than a rack holds, each for another number of pods.
    waiting: int = 0


def _object(api_version: str, kind: str, name: str, metadata: Obj | None = None, **rest: Obj) -> Obj:
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name, **(metadata or {})}, **rest}


def _true(*conditions: str) -> list[Obj]:
    return [{"type": name, "status": "True"} for name in conditions]


def nodes(count: int) -> Iterator[Obj]:
    for number in range(count):
        name = f"node-{number}"
        labels = {"pool": "tas", BLOCK: f"block-{number // WIDTH**2}", RACK: f"rack-{number // WIDTH}", HOSTNAME: name}
        status = {"allocatable": dict(ALLOCATABLE), "conditions": _true("Ready")}
        yield _object("v1", "Node", name, {"labels": labels}, status=status)


def queues() -> Iterator[Obj]:
    quotas = [{"name": name, "nominalQuota": "1G"} for name in WHOLE_NODE]
    group = {"coveredResources": list(WHOLE_NODE), "flavors": [{"name": "tas", "resources": quotas}]}
    homes = {"LocalQueue": {"namespace": "default"}}
    specs: dict[str, Obj] = {
        "Topology": {"levels": [{"nodeLabel": level} for level in (BLOCK, RACK, HOSTNAME)]},
        "ResourceFlavor": {"nodeLabels": {"pool": "tas"}, "topologyName": "tas"},
        "ClusterQueue": {"namespaceSelector": {}, "resourceGroups": [group]},
        "LocalQueue": {"clusterQueue": "tas"},
    }
    return (_object(names.API_VERSION, kind, "tas", homes.get(kind), spec=spec) for kind, spec in specs.items())


def pod_spec() -> Obj:
    container = {"name": "main", "image": "pause", "resources": {"limits": dict(WHOLE_NODE)}}
    return {"restartPolicy": "Never", "containers": [container]}


def _job(name: str, pods: int, wish: str) -> Obj:
    template = {"metadata": {"annotations": {wish: RACK}}, "spec": pod_spec()}
    spec = {"parallelism": pods, "completions": pods, "completionMode": "Indexed", "template": template}
    return _object("batch/v1", "Job", name, {"labels": {names.QUEUE_NAME: "tas"}}, spec=spec)


def manifests(size: Size) -> list[Obj]:
    """For `place`: an empty cluster and new jobs. Those that fit prefer a rack."""
    waiting = (_job(f"wide-{number}", WIDTH + 1 + number, names.REQUIRED) for number in range(size.waiting))
    fitting = (_job(f"job-{number}", size.pods, names.PREFERRED) for number in range(size.jobs))
    return [*nodes(size.nodes), *queues(), *waiting, *fitting]


def workload(name: str, pods: int, mode: str, status: Obj) -> Obj:
    request = {mode: RACK, "podIndexLabel": INDEX}
    pod_set = {"name": "main", "count": pods, "template": {"spec": pod_spec()}, "topologyRequest": request}
    metadata = {"namespace": "default", "uid": name, "creationTimestamp": CREATED}
    spec = {"queueName": "tas", "podSets": [pod_set]}
    return _object(names.API_VERSION, "Workload", name, metadata, spec=spec, status=status)


def _running(name: str, hosts: list[str]) -> Iterator[Obj]:
    given = {
        "name": "main",
        "count": len(hosts),
        "flavors": dict.fromkeys(WHOLE_NODE, "tas"),
        "resourceUsage": {resource: str(int(value) * len(hosts)) for resource, value in WHOLE_NODE.items()},
        "topologyAssignment": assignment.encode(Placement((HOSTNAME,), tuple(((host,), 1) for host in hosts))),
    }
    admission = {"clusterQueue": "tas", "podSetAssignments": [given]}
    status = {"conditions": _true("QuotaReserved", "Admitted"), "admission": admission}
    yield workload(name, len(hosts), "preferred", status)
    for rank, host in enumerate(hosts):
        metadata = {
            "creationTimestamp": CREATED,
            "labels": {names.POD_SET: "main", INDEX: str(rank)},
            "annotations": {names.WORKLOAD: name, names.PREFERRED: RACK},
        }
        spec = pod_spec() | {"nodeName": host, "nodeSelector": {HOSTNAME: host}}
        yield _object("v1", "Pod", f"{name}-{rank}", metadata, spec=spec, status={"phase": "Running"})


def dump(size: Size) -> list[Obj]:
    """For `audit`, and for `place` on a busy cluster: running jobs with their pods, and Workloads that wait.

    The jobs lie end to end, so some straddle two racks, and `preferred-level` has to search for a better place.
    """
    objects = [*nodes(size.nodes), *queues()]
    for number in range(size.jobs):
        objects += _running(f"job-{number}", [f"node-{number * size.pods + rank}" for rank in range(size.pods)])
    refusal = {"type": "QuotaReserved", "status": "False", "message": "topology allows to fit only 16 pods"}
    for number in range(size.waiting):
        objects.append(workload(f"wide-{number}", WIDTH + 1 + number, "required", {"conditions": [refusal]}))
    return objects


def churn(jobs: int) -> str:
    """A scenario on 64 nodes with a step for each job's arrival, and one for its end after five more have come."""
    steps = []
    for number in range(jobs):
        steps.append(f"- submit: {{job: job-{number}, pods: 2, required: rack}}\n")
        if number >= 5:
            steps.append(f"- finish: job-{number - 5}\n")
    return f"name: Churn\ncluster: {{levels: {{rack: 4, host: {WIDTH}}}, node: {{cpu: 1}}}}\nsteps:\n{''.join(steps)}"
