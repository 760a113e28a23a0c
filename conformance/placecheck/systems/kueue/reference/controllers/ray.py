"""What Kueue counts and refuses of KubeRay's kinds, beyond what it does for every job."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from placecheck.jobs import KINDS
from placecheck.jobs.base import MULTIKUEUE, Role
from placecheck.jobs.ray import AUTOSCALER, HEAD, RayKind, autoscales, worker_groups
from placecheck.jobs.ray_validation import FAULT_TOLERANCE
from placecheck.kube.objects import Obj, annotations_of, dig, merged
from placecheck.kube.quantity import exact
from placecheck.model.steps import Settings
from placecheck.systems.kueue.gates import has_reached

RAY_KINDS = {name: kind for name, kind in KINDS.items() if isinstance(kind, RayKind)}
# What the Job requests that KubeRay runs to clean Redis, once a fault-tolerant cluster has gone.
_CLEANUP = {"cpu": "200m", "memory": "256Mi"}


def _with_room_for_cleanup(container: Obj) -> Obj:
    """Only requests are compared, so this hides the limits of a container that states nothing else."""
    requests = dig(container, "resources", "requests", default={})
    larger = {name: max(requests.get(name, 0), least, key=exact) for name, least in _CLEANUP.items()}
    return merged(container, {"resources": {"requests": larger}})


def as_counted(job: Obj, roles: Sequence[Role], settings: Settings) -> Sequence[Role]:
    """The roles of any job, with a Ray head as its Workload has it.

    Source: `BuildPodSets`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/jobs/raycluster/common.go
    """
    if job["kind"] not in RAY_KINDS:
        return roles
    cluster, (head, *others) = RAY_KINDS[job["kind"]].cluster_spec(job), roles
    containers = head.template["spec"]["containers"]
    if "gcsFaultToleranceOptions" in cluster or annotations_of(job).get(FAULT_TOLERANCE, "").lower() == "true":
        containers = [*map(_with_room_for_cleanup, containers[:1]), *containers[1:]]
    if autoscales(cluster) and not has_reached(settings, "v0.19.0"):
        containers = [each for each in containers if each.get("name") != AUTOSCALER]
    return [replace(head, template=merged(head.template, {"spec": {"containers": containers}})), *others]


def objections(job: Obj, most_pod_sets: int, *, elastic: bool) -> Iterator[str]:
    """A cluster must not outgrow its quota, nor outlast it.

    Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/tasks/run/rayjobs.md#d-limitations
    """
    cluster = RAY_KINDS[job["kind"]].cluster_spec(job)
    if job["kind"] == "RayJob":
        if bool(cluster) == bool(job["spec"].get("clusterSelector")):
            yield "a RayJob needs either a rayClusterSpec or a clusterSelector"
        if not job["spec"].get("shutdownAfterJobFinishes"):
            yield "a RayJob needs shutdownAfterJobFinishes: true"
    if autoscales(cluster) and not elastic:
        yield "only an elastic job can have enableInTreeAutoscaling"
    if autoscales(cluster) and job["kind"] == "RayCluster" and cluster.get("managedBy") == MULTIKUEUE:
        yield "a RayCluster that MultiKueue manages cannot have enableInTreeAutoscaling"
    group_names = [group["groupName"] for group in worker_groups(cluster)]
    if len(group_names) >= most_pod_sets:
        yield f"there can be at most {most_pod_sets - 1} worker groups"
    if HEAD in group_names:
        yield f"a worker group cannot be named {HEAD}"
