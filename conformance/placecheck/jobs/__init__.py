"""Kinds of job, one module each."""

from placecheck.jobs import job, jobset, leaderworkerset, mpijob, podgroup, provisioning, pytorchjob, trainjob, workload
from placecheck.jobs.base import JobKind
from placecheck.jobs.leaderworkerset import SET_NAME
from placecheck.jobs.section import JobSection
from placecheck.kube.objects import Key, Obj, annotations_of, key_of, labels_of, owner_of

# The one list of kinds. All others derive from it.
_ALL: tuple[type[JobSection], ...] = (
    *(job.Job, mpijob.MPIJob, trainjob.TrainJob, jobset.JobSet, leaderworkerset.LeaderWorkerSet, pytorchjob.PyTorchJob),
    *(podgroup.PodGroup, podgroup.Pod, workload.Workload, provisioning.Request, provisioning.Backlog),
)
SECTIONS = {section.keyword: section for section in _ALL}
# Jobs are observed in this order: first the kinds that can be suspended.
_KINDS = sorted((section.kind for section in _ALL if section.kind), key=lambda kind: not kind.suspend_path)
KINDS: dict[str, JobKind] = {kind.schema.kind: kind for kind in _KINDS}
REFERRED = {schema.kind: schema for kind in _KINDS for schema in kind.referred_schemas}
_HELPERS = [schema for kind in _KINDS for schema in kind.helper_schemas]
JOB_SCHEMAS = (*REFERRED.values(), *_HELPERS, *(kind.schema for kind in _KINDS))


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
