"""What can be told of manifests before the scheduler sees them: which are jobs, and what they need."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from placecheck.errors import InputError, UnsupportedError
from placecheck.jobs import KINDS, podgroup
from placecheck.jobs.base import MissingReferenceError
from placecheck.jobs.serving import SERVING_KINDS
from placecheck.kube.objects import Key, Obj, Objects, dig, key_of, merged
from placecheck.kube.pods import KUBE_SCHEDULER, node_of, read_needs, scheduler_of
from placecheck.model.steps import Settings, Step, Submit, objects_in
from placecheck.systems.koordinator import names, settings
from placecheck.systems.koordinator.annotations import hint_of, spec_of
from placecheck.systems.koordinator.gangs import gang_name
from placecheck.systems.koordinator.members import Roster, loose_job
from placecheck.systems.koordinator.quotas import refuse_governed


def marked(data: Any) -> Iterator[Obj]:
    """An object and the templates within it: all that has labels or annotations, or a pod's spec."""
    if isinstance(data, dict):
        if isinstance(data.get("metadata"), dict) or dig(data, "spec", "containers"):
            yield data
        data = [inner for field, inner in data.items() if field not in ("metadata", "containers", "status")]
    if isinstance(data, list):
        for inner in data:
            yield from marked(inner)


def marks_of(steps: Sequence[Step]) -> Iterator[dict[str, str]]:
    """The labels and annotations of all that the scheduler has yet to place, and of the nodes."""
    for each in marked([obj for obj in objects_in(steps) if not node_of(obj)]):
        parts = (dig(each, "metadata", part) for part in ("labels", "annotations"))
        yield {name: text for part in parts if isinstance(part, dict) for name, text in part.items()}


def _is_meant(template: Obj) -> bool:
    return scheduler_of(template) != KUBE_SCHEDULER


def _check_meant(job: Obj, objects: Objects) -> None:
    with suppress(MissingReferenceError):
        if not any(_is_meant(role.template) for role in KINDS[job["kind"]].roles(job, objects)):
            raise InputError(f"the pods of {key_of(job)} have no schedulerName, so Koordinator would not place them")


def _is_for_koordinator(template: Obj) -> bool:
    """Of an object whose shape nobody has checked."""
    parts = (dig(template, "metadata", part, default={}) for part in ("labels", "annotations"))
    has_gang = all(isinstance(part, dict) for part in parts) and gang_name(template)
    return bool(has_gang) or scheduler_of(template) == names.SCHEDULER


def submissions(objects: Sequence[Obj], others: Sequence[Obj] = ()) -> tuple[list[Obj], list[Submit]]:
    """A job whose pods are given, as in a dump, is not run again: those pods stand for it."""
    others = [*others, *(obj for obj in objects if obj["kind"] in SERVING_KINDS)]
    objects = [obj for obj in objects if obj["kind"] not in SERVING_KINDS]
    for obj in others:
        if any(_is_for_koordinator(each) for each in marked(obj) if dig(each, "spec", "containers")):
            raise UnsupportedError(f"jobs of kind {obj['kind']} ({obj['apiVersion']}) are not modelled")
    rest: list[Obj] = []
    jobs: dict[Key, list[Obj]] = {}
    known = Objects(objects)
    roster = Roster(known)
    begun = {roster.owner(pod) for pod in known.of("Pod")}
    for obj in objects:
        if obj["kind"] in KINDS:
            if key_of(obj) in begun or roster.owner(obj):
                continue
            _check_meant(obj, known)
            jobs[key_of(obj)] = [obj]
        elif obj["kind"] != "Pod" or not _is_meant(obj):
            rest.append(obj)
        elif node_of(obj):
            rest.append(merged(obj, {"metadata": {"annotations": {names.GIVEN: "true"}}}))
        else:
            job = loose_job(obj)
            jobs.setdefault(job, []).append(merged(obj, {"metadata": {"annotations": {podgroup.JOB: job.name}}}))
    refuse_governed([job.namespace for job in jobs], others)
    return rest, [Submit(key, tuple(own)) for key, own in jobs.items()]


def pod_sets(submit: Submit, objects: Objects) -> Mapping[str, Sequence[str] | None]:
    roster = Roster(Objects([*objects.of("ClusterTrainingRuntime"), *objects.of("TrainingRuntime"), *submit.objects]))
    if submit.job.kind != "Pod":
        return {submit.job.name: [role.name for role in roster.roles(submit.job)]}
    roles = {roster.seat(pod).role: read_needs(pod["spec"]) for pod in submit.objects}
    alike = all(roles[roster.seat(pod).role] == read_needs(pod["spec"]) for pod in submit.objects)
    return {submit.job.name: list(roles) if alike else None}


def check_addressed(steps: Sequence[Step], scheduler: str) -> None:
    """A scenario's pods ask for the scheduler by its usual name. One of another name would never see them."""
    jobs = list(objects_in(steps, Submit))
    if scheduler != names.SCHEDULER and any(scheduler_of(each) == names.SCHEDULER for each in marked(jobs)):
        raise UnsupportedError(f"its pods ask for {names.SCHEDULER}, and the profile's schedulerName is {scheduler}")


def unknown_marks(steps: Sequence[Step]) -> list[str]:
    found = {name for marks in marks_of(steps) for name in marks if names.is_unknown(name)}
    return [f"annotation or label {name}" for name in sorted(found)]


def uses_the_tree(steps: Sequence[Step]) -> bool:
    return any(names.TOPOLOGY_SPEC in marks or names.RELATED in marks for marks in marks_of(steps))


def needs(steps: Sequence[Step], own: Settings) -> frozenset[str]:
    """A scenario that sets a switch itself is about that switch."""
    needed = set()
    for marks in marks_of(steps):
        if marks.get(names.HINT) or marks.get(names.OLD_HINT):
            needed.add(settings.HINTS)
            if hint_of(marks).preferred:
                needed.add(settings.PREFERRED_NODES)
        if (spec := spec_of(marks)) is not None:
            needed |= {settings.TREE, settings.PLANNING}
            needed |= {settings.MULTIPLES for each in spec if each.multiple > 1}
        if names.RELATED in marks:
            needed.add(settings.TREE)
    switched = {"hints": settings.HINTS, "topologyManager": settings.TREE, settings.PLANNING: settings.PLANNING}
    return frozenset(needed - {feature for name, feature in switched.items() if own.config.get(name) is False})
