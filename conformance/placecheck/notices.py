"""What the user has to hear at once, in the middle of a run. pytest would otherwise capture it."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_listeners: list[Callable[[str], None]] = []


def tell(notice: str) -> None:
    if _listeners:
        _listeners[-1](notice)
    else:
        print(f"placecheck: {notice}", file=sys.stderr, flush=True)


@contextmanager
def heard_by(listener: Callable[[str], None]) -> Iterator[None]:
    """Notices go there, in place of standard error."""
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)
