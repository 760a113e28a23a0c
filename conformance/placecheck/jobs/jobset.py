"""The JobSet: replicated Jobs, each of which is one pod set."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, ClassVar

from pydantic import Field

from placecheck.errors import InputError
from placecheck.jobs.base import NOBODY, JobKind, Program, Role, tally
from placecheck.jobs.job import COMPLETION_INDEX, JOB_SPEC, job_spec, pods_at_once
from placecheck.jobs.section import JobSection, Outline, Sized
from placecheck.jobs.templates import Scope
from placecheck.kube import shapes
from placecheck.kube.objects import Obj, Objects, dig, key_of, labels_of, merged
from placecheck.model.fields import Count, Name

JOB_INDEX = "jobset.sigs.k8s.io/job-index"
REPLICATED_JOB = "jobset.sigs.k8s.io/replicatedjob-name"
REPLICATED_JOBS = [
    {"name!": str, "replicas": shapes.count, "template!": {"metadata": shapes.METADATA, "spec!": JOB_SPEC}}
]
JOB_STATUSES = [{"name!": str, "active": int, "succeeded": int}]
DEFAULTS = {"replicatedJobs": [{"replicas": 1}]}


def replicated_role(replicated: Obj) -> Role:
    spec, replicas = replicated["template"]["spec"], replicated.get("replicas", 1)
    return Role(
        replicated["name"].lower(),
        replicas * pods_at_once(spec),
        spec["template"],
        labels={REPLICATED_JOB: replicated["name"]},
        index_label=COMPLETION_INDEX,
        # Unlike a Job of its own, one in a JobSet is Indexed unless it says otherwise.
        indexed=spec.get("completionMode") != "NonIndexed",
        child_label=JOB_INDEX,
        children=replicas,
    )


class JobSetKind(JobKind):
    schema = shapes.Schema(
        "JobSet",
        ("jobset.x-k8s.io/v1alpha2",),
        "jobsets",
        True,
        {
            "spec!": {"replicatedJobs!": REPLICATED_JOBS, "suspend": bool, "failurePolicy": {"maxRestarts": int}},
            "status": {"conditions": shapes.CONDITIONS, "replicatedJobsStatus": JOB_STATUSES, "restarts": int},
        },
        defaults=DEFAULTS,
    )
    suspend_path = ("spec", "suspend")
    done = "Completed"
    statuses_field = "replicatedJobsStatus"
    child_kind = "Job"
    remembers_success = True
    rank_labels = (COMPLETION_INDEX, JOB_INDEX)
    program = Program(
        "jobset",
        in_checkout=("config/components/crd/bases", "config/components/webhook/manifests.yaml"),
        configuration={"apiVersion": "config.jobset.x-k8s.io/v1alpha1", "internalCertManagement": {"enable": False}},
    )
    managers = ("jobset.sigs.k8s.io/jobset-controller", NOBODY)
    trial: ClassVar[Obj] = {"jobset": "trial-set", "jobs": {"main": {"pods": 1}}}

    def roles(self, job: Obj, objects: Objects) -> list[Role]:
        return [replicated_role(each) for each in job["spec"]["replicatedJobs"]]

    def shrunk(self, job: Obj, role: str, had: int, count: int) -> Obj:
        """Whole child jobs go, if there are several."""

        def smaller(entry: Obj) -> Obj:
            if (replicas := entry.get("replicas", 1)) > 1:
                return entry | {"replicas": max(1, count * replicas // had)}
            return merged(entry, {"template": {"spec": {"parallelism": count, "completions": count}}})

        jobs = [smaller(each) if each["name"].lower() == role else each for each in job["spec"]["replicatedJobs"]]
        return {"spec": {"replicatedJobs": jobs}}

    def restarted(self, job: Obj) -> Obj:
        """Source: https://jobset.sigs.k8s.io/docs/tasks/failure_policy/"""
        restarts = dig(job, "status", "restarts", default=0)
        if restarts >= dig(job, "spec", "failurePolicy", "maxRestarts", default=0):
            raise InputError(f"{key_of(job)} has no restart left; only a JobSet's `maxRestarts` allows any")
        statuses = [each | {"succeeded": 0} for each in dig(job, "status", self.statuses_field, default=())]
        return {"restarts": restarts + 1, self.statuses_field: statuses}

    def child_count(self, job: Obj) -> int:
        return sum(each.get("replicas", 1) for each in job["spec"]["replicatedJobs"])

    def starts_in_stages(self, job: Obj) -> bool:
        in_order = dig(job, "spec", "startupPolicy", "startupPolicyOrder") == "InOrder"
        return in_order or any(each.get("dependsOn") for each in dig(job, "spec", "replicatedJobs", default=()))

    def progress(self, job: Obj, roles: Sequence[Role], pods: Sequence[Obj]) -> Obj:
        """The status counts child Jobs, not pods."""
        statuses = []
        for role in roles:
            active, succeeded = (
                Counter(labels_of(pod)[JOB_INDEX] for pod in each) for each in tally(role, roles, pods)
            )
            whole = sum(count * role.children == role.count for count in succeeded.values())
            idle = {"ready": 0, "failed": 0, "suspended": 0}
            statuses.append({"name": role.labels[REPLICATED_JOB], "active": len(active), "succeeded": whole, **idle})
        return {self.statuses_field: statuses}

    def readiness(self, job: Obj, roles: Sequence[Role], pods: Sequence[Obj], now: float, *, ready: bool) -> Obj:
        if not ready:
            return {}
        statuses = self.progress(job, roles, pods)[self.statuses_field]
        running = [role.children - status["succeeded"] for role, status in zip(roles, statuses, strict=True)]
        updated = [status | {"active": count, "ready": count} for status, count in zip(statuses, running, strict=True)]
        return {self.statuses_field: updated}

    def is_active(self, job: Obj) -> bool:
        return any(each.get("active") for each in dig(job, "status", self.statuses_field, default=()))

    def spare(self, job: Obj, roles: Sequence[Role]) -> dict[str, int]:
        statuses = dig(job, "status", self.statuses_field, default=())
        succeeded = {each["name"].lower(): each.get("succeeded", 0) for each in statuses}
        return {
            role.name: succeeded[role.name] * role.count // role.children for role in roles if succeeded.get(role.name)
        }


class Replicated(Sized):
    replicas: Count = Field(1, description="How many Jobs.")


class JobSet(JobSection):
    kind = JobSetKind()
    outline = Outline(pod_sets="jobs")
    name: Name = Field(alias="jobset", description="The name of a JobSet.")
    jobs: Annotated[dict[Name, Replicated], Field(min_length=1)] = Field(
        description="Its replicated jobs by name, each a pod set."
    )
    max_restarts: Count = Field(0, description="How often its failure policy may start it all over.")

    def objects(self, scope: Scope) -> list[Obj]:
        replicated = []
        for name, own in self.jobs.items():
            spec = job_spec(own.pods, self.but(own).render(scope))
            replicated.append({"name": name, "replicas": own.replicas, "template": {"spec": spec}})
        policy = {"failurePolicy": {"maxRestarts": self.max_restarts}} if self.max_restarts else {}
        return [self._object({"replicatedJobs": replicated, **policy})]
