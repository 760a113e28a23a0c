"""Options, collection and the fixture. placecheck itself is imported only once a scenario is used."""

from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from placecheck_scenarios import SUFFIXES
from pytest_placecheck.flags import FLAGS
from pytest_placecheck.folders import Folders

if TYPE_CHECKING:
    from pytest_placecheck.items import ScenarioFixture


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("placecheck", "placement conformance")
    for flag in FLAGS:
        name = f"--placecheck-{flag.name}"
        if flag.value is None:
            group.addoption(name, action="store_true", help=flag.help)
        else:
            group.addoption(name, action="append" if flag.repeats else "store", metavar=flag.value, help=flag.help)
    group.addoption(
        "--placecheck-command", action="store_true", help="Set by `placecheck run`, whose exit codes then apply."
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "placecheck: a scenario file")
    if config.getoption("placecheck_command") or any(config.getoption(f"placecheck_{flag.word}") for flag in FLAGS):
        from pytest_placecheck.keywords import Keywords
        from pytest_placecheck.notices import show_notices
        from pytest_placecheck.session import run_of

        show_notices(config)
        # Options that cannot work are refused before anything is collected.
        run_of(config)
        config.pluginmanager.register(Folders(config), "placecheck-folders")
        if keywords := Keywords.of(config):
            config.pluginmanager.register(keywords, "placecheck-keywords")
        if config.getoption("placecheck_leave_standing", False):
            # The next scenario would remove the one that has failed.
            config.option.maxfail = 1


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    # A file that is named to `placecheck run` is meant as a scenario, whatever it is called.
    named = parent.config.getoption("placecheck_command") and parent.session.isinitpath(file_path)
    if not file_path.name.endswith((".yaml", ".yml") if named else SUFFIXES):
        return None
    from pytest_placecheck.items import ScenarioFile

    return ScenarioFile.from_parent(parent, path=file_path)


def pytest_make_parametrize_id(val: object) -> str | None:
    is_scenario = type(val).__name__ == "Scenario" and type(val).__module__.startswith("placecheck.")
    return getattr(val, "name", None) if is_scenario else None


@pytest.fixture(name="placecheck")
def placecheck_fixture(request: pytest.FixtureRequest) -> "ScenarioFixture":
    """`placecheck.run(scenario)` judges a Scenario on the chosen target, and ends the test unless it passes."""
    from pytest_placecheck.items import ScenarioFixture

    return ScenarioFixture(request.node)


# These work on a report alone, because under xdist the process that prints it never sees a scenario.


def pytest_report_teststatus(
    report: pytest.TestReport | pytest.CollectReport,
) -> tuple[str, str, tuple[str, dict[str, bool]]] | None:
    if hasattr(report, "placecheck_fault"):
        return "error", "E", ("ERROR", {"red": True})
    results = getattr(report, "placecheck", None)
    if not results or report.passed:
        return None
    return {
        "known issue": ("xfailed", "k", ("KNOWN ISSUE", {"yellow": True})),
        "unsupported": ("skipped", "u", ("UNSUPPORTED", {"yellow": True})),
        "error": ("error", "E", ("ERROR", {"red": True})),
    }.get(results[-1]["result"] if report.skipped or results[-1]["result"] == "error" else "")


def pytest_sessionstart(session: pytest.Session) -> None:
    session.config.pluginmanager.register(_Listener(session.config), "placecheck-listener")


class _Listener:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if results := getattr(report, "placecheck", None):
            from pytest_placecheck.session import run_of

            run_of(self._config).results += results
