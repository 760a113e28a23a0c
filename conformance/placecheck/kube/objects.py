"""API objects as plain JSON, and the store that holds them.

An object is never changed in place. An edit makes a new one, so snapshots and caches can share objects.
"""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from datetime import UTC, datetime
from typing import Any, NamedTuple, Protocol

from placecheck.errors import Location

Obj = dict[str, Any]
_Test = Callable[[Obj], object]


class Key(NamedTuple):
    kind: str
    namespace: str
    name: str

    def __str__(self) -> str:
        name = self.name if self.namespace in ("", "default") else f"{self.namespace}/{self.name}"
        return f"{self.kind} {name}".replace("\n", "\\n")


def key_of(obj: Obj) -> Key:
    metadata = obj["metadata"]
    # This is called more often than anything else, and takes a third less time than calling `Key`.
    return tuple.__new__(Key, (obj["kind"], metadata.get("namespace", ""), metadata["name"]))


def dig(obj: Any, *path: str | int, default: Any = None) -> Any:
    """The value at `path`, or `default` if it is missing or null."""
    for part in path:
        # Fields are often missing, and raising an exception takes several times as long as the rest.
        if type(obj) is dict:
            if (obj := obj.get(part)) is None:
                return default
            continue
        try:
            obj = obj[part]
        except (KeyError, IndexError, TypeError):
            return default
    return default if obj is None else obj


def is_custom(obj: Obj) -> bool:
    """Whether a CRD defines its kind. Kubernetes' own groups have no dot, or are under k8s.io."""
    group = str(obj.get("apiVersion")).rpartition("/")[0]
    return "." in group and not group.endswith(".k8s.io")


def outermost(data: Any, is_wanted: Callable[[Any], object], location: Location = ()) -> Iterator[tuple[Location, Any]]:
    """The wanted values at any depth, each after its place. What is within one is not searched."""
    if is_wanted(data):
        yield location, data
    elif isinstance(data, dict | list):
        for part, inner in data.items() if isinstance(data, dict) else enumerate(data):
            yield from outermost(inner, is_wanted, (*location, part))


def everywhere(data: Any, edit: Callable[[Obj], Obj]) -> Any:
    """A copy in which each mapping, at any depth, has gone through `edit`."""
    if isinstance(data, dict):
        return edit({name: everywhere(value, edit) for name, value in data.items()})
    return [everywhere(item, edit) for item in data] if isinstance(data, list) else data


def labels_of(obj: Obj) -> Mapping[str, str]:
    labels: Mapping[str, str] = dig(obj, "metadata", "labels", default={})
    return labels


def annotations_of(obj: Obj) -> Mapping[str, str]:
    annotations: Mapping[str, str] = dig(obj, "metadata", "annotations", default={})
    return annotations


def owner_of(obj: Obj) -> Key | None:
    owners = dig(obj, "metadata", "ownerReferences")
    return Key(owners[0]["kind"], obj["metadata"].get("namespace", ""), owners[0]["name"]) if owners else None


def owned_by(owner: Obj) -> list[Obj]:
    """The `ownerReferences` of something that `owner` controls."""
    metadata = owner["metadata"]
    identity = {"name": metadata["name"], "uid": metadata["uid"]}
    return [{"apiVersion": owner["apiVersion"], "kind": owner["kind"], **identity, "controller": True}]


def condition(obj: Obj, name: str) -> Obj:
    """The named status condition, or an empty mapping."""
    conditions: Iterable[Obj] = dig(obj, "status", "conditions", default=())
    for found in conditions:
        if found.get("type") == name:
            return found
    return {}


def holds(obj: Obj, name: str) -> bool:
    return condition(obj, name).get("status") == "True"


def new_condition(name: str, status: bool, now: float, reason: str = "", message: str = "") -> Obj:
    when = {"lastTransitionTime": timestamp(now)}
    return {"type": name, "status": str(status), "reason": reason or name, "message": message, **when}


def new_namespace(name: str) -> Obj:
    return {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}}


def timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def seconds_of(stamp: str | None) -> float:
    return datetime.fromisoformat(stamp).timestamp() if stamp else 0.0


def created_at(obj: Obj) -> float:
    return seconds_of(dig(obj, "metadata", "creationTimestamp"))


def merged(base: Obj, patch: Mapping[str, Any]) -> Obj:
    """`base` after a JSON merge patch (RFC 7386): mappings merge, null removes, all else replaces."""
    result = dict(base)
    for name, value in patch.items():
        if value is None:
            result.pop(name, None)
        elif isinstance(value, Mapping):
            current = result.get(name)
            result[name] = merged(current if isinstance(current, dict) else {}, value)
        else:
            result[name] = value
    return result


def stated(fields: Obj) -> Obj:
    """Empty fields are left out."""
    return {name: value for name, value in fields.items() if value}


def replacement(old: Mapping[str, Any], new: Mapping[str, Any]) -> Obj:
    """The merge patch that turns `old` into `new`."""
    patch: Obj = {name: None for name in old if name not in new}
    for name, value in new.items():
        both_mappings = isinstance(value, Mapping) and isinstance(old.get(name), Mapping)
        patch[name] = replacement(old[name], value) if both_mappings else value
    return patch


class Objects:
    """What a cluster holds at one moment, by kind and in order of creation.

    A long run has a copy for each step, of which little differs. So copies share each kind until one of them writes it.
    """

    def __init__(self, objects: Iterable[Obj] = ()) -> None:
        self._kinds: dict[str, dict[Key, Obj]] = {}
        # The kinds that no copy shares.
        self._own: set[str] = set()
        # The objects that have failed a test of `where`, here or in any copy, by their ids.
        self._failed: dict[tuple[str, _Test], dict[int, Obj]] = {}
        # What `where` has found since each kind was last written.
        self._answers: dict[str, dict[_Test, list[Obj]]] = {}
        for obj in objects:
            self.put(obj)

    def __iter__(self) -> Iterator[Obj]:
        for objects in self._kinds.values():
            yield from objects.values()

    def get(self, key: Key) -> Obj | None:
        objects = self._kinds.get(key.kind)
        return objects.get(key) if objects else None

    def named(self, kind: str, name: str, namespace: str = "") -> Obj | None:
        return self.get(Key(kind, namespace, name))

    def of(self, kind: str) -> list[Obj]:
        return list(self._kinds.get(kind, {}).values())

    def other_than(self, kind: str, ids: Container[int]) -> list[Obj]:
        """Those of a kind whose `id` is not among these."""
        return [obj for obj in self._kinds.get(kind, {}).values() if id(obj) not in ids]

    def where(self, kind: str, test: _Test) -> list[Obj]:
        """Those of a kind that pass a test. One that has failed it is not tried again, as what has ended piles up.

        So the test must read nothing but the object, and must be the same function each time, not a lambda.
        """
        answers = self._answers.setdefault(kind, {})
        if test not in answers:
            answers[test] = self._passing(kind, test)
        return list(answers[test])

    def _passing(self, kind: str, test: _Test) -> list[Obj]:
        failed = self._failed.setdefault((kind, test), {})
        # Most of them have then been replaced.
        if len(failed) > 4 * len(self._kinds.get(kind, ())):
            failed.clear()
        passed = []
        for obj in self.other_than(kind, failed):
            if test(obj):
                passed.append(obj)
            else:
                failed[id(obj)] = obj
        return passed

    def shares(self, kind: str, other: "Objects") -> bool:
        """Whether both are known to hold the very same objects of a kind, as neither has written it since a copy."""
        return self._kinds.get(kind) is other._kinds.get(kind)

    def changes_since(self, earlier: "Objects") -> tuple[list[Obj], list[Key]]:
        """What is new or different, and what is gone."""
        changed, gone = list[Obj](), list[Key]()
        for kind, objects in self._kinds.items():
            if (old := earlier._kinds.get(kind, {})) is not objects:
                changed += [obj for key, obj in objects.items() if (was := old.get(key)) is not obj and was != obj]
        for kind, old in earlier._kinds.items():
            if (objects := self._kinds.get(kind, {})) is not old:
                gone += [key for key in old if key not in objects]
        return changed, gone

    def _to_write(self, kind: str) -> dict[Key, Obj]:
        self._answers.pop(kind, None)
        if kind not in self._own:
            self._own.add(kind)
            self._kinds[kind] = dict(self._kinds.get(kind, {}))
        return self._kinds[kind]

    def put(self, obj: Obj) -> None:
        self._to_write(obj["kind"])[key_of(obj)] = obj

    def remove(self, key: Key) -> None:
        if self.get(key) is not None:
            del self._to_write(key.kind)[key]

    def copy(self) -> "Objects":
        twin = Objects()
        twin._kinds, twin._failed, twin._answers = dict(self._kinds), self._failed, dict(self._answers)
        self._own.clear()
        return twin


class RefusedError(Exception):
    """The API server refused a write."""

    def __init__(self, message: str, *, by_webhook: bool) -> None:
        super().__init__(message)
        self.by_webhook = by_webhook


class Api(Protocol):
    """An API server, real or in memory. Patching or deleting an object that is gone does nothing."""

    def now(self) -> float: ...

    def objects(self) -> Objects:
        """The current objects, this client's own writes included."""

    def create(self, obj: Obj) -> None: ...

    def patch(self, key: Key, patch: Obj) -> None: ...

    def patch_status(self, key: Key, status: Obj) -> None: ...

    def resize(self, pod: Key, containers: list[Obj]) -> None:
        """Give a pod's containers the resources of these, in place."""

    def delete(self, key: Key, *, linger: bool = False) -> None:
        """With `linger`, a bound pod stays Terminating, as it does until its kubelet has stopped it."""
