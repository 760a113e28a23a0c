import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from placecheck.cli import main
from placecheck.model.options import Options, Supplied
from placecheck.model.registry import system_names
from placecheck.report.pictures import steps_as_json
from placecheck.report.results import heading, report_text, result_as_json, summed_up
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plans

RECORDED = Path(__file__).parents[1] / "plugin" / "recorded"


@pytest.fixture
def here(pytester):
    """The working directory, with a scenario that has traces from two releases of Kueue."""
    shutil.copy(RECORDED / "launcher.yaml", pytester.path)
    shutil.copytree(RECORDED / "v0.19.2", pytester.path / "new")
    shutil.copytree(RECORDED / "v0.15.2", pytester.path / "old")
    return pytester.path


@pytest.fixture
def judge(here):
    """A scenario's entries in a report, one for each system. It is a file, or else its text."""

    def judge(scenario, name="a", **options):
        if isinstance(scenario, str):
            (here / f"{name}.yaml").write_text(scenario)
            scenario = here / f"{name}.yaml"
        runner = Runner(Options(supplied=dict.fromkeys(system_names(), Supplied()), **options))
        results = [runner.run(plan) for plan in load_plans(scenario)]
        return [result_as_json(each, strict=runner.options.strict) | {"steps": steps_as_json(each)} for each in results]

    return judge


@pytest.fixture
def save(here):
    """Write a report of these results, and give its name."""

    def save(name, results, not_run=(), **fields):
        head = heading(Options(supplied={each["system"]: Supplied() for each in results}))
        head["suite"] = {"digest": "abc", "tests": len(results) + len(not_run)}
        (here / name).write_text(report_text(summed_up(head | fields, results, not_run)))
        return name

    return save


@pytest.fixture
def report(here):
    def report(*arguments):
        return CliRunner().invoke(main, ["report", *map(str, arguments)], catch_exceptions=False)

    return report


@pytest.fixture
def run(here, capsys, monkeypatch):
    """`placecheck run`, in this process. Gives its report and what it printed."""
    monkeypatch.setenv("COLUMNS", "200")

    def run(*arguments, to="run.json"):
        with pytest.raises(SystemExit):
            main(["run", *arguments, f"--report={to}"])
        return json.loads((here / to).read_text()), "".join(capsys.readouterr())

    return run
