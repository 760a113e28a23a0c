"""Remembering what was read of an object. Objects are never changed in place, so their identity is the key."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
_LIMIT = 2048


def by_identity(read: Callable[P, T]) -> Callable[P, T]:
    """For a pure function of positional arguments, whose result nobody changes."""
    # The arguments are kept, so that no other object can get their ids.
    known: dict[tuple[int, ...], tuple[Any, T]] = {}

    @wraps(read)
    def remembered(*args: P.args, **kwargs: P.kwargs) -> T:
        key = tuple(map(id, args))
        if (entry := known.get(key)) is None:
            if len(known) >= _LIMIT:
                known.clear()
            entry = known[key] = args, read(*args)  # type: ignore[call-arg]
        return entry[1]

    return remembered


class Recall:
    """For one who reads the same objects in round after round."""

    def __init__(self) -> None:
        self._known: dict[tuple[int, ...], tuple[Sequence[object], Any]] = {}
        self._used: dict[tuple[int, ...], tuple[Sequence[object], Any]] = {}

    def get(self, sources: Sequence[object], read: Callable[[], T]) -> T:
        key = tuple(map(id, sources))
        entry = self._used[key] = self._known.get(key) or (sources, read())
        value: T = entry[1]
        return value

    def forget_unused(self) -> None:
        self._known, self._used = self._used, {}
