"""Small draws that the strategies share. Each shrinks towards doing nothing."""

from collections.abc import Sequence
from functools import cache
from typing import TypeVar

from hypothesis import strategies as st

from placecheck.errors import InputError

T = TypeVar("T")


@cache
def _indexes(count: int) -> st.SearchStrategy[int]:
    """Making a strategy takes longer than drawing from it."""
    return st.sampled_from(range(count))


def one_in(draw: st.DrawFn, odds: int) -> bool:
    return draw(_indexes(odds)) == odds - 1


def pick(draw: st.DrawFn, choices: Sequence[T]) -> T:
    return choices[draw(_indexes(len(choices)))]


def require_range(name: str, least: int, most: int, limit: int) -> None:
    if not 1 <= least <= most <= limit:
        raise InputError(f"expected 1 <= min_{name} <= max_{name} <= {limit}, not {least} and {most}")
