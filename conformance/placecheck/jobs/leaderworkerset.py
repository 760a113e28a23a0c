"""The LeaderWorkerSet: each replica is a gang of its own, whose pods exist before it is admitted."""

import hashlib
import json
import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import ClassVar

from pydantic import Field

from placecheck.errors import FieldError
from placecheck.jobs.base import JobKind, Role, new_pod
from placecheck.jobs.rollout import Rollout
from placecheck.jobs.section import JobSection, Outline, Positive
from placecheck.jobs.templates import Scope, Template
from placecheck.kube import shapes
from placecheck.kube.objects import Obj, Objects, dig, key_of, labels_of, merged, owned_by
from placecheck.kube.pods import is_live, is_ready, is_terminating
from placecheck.model.fields import Count, Name

# What a reference doubts where only the replicas of one set race each other.
REPLICA_ORDER = "the replicas of a LeaderWorkerSet are admitted in any order"
SET_NAME = "leaderworkerset.sigs.k8s.io/name"
GROUP_INDEX = "leaderworkerset.sigs.k8s.io/group-index"
WORKER_INDEX = "leaderworkerset.sigs.k8s.io/worker-index"
LEADER_NAME = "leaderworkerset.sigs.k8s.io/leader-name"
_REVISION = "leaderworkerset.sigs.k8s.io/template-revision-hash"
# The stand-in's own: on the pods of an extra replica, and on a template that a step has rolled.
_SURGE = "placecheck.test/surge"
_ROLLED_FROM = "placecheck.test/rolled-from"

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


def _share(value: object) -> None:
    if not isinstance(value, str):
        shapes.count(value)
    elif not re.fullmatch(r"[0-9]{1,3}%", value):
        raise ValueError("expected a number of replicas, or a percentage")


_STRATEGY = {"rollingUpdateConfiguration": {"maxSurge": _share, "maxUnavailable": _share, "partition": shapes.count}}


def strategy_of(job: Obj) -> Obj:
    return dict(dig(job, "spec", "rolloutStrategy", "rollingUpdateConfiguration", default={}))


def _in_replicas(share: int | str, job: Obj, rounded: Callable[[float], int]) -> int:
    return share if isinstance(share, int) else rounded(int(share.removesuffix("%")) * replicas_of(job) / 100)


def max_surge(job: Obj) -> int:
    return min(replicas_of(job), _in_replicas(strategy_of(job).get("maxSurge", 0), job, math.ceil))


def replicas_with_surge(job: Obj) -> int:
    """How many replicas it has now, with the extra ones of a rolling update."""
    extra = int(dig(job, "status", "replicas", default=0)) - replicas_of(job)
    return replicas_of(job) + max(0, min(extra, max_surge(job)))


def is_mostly_updated(job: Obj) -> bool:
    """Whether as many replicas are up to date as it is to have in the end. Extra ones count."""
    return int(dig(job, "status", "updatedReplicas", default=0)) >= replicas_of(job)


def _revision(job: Obj) -> str:
    return hashlib.sha256(json.dumps(job["spec"]["leaderWorkerTemplate"], sort_keys=True).encode()).hexdigest()[:10]


def _replica_of(pod: Obj) -> int:
    """It is -1 for a pod that only bears the set's name."""
    index = labels_of(pod).get(GROUP_INDEX, "")
    return int(index) if index.isdecimal() else -1


def _outdated(job: Obj, pods: Sequence[Obj]) -> dict[int, str]:
    """The replicas that still have pods of an earlier revision, each with that."""
    latest = _revision(job)
    revisions = ((pod, labels_of(pod).get(_REVISION, latest)) for pod in pods if not is_terminating(pod))
    return {_replica_of(pod): revision for pod, revision in revisions if revision != latest}


def _rollout(job: Obj, pods: Sequence[Obj]) -> Rollout:
    strategy, replicas = strategy_of(job), replicas_of(job)
    ready_pods = Counter(_replica_of(pod) for pod in pods if is_ready(pod) and is_live(pod))
    return Rollout(
        replicas,
        max_surge(job),
        _in_replicas(strategy.get("maxUnavailable", 1), job, math.floor),
        strategy.get("partition", 0),
        outdated=_outdated(job, pods),
        ready={replica for replica, count in ready_pods.items() if count >= _size_of(job)},
        has_surged=any(_SURGE in labels_of(pod) and _replica_of(pod) >= replicas for pod in pods),
    )


def _group(job: Obj, leader: str, roles: Sequence[Role], marks: Mapping[str, str]) -> Iterator[Obj]:
    """The pods of one replica, which is named after its leader."""
    for role in roles:
        for labels in role.members():
            pod = new_pod(job, leader, role, {**marks, **labels})
            worker = {"name": f"{leader}-{labels[WORKER_INDEX]}", "annotations": {LEADER_NAME: leader}}
            yield pod if labels[WORKER_INDEX] == "0" else merged(pod, {"metadata": worker})


class LeaderWorkerSetKind(JobKind):
    schema = shapes.Schema(
        "LeaderWorkerSet",
        ("leaderworkerset.x-k8s.io/v1",),
        "leaderworkersets",
        True,
        {
            "spec!": {"replicas": _replicas, "leaderWorkerTemplate!": _GROUP, "rolloutStrategy": _STRATEGY},
            "status": {"replicas": int, "updatedReplicas": int},
        },
    )
    helper_schemas = (shapes.Schema("StatefulSet", ("apps/v1",), "statefulsets", True, {}),)
    finishes = False
    is_gated = True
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

    def replicas(self, job: Obj, objects: Objects) -> Sequence[int | None]:
        return range(replicas_with_surge(job))

    def possible_replicas(self, job: Obj) -> Sequence[int]:
        return range(replicas_of(job) + max_surge(job))

    def replica_of(self, pod: Obj) -> int:
        return _replica_of(pod)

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
        """A replica whose turn it is to be updated has none, until its old ones have gone."""
        key = key_of(job)
        if objects.named("StatefulSet", key.name, key.namespace) is None:
            return []
        rollout, outdated, latest = _rollout(job, existing), _outdated(job, existing), _revision(job)
        replaced = rollout.replaced_now()
        pods: list[Obj] = []
        for replica in (each for each in range(rollout.size) if each not in replaced):
            marks = {SET_NAME: key.name, GROUP_INDEX: str(replica), _REVISION: outdated.get(replica, latest)}
            if replica >= rollout.replicas:
                marks[_SURGE] = "true"
            pods += _group(job, f"{key.name}-{replica}", self.roles(job, objects), marks)
        return pods

    def progress(self, job: Obj, roles: Sequence[Role], pods: Sequence[Obj]) -> Obj:
        """Extra replicas count too."""
        rollout = _rollout(job, pods)
        updated = rollout.size - len(rollout.outdated)
        return {"replicas": rollout.size, "updatedReplicas": updated, "readyReplicas": len(rollout.ready)}

    def rolled(self, job: Obj) -> Obj:
        """It changes only an annotation, as `kubectl rollout restart` does."""
        stamp = {"metadata": {"annotations": {_ROLLED_FROM: _revision(job)}}}
        return {"spec": {"leaderWorkerTemplate": {"workerTemplate": stamp}}}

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
    max_surge: Count = Field(0, description="How many extra replicas a rolling update may add.")
    max_unavailable: Count = Field(1, description="How many replicas it may take out of service.")

    def objects(self, scope: Scope) -> list[Obj]:
        def served(template: Template) -> Obj:
            return merged(template.render(scope), {"spec": {"restartPolicy": "Always"}})

        group = {"size": self.size, "workerTemplate": served(self)}
        if self.leader is not None:
            group["leaderTemplate"] = served(self.but(self.leader, leads=True))
        spec = {"replicas": self.replicas, "startupPolicy": "LeaderCreated", "leaderWorkerTemplate": group}
        if not self.max_surge and not self.max_unavailable:
            raise FieldError(("maxUnavailable",), "this can be 0 only with a `maxSurge`")
        if self.model_fields_set & {"max_surge", "max_unavailable"}:
            limits = {"maxSurge": self.max_surge, "maxUnavailable": self.max_unavailable}
            spec["rolloutStrategy"] = {"type": "RollingUpdate", "rollingUpdateConfiguration": limits}
        return [self._object(spec)]
