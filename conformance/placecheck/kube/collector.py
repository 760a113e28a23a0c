"""Keeping Python's garbage collector from visiting a large input again and again."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# New objects between two collections. With Python's own 700, collecting takes a third of the time of a large `place`.
SELDOM = 1_000_000
# Parsed data has no cycles, and looking for some takes three quarters of the time of parsing JSON.
NEVER = 0
# With more objects than this, the collector's visits to them would take longer than reading them did.
MANY = 10_000


@contextmanager
def collecting(threshold: int) -> Iterator[None]:
    before = gc.get_threshold()
    gc.set_threshold(threshold, *before[1:])
    try:
        yield
    finally:
        gc.set_threshold(*before)


def abandon(data: object) -> None:
    """Never free this, for a process that is about to end. That takes a tenth of the time of a large `place`."""
    cycle = [data]
    cycle.append(cycle)
    gc.freeze()
