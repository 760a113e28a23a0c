"""A scheduler that the user starts, as from a debugger. It is known by its port, and is never signalled."""

import errno
import os
import shlex
import socket
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from placecheck.errors import CrashError, InputError, TargetError
from placecheck.model.programs import Command
from placecheck.notices import tell
from placecheck.targets.live.deaths import FATAL, log_tail
from placecheck.targets.live.processes import Program, answers

_PULSE = 0.2


def _is_open(url: str) -> bool:
    """Whether anything has the port, even if it is held and cannot answer."""
    with socket.socket() as probe:
        probe.settimeout(1)
        return probe.connect_ex(("127.0.0.1", urlsplit(url).port)) != errno.ECONNREFUSED


def _listener_with(url: str, word: str) -> psutil.Process | None:
    """The process that has the port. To ask each for its ports takes long, so those with this argument come first."""
    port, candidates = urlsplit(url).port, psutil.process_iter(["cmdline"]) if _is_open(url) else ()
    for process in sorted(candidates, key=lambda each: word not in (each.info["cmdline"] or ())):
        with suppress(psutil.Error):
            sockets = process.net_connections("tcp") if process.uids().real == os.getuid() else []
            if any(each.status == psutil.CONN_LISTEN and each.laddr.port == port for each in sockets):
                return process
    return None


def executable_of(pid: int) -> Path:
    """The file that a process runs. On Linux that is so even if another has taken its name since."""
    link = Path(f"/proc/{pid}/exe")
    return link if link.exists() else Path(psutil.Process(pid).exe())


def runs_file(pid: int, path: Path) -> bool:
    """Whether the process is of the file that has this name now. That of a script, or of a launcher, is not."""
    with suppress(psutil.Error, OSError):
        return executable_of(pid).samefile(path) and not psutil.Process(pid).children()
    return False


class OwnManager(Program):
    """One set of settings that the user has been asked for. They may start the program with it again and again."""

    def __init__(self, command: Command, directory: Path, shown_as: Path) -> None:
        """`shown_as` is a name of the directory that stays the same from one control plane to the next."""
        super().__init__(command, directory, under_test=True)
        if not isinstance(command.ready, str):
            raise InputError(f"--own-manager cannot find a {self.name} that you start, as it listens on no port")
        self._url, self._files = command.ready, [directory / name for name in command.files]
        self._write_files(command, directory)
        self._log.write_bytes(b"")

        def lasting(word: object) -> str:
            flag, _, value = str(word).partition("=")
            in_full = f"{flag}={directory / value}" if value in command.files else str(word)
            return in_full.replace(str(directory), str(shown_as))

        self._words = list(map(lasting, command.words))
        self._env: Mapping[str, str] = {name: lasting(value) for name, value in command.env.items()}
        self._shown_log, self._shown_files = lasting(self._log), list(map(lasting, self._files))
        self._process: psutil.Process | None = None
        self.is_dismissed = False

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    def exit_status(self) -> int | None:
        """Only its parent learns the real one."""
        with suppress(psutil.Error):
            if self._process and self._process.is_running() and self._process.status() != psutil.STATUS_ZOMBIE:
                return None
        return 0

    def _listener(self) -> psutil.Process | None:
        return _listener_with(self._url, self._words[-1])

    def executable(self) -> Path:
        assert self._process is not None
        try:
            return executable_of(self._process.pid)
        except psutil.Error:
            raise self._death(0) from None

    def is_outdated(self) -> bool:
        """Whether what runs is of a file that has been built again since."""
        process = self._listener()
        with suppress(psutil.Error, OSError):
            return process is not None and not executable_of(process.pid).samefile(process.exe())
        return False

    def _instructions(self) -> str:
        line = shlex.join([*(f"{name}={value}" for name, value in self._env.items()), *self._words])
        return "\n".join(
            [
                f"waiting for your {self.name}. Stop any that you have started, and start it with:",
                f"  {line}",
                *(f"Its configuration is {name}" for name in self._shown_files),
                f"Its log is read if you send it to {self._shown_log}",
            ]
        )

    def meet(self, predecessor: "OwnManager | None" = None) -> None:
        """Wait, for as long as it takes, until it is ready and the one with other settings has ended."""
        if predecessor:
            predecessor.check_stopped()
            predecessor.stop()
        self.stopped, self._process, refused = False, None, None
        if not answers(self._url):
            tell(self._instructions())
        while self._process is None:
            found = self._listener() if answers(self._url) else None
            if found is None or found == refused or (predecessor and _is_open(predecessor._url)):
                time.sleep(_PULSE)
            elif self._has_our_arguments(found):
                self._process = found
            else:
                refused = found
                tell(f"process {found.pid} has other arguments, which might change its answers; {self._instructions()}")
        self.mark_log()

    def _has_our_arguments(self, process: psutil.Process) -> bool:
        with suppress(psutil.Error):
            return sorted(process.cmdline()[1:]) == sorted(self._words[1:])
        return False

    def dismiss(self) -> None:
        """Have the user stop it. Without its configuration, a debugger that starts it again gets nowhere."""
        for path in self._files:
            path.unlink(missing_ok=True)
        if running := self._listener():
            tell(f"stop your {self.name} now (process {running.pid}), and start none until you are asked to")
        while _is_open(self._url) or self.exit_status() is None:
            time.sleep(_PULSE)
        self.stopped = self.is_dismissed = True

    def check_stopped(self) -> None:
        if self.is_dismissed and _is_open(self._url):
            raise TargetError(f"your {self.name} was started again while the scenario needed it to be stopped")

    def _await_end(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while self.exit_status() is None and time.monotonic() < deadline:
            time.sleep(_PULSE)

    def _death(self, status: int) -> TargetError:
        """It is never put down to a panic, for which the scenario would run again."""
        last_words = f". {log_tail(self.log())}" if FATAL.search(self.log()) else ""
        return CrashError(f"your {self.name} (process {self.pid}) has ended{last_words}")

    def stop(self) -> None:
        """Only ceases to look after it."""
        self.stopped = True
