"""Noticing that a debugger holds the scheduler, so that no time counts against it meanwhile."""

import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress

import psutil

from placecheck.targets.live.clock import clock

# Far less than the shortest quiet period.
_PULSE = 0.02


def is_held(pid: int) -> bool:
    """By a signal, or at a breakpoint."""
    with suppress(psutil.Error):
        return psutil.Process(pid).status() in (psutil.STATUS_STOPPED, psutil.STATUS_TRACING_STOP)
    return False


class HoldWatcher:
    def __init__(self, pids: Callable[[], Iterable[int]]) -> None:
        """It stops the clock for as long as one of these processes is held."""
        self._pids = pids
        # How long that has been, in all.
        self.seconds = 0.0
        self._ended = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def _watch(self) -> None:
        was_held, looked_at = False, time.monotonic()
        while not self._ended.wait(_PULSE):
            held, now = any(map(is_held, self._pids())), time.monotonic()
            if held or was_held:
                clock.hold(held)
            if held and was_held:
                self.seconds += now - looked_at
            was_held, looked_at = held, now
        if was_held:
            clock.hold(False)

    def stop(self) -> None:
        self._ended.set()
        self._thread.join()
