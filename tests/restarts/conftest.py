"""Running a few steps that stop and start the scheduler."""

from pathlib import Path

import pytest
import yaml

from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import make_plan

# That scenario is input for the tests.
collect_ignore = ["scenarios"]


@pytest.fixture
def run():
    """Runs steps after a job of two pods has been placed on r1-h1 and r1-h2, beside the free r1-h3."""

    def run(*steps, words=None, **fields):
        data = {
            "name": "Restarts",
            "cluster": {"levels": {"rack": 1, "host": 3}, "node": {"cpu": 1}},
            "steps": [yaml.safe_load(step) for step in ("submit: {job: train, pods: 2, required: rack}", *steps)],
        }
        runner = Runner(options_from(words or {}))
        try:
            return runner.run(make_plan(data | fields, "restarts", Path()))
        finally:
            runner.close()

    return run
