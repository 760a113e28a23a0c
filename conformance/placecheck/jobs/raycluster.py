"""KubeRay's RayCluster, and what the kinds have in common that run on one of their own."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from pydantic import Field

from placecheck.errors import InputError, UnsupportedError
from placecheck.jobs import ray
from placecheck.jobs.base import Program, Role
from placecheck.jobs.section import JobSection, Outline
from placecheck.jobs.templates import Scope
from placecheck.kube import shapes
from placecheck.kube.objects import Key, Obj, Objects, annotations_of, dig, key_of, labels_of, owned_by
from placecheck.model.fields import Name
from placecheck.model.protocols import Queueing

_ELASTIC = "kueue.x-k8s.io/elastic-job"


class RayClusterKind(ray.RayKind):
    schema = shapes.Schema(
        "RayCluster",
        ray.API_VERSIONS,
        "rayclusters",
        True,
        {"spec!": ray.CLUSTER_SPEC, "status": {"state": str, "conditions": shapes.CONDITIONS}},
        defaults=ray.CLUSTER_DEFAULTS,
    )
    cluster_path = ("spec",)
    suspend_path = ("spec", "suspend")
    finishes = False
    trial: ClassVar[Obj] = {"raycluster": "trial-ray"}
    program = Program(
        "kuberay-operator",
        in_checkout=("ray-operator/config/crd/bases",),
        flags=(
            "--kubeconfig={kubeconfig}",
            "--metrics-addr=0",
            "--health-probe-bind-address=0",
            "--enable-leader-election=false",
        ),
        rate_flags=("--qps={qps}", "--burst={burst}"),
        also_runs=("RayJob", "RayService"),
        logs_when_ready="Starting workers",
        needs_own_network=True,
    )

    def withheld(self, job: Obj) -> Obj:
        if ray.autoscales(job["spec"]):
            raise UnsupportedError(f"real KubeRay cannot be told to leave {key_of(job)} alone, since that autoscales")
        return super().withheld(job)

    def progress(self, job: Obj, roles: Sequence[Role], pods: Sequence[Obj]) -> Obj:
        """Once it has been ready it counts as such, until it is suspended and its pods have gone."""
        return {} if pods or self.is_running(job) else {"state": "suspended"}

    def readiness(self, job: Obj, roles: Sequence[Role], pods: Sequence[Obj], now: float, *, ready: bool) -> Obj:
        return {"state": "ready"} if ready else {}

    def says_ready(self, job: Obj) -> bool:
        return bool(dig(job, "status", "state") == "ready")

    def is_active(self, job: Obj) -> bool:
        return self.says_ready(job)


CLUSTER = RayClusterKind()


class ClusterOwner(ray.RayKind):
    """While it runs it has a RayCluster, whose templates its pods are made from, and which Ray's autoscaler resizes."""

    helper_schemas = (CLUSTER.schema,)
    shuts_down = True
    child_kind = "RayCluster"
    calls_its_pods = True
    # Where its status names that cluster.
    cluster_name_path: tuple[str, ...]

    def new_cluster_spec(self, job: Obj) -> Obj:
        return self.cluster_spec(job)

    def cluster_key(self, job: Obj) -> Key:
        own = key_of(job)
        named = dig(job, "status", *self.cluster_name_path)
        return Key("RayCluster", own.namespace, named or f"{own.name}-{own.kind.lower()}")

    def helpers(self, job: Obj) -> list[Obj]:
        key = self.cluster_key(job)
        marks = {"labels": dict(labels_of(job)), "annotations": dict(annotations_of(job))}
        metadata = {"name": key.name, "namespace": key.namespace, "ownerReferences": owned_by(job), **marks}
        spec = self.new_cluster_spec(job)
        return [{"apiVersion": ray.API_VERSIONS[0], "kind": key.kind, "metadata": metadata, "spec": spec}]

    def scaled_object(self, job: Obj, objects: Objects) -> Obj:
        cluster = objects.get(self.cluster_key(job)) if ray.autoscales(self.cluster_spec(job)) else None
        return cluster or job

    def resized(self, job: Obj, count: int) -> Obj:
        """One that is not elastic is stopped, and gets a new cluster. An elastic one would run on at its old size."""
        if annotations_of(job).get(_ELASTIC) == "true" and not ray.autoscales(self.cluster_spec(job)):
            raise InputError(f"KubeRay does not resize the running cluster of {key_of(job)}; that takes `autoscaling`")
        return super().resized(job, count)

    def roles(self, job: Obj, objects: Objects) -> list[Role]:
        """The templates are the job's, and the counts those that the autoscaler has set."""
        roles, scaled = super().roles(job, objects), self.scaled_object(job, objects)
        if scaled is job:
            return roles
        counts = {role.name: role.count for role in CLUSTER.roles(scaled, objects)}
        return [replace(role, count=counts.get(role.name, role.count)) for role in roles]

    def operated_roles(self, job: Obj, objects: Objects) -> list[Role]:
        return CLUSTER.operated_roles(objects.get(self.cluster_key(job)) or self.helpers(job)[0], objects)

    def pods(self, job: Obj, objects: Objects, existing: Sequence[Obj]) -> list[Obj]:
        """None before the cluster exists, since a webhook may change its templates."""
        return super().pods(job, objects, existing) if objects.get(self.cluster_key(job)) else []


class RayCluster(ray.RayFields, JobSection):
    kind = CLUSTER
    outline = Outline(size="workers", leader="head", details=("numOfHosts",))
    name: Name = Field(alias="raycluster", description="The name of a RayCluster, whose pod sets are head and worker.")

    def queueing(self) -> Queueing:
        return replace(super().queueing(), elastic=self.elastic)

    def objects(self, scope: Scope) -> list[Obj]:
        return [self._object(self.cluster_spec(scope))]
