"""Expectations on Kueue's status, each shown holding and failing."""

from pathlib import Path

import pytest
import yaml

from placecheck.errors import InputError
from placecheck.model.findings import Weight
from placecheck.model.options import Options
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import make_plan

SCENARIO = """
name: test
cluster: {levels: {rack: 1, host: 1}, node: {cpu: 2}}
kueue: {queues: {main: {preempt: LowerPriority}}}
steps:
  - submit: {job: low, pods: 2, priority: 1}
  - submit: {job: high, priority: 2}
    expect: {%s}
"""


def plan_of(claim):
    return make_plan(yaml.safe_load(SCENARIO % claim), "test", Path())


def observed(claim):
    return [each.observed for each in Runner(Options()).run(plan_of(claim)).weighing(Weight.BROKEN)]


@pytest.mark.parametrize(
    ("claim", "right", "wrong", "found"),
    [
        ("low: {priority: %s}", "1", "2", "priority 1"),
        ("low: {conditions: {Evicted: %s}}", "Preempted", "Deactivated", "Evicted: true, Preempted"),
        ("low: {conditions: {Evicted: %s}}", "true", "false", "Evicted: true, Preempted"),
        ("low: {conditions: {Admitted: %s}}", "false", "true", "Admitted: false"),
        ("ClusterQueue/main: {usage: {cpu: %s}}", "1000m", "3", "cpu: 1"),
        ("ClusterQueue/main: {usage: {tas: {cpu: %s}}}", "1", "0", "cpu in tas: 1"),
        ("ClusterQueue/main: {usage: {%s: 0}}", "memory", "a.test/b", "a.test/b: not in its status"),
    ],
)
def test_it_holds_only_for_the_right_value(claim, right, wrong, found):
    assert observed(claim % right) == []
    assert observed(claim % wrong) == [found]


@pytest.mark.parametrize(
    ("claim", "words"),
    [
        ("low: {usage: {cpu: 1}}", "unknown expectation 'usage'"),
        ("low: {conditions: {Evicted: Preemted}}", "did you mean 'Preempted'"),
        ("low: {conditions: {Admitted: Yes sir}}", "expected true or false"),
        ("ClusterQueue/main: admitted", "expected a mapping"),
        ("ClusterQueue/mian: {usage: {cpu: 1}}", "did you mean 'main'"),
        ("ClusterQueue/main: {usage: {spot: {cpu: 1}}}", "unknown resourceflavor"),
    ],
)
def test_a_mistake_is_named(claim, words):
    with pytest.raises(InputError, match=words):
        plan_of(claim)


def test_only_asking_about_a_queue_makes_a_trace_stale():
    assert plan_of("low: pending").digest == plan_of("low: {priority: 1}").digest
    assert plan_of("low: pending").digest != plan_of("ClusterQueue/main: {usage: {cpu: 1}}").digest
