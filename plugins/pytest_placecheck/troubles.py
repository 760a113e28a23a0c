"""What goes wrong in a run outside the results of its scenarios, and the exit code that comes of it all."""

from collections.abc import Sequence

import pytest

from placecheck.kube.objects import Obj
from placecheck.runner.result import Outcome

BAD_INPUT, TARGET_FAILED = 2, 3


class Troubles:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        # Under plain pytest, its own codes stand for all that is not about a scenario.
        self._ours = bool(config.getoption("placecheck_command"))
        # In words, for the summary and the report. Any of them keeps the gate from passing.
        self.problems: list[str] = []
        # Tests that have failed, but not in a scenario.
        self.other_failures = 0
        self._code = 0
        self._mistaken = False

    def note(self, problem: str, code: int) -> None:
        self.problems.append(problem)
        self._code = max(self._code, code)

    def _note_mistake(self, problem: str) -> None:
        self._mistaken = True
        self.note(problem, BAD_INPUT if self._ours else 0)

    @pytest.hookimpl(optionalhook=True)
    def pytest_handlecrashitem(self, crashitem: str, report: pytest.TestReport) -> None:
        """xdist calls the test of a dead worker failed."""
        if self._ours or crashitem.partition("::")[0].endswith((".yaml", ".yml")):
            report.__dict__["placecheck_fault"] = "its xdist worker has died, as when it is killed for lack of memory"

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        results = getattr(report, "placecheck", ())
        if fault := getattr(report, "placecheck_fault", None):
            self.note(f"{report.nodeid} was not judged: {fault}", TARGET_FAILED)
        elif hasattr(report, "placecheck_mistake"):
            self._note_mistake(f"{report.nodeid} has a mistake")
        elif report.failed and not any(each["result"] in (Outcome.FAILED, Outcome.ERROR) for each in results):
            self.other_failures += 1

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        problem = f"{report.nodeid} could not be collected"
        # Under xdist, every worker says so.
        if report.failed and problem not in self.problems:
            self._note_mistake(problem)

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        if excinfo.type is KeyboardInterrupt:
            self.note("the run was interrupted", 0)

    def review(self, session: pytest.Session, results: Sequence[Obj]) -> None:
        """Take note of how the run has ended."""
        status = session.exitstatus
        errors = [each for each in results if each["result"] == Outcome.ERROR]
        if errors:
            self._code = max(self._code, BAD_INPUT if all("badInput" in each for each in errors) else TARGET_FAILED)
        # To accept that a scenario is unsupported is all that an update may have to do.
        updates = self._config.getoption("placecheck_update_baseline")
        judged = any(updates or each["result"] != Outcome.UNSUPPORTED for each in results)
        if status == pytest.ExitCode.INTERRUPTED and session.shouldfail and not self._mistaken:
            # xdist calls a run that -x has ended interrupted.
            session.exitstatus = pytest.ExitCode.TESTS_FAILED
        elif self._ours and not judged and status in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED):
            self.note(f"no scenario was judged{self._why_none(session)}", BAD_INPUT)
        elif status not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED) and not self.problems:
            self.note(f"pytest ended early, with its exit code {int(status)}", 0)

    def _why_none(self, session: pytest.Session) -> str:
        if session.testscollected:
            return ""
        if self._config.getoption("placecheck_quick"):
            return "; --quick leaves most of the shipped suite out, so try without it"
        if self._config.getoption("keyword"):
            return ""
        return "; in a directory, only files named *.scenario.yaml are scenarios"

    def exit_status(self, session: pytest.Session) -> int:
        if session.exitstatus == pytest.ExitCode.INTERNAL_ERROR:
            return TARGET_FAILED
        return self._code or session.exitstatus
