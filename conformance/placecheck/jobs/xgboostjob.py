"""Kubeflow's XGBoostJob, whose master and workers each count from 0."""

from typing import ClassVar

from pydantic import Field

from placecheck.jobs.kubeflow import TRAINING_MANAGERS, KubeflowJob, kubeflow_shape
from placecheck.jobs.section import JobSection, Outline
from placecheck.jobs.templates import Scope, Template
from placecheck.kube.objects import Obj
from placecheck.kube.shapes import Schema
from placecheck.model.fields import Count, Name


class XGBoostJobKind(KubeflowJob):
    specs_field = "xgbReplicaSpecs"
    replica_types = ("Master", "Worker")
    managers = TRAINING_MANAGERS
    trial: ClassVar[Obj] = {"xgboostjob": "trial-xgboost"}
    schema = Schema("XGBoostJob", ("kubeflow.org/v1",), "xgboostjobs", True, kubeflow_shape(specs_field, {}))


class XGBoostJob(JobSection):
    kind = XGBoostJobKind()
    outline = Outline(size="workers", leader="master")
    name: Name = Field(
        alias="xgboostjob", description="The name of an XGBoostJob, whose pod sets are master and worker."
    )
    workers: Count = Field(1, description="How many workers.")
    master: Template | None = Field(None, description="The master's own template fields.")

    def objects(self, scope: Scope) -> list[Obj]:
        replicas = {
            "Master": {"replicas": 1, "template": self.but(self.master, leads=True).render(scope, "xgboost")},
            "Worker": {"replicas": self.workers, "template": self.render(scope, "xgboost")},
        }
        return [self._object({"runPolicy": {}, "xgbReplicaSpecs": replicas})]
