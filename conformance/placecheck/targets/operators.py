"""A stand-in for the jobs' operators and for the garbage collector, the same on every target.

It makes pods from a job's templates as they are once the job is admitted, labels them as the operator would, and
reports them in the job's status. It says that pods are ready only where a system waits for that, or a step says so.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from operator import is_

from placecheck.errors import InputError
from placecheck.jobs import KINDS, OWNED_KINDS, job_of, podgroup
from placecheck.jobs.base import JobKind
from placecheck.jobs.workload import BareWorkload
from placecheck.kube.objects import Api, Key, Obj, Objects, annotations_of, dig, holds, key_of, merged
from placecheck.kube.pods import (
    has_ended,
    has_succeeded,
    is_live,
    is_ready,
    is_slow_to_stop,
    is_terminating,
    lingers,
    node_of,
)
from placecheck.model.protocols import Rejection
from placecheck.targets.change_tracker import ChangeTracker
from placecheck.targets.kubelets import kill
from placecheck.targets.replica_sets import ReplicaSets
from placecheck.targets.unmade import Unmade

# A pod that keeps failing is not made again for ever. This is a Job's default backoffLimit.
MAX_RESTARTS = 6
# Of one job.
MAX_PODS = 1_000_000
_MEMBER = "placecheck.test/member"


def pods_by_job(objects: Objects) -> dict[Key, list[Obj]]:
    by_job: dict[Key, list[Obj]] = {}
    for pod in objects.of("Pod"):
        if job := job_of(pod):
            by_job.setdefault(job, []).append(pod)
    return by_job


class Operators:
    def __init__(
        self, api: Api, reject: Callable[[Rejection], None], *, make_pods: bool, ready_pods: bool = False
    ) -> None:
        self._api, self._make_pods, self._ready_pods = api, make_pods, ready_pods
        # What was submitted, by job. A pod group has no other record of the pods that it should have.
        self.jobs: dict[Key, Sequence[Obj]] = {}
        # The jobs whose pods a step has let turn ready.
        self.reports_readiness: set[Key] = set()
        self.unmade = Unmade(api)
        self.replica_sets = ReplicaSets(api, MAX_RESTARTS, reject)
        self._restarts: Counter[Key] = Counter()
        self._at_rest: dict[Key, list[Obj | None]] = {}
        # By job, its pods that have succeeded, whether or not they still exist.
        self._succeeded: dict[Key, dict[Key, Obj]] = {}
        self._inherited: set[Key] = set()
        self.change_tracker: ChangeTracker | None = None

    def inherit(self, key: Key, job: Obj) -> None:
        """Take over a job that is running already. Until it stops, it has the pods that it came with and no others."""
        self.jobs[key] = (job,)
        self._inherited.add(key)

    def start_over(self, job: Key) -> None:
        """Forget which of the job's pods have succeeded."""
        self._succeeded.pop(job, None)
        self.replica_sets.forget(job)

    def pods_of(self, job: Key) -> list[Obj]:
        tracker = self.change_tracker
        return tracker.pods_of(job) if tracker else pods_by_job(self._api.objects()).get(job, [])

    def _with_past_successes(self, job: Key, pods: Sequence[Obj]) -> list[Obj]:
        """The job's pods, and those that were deleted after they had succeeded."""
        succeeded = self._succeeded.setdefault(job, {})
        succeeded |= {key_of(pod): pod for pod in pods if has_succeeded(pod) and not is_terminating(pod)}
        return list((succeeded | {key_of(pod): pod for pod in pods}).values())

    def act(self) -> bool:
        """Bring every job's pods and status up to date. False if they already were."""
        objects = self._api.objects()
        by_job, owned = self.change_tracker.take(self.jobs) if self.change_tracker else (None, None)
        if by_job is None:
            by_job = {key: [] for key in self.jobs} | pods_by_job(objects)
        acted = self._collect_garbage(objects, owned)
        for key, pods in by_job.items():
            if (submitted := self.jobs.get(key)) is None:
                continue
            job = objects.get(key)
            scaled = KINDS[key.kind].scaled_object(job, objects) if job and key.kind in KINDS else None
            seen, at_rest = [job or {}, scaled, *pods], self._at_rest.get(key, ())
            if len(seen) == len(at_rest) and all(map(is_, seen, at_rest)):
                continue
            if key.kind == "Pod":
                changed = self._refill_group(key, submitted, self._with_past_successes(key, pods))
            else:
                changed = job is not None and key.kind in KINDS and self._reconcile(KINDS[key.kind], job, pods, objects)
            self._at_rest[key] = [] if changed else seen
            acted = acted or changed
            if changed and self.change_tracker:
                self.change_tracker.stir(key)
        return acted

    def _collect_garbage(self, objects: Objects, suspects: Collection[Key] | None) -> bool:
        def is_orphan(obj: Obj) -> bool:
            references = dig(obj, "metadata", "ownerReferences", default=())
            owners = [Key(each["kind"], key_of(obj).namespace, each["name"]) for each in references]
            return bool(owners) and all(owner.kind in (*KINDS, "Pod") and not objects.get(owner) for owner in owners)

        def candidates(kind: str) -> Iterable[Obj | None]:
            if suspects is None:
                return objects.of(kind)
            return (objects.get(key) for key in suspects if key.kind == kind)

        owned = (obj for kind in OWNED_KINDS for obj in candidates(kind))
        orphans = [obj for obj in owned if obj and not is_terminating(obj) and is_orphan(obj)]
        for obj in orphans:
            self.replica_sets.note(obj)
            self._api.delete(key_of(obj))
        return bool(orphans)

    def _reconcile(self, kind: JobKind, job: Obj, pods: Sequence[Obj], objects: Objects) -> bool:
        api, key = self._api, key_of(job)
        if kind.shuts_down and not kind.is_running(job) and self._delete_helpers(kind, job, objects):
            return True
        if kind.has_finished(job):
            staying = (pod for pod in pods if kind.shuts_down and not is_terminating(pod))
            left = [pod for pod in staying if not kind.is_done_for_good(pod)]
            for pod in left:
                kill(api, pod)
            return bool(left)
        # A real operator says so at once, in a race with the scheduler. This is the order that asks the most of that.
        if kind.is_running(job) and (why := kind.why_invalid(job)):
            return self._report(job, kind.refusal(job, why))
        if key.kind == "Deployment":
            # Its pods are the jobs, so it has them even where other jobs have none.
            return self.replica_sets.reconcile(job, pods) or self._report(job, kind.progress(job, (), pods))
        if kind.remembers_success:
            pods = self._with_past_successes(key, pods)
        running = kind.is_running(job) and self._make_pods
        helpers = [obj for obj in kind.helpers(job) if running and not objects.get(key_of(obj))]
        if running and kind.pod_count(job, objects) > MAX_PODS:
            raise InputError(f"{key_of(job)} has more than the limit of {MAX_PODS:,} pods")
        wanted = {key_of(pod): pod for pod in kind.pods(job, objects, pods)} if running else {}
        present = {key_of(pod): pod for pod in pods}
        if not kind.is_running(job):
            self._inherited.discard(key)
        elif key in self._inherited:
            wanted = present
        spares_successes = kind.is_running(job) or not kind.resumes_afresh
        doomed = [
            name
            for name, pod in present.items()
            if not is_terminating(pod)
            and not (spares_successes and kind.is_done_for_good(pod))
            and (name not in wanted or (has_ended(pod) and self._may_restart(name)))
        ]
        is_stopping = not running and any(map(lingers, pods))
        if is_stopping:
            # An operator that is held up by some pods has yet to get round to those that have no node.
            doomed = [name for name in doomed if node_of(present[name])]
        missing = self.unmade.others(key, [pod for name, pod in wanted.items() if name not in present])
        if companions := kind.taken_along(missing, list(filter(is_live, pods))):
            doomed, missing = list(map(key_of, companions)), []
        for name in doomed:
            if is_slow_to_stop(present[name]):
                api.delete(name, linger=True)
            else:
                kill(api, present[name])
        for obj in (*helpers, *missing):
            api.create(obj)
        if doomed or helpers or missing:
            return True
        # One that is unmade counts as a pod that has not started.
        expected = [present.get(name, pod) for name, pod in wanted.items()]
        deciding = list(filter(kind.decides, expected))
        if deciding and all(map(has_succeeded, deciding)):
            status = kind.success(job, api.now())
        elif isinstance(kind, BareWorkload) and holds(job, "Evicted") and dig(job, "status", "admission"):
            status = {} if is_stopping else kind.release(job, api.now())
        else:
            status = kind.progress(job, kind.roles(job, objects), pods) if pods or kind.is_active(job) else {}
            if self._ready_pods or key in self.reports_readiness:
                started = all(is_ready(pod) or has_succeeded(pod) for pod in expected)
                ready = kind.is_running(job) and started
                status |= kind.readiness(job, kind.roles(job, objects), pods, api.now(), ready=ready)
        return self._report(job, status)

    def _report(self, job: Obj, status: Obj) -> bool:
        """False if the job's status says all that already."""
        if merged(job.get("status", {}), status) == job.get("status", {}):
            return False
        self._api.patch_status(key_of(job), status)
        return True

    def _delete_helpers(self, kind: JobKind, job: Obj, objects: Objects) -> bool:
        """False if it has none."""
        present = [key for key in map(key_of, kind.helpers(job)) if objects.get(key)]
        for key in present:
            self._api.delete(key)
        return bool(present)

    def _may_restart(self, pod: Key) -> bool:
        self._restarts[pod] += 1
        return self._restarts[pod] <= MAX_RESTARTS

    def _refill_group(self, group: Key, submitted: Sequence[Obj], pods: Sequence[Obj]) -> bool:
        """Replace the members that have failed or gone. The old pod may linger, so the name is new."""
        staying = [pod for pod in pods if has_succeeded(pod) or is_live(pod)]
        present = {annotations_of(pod).get(_MEMBER, key_of(pod).name) for pod in staying}
        absent = self.unmade.others(group, [pod for pod in submitted if key_of(pod).name not in present])
        missing = [pod for pod in absent if podgroup.is_replaceable(pod) and self._may_restart(key_of(pod))]
        for pod in missing:
            name = key_of(pod).name
            metadata = {"name": f"{name}-{self._restarts[key_of(pod)]}", "annotations": {_MEMBER: name}}
            self._api.create(merged(pod, {"metadata": metadata}))
        return bool(missing)
