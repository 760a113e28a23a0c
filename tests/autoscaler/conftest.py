"""Running a scenario on the reference, and spoiling what a step left so that a rule has something to find."""

from pathlib import Path

import pytest
import yaml

from placecheck.kube.objects import Key, merged
from placecheck.model.findings import Transition, Weight
from placecheck.model.registry import system_named
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.runner.step_judge import apply_rules
from placecheck.scenario.plan import make_plan


@pytest.fixture
def run():
    def running(text, **words):
        plan = make_plan({"name": "A test", "system": "autoscaler"} | yaml.safe_load(text), "test", Path())
        return Runner(options_from(words)).run(plan)

    return running


@pytest.fixture
def spoil(run):
    """The rules that the last step breaks, once the named objects have been patched."""

    def spoiling(text, **patches):
        result, system = run(text), system_named("autoscaler")
        assert result.problem is None
        objects = result.observations[-1].objects.copy()
        for name, patch in patches.items():
            old = (
                objects.of("LoopLog")[-1] if name == "log" else objects.get(Key("ProvisioningRequest", "default", name))
            )
            objects.put(merged(old, patch))
        after = system.observer(result.build.settings)(objects)
        transition = Transition(after, result.observations[-2], result.plan.steps[-1], system.terms(result.build))
        found = apply_rules(system, transition)
        return sorted({each.check for each in found if each.weight is Weight.BROKEN})

    return spoiling
