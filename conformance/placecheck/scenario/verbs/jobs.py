"""The verbs that act on jobs, and how the shorthand of `submit` becomes manifests."""

import re
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import Annotated, Any

from pydantic import Field

from placecheck.errors import FieldError, TakenError
from placecheck.jobs import KINDS, SECTIONS, job_of, podgroup
from placecheck.jobs.section import JobSection
from placecheck.jobs.templates import Template
from placecheck.kube.devices import TEMPLATE
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import Obj, key_of, labels_of, merged
from placecheck.model.fields import Count, Section, Text, WrittenAs, at, chosen, parse
from placecheck.model.language import words
from placecheck.model.registry import of_all_systems
from placecheck.model.steps import (
    Action,
    Delete,
    Edit,
    Fail,
    Finish,
    Kill,
    Linger,
    MakePods,
    Pods,
    Resize,
    RestartJob,
    Submit,
    TurnReady,
)
from placecheck.scenario.raw import ObjectsOrFiles, of_a_step, split
from placecheck.scenario.scope import Scope


class DeleteSection(Section):
    short_for = "job"
    job: Text = Field(description="The job's name.")
    linger: bool = Field(False, description="Its pods stay Terminating.")
    force: bool = Field(False, description="The finalizers of its pods and its Workload are removed first.")
    foreground: bool = Field(False, description="What it owns outlasts it, until the collector removes a finalizer.")


class KillSection(Section):
    short_for = "pods"
    pods: Text = Field(description="job, job/podset or job/podset/rank.")
    force: bool = Field(False, description="Their finalizers are removed first.")


class ResizeSection(Section):
    job: Text = Field(description="The job's name.")
    to: Count = Field(description="Its new number of pods, workers or replicas.")


def _submission_form() -> Any:
    """For the JSON Schema."""
    return reduce(or_, (SECTIONS | of_all_systems("shorthand")).values(), ObjectsOrFiles)


def _check_templates(section: Template, scope: Scope) -> None:
    section.check(scope)
    for field, info in type(section).model_fields.items():
        value = getattr(section, field)
        parts = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else None
        for name, inner in parts or [(None, value)]:
            if isinstance(inner, Template):
                with at(info.alias or field, *([] if name is None else [name])):
                    _check_templates(inner, scope)


def _render_job(data: dict[str, Any], scope: Scope) -> list[Obj]:
    """The manifests for one job's shorthand, after those that must exist first."""
    sections = {**SECTIONS, **scope.system.shorthand}
    keyword = next((name for name in data if name in sections), None)
    if keyword is None:
        scope.refuse_others("shorthand", data)
        fields = {name for section in sections.values() for name in section.field_names()}
        for name in data:
            if name not in fields:
                chosen("kind of job", name, sections, str(name))
        raise FieldError((), f"name the job in one of the fields {', '.join(sections)}")
    section: JobSection = parse(sections[keyword], data)
    _check_templates(section, scope)
    claim_templates = list(section.claim_templates(section.namespace))
    if claim_templates and TEMPLATE not in scope.system.schemas:
        raise FieldError((), f"`devices` are not supported for {scope.system.name}")
    own = [*claim_templates, *section.objects(scope)]
    objects = {key_of(obj): obj for obj in scope.dialect.enqueue(own, section.queueing())}
    # The job comes last. Objects of other kinds only serve it.
    return [merged(obj, section.manifest or {}) if obj["kind"] == own[-1]["kind"] else obj for obj in objects.values()]


def _manifests(given: Any, scope: Scope) -> Manifests:
    if not isinstance(given, dict) or "kind" in given:
        return of_a_step(given, scope)
    rendered = _render_job(given, scope)
    try:
        return of_a_step(rendered, scope)
    except FieldError as error:
        # A location inside a rendered manifest starts with its index, and means nothing in the scenario.
        raise FieldError((), f"the rendered job is wrong: {FieldError(error.location[1:], error.problem)}") from None


def _told_from_owner(submit: Submit) -> Submit:
    """Pods that name a job as their owner are marked, so that they are not taken for those that its operator makes."""
    if submit.job.kind != "Pod" or all(job_of(pod) == submit.job for pod in submit.objects):
        return submit
    mark = {"metadata": {"annotations": {podgroup.JOB: submit.job.name}}}
    return replace(submit, objects=tuple(merged(pod, mark) for pod in submit.objects))


def submit(given: Annotated[Any, WrittenAs(_submission_form)], scope: Scope) -> list[Action]:
    """Creates a job, from shorthand whose first field names its kind, from raw manifests, or from a file."""
    manifests = _manifests(given, scope)
    given_now = set(map(key_of, manifests.objects))
    kinds = [kind for kind, schema in scope.system.schemas.items() if schema.bears_on_jobs]
    context = [obj for kind in kinds for obj in scope.objects.of(kind) if key_of(obj) not in given_now]
    objects, submits = split([*context, *manifests.objects], manifests.others, scope)
    if not submits:
        raise FieldError((), "there is no job here; other objects go in an `apply` step")
    actions, submits = scope.applied(objects), list(map(_told_from_owner, submits))
    for each in submits:
        if each.job in scope.jobs.by_key:
            raise TakenError((), f"there is already a job named {each.job.name!r}")
        scope.submitted(each)
    return [*actions, *(_with_unmade(each, given, scope) for each in submits)]


def _with_unmade(submit: Submit, given: Any, scope: Scope) -> Submit:
    """The submission, with the pods that its shorthand leaves unmade."""
    is_shorthand = isinstance(given, dict) and "kind" not in given
    if not is_shorthand or not given.get("unmade"):
        return submit
    job, kind = submit.job, KINDS.get(submit.job.kind)
    if kind is None and job.kind != "Pod":
        raise FieldError(("unmade",), f"a {job.kind} has no pods")
    roles = kind.operated_roles(submit.objects[0], scope.objects) if kind else podgroup.group_roles(submit.objects)
    by_name, unmade = {role.name: role for role in roles}, []
    for position, text in enumerate(given["unmade"]):
        with at("unmade", position):
            name, has_rank, rank = str(text).partition("/")
            role = by_name[chosen(f"pod set of {job.name}", name, by_name)]
            members = (
                role.members()
                if kind
                else (labels_of(pod) for pod in submit.objects if podgroup.role_name(pod) == name)
            )
            ranks = {str(each) for each in map(role.rank, members) if each is not None}
            unmade.append(Pods(job, name, int(chosen(f"rank of {name}", rank, ranks)) if has_rank else None))
    return replace(submit, unmade=tuple(unmade))


def _pods(text: str, scope: Scope) -> Pods:
    """`job`, `job/podset` or `job/podset/rank`."""
    form = re.fullmatch(r"([^/]+)(?:/([^/]+)(?:/([0-9]{1,10}))?)?", text)
    if not form:
        raise FieldError((), "expected job, job/podset or job/podset/rank")
    gang, pod_set, rank = form.groups()
    if gang not in scope.jobs and gang in scope.gangs:
        key = scope.gang(gang)
        name, _, number = key.name.rpartition("-")
        job, replica = key._replace(name=name), int(number)
    else:
        key = job = scope.job(gang)
        replica = None
    pod_sets = scope.gangs.by_key.get(key)
    if pod_set is not None and pod_sets is not None:
        chosen(f"pod set of {gang}", pod_set, pod_sets)
    return Pods(job, pod_set, None if rank is None else int(rank), replica)


def finish(text: Text, scope: Scope) -> list[Action]:
    """Ends a job, or the pods of job/podset or job/podset/rank."""
    pods = _pods(text, scope)
    if pods.job.kind in KINDS and not KINDS[pods.job.kind].finishes:
        raise FieldError((), f"a {pods.job.kind} never finishes; delete or resize it")
    return [Finish(pods)]


def kill(section: KillSection, scope: Scope) -> list[Action]:
    """Deletes the pods of job, job/podset or job/podset/rank. Their operator makes them again."""
    return [Kill(_pods(section.pods, scope), section.force)]


def fail_pods(text: Text, scope: Scope) -> list[Action]:
    """Lets the pods of job, job/podset or job/podset/rank fail. Their operator makes them again."""
    return [Fail(_pods(text, scope))]


def ready_pods(text: Text, scope: Scope) -> list[Action]:
    """Lets the bound pods of job, job/podset or job/podset/rank turn ready."""
    return [TurnReady(_pods(text, scope))]


def linger_pods(text: Text, scope: Scope) -> list[Action]:
    """Makes the bound pods of job, job/podset or job/podset/rank stay Terminating after an eviction, until a `kill`."""
    return [Linger(_pods(text, scope))]


def make_pods(text: Text, scope: Scope) -> list[Action]:
    """Creates the pods of job, job/podset or job/podset/rank that its `unmade` has left out."""
    return [MakePods(_pods(text, scope))]


def restart_job(name: Text, scope: Scope) -> list[Action]:
    """Starts a JobSet all over, as its failure policy does."""
    job = scope.job(name)
    if job.kind != "JobSet":
        raise FieldError((), "only a JobSet can be restarted")
    return [RestartJob(job)]


def roll_job(name: Text, scope: Scope) -> list[Action]:
    """Begins a rolling update of a LeaderWorkerSet, which goes on as its pods turn ready."""
    job = scope.job(name)
    if job.kind not in KINDS:
        raise FieldError((), "only a LeaderWorkerSet has a rolling update")
    submitted = scope.jobs.by_key[job]
    (manifest,) = submitted.objects
    patch = KINDS[job.kind].rolled(manifest)
    scope.submitted(replace(submitted, objects=(merged(manifest, patch),)))
    return [Edit(job, patch)]


def delete(section: DeleteSection, scope: Scope) -> list[Action]:
    """Deletes a job."""
    if section.linger and section.force:
        raise FieldError(("force",), "pods that are deleted by force do not linger")
    job = scope.job(section.job)
    if section.foreground and not (job.kind in KINDS and KINDS[job.kind].helper_schemas):
        raise FieldError(
            ("foreground",), f"the stand-in makes nothing but pods for a {job.kind}, so nothing would wait"
        )
    scope.deleted(job)
    return [Delete(job, section.linger, section.force, section.foreground)]


def resize(section: ResizeSection, scope: Scope) -> list[Action]:
    """Sets the pods, workers or replicas of a job."""
    with at("job"):
        job = scope.job(section.job)
        if job.kind not in KINDS:
            raise FieldError((), f"a {'pod group' if job.kind == 'Pod' else job.kind} cannot be resized")
        (manifest,) = scope.jobs.by_key[job].objects
        resized = merged(manifest, KINDS[job.kind].resized(manifest, section.to))
    scope.submitted(replace(scope.jobs.by_key[job], objects=(resized,)))
    return [Resize(job, section.to)]


VERBS = words(
    submit, finish, kill, fail_pods, ready_pods, linger_pods, make_pods, restart_job, roll_job, delete, resize
)
