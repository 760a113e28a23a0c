"""The StatefulSet: one gang, whose pods exist before it is admitted."""

from collections.abc import Container, Sequence

from pydantic import Field

from placecheck.jobs.base import Role, new_pod
from placecheck.jobs.queued import is_queued
from placecheck.jobs.section import JobSection, Outline
from placecheck.jobs.serving import IN_TURN, SHAPE, ServingKind, replicas_of, serving_spec, stamped_template
from placecheck.jobs.templates import Scope
from placecheck.kube.objects import Obj, Objects, dig, key_of
from placecheck.kube.pods import is_live, node_of
from placecheck.kube.shapes import Schema
from placecheck.model.fields import Count, Name

POD_INDEX = "apps.kubernetes.io/pod-index"
_SHAPE = SHAPE | {"spec!": {**SHAPE["spec!"], "podManagementPolicy": {"OrderedReady", "Parallel"}}}


def _is_job(obj: Obj, earlier: Container[object]) -> bool:
    return is_queued([obj], dig(obj, "metadata", "namespace"), earlier)


class StatefulSetKind(ServingKind):
    schema = Schema("StatefulSet", ("apps/v1",), "statefulsets", True, _SHAPE, applies=_is_job)
    rank_labels = (POD_INDEX,)

    def roles(self, job: Obj, objects: Objects) -> list[Role]:
        return [Role("main", replicas_of(job), job["spec"]["template"], index_label=POD_INDEX)]

    def replicas(self, job: Obj, objects: Objects) -> Sequence[int | None]:
        return [None] if replicas_of(job) else []

    def pods(self, job: Obj, objects: Objects, existing: Sequence[Obj]) -> list[Obj]:
        """Unless its policy is Parallel, a pod comes once all before it run. Here it is enough that they are bound."""
        role = Role("main", replicas_of(job), stamped_template(job, existing), index_label=POD_INDEX)
        pods = [new_pod(job, f"{key_of(job).name}-{labels[POD_INDEX]}", role, labels) for labels in role.members()]
        if job["spec"].get("podManagementPolicy") == "Parallel":
            return pods
        present = set(map(key_of, existing))
        bound = {key_of(pod) for pod in existing if is_live(pod) and node_of(pod)}
        awaited = next((index for index, pod in enumerate(pods[:IN_TURN]) if key_of(pod) not in bound), len(pods))
        return [pod for index, pod in enumerate(pods) if index <= awaited or key_of(pod) in present]


class StatefulSet(JobSection):
    kind = StatefulSetKind()
    outline = Outline(size="replicas", details=("ordered",))
    name: Name = Field(alias="statefulset", description="The name of a StatefulSet, whose pods are one gang.")
    replicas: Count = Field(1, description="How many pods.")
    ordered: bool = Field(False, description="Whether each pod is made only once those before it are bound.")

    def objects(self, scope: Scope) -> list[Obj]:
        policy = "OrderedReady" if self.ordered else "Parallel"
        spec = serving_spec(self, self.replicas, scope)
        return [self._object(spec | {"serviceName": self.name, "podManagementPolicy": policy})]
