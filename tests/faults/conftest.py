"""Scenarios in which the API misbehaves for the scheduler."""

from pathlib import Path

import pytest
import yaml

from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import make_plan


@pytest.fixture
def plan_of():
    """Steps on the hosts r1-h1 and r1-h2, each with room for one pod."""

    def plan_of(*steps, **fields):
        cluster = {"levels": {"rack": 1, "host": 2}, "node": {"cpu": 1}}
        data = {"name": "Faults", "cluster": cluster, "steps": list(map(yaml.safe_load, steps))}
        return make_plan(data | fields, "faults", Path())

    return plan_of


@pytest.fixture
def run():
    def run(plan, **words):
        runner = Runner(options_from(words))
        try:
            return runner.run(plan)
        finally:
            runner.close()

    return run
