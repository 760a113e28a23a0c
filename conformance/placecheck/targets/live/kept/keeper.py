"""The background process that holds a control plane. It serves one run at a time, and ends when none has come for long.

It does all that a local target does, so whatever kills a run leaves it in a position to clean up.
"""

import os
import pickle
import queue
import signal
import socket
import sys
import threading
import traceback
from collections.abc import Mapping
from contextlib import AbstractContextManager, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import psutil

from placecheck.kube import collector
from placecheck.kube.objects import Obj
from placecheck.model.build import Build
from placecheck.model.options import Options
from placecheck.model.registry import system_named
from placecheck.model.steps import Plan
from placecheck.notices import heard_by
from placecheck.signals import interrupt_once
from placecheck.targets.live.clock import clock
from placecheck.targets.live.driver import LiveSession
from placecheck.targets.live.kept.slots import Slot, code_stamp, require_private
from placecheck.targets.live.kept.target import KeptTarget
from placecheck.targets.live.kept.wire import Fault, Notice, UnportableError
from placecheck.targets.live.local import Installers


class _Deserted(BaseException):
    """The run has gone while it was being served."""


class _Caller:
    """One run's connection. A thread listens, so that no wait outlasts the run, not even one without a limit."""

    def __init__(self, connection: Connection) -> None:
        self._connection, self._requests = connection, queue.SimpleQueue[bytes | None]()
        self._is_served = self._has_gone = False
        signal.signal(signal.SIGUSR1, self._break_off)
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        with suppress(EOFError, OSError):
            while True:
                self._requests.put(self._connection.recv_bytes())
        self._has_gone = True
        self._requests.put(None)
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGUSR1)

    def _break_off(self, *_: object) -> None:
        if self._is_served and self._has_gone:
            self._is_served = False
            raise _Deserted

    def next_request(self) -> bytes | None:
        request = self._requests.get()
        self._is_served = request is not None
        self._break_off()
        return request

    def _send(self, message: object) -> None:
        with suppress(OSError):
            self._connection.send(message)

    def tell(self, text: str) -> None:
        self._send(Notice(text))

    def answer(self, message: object) -> None:
        self._is_served = False
        self._send(message)


class Service:
    """Its public methods are what a run may ask for."""

    def __init__(self, slot: Slot, idle_seconds: float) -> None:
        self._slot, self.idle_seconds = slot, idle_seconds
        self.target: KeptTarget | None = None
        self.scenario: tuple[AbstractContextManager[LiveSession], LiveSession, Plan] | None = None
        self.leaves_standing = False

    @property
    def _target(self) -> KeptTarget:
        assert self.target is not None
        return self.target

    def greet(self) -> None:
        """Shows the run that its turn has come."""

    def begin(
        self, options: Options, installers: Installers | None, directory: Path, environment: Mapping[str, str | None]
    ) -> None:
        """Programs are looked for, and started, as the run itself would."""
        os.chdir(directory)
        for name, value in environment.items():
            os.environ.pop(name, None)
            os.environ.update({} if value is None else {name: value})
        clock.set(options.time_scale)
        successor = KeptTarget(options, installers, self._slot)
        if self.target and not options.supplied and self.target.has_ground_of(successor):
            # A plain `up` leaves all as it is.
            return
        if self.target:
            self.target.hand_over(successor)
        self.target, self.leaves_standing = successor, False

    def warm_up(self, idle_seconds: float, with_scheduler: bool) -> None:
        self.idle_seconds = idle_seconds
        self._target.warm_up(with_scheduler=with_scheduler)

    def open(self, pickled_plan: bytes) -> Build:
        try:
            plan: Plan = pickle.loads(pickled_plan)
        except Exception as error:
            raise UnportableError(str(error)) from None
        opened = self._target.open(system_named(plan.system), plan)
        session = opened.__enter__()
        self.scenario = opened, session, plan
        return session.build

    def apply(self, number: int) -> Obj:
        """Gives the step's record, as a trace holds it."""
        assert self.scenario is not None
        _, session, plan = self.scenario
        session.apply(plan.steps[number])
        return session.trace.steps[-1]

    def leave(self, fault: Fault | None) -> None:
        """End the scenario as the run's own block has ended. Raises only what is news to the run."""
        assert self.scenario is not None
        opened, self.scenario = self.scenario[0], None
        if fault:
            opened.__exit__(fault.kind, fault.error(), None)
        else:
            opened.__exit__(None, None, None)

    def ask(self, method: str, *arguments: object) -> Any:
        return getattr(self._target, method)(*arguments)

    def leave_standing(self) -> None:
        self.leaves_standing = True


def _answer(service: Service, request: bytes) -> object:
    try:
        name, arguments = pickle.loads(request)
        return getattr(service, name)(*arguments)
    except Exception as error:
        return Fault.of(error)


def _serve(service: Service, connection: Connection) -> bool:
    """Whether the run has ended between two scenarios."""
    caller = _Caller(connection)
    try:
        with heard_by(caller.tell):
            while (request := caller.next_request()) is not None:
                caller.answer(_answer(service, request))
    except _Deserted:
        return False
    return service.scenario is None


def _start_afresh(service: Service) -> None:
    """The work was broken off at any point, even between starting a process and taking note of it."""
    service.scenario, service.leaves_standing = None, False
    if service.target:
        service.target.close()
    for child in psutil.Process().children():
        with suppress(psutil.Error):
            child.kill()
            child.wait()


def _tidy_up(service: Service) -> None:
    """If this fails, the next run meets the same trouble, and can tell the user."""
    try:
        if service.target and not service.leaves_standing:
            service.target.tidy_up()
    except Exception:
        traceback.print_exc()
        _start_afresh(service)
    finally:
        # The run's directory may be on a disk that is to be unmounted.
        os.chdir("/")


def _serve_until_idle(service: Service, slot: Slot, server: socket.socket) -> object:
    """Gives the lease, so that no run begins while the keeper ends."""
    while True:
        server.settimeout(service.idle_seconds)
        try:
            accepted, _ = server.accept()
        except TimeoutError:
            if lease := slot.lease():
                return lease
            continue
        accepted.settimeout(None)
        with Connection(accepted.detach()) as connection:
            if not _serve(service, connection):
                _start_afresh(service)
        _tidy_up(service)


def main(folder: str, idle_seconds: str) -> None:
    slot, code = Slot(Path(folder)), code_stamp()
    require_private(slot.folder)
    signal.signal(signal.SIGTERM, interrupt_once)
    held: list[object] = [slot.occupy(seconds=5)]
    if held[0] is None:
        sys.exit(f"{slot.folder} has a keeper already")
    slot.sweep()
    service = Service(slot, float(idle_seconds))
    try:
        with (
            suppress(KeyboardInterrupt),
            collector.collecting(collector.SELDOM),
            socket.socket(socket.AF_UNIX) as server,
        ):
            server.bind(str(slot.address))
            server.listen()
            slot.write_record(code)
            held.append(_serve_until_idle(service, slot, server))
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        signal.signal(signal.SIGUSR1, signal.SIG_IGN)
        _start_afresh(service)
        slot.sweep()


if __name__ == "__main__":
    main(*sys.argv[1:])
