"""The pages that list names of the code keep up with it."""

import inspect
import re
from pathlib import Path

import pytest

import placecheck
from placecheck import strategies
from pytest_placecheck.items import ScenarioFixture

ROOT = Path(__file__).parents[2]
LIBRARY = ROOT / "conformance/placecheck"


def listed_under(heading):
    """Each name in the first column of that section's table in the Python API, with the parameters shown for it."""
    page = (ROOT / "docs/reference/python.md").read_text(encoding="utf-8")
    section = page.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    cells = " ".join(re.findall(r"(?m)^\| (`.*?) \|", section))
    return {name: re.findall(r"\w+", given) for name, given in re.findall(r"`([\w.]+)(.*?)`", cells)}


def public(names):
    return [name for name in names if not name.startswith("_")]


def test_the_api_page_names_what_placecheck_exports():
    members = {f"Scenario.{name}" for name in public(dir(placecheck.Scenario("any")))}
    assert listed_under("`placecheck`").keys() == {*placecheck.__all__, *members}


def test_the_api_page_names_the_fixtures_methods():
    assert listed_under("The fixture").keys() == {f"placecheck.{name}" for name in public(dir(ScenarioFixture))}


def test_the_api_page_names_the_strategies_with_their_parameters():
    exported = {name: getattr(strategies, name) for name in strategies.__all__}
    parameters = {
        name: list(inspect.signature(each).parameters) if callable(each) else [] for name, each in exported.items()
    }
    assert listed_under("`placecheck.strategies`") == parameters


@pytest.mark.parametrize(
    "name", ["CONTRIBUTING.md", "docs/development/architecture.md", "docs/development/performance.md"]
)
def test_the_paths_that_contributors_are_sent_to_exist(name):
    paths = re.findall(r"`(\w+/[\w/.-]*)`", (ROOT / name).read_text(encoding="utf-8"))
    assert paths
    assert [path for path in paths if not (ROOT / path).exists() and not (LIBRARY / path).exists()] == []
