"""Listing and watching one kind of object, at no more cost to the API server than a controller's.

See https://kubernetes.io/docs/reference/using-api/api-concepts/#efficient-detection-of-changes
"""

import random
import threading
import time
from collections.abc import Callable

from placecheck.errors import TargetError
from placecheck.kube.objects import Obj, dig
from placecheck.targets.live.client import LONGEST_WATCH, HttpError, Transport

# The pause after a failure doubles from the first to the longest, which leaves several tries before a run gives up.
FIRST_PAUSE, LONGEST_PAUSE = 0.1, 8.0
# A watch that has brought no event counts as working once it has been open for so many seconds.
STEADY = 1.0


class Reflector:
    def __init__(self, client: Transport, path: str, relist: Callable[[], int], take: Callable[[Obj], int]) -> None:
        """`relist` takes in a fresh list and `take` one event. Each returns the version that it has come to."""
        self._client, self._path, self._relist, self._take = client, path, relist, take
        self._stopped = threading.Event()
        # From which to watch. None if only a fresh list will do.
        self._version: int | None = relist()
        self._down_since: float | None = None
        self._opened_at: float | None = None
        # The tries since a watch last worked.
        self._failures = 0
        threading.Thread(target=self._run, daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def down_since(self) -> float | None:
        """Since when changes have been missed, if they are. A watch that keeps breaking at once stays down."""
        return None if self._is_steady() else self._down_since

    def _is_steady(self) -> bool:
        opened_at = self._opened_at
        return opened_at is not None and time.monotonic() >= opened_at + STEADY

    def _watch(self) -> None:
        """Until the server ends the watch. The lengths differ, so that the kinds do not all come back together."""
        if self._version is None:
            self._version = self._relist()
        seconds = random.SystemRandom().randint(LONGEST_WATCH // 2, LONGEST_WATCH)
        query = f"watch=true&resourceVersion={self._version}&allowWatchBookmarks=true&timeoutSeconds={seconds}"
        events = self._client.stream(f"{self._path}?{query}")
        self._opened_at = time.monotonic()
        if not self._failures:
            self._down_since = None
        for event in events:
            if self._stopped.is_set():
                return
            if event.get("type") not in ("ADDED", "MODIFIED", "DELETED", "BOOKMARK"):
                status = event.get("object", {})
                retry_after = dig(status, "details", "retryAfterSeconds", default=0)
                raise HttpError(status.get("code", 500), status.get("message", ""), retry_after)
            self._version = self._take(event)
            self._down_since, self._failures = None, 0

    def _run(self) -> None:
        while not self._stopped.is_set():
            retry_after = 0
            try:
                self._watch()
            except TargetError:
                # The server still has what a broken connection has lost.
                pass
            except HttpError as error:
                retry_after = error.retry_after
                # A list would only add to the load of a server that throttles.
                if error.status != 429:
                    self._version = None
            self._pause(retry_after)

    def _pause(self, retry_after: int) -> None:
        """A watch that has lasted, as until its timeout, is followed by the next at once."""
        has_lasted = self._is_steady()
        if has_lasted or self._down_since is None:
            self._down_since = time.monotonic()
        self._opened_at = None
        self._failures = 0 if has_lasted and not retry_after else self._failures + 1
        if self._failures:
            backoff = FIRST_PAUSE * 2 ** min(self._failures - 1, 10)
            self._stopped.wait(max(min(backoff, LONGEST_PAUSE), retry_after))
