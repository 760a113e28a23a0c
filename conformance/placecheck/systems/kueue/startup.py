"""The configuration with which placecheck starts Kueue, and what Kueue says as it starts."""

import json
import re

from placecheck.kube.objects import Obj
from placecheck.model.steps import Settings

FRAMEWORKS = {
    "Job": "batch/job",
    "MPIJob": "kubeflow.org/mpijob",
    "PyTorchJob": "kubeflow.org/pytorchjob",
    "JobSet": "jobset.x-k8s.io/jobset",
    "TrainJob": "trainer.kubeflow.org/trainjob",
    "LeaderWorkerSet": "leaderworkerset.x-k8s.io/leaderworkerset",
    "Pod": "pod",
}
# Kueue's own default is one worker for each kind, which no installation uses.
_WORKERS = {"Job.batch": 5, "Pod": 5, "Workload.kueue.x-k8s.io": 10, "ClusterQueue.kueue.x-k8s.io": 5}


def configuration(settings: Settings) -> Obj:
    defaults = {
        "apiVersion": "config.kueue.x-k8s.io/v1beta2",
        "controller": {"groupKindConcurrency": _WORKERS},
        "clientConnection": {"qps": 1000, "burst": 2000},
    }
    enforced = {
        "kind": "Configuration",
        "leaderElection": {"leaderElect": False},
        "integrations": {"frameworks": list(FRAMEWORKS.values())},
        "featureGates": dict(settings.gates),
    }
    return defaults | settings.config | enforced


def version_and_gates(log: str) -> tuple[str | None, dict[str, bool]]:
    version, gates = re.search(r'"gitVersion": ?"([^"]*)"', log), re.search(r'"featureGates": ?(\{[^{}]*\})', log)
    return version[1] if version else None, json.loads(gates[1]) if gates else {}


def refused_gate(log: str) -> str | None:
    gate = re.search(r"(?:unrecognized feature gate:|cannot set feature gate) (\w+)", log)
    return gate[1] if gate else None
