"""Watching over what a local control plane stands on: the disk, etcd and the API server.

Without etcd the API server holds each request for a minute, so nobody who waits for an answer could notice in time.
"""

import threading
from pathlib import Path

from placecheck.errors import TargetError
from placecheck.targets.live.clock import clock
from placecheck.targets.live.processes import ANSWER_LIMIT, Child, answers

PULSE = 1.0
# etcd counts as hung if so many looks at its health fail in a row.
LOOKS = 3
_BLOCK = bytes(4096)


def check_disk(directory: Path) -> None:
    """Write a file. The free space that the system reports knows nothing of quotas or inodes."""
    path = directory / "disk-check"
    try:
        path.write_bytes(_BLOCK)
        # If it stayed, it would keep the room for the next check.
        path.unlink(missing_ok=True)
    except OSError as error:
        raise TargetError(
            f"the control plane cannot write to {directory}: {error.strerror}; make room on its disk, or set TMPDIR"
        ) from None


class Watchdog:
    def __init__(self, directory: Path, etcd: Child, etcd_url: str, api_server: Child) -> None:
        self._directory, self._etcd, self._health, self._api_server = directory, etcd, f"{etcd_url}/health", api_server
        self._fault: TargetError | None = None
        self._ended = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def check(self) -> None:
        """Raise the fault that has been found, if there is one."""
        if self._fault:
            raise self._fault

    def examine(self) -> None:
        """Look now, and raise the first cause of whatever has gone wrong."""
        self.check()
        check_disk(self._directory)
        for _ in range(LOOKS):
            self._etcd.check_alive()
            self._api_server.check_alive()
            if not clock.has_limits or answers(self._health, clock.real(ANSWER_LIMIT)) or self._ended.wait(PULSE):
                return
        raise self._etcd.failure("runs, but does not answer or is not healthy")

    def _watch(self) -> None:
        try:
            while not self._ended.wait(PULSE):
                self.examine()
        except TargetError as fault:
            self._fault = fault
            # This breaks off every request that hangs.
            self._api_server.stop()

    def stop(self) -> None:
        self._ended.set()
        self._thread.join()
