"""The verbs of a step."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from inspect import get_annotations
from typing import Annotated, Any, Literal

from pydantic import Field

from placecheck.errors import FieldError, UnsupportedError, unknown
from placecheck.jobs import KINDS, REFERRED, provisioning
from placecheck.jobs.section import MAX_MEMBERS
from placecheck.jobs.workload import STANDS_FOR
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import Key, Obj, annotations_of, dig, key_of, merged
from placecheck.model.fields import Count, Labels, Name, Quantities, Section, Taints, Text, Texts, at, only, parse
from placecheck.model.steps import (
    Action,
    Advance,
    AnswerCheck,
    Apply,
    Delete,
    Drain,
    Finish,
    Kill,
    Pods,
    Remove,
    Resize,
    SetReady,
    Settings,
    Step,
    StopPod,
    Submit,
    Wait,
)
from placecheck.scenario.cluster import NodeSection, unmanaged_pod
from placecheck.scenario.expect import read_expectations
from placecheck.scenario.scope import Scope
from placecheck.scenario.shorthand import SUBMISSION, ObjectsOrFiles, render_job

Seconds = Annotated[float, Field(ge=0, le=3600)]
_BEAR_ON_JOBS = ("LocalQueue", *REFERRED)


@dataclass(frozen=True)
class Verb:
    """One thing that a step can do. The parser and the JSON Schema both take its form from here."""

    form: Any
    build: Callable[[Any, Scope], list[Action]]
    # The field of the form that a value stands for when it is not a mapping, as in `delete: train`.
    short_for: str | None = None
    # Whether `build` takes the value as it was written, because only the scenario so far can tell how to read it.
    as_written: bool = False

    def accepted(self) -> Any:
        """The form, and its short one."""
        return get_annotations(self.form)[self.short_for] | self.form if self.short_for else self.form

    def actions(self, given: Any, scope: Scope) -> list[Action]:
        if self.short_for and not isinstance(given, dict):
            given = {self.short_for: given}
        return self.build(given if self.as_written else parse(self.form, given), scope)


class DeleteSection(Section):
    job: Text
    linger: bool = False


class ResizeSection(Section):
    job: Text
    to: Count


class FailSection(Section):
    node: Texts
    ago: Seconds = 0


class StartSection(Section):
    pod: Name
    # Without one, the pod is left to kube-scheduler.
    node: Text | None = None
    resources: Quantities = Field(default_factory=lambda: {"cpu": "1"})


class AnswerSection(Section):
    job: Text
    state: Literal["Ready", "Retry", "Rejected"] = "Ready"
    check: Text | None = None
    node_selector: Labels = Field(default_factory=dict)


def _applied(objects: list[Obj], scope: Scope) -> list[Action]:
    changed = [obj for obj in objects if scope.objects.get(key_of(obj)) != obj]
    scope.add(changed)
    return [Apply(tuple(changed))] if changed else []


def _submissions(objects: list[Obj], others: list[Obj], scope: Scope) -> tuple[list[Obj], list[Submit]]:
    try:
        return scope.system.submissions(objects, others)
    except UnsupportedError as error:
        # No target could run it, so the mistake is the scenario's.
        raise FieldError((), str(error)) from None


def _installed(manifests: Manifests, scope: Scope) -> Settings:
    try:
        return scope.system.settings_among(manifests, Settings())
    except UnsupportedError as error:
        raise FieldError((), str(error)) from None


def _note(submit: Submit, scope: Scope) -> None:
    kind = KINDS.get(submit.job.kind)
    if kind and kind.pods_before_admission(submit.objects[0]) > MAX_MEMBERS:
        raise FieldError((), f"more than the limit of {MAX_MEMBERS:,} pods")
    scope.submitted(submit)


def _refuse_jobs(submits: list[Submit]) -> None:
    if submits:
        raise FieldError((), f"{submits[0].job} is a job; give it to a `submit` step")


def _of_a_step(given: Any, scope: Scope) -> Manifests:
    """The system is not started again between steps, so a step cannot bring its configuration."""
    manifests = scope.manifests(given)
    if manifests.others and _installed(manifests, scope) != Settings():
        raise FieldError((), f"the configuration of {scope.system.name} is among these; give it under `manifests`")
    return manifests


def without_jobs(given: Any, scope: Scope) -> list[Obj]:
    manifests = _of_a_step(given, scope)
    objects, submits = _submissions(manifests.objects, manifests.others, scope)
    _refuse_jobs(submits)
    return objects


def at_the_start(given: Any, scope: Scope) -> tuple[list[Obj], list[Submit]]:
    """What exists first, and the Workloads of a dump that are waiting."""
    manifests = scope.manifests(given)
    scope.installed = _installed(manifests, scope)
    if scope.installed != Settings():
        # They are part of the input that a trace was recorded for.
        scope.included.append({"gates": scope.installed.gates, "config": scope.installed.config})
    objects, submits = _submissions(manifests.objects, manifests.others, scope)
    _refuse_jobs([each for each in submits if STANDS_FOR not in annotations_of(each.objects[0])])
    for submit in submits:
        _note(submit, scope)
    return objects, submits


def _submit(given: Any, scope: Scope) -> list[Action]:
    shorthand = isinstance(given, dict) and "kind" not in given
    try:
        manifests = _of_a_step(render_job(given, scope) if shorthand else given, scope)
    except FieldError as error:
        # A location inside a rendered manifest starts with its index, and means nothing in the scenario.
        inside = shorthand and error.location and isinstance(error.location[0], int)
        raise (
            FieldError((), f"the rendered job is wrong: {FieldError(error.location[1:], error.problem)}")
            if inside
            else error
        ) from None
    given_now = set(map(key_of, manifests.objects))
    context = [obj for kind in _BEAR_ON_JOBS for obj in scope.objects.of(kind) if key_of(obj) not in given_now]
    objects, submits = _submissions([*context, *manifests.objects], manifests.others, scope)
    if not submits:
        raise FieldError((), "there is no job here; other objects go in an `apply` step")
    actions = _applied(objects, scope)
    for submit in submits:
        if submit.job.name in scope.jobs:
            raise FieldError((), f"there is already a job named {submit.job.name!r}")
        _note(submit, scope)
    return [*actions, *submits]


def _pods(text: str, scope: Scope) -> Pods:
    """`job`, `job/podset` or `job/podset/rank`."""
    form = re.fullmatch(r"([^/]+)(?:/([^/]+)(?:/([0-9]{1,10}))?)?", text)
    if not form:
        raise FieldError((), "expected job, job/podset or job/podset/rank")
    gang, pod_set, rank = form.groups()
    name, replica = gang, None
    if gang not in scope.jobs and gang in scope.gangs:
        name, _, number = gang.rpartition("-")
        replica = int(number)
    job = scope.job(name)
    pod_sets = scope.gangs.get(gang, scope.gangs.get(f"{gang}-0"))
    if pod_set is not None and pod_sets is not None and pod_set not in pod_sets:
        raise FieldError((), unknown(f"pod set of {gang}", pod_set, pod_sets))
    return Pods(job, pod_set, None if rank is None else int(rank), replica)


def _finish(text: str, scope: Scope) -> list[Action]:
    pods = _pods(text, scope)
    if pods.job.kind in KINDS and not KINDS[pods.job.kind].finishes:
        raise FieldError((), f"a {pods.job.kind} never finishes; delete or resize it")
    return [Finish(pods)]


def _delete(section: DeleteSection, scope: Scope) -> list[Action]:
    job = scope.job(section.job)
    del scope.jobs[job.name]
    scope.gangs = {
        name: own
        for name, own in scope.gangs.items()
        if job.name not in (name, name.rpartition("-")[0]) or name in scope.jobs
    }
    return [Delete(job, section.linger)]


def _resize(section: ResizeSection, scope: Scope) -> list[Action]:
    with at("job"):
        job = scope.job(section.job)
        if job.kind not in KINDS:
            raise FieldError((), f"a {'pod group' if job.kind == 'Pod' else job.kind} cannot be resized")
        (manifest,) = scope.jobs[job.name].objects
        resized = merged(manifest, KINDS[job.kind].resized(manifest, section.to))
    _note(replace(scope.jobs[job.name], objects=(resized,)), scope)
    return [Resize(job, section.to)]


def _nodes(names: list[str], scope: Scope) -> list[Obj]:
    if not names:
        raise FieldError((), "name at least one node")
    return [scope.existing("Node", name) for name in names]


def _names(nodes: list[Obj]) -> tuple[str, ...]:
    return tuple(key_of(node).name for node in nodes)


def _add_node(given: Any, scope: Scope) -> list[Action]:
    nodes: dict[str, Obj | None] = parse(
        dict[Text, Obj | None], given if isinstance(given, dict) else dict.fromkeys(parse(Texts, given))
    )
    objects = scope.cluster.explicit(nodes)
    for obj in objects:
        if scope.objects.get(key_of(obj)):
            raise FieldError((), f"{key_of(obj)} exists already")
    return _applied(objects, scope)


def _removed(keys: list[Key], scope: Scope) -> list[Action]:
    """The pods of a node outlive it for a while, until Kubernetes collects them."""
    for key in keys:
        scope.objects.remove(key)
    nodes = tuple(key.name for key in keys if key.kind == "Node")
    return [Remove(tuple(keys)), *([Drain(nodes)] if nodes else [])]


def _remove(texts: list[str], scope: Scope) -> list[Action]:
    keys = []
    for text in texts:
        kind, _, name = text.partition("/")
        if kind not in scope.system.schemas:
            raise FieldError((), unknown("kind", kind, scope.system.schemas))
        keys.append(key_of(scope.existing(kind, name)))
    return _removed(keys, scope)


def _fail_node(section: FailSection, scope: Scope) -> list[Action]:
    return [SetReady(_names(_nodes(section.node, scope)), False, section.ago)]


def _with_spec(spec: Obj) -> Callable[[Any, Scope], list[Action]]:
    return lambda names, scope: _applied([merged(node, {"spec": spec}) for node in _nodes(names, scope)], scope)


def _taint(by_node: dict[str, list[Obj]], scope: Scope) -> list[Action]:
    tainted = []
    for name, taints in by_node.items():
        with at(name):
            node = scope.existing("Node", name)
        tainted.append(merged(node, {"spec": {"taints": [*dig(node, "spec", "taints", default=()), *taints]}}))
    return _applied(tainted, scope)


def _start_pod(section: StartSection, scope: Scope) -> list[Action]:
    with at("node"):
        if section.node is not None:
            scope.existing("Node", section.node)
    pod = unmanaged_pod(section.pod, section.node, section.resources)
    if scope.objects.get(key_of(pod)):
        raise FieldError(("pod",), f"{key_of(pod)} exists already")
    return _applied([pod], scope)


def _answer(section: AnswerSection, scope: Scope) -> list[Action]:
    if section.check is not None:
        with at("check"):
            scope.existing("AdmissionCheck", section.check)
    selector = {scope.levels.get(label, label): value for label, value in section.node_selector.items()}
    return [AnswerCheck(scope.job(section.job), section.state, section.check, selector)]


def _advance(given: Any, scope: Scope) -> list[Action]:
    """Bookings end first, so that a request which is then tried again finds their room."""
    if provisioning.KIND not in scope.system.schemas:
        raise FieldError((), "only the timers of requests can be advanced; use `wait`")
    return [Advance(parse(Seconds, given), provisioned) for provisioned in (True, False)]


VERBS = {
    "submit": Verb(SUBMISSION, _submit, as_written=True),
    "finish": Verb(Text, _finish),
    "kill": Verb(Text, lambda text, scope: [Kill(_pods(text, scope))]),
    "delete": Verb(DeleteSection, _delete, short_for="job"),
    "resize": Verb(ResizeSection, _resize),
    "addNode": Verb(Texts | dict[str, NodeSection | None], _add_node, as_written=True),
    "removeNode": Verb(Texts, lambda names, scope: _removed([key_of(node) for node in _nodes(names, scope)], scope)),
    "failNode": Verb(FailSection, _fail_node, short_for="node"),
    "recoverNode": Verb(Texts, lambda names, scope: [SetReady(_names(_nodes(names, scope)), True)]),
    "cordon": Verb(Texts, _with_spec({"unschedulable": True})),
    "uncordon": Verb(Texts, _with_spec({"unschedulable": None})),
    "taint": Verb(dict[Text, Taints], _taint),
    "untaint": Verb(Texts, _with_spec({"taints": None})),
    "drain": Verb(Texts, lambda names, scope: [Drain(_names(_nodes(names, scope)))]),
    "startPod": Verb(StartSection, _start_pod),
    "stopPod": Verb(Text, lambda name, scope: [StopPod(key_of(scope.existing("Pod", name)))]),
    # The form of a queue is the system's.
    "editQueue": Verb(Any, lambda edits, scope: _applied(scope.dialect.edit_queues(edits), scope), as_written=True),
    "answerCheck": Verb(AnswerSection, _answer, short_for="job"),
    "apply": Verb(ObjectsOrFiles, lambda given, scope: _applied(without_jobs(given, scope), scope), as_written=True),
    "remove": Verb(Texts, _remove),
    "advance": Verb(Seconds, _advance, as_written=True),
    "wait": Verb(Seconds, lambda seconds, scope: [Wait(seconds)]),
}
CLAIMS = ("expect", "heuristic")


def _title(verb: str, given: Any, actions: list[Action]) -> str:
    if verb == "submit":
        given = [action.job.name for action in actions if isinstance(action, Submit)]
    elif verb == "apply":
        given = [str(key_of(obj)) for action in actions if isinstance(action, Apply) for obj in action.objects]
    elif isinstance(given, dict):
        given = given.get("job") or given.get("pod") or given.get("node") or list(given)
    return f"{verb} {', '.join(map(str, given)) if isinstance(given, list) else given}"


def read_step(given: Any, scope: Scope) -> Step:
    data: Obj = parse(dict[str, Any], given)
    only(data, [*VERBS, *CLAIMS])
    verbs = [name for name in data if name in VERBS]
    if len(verbs) != 1:
        raise FieldError(tuple(verbs[1:2]), "a step does exactly one thing, such as `submit`; start another with `-`")
    with at(verbs[0]):
        actions = VERBS[verbs[0]].actions(data[verbs[0]], scope)
    expectations = []
    for claim in CLAIMS:
        if claim in data:
            with at(claim):
                expectations += read_expectations(data[claim], scope, promise=claim == "expect")
    return Step(_title(verbs[0], data[verbs[0]], actions), tuple(actions), tuple(expectations))
