"""Kubeflow's MPIJob."""

from dataclasses import replace

from placecheck.jobs.base import Role
from placecheck.jobs.kubeflow import KubeflowJob, kubeflow_shape
from placecheck.kube.objects import Obj, Objects
from placecheck.kube.shapes import Schema

JOB_ROLE = "training.kubeflow.org/job-role"


class MPIJob(KubeflowJob):
    specs_field = "mpiReplicaSpecs"
    replica_types = ("Launcher", "Worker")
    schema = Schema(
        "MPIJob", ("kubeflow.org/v2beta1",), "mpijobs", True, kubeflow_shape(specs_field, {"runLauncherAsWorker": bool})
    )

    def roles(self, job: Obj, objects: Objects) -> list[Role]:
        """A launcher that is a worker takes index 0, and the workers count from 1. Otherwise it has no index."""
        as_worker = job["spec"].get("runLauncherAsWorker", False)
        roles = [replace(role, labels={JOB_ROLE: role.name}) for role in super().roles(job, objects)]
        return [
            replace(role, indexed=as_worker) if role.name == "launcher" else replace(role, first_index=int(as_worker))
            for role in roles
        ]
