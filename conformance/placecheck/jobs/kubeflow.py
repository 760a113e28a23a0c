"""What Kubeflow's kinds of job have in common: replica specs by type."""

from collections.abc import Sequence

from placecheck.jobs.base import MULTIKUEUE, JobKind, Role, tally, with_condition
from placecheck.jobs.templates import Scope, Template
from placecheck.kube import shapes
from placecheck.kube.objects import Obj, Objects, dig

REPLICA_INDEX = "training.kubeflow.org/replica-index"
REPLICA_TYPE = "training.kubeflow.org/replica-type"
TRAINING_MANAGERS = ("kubeflow.org/training-operator", MULTIKUEUE)


def kubeflow_shape(field: str, more: Obj) -> shapes.Shape:
    replicas = {"*": {"replicas": shapes.count, "template!": shapes.POD_TEMPLATE}}
    run_policy = {"suspend": bool, "schedulingPolicy": {"priorityClass": str}}
    status = {"conditions": shapes.CONDITIONS, "replicaStatuses": {"*": {"active": int}}}
    return {"spec!": {f"{field}!": replicas, "runPolicy": run_policy, **more}, "status": status}


def training_schema(kind: str, field: str) -> shapes.Schema:
    """Of a kind of the training operator's, which has its replica specs in this field."""
    return shapes.Schema(kind, ("kubeflow.org/v1",), f"{kind.lower()}s", True, kubeflow_shape(field, {}))


def master_and_workers(workers: Template, count: int, master: Template | None, scope: Scope, container: str) -> Obj:
    """The replica specs of one master and `count` workers. The master's fields are laid over theirs."""
    return {
        "Master": {"replicas": 1, "template": workers.but(master, leads=True).render(scope, container)},
        "Worker": {"replicas": count, "template": workers.render(scope, container)},
    }


class KubeflowJob(JobKind):
    suspend_path = ("spec", "runPolicy", "suspend")
    done = "Succeeded"
    rank_labels = (REPLICA_INDEX,)
    manager_path = ("spec", "runPolicy", "managedBy")
    counts_pending_pods = False
    specs_field: str
    replica_types: tuple[str, ...]

    def roles(self, job: Obj, objects: Objects) -> list[Role]:
        specs = job["spec"][self.specs_field]
        by_role = {name.lower(): specs[name] for name in self.replica_types if name in specs}
        return [
            Role(name, spec.get("replicas", 1), spec["template"], {REPLICA_TYPE: name}, index_label=REPLICA_INDEX)
            for name, spec in by_role.items()
        ]

    def progress(self, job: Obj, roles: Sequence[Role], pods: Sequence[Obj]) -> Obj:
        types = {name.lower(): name for name in self.replica_types}
        active = {types[role.name]: {"active": len(tally(role, roles, pods)[0])} for role in roles}
        return {"replicaStatuses": active}

    def readiness(self, job: Obj, roles: Sequence[Role], pods: Sequence[Obj], now: float, *, ready: bool) -> Obj:
        return with_condition(job, "Running", ready, now)

    def is_active(self, job: Obj) -> bool:
        return any(each.get("active") for each in dig(job, "status", "replicaStatuses", default={}).values())

    def resized(self, job: Obj, count: int) -> Obj:
        return {"spec": {self.specs_field: {"Worker": {"replicas": count}}}}

    def priority_class(self, job: Obj, roles: Sequence[Role]) -> str | None:
        stated: str | None = dig(job, "spec", "runPolicy", "schedulingPolicy", "priorityClass")
        return stated or super().priority_class(job, roles)
