"""What real operators still owe, read off their jobs, the children of those, and the pods.

Each object is compared with its own spec and with what it owns, never with what a scenario expects.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from placecheck.jobs import KINDS
from placecheck.judge.wording import plural
from placecheck.kube.objects import Key, Obj, Objects, dig, holds, key_of, merged
from placecheck.kube.pods import has_succeeded, is_live, is_terminating
from placecheck.targets.family import Families
from placecheck.targets.live.clock import clock

# For what an operator does at once. It allows for a busy machine, and for a client that is held to 5 requests a second.
PATIENCE = 30.0
# For what it may rightly never do here, such as starting pods that wait for others to turn ready.
GLANCE = 3.0
# The Job controller waits before it replaces a pod that has failed, and twice as long with each further failure.
FIRST_BACKOFF = 10.0
LONGEST_BACKOFF = 600.0
_TRACKING = "batch.kubernetes.io/job-tracking"


@dataclass(frozen=True)
class Owed:
    what: str
    # If it is certain and does not come, the operator has failed, and nothing can be said of the scheduler.
    certain: bool = True
    backoff: float = 0.0

    @property
    def patience(self) -> float:
        """In seconds from the last change to any object."""
        return self.backoff + (clock.limit(PATIENCE) if self.certain else GLANCE)


def owed_by_operators(jobs: Iterable[Key], objects: Objects) -> list[Owed]:
    present = [job for key in sorted(jobs) if (job := objects.get(key))]
    families = Families(objects if present else Objects())
    return [owed for job in present for owed in _owed(job, families, objects)]


def owed_to_deleted(jobs: Iterable[Key], objects: Objects) -> list[Owed]:
    """An operator's finalizer keeps a job that has been deleted, and with it the job's Workload."""
    return [Owed(f"removing {key}") for key in sorted(jobs) if (job := objects.get(key)) and is_terminating(job)]


def _owed(job: Obj, families: Families, objects: Objects) -> Iterator[Owed]:
    pods, children = families.own_pods(job), families.children(job)
    for pod in pods:
        if not is_live(pod) and _TRACKING in dig(pod, "metadata", "finalizers", default=()):
            yield Owed(f"counting {key_of(pod)}")
    for child in children:
        if is_terminating(child):
            yield Owed(f"removing {key_of(child)}")
        elif KINDS[child["kind"]].is_operated(child):
            yield from _owed(child, families, objects)
    if KINDS[job["kind"]].has_finished(job):
        if any(map(is_live, families.pods(job))):
            yield Owed(f"stopping the other pods of {key_of(job)}", certain=False)
        return
    if job["kind"] == "Job":
        yield from _owed_to_batch_job(job, pods)
    else:
        yield from _owed_to_children(job, children)
        yield from _owed_to_parent(job, families, objects)


def _pods_for(job: Key, wanted: int, present: int) -> str:
    return f"{plural(wanted, 'pod')} for {job}, which has {present}"


def _owed_to_batch_job(job: Obj, pods: Sequence[Obj]) -> Iterator[Owed]:
    key, spec, status = key_of(job), job["spec"], job.get("status", {})
    live, succeeded = sum(map(is_live, pods)), status.get("succeeded", 0)
    if holds(job, "SuccessCriteriaMet") or holds(job, "FailureTarget"):
        yield Owed(f"finishing {key}")
        return
    # Without a number of completions, the first pod that succeeds says that no more are needed.
    remaining = spec["completions"] - succeeded if "completions" in spec else live if succeeded else None
    wanted = spec.get("parallelism", 1) if remaining is None else min(spec.get("parallelism", 1), remaining)
    if spec.get("suspend"):
        wanted = 0
    elif remaining is not None and remaining <= 0:
        yield Owed(f"finishing {key}")
        return
    if live != wanted:
        failed = status.get("failed", 0) if live < wanted else 0
        backoff = min(FIRST_BACKOFF * 2 ** min(failed - 1, 10), LONGEST_BACKOFF) if failed else 0.0
        yield Owed(_pods_for(key, wanted, live), not status.get("failedIndexes"), backoff)
    if status.get("active", 0) != live or any(status.get("uncountedTerminatedPods", {}).values()):
        yield Owed(f"the status of {key}")


def _owed_to_children(job: Obj, children: Sequence[Obj]) -> Iterator[Owed]:
    kind, key = KINDS[job["kind"]], key_of(job)
    running, certain = kind.is_running(job), not kind.starts_in_stages(job)
    if len(children) < kind.child_count(job):
        yield Owed(f"a {kind.child_kind} for {key}", certain)
    elif children and all(holds(child, KINDS[child["kind"]].done) for child in children):
        yield Owed(f"finishing {key}")
    for child in children:
        own = KINDS[child["kind"]]
        if holds(child, "Failed"):
            yield Owed(f"failing or restarting {key}")
        elif not own.has_finished(child) and own.is_running(child) != running:
            yield Owed(f"{'resuming' if running else 'suspending'} {key_of(child)}", certain or not running)


def _owed_to_parent(job: Obj, families: Families, objects: Objects) -> Iterator[Owed]:
    """The pods that it makes itself, and as much of its status as schedulers read."""
    kind, key = KINDS[job["kind"]], key_of(job)
    roles, own, pods = kind.roles(job, objects), families.own_pods(job), families.pods(job)
    has_pods = kind.is_running(job) and not kind.why_invalid(job)
    wanted = kind.own_pod_count(kind.operated_roles(job, objects)) if has_pods else 0
    present = sum(not is_terminating(pod) if wanted else is_live(pod) for pod in own)
    if present != wanted:
        yield Owed(_pods_for(key, wanted, present))
    if not kind.child_kind and own and all(map(has_succeeded, own)):
        yield Owed(f"finishing {key}")
    reported = merged(job, {"status": kind.progress(job, roles, [pod for pod in pods if not is_terminating(pod)])})
    if kind.lags_in_status(job) or (kind.counts_pending_pods and kind.is_active(job) != kind.is_active(reported)):
        yield Owed(f"the status of {key}")
    if kind.spare(job, roles) != kind.spare(reported, roles):
        # Pods that have succeeded may since have been deleted, or be only some of a child's completions.
        yield Owed(f"the finished children of {key}", certain=False)
