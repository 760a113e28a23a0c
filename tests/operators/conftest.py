"""The scenarios of this folder, and their traces from real operators. See docs/guides/operators.md."""

from pathlib import Path

import pytest

from placecheck.model.options import Options
from placecheck.model.registry import new_target, system_named
from placecheck.scenario.plan import load_plans

SCENARIOS = Path(__file__).with_name("scenarios")
RECORDINGS = Path(__file__).with_name("recordings")


def _plan(name):
    return load_plans(SCENARIOS / f"{name}.scenario.yaml")[0]


def _observations(name, options):
    plan = _plan(name)
    with new_target(options).open(system_named(plan.system), plan) as session:
        return [session.apply(step) for step in plan.steps]


@pytest.fixture(params=sorted(path.name.partition(".")[0] for path in SCENARIOS.glob("*.scenario.yaml")))
def name(request):
    """Of each scenario in turn."""
    return request.param


@pytest.fixture(scope="session")
def plan():
    return _plan


@pytest.fixture(scope="session")
def replaying():
    return Options(target="trace", traces=RECORDINGS)


@pytest.fixture(scope="session")
def recorded(replaying):
    """The observation after each step with real operators. Step 0 sets the cluster up."""
    return lambda name: _observations(name, replaying)


@pytest.fixture(scope="session")
def stood_in():
    """The same, from today's stand-in on the reference."""
    return lambda name: _observations(name, Options())
