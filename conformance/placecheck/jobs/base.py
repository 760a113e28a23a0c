"""What placecheck knows of a kind of job: its pod sets, and what its operator would do."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from placecheck.errors import InputError
from placecheck.kube.objects import Obj, Objects, dig, holds, key_of, labels_of, merged, new_condition, owned_by
from placecheck.kube.pods import has_ended, has_succeeded
from placecheck.kube.selectors import has_labels
from placecheck.kube.shapes import Schema

NOBODY = "placecheck.test/nobody"
MULTIKUEUE = "kueue.x-k8s.io/multikueue"


class MissingReferenceError(InputError):
    """The job refers to an object that does not exist."""


@dataclass(frozen=True)
class Role:
    """Pods of one job that share a template."""

    name: str
    count: int
    template: Obj
    # The operator's labels that tell this role's pods from the job's others.
    labels: Mapping[str, str] = field(default_factory=dict)
    index_label: str | None = None
    first_index: int = 0
    # False if the operator leaves the index label off these pods.
    indexed: bool = True
    # A role may consist of several child jobs, each of which counts its pods from 0.
    child_label: str | None = None
    children: int = 1

    def members(self) -> Iterator[dict[str, str]]:
        """The index labels of each pod, in rank order."""
        per_child = self.count // self.children if self.children else 0
        for child in range(self.children):
            for index in range(self.first_index, self.first_index + per_child):
                labels = {self.index_label: str(index)} if self.index_label and self.indexed else {}
                yield labels | ({self.child_label: str(child)} if self.child_label else {})

    def rank(self, labels: Mapping[str, str]) -> int | None:
        index, child = labels.get(self.index_label or "", ""), labels.get(self.child_label or "", "0")
        if not all(text.isascii() and text.isdigit() for text in (index, child)) or self.children < 1:
            return None
        return int(child) * (self.count // self.children) + int(index)


@dataclass(frozen=True)
class Program:
    """The binary of an operator, and how to start it."""

    name: str
    # Where a checkout of it keeps its CRDs and webhook configurations.
    in_checkout: tuple[str, ...] = ()
    # One that is built on controller-runtime has webhooks and a configuration file. These are its own fields there.
    configuration: Obj | None = None
    # Any other takes these flags, with {kubeconfig}, {qps} and {burst} filled in.
    flags: tuple[str, ...] = ()
    rate_flags: tuple[str, ...] = ("--kube-api-qps={qps}", "--kube-api-burst={burst}")
    # The kinds of job that it runs beside the one that names it.
    also_runs: tuple[str, ...] = ()
    # What it logs once it is at work. Without this, it must take note of a suspended Job.
    logs_when_ready: str | None = None
    # Set if it opens a port on every interface, or could call other programs, and has no flag against that.
    needs_own_network: bool = False


class JobKind(ABC):
    schema: Schema
    # The kinds of object that a job refers to, and those of its `helpers`.
    referred_schemas: tuple[Schema, ...] = ()
    helper_schemas: tuple[Schema, ...] = ()
    finishes: bool = True
    # Whether its operator deletes its helpers and its pods once it is suspended or has finished.
    shuts_down: bool = False
    # Where the job's `suspend` field is. A kind without one has pods that are gated instead.
    suspend_path: tuple[str, ...] = ()
    # Whether its pods exist before it is admitted, so that an eviction deletes them.
    is_gated: bool = False
    # The condition that says it has succeeded.
    done: str = "Complete"
    # Whether a pod that has succeeded still counts once it is deleted, and so is not made again.
    remembers_success: bool = False
    # Whether a suspension also takes the pods that have succeeded, so that all are made again.
    resumes_afresh: bool = False
    # The labels that give a pod's rank. A capture keeps their names.
    rank_labels: tuple[str, ...] = ()
    # Set if a dump may bring a job that is running already: the kind before which it and its pods are created.
    restored_before: str | None = None
    # The rest is about its real operator, which the local target can start if this is set.
    program: Program | None = None
    # The kind of job that it makes, instead of pods or beside them.
    child_kind: str | None = None
    # Where a job names who manages it, the operator's own name, and another that the field accepts.
    manager_path: tuple[str, ...] = ("spec", "managedBy")
    managers: tuple[str, str] = ("", NOBODY)
    # Whether a pod that is not yet running makes the job active.
    counts_pending_pods: bool = True
    # Why scenarios cannot run with it, if they cannot.
    unsupported_operator: str | None = None
    # Set if its real operator talks to the program in its pods once they are ready, and learns the job's outcome there.
    calls_its_pods: bool = False
    # Whether every cluster runs its operator.
    is_built_in: bool = False
    # Shorthand for a small job. A cluster runs the operator if that job gets a status.
    trial: ClassVar[Obj | None] = None

    @abstractmethod
    def roles(self, job: Obj, objects: Objects) -> list[Role]:
        """The job's pod sets, in the order in which schedulers take them."""

    def replicas(self, job: Obj, objects: Objects) -> Sequence[int | None]:
        """The number of each gang that it has now. A job that is one gang has None for that."""
        return [None]

    def possible_replicas(self, job: Obj) -> Sequence[int] | None:
        """The numbers that its gangs may have. None for a job that is one gang."""
        return None

    def replica_of(self, pod: Obj) -> int | None:
        """The number of the gang to which one of its pods belongs."""
        return None

    def queue_holders(self, job: Obj) -> list[Obj]:
        """The job, and any template on which the label of a queue counts as well. Their shape may be unchecked."""
        return [job]

    def operated_roles(self, job: Obj, objects: Objects) -> list[Role]:
        """The same, with the templates from which its operator makes pods."""
        return self.roles(job, objects)

    def progress(self, job: Obj, roles: Sequence[Role], pods: Sequence[Obj]) -> Obj:
        """The status that the operator reports for these pods."""
        return {}

    def readiness(self, job: Obj, roles: Sequence[Role], pods: Sequence[Obj], now: float, *, ready: bool) -> Obj:
        """What the status says, beyond `progress`, of whether all pods are ready. `pods` may have been left out."""
        return {}

    def says_ready(self, job: Obj) -> bool | None:
        """Whether its status calls it ready. None for a kind whose status simply follows its pods."""
        return None

    def is_active(self, job: Obj) -> bool:
        """Whether its status says that pods are still running."""
        return False

    def spare(self, job: Obj, roles: Sequence[Role]) -> dict[str, int]:
        """How many pods of each role have ended for good, by its status."""
        return {}

    def scaled_object(self, job: Obj, objects: Objects) -> Obj:
        """The object whose spec sets how many pods it has now: the job, or a helper that an autoscaler resizes."""
        return job

    def resized(self, job: Obj, count: int) -> Obj:
        """The patch that gives it `count` pods, or workers, or replicas."""
        raise InputError(f"a {self.schema.kind} cannot be resized")

    def restarted(self, job: Obj) -> Obj:
        """The status with which its operator starts it all over."""
        raise InputError(f"a {self.schema.kind} cannot be restarted")

    def rolled(self, job: Obj) -> Obj:
        """A patch that has its operator replace all its pods by others with the same needs."""
        raise InputError(f"a {self.schema.kind} has no rolling update")

    def shrunk(self, job: Obj, role: str, had: int, count: int) -> Obj:
        """The patch that takes one role from `had` pods to `count`, or near to that."""
        return self.resized(job, count)

    def why_invalid(self, job: Obj) -> str | None:
        """Why its operator refuses to run a job that the API server has accepted, if it does."""
        return None

    def refusal(self, job: Obj, why: str) -> Obj:
        """The status with which its operator says so."""
        return {}

    def is_refused(self, job: Obj) -> bool:
        """Whether its status says so."""
        return False

    def taken_along(self, lost: Sequence[Obj], pods: Sequence[Obj]) -> list[Obj]:
        """Which of its `pods` the operator deletes before it makes the `lost` ones, to make them all anew."""
        return []

    def pods_before_admission(self, job: Obj) -> int:
        """How many pods it has even while it waits."""
        return 0

    def priority_class(self, job: Obj, roles: Sequence[Role]) -> str | None:
        return next(filter(None, (dig(role.template, "spec", "priorityClassName") for role in roles)), None)

    def is_running(self, job: Obj) -> bool:
        """Whether its operator would have pods for it."""
        return not (self.suspend_path and dig(job, *self.suspend_path, default=False)) and not self.has_finished(job)

    def suspended(self, suspend: bool) -> Obj:
        """The patch that suspends or resumes it."""
        return patch_at(self.suspend_path, suspend)

    def is_operated(self, job: Obj) -> bool:
        """Whether the real operator, where it runs, takes this job for its own."""
        return dig(job, *self.manager_path) in (None, self.managers[0])

    def for_real_operator(self, job: Obj) -> Obj:
        """The job as its real operator gets it. Raises UnsupportedError for one that it cannot run on fake nodes."""
        return job

    def check_real_resize(self, job: Obj, resized: Obj) -> None:
        """Raises UnsupportedError if its real operator would not follow."""
        return

    def lags_in_status(self, job: Obj) -> bool:
        """Whether the real operator has yet to report something that `progress` does not tell of."""
        return False

    def withheld(self, job: Obj) -> Obj:
        """The job, marked so that the real operator leaves it alone."""
        return merged(job, patch_at(self.manager_path, self.managers[1]))

    def child_count(self, job: Obj) -> int:
        """How many child jobs the real operator makes, also while this one is suspended."""
        return 1 if self.child_kind else 0

    def own_pod_count(self, roles: Sequence[Role]) -> int:
        """How many pods the real operator makes itself, and not through child jobs."""
        return 0 if self.child_kind else sum(role.count for role in roles)

    def starts_in_stages(self, job: Obj) -> bool:
        """Whether the real operator holds some children back until others are ready or done."""
        return False

    def has_finished(self, job: Obj) -> bool:
        return holds(job, self.done) or self.has_failed(job)

    def has_failed(self, job: Obj) -> bool:
        return holds(job, "Failed")

    def is_done_for_good(self, pod: Obj) -> bool:
        """Whether the pod has succeeded, and is not made again."""
        return has_succeeded(pod)

    def decides(self, pod: Obj) -> bool:
        """The job has succeeded once all the pods that decide have."""
        return True

    def success(self, job: Obj, now: float) -> Obj:
        """The status that ends it."""
        return {"conditions": [new_condition(self.done, True, now)]}

    def failure(self, job: Obj, now: float) -> Obj:
        """The status with which its operator gives up on it."""
        return {"conditions": [new_condition("Failed", True, now)]}

    def helpers(self, job: Obj) -> list[Obj]:
        """Objects other than pods that the operator creates and that schedulers read."""
        return []

    def pod_count(self, job: Obj, objects: Objects) -> int:
        """The most pods that it has at once."""
        return sum(role.count for role in self.operated_roles(job, objects))

    def pods(self, job: Obj, objects: Objects, existing: Sequence[Obj]) -> list[Obj]:
        """The pods that its operator wants while it runs, the ones that have succeeded included."""
        return [
            new_pod(job, f"{job['metadata']['name']}-{role.name}-{number}", role, labels)
            for role in self.operated_roles(job, objects)
            for number, labels in enumerate(role.members())
        ]


def patch_at(path: Sequence[str], value: object) -> Obj:
    """The merge patch that sets one field."""
    return {path[0]: patch_at(path[1:], value) if path[1:] else value}


def new_pod(owner: Obj, name: str, role: Role, labels: Mapping[str, str]) -> Obj:
    metadata = {
        "name": name,
        "namespace": key_of(owner).namespace,
        "labels": {**role.labels, **labels},
        "ownerReferences": owned_by(owner),
    }
    return merged({"apiVersion": "v1", "kind": "Pod", **role.template}, {"metadata": metadata})


def with_condition(job: Obj, name: str, status: bool, now: float) -> Obj:
    """The status that sets one condition. It is empty if there is nothing to change."""
    if holds(job, name) == status:
        return {}
    others = [each for each in dig(job, "status", "conditions", default=()) if each["type"] != name]
    return {"conditions": [*others, new_condition(name, status, now)]}


def role_of(pod: Obj, roles: Sequence[Role]) -> Role | None:
    return next((role for role in roles if has_labels(labels_of(pod), role.labels)), None)


def tally(role: Role, roles: Sequence[Role], pods: Sequence[Obj]) -> tuple[list[Obj], list[Obj]]:
    """The role's active pods, and those that have succeeded."""
    own = [pod for pod in pods if role_of(pod, roles) is role]
    return [pod for pod in own if not has_ended(pod)], [pod for pod in own if has_succeeded(pod)]
