"""The reference gives the answers that real Kueue v0.19.2 gave, where those are wrong too."""

from pathlib import Path

import pytest

from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plans

RECORDED = Path(__file__).with_name("recorded")


@pytest.mark.parametrize("path", sorted(RECORDED.glob("*.scenario.yaml")), ids=lambda path: path.name.split(".")[0])
def test_it_agrees_in_every_step(path):
    (plan,) = load_plans(path)
    result = Runner(options_from({"target": "trace", "traces": RECORDED})).run(plan)
    assert result.agreed_steps == set(range(len(plan.steps)))
