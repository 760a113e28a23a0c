"""Scenarios as pytest tests: from files, and through the fixture."""

import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from placecheck.errors import InputError, UnsupportedError
from placecheck.model.steps import Plan
from placecheck.report.results import result_as_json
from placecheck.report.text import describe_result, printable
from placecheck.runner.result import Outcome, Result
from placecheck.scenario.builders import Scenario, plan_of
from placecheck.scenario.plan import load_plan
from pytest_placecheck.session import RESULTS, run_of


def _judge(item: pytest.Item, plan: Plan, *, from_file: bool) -> None:
    run = run_of(item.config)
    if plan.system not in run.runner.options.supplied:
        pytest.skip(f"a scenario for {plan.system}")
    result = run.runner.run(plan)
    item.stash.setdefault(RESULTS, []).append(result_as_json(result))
    _end_unless_passed(result, run.command_for(item, plan.id if from_file else None))


def _end_unless_passed(result: Result, repeat: str) -> None:
    if result.outcome is Outcome.UNSUPPORTED:
        pytest.skip(printable(f"unsupported: {result.problem}"))
    if result.outcome is Outcome.KNOWN_ISSUE:
        pytest.xfail("; ".join(f"known issue {name}, {link}" for name, link in result.known_issues.items()))
    if result.outcome is not Outcome.PASSED:
        pytest.fail(describe_result(result, repeat), pytrace=False)


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        run, here = run_of(self.config), self.config.invocation_params.dir
        try:
            plan = load_plan(
                self.path.relative_to(here) if self.path.is_relative_to(here) and Path.cwd() == here else self.path
            )
            run.claim(plan.id, str(self.path))
        except (InputError, UnsupportedError) as error:
            raise self.CollectError(printable(str(error))) from None
        if plan.system in run.runner.options.supplied:
            yield ScenarioItem.from_parent(self, name=plan.id, plan=plan)


class ScenarioItem(pytest.Item):
    def __init__(self, *, plan: Plan, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.plan = plan
        switches = [plan.settings.gates, plan.settings.config]
        self.settings_key = json.dumps(switches, sort_keys=True) if any(switches) else ""
        self.add_marker("placecheck")
        # -k matches parts of names. In brackets, an id matches this scenario alone.
        self.extra_keyword_matches.add(f"[{plan.id}]")

    def runtest(self) -> None:
        _judge(self, self.plan, from_file=True)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.plan.id


class ScenarioFixture:
    def __init__(self, item: pytest.Item) -> None:
        self._item = item
        self._runs = 0

    def _next_id(self) -> str:
        """The test's name, made fit for a file. Where that loses anything, a hash keeps two tests apart."""
        self._runs += 1
        name = ".".join([self._item.path.stem, *self._item.nodeid.split("::")[1:]]) + (
            f".{self._runs}" if self._runs > 1 else ""
        )
        safe = re.sub(r"[^\w.]+", "-", name, flags=re.ASCII).strip("-")[:120]
        return safe if safe == name else f"{safe}-{hashlib.sha256(name.encode()).hexdigest()[:6]}"

    def run(self, scenario: Scenario) -> None:
        """Judge the scenario on the chosen target. Returns only if it passes."""
        __tracebackhide__ = True
        run = run_of(self._item.config)
        try:
            plan = plan_of(scenario, self._next_id(), self._item.path.parent)
            run.claim(plan.id, self._item.nodeid)
        except (InputError, UnsupportedError) as error:
            run.bad_files, mistake = True, printable(str(error))
        else:
            _judge(self._item, plan, from_file=False)
            return
        pytest.fail(f"{self._item.location[0]}:{(self._item.location[1] or 0) + 1}: {mistake}", pytrace=False)
