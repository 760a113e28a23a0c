"""The order in which workers and scenarios begin on a live target."""

import os

import pytest

from pytest_placecheck import head_start
from pytest_placecheck.session import run_of

# Each test says when it begins and ends. The first to begin lingers, so that another would overtake it if it could.
TESTS = """
import time
from pathlib import Path
import pytest

@pytest.mark.placecheck
@pytest.mark.parametrize("number", range(4))
def test_one(number):
    with open("log", "a", buffering=1) as log:
        log.write("begin\\n")
        time.sleep(1 if Path("log").read_text().split().count("begin") == 1 else 0)
        log.write("end\\n")
"""
CONFTEST = f"""
from {head_start.__name__} import HeadStart

def pytest_configure(config):
    config.pluginmanager.register(HeadStart(config))
"""


def test_the_others_begin_when_the_first_has_a_verdict(pytester):
    pytester.makepyfile(TESTS)
    pytester.makeconftest(CONFTEST)
    pytester.runpytest_subprocess("-n2").assert_outcomes(passed=4)
    assert (pytester.path / "log").read_text().split()[:2] == ["begin", "end"]


@pytest.mark.parametrize(("workers", "wanted"), [(2, False), (3, True)])
def test_it_is_only_for_more_workers_than_cores(pytester, monkeypatch, workers, wanted):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    # A worker reads no manifests until it has a scenario, so these need not hold any.
    given = pytester.makefile(".yaml", "")
    config = pytester.parseconfig(
        "--placecheck-target=local", f"--placecheck-kueue-bin={given}", f"--placecheck-kueue-manifests={given}"
    )
    config.workerinput = {"workercount": workers}
    run_of(config)
    assert config.pluginmanager.has_plugin("placecheck-head-start") == wanted


def test_scenarios_are_grouped_by_their_settings_with_the_short_ones_first(pytester):
    step, gate = "{wait: 1}", "kueue: {gates: {%s: true}}"
    for name, (steps, settings) in {
        "a": (1, ""),
        "b": (2, gate % "TASBalancedPlacement"),
        "c": (1, gate % "TASMultiLayerTopology"),
        "d": (1, gate % "TASBalancedPlacement"),
    }.items():
        listed = ", ".join(["{submit: {job: j}}", *[step] * steps])
        text = f"name: A\ncluster: {{levels: {{host: 1}}}}\nsteps: [{listed}]\n{settings}"
        pytester.makefile(".scenario.yaml", **{name: text})
    pytester.makeconftest("def pytest_configure(config): config.workerinput = {'workercount': 1}")
    given = pytester.makefile(".txt", "")
    local = "--placecheck-target=local", f"--placecheck-kueue-bin={given}", f"--placecheck-kueue-manifests={given}"
    listing = pytester.runpytest("--collect-only", "-q", *local).outlines
    assert [line.partition("::")[2] for line in listing if "::" in line] == ["d", "b", "c", "a"]
