"""Shrinking the generated cases that show a change."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from placecheck.diff.cases import Case
from placecheck.diff.compare import Comparison, compare
from placecheck.diff.sides import Side
from placecheck.fuzz.shrink import Progress, shrink
from placecheck.judge.locality import Direction
from placecheck.model.steps import Plan
from placecheck.scenario.plan import make_plan


def _lead(comparison: Comparison) -> Direction:
    """What shrinking keeps: a loss if there is one, and else a gain."""
    return Direction.WORSE if comparison.direction is Direction.MIXED else comparison.direction


def _first_step(comparison: Comparison, direction: Direction) -> int | None:
    return next((change.step for change in comparison.changes if change.direction is direction), None)


def _shrinking(found: Comparison, old: Side, new: Side) -> Iterator[Comparison]:
    """The smallest form so far, after each attempt. Each is confirmed, so any may be the last."""
    direction, data, latest = _lead(found), found.case.data, found
    assert data is not None

    def oracle(plan: Plan) -> int | None:
        nonlocal latest
        tried = compare(Case(plan), old, new, direction)
        if (step := _first_step(tried, direction)) is not None:
            latest = tried
        return step

    progress = Progress(scenario=data | {"steps": data["steps"][: _first_step(found, direction) or 1]})
    kept = None
    for _ in chain([progress], shrink(progress, oracle)):
        if kept is None or kept.data is not progress.scenario:
            kept = Case(make_plan(progress.scenario, found.case.plan.id, Path()), data=progress.scenario)
        # The scenario is cut after the step that the oracle names, so what came later goes from the result too.
        changes = [change for change in latest.changes if change.step <= kept.steps]
        yield replace(latest, case=kept, changes=changes, note=None, side=None)


def shrink_all(
    comparisons: list[Comparison], old: Side, new: Side, seconds: float, tell: Callable[[str], None]
) -> None:
    """Shrink in place. The directions take turns, each with its smallest case first, until the time is up."""
    deadline, met, turns = time.monotonic() + seconds, Counter[Direction](), []
    for index, each in sorted(enumerate(comparisons), key=lambda pair: pair[1].case.size):
        if each.changes and each.case.data is not None:
            met[_lead(each)] += 1
            turns.append((met[_lead(each)], list(Direction).index(_lead(each)), index))
    for number, (*_, index) in enumerate(sorted(turns), 1):
        if time.monotonic() >= deadline:
            return
        tell(f"Shrinking {number} of {len(turns)}")
        for smaller in _shrinking(comparisons[index], old, new):
            comparisons[index] = smaller
            if time.monotonic() >= deadline:
                return
