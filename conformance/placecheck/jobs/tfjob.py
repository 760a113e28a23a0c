"""Kubeflow's TFJob, each of whose replica types counts from 0."""

from typing import ClassVar

from pydantic import Field

from placecheck.jobs.kubeflow import TRAINING_MANAGERS, KubeflowJob, training_schema
from placecheck.jobs.section import JobSection, Outline, Sized
from placecheck.jobs.templates import Scope, Template
from placecheck.kube.objects import Obj
from placecheck.model.fields import Count, Name


class TFJobKind(KubeflowJob):
    specs_field = "tfReplicaSpecs"
    replica_types = ("Chief", "Master", "PS", "Worker", "Evaluator")
    managers = TRAINING_MANAGERS
    trial: ClassVar[Obj] = {"tfjob": "trial-tf"}
    schema = training_schema("TFJob", specs_field)


class TFJob(JobSection):
    kind = TFJobKind()
    outline = Outline(size="workers", leader="chief")
    name: Name = Field(alias="tfjob", description="The name of a TFJob, whose pod sets are chief, ps and worker.")
    workers: Count = Field(1, description="How many workers.")
    chief: Template | None = Field(None, description="The chief's own template fields, if it has a chief.")
    ps: Sized | None = Field(None, description="The `pods` and own template fields of its parameter servers, if any.")

    def objects(self, scope: Scope) -> list[Obj]:
        roles: dict[str, tuple[int, Template]] = {"Worker": (self.workers, self)}
        if self.chief is not None:
            roles["Chief"] = 1, self.but(self.chief, leads=True)
        if self.ps is not None:
            roles["PS"] = self.ps.pods, self.but(self.ps, leads=True)
        replicas = {
            name: {"replicas": count, "template": template.render(scope, "tensorflow")}
            for name, (count, template) in roles.items()
        }
        return [self._object({"runPolicy": {}, "tfReplicaSpecs": replicas})]
