"""What a Workload's queue and its checks are expected to be."""

import pytest

from placecheck.errors import FieldError
from placecheck.model.findings import Weight

KUEUE = {
    "checks": {"gate": "provisioning", "idle": "provisioning"},
    "queues": {"main": {"checks": "gate"}, "other": {}},
}


@pytest.fixture
def expecting(plan_of):
    return lambda stated: plan_of(f"{{submit: {{job: train}}, expect: {{train: {stated}}}}}", kueue=KUEUE)


@pytest.mark.parametrize(
    ("stated", "observed"),
    [
        ("{queue: main}", []),
        ("{queue: other}", ["queue main"]),
        ("{checks: {gate: Pending}}", []),
        ("{checks: {gate: Ready}}", ["gate: Pending"]),
        ("{checks: {gate: {message: ''}}}", []),
        ("{checks: {gate: {message: Error}}}", ["gate: no message"]),
        ("{checks: {idle: Pending}}", ["no such check in its Workload"]),
    ],
)
def test_a_wrong_statement_fails_and_says_what_is_there(expecting, run, stated, observed):
    result = run(expecting(stated))
    assert result.outcome == ("failed" if observed else "passed")
    assert [each.observed for each in result.weighing(Weight.BROKEN)] == observed


@pytest.mark.parametrize(
    ("stated", "words"),
    [
        ("{queue: mian}", "did you mean 'main'"),
        ("{checks: {gaet: Ready}}", "did you mean 'gate'"),
        ("{checks: {gate: {}}}", "this expects nothing"),
    ],
)
def test_mistakes_are_named(expecting, stated, words):
    with pytest.raises(FieldError, match=words):
        expecting(stated)
