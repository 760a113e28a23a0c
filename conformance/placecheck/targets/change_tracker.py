"""What has changed since the operators last looked. Without it they look at every job in every round."""

from collections.abc import Iterable

from placecheck.jobs import KINDS, OWNED_KINDS, helped_job, job_of
from placecheck.kube.objects import Key, Obj, key_of


class ChangeTracker:
    def __init__(self) -> None:
        self._pods: dict[Key, dict[Key, Obj]] = {}
        self._stirred: set[Key] = set()
        # None once something has been deleted, since anything may have belonged to it.
        self._owned: dict[Key, None] | None = {}

    def notice(self, old: Obj | None, new: Obj | None) -> None:
        obj = new or old
        assert obj is not None
        kind = obj["kind"]
        if new is None:
            self._owned = None
        elif kind in OWNED_KINDS and self._owned is not None:
            self._owned[key_of(new)] = None
        if kind in KINDS:
            self.stir(helped_job(obj) or key_of(obj))
        elif kind == "Pod":
            was, now = (job_of(each) if each else None for each in (old, new))
            if was and was != now:
                del self._pods[was][key_of(obj)]
            if now:
                self._pods.setdefault(now, {})[key_of(obj)] = obj
            self._stirred.update(filter(None, (was, now)))

    def pods_of(self, job: Key) -> list[Obj]:
        return list(self._pods.get(job, {}).values())

    def stir(self, job: Key) -> None:
        self._stirred.add(job)

    def take(self, jobs: Iterable[Key]) -> tuple[dict[Key, list[Obj]], list[Key] | None]:
        """The pods of each job that has changed, in the order of `jobs`; and what may be an orphan, if known."""
        stirred, self._stirred = self._stirred, set()
        owned, self._owned = self._owned, {}
        in_order = stirred if len(stirred) < 2 else [job for job in jobs if job in stirred]
        return {job: self.pods_of(job) for job in in_order}, None if owned is None else list(owned)
