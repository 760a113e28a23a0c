"""Kubeflow's PyTorchJob, whose master and workers each count from 0."""

from placecheck.jobs.base import MULTIKUEUE
from placecheck.jobs.kubeflow import KubeflowJob, kubeflow_shape
from placecheck.kube.shapes import Schema


class PyTorchJob(KubeflowJob):
    specs_field = "pytorchReplicaSpecs"
    replica_types = ("Master", "Worker")
    managers = ("kubeflow.org/training-operator", MULTIKUEUE)
    schema = Schema("PyTorchJob", ("kubeflow.org/v1",), "pytorchjobs", True, kubeflow_shape(specs_field, {}))
