"""Running several streams side by side, each in a process with a target of its own."""

import gc
import multiprocessing
import os
import signal
import tempfile
import threading
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection, wait
from pathlib import Path

from hypothesis.configuration import set_hypothesis_home_dir

from placecheck.errors import InputError, TargetError
from placecheck.fuzz.campaign import Budget, Campaign
from placecheck.fuzz.store import Store
from placecheck.model.options import Options
from placecheck.signals import interrupt_once


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


def _work(options: Options, root: Path, stream: str, budget: Budget, errors: Connection) -> None:
    """Only the parent hears Ctrl-C or a hangup. It passes that on once, so nothing interrupts the cleaning up."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, interrupt_once)
    # Judging makes many short-lived objects, and few cycles.
    gc.set_threshold(20_000)
    threading.Thread(target=_follow_parent, daemon=True).start()
    try:
        try:
            with tempfile.TemporaryDirectory(prefix="placecheck-") as scratch:
                set_hypothesis_home_dir(scratch)
                Campaign(options, Store(root), stream, budget).run()
        finally:
            # The parent answers an error by ending every process, this one too.
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
    except (InputError, TargetError) as error:
        errors.send((InputError if isinstance(error, InputError) else TargetError)(str(error)))
    except (MemoryError, OSError) as error:
        errors.send(error)
    except KeyboardInterrupt:
        pass


def run_streams(options: Options, root: Path, streams: Sequence[str], budget: Budget, tick: Callable[[], None]) -> None:
    """Each stream has the whole budget. `tick` is called about once a second. The first error ends all streams."""
    context = multiprocessing.get_context("spawn")
    errors, sender = context.Pipe(duplex=False)
    workers = [context.Process(target=_work, args=(options, root, each, budget, sender)) for each in streams]
    try:
        for worker in workers:
            worker.start()
        while True:
            alive = [worker.sentinel for worker in workers if worker.exitcode is None]
            if errors.poll():
                raise errors.recv()
            if status := next((worker.exitcode for worker in workers if worker.exitcode), None):
                raise TargetError(f"a fuzzing process ended with status {status}; run the same command to resume")
            if not alive:
                return
            wait([errors, *alive], timeout=1)
            tick()
    finally:
        started = [worker for worker in workers if worker.pid]
        for worker in started:
            worker.terminate()
        for worker in started:
            worker.join()
