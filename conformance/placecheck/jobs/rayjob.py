"""KubeRay's RayJob: a cluster that lasts as long as one program, and a submitter that hands the program to it.

Source: https://docs.ray.io/en/latest/cluster/kubernetes/getting-started/rayjob-quick-start.html
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import ClassVar, Literal, get_args

from pydantic import Field

from placecheck.errors import FieldError, UnsupportedError
from placecheck.jobs import ray, ray_validation, raycluster
from placecheck.jobs.base import Role
from placecheck.jobs.section import JobSection, Outline
from placecheck.jobs.templates import Scope, Template
from placecheck.kube import shapes
from placecheck.kube.bystanders import is_ray_guest
from placecheck.kube.objects import Obj, Objects, dig, key_of, labels_of, merged, timestamp
from placecheck.model.fields import Name
from placecheck.model.protocols import Queueing

SubmissionMode = Literal["K8sJobMode", "SidecarMode", "HTTPMode", "InteractiveMode"]
SUBMITTER = "submitter"
_INVALID = "ValidationFailed"
_JOB_NAME = "batch.kubernetes.io/job-name"
_SUBMITTER_CONTAINER = {
    "name": "ray-job-submitter",
    "image": "pause",
    "resources": {"requests": {"cpu": "500m", "memory": "200Mi"}, "limits": {"cpu": "1", "memory": "1Gi"}},
}
_SUBMITTER_POD = {"spec": {"restartPolicy": "Never", "containers": [_SUBMITTER_CONTAINER]}}
_SPEC = {
    "rayClusterSpec": ray.CLUSTER_SPEC,
    "clusterSelector": shapes.TEXTS,
    "submissionMode": set(get_args(SubmissionMode)),
    "submitterPodTemplate": shapes.POD_TEMPLATE,
    "shutdownAfterJobFinishes": bool,
    "suspend": bool,
    **dict.fromkeys(ray_validation.JOB_NUMBERS, int),
}
_STATUS = {"jobDeploymentStatus": str, "rayClusterName": str, "rayClusterStatus": {"state": str}}


def _mode(job: Obj) -> str:
    return str(job["spec"].get("submissionMode", "K8sJobMode"))


def _stage(job: Obj) -> str:
    return str(dig(job, "status", "jobDeploymentStatus", default=""))


def _submitter_roles(job: Obj) -> list[Role]:
    """Only in one mode is the submitter a pod of its own."""
    template = job["spec"].get("submitterPodTemplate", _SUBMITTER_POD)
    return [Role(SUBMITTER, 1, template, {_JOB_NAME: key_of(job).name})] if _mode(job) == "K8sJobMode" else []


def _head_template(job: Obj, template: Obj) -> Obj:
    return ray.with_container(template, _SUBMITTER_CONTAINER) if _mode(job) == "SidecarMode" else template


class RayJobKind(raycluster.ClusterOwner):
    schema = shapes.Schema(
        "RayJob",
        ray.API_VERSIONS,
        "rayjobs",
        True,
        {"spec!": _SPEC, "status": _STATUS},
        defaults={"submissionMode": "K8sJobMode", "rayClusterSpec": ray.CLUSTER_DEFAULTS},
        applies=lambda obj, earlier: not is_ray_guest(obj),
    )
    cluster_path = ("spec", "rayClusterSpec")
    cluster_name_path = ("rayClusterName",)
    suspend_path = ("spec", "suspend")
    trial: ClassVar[Obj] = {"rayjob": "trial-ray-job"}

    def objections(self, job: Obj) -> Iterator[str]:
        yield from super().objections(job)
        yield from ray_validation.to_job(job["spec"])

    def refusal(self, job: Obj, why: str) -> Obj:
        return {"jobDeploymentStatus": _INVALID, "reason": _INVALID, "message": why}

    def is_refused(self, job: Obj) -> bool:
        return _stage(job) == _INVALID

    def roles(self, job: Obj, objects: Objects) -> list[Role]:
        if not self.cluster_spec(job):
            return []
        head, *workers = super().roles(job, objects)
        return [replace(head, template=_head_template(job, head.template)), *workers, *_submitter_roles(job)]

    def operated_roles(self, job: Obj, objects: Objects) -> list[Role]:
        return [*super().operated_roles(job, objects), *_submitter_roles(job)] if self.cluster_spec(job) else []

    def helpers(self, job: Obj) -> list[Obj]:
        return super().helpers(job) if self.cluster_spec(job) else []

    def new_cluster_spec(self, job: Obj) -> Obj:
        cluster = self.cluster_spec(job)
        head = cluster["headGroupSpec"]
        return cluster | {"headGroupSpec": head | {"template": _head_template(job, head["template"])}}

    def progress(self, job: Obj, roles: Sequence[Role], pods: Sequence[Obj]) -> Obj:
        if self.is_refused(job):
            return {}
        if self.is_running(job):
            stage = "Running" if self.says_ready(job) else "Initializing"
            return {"jobDeploymentStatus": stage, "rayClusterName": self.cluster_key(job).name}
        if pods:
            return {"jobDeploymentStatus": "Suspending"}
        return {"jobDeploymentStatus": "Suspended", "rayClusterName": None, "rayClusterStatus": None}

    def readiness(self, job: Obj, roles: Sequence[Role], pods: Sequence[Obj], now: float, *, ready: bool) -> Obj:
        return {"jobDeploymentStatus": "Running", "rayClusterStatus": {"state": "ready"}} if ready else {}

    def says_ready(self, job: Obj) -> bool:
        return bool(dig(job, "status", "rayClusterStatus", "state") == "ready")

    def is_active(self, job: Obj) -> bool:
        return _stage(job) not in ("", "Suspended")

    def for_real_operator(self, job: Obj) -> Obj:
        if _submitter_roles(job) and not self.why_invalid(job):
            raise UnsupportedError(
                f"real KubeRay makes the submitter of {key_of(job)} only once its other pods are ready"
            )
        return job

    def child_count(self, job: Obj) -> int:
        return int(self.is_running(job) and not self.why_invalid(job))

    def lags_in_status(self, job: Obj) -> bool:
        if self.why_invalid(job):
            return not self.is_refused(job)
        return _stage(job) != "Suspended" if job["spec"].get("suspend") else not self.is_active(job)

    def decides(self, pod: Obj) -> bool:
        return _JOB_NAME in labels_of(pod)

    def has_finished(self, job: Obj) -> bool:
        return _stage(job) == "Complete" or self.has_failed(job)

    def has_failed(self, job: Obj) -> bool:
        return _stage(job) == "Failed"

    def success(self, job: Obj, now: float) -> Obj:
        return {"jobDeploymentStatus": "Complete", "jobStatus": "SUCCEEDED", "endTime": timestamp(now)}

    def failure(self, job: Obj, now: float) -> Obj:
        return {"jobDeploymentStatus": "Failed", "jobStatus": "FAILED", "endTime": timestamp(now)}


class RayJob(ray.RayFields, JobSection):
    kind = RayJobKind()
    outline = Outline(size="workers", leader="head", details=("numOfHosts", "submissionMode", "submitter"))
    name: Name = Field(alias="rayjob", description="The name of a RayJob: a head, workers and a submitter.")
    submission_mode: SubmissionMode = Field("K8sJobMode", description="Only in K8sJobMode is the submitter a pod set.")
    submitter: Template | None = Field(None, description="The submitter's own template fields.")

    def queueing(self) -> Queueing:
        return replace(super().queueing(), elastic=self.elastic)

    def objects(self, scope: Scope) -> list[Obj]:
        spec = {"entrypoint": "true", "shutdownAfterJobFinishes": True, "submissionMode": self.submission_mode}
        if self.submission_mode == "K8sJobMode":
            # A group has room only for the head and the workers.
            ungrouped = self.but(Template.model_construct(group=None))
            submitter = ungrouped.but(self.submitter, leads=True, works=False)
            spec = merged(spec, {"submitterPodTemplate": submitter.render(scope)})
        elif self.submitter:
            raise FieldError(("submitter",), "needs `submissionMode: K8sJobMode`")
        return [self._object(spec | {"rayClusterSpec": self.cluster_spec(scope)})]
