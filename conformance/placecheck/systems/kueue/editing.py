"""The steps that edit a job which has been submitted, and that edit or delete its Workload."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import Field

from placecheck.errors import FieldError, InputError
from placecheck.jobs import KINDS
from placecheck.kube.objects import Api, Key, Obj, dig, holds, key_of, labels_of, merged, timestamp
from placecheck.model.fields import LabelName, LabelValue, Section, Text, at
from placecheck.model.language import words
from placecheck.model.protocols import Queueing
from placecheck.model.steps import Action, Edit, OwnAction
from placecheck.scenario.raw import of_a_step
from placecheck.scenario.scope import Scope
from placecheck.systems.kueue import names
from placecheck.systems.kueue.workloads import gang_behind, job_behind

Priority = Annotated[int, Field(ge=-(2**31), lt=2**31)]
_NO_CHANGE = "this changes nothing; give a field beside `job`"


class EditJobSection(Section):
    job: Text = Field(description="The job's name.")
    queue: Text | None = Field(None, description="Its new queue.")
    priority: Priority | None = Field(None, description="The value of its new WorkloadPriorityClass.")
    suspend: bool | None = Field(None, description="Suspends or resumes it, as its owner might.")
    labels: dict[LabelName, LabelValue | None] = Field(default_factory=dict, description="null removes a label.")
    manifest: Obj = Field(default_factory=dict, description="A mapping that is merged into its manifest.")


class EditWorkloadSection(Section):
    job: Text = Field(description="The name of its job, or of one replica.")
    active: bool | None = Field(None, description="Deactivates or reactivates it.")
    priority: Priority | None = Field(None, description="Its new priority.")
    queue: Text | None = Field(None, description="Its new queue.")
    reserved: bool = Field(False, description="Sets its QuotaReserved condition, as a faulty controller might.")


class DeleteWorkloadSection(Section):
    short_for = "job"
    job: Text = Field(description="The name of its job, or of one replica.")
    finished: bool = Field(False, description="Those that have finished, as the earlier ones of an elastic job have.")
    force: bool = Field(False, description="Its finalizers are removed first.")


def _workloads(api: Api, job: Key, *, finished: bool) -> list[Key]:
    own = (obj for obj in api.objects().of("Workload") if job in (gang_behind(obj), job_behind(obj)[0]))
    keys = [key_of(obj) for obj in own if holds(obj, "Finished") == finished]
    if not keys:
        raise InputError(f"{job.name} has no {'finished' if finished else 'unfinished'} Workload at this step")
    return keys


@dataclass(frozen=True)
class EditWorkload(OwnAction):
    job: Key
    spec: Obj

    def perform(self, api: Api) -> None:
        for key in _workloads(api, self.job, finished=False):
            api.patch(key, {"spec": self.spec})


@dataclass(frozen=True)
class ClaimReservation(OwnAction):
    """Say that a Workload holds quota, without saying which."""

    job: Key

    def perform(self, api: Api) -> None:
        claim = {"type": "QuotaReserved", "status": "True", "reason": "QuotaReserved", "message": ""}
        claim["lastTransitionTime"] = timestamp(api.now())
        for key in _workloads(api, self.job, finished=False):
            obj = dig(api.objects().get(key))
            if not holds(obj, "QuotaReserved"):
                conditions = dig(obj, "status", "conditions", default=())
                others = [each for each in conditions if each["type"] != "QuotaReserved"]
                api.patch_status(key, {"conditions": [*others, claim]})


@dataclass(frozen=True)
class DeleteWorkload(OwnAction):
    job: Key
    finished: bool
    force: bool

    def perform(self, api: Api) -> None:
        for key in _workloads(api, self.job, finished=self.finished):
            if self.force:
                api.patch(key, {"metadata": {"finalizers": []}})
            api.delete(key)


def _combined(first: Obj, second: Obj) -> Obj:
    """Two merge patches as one. Unlike in `merged`, a null stays."""
    both = {name for name in first.keys() & second if isinstance(first[name], dict) and isinstance(second[name], dict)}
    return first | second | {name: _combined(first[name], second[name]) for name in both}


def _job_patch(section: EditJobSection, job: Obj, scope: Scope) -> tuple[list[Obj], Obj]:
    """The priority class that must exist first, if any, and the patch."""
    kind, patch, classes = KINDS[job["kind"]], dict[str, Any](), list[Obj]()
    labels = dict(section.labels)
    stated = {names.QUEUE_NAME: section.queue, names.PRIORITY_CLASS: section.priority}
    if wanted := [label for label, value in stated.items() if value is not None]:
        if job["kind"] == "Workload":
            raise FieldError((), "`editWorkload` changes the queue and the priority of a Workload")
        *classes, queued = scope.dialect.enqueue([job], Queueing(section.queue, section.priority))
        labels |= {label: labels_of(queued)[label] for label in wanted}
    if labels:
        patch["metadata"] = {"labels": labels}
    if section.suspend is not None:
        if not kind.suspend_path:
            raise FieldError(("suspend",), f"a {job['kind']} cannot be suspended")
        patch |= kind.suspended(section.suspend)
    return classes, _combined(patch, section.manifest)


def edit_job(section: EditJobSection, scope: Scope) -> list[Action]:
    """Changes a job that has been submitted, in one update."""
    with at("job"):
        key = scope.job(section.job)
        if key.kind not in KINDS:
            raise FieldError((), f"a {'pod or pod group' if key.kind == 'Pod' else key.kind} cannot be edited")
    (job,) = scope.jobs.by_key[key].objects
    classes, patch = _job_patch(section, job, scope)
    if not patch:
        raise FieldError((), _NO_CHANGE)
    with at("manifest"):
        edited = merged(job, patch)
        of_a_step(edited, scope)
        if patch.keys() - {"metadata", "spec"} or key_of(edited) != key:
            raise FieldError((), "only the metadata and the spec can change, and not the name or the namespace")
    actions = scope.applied(classes)
    scope.submitted(replace(scope.jobs.by_key[key], objects=(edited,)))
    return [*actions, Edit(key, patch)]


def edit_workload(section: EditWorkloadSection, scope: Scope) -> list[Action]:
    """Changes the Workload of a job."""
    with at("job"):
        job = scope.gang(section.job)
    if section.queue is not None:
        with at("queue"):
            scope.existing("LocalQueue", section.queue)
    spec = merged({}, {"active": section.active, "priority": section.priority, "queueName": section.queue})
    if section.reserved:
        if spec:
            raise FieldError(("reserved",), "the status and the spec cannot change in one update")
        return [ClaimReservation(job)]
    if not spec:
        raise FieldError((), _NO_CHANGE)
    return [EditWorkload(job, spec)]


def delete_workload(section: DeleteWorkloadSection, scope: Scope) -> list[Action]:
    """Deletes the Workload of a job, and leaves the job."""
    with at("job"):
        job = scope.gang(section.job)
    if job.kind == "Workload":
        raise FieldError(("job",), f"{job.name} is a Workload without a job; `delete` deletes it")
    return [DeleteWorkload(job, section.finished, section.force)]


VERBS = words(edit_job, edit_workload, delete_workload)
