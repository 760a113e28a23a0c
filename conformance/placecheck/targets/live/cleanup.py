"""Removing a scenario whole, so that the next one can use the same names."""

from collections.abc import Sequence

from placecheck.errors import TargetError
from placecheck.jobs import KINDS, generations_below
from placecheck.kube.objects import Obj, dig, key_of, labels_of
from placecheck.kube.pods import is_terminating
from placecheck.targets.live.api import ClusterApi
from placecheck.targets.live.clock import clock

PATIENCE = 10.0
_JOBS = sorted((kind for kind in KINDS.values() if not kind.schema.is_native), key=generations_below, reverse=True)
_HELPERS = [schema.kind for kind in _JOBS for schema in kind.helper_schemas if schema.kind not in KINDS]
_NATIVE = [name for name, kind in KINDS.items() if kind.schema.is_native]
# Each comes before those that it may own.
_RUNNING = (*(kind.schema.kind for kind in _JOBS), *_HELPERS, "Pod", *_NATIVE)


def _left(api: ClusterApi, kinds: Sequence[str]) -> list[Obj]:
    return [
        obj
        for kind in kinds
        for obj in api.objects().of(kind)
        if not key_of(obj).name.startswith("system-") or kind != "PriorityClass"
    ]


def _turn(obj: Obj) -> tuple[int, bool]:
    """Jobs and pods that wait go before those that hold room, or they would be placed meanwhile."""
    return _RUNNING.index(obj["kind"]), bool(dig(obj, "status", "admission") or dig(obj, "spec", "nodeName"))


def _remove_running(api: ClusterApi) -> None:
    """Owners go first, or a real operator would make their children again. Nothing else may free orphans."""
    for _ in range(100):
        for obj in sorted(_left(api, _RUNNING), key=_turn):
            api.delete(key_of(obj))
            if (stuck := api.cache.get(key_of(obj))) and stuck["metadata"].get("finalizers"):
                api.patch(key_of(obj), {"metadata": {"finalizers": None}})
        if api.wait(lambda: not _left(api, _RUNNING), 0.1):
            return
    raise TargetError("jobs or pods of the scenario keep coming back")


def _remove(api: ClusterApi, kind: str) -> None:
    """The system's finalizers are left to the system: that they go shows that it has let go."""
    for obj in _left(api, [kind]):
        if not is_terminating(obj):
            api.delete(key_of(obj))
    while api.wait(lambda: not _left(api, [kind]) or _left(api, _RUNNING), clock.limit(PATIENCE)):
        if not _left(api, _RUNNING):
            return
        # The system has made something for a job that it had not yet seen go.
        _remove_running(api)
    raise TargetError(f"a {kind} of the scenario will not go")


def clean(api: ClusterApi, kinds: Sequence[str]) -> None:
    """`kinds` are in the order in which they can be created."""
    _remove_running(api)
    for kind in reversed(kinds):
        if kind not in (*_RUNNING, "Namespace"):
            _remove(api, kind)
    # Only a controller manager can delete a namespace, but without its labels it is as good as new.
    for namespace in api.objects().of("Namespace"):
        if labels := {name: None for name in labels_of(namespace) if name != "kubernetes.io/metadata.name"}:
            api.patch(key_of(namespace), {"metadata": {"labels": labels}})
