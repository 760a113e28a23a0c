"""Kinds of job, one module each."""

from placecheck.jobs import podgroup
from placecheck.jobs.base import JobKind
from placecheck.jobs.job import BatchJob
from placecheck.jobs.jobset import JobSet
from placecheck.jobs.leaderworkerset import SET_NAME, STATEFUL_SET, LeaderWorkerSet
from placecheck.jobs.mpijob import MPIJob
from placecheck.jobs.pytorchjob import PyTorchJob
from placecheck.jobs.trainjob import RUNTIME_SCHEMAS, TrainJob
from placecheck.jobs.workload import BareWorkload
from placecheck.kube.objects import Key, Obj, annotations_of, key_of, labels_of, owner_of

KINDS: dict[str, JobKind] = {
    kind.schema.kind: kind
    for kind in (BatchJob(), MPIJob(), TrainJob(), JobSet(), PyTorchJob(), LeaderWorkerSet(), BareWorkload())
}
JOB_SCHEMAS = (*RUNTIME_SCHEMAS, STATEFUL_SET, *(kind.schema for kind in KINDS.values()))


def job_of(pod: Obj) -> Key | None:
    """The job to which a pod belongs directly. A pod group has no object, and its key has the kind Pod."""
    if podgroup.JOB in annotations_of(pod):
        return podgroup.job_key(pod)
    if SET_NAME in labels_of(pod):
        return Key("LeaderWorkerSet", key_of(pod).namespace, labels_of(pod)[SET_NAME])
    owner = owner_of(pod)
    if owner and owner.kind in KINDS:
        return owner
    return podgroup.job_key(pod) if podgroup.QUEUE_NAME in labels_of(pod) else None
