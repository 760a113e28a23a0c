"""A copy of the cluster's objects that watches keep up to date."""

import threading
import time
from collections.abc import Callable, Iterable
from functools import partial

from placecheck.errors import TargetError
from placecheck.kube.objects import Key, Obj, Objects, dig, key_of, labels_of, merged
from placecheck.kube.shapes import Schema
from placecheck.model.protocols import PROBE_LABEL
from placecheck.targets.live.client import Transport, path_of, whole_list
from placecheck.targets.live.clock import clock
from placecheck.targets.live.reflector import Reflector

# How long a watch may be down, or behind a fresh list.
PATIENCE = 30.0


def _version(obj: Obj) -> int:
    return int(obj["metadata"]["resourceVersion"])


def _collection(schema: Schema) -> str:
    return path_of(schema.api_versions[0], schema.plural)


def _gist(obj: Obj | None, schema: Schema) -> object:
    """What counts as a change. Counters do not, nor do the message and the node of an endless retry."""
    if obj is None:
        return None
    conditions = [(each["type"], each["status"]) for each in dig(obj, "status", "conditions", default=())]
    status = {} if schema.keeps_count else obj.get("status", {})
    return {
        **obj,
        "metadata": {**obj["metadata"], "resourceVersion": None},
        "status": {**status, "conditions": conditions, "nominatedNodeName": None},
    }


class WatchCache:
    def __init__(self, client: Transport, schemas: Iterable[Schema]) -> None:
        self._client, self._schemas = client, {schema.kind: schema for schema in schemas}
        self._changed = threading.Condition()
        self._objects, self._probes = Objects(), Objects()
        # The UIDs that this client has deleted and the watch has yet to report. Older news of them is ignored.
        self._deleted: set[str] = set()
        # How far the watch of each kind has come. The answer to a write that is older than that is old news too.
        self._watched: dict[str, int] = {}
        # Whether the last state of an object that somebody else deletes is kept, until this client deletes it too.
        self.outlasts: Callable[[Obj], bool] = lambda obj: False
        self._kept: set[str] = set()
        self._snapshot: Objects | None = None
        self.changes = 0
        self.changed_at = clock.now()
        self._reflectors: dict[str, Reflector] = {}
        try:
            for kind, schema in self._schemas.items():
                relist, take = partial(self._list, schema), partial(self._take, schema)
                self._reflectors[kind] = Reflector(client, _collection(schema), relist, take)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        for reflector in self._reflectors.values():
            reflector.stop()

    def objects(self) -> Objects:
        with self._changed:
            self._snapshot = self._snapshot or self._objects.copy()
            return self._snapshot

    def probes(self) -> Objects:
        with self._changed:
            return self._probes.copy()

    def get(self, key: Key) -> Obj | None:
        with self._changed:
            return self._objects.get(key) or self._probes.get(key)

    def is_blind(self) -> bool:
        """Whether a watch is down. Raises TargetError once that has lasted too long."""
        down = {kind: since for kind, each in self._reflectors.items() if (since := each.down_since())}
        for kind, since in down.items():
            if time.monotonic() > since + clock.real(PATIENCE):
                raise TargetError(f"the watch of every {kind} has been down for {clock.real(PATIENCE):.0f} s")
        return bool(down)

    def verify(self) -> None:
        """Raises TargetError if a watch has stalled without breaking, as one through a proxy may."""
        for schema in self._schemas.values():
            items, version = self._fetch(schema)
            if not self.wait(partial(self._has_reached, schema.kind, items, version), clock.limit(PATIENCE)):
                raise TargetError(f"the watch of every {schema.kind} has fallen behind the API server")

    def _has_reached(self, kind: str, items: list[Obj], version: int) -> bool:
        listed = {item["metadata"]["uid"]: _version(item) for item in items}
        held = {obj["metadata"]["uid"]: _version(obj) for obj in (*self._objects.of(kind), *self._probes.of(kind))}
        watched = self._watched[kind]
        return all(max(held.get(uid, 0), watched) >= each for uid, each in listed.items()) and all(
            uid in listed or uid in self._kept or each > version for uid, each in held.items()
        )

    def has_changed_since(self, changes: int) -> bool:
        return self.changes != changes

    def wait(self, until: Callable[[], object], seconds: float) -> bool:
        with self._changed:
            return bool(self._changed.wait_for(until, seconds))

    def note(self, obj: Obj, *, deleted: bool = False, from_watch: bool = False) -> None:
        """Take in an object from a watch, or from the answer to a write, whichever comes first."""
        key, is_probe = key_of(obj), PROBE_LABEL in labels_of(obj)
        store = self._probes if is_probe else self._objects
        with self._changed:
            old, uid = store.get(key), obj["metadata"]["uid"]
            if deleted:
                if from_watch:
                    self._deleted.discard(uid)
                if old is None or old["metadata"]["uid"] != uid:
                    return
                if from_watch and not is_probe and self.outlasts(obj):
                    self._kept.add(uid)
                    store.put(merged(obj, {"metadata": {"deletionTimestamp": None, "finalizers": None}}))
                else:
                    store.remove(key)
                    if not from_watch and uid not in self._kept:
                        self._deleted.add(uid)
                    self._kept.discard(uid)
            elif uid in self._deleted or _version(obj) <= max(
                _version(old) if old else 0, 0 if from_watch else self._watched[key.kind]
            ):
                return
            else:
                store.put(obj)
            if not is_probe:
                self._snapshot = None
                schema = self._schemas[key.kind]
                if _gist(old, schema) != _gist(store.get(key), schema):
                    self.changes, self.changed_at = self.changes + 1, clock.now()
            self._changed.notify_all()

    def _fetch(self, schema: Schema) -> tuple[list[Obj], int]:
        answer = whole_list(self._client, _collection(schema))
        items = [
            {"apiVersion": schema.api_versions[0], "kind": schema.kind, **item} for item in answer.get("items", ())
        ]
        return items, _version(answer)

    def _list(self, schema: Schema) -> int:
        """Bring one kind up to date in one go. Returns the version from which to watch it."""
        items, version = self._fetch(schema)
        present = {item["metadata"]["uid"] for item in items}
        with self._changed:
            for obj in (*self._objects.of(schema.kind), *self._probes.of(schema.kind)):
                if obj["metadata"]["uid"] not in present and _version(obj) <= version:
                    self.note(obj, deleted=True, from_watch=True)
            for item in items:
                self.note(item, from_watch=True)
            self._watched[schema.kind] = version
        return version

    def _take(self, schema: Schema, event: Obj) -> int:
        """A bookmark holds no object, and only tells how far the watch has come."""
        with self._changed:
            if event["type"] != "BOOKMARK":
                self.note(event["object"], deleted=event["type"] == "DELETED", from_watch=True)
            self._watched[schema.kind] = _version(event["object"])
            return self._watched[schema.kind]
