"""Laying later files over a dump: what the cluster would hold once they had been applied."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from placecheck.jobs import KINDS
from placecheck.jobs.deployment import deployment_of
from placecheck.judge.wording import some
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import Key, Obj, dig, key_of, merged, timestamp
from placecheck.kube.references import is_stored
from placecheck.runner.rescaling import rescaling


def is_job(key: Key) -> bool:
    """Most of a job cannot be edited. A Workload can, and keeps its admission."""
    return key.kind == "Pod" or (key.kind in KINDS and key.kind != "Workload")


def identity(other: Obj) -> Key:
    """The key of an object that has no schema, and so may lack any part of one."""
    namespace, name = (dig(other, "metadata", part) for part in ("namespace", "name"))
    return Key(other["kind"], namespace or "default", name or "")


def _applied(earlier: Obj, later: Obj) -> Obj:
    """Labels and annotations are added. Any other part that it states, such as its spec, takes the earlier's place."""
    if is_stored(later) or is_job(key_of(later)):
        return later
    return earlier | later | {"metadata": merged(earlier["metadata"], later["metadata"])}


def _deleted(obj: Obj) -> Obj | None:
    """A finalizer keeps a queue or a flavor for as long as it is in use."""
    is_kept = dig(obj, "metadata", "finalizers") and obj["kind"] not in (*KINDS, "Pod", "Node")
    return merged(obj, {"metadata": {"deletionTimestamp": timestamp(0)}}) if is_kept else None


def _owners(obj: Obj) -> Iterator[Key]:
    for owner in dig(obj, "metadata", "ownerReferences", default=()):
        yield Key(owner["kind"], obj["metadata"].get("namespace", ""), owner["name"])
    yield from filter(None, [deployment_of(obj)])


def _without_belongings(objects: Sequence[Obj], jobs: Collection[Key]) -> list[Obj]:
    """Less what these jobs own, however far down: their Workloads, children and pods."""
    kept, gone = list(objects), set(jobs)
    while gone:
        gone = {key_of(obj) for obj in kept if not gone.isdisjoint(_owners(obj))}
        kept = [obj for obj in kept if key_of(obj) not in gone]
    return kept


def _latest(others: Sequence[Obj], shared: int) -> list[Obj]:
    """One from a dump, or one of the first `shared`, gives way to a later namesake. It may be a configuration."""
    last = {identity(obj): position for position, obj in enumerate(others)}
    return [
        obj
        for position, obj in enumerate(others)
        if last[identity(obj)] == position or not identity(obj).name or not (is_stored(obj) or position < shared)
    ]


def overridden(
    manifests: Manifests,
    *,
    shared_others: int = 0,
    deleted: Collection[Key] = (),
    anew: Mapping[Key, Obj] | None = None,
) -> Manifests:
    """With each of its `overrides` in the earlier object's place, and without the objects that are `deleted`.

    A job that is overridden, or is among `anew`, counts as deleted and submitted again, but for a Deployment that is
    only scaled. `anew` has each as it was before.
    """
    anew = anew or {}
    others = [obj for obj in _latest(manifests.others, shared_others) if identity(obj) not in deleted]
    if not (manifests.overrides or deleted or anew):
        return replace(manifests, others=others)
    objects = {key_of(obj): obj for obj in manifests.objects}
    ended = {key for key in (*deleted, *anew) if is_job(key)}
    replaced = {key: obj for key, obj in anew.items() if key in objects and is_job(key)}
    for later in manifests.overrides:
        key = key_of(later)
        earlier, objects[key] = objects[key], _applied(objects[key], later)
        if is_job(key) and is_stored(earlier) and not is_stored(later):
            ended.add(key)
            objects[key] = objects.pop(key)
            replaced.setdefault(key, earlier)
    for key, earlier in replaced.items():
        if scaled := rescaling(earlier, objects[key], manifests.objects):
            ended = (ended - {key}) | set(scaled.surplus)
            for gone in (key, *scaled.surplus):
                objects.pop(gone, None)
            objects |= {key: scaled.rest} if scaled.rest else {}
    left = (_deleted(obj) if key in deleted else obj for key, obj in objects.items())
    return replace(manifests, objects=_without_belongings(list(filter(None, left)), ended), others=others, overrides=[])


def notes_on_overrides(manifests: Manifests) -> Iterator[str]:
    """What a later file does to a dump, and what it might be thought to do."""
    if keys := list(dict.fromkeys(map(key_of, manifests.overrides))):
        anew = "; a job among these is deleted and submitted anew" if any(map(is_job, keys)) else ""
        anew += (
            ", unless it is a Deployment that is only scaled" if any(key.kind == "Deployment" for key in keys) else ""
        )
        yield f"a later file overrides the dump's {some(keys)}{anew}"
    written = (key_of(obj) for obj in manifests.objects if obj["kind"] in KINDS and not is_stored(obj))
    yield from notes_on_known_jobs(manifests, [key for key in written if key not in keys])


def notes_on_known_jobs(manifests: Manifests, jobs: Sequence[Key]) -> Iterator[str]:
    """A job that has a Workload is not submitted again, whatever its manifest says."""
    owners = {key for obj in manifests.objects if obj["kind"] == "Workload" for key in _owners(obj)}
    owners |= {key for obj in manifests.objects if key_of(obj) in owners and (key := deployment_of(obj))}
    if idle := [key for key in jobs if key in owners]:
        yield f"the dump has a Workload for {some(idle)}, which counts in its place; rename a job that is to be new"
