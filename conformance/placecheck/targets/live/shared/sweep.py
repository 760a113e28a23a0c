"""Removing all that a run has made, finalizers included. It goes only by the run's label and namespaces."""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from placecheck.errors import TargetError
from placecheck.kube.objects import Key, Obj, dig, labels_of
from placecheck.kube.pods import is_terminating
from placecheck.kube.shapes import Schema
from placecheck.targets.live.client import Client, HttpError, listed, path_of
from placecheck.targets.live.clock import clock
from placecheck.targets.live.shared.guard import BINDINGS, POLICIES
from placecheck.targets.live.shared.leases import LEASES, Pulses
from placecheck.targets.live.shared.tenant import RUN, prefix_of

PATIENCE = 120.0
# The system gets this long to take its own finalizers off queues and flavors, which also clears its caches.
_COURTESY = 5.0
# A controller writes its events some time after the fact, so they are looked for until a second brings none.
_EVENT_ROUNDS = 15
_NAMESPACES = "/api/v1/namespaces"
_AT_ONCE = {"gracePeriodSeconds": 0, "propagationPolicy": "Background"}


def _collection(schema: Schema, namespace: str = "") -> str:
    return path_of(schema.api_versions[0], schema.plural, Key(schema.kind, namespace, ""))


def runs_in(client: Client, schemas: Iterable[Schema]) -> set[str]:
    collections = [LEASES, POLICIES, BINDINGS, *(_collection(each) for each in schemas if not each.namespaced)]
    return {labels_of(obj)[RUN] for path in collections for obj in listed(client, f"{path}?labelSelector={RUN}")}


def still_running(client: Client, runs: set[str]) -> set[str]:
    """Waits until each has either renewed its Lease or been silent for too long."""
    pulses = Pulses(client)
    while (possible := runs & pulses.not_dead().keys()) - pulses.beating:
        time.sleep(0.5)
    return possible


class _Sweep:
    def __init__(self, client: Client, run: str) -> None:
        self._client, self._run, self._started = client, run, time.monotonic()
        self._refusal = ""
        self.removed: set[str] = set()

    def labelled(self, collection: str) -> list[Obj]:
        return listed(self._client, f"{collection}?labelSelector={RUN}%3D{self._run}")

    def remove(self, collection: str, obj: Obj, *, force: bool) -> None:
        path = f"{collection}/{obj['metadata']['name']}"
        try:
            if not is_terminating(obj) or obj["metadata"].get("deletionGracePeriodSeconds"):
                self._client.request("DELETE", path, _AT_ONCE)
                self.removed.add(path)
            if force and obj["metadata"].get("finalizers"):
                self._client.request("PATCH", path, {"metadata": {"finalizers": None}})
        except HttpError as error:
            if error.status != 404:
                self._refusal = f": {error}"

    def empty(self, whole: Sequence[str], labelled: Sequence[str]) -> None:
        """Go on until nothing is left, as an operator or the system may still be making something."""
        while True:
            left = [(path, obj) for path in whole for obj in listed(self._client, path)]
            left += [(path, obj) for path in labelled for obj in self.labelled(path)]
            if not left:
                return
            elapsed = time.monotonic() - self._started
            if elapsed > clock.real(PATIENCE):
                path, obj = left[0]
                raise TargetError(f"{path}/{obj['metadata']['name']} will not go{self._refusal}")
            for path, obj in left:
                self.remove(path, obj, force=path in whole or elapsed > _COURTESY)
            time.sleep(0.2)

    def forget_events(self) -> bool:
        """Those about nodes and queues are kept outside the run's namespaces. False if there were none."""
        marks, found = (prefix_of(self._run), f"placecheck-{self._run}"), False
        for event in listed(self._client, "/api/v1/events"):
            said = f"{dig(event, 'involvedObject', 'name')} {event.get('message')}"
            if any(mark in said for mark in marks):
                found = True
                with suppress(HttpError):
                    metadata = event["metadata"]
                    self._client.request("DELETE", f"{_NAMESPACES}/{metadata['namespace']}/events/{metadata['name']}")
        return found


def sweep(client: Client, schemas: Sequence[Schema], run: str, hush: Callable[[], None] = lambda: None) -> int:
    """`schemas` are in the order of creation, and `hush` stops the run's heartbeat. Counts what it deletes."""
    work, backwards = _Sweep(client, run), schemas[::-1]
    namespaces = [obj["metadata"]["name"] for obj in work.labelled(_NAMESPACES)]
    work.empty([_collection(each, name) for name in namespaces for each in backwards if each.namespaced], [])
    work.empty([], [_collection(each) for each in backwards if not each.namespaced])
    # The guard stays for as long as there is a node or pod to guard.
    hush()
    work.empty([], [BINDINGS, POLICIES, LEASES])
    for _ in range(_EVENT_ROUNDS):
        if not work.forget_events():
            break
        time.sleep(1)
    return len(work.removed)
