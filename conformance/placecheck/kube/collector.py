"""Keeping Python's garbage collector from visiting a large input again and again."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# New objects between two collections. With Python's own 700, collecting takes a third of the time of a large `place`.
_THRESHOLD = 1_000_000


@contextmanager
def paused() -> Iterator[None]:
    """Parsed data has no cycles, and looking for some takes three quarters of the time of parsing JSON."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def seldom() -> Iterator[None]:
    before = gc.get_threshold()
    gc.set_threshold(_THRESHOLD, *before[1:])
    try:
        yield
    finally:
        gc.set_threshold(*before)
