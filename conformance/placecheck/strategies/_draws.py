"""Small draws that the strategies share. Each shrinks towards doing nothing."""

import random
from collections.abc import Sequence
from functools import cache
from typing import TypeVar

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from placecheck.errors import InputError
from placecheck.kube.objects import Obj
from placecheck.scenario.builders import Scenario

T = TypeVar("T")
# Enough choices for the largest case.
_BYTES = 8192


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


def drawn(strategy: st.SearchStrategy[Scenario], count: int, dice: random.Random) -> list[Obj]:
    """Hypothesis would start with its simplest examples, and vary those. Random bytes give unrelated ones."""
    found: list[Obj] = []

    @settings(database=None, deadline=None, suppress_health_check=list(HealthCheck))
    @given(strategy)
    def collect(scenario: Scenario) -> None:
        found.append(scenario.data)

    feed = collect.hypothesis.fuzz_one_input  # type: ignore[attr-defined]
    while len(found) < count:
        feed(dice.randbytes(_BYTES))
    return found
