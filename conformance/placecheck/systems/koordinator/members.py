"""To which job and role each of the scheduler's pods belongs, and which rank it has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from placecheck.jobs import KINDS, podgroup, roles_of
from placecheck.jobs.base import Role, role_of
from placecheck.jobs.job import COMPLETION_INDEX
from placecheck.jobs.jobset import REPLICATED_JOB
from placecheck.jobs.kubeflow import REPLICA_INDEX, REPLICA_TYPE
from placecheck.jobs.mpijob import JOB_ROLE
from placecheck.jobs.workload import INDEX
from placecheck.kube.objects import Key, Obj, Objects, annotations_of, key_of, labels_of, owner_of
from placecheck.systems.koordinator import names
from placecheck.systems.koordinator.gangs import gang_name

# A TrainJob's pods belong to a Job, and that to a JobSet. No chain is longer, but one in a dump may be a circle.
_MAX_OWNERS = 3


@dataclass(frozen=True)
class Seat:
    job: Key
    role: str
    rank: int | None


def _number(*texts: str | None) -> int | None:
    return next((int(text) for text in texts if text and text.isascii() and text.isdigit() and len(text) < 11), None)


def loose_job(pod: Obj) -> Key:
    """The job of a pod that no job's object owns: its gang, or else the pod itself."""
    key = key_of(pod)
    return key._replace(name=annotations_of(pod).get(podgroup.JOB) or gang_name(pod) or key.name)


class Roster:
    def __init__(self, objects: Objects) -> None:
        self._objects = objects
        self._roles: dict[Key, Sequence[Role]] = {}

    def roles(self, job: Key) -> Sequence[Role]:
        if job not in self._roles:
            self._roles[job] = roles_of(self._objects.get(job), self._objects)
        return self._roles[job]

    def owner(self, obj: Obj) -> Key | None:
        """The outermost job that owns it."""
        found = None
        for _ in range(_MAX_OWNERS):
            key = owner_of(obj)
            if key is None or key.kind not in KINDS or (outer := self._objects.get(key)) is None:
                break
            found, obj = key, outer
        return found

    def seat(self, pod: Obj) -> Seat:
        labels: Mapping[str, str] = labels_of(pod)
        job = None if podgroup.JOB in annotations_of(pod) else self.owner(pod)
        if job and (role := role_of(pod, self.roles(job))):
            return Seat(job, role.name, role.rank(labels))
        stated = (annotations_of(pod).get(podgroup.ROLE), *map(labels.get, (REPLICATED_JOB, JOB_ROLE, REPLICA_TYPE)))
        rank = _number(
            annotations_of(pod).get(names.TOPOLOGY_INDEX), *map(labels.get, (INDEX, REPLICA_INDEX, COMPLETION_INDEX))
        )
        return Seat(job or loose_job(pod), next(filter(None, stated), "main"), rank)
