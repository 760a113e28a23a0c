"""The steps and the expectations that only Kueue has."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from typing import Annotated, Any, Literal

from pydantic import Field

from placecheck.errors import FieldError, InputError
from placecheck.jobs import podgroup
from placecheck.kube.objects import Api, Key, Obj, dig, key_of, merged, timestamp
from placecheck.model.fields import Labels, Section, Text, WrittenAs, at
from placecheck.model.language import section_of, words
from placecheck.model.steps import Action, OwnAction
from placecheck.scenario.scope import Scope
from placecheck.systems.kueue import editing, expectations
from placecheck.systems.kueue.dialect import KueueDialect, QueueSection
from placecheck.systems.kueue.excuses import holds_quota
from placecheck.systems.kueue.workloads import job_behind


@dataclass(frozen=True)
class AnswerCheck(OwnAction):
    """Do what the controller of an admission check would."""

    job: Key
    state: str
    # None answers every check.
    check: str | None
    selector: Mapping[str, str]

    def perform(self, api: Api) -> None:
        own = [obj for obj in api.objects().of("Workload") if job_behind(obj)[0] == self.job and holds_quota(obj)]
        if not any(dig(obj, "status", "admissionChecks") for obj in own):
            raise InputError(f"{self.job} has no admission check to answer: it holds no quota, or its queue has none")
        for obj in own:
            updates = [{"name": each["name"], "nodeSelector": dict(self.selector)} for each in obj["spec"]["podSets"]]
            answer: Obj = {"state": self.state, "lastTransitionTime": timestamp(api.now()), "message": ""}
            answer["podSetUpdates"] = updates if self.selector else []
            checks = obj["status"]["admissionChecks"]
            answered = [each | answer if self.check in (None, each["name"]) else each for each in checks]
            api.patch_status(key_of(obj), {"admissionChecks": answered})


class AnswerSection(Section):
    short_for = "job"
    job: Text = Field(description="The job's name.")
    state: Literal["Ready", "Retry", "Rejected"] = Field("Ready", description="The answer.")
    check: Text | None = Field(None, description="The check to answer. By default all.")
    node_selector: Labels = Field(
        default_factory=dict, description="Labels that the answer adds to each pod set's node selector."
    )


def answer_check(section: AnswerSection, scope: Scope) -> list[Action]:
    """Answers the admission checks of a job."""
    if section.check is not None:
        with at("check"):
            scope.existing("AdmissionCheck", section.check)
    selector = {scope.levels.get(label, label): value for label, value in section.node_selector.items()}
    return [AnswerCheck(scope.job(section.job), section.state, section.check, selector)]


@dataclass(frozen=True)
class CreatePod(OwnAction):
    pod: Obj

    def perform(self, api: Api) -> None:
        api.create(merged(self.pod, {"metadata": {"name": _unused_name(api, key_of(self.pod))}}))


def _unused_name(api: Api, like: Key) -> str:
    candidates = (like._replace(name=f"{like.name}-extra-{number}") for number in count())
    return next(key.name for key in candidates if api.objects().get(key) is None)


def extra_pod(name: Text, scope: Scope) -> list[Action]:
    """Adds a copy of its first pod to a pod group, which then has one too many."""
    job = scope.job(name)
    first = scope.jobs.by_key[job].objects[0]
    if job.kind != "Pod" or not podgroup.group_name(first):
        raise FieldError((), f"{name} is not a pod group")
    return [CreatePod(first)]


def _queue_edit_form() -> Any:
    forms = {name: field.rebuild_annotation() | None for name, field in QueueSection.model_fields.items()}
    return section_of("QueueEditSection", forms, QueueSection)


def edit_queue(edits: dict[str, Annotated[Obj, WrittenAs(_queue_edit_form)]], scope: Scope) -> list[Action]:
    """Merges fields into queues of the kueue section, by name. A null takes a field away."""
    assert isinstance(scope.dialect, KueueDialect)
    return scope.applied([obj for name, edit in edits.items() for obj in scope.dialect.edited_queue(name, edit)])


def flavor(name: Text, scope: Scope) -> str:
    """It was admitted in this flavor."""
    return key_of(scope.existing("ResourceFlavor", name)).name


VERBS = words(answer_check, edit_queue, extra_pod) | editing.VERBS
EXPECTATIONS = words(flavor) | expectations.EXPECTATIONS
