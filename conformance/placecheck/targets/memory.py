"""An API server in memory, with as much of kube-scheduler as it takes to bind a pod."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count

from placecheck.kube.creation import stored_spec
from placecheck.kube.nodes import NodeReader
from placecheck.kube.objects import Key, Obj, Objects, RefusedError, dig, key_of, merged, timestamp
from placecheck.kube.pods import (
    KUBE_SCHEDULER,
    has_ended,
    is_terminating,
    node_of,
    read_needs,
    unended_pods,
    waiting_for,
)
from placecheck.kube.ports import HostPort, clash
from placecheck.kube.quantity import Resources, add, copies
from placecheck.kube.resizes import held_needs
from placecheck.kube.updates import objections_to_resize, objections_to_update

# 2026-01-01. Time moves only in `wait` steps.
_EPOCH = 1_767_225_600.0


def _refuse(key: Key, objections: list[str]) -> None:
    if objections:
        raise RefusedError(f"{key}: {'; '.join(objections)}", by_webhook=False)


class MemoryApi:
    def __init__(self) -> None:
        self.admit: Callable[[Obj], Obj] = lambda obj: obj
        self.notice: Callable[[Obj | None, Obj | None], None] = lambda old, new: None
        self._objects = Objects()
        self._nodes = NodeReader()
        self._clock = _EPOCH
        self._uids = count()
        self._may_bind = False
        self._objections: Callable[[Obj, Obj], Iterable[str]] | None = None

    @contextmanager
    def validating(self, objections: Callable[[Obj, Obj], Iterable[str]]) -> Iterator[None]:
        """Meanwhile, a patch is refused if Kubernetes would refuse it, or if there are these `objections` to it.

        That is for a scenario's writes. Those of a reference stand for others, which a real system makes otherwise.
        """
        self._objections = objections
        try:
            yield
        finally:
            self._objections = None

    def now(self) -> float:
        return self._clock

    def sleep(self, seconds: float) -> None:
        self._clock += seconds

    def objects(self) -> Objects:
        return self._objects

    def _write(self, old: Obj | None, new: Obj) -> None:
        if new != old:
            self._objects.put(new)
            self._may_bind = self._may_bind or new["kind"] in ("Pod", "Node")
            self.notice(old, new)

    def create(self, obj: Obj) -> None:
        key = key_of(obj)
        if self._objects.get(key) is not None:
            raise RefusedError(f"{key} exists already", by_webhook=False)
        if key.kind != "Node":
            # Each object is a second younger than the last, as on a live target wherever their order matters.
            number = next(self._uids)
            obj = merged(obj, {"metadata": {"uid": f"uid-{number}", "creationTimestamp": timestamp(_EPOCH + number)}})
        if key.kind == "Pod":
            obj["spec"] = stored_spec(obj["spec"], self._objects, key.namespace)
        self._write(None, self.admit(obj))

    def patch(self, key: Key, patch: Obj) -> None:
        if (old := self._objects.get(key)) is not None:
            new = merged(old, patch)
            if self._objections and new != old:
                _refuse(key, list(objections_to_update(old, new)) or list(self._objections(old, new)))
            self._write(old, new)
            if key.kind != "Pod" and is_terminating(new) and not new["metadata"].get("finalizers"):
                self.delete(key)

    def patch_status(self, key: Key, status: Obj) -> None:
        if (old := self._objects.get(key)) is not None:
            new = merged(old, {"status": status})
            if self._objections and new != old:
                _refuse(key, list(self._objections(old, new)))
            self._write(old, new)

    def resize(self, pod: Key, containers: list[Obj]) -> None:
        if (old := self._objects.get(pod)) is None:
            return
        new = merged(old, {"spec": {"containers": containers}})
        _refuse(pod, list(objections_to_resize(old, new)))
        self._write(old, new)

    def delete(self, key: Key, *, linger: bool = False) -> None:
        """No controller runs here that would take a finalizer off a pod, so only those of other kinds hold."""
        old = self._objects.get(key)
        is_held = key.kind != "Pod" and dig(old, "metadata", "finalizers")
        if old is not None and (is_held or (linger and node_of(old) and not has_ended(old))):
            self.patch(key, {"metadata": {"deletionTimestamp": timestamp(self._clock)}})
        elif old is not None:
            self._objects.remove(key)
            self._may_bind = self._may_bind or key.kind == "Pod"
            self.notice(old, None)

    def bind(self) -> bool:
        """Bind each pod that is free to go to the first node that suits it and has room. False if there is none."""
        waiting = waiting_for(KUBE_SCHEDULER, self._objects) if self._may_bind else []
        nodes = self._nodes(self._objects).values() if waiting else ()
        free: dict[str | None, Resources] = {node.name: dict(node.allocatable) for node in nodes}
        held: defaultdict[str | None, list[HostPort]] = defaultdict(list)
        for pod in unended_pods(self._objects) if waiting else ():
            if node_of(pod) in free:
                held[node_of(pod)] += read_needs(pod["spec"]).ports
                add(free[node_of(pod)], held_needs(pod).cost, -1)
        bound = False
        for pod in waiting:
            needs = read_needs(pod["spec"])
            for node in nodes:
                if needs.is_cordoned_off(node) or needs.obstacle(node) or clash(needs.ports, held[node.name]):
                    continue
                if copies(needs.cost, free[node.name]):
                    held[node.name] += needs.ports
                    add(free[node.name], needs.cost, -1)
                    self.patch(key_of(pod), {"spec": {"nodeName": node.name}})
                    bound = True
                    break
        self._may_bind = False
        return bound
