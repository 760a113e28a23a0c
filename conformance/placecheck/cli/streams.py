"""Standard output and error that never raise.

A full disk, a closed pipe or a terminal that has hung up would otherwise strike wherever something is printed, also in
pytest and in the midst of cleaning up. This way the command runs to its end, writes its files, and then says so.
"""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class _Descriptor(io.FileIO):
    """Drops all that is written after its first failure."""

    def __init__(self, number: int, failures: list[OSError]) -> None:
        super().__init__(number, "w", closefd=False)
        self._failures = failures

    def write(self, data: Any, /) -> int:
        if not self._failures:
            try:
                return super().write(data)
            except OSError as error:
                self._failures.append(error)
        return len(data)


@contextmanager
def guarded(name: str) -> Iterator[list[OSError]]:
    """Guard `stdout` or `stderr`, unless a caller has put its own there. Afterwards the list holds its failure."""
    failures: list[OSError] = []
    original = getattr(sys, name)
    if original is None or original is not getattr(sys, f"__{name}__"):
        yield failures
        return
    stream = io.TextIOWrapper(
        io.BufferedWriter(_Descriptor(original.fileno(), failures)),
        encoding=original.encoding,
        errors=original.errors,
        line_buffering=original.line_buffering or original.write_through,
    )
    setattr(sys, name, stream)
    try:
        yield failures
    finally:
        stream.flush()
        setattr(sys, name, original)
