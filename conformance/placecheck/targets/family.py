"""What a real operator makes for a job: child jobs, their children, and the pods of them all."""

from collections.abc import Iterator

from placecheck.jobs import KINDS
from placecheck.kube.objects import Obj, Objects, dig

_CHILD_KINDS = sorted({kind.child_kind for kind in KINDS.values() if kind.child_kind})


def uid_of(obj: Obj) -> str:
    return str(obj["metadata"]["uid"])


class Families:
    """Owners are told by UID, so that what is left of an earlier job of the same name belongs to nobody."""

    def __init__(self, objects: Objects) -> None:
        self._owned: dict[str, list[Obj]] = {}
        for obj in (obj for kind in (*_CHILD_KINDS, "Pod") for obj in objects.of(kind)):
            if owner := dig(obj, "metadata", "ownerReferences", 0, "uid"):
                self._owned.setdefault(owner, []).append(obj)

    def children(self, job: Obj) -> list[Obj]:
        return [obj for obj in self._owned.get(uid_of(job), ()) if obj["kind"] != "Pod"]

    def own_pods(self, job: Obj) -> list[Obj]:
        return [obj for obj in self._owned.get(uid_of(job), ()) if obj["kind"] == "Pod"]

    def descendants(self, uid: str) -> Iterator[Obj]:
        """Each comes before those that it owns."""
        for obj in self._owned.get(uid, ()):
            yield obj
            yield from self.descendants(uid_of(obj))

    def pods(self, job: Obj) -> list[Obj]:
        """Its own, and those of its children."""
        return [obj for obj in self.descendants(uid_of(job)) if obj["kind"] == "Pod"]
