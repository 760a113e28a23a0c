"""Remembering what was read of an object. Objects are never changed in place, so their identity is the key."""

from collections.abc import Callable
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
