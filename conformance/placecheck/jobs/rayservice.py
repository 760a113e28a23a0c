"""KubeRay's RayService: a cluster that serves until it is deleted."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from pydantic import Field

from placecheck.errors import UnsupportedError
from placecheck.jobs import ray, raycluster
from placecheck.jobs.base import Role, with_condition
from placecheck.jobs.section import JobSection, Outline
from placecheck.jobs.templates import Scope
from placecheck.kube import shapes
from placecheck.kube.objects import Obj, holds, key_of, merged
from placecheck.model.fields import Name
from placecheck.model.protocols import Queueing

_STATUS = {"conditions": shapes.CONDITIONS, "activeServiceStatus": {"rayClusterName": str}}


class RayServiceKind(raycluster.ClusterOwner):
    schema = shapes.Schema(
        "RayService",
        ray.API_VERSIONS,
        "rayservices",
        True,
        {"spec!": {"rayClusterConfig!": ray.CLUSTER_SPEC}, "status": _STATUS},
        defaults={"rayClusterConfig": ray.CLUSTER_DEFAULTS},
    )
    cluster_path = ("spec", "rayClusterConfig")
    cluster_name_path = ("activeServiceStatus", "rayClusterName")
    suspend_path = (*cluster_path, "suspend")
    finishes = False
    trial: ClassVar[Obj] = {"rayservice": "trial-ray-service"}

    def progress(self, job: Obj, roles: Sequence[Role], pods: Sequence[Obj]) -> Obj:
        if self.is_running(job):
            return {"activeServiceStatus": {"rayClusterName": self.cluster_key(job).name}}
        return {"conditions": None}

    def readiness(self, job: Obj, roles: Sequence[Role], pods: Sequence[Obj], now: float, *, ready: bool) -> Obj:
        return with_condition(job, "Ready", ready, now)

    def is_active(self, job: Obj) -> bool:
        return holds(job, "Ready")

    def for_real_operator(self, job: Obj) -> Obj:
        """KubeRay calls a head that is to serve, ready or not. Without an address that is port 8000 of its own host."""
        return merged(job, {"spec": {"excludeHeadPodFromServeSvc": True}})

    def check_real_resize(self, job: Obj, resized: Obj) -> None:
        if ray.autoscales(self.cluster_spec(job)):
            raise UnsupportedError(f"real KubeRay names the cluster of {key_of(job)} to Kueue only once that serves")

    def child_count(self, job: Obj) -> int:
        """It keeps its cluster while it is suspended."""
        return 0 if self.why_invalid(job) else 1


class RayService(ray.RayFields, JobSection):
    kind = RayServiceKind()
    outline = Outline(size="workers", leader="head", details=("numOfHosts",))
    name: Name = Field(alias="rayservice", description="The name of a RayService, whose pod sets are head and worker.")

    def queueing(self) -> Queueing:
        return replace(super().queueing(), elastic=self.elastic)

    def objects(self, scope: Scope) -> list[Obj]:
        return [self._object({"rayClusterConfig": self.cluster_spec(scope)})]
