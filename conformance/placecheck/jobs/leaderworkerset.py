"""The LeaderWorkerSet: each replica is a gang of its own, whose pods exist before it is admitted."""

from collections.abc import Sequence
from typing import ClassVar

from pydantic import Field

from placecheck.jobs.base import JobKind, Role, new_pod
from placecheck.jobs.section import JobSection, Outline, Positive
from placecheck.jobs.templates import Scope, Template
from placecheck.kube import shapes
from placecheck.kube.objects import Obj, Objects, dig, key_of, merged, owned_by
from placecheck.model.fields import Count, Name

# What a reference doubts where only the replicas of one set race each other.
REPLICA_ORDER = "the replicas of a LeaderWorkerSet are admitted in any order"
SET_NAME = "leaderworkerset.sigs.k8s.io/name"
GROUP_INDEX = "leaderworkerset.sigs.k8s.io/group-index"
WORKER_INDEX = "leaderworkerset.sigs.k8s.io/worker-index"
LEADER_NAME = "leaderworkerset.sigs.k8s.io/leader-name"

_GROUP = {"size": shapes.count, "leaderTemplate": shapes.POD_TEMPLATE, "workerTemplate!": shapes.POD_TEMPLATE}
# Each is a gang of its own.
MAX_REPLICAS = 50_000


def _replicas(value: int) -> None:
    shapes.count(value)
    if value > MAX_REPLICAS:
        raise ValueError(f"more than the limit of {MAX_REPLICAS:,} replicas")


def replicas_of(job: Obj) -> int:
    return int(dig(job, "spec", "replicas", default=1))


def _size_of(job: Obj) -> int:
    return int(dig(job, "spec", "leaderWorkerTemplate", "size", default=1))


class LeaderWorkerSetKind(JobKind):
    schema = shapes.Schema(
        "LeaderWorkerSet",
        ("leaderworkerset.x-k8s.io/v1",),
        "leaderworkersets",
        True,
        {"spec!": {"replicas": _replicas, "leaderWorkerTemplate!": _GROUP}},
    )
    helper_schemas = (shapes.Schema("StatefulSet", ("apps/v1",), "statefulsets", True, {}),)
    finishes = False
    rank_labels = (WORKER_INDEX,)
    trial: ClassVar[Obj] = {"lws": "trial-lws", "size": 1}
    unsupported_operator = "placecheck cannot tell when its StatefulSets, which restart whole groups, are at rest"

    def roles(self, job: Obj, objects: Objects) -> list[Role]:
        """The roles of one replica. The leader has index 0 whether or not it has a template of its own."""
        group = job["spec"]["leaderWorkerTemplate"]
        size = max(_size_of(job), 1)
        if "leaderTemplate" not in group:
            return [Role("main", size, group["workerTemplate"], index_label=WORKER_INDEX)]
        return [
            Role("leader", 1, group["leaderTemplate"], labels={WORKER_INDEX: "0"}, index_label=WORKER_INDEX),
            Role("worker", size - 1, group["workerTemplate"], index_label=WORKER_INDEX, first_index=1),
        ]

    def helpers(self, job: Obj) -> list[Obj]:
        """Kueue lets go of a pod unless a StatefulSet has the name of its owner. This one has no replicas.

        It does not own the pods itself, since a real StatefulSet controller would disown them.
        """
        key = key_of(job)
        selector = {"placecheck.test/stands-for": key.name}
        template = {"metadata": {"labels": selector}, "spec": {"containers": [{"name": "main", "image": "pause"}]}}
        identity = {"name": key.name, "namespace": key.namespace}
        metadata = identity | {"labels": {SET_NAME: key.name}, "ownerReferences": owned_by(job)}
        spec = {"replicas": 0, "selector": {"matchLabels": selector}, "template": template}
        return [{"apiVersion": "apps/v1", "kind": "StatefulSet", "metadata": metadata, "spec": spec}]

    def pod_count(self, job: Obj, objects: Objects) -> int:
        return replicas_of(job) * super().pod_count(job, objects)

    def pods(self, job: Obj, objects: Objects, existing: Sequence[Obj]) -> list[Obj]:
        key = key_of(job)
        has_helper = objects.named("StatefulSet", key.name, key.namespace) is not None
        pods = []
        for replica in range(replicas_of(job) if has_helper else 0):
            leader = f"{key.name}-{replica}"
            for role in self.roles(job, objects):
                for labels in role.members():
                    pod = new_pod(job, leader, role, {SET_NAME: key.name, GROUP_INDEX: str(replica), **labels})
                    if labels[WORKER_INDEX] != "0":
                        worker = {"name": f"{leader}-{labels[WORKER_INDEX]}", "annotations": {LEADER_NAME: leader}}
                        pod = merged(pod, {"metadata": worker})
                    pods.append(pod)
        return pods

    def pods_before_admission(self, job: Obj) -> int:
        return replicas_of(job) * max(_size_of(job), 1)

    def shrunk(self, job: Obj, role: str, had: int, count: int) -> Obj:
        return {"spec": {"leaderWorkerTemplate": {"size": _size_of(job) - (had - count)}}}

    def resized(self, job: Obj, count: int) -> Obj:
        return {"spec": {"replicas": count}}


class LeaderWorkerSet(JobSection):
    kind = LeaderWorkerSetKind()
    outline = Outline(size="size", leader="leader", size_includes_leader=lambda job: True)
    name: Name = Field(
        alias="lws", description="The name of a LeaderWorkerSet. Each replica is a gang, named <name>-0 and so on."
    )
    size: Positive = Field(1, description="The pods of one replica, the leader included.")
    replicas: Count = Field(1, description="How many replicas.")
    leader: Template | None = Field(None, description="The leader's own template fields.")

    def objects(self, scope: Scope) -> list[Obj]:
        def served(template: Template) -> Obj:
            return merged(template.render(scope), {"spec": {"restartPolicy": "Always"}})

        group = {"size": self.size, "workerTemplate": served(self)}
        if self.leader is not None:
            group["leaderTemplate"] = served(self.but(self.leader, leads=True))
        spec = {"replicas": self.replicas, "startupPolicy": "LeaderCreated", "leaderWorkerTemplate": group}
        return [self._object(spec)]
