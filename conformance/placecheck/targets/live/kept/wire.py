"""What passes between a run and a keeper.

Both are the same code, of the same user, so a message is a pickle. A request is a method's name with its arguments.
Any number of notices may come before its answer, which is a value or a fault.
"""

import traceback
from dataclasses import dataclass

from placecheck import errors

_KINDS = (
    *(errors.PanicError, errors.CrashError, errors.StallError, errors.HangError, errors.TargetError),
    *(errors.InputError, errors.UnsupportedError, MemoryError, OSError),
)


class UnportableError(Exception):
    """A scenario holds something that exists only in the run's own process, such as a class of a conftest.py."""


@dataclass(frozen=True)
class Notice:
    text: str


@dataclass(frozen=True)
class Fault:
    """An exception, as its nearest class whose only argument is a message."""

    kind: type[Exception]
    message: str

    @classmethod
    def of(cls, error: Exception) -> "Fault":
        if kind := next((each for each in (*_KINDS, UnportableError) if isinstance(error, each)), None):
            return cls(kind, str(error))
        return cls(RuntimeError, "".join(traceback.format_exception(error)))

    def error(self) -> Exception:
        return self.kind(self.message)
