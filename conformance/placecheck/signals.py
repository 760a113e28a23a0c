"""Ending on SIGTERM and SIGHUP as on Ctrl-C, so that no server, folder or object of a cluster is left behind."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


def interrupt_once(number: int, frame: object) -> None:
    """A handler after which the same signal cannot cut the cleaning up short."""
    signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


def heeds_hangup() -> bool:
    """False under `nohup`."""
    return signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN


@contextmanager
def ended_like_ctrl_c() -> Iterator[None]:
    """CI and `timeout` send SIGTERM. A terminal that closes sends SIGHUP, and its shell then sends it again."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = {signal.SIGTERM: signal.signal(signal.SIGTERM, signal.default_int_handler)}
    if heeds_hangup():
        before[signal.SIGHUP] = signal.signal(signal.SIGHUP, interrupt_once)
    try:
        yield
    finally:
        for number, handler in before.items():
            # Once a hangup has come it stays ignored, for there is still more to clean up.
            if number != signal.SIGHUP or heeds_hangup():
                signal.signal(number, handler)
