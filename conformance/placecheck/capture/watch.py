"""Following a cluster without writing to it."""

import math
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from typing import Any

from placecheck.capture.frames import Sifter
from placecheck.capture.journal import Journal
from placecheck.capture.sieve import AllowList, Sieve
from placecheck.errors import TargetError
from placecheck.kube.objects import Obj
from placecheck.model.protocols import System
from placecheck.targets.live.client import Client, HttpError
from placecheck.targets.live.shared.detect import served
from placecheck.targets.live.watch_cache import WatchCache

# Changes that follow each other more closely than this may be noted as one.
PULSE = 0.1


@dataclass(frozen=True)
class Watch:
    context: str
    kubeconfig: Path | None
    # After this long without a change, the scheduler is taken to have nothing left to do.
    quiet: float
    seconds: float = math.inf


class ReadOnly(Client):
    """A client that can only read, whoever comes to use it."""

    def request(self, method: str, path: str, body: Obj | None = None) -> Obj:
        if method != "GET":
            raise TargetError(f"a capture only reads, and does not {method} {path}")
        return super().request(method, path)

    def stream(self, path: str) -> Iterator[Any]:
        try:
            return super().stream(path)
        except HttpError as error:
            if error.status in (401, 403):
                self.refusal = str(error)
            raise

    # Why the cluster does not allow a watch, if it does not.
    refusal = ""


def _watch_cache(client: ReadOnly, system: System, kinds: Mapping[str, AllowList], context: str) -> WatchCache:
    try:
        schemas = served(client, {kind: system.schemas[kind] for kind in kinds})
        if lacking := [kind for kind in system.dump.setting if kind not in schemas]:
            version = system.schemas[lacking[0]].api_versions[0]
            raise TargetError(
                f"the context {context} serves no {lacking[0]} in {version}; does {system.name} run there?"
            )
        return WatchCache(client, schemas.values())
    except HttpError as error:
        raise TargetError(f"the context {context} does not let placecheck read: {error}") from None


def follow(
    watch: Watch,
    system: System,
    kinds: Mapping[str, AllowList],
    scheduler: str,
    path: Path,
    stop: Event,
    started: Callable[[], None],
) -> str | None:
    """Write a journal until the time is up or `stop` is set. Returns why it had to end before, if it had to."""
    sifter = Sifter(kinds, Sieve(scheduler=scheduler, open_ended=True))
    with (
        closing(ReadOnly(watch.kubeconfig, watch.context)) as client,
        closing(_watch_cache(client, system, kinds, watch.context)) as cache,
        closing(Journal(path, system.name)) as journal,
    ):
        start, seen = time.monotonic(), cache.objects()
        journal.note(sifter(seen), 0)
        started()
        restless_at: float | None = 0.0
        while True:
            ending = stop.wait(PULSE)
            now, objects = time.monotonic() - start, cache.objects()
            if objects is not seen and journal.note(sifter(objects), now):
                restless_at = now
            seen = objects
            try:
                # While a watch is down, that nothing seems to happen proves nothing.
                if cache.is_blind() and restless_at is not None:
                    restless_at = now
            except TargetError as error:
                return str(error)
            if client.refusal:
                return f"the context {watch.context} does not let placecheck watch: {client.refusal}"
            if restless_at is not None and now - restless_at >= watch.quiet:
                journal.note_rest(now)
                restless_at = None
            if ending or now >= watch.seconds:
                return None
