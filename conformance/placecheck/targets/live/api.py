"""A real API server, behind the same interface as the one in memory."""

import re
import time
from collections.abc import Callable, Mapping

from placecheck.errors import TargetError
from placecheck.kube.objects import Key, Obj, Objects, RefusedError, dig, key_of, labels_of
from placecheck.kube.shapes import Schema
from placecheck.model.protocols import PROBE_LABEL, Settler
from placecheck.targets.live.client import HttpError, Transport, path_of
from placecheck.targets.live.clock import clock
from placecheck.targets.live.processes import DYING_SECONDS
from placecheck.targets.live.watch_cache import WatchCache

# How long a write is tried again while it meets conflicts, or the server fails or cannot reach a webhook.
RETRY_SECONDS = 20.0
# How often a long wait checks that every component is still alive.
PULSE = 0.25
# Long enough that no scenario outlasts a Terminating pod.
LINGER_SECONDS = 86_400
_NOT_ALLOWED = re.compile(r"cannot \w+ resource|is being terminated")


class ClusterApi:
    def __init__(self, client: Transport, schemas: Mapping[str, Schema], check_alive: Callable[[], None]) -> None:
        self._client, self._schemas, self._check_alive = client, schemas, check_alive
        self.cache = WatchCache(client, schemas.values())
        # Until the system's own is there, nothing is waited for.
        self.settler = Settler()
        # The scenario's writes since a trace last took them.
        self.sent: list[Obj] = []
        # While a lasting fault is in force: each object that has been written, before and after.
        self.unheeded: list[tuple[Obj | None, Obj | None]] | None = None

    def now(self) -> float:
        return time.time()

    def objects(self) -> Objects:
        return self.cache.objects()

    def probes(self) -> Objects:
        return self.cache.probes()

    def wait(self, until: Callable[[], object], seconds: float) -> bool:
        deadline = clock.now() + seconds
        while not self.cache.wait(until, max(0, min(PULSE, deadline - clock.now()))):
            self._check_alive()
            # While a watch is down, that nothing seems to happen proves nothing.
            if self.cache.is_blind():
                deadline = max(deadline, clock.now() + PULSE)
            elif clock.now() >= deadline:
                return False
        return True

    def _path(self, key: Key, api_version: str | None = None) -> str:
        schema = self._schemas[key.kind]
        return path_of(api_version or schema.api_versions[0], schema.plural, key)

    def _name_the_dead(self) -> None:
        """A process drops its connections before the kernel has done with it, and only then is it seen to be dead."""
        deadline = time.monotonic() + DYING_SECONDS
        while time.monotonic() < deadline:
            self._check_alive()
            time.sleep(0.02)

    def _send(self, method: str, path: str, body: Obj, subject: Obj) -> Obj | None:
        """None if the object to change is gone."""
        if PROBE_LABEL not in labels_of(subject):
            self.sent.append({"method": method, "path": path, "body": body})
        deadline, in_doubt = clock.deadline(RETRY_SECONDS), False
        while True:
            try:
                return self._client.request(method, path, body)
            except TargetError:
                self._name_the_dead()
                raise
            except HttpError as error:
                message, denied = str(error), "denied the request" in str(error)
                # A webhook passes on the status of its own lookup that has failed.
                if error.status == 404 and method != "POST" and not denied:
                    return None
                if error.status == 409 and method == "POST" and in_doubt:
                    # The try before has worked after all.
                    return self._client.request("GET", f"{path}/{key_of(subject).name}")
                if error.status == 401 or (error.status == 403 and _NOT_ALLOWED.search(message)):
                    raise TargetError(f"the cluster does not let placecheck {method} {path}: {message}") from None
                in_doubt = in_doubt or error.status >= 500
                lagging = denied and self.settler.is_transient(message)
                passing = not denied and (
                    error.status == 429 or error.status >= 500 or (error.status == 409 and method != "POST")
                )
                if not (lagging or passing):
                    is_invalid = error.status == 422 and self._schemas[subject["kind"]].is_native
                    raise RefusedError(message, by_webhook=denied or is_invalid) from None
                self._check_alive()
                if clock.now() > deadline:
                    raise TargetError(f"{method} {path} keeps failing: {message}") from None
                time.sleep(0.05)

    def _written(self, old: Obj | None, new: Obj | None) -> None:
        if PROBE_LABEL not in labels_of(new or old or {}):
            self.settler.wrote(old, new)
            if self.unheeded is not None:
                self.unheeded.append((old, new))

    def create(self, obj: Obj) -> None:
        key = key_of(obj)
        if PROBE_LABEL not in labels_of(obj):
            self.settler.ready_for(obj)
        created = self._send("POST", self._path(key._replace(name=""), obj["apiVersion"]), obj, obj)
        if obj["apiVersion"] != self._schemas[key.kind].api_versions[0]:
            created = self._client.request("GET", self._path(key))
        assert created is not None
        self.cache.note(created)
        self._written(None, created)

    def _patch(self, key: Key, subresource: str, patch: Obj) -> None:
        old = self.cache.get(key)
        new = old and self._send("PATCH", self._path(key) + subresource, patch, old)
        if new:
            self.cache.note(new)
            self._written(old, new)

    def patch(self, key: Key, patch: Obj) -> None:
        self._patch(key, "", patch)

    def patch_status(self, key: Key, status: Obj) -> None:
        self._patch(key, "/status", {"status": status})

    def resize(self, pod: Key, containers: list[Obj]) -> None:
        self._patch(pod, "/resize", {"spec": {"containers": containers}})

    def delete(self, key: Key, *, linger: bool = False) -> None:
        old = self.cache.get(key)
        if old is None:
            return
        options = {"gracePeriodSeconds": LINGER_SECONDS if linger else 0, "propagationPolicy": "Background"}
        answer = self._send("DELETE", self._path(key), options, old)
        stays = dig(answer, "metadata", "finalizers") or dig(answer, "metadata", "deletionGracePeriodSeconds")
        self.cache.note(answer if stays and answer else old, deleted=not stays)
        self._written(old, None)
