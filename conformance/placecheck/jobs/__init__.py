"""Kinds of job, one module each."""

from collections.abc import Iterator, Sequence
from importlib import import_module
from inspect import isclass
from pkgutil import iter_modules

from placecheck.jobs import podgroup, provisioning
from placecheck.jobs.base import JobKind, MissingReferenceError, Role
from placecheck.jobs.leaderworkerset import SET_NAME
from placecheck.jobs.section import JobSection
from placecheck.kube.objects import Key, Obj, Objects, annotations_of, key_of, labels_of, owner_of

# The order of kinds shows in reports. One that is not named here comes after these.
_FIRST = ("job", "mpijob", "trainjob", "jobset", "leaderworkerset", "pytorchjob", "podgroup", "workload")


def _sections() -> Iterator[type[JobSection]]:
    """Every JobSection of this package's modules."""
    for name in (*_FIRST, *(each.name for each in iter_modules(__path__))):
        for member in vars(import_module(f"{__name__}.{name}")).values():
            if isclass(member) and issubclass(member, JobSection) and member is not JobSection:
                yield member


SECTIONS = {section.keyword(): section for section in _sections()}
# Jobs are observed in this order: first the kinds that can be suspended.
_KINDS = sorted((section.kind for section in SECTIONS.values() if section.kind), key=lambda kind: not kind.suspend_path)
KINDS: dict[str, JobKind] = {kind.schema.kind: kind for kind in _KINDS}
REFERRED = {schema.kind: schema for kind in _KINDS for schema in kind.referred_schemas}
_HELPERS = [schema for kind in _KINDS for schema in kind.helper_schemas]
_ONLY_HELPERS = [schema for schema in _HELPERS if schema.kind not in KINDS]
JOB_SCHEMAS = (*REFERRED.values(), *_ONLY_HELPERS, *(kind.schema for kind in _KINDS))
# Kinds that go when their owner does.
OWNED_KINDS = (*(schema.kind for schema in _HELPERS), "Workload", provisioning.KIND)
# Kinds that Kueue can stop only by deleting their pods.
GATED_KINDS = ("Pod", *(name for name, kind in KINDS.items() if kind.is_gated))
RANK_LABELS = {label for kind in _KINDS for label in kind.rank_labels}


def generations_below(kind: JobKind) -> int:
    """How many layers of child jobs its real operator makes."""
    return 1 + generations_below(KINDS[kind.child_kind]) if kind.child_kind else 0


def roles_of(job: Obj | None, objects: Objects) -> Sequence[Role]:
    """There are none for what is absent, is no job, or names a runtime that does not exist."""
    try:
        return KINDS[job["kind"]].roles(job, objects) if job and job["kind"] in KINDS else ()
    except MissingReferenceError:
        return ()


def helped_job(obj: Obj) -> Key | None:
    """The job whose operator has made this object as one of its helpers. A helper is no job, whatever its kind."""
    owner = owner_of(obj)
    kind = KINDS.get(owner.kind) if owner else None
    return owner if kind and any(schema.kind == obj["kind"] for schema in kind.helper_schemas) else None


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
