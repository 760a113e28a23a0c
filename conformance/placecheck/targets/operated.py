"""Jobs whose operator really runs. Only what a cluster of fake nodes still lacks is stood in for."""

from collections.abc import Collection

from placecheck.errors import UnsupportedError
from placecheck.jobs import KINDS
from placecheck.kube.objects import Api, Key, Obj, key_of
from placecheck.kube.pods import is_live, is_terminating
from placecheck.targets.family import Families, uid_of


class OperatedJobs:
    def __init__(self, api: Api, kinds: Collection[str], *, make_pods: bool, ready_pods: bool = False) -> None:
        self._api, self._kinds, self._make_pods, self._ready_pods = api, kinds, make_pods, ready_pods
        self.jobs: set[Key] = set()
        self.deleted_jobs: set[Key] = set()
        self._finishing: set[Key] = set()
        # By UID: the jobs that a step has deleted, with all that they owned.
        self._deleted: set[str] = set()
        # By UID: the children that an operator deletes as it stops their job. It leaves their pods to the collector.
        self._passing: set[str] = set()

    def prepared(self, job: Obj) -> Obj:
        """The job as it is submitted. One that is to have no pods tells its operator to leave it alone."""
        if job["kind"] not in self._kinds:
            return job
        kind = KINDS[job["kind"]]
        if kind.unsupported_operator:
            raise UnsupportedError(f"a real operator runs for {job['kind']}, and {kind.unsupported_operator}")
        if not kind.is_operated(job):
            return job
        if self._make_pods and self._ready_pods:
            self.check_readiness(key_of(job))
        return kind.for_real_operator(job) if self._make_pods else kind.withheld(job)

    @staticmethod
    def check_readiness(job: Key) -> None:
        """Raises UnsupportedError if the pods of an operated job must not turn ready."""
        if KINDS[job.kind].calls_its_pods:
            raise UnsupportedError(
                f"once the pods of {job} were ready its real operator would call them, and none runs"
            )

    def adopt(self, key: Key) -> bool:
        """Whether a job that was just created is the operator's. An old API drops the field that withholds it."""
        job = self._api.objects().get(key) if key.kind in self._kinds else None
        if job is not None and KINDS[key.kind].is_operated(job):
            self.jobs.add(key)
        return key in self.jobs

    def pods(self, key: Key) -> list[Obj]:
        objects = self._api.objects()
        job = objects.get(key)
        return [] if job is None else Families(objects).pods(job)

    def finish(self, key: Key) -> None:
        """From now on each of its pods succeeds, also those that start as others end."""
        job, kind = self._api.objects().get(key), KINDS[key.kind]
        if job is not None and not kind.is_running(job) and not kind.has_finished(job):
            raise UnsupportedError(f"{key} is suspended, and its real operator finishes it only through its pods")
        if job is not None and kind.calls_its_pods:
            # Its operator would have heard this from the program in its pods.
            self._api.patch_status(key, kind.success(job, self._api.now()))
        else:
            self._finishing.add(key)

    def delete(self, key: Key) -> None:
        """The job goes before its pods, or its operator would make them again."""
        if job := self._api.objects().get(key):
            self._deleted.add(uid_of(job))
        self.jobs.discard(key)
        self.deleted_jobs.add(key)
        self._finishing.discard(key)
        self._api.delete(key)

    def act(self) -> bool:
        """False if there was nothing to do."""
        return bool(self._kinds) and (self._collect_garbage() or self._finish_pods())

    def _collect_garbage(self) -> bool:
        """The real collector does this too, but it takes up to 30 s to learn of a kind that is new."""
        families = Families(self._api.objects())
        self._note_deleted_children(families)
        orphans = {uid_of(obj): obj for uid in self._deleted for obj in families.descendants(uid)}
        self._deleted |= {uid for uid, obj in orphans.items() if obj["kind"] != "Pod"}
        doomed = [obj for obj in orphans.values() if not is_terminating(obj)]
        for obj in sorted(doomed, key=lambda obj: obj["kind"] == "Pod"):
            self._api.delete(key_of(obj))
        return bool(doomed)

    def _note_deleted_children(self, families: Families) -> None:
        jobs = filter(None, (self._api.objects().get(key) for key in self.jobs if KINDS[key.kind].shuts_down))
        present = {uid_of(child) for job in jobs for child in families.children(job)}
        self._deleted |= self._passing - present
        self._passing = present

    def _finish_pods(self) -> bool:
        running = [pod for key in self._finishing for pod in self.pods(key) if is_live(pod)]
        for pod in running:
            self._api.patch_status(key_of(pod), {"phase": "Succeeded"})
        return bool(running)
