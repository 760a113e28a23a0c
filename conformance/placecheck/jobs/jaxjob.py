"""Kubeflow's JAXJob, which has only workers."""

from typing import ClassVar

from pydantic import Field

from placecheck.jobs.kubeflow import TRAINING_MANAGERS, KubeflowJob, training_schema
from placecheck.jobs.section import JobSection, Outline
from placecheck.jobs.templates import Scope
from placecheck.kube.objects import Obj
from placecheck.model.fields import Count, Name


class JAXJobKind(KubeflowJob):
    specs_field = "jaxReplicaSpecs"
    replica_types = ("Worker",)
    managers = TRAINING_MANAGERS
    trial: ClassVar[Obj] = {"jaxjob": "trial-jax"}
    schema = training_schema("JAXJob", specs_field)


class JAXJob(JobSection):
    kind = JAXJobKind()
    outline = Outline(size="workers")
    name: Name = Field(alias="jaxjob", description="The name of a JAXJob, whose pod set is worker.")
    workers: Count = Field(1, description="How many workers.")

    def objects(self, scope: Scope) -> list[Obj]:
        workers = {"replicas": self.workers, "template": self.render(scope, "jax")}
        return [self._object({"runPolicy": {}, "jaxReplicaSpecs": {"Worker": workers}})]
