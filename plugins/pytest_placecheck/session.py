"""One pytest session's run: its runner, its results, its summary and its exit code."""

import os
import shlex
from collections import Counter
from collections.abc import Generator
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest

from placecheck.errors import InputError, TargetError
from placecheck.kube.objects import Obj
from placecheck.report.results import heading, result_as_json, summed_up, write_report
from placecheck.report.text import one_line, printable
from placecheck.runner.options import options_from
from placecheck.runner.result import Outcome, Result
from placecheck.runner.runner import Runner
from placecheck_scenarios import SUITE
from pytest_placecheck.census import Census
from pytest_placecheck.flags import FLAGS
from pytest_placecheck.head_start import HeadStart
from pytest_placecheck.shards import parse_shard, shard_of

# Attributes for a test's next report: `placecheck` holds results, `placecheck_mistake` marks a wrong scenario, and
# `placecheck_filled` holds lines for the summary.
FOR_REPORT = pytest.StashKey[Obj]()
_RUN = pytest.StashKey["Run"]()
_BAD_INPUT, _TARGET_FAILED = 2, 3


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
        self._report = Path(self._words["report"]).absolute() if self._words["report"] else None
        if self._report and self._report.is_dir():
            raise InputError(f"--report takes a file, and {self._report} is a directory")
        self._shard = parse_shard(self._words["shard"]) if self._words["shard"] else None
        options = options_from(self._words | {"artifacts": self._words["artifacts"] or "placecheck-artifacts"})
        worker = getattr(config, "workerinput", {})
        provided = worker.get("placecheck_provided")
        self.runner = Runner(replace(options, provided=provided and Path(provided)), checked=bool(worker))
        workers = worker.get("workercount") or config.getoption("numprocesses", None)
        if options.target == "local" and isinstance(workers, int) and workers > (os.cpu_count() or 1):
            config.pluginmanager.register(HeadStart(config), "placecheck-head-start")
        if options.target in ("kind", "cluster") and config.getoption("maxschedchunk", 0) is None:
            # Workers that are far apart in the order of the tests would keep restarting the system for each other.
            config.option.maxschedchunk = 1
        self.fills = bool(self._words["fill"])
        self.results: list[Obj] = []
        # What filling in has done to each file.
        self._filled: list[str] = []
        self._mistaken = False
        self._complaint: str | None = None
        self._paths: dict[str, str] = {}
        self._census = Census(config)
        if self._report:
            config.pluginmanager.register(self._census, "placecheck-census")
        config.add_cleanup(self.runner.close)

    def entry_for(self, result: Result) -> Obj:
        """The result as a report holds it. Its steps are drawn only if there is to be one."""
        entry = result_as_json(result, strict=self.runner.options.strict)
        if self._report and result.observations:
            from placecheck.report.pictures import steps_as_json

            entry["steps"] = steps_as_json(result)
        return entry

    def claim(self, scenario: str, owner: str) -> None:
        """A trace is found by the scenario's id, so two scenarios may share one only where there are no traces."""
        options = self.runner.options
        if self._paths.setdefault(scenario, owner) != owner and (options.record or options.target == "trace"):
            raise InputError(f"{owner} and {self._paths[scenario]} would share the trace {scenario!r}; rename one")

    def command_for(self, item: pytest.Item, scenario: str | None) -> str:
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
        for flag in (each for each in FLAGS if each.name not in ("fill", "record", "report", "shard")):
            given, name = self._words[flag.word], f"--{'' if ours else 'placecheck-'}{flag.name}"
            words += [
                f"{name}={value}" if flag.value else name
                for value in ((given or ()) if flag.repeats else [given])
                if value
            ]
        return shlex.join(words)

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        """Under xdist this process provides the cluster, because it alone outlives every worker."""
        try:
            provided = self.runner.shared().provided
        except (InputError, TargetError) as error:
            self.runner.close()
            pytest.exit(printable(str(error)), _TARGET_FAILED if isinstance(error, TargetError) else _BAD_INPUT)
        node.workerinput["placecheck_provided"] = provided and str(provided)

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        """Scenarios with the same system and gates run in a row, so that a live system restarts seldom."""
        if self._shard:
            chosen = shard_of(items, *self._shard)
            self._config.hook.pytest_deselected(items=[item for item in items if item.nodeid not in chosen])
            items[:] = [item for item in items if item.nodeid in chosen]
        if self.runner.options.target not in ("reference", "trace"):
            items.sort(key=lambda item: getattr(item, "live_order", ()))

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        # xdist carries a report's extra attributes from its workers.
        report.__dict__.update(item.stash.get(FOR_REPORT, {}))
        item.stash[FOR_REPORT] = {}
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._mistaken = self._mistaken or hasattr(report, "placecheck_mistake")
        self._filled += getattr(report, "placecheck_filled", ())

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        self._mistaken = self._mistaken or report.failed

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        self.runner.close()
        if hasattr(self._config, "workerinput") or self._config.getoption("collectonly"):
            return
        errors = [each for each in self.results if each["result"] == Outcome.ERROR]
        ours = self._config.getoption("placecheck_command")
        judged = any(each["result"] != Outcome.UNSUPPORTED for each in self.results)
        if any(not each.get("badInput") for each in errors):
            session.exitstatus = _TARGET_FAILED
        elif errors or (ours and self._mistaken):
            session.exitstatus = _BAD_INPUT
        elif ours and not judged and session.exitstatus in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED):
            session.exitstatus, self._complaint = _BAD_INPUT, "placecheck: no scenario was judged"
            if not session.testscollected and not self._config.getoption("keyword"):
                self._complaint += "; in a directory, only files named *.scenario.yaml are scenarios"
        elif session.exitstatus == pytest.ExitCode.INTERRUPTED and session.shouldfail and not self._mistaken:
            # xdist calls a run that -x has ended interrupted.
            session.exitstatus = pytest.ExitCode.TESTS_FAILED
        # An empty report is written too, or that of an earlier run would pass for this one's.
        if self._report:
            head = heading(self.runner.options) | self._census.suite()
            if self._shard:
                head["shards"] = {"numbers": [self._shard[0]], "of": self._shard[1]}
            try:
                write_report(self._report, summed_up(head, self.results, self._census.not_run()))
            except InputError as error:
                self._complaint = f"placecheck: {error}"
                session.exitstatus = _BAD_INPUT

    # The type is in quotes because pytest exports it only from 8.4 on.
    def pytest_terminal_summary(self, terminalreporter: "pytest.TerminalReporter") -> None:
        if self.results:
            self._summarise(terminalreporter)
        if self._complaint:
            terminalreporter.line(printable(self._complaint), red=True)

    def _summarise(self, terminalreporter: "pytest.TerminalReporter") -> None:
        terminalreporter.section("placecheck")
        for each in sorted(self.results, key=lambda each: each["scenario"]):
            for line in _remarks(each, verbose=self._config.get_verbosity() > 0):
                terminalreporter.line(one_line(f"{each['scenario']}: {line}"))
        for line in self._filled:
            terminalreporter.line(one_line(line))
        tally = Counter(each["result"] for each in self.results)
        builds = sorted({f"{each['system']} {each['version']}" for each in self.results if "version" in each})
        counts = ", ".join(f"{tally[outcome]} {outcome}" for outcome in Outcome if tally[outcome])
        terminalreporter.line(one_line(f"{', '.join([self.runner.options.target, *builds])}: {counts}"), bold=True)


def _remarks(result: Obj, *, verbose: bool) -> list[str]:
    remarks = [f"known issue {name}, {link}" for name, link in result.get("knownIssues", {}).items()]
    remarks += [
        f"fixed: known issue {name} no longer shows, {link}" for name, link in result.get("fixedIssues", {}).items()
    ]
    if result["result"] == Outcome.UNSUPPORTED:
        remarks.append(f"unsupported: {result['problem']}")
    for finding in result.get("findings", ()):
        if finding["weight"] == "changed" or (verbose and finding["weight"] != "broken"):
            subject = "/".join(filter(None, (finding.get("job", {}).get("name"), finding.get("podSet"))))
            sides = " -> ".join(
                finding[side].replace("\n", ", ")[:100] for side in ("wanted", "observed") if side in finding
            )
            detail = sides if finding["weight"] == "changed" else finding["message"]
            remarks.append(f"{finding['weight']}: step {finding['step']}, {finding['rule']}, {subject}: {detail}")
    return remarks + list(result.get("caveats", ()))
