"""Known faults that also break `preemption-due`, `eviction-due` or `pods-charged`, as real Kueue v0.19.2 has shown."""

from pathlib import Path

import pytest

from placecheck.model.findings import Weight
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner

TRACES = Path(__file__).with_name("also")


@pytest.mark.parametrize(
    ("scenario", "rule", "issue"),
    [
        ("across", "preemption-due", "kueue-no-retry-across-queues"),
        ("leader-quota", "preemption-due", "kueue-15373"),
        ("limit", "pods-charged", "kueue-15020"),
        ("nothing", "preemption-due", "kueue-requests-nothing"),
        ("simsched", "preemption-due", "kueue-15630"),
        ("simtol", "preemption-due", "kueue-15455"),
        ("vain2", "preemption-due", "kueue-room-held-in-vain"),
    ],
)
def test_its_entry_excuses_that_too(plan_named, scenario, rule, issue):
    result = Runner(options_from({"target": "trace", "traces": TRACES})).run(plan_named(scenario))
    assert [(each.check, each.known_issue) for each in result.weighing(Weight.BROKEN)] == [(rule, issue)]


def test_a_restarted_jobset_that_cannot_be_evicted_is_the_same_fault(plan_named):
    result = Runner(options_from({"target": "trace", "traces": TRACES})).run(plan_named("restart-evict"))
    broken = {(each.check, each.known_issue) for each in result.weighing(Weight.BROKEN)}
    assert broken == {("pods-charged", "kueue-14609"), ("eviction-due", "kueue-14609")}
