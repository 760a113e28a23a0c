"""The batch Job."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import ClassVar

from pydantic import Field

from placecheck.jobs.base import NOBODY, JobKind, Program, Role, new_pod, tally
from placecheck.jobs.makers.templated import job_of_cron_job
from placecheck.jobs.section import JobSection, Outline
from placecheck.jobs.templates import Scope
from placecheck.kube import shapes
from placecheck.kube.objects import Obj, Objects, dig, labels_of, new_condition, timestamp
from placecheck.kube.pods import has_succeeded
from placecheck.model.fields import Count, Name
from placecheck.model.protocols import Queueing

COMPLETION_INDEX = "batch.kubernetes.io/job-completion-index"
JOB_SPEC = {
    "parallelism": shapes.count,
    "completions": shapes.count,
    "completionMode": {"Indexed", "NonIndexed"},
    "suspend": bool,
    "template!": shapes.POD_TEMPLATE,
}


def pods_at_once(spec: Obj) -> int:
    parallelism: int = dig(spec, "parallelism", default=1)
    return min(parallelism, int(dig(spec, "completions", default=parallelism)))


class BatchJob(JobKind):
    schema = shapes.Schema(
        "Job",
        ("batch/v1",),
        "jobs",
        True,
        {"spec!": JOB_SPEC, "status": {"active": int, "succeeded": int, "conditions": shapes.CONDITIONS}},
        makers={("batch/v1", "CronJob"): partial(job_of_cron_job, job_spec=JOB_SPEC)},
    )
    suspend_path = ("spec", "suspend")
    remembers_success = True
    rank_labels = (COMPLETION_INDEX,)
    # With the garbage collector, which removes the services, config maps and secrets that operators make.
    program = Program(
        "kube-controller-manager",
        flags=(
            "--kubeconfig={kubeconfig}",
            "--controllers=job,garbagecollector",
            "--secure-port=0",
            "--leader-elect=false",
        ),
    )
    managers = ("kubernetes.io/job-controller", NOBODY)
    trial: ClassVar[Obj] = {"job": "trial"}

    def roles(self, job: Obj, objects: Objects) -> list[Role]:
        spec = job["spec"]
        indexed = spec.get("completionMode") == "Indexed"
        return [Role("main", pods_at_once(spec), spec["template"], index_label=COMPLETION_INDEX, indexed=indexed)]

    def pods(self, job: Obj, objects: Objects, existing: Sequence[Obj]) -> list[Obj]:
        """As a pod succeeds, the next index starts, until all completions are under way."""
        (role,) = self.roles(job, objects)
        wanted = role.count + sum(map(has_succeeded, existing))
        indexes = islice(range(dig(job, "spec", "completions", default=role.count)), wanted)
        name = job["metadata"]["name"]
        return [new_pod(job, f"{name}-{i}", role, {COMPLETION_INDEX: str(i)} if role.indexed else {}) for i in indexes]

    def progress(self, job: Obj, roles: Sequence[Role], pods: Sequence[Obj]) -> Obj:
        active, succeeded = tally(roles[0], roles, pods)
        status: Obj = {"active": len(active) or None}
        # The API server lets these grow only.
        if len(succeeded) > dig(job, "status", "succeeded", default=0):
            status["succeeded"] = len(succeeded)
            if roles[0].indexed:
                indexes = sorted(int(labels_of(pod)[COMPLETION_INDEX]) for pod in succeeded)
                status["completedIndexes"] = ",".join(map(str, indexes))
        return status

    def readiness(self, job: Obj, roles: Sequence[Role], pods: Sequence[Obj], now: float, *, ready: bool) -> Obj:
        running = len(tally(roles[0], roles, pods)[0]) if pods else roles[0].count
        return {"active": running or None, "ready": running} if ready else {"ready": None}

    def is_active(self, job: Obj) -> bool:
        return bool(dig(job, "status", "active"))

    def spare(self, job: Obj, roles: Sequence[Role]) -> dict[str, int]:
        parallelism = dig(job, "spec", "parallelism", default=1)
        succeeded = dig(job, "status", "succeeded", default=0)
        remaining = max(dig(job, "spec", "completions", default=parallelism) - succeeded, 0)
        return {"main": parallelism - remaining} if succeeded and parallelism > max(1, remaining) else {}

    def success(self, job: Obj, now: float) -> Obj:
        conditions = [new_condition(name, True, now) for name in ("SuccessCriteriaMet", "Complete")]
        started = dig(job, "status", "startTime", default=timestamp(now))
        times = {"startTime": started, "completionTime": timestamp(now)}
        return {"conditions": conditions, **times, "active": None, "ready": None}

    def failure(self, job: Obj, now: float) -> Obj:
        conditions = [new_condition(name, True, now) for name in ("FailureTarget", "Failed")]
        return self.success(job, now) | {"conditions": conditions, "completionTime": None}

    def resized(self, job: Obj, count: int) -> Obj:
        # Only an Indexed Job may change its completions, and only together with its parallelism.
        elastic = job["spec"].get("completionMode") == "Indexed"
        return {"spec": {"parallelism": count} | ({"completions": count} if elastic else {})}


def job_spec(pods: int, template: Obj, *, indexed: bool = True) -> Obj:
    mode = "Indexed" if indexed else "NonIndexed"
    return {"parallelism": pods, "completions": pods, "completionMode": mode, "template": template}


class Job(JobSection):
    kind = BatchJob()
    outline = Outline(details=("indexed",))
    name: Name = Field(alias="job", description="The name of a batch Job.")
    pods: Count = Field(1, description="Its parallelism and completions.")
    min_pods: int | None = Field(None, description="The fewest pods with which it may be admitted.")
    indexed: bool = Field(True, description="Whether its pods have ranks.")
    elastic: bool = Field(False, description="Whether it may be resized while it runs.")

    def queueing(self) -> Queueing:
        return replace(super().queueing(), min_pods=self.min_pods, elastic=self.elastic)

    def objects(self, scope: Scope) -> list[Obj]:
        return [self._object(job_spec(self.pods, self.render(scope), indexed=self.indexed))]
