"""Kubeflow's XGBoostJob, whose master and workers each count from 0."""

from typing import ClassVar

from pydantic import Field

from placecheck.jobs.kubeflow import TRAINING_MANAGERS, KubeflowJob, master_and_workers, training_schema
from placecheck.jobs.section import JobSection, Outline
from placecheck.jobs.templates import Scope, Template
from placecheck.kube.objects import Obj
from placecheck.model.fields import Count, Name


class XGBoostJobKind(KubeflowJob):
    specs_field = "xgbReplicaSpecs"
    replica_types = ("Master", "Worker")
    managers = TRAINING_MANAGERS
    trial: ClassVar[Obj] = {"xgboostjob": "trial-xgboost"}
    schema = training_schema("XGBoostJob", specs_field)


class XGBoostJob(JobSection):
    kind = XGBoostJobKind()
    outline = Outline(size="workers", leader="master")
    name: Name = Field(
        alias="xgboostjob", description="The name of an XGBoostJob, whose pod sets are master and worker."
    )
    workers: Count = Field(1, description="How many workers.")
    master: Template | None = Field(None, description="The master's own template fields.")

    def objects(self, scope: Scope) -> list[Obj]:
        replicas = master_and_workers(self, self.workers, self.master, scope, "xgboost")
        return [self._object({"runPolicy": {}, "xgbReplicaSpecs": replicas})]
