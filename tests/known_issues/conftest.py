"""Runs in which the answers of a real trace, or of the reference, are falsified on their way to the judges."""

from contextlib import contextmanager
from pathlib import Path

import pytest

from placecheck.model.protocols import Target
from placecheck.model.registry import new_target
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plans
from placecheck_scenarios import SUITE

HERE = Path(__file__).parent
# Those scenarios are input for the tests.
collect_ignore = ["scenarios"]


class Falsified(Target):
    """A target whose every run is the next of `changes`. Each is given a step's number and answer, and alters that."""

    def __init__(self, source, changes):
        self._source, self._changes = source, iter(changes)

    @contextmanager
    def open(self, system, plan):
        with self._source.open(system, plan) as self._session:
            self.build, self._change, self._number = self._session.build, next(self._changes), -1
            yield self

    def apply(self, step):
        self._number += 1
        answer = self._session.apply(step)
        return self._change(self._number, answer) if self._change else answer


@pytest.fixture(scope="session")
def plan_named():
    """A scenario of this folder or of the shipped suite, by its id."""
    files = {path.name.partition(".")[0]: path for root in (SUITE, HERE) for path in root.rglob("*.scenario.yaml")}
    return lambda name: next(plan for plan in load_plans(files[name.partition(".")[0]]) if plan.id == name)


@pytest.fixture
def falsified(monkeypatch):
    """Run a plan on the target that `words` name. With `live`, the runner takes that for a live one."""

    def run(plan, *changes, live=False, **words):
        target = Falsified(new_target(options_from(words)), changes)
        monkeypatch.setattr("placecheck.runner.runner.new_target", lambda options: target)
        return Runner(options_from(words | {"target": "local", "traces": None} if live else words)).run(plan)

    return run
