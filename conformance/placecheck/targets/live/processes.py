"""Child processes that log to a file, and that do not outlive this one."""

import ctypes
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import urllib3

from placecheck.errors import CrashError, TargetError

START_LIMIT = 90.0
LOG_TAIL_LINES = 25
_PR_SET_PDEATHSIG = 1


def _dies_with_parent() -> Callable[[], object] | None:
    """On Linux the kernel ends the child even if this process is killed outright."""
    if sys.platform != "linux":
        return None
    prctl = ctypes.CDLL(None).prctl
    return lambda: prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))


def log_tail(log: str) -> str:
    lines = log.splitlines()
    # The cause of a crash stands at the start of a long stack trace.
    crash = next((number for number, line in enumerate(lines) if line.startswith(("panic:", "fatal error:"))), None)
    shown = lines[-LOG_TAIL_LINES:] if crash is None else lines[crash : crash + LOG_TAIL_LINES]
    return "\n".join(["The end of its log:", *(f"  {line[:400]}" for line in shown)])


class Child:
    def __init__(
        self, name: str, command: Sequence[str], directory: Path, env: Mapping[str, str], *, under_test: bool = False
    ) -> None:
        self.name = name
        self._death = CrashError if under_test else TargetError
        self._log = directory / f"{name}.log"
        self.stopped = False
        self._mark = 0
        try:
            with self._log.open("wb") as log:
                # In a session of its own, so that Ctrl-C reaches only this process, which then stops it.
                self._process = subprocess.Popen(
                    command,
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=subprocess.STDOUT,
                    cwd=directory,
                    env=env,
                    start_new_session=True,
                    preexec_fn=_dies_with_parent(),
                )
        except OSError as error:
            raise TargetError(f"cannot start {name} from {command[0]}: {error.strerror}") from None

    def log(self) -> str:
        return self._log.read_text(errors="replace")

    def mark_log(self) -> None:
        self._mark = self._log.stat().st_size

    def log_from(self, offset: int) -> bytes:
        with self._log.open("rb") as log:
            log.seek(offset)
            return log.read()

    def log_since_mark(self) -> str:
        return self.log_from(self._mark).decode(errors="replace")

    def failure(self, what: str, error: type[TargetError] = TargetError) -> TargetError:
        return error(f"{self.name} {what}. {log_tail(self.log())}")

    def check_alive(self) -> None:
        status = self._process.poll()
        if status is not None and not self.stopped:
            raise self.failure(
                f"was killed by signal {-status}" if status < 0 else f"exited with status {status}", self._death
            )

    def await_true(self, is_ready: Callable[[], bool]) -> None:
        deadline = time.monotonic() + START_LIMIT
        while not is_ready():
            self.check_alive()
            if time.monotonic() > deadline:
                raise self.failure(f"is not ready after {START_LIMIT:.0f} s")
            time.sleep(0.05)

    def await_ready(self, url: str) -> None:
        def answers() -> bool:
            with suppress(urllib3.exceptions.HTTPError), urllib3.PoolManager() as pool:
                return pool.request("GET", url, timeout=5, retries=False).status == 200
            return False

        self.await_true(answers)

    def stop(self) -> None:
        """It holds nothing worth a graceful shutdown."""
        self.stopped = True
        self._process.kill()
        self._process.wait()
