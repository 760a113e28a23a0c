"""Scenarios as pytest tests: from files, and through the fixture."""

import hashlib
import json
import re
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pytest

from placecheck.baseline.holding import is_acceptable
from placecheck.errors import InputError
from placecheck.model.steps import Plan
from placecheck.report.text import describe_result, one_line, printable
from placecheck.runner.result import Outcome, Result
from placecheck.scenario.builders import Scenario, plans_of
from placecheck.scenario.plan import line_of_step, load_plans
from pytest_placecheck.session import FOR_REPORT, run_of

_FROM_BEST = (Outcome.PASSED, Outcome.UNSUPPORTED, Outcome.KNOWN_ISSUE, Outcome.FAILED, Outcome.ERROR)


def _shown(path: Path, config: pytest.Config) -> Path:
    here = config.invocation_params.dir
    return path.relative_to(here) if path.is_relative_to(here) and Path.cwd() == here else path


def _in_hypothesis() -> bool:
    """Like all else that a passing scenario does not need, Hypothesis is not imported for it."""
    return "hypothesis" in sys.modules and bool(sys.modules["hypothesis"].currently_in_test_context())


def _judge(item: pytest.Item, plans: Sequence[Plan], *, from_file: bool, preface: str = "") -> None:
    """`plans` are those of one scenario. The test ends as the worst of them does."""
    __tracebackhide__ = True

    def locate(step: int) -> str:
        return f"{_shown(item.path, item.config)}:{line_of_step(item.path, step)}"

    run = run_of(item.config)
    fills = run.fills and from_file and not plans[0].portable
    chosen = [plan for plan in plans if plan.system in run.runner.options.supplied]
    if fills:
        from placecheck.authoring.fill import output_for, without_heuristics

        with _mistakes(item):
            output_for(_shown(item.path, item.config)).check()
        chosen = list(map(without_heuristics, chosen))
    with _own_faults(item):
        results = [run.judge(item, plan, drawn=_in_hypothesis()) for plan in chosen]
    if not results:
        # It is no part of this run, and so it is not missing from it.
        item.stash.setdefault(FOR_REPORT, {}).setdefault("placecheck", [])
        pytest.skip(f"a scenario for {', '.join(plan.system for plan in plans)}")
    results.sort(key=lambda each: _FROM_BEST.index(each.outcome))
    result = results[-1]
    if _in_hypothesis():
        from hypothesis import assume

        # One example must not end the test for all the others, and the report keeps only the last.
        assume(result.outcome not in (Outcome.UNSUPPORTED, Outcome.KNOWN_ISSUE))
        item.stash.setdefault(FOR_REPORT, {})["placecheck"] = []
    with _own_faults(item):
        item.stash.setdefault(FOR_REPORT, {}).setdefault("placecheck", []).extend(map(run.entry_for, results))
    if run.fills and from_file:
        _fill(item, plans[0], result)
    _end_if_set_aside(result)
    if result.outcome is not Outcome.PASSED:
        scenario = result.plan.id if from_file else None
        text = describe_result(
            result, run.command_for(item, scenario), locate if from_file else None, _why(item, result)
        )
        pytest.fail("\n".join([preface + text, *_acceptance(item, result, scenario)]), pytrace=False)


@contextmanager
def _own_faults(item: pytest.Item) -> Iterator[None]:
    """An exception inside placecheck is no verdict on the build. pytest still shows its traceback."""
    try:
        yield
    except Exception as error:
        item.stash.setdefault(FOR_REPORT, {})["placecheck_fault"] = f"placecheck has raised {type(error).__name__}"
        raise


def _acceptance(item: pytest.Item, result: Result, scenario: str | None) -> Iterator[str]:
    """How to accept a failure that is an intended change, or why that cannot be done."""
    run, options = run_of(item.config), run_of(item.config).runner.options
    if result.outcome is not Outcome.FAILED or _in_hypothesis() or options.strict or options.exact:
        return
    if not run.has_baseline:
        if is_acceptable(result):
            yield "No promise is broken. If the change is intended, a baseline can accept it: see --baseline."
    elif is_acceptable(result):
        yield printable(f"Accept with: {run.command_for(item, scenario, accepting=True)}")
    elif run.updates:
        refusal = "not accepted: a baseline takes no broken rule or promise, and no crash"
        item.stash[FOR_REPORT].setdefault("placecheck_remarks", []).append(f"{result.plan.id}: {refusal}")
        yield f"It was {refusal}. To set a fault aside, list it in a file for --known-issues."


def _why(item: pytest.Item, result: Result) -> Iterator[str]:
    """Worked out only for a failure. Hypothesis fails many times over, so it gets no search for changes."""
    from placecheck.report.explanations import explain_failure

    yield from explain_failure(result, verbose=item.config.get_verbosity() > 0, search=not _in_hypothesis())


def _fill(item: pytest.Item, plan: Plan, result: Result) -> None:
    from placecheck.authoring.fill import fill

    __tracebackhide__ = True
    path, notes = _shown(item.path, item.config), item.stash[FOR_REPORT]
    with _mistakes(item):
        notes["placecheck_remarks"] = [f"{plan.id}: {line}" for line in fill(path, plan, result)]


@contextmanager
def _mistakes(item: pytest.Item, where: str = "") -> Iterator[None]:
    """End the test as bad input."""
    __tracebackhide__ = True
    try:
        yield
    except InputError as error:
        item.stash.setdefault(FOR_REPORT, {})["placecheck_mistake"] = True
        raise pytest.fail.Exception(printable(f"{where}{error}"), pytrace=False) from None


def _end_if_set_aside(result: Result) -> None:
    __tracebackhide__ = True
    if result.outcome is Outcome.UNSUPPORTED:
        pytest.skip(one_line(f"unsupported: {result.problem}"))
    if result.outcome is Outcome.KNOWN_ISSUE:
        issues = "; ".join(f"known issue {name}, {link}" for name, link in result.known_issues.items())
        # A traceback that nobody sees would take longer than the scenario did.
        raise pytest.xfail.Exception(one_line(issues), pytrace=False)


class ScenarioFile(pytest.File):
    def __init__(self, *, path: Path, **kwargs: Any) -> None:
        """pytest prints a test's id as it is."""
        if not str(path).isprintable():
            kwargs |= dict.fromkeys(("name", "nodeid"), one_line(str(path)))
        super().__init__(path=path, **kwargs)

    def collect(self) -> Iterator[pytest.Item]:
        run = run_of(self.config)
        if run.quick and run.quick.passes_over(self.session, self.path):
            return
        try:
            plans = load_plans(_shown(self.path, self.config), run.runner.options.supplied)
            plans = [plan for plan in plans if plan.system in run.runner.options.supplied]
            for plan in plans:
                run.claim(plan.id, str(self.path))
        except InputError as error:
            raise self.CollectError(one_line(str(error))) from None
        for plan in plans:
            yield ScenarioItem.from_parent(self, name=plan.id, plan=plan)


class ScenarioItem(pytest.Item):
    def __init__(self, *, plan: Plan, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.plan = plan
        switches = [plan.settings.gates, plan.settings.config]
        self.settings_key = json.dumps([plan.system, *switches], sort_keys=True) if any(switches) else ""
        # Those with settings of their own wait for restarts, so they go first and leave no worker late. Among them
        # the short ones lead, so that the first verdict comes soon.
        own = (self.settings_key, len(plan.steps)) if self.settings_key else ()
        self.live_order = (plan.system, not own, own)
        self.add_marker("placecheck")
        # -k matches parts of names. In brackets, an id matches this scenario alone.
        self.extra_keyword_matches.add(f"[{plan.id}]")

    def runtest(self) -> None:
        _judge(self, [self.plan], from_file=True)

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
        caller = traceback.extract_stack(limit=2)[0]
        with _mistakes(self._item, f"{_shown(Path(caller.filename), self._item.config)}:{caller.lineno}: "):
            if not isinstance(scenario, Scenario):
                raise InputError(f"placecheck.run takes a Scenario, not a {type(scenario).__name__}")
            plans = plans_of(scenario, self._next_id(), self._item.path.parent, run.runner.options.supplied)
            for plan in plans:
                run.claim(plan.id, self._item.nodeid)
        # A drawn scenario stands nowhere in the test's code, so a failure shows it as a file to keep.
        drawn = ""
        if _in_hypothesis():
            from placecheck.fuzz.writeup import scenario_text

            drawn = f"{scenario_text(scenario.data)}\n"
        _judge(self._item, plans, from_file=False, preface=drawn)
