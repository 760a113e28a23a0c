"""What KubeRay's kinds have in common: a cluster of one head and groups of workers.

Source: https://docs.ray.io/en/latest/cluster/kubernetes/user-guides/config.html
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from placecheck.errors import FieldError, InputError, UnsupportedError
from placecheck.jobs import ray_validation
from placecheck.jobs.base import MULTIKUEUE, JobKind, Role, patch_at
from placecheck.jobs.section import Positive
from placecheck.jobs.templates import Scope, Template
from placecheck.kube import shapes
from placecheck.kube.objects import Obj, Objects, dig, key_of, labels_of, merged
from placecheck.kube.pods import has_succeeded
from placecheck.model.fields import Count, Name

API_VERSIONS = ("ray.io/v1", "ray.io/v1alpha1")
HEAD = "head"
AUTOSCALER = "autoscaler"
NODE_TYPE = "ray.io/node-type"
GROUP = "ray.io/group"
REPLICA_INDEX = "ray.io/worker-group-replica-index"
HOST_INDEX = "ray.io/replica-host-index"

_GROUP_DEFAULTS = {"replicas": 0, "minReplicas": 0, "maxReplicas": 2**31 - 1, "numOfHosts": 1}
CLUSTER_DEFAULTS = {"workerGroupSpecs": [_GROUP_DEFAULTS]}
# Where this is left out, Kueue's webhook makes it null, which KubeRay's CRDs refuse.
_NO_PARAMETERS: Obj = {"rayStartParams": {}}
_GROUP_SHAPE = {"groupName!": str, "suspend": bool, "template!": shapes.POD_TEMPLATE}
CLUSTER_SPEC = {
    "headGroupSpec!": {"template!": shapes.POD_TEMPLATE},
    "workerGroupSpecs": [_GROUP_SHAPE | dict.fromkeys(_GROUP_DEFAULTS, shapes.count)],
    "enableInTreeAutoscaling": bool,
    "autoscalerOptions": {"resources": shapes.RESOURCES, "version": str},
    "gcsFaultToleranceOptions": {},
    "suspend": bool,
}


def added_container(name: str, cpu: str, memory: str) -> Obj:
    """One that KubeRay adds to a pod, with limits that equal its requests."""
    amounts = {"cpu": cpu, "memory": memory}
    return {"name": name, "image": "pause", "resources": {"requests": amounts, "limits": amounts}}


def with_container(template: Obj, container: Obj, field: str = "containers") -> Obj:
    return merged(template, {"spec": {field: [*template["spec"].get(field, ()), container]}})


def autoscales(cluster: Obj) -> bool:
    return bool(cluster.get("enableInTreeAutoscaling"))


def worker_groups(cluster: Obj) -> list[Obj]:
    """Those of a cluster's spec, with the defaults of the CRD."""
    return [_GROUP_DEFAULTS | group for group in cluster.get("workerGroupSpecs", ())]


def head_role(cluster: Obj) -> Role:
    """Ray's autoscaler runs beside the head, in a container that the template does not list."""
    template = cluster["headGroupSpec"]["template"]
    if autoscales(cluster):
        sidecar = added_container(AUTOSCALER, "500m", "512Mi")
        resources = dig(cluster, "autoscalerOptions", "resources", default=sidecar["resources"])
        template = with_container(template, sidecar | {"resources": resources})
    return Role(HEAD, 1, template, {NODE_TYPE: "head", GROUP: "headgroup"})


def worker_role(group: Obj) -> Role:
    """As a scheduler reads it: by `replicas` alone, and without ranks. Each replica has a pod for each host."""
    count = group["replicas"] * max(group["numOfHosts"], 1)
    return Role(group["groupName"].lower(), count, group["template"], {NODE_TYPE: "worker", GROUP: group["groupName"]})


def _operated_worker_role(group: Obj) -> Role:
    """KubeRay keeps a group within its bounds, numbers its pods, and has each wait for the head as it starts."""
    within_bounds = max(group["minReplicas"], min(group["replicas"], group["maxReplicas"]))
    replicas = 0 if group.get("suspend") else within_bounds
    template = with_container(group["template"], added_container("wait-gcs-ready", "200m", "256Mi"), "initContainers")
    role = replace(worker_role(group | {"replicas": replicas}), template=template)
    if group["numOfHosts"] > 1:
        return replace(role, index_label=HOST_INDEX, child_label=REPLICA_INDEX, children=replicas)
    return replace(role, index_label=REPLICA_INDEX)


def _replica_of(pod: Obj) -> tuple[str, str] | None:
    """For one of the several hosts of a replica, its group and that replica's index."""
    labels = labels_of(pod)
    return (labels[GROUP], labels[REPLICA_INDEX]) if {GROUP, REPLICA_INDEX, HOST_INDEX} <= labels.keys() else None


class RayKind(JobKind):
    # Where the job has the spec of its cluster.
    cluster_path: tuple[str, ...]
    rank_labels = (REPLICA_INDEX, HOST_INDEX)
    # Its CRDs accept no third name. Without an admission check for MultiKueue, that one means nothing to Kueue.
    managers = ("ray.io/kuberay-operator", MULTIKUEUE)
    counts_pending_pods = False

    def cluster_spec(self, job: Obj) -> Obj:
        spec: Obj = dig(job, *self.cluster_path, default={})
        return spec

    def roles(self, job: Obj, objects: Objects) -> list[Role]:
        cluster = self.cluster_spec(job)
        return [head_role(cluster), *map(worker_role, worker_groups(cluster))]

    def operated_roles(self, job: Obj, objects: Objects) -> list[Role]:
        cluster = self.cluster_spec(job)
        return [head_role(cluster), *map(_operated_worker_role, worker_groups(cluster))]

    def objections(self, job: Obj) -> Iterator[str]:
        """KubeRay's own."""
        yield from ray_validation.to_name(job)
        if cluster := self.cluster_spec(job):
            yield from ray_validation.to_cluster(job, cluster, worker_groups(cluster))

    def why_invalid(self, job: Obj) -> str | None:
        return next(self.objections(job), None)

    def lacks_start_parameters(self, job: Obj) -> bool:
        """Whether the head or a group leaves out the field that Kueue's webhook then makes null."""
        cluster = self.cluster_spec(job)
        groups = (cluster["headGroupSpec"], *worker_groups(cluster)) if cluster else ()
        return any(group.get("rayStartParams") is None for group in groups)

    def taken_along(self, lost: Sequence[Obj], pods: Sequence[Obj]) -> list[Obj]:
        """The hosts of a replica come and go together."""
        broken = set(filter(None, map(_replica_of, lost)))
        return [pod for pod in pods if _replica_of(pod) in broken]

    def is_done_for_good(self, pod: Obj) -> bool:
        return self.decides(pod) and has_succeeded(pod)

    def decides(self, pod: Obj) -> bool:
        """Ray's own pods only serve."""
        return False

    def check_real_resize(self, job: Obj, resized: Obj) -> None:
        before, after = (sum(role.count for role in self.roles(each, Objects())) for each in (job, resized))
        if autoscales(self.cluster_spec(job)) and after < before:
            raise UnsupportedError(
                f"real KubeRay deletes only those workers of {key_of(job)} that Ray's autoscaler names"
            )

    def resized(self, job: Obj, count: int) -> Obj:
        groups = worker_groups(self.cluster_spec(job))
        if not groups:
            raise InputError(f"{key_of(job)} has no worker group to resize")
        return self._with_replicas(job, groups[0]["groupName"].lower(), count)

    def shrunk(self, job: Obj, role: str, had: int, count: int) -> Obj:
        """Whole replicas go."""
        groups = {group["groupName"].lower(): group for group in worker_groups(self.cluster_spec(job))}
        return self._with_replicas(job, role, max(1, count * groups[role]["replicas"] // had)) if role in groups else {}

    def _with_replicas(self, job: Obj, role: str, replicas: int) -> Obj:
        groups = [
            group | {"replicas": replicas} if group["groupName"].lower() == role else group
            for group in self.cluster_spec(job)["workerGroupSpecs"]
        ]
        return patch_at((*self.cluster_path, "workerGroupSpecs"), groups)


class WorkerGroup(Template):
    workers: Count = Field(1, description="Its `replicas`.")
    num_of_hosts: Positive = Field(1, description="How many pods each replica has.")


class RayFields(WorkerGroup):
    """What the shorthand of all three kinds has."""

    head: Template | None = Field(None, description="The head's own template fields.")
    worker_groups: Annotated[dict[Name, WorkerGroup], Field(max_length=100)] | None = Field(
        None, description="Its worker groups by name, each a pod set, in place of the one named worker."
    )
    elastic: bool = Field(False, description="Whether it may be resized while it runs.")
    autoscaling: bool = Field(False, description="Whether Ray's autoscaler runs beside the head.")

    def cluster_spec(self, scope: Scope) -> Obj:
        if self.worker_groups is not None:
            for field in sorted(self.model_fields_set & {"workers", "num_of_hosts"}):
                alias = type(self).model_fields[field].alias or field
                raise FieldError((alias,), "cannot stand beside `workerGroups`; give it to each group")
        only = WorkerGroup.model_construct(workers=self.workers, num_of_hosts=self.num_of_hosts)
        groups = {"worker": only} if self.worker_groups is None else self.worker_groups
        spec: dict[str, Any] = {
            "headGroupSpec": {**_NO_PARAMETERS, "template": self.but(self.head, leads=True, works=False).render(scope)},
            "workerGroupSpecs": [self._group_spec(name, own, scope) for name, own in groups.items()],
        }
        return spec | ({"enableInTreeAutoscaling": True} if self.autoscaling else {})

    def _group_spec(self, name: str, own: WorkerGroup, scope: Scope) -> Obj:
        sizes = _GROUP_DEFAULTS | {"replicas": own.workers, "numOfHosts": own.num_of_hosts}
        return {"groupName": name, **sizes, **_NO_PARAMETERS, "template": self.but(own).render(scope)}
