"""What users stored with the last release still opens, and the names that it gave them still work."""

import ast
import importlib
import io
import json
import re
import subprocess
import tarfile
from collections import Counter
from pathlib import Path

import pytest

from placecheck.cli import main
from placecheck.judge.known_issues import read_issue_file
from placecheck.report.reading import read_report
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plans
from pytest_placecheck.flags import FLAGS

RELEASE = "822c4f5"
TRACES = {"kueue": "v0.19.2", "koordinator": "v1.8.0", "autoscaler": "1.36.1", "kueue+autoscaler": "v0.19.2+1.36.1"}


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """The release's files, from the history of this checkout."""
    command = ["git", "archive", RELEASE, "conformance", "docs", "plugins", "reports", "scenarios"]
    try:
        archive = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"needs git, and a checkout with the commit {RELEASE}")
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder


def test_its_scenarios_replay_on_its_traces_as_they_did(released):
    suite = released / "scenarios/placecheck_scenarios"
    runners = {
        system: Runner(
            options_from({"target": "trace", "system": system, "traces": next(suite.glob(f"*/traces/{version}"))})
        )
        for system, version in TRACES.items()
    }
    plans = [plan for path in suite.rglob("*.scenario.yaml") for plan in load_plans(path)]
    outcomes = Counter(runners[plan.system].run(plan).outcome for plan in plans)
    assert outcomes == {"passed": 406, "known issue": 46, "unsupported": 18}


def test_its_reports_open(released):
    paths = list((released / "reports").glob("*.json"))
    assert len(paths) == 9
    assert all(read_report(str(path))["results"] for path in paths)


def test_its_files_of_known_issues_open_whole(released):
    assert sum(len(read_issue_file(path).issues) for path in released.rglob("known-issues.yaml")) == 64


def test_a_stored_known_issue_may_name_any_trait_that_its_manual_showed(released, tmp_path):
    """Also those that no shipped entry uses. The traits that come before Kueue's own were open to every system."""
    traits = re.findall(r"^\| `([a-z-]+)`", (released / "docs/known-issues.md").read_text().split("## Traits")[1], re.M)
    shared, kueue = traits[:30], traits[30:51]
    own = {"kueue": kueue, "koordinator": traits[51:54] + traits[58:], "autoscaler": traits[54:58]}
    entry = {"title": "t", "link": "l", "breaks": "capacity"}
    issues = [{**entry, "id": system, "system": system, "when": shared + own[system]} for system in own]
    (tmp_path / "issues.yaml").write_text(json.dumps({"version": 1, "issues": issues}))
    assert len(traits) == 59
    assert [each.when for each in read_issue_file(tmp_path / "issues.yaml").issues] == [each["when"] for each in issues]


@pytest.mark.parametrize("package", ["placecheck", "placecheck.strategies"])
def test_what_it_exported_is_exported(released, package):
    source = (released / "conformance" / package.replace(".", "/") / "__init__.py").read_text()
    names = ast.literal_eval(re.search(r"__all__ = (\[.*?\])", source, re.DOTALL)[1])
    assert names
    assert [name for name in names if not hasattr(importlib.import_module(package), name)] == []


def test_its_commands_and_options_are_there(released):
    options = re.findall(r'Flag\(\s*"([a-z-]+)"', (released / "plugins/pytest_placecheck/flags.py").read_text())
    commands = re.search(r"commands=\[(.*?)\]", (released / "conformance/placecheck/cli/__init__.py").read_text())[1]
    assert "strict" in options
    assert set(options) <= {flag.name for flag in FLAGS}
    assert set(commands.split(", ")) <= main.commands.keys()
