"""The Deployment: each of its pods is a gang of its own, and is queued as a lone pod is."""

import json
import re
from collections.abc import Container, Iterable, Mapping, Sequence

from pydantic import Field

from placecheck.errors import FieldError
from placecheck.jobs.base import Role, new_pod
from placecheck.jobs.makers import DEPLOYMENT_MAKERS
from placecheck.jobs.queued import is_queued
from placecheck.jobs.section import JobSection, Outline
from placecheck.jobs.serving import SHAPE, ServingKind, replicas_of, serving_spec
from placecheck.jobs.templates import Scope
from placecheck.kube.objects import (
    Key,
    Obj,
    Objects,
    annotations_of,
    created_at,
    dig,
    key_of,
    labels_of,
    merged,
    owner_of,
)
from placecheck.kube.pods import is_live, node_of
from placecheck.kube.shapes import Schema
from placecheck.model.fields import Count, Name

# A real Deployment's pods have no numbers. The stand-in's have them in their names, as that is all that the Workload
# of a pod keeps of it: the Deployment, the replica, and how many pods that replica has had before.
_POD_NAME = re.compile(r"(.+)\.replica-([0-9]{1,9})\.[0-9]+")
# An evicted pod goes, and its Workload with it. So the next pod of that replica says how often that was, and why.
_EVICTIONS = "placecheck.test/earlier-evictions"
# On a Deployment that stands only for the replicas which a dump's is to gain: how many that has already.
FIRST_REPLICA = "placecheck.test/first-replica"


def replica_behind(pod: Key | None) -> tuple[Key, int] | None:
    """The Deployment and the replica, for a pod that the stand-in has made."""
    found = _POD_NAME.fullmatch(pod.name) if pod and pod.kind == "Pod" else None
    return (Key("Deployment", pod.namespace, found[1]), int(found[2])) if pod and found else None


def deployment_of(obj: Obj) -> Key | None:
    """Of a pod. A ReplicaSet, which is in no dump, is named after its Deployment and the hash of its template."""
    owner = owner_of(obj) if obj["kind"] == "Pod" else None
    suffix = f"-{labels_of(obj).get('pod-template-hash')}"
    if owner and owner.kind == "ReplicaSet" and owner.name.endswith(suffix):
        return Key("Deployment", owner.namespace, owner.name.removesuffix(suffix))
    return owner if owner and owner.kind == "Deployment" else None


def pods_of_deployment(objects: Iterable[Obj]) -> dict[Key, list[Key]]:
    """The live pods of each. Those come last that it gives up first: the unbound, and then the youngest."""
    pods = [(owner, obj) for obj in objects if (owner := deployment_of(obj)) and is_live(obj)]
    pods.sort(key=lambda pair: (not node_of(pair[1]), created_at(pair[1]), key_of(pair[1])))
    found: dict[Key, list[Key]] = {}
    for owner, pod in pods:
        found.setdefault(owner, []).append(key_of(pod))
    return found


def replica_pod(job: Obj, template: Obj, replica: int, earlier_pods: int, evictions: Mapping[str, int]) -> Obj:
    pod = new_pod(job, f"{key_of(job).name}.replica-{replica}.{earlier_pods}", Role("main", 1, template), {})
    return merged(pod, {"metadata": {"annotations": {_EVICTIONS: json.dumps(evictions)}}}) if evictions else pod


def earlier_evictions(pod: Obj | None) -> dict[str, int]:
    """By reason, how often the pods were evicted that this one replaces."""
    return dict(json.loads(annotations_of(pod or {}).get(_EVICTIONS, "{}")))


def _queue_holders(obj: Obj) -> list[Obj]:
    return [obj, dig(obj, "spec", "template")]


def _is_job(obj: Obj, earlier: Container[object]) -> bool:
    """Any other may be a scheduler's own, or a patch for that."""
    return is_queued(_queue_holders(obj), dig(obj, "metadata", "namespace"), earlier)


class DeploymentKind(ServingKind):
    schema = Schema("Deployment", ("apps/v1",), "deployments", True, SHAPE, applies=_is_job, makers=DEPLOYMENT_MAKERS)

    def queue_holders(self, job: Obj) -> list[Obj]:
        return _queue_holders(job)

    def roles(self, job: Obj, objects: Objects) -> list[Role]:
        """The role of one replica."""
        return [Role("main", 1, job["spec"]["template"])]

    def replicas(self, job: Obj, objects: Objects) -> Sequence[int | None]:
        """Those that have a pod. In a dump there are none: there each pod is a job of its own."""
        own = (pod for pod in objects.of("Pod") if owner_of(pod) == key_of(job) and is_live(pod))
        return [found[1] for pod in own if (found := replica_behind(key_of(pod)))]

    def possible_replicas(self, job: Obj) -> Sequence[int]:
        return range(replicas_of(job))

    def replica_of(self, pod: Obj) -> int | None:
        found = replica_behind(key_of(pod))
        return found[1] if found else None

    def shrunk(self, job: Obj, role: str, had: int, count: int) -> Obj:
        """A replica is one pod, and cannot be smaller."""
        return {}


class Deployment(JobSection):
    kind = DeploymentKind()
    outline = Outline(size="replicas")
    name: Name = Field(
        alias="deployment", description="The name of a Deployment. Each pod is a gang, named <name>-0 and so on."
    )
    replicas: Count = Field(1, description="How many pods.")

    def objects(self, scope: Scope) -> list[Obj]:
        if self.unmade:
            raise FieldError(("unmade",), "a replica of a Deployment is nothing but its pod; `resize` it later instead")
        return [self._object(serving_spec(self, self.replicas, scope))]
