from pathlib import Path

import pytest
import yaml

from placecheck.model.options import Options
from placecheck.model.registry import system_named
from placecheck.scenario.plan import make_plan
from placecheck.targets.reference import ReferenceTarget


@pytest.fixture(scope="session")
def predict():
    """The reference's observation after the last step of a scenario, given as text or as data."""

    def predict(scenario):
        data = yaml.safe_load(scenario) if isinstance(scenario, str) else scenario
        plan = make_plan({"name": "test", "cluster": {"levels": {"rack": 2, "host": 2}}, **data}, "test", Path())
        with ReferenceTarget(Options()).open(system_named("kueue"), plan) as session:
            return [session.apply(step) for step in plan.steps][-1]

    return predict


# Those scenarios are input for the tests.
collect_ignore = ["recorded"]
