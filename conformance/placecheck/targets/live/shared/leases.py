"""One Lease for each run. It shows that the run is alive, and holds its place in the line for the cluster.

Runs take turns in the order in which they asked. Those that want the same may have their turns together.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

from placecheck.errors import TargetError
from placecheck.kube.objects import Obj, annotations_of, key_of, labels_of
from placecheck.targets.live.client import Client, HttpError
from placecheck.targets.live.shared.tenant import RUN, prefix_of

LEASES = "/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases"
BEAT = 3.0
# A run whose Lease has not changed for this long has died.
SILENCE = 15.0
# The controller manager gives a node 40 s or more before it misses the heartbeat.
NODE_BEAT = 15.0
ALONE, WITH_ANY = "alone", "with any"
_WISH, _TICKET = "placecheck.test/wish", "placecheck.test/ticket"


def _renewed() -> Obj:
    return {"renewTime": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")}


def _name(run: str) -> str:
    return f"placecheck-{run}"


def _get_along(one: str, other: str) -> bool:
    return ALONE not in (one, other) and (one == other or WITH_ANY in (one, other))


class Pulses:
    """Tells live runs from dead ones by watching their Leases, so that no two clocks have to agree."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._seen: dict[str, tuple[str, float]] = {}
        # The runs whose Lease has been seen to change.
        self.beating: set[str] = set()

    def not_dead(self) -> dict[str, Obj]:
        leases = self._client.request("GET", f"{LEASES}?labelSelector=placecheck.test/lease").get("items", ())
        now, found = time.monotonic(), {}
        for lease in leases:
            run, version = labels_of(lease)[RUN], lease["metadata"]["resourceVersion"]
            if self._seen.setdefault(run, (version, now))[0] != version:
                self._seen[run] = version, now
                self.beating.add(run)
            if now < self._seen[run][1] + SILENCE:
                found[run] = lease
        return found


class Lease:
    def __init__(self, client: Client, run: str, nodes: Callable[[], list[Obj]]) -> None:
        """It also renews the Lease of each of the `nodes`, as a kubelet would."""
        self._client, self._run, self._nodes, self._pulses = client, run, nodes, Pulses(client)
        self._path, self._ended = f"{LEASES}/{_name(run)}", threading.Event()
        self._has_turn = False
        labels = {RUN: run, "placecheck.test/lease": "true"}
        client.request("POST", LEASES, {"metadata": {"name": _name(run), "labels": labels}, "spec": _renewed()})
        self._threads = [threading.Thread(target=each, daemon=True) for each in (self._beat, self._beat_for_nodes)]
        for thread in self._threads:
            thread.start()

    def _beat(self) -> None:
        while not self._ended.wait(BEAT):
            with suppress(TargetError, HttpError):
                self._client.request("PATCH", self._path, {"spec": _renewed()})

    def _beat_for_nodes(self) -> None:
        """Most nodes are gone before they need one."""
        earlier: set[str] = set()
        while not self._ended.wait(NODE_BEAT):
            nodes = {node["metadata"]["uid"]: prefix_of(self._run) + key_of(node).name for node in self._nodes()}
            for uid in nodes.keys() & earlier:
                owner = {"apiVersion": "v1", "kind": "Node", "name": nodes[uid], "uid": uid}
                metadata = {"name": nodes[uid], "labels": {RUN: self._run}, "ownerReferences": [owner]}
                with suppress(TargetError, HttpError):
                    self._renew({"metadata": metadata, "spec": {"holderIdentity": nodes[uid], **_renewed()}})
            earlier = set(nodes)

    def _renew(self, lease: Obj) -> None:
        try:
            self._client.request("PATCH", f"{LEASES}/{lease['metadata']['name']}", lease)
        except HttpError:
            self._client.request("POST", LEASES, lease)

    def _annotate(self, wish: str | None, ticket: str | None) -> Obj:
        return self._client.request("PATCH", self._path, {"metadata": {"annotations": {_WISH: wish, _TICKET: ticket}}})

    @contextmanager
    def turn(self, wish: str) -> Iterator[None]:
        """The version of the write that makes the wish is the ticket. Until that is noted, the wish counts as older."""
        if self._has_turn:
            # A new ticket would let others in while this run's objects are still there.
            yield
            return
        try:
            ticket = self._annotate(wish, None)["metadata"]["resourceVersion"]
            self._annotate(wish, ticket)
            while any(
                int(each.get(_TICKET, 0)) < int(ticket) and not _get_along(wish, each[_WISH])
                for each in map(annotations_of, self._pulses.not_dead().values())
                if _WISH in each
            ):
                time.sleep(0.2)
            self._has_turn = True
            yield
        finally:
            self._has_turn = False
            with suppress(TargetError, HttpError):
                self._annotate(None, None)

    def stop(self) -> None:
        self._ended.set()
        for thread in self._threads:
            thread.join()
