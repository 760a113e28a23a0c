"""Kubeflow's PyTorchJob, whose master and workers each count from 0."""

from typing import ClassVar

from pydantic import Field

from placecheck.jobs.kubeflow import TRAINING_MANAGERS, KubeflowJob, master_and_workers, training_schema
from placecheck.jobs.section import JobSection, Outline
from placecheck.jobs.templates import Scope, Template
from placecheck.kube.objects import Obj
from placecheck.model.fields import Count, Name


class PyTorchJobKind(KubeflowJob):
    specs_field = "pytorchReplicaSpecs"
    replica_types = ("Master", "Worker")
    managers = TRAINING_MANAGERS
    trial: ClassVar[Obj] = {"pytorchjob": "trial-torch", "workers": 1}
    schema = training_schema("PyTorchJob", specs_field)


class PyTorchJob(JobSection):
    kind = PyTorchJobKind()
    outline = Outline(size="workers", leader="master")
    name: Name = Field(
        alias="pytorchjob", description="The name of a PyTorchJob, whose pod sets are master and worker."
    )
    workers: Count = Field(1, description="How many workers.")
    master: Template | None = Field(None, description="The master's own template fields.")

    def objects(self, scope: Scope) -> list[Obj]:
        replicas = master_and_workers(self, self.workers, self.master, scope, "pytorch")
        return [self._object({"runPolicy": {}, "pytorchReplicaSpecs": replicas})]
