"""Child processes that log to a file, and that do not outlive this one."""

import ctypes
import json
import os
import signal
import subprocess
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import urllib3

from placecheck.errors import TargetError
from placecheck.model.programs import Command
from placecheck.targets.live.clock import clock
from placecheck.targets.live.deaths import FATAL, death, log_tail, recovered_panic

START_LIMIT = 90.0
ANSWER_LIMIT = 5.0
# How long a process that has dropped its connections, or begun its last words, may still seem alive.
DYING_SECONDS = 3.0
_PR_SET_PDEATHSIG = 1


def _dies_with_parent() -> Callable[[], object] | None:
    """On Linux the kernel ends the child even if this process is killed outright."""
    if sys.platform != "linux":
        return None
    prctl = ctypes.CDLL(None).prctl
    return lambda: prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))


def stamp_of(file: Path) -> tuple[object, ...]:
    """Changes whenever the file does, even if its size and its time of modification are put back."""
    status = file.stat()
    return file.resolve(), status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def answers(url: str, timeout: float = ANSWER_LIMIT) -> bool:
    """Whether a server on loopback says that it is well."""
    with suppress(urllib3.exceptions.HTTPError), urllib3.PoolManager() as pool:
        return pool.request("GET", url, timeout=timeout, retries=False).status == 200
    return False


class Program(ABC):
    """A running program, and its log."""

    def __init__(self, command: Command, directory: Path, *, under_test: bool) -> None:
        self.name, self._ready, self.under_test = command.name, command.ready, under_test
        self._log = directory / f"{self.name}.log"
        self.stopped = False
        self._mark = 0
        # How far the log has been searched for panics. That begins once the program is ready.
        self._searched: int | None = None
        # A recovered panic in one of these functions is passed over.
        self.known_panics: Sequence[str] = ()

    @property
    @abstractmethod
    def pid(self) -> int | None: ...

    @abstractmethod
    def exit_status(self) -> int | None:
        """None while it runs."""

    @abstractmethod
    def _await_end(self, seconds: float) -> None: ...

    @abstractmethod
    def _death(self, status: int) -> TargetError: ...

    @abstractmethod
    def stop(self) -> None: ...

    def _is_suspended(self) -> bool:
        return False

    @staticmethod
    def _write_files(command: Command, directory: Path) -> None:
        for name, content in command.files.items():
            (directory / name).write_text(json.dumps(content))

    def log(self) -> str:
        return self._log.read_text(errors="replace")

    def mark_log(self) -> None:
        self._mark = self._searched = self._log.stat().st_size

    def log_from(self, offset: int) -> bytes:
        with self._log.open("rb") as log:
            log.seek(offset)
            return log.read()

    def log_since_mark(self) -> str:
        return self.log_from(self._mark).decode(errors="replace")

    def failure(self, what: str) -> TargetError:
        return TargetError(f"{self.name} {what}. {log_tail(self.log())}")

    def check_alive(self) -> None:
        """Raise TargetError if it has ended or is suspended, or if it is under test and has panicked."""
        if self.stopped:
            return
        news = self._news()
        panic = recovered_panic(self.name, news, self.known_panics)
        # Kubernetes's libraries also log a panic that they go on to die of.
        if panic or FATAL.search(news):
            self._await_end(DYING_SECONDS)
        if (status := self.exit_status()) is not None:
            raise self._death(status)
        if self._is_suspended():
            raise self.failure("was stopped by a signal from outside")
        if panic:
            raise panic

    def _news(self) -> str:
        """The whole lines that a program under test has logged since the last look."""
        if not self.under_test or self._searched is None:
            return ""
        lines, end, _ = self.log_from(self._searched).rpartition(b"\n")
        self._searched += len(lines) + len(end)
        return lines.decode(errors="replace")

    def await_ready(self, lack: str = "is not ready", limit: float = START_LIMIT) -> None:
        """Wait for the command's sign of readiness. `lack` says what it means if that does not come."""
        deadline = clock.deadline(limit)
        while not (answers(self._ready) if isinstance(self._ready, str) else self._ready(self)):
            self.check_alive()
            if clock.now() > deadline:
                raise self.failure(f"{lack} after {clock.real(limit):.0f} s")
            time.sleep(0.05)
        self._searched = self._log.stat().st_size


class Child(Program):
    def __init__(self, command: Command, directory: Path, env: Mapping[str, str], *, under_test: bool = False) -> None:
        """It gets `env` and the command's variables, and no others."""
        super().__init__(command, directory, under_test=under_test)
        self.file = Path(command.words[0])
        try:
            self._write_files(command, directory)
            with self._log.open("wb") as log:
                # In a session of its own, so that Ctrl-C reaches only this process, which then stops it.
                self._process = subprocess.Popen(
                    command.words,
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=subprocess.STDOUT,
                    cwd=directory,
                    env={**env, **command.env},
                    start_new_session=True,
                    preexec_fn=_dies_with_parent(),
                )
        except OSError as error:
            raise TargetError(f"cannot start {self.name} from {command.words[0]}: {error.strerror}") from None

    @property
    def pid(self) -> int:
        return self._process.pid

    def exit_status(self) -> int | None:
        return self._process.poll()

    def _await_end(self, seconds: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)

    def _death(self, status: int) -> TargetError:
        return death(self.name, status, self.log(), under_test=self.under_test)

    def _is_suspended(self) -> bool:
        """Without time limits, a debugger may hold the program under test."""
        if sys.platform != "linux" or (self.under_test and not clock.has_limits):
            return False
        with suppress(ChildProcessError):
            return os.waitid(os.P_PID, self._process.pid, os.WSTOPPED | os.WNOHANG | os.WNOWAIT) is not None
        return False

    def stop(self) -> None:
        """It holds nothing worth a graceful shutdown."""
        self.stopped = True
        self._process.kill()
        self._process.wait()
