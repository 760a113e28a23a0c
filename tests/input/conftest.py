import json
import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from placecheck.cli import main

TESTS = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def checkout(pytestconfig) -> Path:
    given = os.environ.get("PLACECHECK_KUEUE_MANIFESTS")
    if not given or not (pytestconfig.invocation_params.dir / given / "apis").is_dir():
        pytest.skip("needs a checkout of Kueue: set PLACECHECK_KUEUE_MANIFESTS")
    return pytestconfig.invocation_params.dir / given


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(TESTS / "cli/cluster.yaml", tmp_path)
    return tmp_path


@pytest.fixture
def cluster(here):
    """Three nodes of 2 CPUs, a queue, and the Job `train` of three 1-CPU pods that need one rack."""
    return (here / "cluster.yaml").read_text()


@pytest.fixture
def cli(here):
    """An exception that would be a traceback fails the test."""
    return lambda *words, text=None: CliRunner().invoke(main, [*map(str, words)], input=text, catch_exceptions=False)


@pytest.fixture
def placed(cli):
    """Each job's pods by host, or else its state."""

    def placed(text, *more):
        result = cli("place", "-o", "json", *more, *["-"] * bool(text), text=text)
        assert result.exit_code == 0, result.output
        return {
            job["name"]: {each["values"][-1]: each["count"] for each in job["podSets"][0]["domains"]}
            if job["state"] == "admitted"
            else job["state"]
            for job in json.loads(result.stdout)["jobs"]
        }

    return placed
