"""One pytest session's run: its runner, its results and its outputs."""

import os
import shlex
from collections.abc import Generator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest

from placecheck.baseline.file import Entry, update_baseline
from placecheck.baseline.gate import Gate
from placecheck.errors import InputError, TargetError
from placecheck.files import Output
from placecheck.formats import JUNIT, REPORT, refuse_pattern_as_output
from placecheck.judge.wording import plural
from placecheck.kube.objects import Obj, stated
from placecheck.model.steps import Plan
from placecheck.report.results import heading, report_text, result_as_json, summed_up
from placecheck.report.text import one_line, printable
from placecheck.report.verdict import Verdict, verdict_of
from placecheck.runner.options import options_from
from placecheck.runner.result import Outcome, Result
from placecheck.runner.runner import Runner
from placecheck.signals import ended_like_ctrl_c
from placecheck_scenarios import SUITE
from pytest_placecheck.census import Census
from pytest_placecheck.flags import FLAGS
from pytest_placecheck.quick import Quick
from pytest_placecheck.shards import parse_shard, shard_of
from pytest_placecheck.summary import counts_line, remarks
from pytest_placecheck.troubles import BAD_INPUT, TARGET_FAILED, Troubles

# Attributes for a test's next report, which xdist carries from its workers:
#   placecheck           its results
#   placecheck_mistake   marks a wrong scenario
#   placecheck_fault     names an exception of placecheck's own
#   placecheck_remarks   lines for the summary
#   placecheck_accepted  new entries for the baseline, each after its system and scenario
FOR_REPORT = pytest.StashKey[Obj]()
_RUN = pytest.StashKey["Run"]()
# Options that a command which repeats one scenario leaves out.
_NOT_REPEATED = ("fill", "quick", "record", "report", "shard", "update-baseline")
_COLOURS = {Verdict.PASSED: "green", Verdict.FAILED: "red", Verdict.NONE: "yellow"}


def run_of(config: pytest.Config) -> "Run":
    if _RUN not in config.stash:
        try:
            config.stash[_RUN] = Run(config)
        except InputError as error:
            raise pytest.UsageError(printable(str(error))) from None
        config.pluginmanager.register(config.stash[_RUN], "placecheck-run")
    return config.stash[_RUN]


class Run:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._words = {flag.word: config.getoption(f"placecheck_{flag.word}") for flag in FLAGS}
        self._report = Output(Path(self._words["report"]), REPORT) if self._words["report"] else None
        self._writes = not hasattr(config, "workerinput") and not config.getoption("collectonly")
        if self._writes:
            self._discard_outputs()
        self._shard = parse_shard(self._words["shard"]) if self._words["shard"] else None
        options = options_from(self._words | {"artifacts": self._words["artifacts"] or "placecheck-artifacts"})
        worker = getattr(config, "workerinput", {})
        provided = worker.get("placecheck_provided")
        self.runner = Runner(replace(options, provided=provided and Path(provided)), checked=bool(worker))
        if options.target in ("kind", "cluster") and config.getoption("maxschedchunk", 0) is None:
            # Workers that are far apart in the order of the tests would keep restarting the system for each other.
            config.option.maxschedchunk = 1
        self.quick = Quick(options.supplied, reads_all=bool(self._report)) if self._words["quick"] else None
        self.fills = bool(self._words["fill"])
        self._baseline = Path(self._words["baseline"]).absolute() if self._words["baseline"] else None
        self.updates = bool(self._words["update_baseline"])
        if self.updates and not self._baseline:
            raise InputError("--update-baseline needs --baseline FILE")
        if self.fills and self._baseline:
            raise InputError("--fill changes what scenarios state, so it cannot be used with --baseline")
        self._gate = Gate(self.runner, self._baseline, updates=self.updates) if self._baseline else None
        self.results: list[Obj] = []
        self._remarks: list[str] = []
        self._accepted: dict[tuple[str, str], Entry] = {}
        self._troubles = Troubles(config)
        config.pluginmanager.register(self._troubles, "placecheck-troubles")
        self._paths: dict[str, str] = {}
        self._census = Census(config)
        if self._report:
            config.pluginmanager.register(self._census, "placecheck-census")
        if options.is_live:
            # Also in a worker and under plain pytest. Cleanups run last first, so this outlasts the runner.
            signals = ExitStack()
            signals.enter_context(ended_like_ctrl_c())
            config.add_cleanup(signals.close)
        config.add_cleanup(self.runner.close)

    def _discard_outputs(self) -> None:
        """First of all, so that the results of an earlier run cannot pass for this one's, however it ends."""
        refuse_pattern_as_output(self._config.invocation_params.args)
        junit = self._config.getoption("xmlpath", None)
        outputs = [Output(Path(os.path.expandvars(junit)).expanduser(), JUNIT) if junit else None, self._report]
        for output in filter(None, outputs):
            output.discard()

    @property
    def has_baseline(self) -> bool:
        return self._gate is not None

    def judge(self, item: pytest.Item, plan: Plan, *, drawn: bool) -> Result:
        """A scenario that Hypothesis has `drawn` is another one each time, and no baseline can know it."""
        if drawn:
            return self.runner.run(plan)
        result, entry = self._gate.run(plan) if self._gate else (self.runner.run(plan), None)
        if entry is not None:
            accepted = item.stash.setdefault(FOR_REPORT, {}).setdefault("placecheck_accepted", [])
            accepted.append([plan.system, plan.id, entry.as_data()])
        if result.unsupported and self.runner.options.strict:
            result.outcome = Outcome.FAILED
        return result

    def entry_for(self, result: Result) -> Obj:
        """The result as a report holds it. Its steps are drawn only if there is to be one."""
        entry = result_as_json(result, strict=self.runner.options.strict)
        if self._report and result.observations:
            from placecheck.report.pictures import steps_as_json

            entry["steps"] = steps_as_json(result)
        return entry

    def claim(self, scenario: str, owner: str) -> None:
        """A trace and a baseline's entry are found by the scenario's id, so there no two scenarios may share one."""
        options, first = self.runner.options, self._paths.setdefault(scenario, owner)
        if first != owner and (options.record or options.target == "trace"):
            raise InputError(f"{owner} and {first} would share the trace {scenario!r}; rename one")
        if first != owner and self._gate:
            raise InputError(f"{owner} and {first} would share the baseline's entry {scenario!r}; rename one")

    def command_for(self, item: pytest.Item, scenario: str | None, *, accepting: bool = False) -> str:
        """The command that runs this one test again, in the words of the one that ran it."""
        ours, here = self._config.getoption("placecheck_command"), self._config.invocation_params.dir
        path = str(item.path.relative_to(here) if item.path.is_relative_to(here) else item.path)
        # pytest would take these for an option, and for a file of options.
        path = f"./{path}" if path.startswith(("-", "@")) else path
        words = ["placecheck", "run"] if ours else ["pytest"]
        if scenario is None:
            words.append(f"{path}::{item.nodeid.partition('::')[2]}")
        else:
            words += ["-k", f"[{scenario}]"] if ours and item.path.is_relative_to(SUITE) else [path]
        prefix = "--" if ours else "--placecheck-"
        words += [
            each for flag in FLAGS if flag.name not in _NOT_REPEATED for each in flag.spelled(prefix, self._words)
        ]
        return shlex.join([*words, f"{prefix}update-baseline"] if accepting else words)

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        """Under xdist this process provides the cluster, because it alone outlives every worker."""
        try:
            provided = self.runner.shared().provided
        except (InputError, TargetError) as error:
            self.runner.close()
            pytest.exit(printable(str(error)), TARGET_FAILED if isinstance(error, TargetError) else BAD_INPUT)
        node.workerinput["placecheck_provided"] = provided and str(provided)

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        """Scenarios with the same system and gates run in a row, so that a live system restarts seldom."""
        if self.quick:
            self.quick.deselect(self._config, items)
        if self._shard:
            chosen = shard_of(items, *self._shard)
            self._config.hook.pytest_deselected(items=[item for item in items if item.nodeid not in chosen])
            items[:] = [item for item in items if item.nodeid in chosen]
        if self.runner.options.is_live:
            items.sort(key=lambda item: getattr(item, "live_order", ()))

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        report.__dict__.update(item.stash.get(FOR_REPORT, {}))
        item.stash[FOR_REPORT] = {}
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._remarks += getattr(report, "placecheck_remarks", ())
        for system, scenario, entry in getattr(report, "placecheck_accepted", ()):
            self._accepted[system, scenario] = Entry.model_validate(entry)

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        self.runner.close()
        if not self._writes:
            return
        self._troubles.review(session, self.results)
        for write in (self._write_baseline, self._write_report):
            try:
                write()
            except InputError as error:
                self._troubles.note(str(error), BAD_INPUT)
        session.exitstatus = self._troubles.exit_status(session)

    def _write_baseline(self) -> None:
        if self._baseline and self.updates and self.results:
            update_baseline(self._baseline, self._accepted)
            self._remarks.append(f"{self._words['baseline']}: updated for {plural(len(self._accepted), 'scenario')}")

    def _write_report(self) -> None:
        """Also if nothing was judged. It then says why."""
        if self._report is None:
            return
        head = heading(self.runner.options, baseline=self.has_baseline, quick=bool(self.quick)) | self._census.suite()
        head |= stated({"problems": self._troubles.problems, "otherFailures": self._troubles.other_failures})
        if self._shard:
            head["shards"] = {"numbers": [self._shard[0]], "of": self._shard[1]}
        self._report.write(report_text(summed_up(head, self.results, self._census.not_run())).encode())

    # The type is in quotes because pytest exports it only from 8.4 on.
    def pytest_terminal_summary(self, terminalreporter: "pytest.TerminalReporter") -> None:
        problems, others = self._troubles.problems, self._troubles.other_failures
        if not self.results and not problems:
            return
        verdict = verdict_of(self.results, other_failures=others, problems=problems)
        terminalreporter.write_sep("=", f"placecheck: {verdict}", None, bold=True, **{_COLOURS[verdict]: True})
        if self.results:
            terminalreporter.line(one_line(counts_line(self.runner.options.target, self.results)), bold=True)
        if self.quick:
            terminalreporter.line("quick: of the shipped suite only a part is run, and your own scenarios all are")
        for problem in problems:
            terminalreporter.line(one_line(f"placecheck: {problem}"), red=True)
        if others:
            terminalreporter.line(f"{plural(others, 'test')} failed outside a scenario", red=True)
        for line in (*remarks(self.results, verbose=self._config.get_verbosity() > 0), *self._remarks):
            terminalreporter.line(one_line(line))
