"""Shrinking a scenario as data. All progress is in one small value, so it can stop and go on at any attempt."""

import hashlib
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from pydantic import BaseModel

from placecheck.errors import FieldError, InputError
from placecheck.fuzz.edits import EDITS
from placecheck.kube.objects import Obj
from placecheck.model.steps import Plan
from placecheck.scenario.plan import make_plan

Oracle = Callable[[Plan], int | None]
"""Runs a plan. Gives the step at which it still shows what is being shrunk, or None if it does not."""


class Progress(BaseModel):
    scenario: Obj
    # The edit in use, and how many of its candidates have been turned down.
    edit: int = 0
    turned_down: int = 0
    # Whether this round through the edits has achieved anything, and so calls for another.
    gained: bool = False
    done: bool = False
    attempts: int = 0
    failed: list[str] = []


def repaired(data: Obj, scenario_id: str) -> tuple[Obj, Plan] | None:
    """The scenario without the steps that have lost their meaning, or None if it is invalid in another way."""
    while True:
        try:
            return data, make_plan(data, scenario_id, Path())
        except FieldError as error:
            # A step about a job or node that has gone is dropped. A malformed job is no simpler scenario.
            index = error.location[1] if error.location[:1] == ("steps",) and len(error.location) > 1 else None
            if not isinstance(index, int) or "submit" in data["steps"][index]:
                return None
            data = data | {"steps": data["steps"][:index] + data["steps"][index + 1 :]}
        except InputError:
            return None


def _fingerprint(plan: Plan) -> str:
    """Equal for two scenarios that spell out to the same."""
    spelled = [step.actions for step in plan.steps], plan.settings, plan.pods
    return hashlib.sha256(repr(spelled).encode()).hexdigest()[:12]


def shrink(progress: Progress, oracle: Oracle) -> Iterator[Progress]:
    """Update `progress`, and yield it after each call of the oracle and at the end."""
    current = _fingerprint(make_plan(progress.scenario, "shrinking", Path()))
    while not progress.done:
        for edited in islice(EDITS[progress.edit](progress.scenario), progress.turned_down, None):
            made = repaired(edited, "shrinking")
            if made is None or made[0] == progress.scenario or (mark := _fingerprint(made[1])) in progress.failed:
                progress.turned_down += 1
                continue
            data, plan = made
            step = len(data["steps"]) if mark == current else oracle(plan)
            progress.attempts += mark != current
            if step is None:
                progress.failed.append(mark)
                progress.turned_down += 1
                yield progress
                continue
            progress.scenario, progress.gained = data | {"steps": data["steps"][: max(step, 1)]}, True
            current = _fingerprint(make_plan(progress.scenario, "shrinking", Path()))
            yield progress
            break
        else:
            progress.edit, progress.turned_down = (progress.edit + 1) % len(EDITS), 0
            if progress.edit == 0:
                progress.done, progress.gained = not progress.gained, False
    progress.failed.clear()
    yield progress
