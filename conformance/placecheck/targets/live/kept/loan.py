"""Starting, borrowing and ending a keeper."""

import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from filelock import BaseFileLock

from placecheck.errors import TargetError
from placecheck.model.options import Options
from placecheck.notices import tell
from placecheck.targets.live.control_plane import INHERITED
from placecheck.targets.live.deaths import log_tail
from placecheck.targets.live.kept.slots import Slot, code_stamp
from placecheck.targets.live.kept.wire import Fault, Notice
from placecheck.targets.live.local import Installers
from placecheck.targets.live.processes import START_LIMIT

IDLE_MINUTES = 60
_KEEPER = "placecheck.targets.live.kept.keeper"
# For a keeper to end its control plane, before it is killed.
_ENDING_LIMIT = 15.0
# The user hears why a run has not begun after this long.
_SILENCE = 5.0


def is_current(slot: Slot) -> bool:
    """Whether its keeper runs the same code as this process."""
    record = slot.record()
    return record is not None and record.code == code_stamp()


def end_keeper(slot: Slot) -> bool:
    """Whether there was one. Only a process that names the slot on its command line is signalled."""
    import psutil

    was_kept = slot.has_keeper()
    for process in psutil.process_iter(["cmdline"]) if was_kept else ():
        if (process.info["cmdline"] or [])[-3:-1] == [_KEEPER, str(slot.folder)]:
            with suppress(psutil.NoSuchProcess):
                process.terminate()
                process.resume()
                if lock := slot.occupy(_ENDING_LIMIT):
                    lock.release()
                else:
                    process.kill()
    if not (lock := slot.occupy(_ENDING_LIMIT)):
        raise TargetError(f"the process that keeps {slot.folder} will not end, or is in another container")
    slot.sweep()
    lock.release()
    return was_kept


def ensure_keeper(slot: Slot, idle_seconds: float) -> None:
    """For whoever has the slot's lease. A keeper of other code is replaced."""
    if slot.has_keeper() and is_current(slot):
        return
    end_keeper(slot)
    with slot.log.open("wb") as log:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", _KEEPER, str(slot.folder), str(idle_seconds)],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
    threading.Thread(target=process.wait, daemon=True).start()
    while slot.record() is None:
        if process.returncode is not None:
            raise TargetError(f"the control plane cannot be kept. {log_tail(slot.log.read_text(errors='replace'))}")
        time.sleep(0.02)


class Loan:
    """One run's use of a keeper. If it ends within a scenario, however that comes about, the keeper starts afresh."""

    def __init__(self, slot: Slot, lease: BaseFileLock, options: Options, installers: Installers | None) -> None:
        """It takes the lease over."""
        self.slot, self._lease = slot, lease
        self._connection: Connection | None = None
        environment = {name: os.environ.get(name) for name in (*INHERITED, "KUBEBUILDER_ASSETS")}
        try:
            with socket.socket(socket.AF_UNIX) as link:
                link.connect(str(slot.address))
                self._connection = Connection(link.detach())
            self._await_turn(options.time_scale)
            self.call("begin", options, installers, Path.cwd(), environment)
        except BaseException:
            self.close()
            raise

    def _await_turn(self, scale: float) -> None:
        """The keeper may still be cleaning up after another run. Each thing that it starts for that has a limit."""
        assert self._connection is not None
        self._connection.send(("greet", ()))
        if not self._connection.poll(_SILENCE):
            tell("waiting for the kept control plane, which is starting anew")
            if not self._connection.poll(min(3 * START_LIMIT * scale, 86_400)):
                raise TimeoutError("its keeper does not answer; `placecheck down` ends it")
        self._connection.recv()

    @property
    def is_open(self) -> bool:
        return self._connection is not None

    def call(self, name: str, *arguments: object) -> Any:
        """Raises what the keeper's method does."""
        ended = TargetError(f"the kept control plane has ended during the run; see {self.slot.log}")
        if self._connection is None:
            raise ended
        try:
            self._connection.send((name, arguments))
            while isinstance(answer := self._connection.recv(), Notice):
                tell(answer.text)
        except BaseException as error:
            # The next answer might be this request's.
            self.close()
            raise ended if isinstance(error, EOFError | OSError) else error from None
        if isinstance(answer, Fault):
            raise answer.error()
        return answer

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None
        self._lease.release(force=True)
