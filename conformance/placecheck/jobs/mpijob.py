"""Kubeflow's MPIJob."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from pydantic import Field

from placecheck.jobs.base import NOBODY, Program, Role
from placecheck.jobs.kubeflow import KubeflowJob, kubeflow_shape
from placecheck.jobs.section import JobSection, Outline
from placecheck.jobs.templates import Scope, Template
from placecheck.kube.objects import Obj, Objects, labels_of
from placecheck.kube.shapes import Schema
from placecheck.model.fields import Count, Name

JOB_ROLE = "training.kubeflow.org/job-role"


class MPIJobKind(KubeflowJob):
    specs_field = "mpiReplicaSpecs"
    replica_types = ("Launcher", "Worker")
    # The launcher is a Job.
    child_kind = "Job"
    program = Program(
        "mpi-operator",
        in_checkout=("manifests/base/kubeflow.org_mpijobs.yaml",),
        flags=(
            "--kubeConfig={kubeconfig}",
            "--lock-namespace=default",
            "--monitoring-port=0",
            "--controller-queue-rate-limit={qps}",
            "--controller-queue-burst={burst}",
        ),
        logs_when_ready="Started workers",
        needs_own_network=True,
    )
    managers = ("kubeflow.org/mpi-operator", NOBODY)
    trial: ClassVar[Obj] = {"mpijob": "trial-mpi", "workers": 1}
    schema = Schema(
        "MPIJob", ("kubeflow.org/v2beta1",), "mpijobs", True, kubeflow_shape(specs_field, {"runLauncherAsWorker": bool})
    )

    def decides(self, pod: Obj) -> bool:
        """Workers only serve the launcher."""
        return labels_of(pod).get(JOB_ROLE) == "launcher"

    def own_pod_count(self, roles: Sequence[Role]) -> int:
        return sum(role.count for role in roles if role.name == "worker")

    def starts_in_stages(self, job: Obj) -> bool:
        return bool(job["spec"].get("launcherCreationPolicy") == "WaitForWorkersReady")

    def roles(self, job: Obj, objects: Objects) -> list[Role]:
        """A launcher that is a worker takes index 0, and the workers count from 1. Otherwise it has no index."""
        as_worker = job["spec"].get("runLauncherAsWorker", False)
        roles = [replace(role, labels={JOB_ROLE: role.name}) for role in super().roles(job, objects)]
        return [
            replace(role, indexed=as_worker) if role.name == "launcher" else replace(role, first_index=int(as_worker))
            for role in roles
        ]


class MPIJob(JobSection):
    kind = MPIJobKind()
    outline = Outline(size="workers", leader="launcher", details=("runLauncherAsWorker",))
    name: Name = Field(alias="mpijob", description="The name of an MPIJob, whose pod sets are launcher and worker.")
    workers: Count = Field(1, description="How many workers.")
    run_launcher_as_worker: bool = Field(False, description="The launcher works too, as rank 0.")
    launcher: Template | None = Field(None, description="The launcher's own template fields.")

    def objects(self, scope: Scope) -> list[Obj]:
        launcher = self.but(self.launcher, leads=True, works=self.run_launcher_as_worker)
        replicas = {
            "Launcher": {"replicas": 1, "template": launcher.render(scope)},
            "Worker": {"replicas": self.workers, "template": self.render(scope)},
        }
        spec = {"slotsPerWorker": 1, "runLauncherAsWorker": self.run_launcher_as_worker, "runPolicy": {}}
        return [self._object(spec | {"mpiReplicaSpecs": replicas})]
