"""Admission fair sharing over time, and where the reference doubts its order."""

import pytest

from placecheck.errors import InputError

HOURLY = "usageHalfLifeTime: 168h, usageSamplingInterval: 1h"
CLOSE = "which is not known that closely"


def contest(history, config=HOURLY):
    """After these steps one job of alice's waits, and then one of bob's, for room that only one can have."""
    steps = [
        *history,
        "submit: {job: filler, pods: 9}",
        "submit: {job: alices, pods: 9, queue: alice}",
        "submit: {job: bobs, pods: 9, queue: bob}",
        "delete: filler",
    ]
    queues = "{main: {quota: {cpu: 9}, byUsage: true, localQueues: {alice: {}, bob: {}}}}"
    return f"""
        pods: false
        kueue: {{config: {{admissionFairSharing: {{{config}}}}}, queues: {queues}}}
        steps: [{", ".join(f"{{{step}}}" for step in steps)}]
    """


def ran(user, cpus, seconds=0):
    job = f"{{job: {user}{cpus}, queue: {user}, resources: {{cpu: {cpus}}}}}"
    return [f"submit: {job}", *([f"wait: {seconds}"] if seconds else []), f"delete: {user}{cpus}"]


@pytest.fixture
def winner(predict):
    def play(*arguments):
        seen = predict(contest(*arguments).replace("pods: 9", "resources: {cpu: 9}"))
        (name,) = (name for name in ("alices", "bobs") if seen.gang(name).state == "admitted")
        return name, [doubt for doubt in seen.doubts if CLOSE in doubt]

    return play


def test_a_clear_difference_is_no_doubt(winner):
    assert winner([*ran("alice", 2), *ran("bob", 1)]) == ("bobs", [])


def test_those_that_have_used_nothing_go_by_age(winner):
    assert winner([]) == ("alices", [])


def test_equal_penalties_leave_the_order_to_the_clock(winner):
    assert winner([*ran("alice", 2), *ran("bob", 2)])[1]


def test_without_a_half_life_nothing_is_counted(winner):
    assert winner(ran("alice", 2), "usageSamplingInterval: 1h") == ("alices", [])


def test_usage_grows_while_a_job_runs_and_halves_after_it(winner):
    config = "usageHalfLifeTime: 100s, usageSamplingInterval: 1s"
    # After one half-life alice has 4 of her 8, and bob 1.5 of his 3. Hers halves while he runs, and is then 2.
    assert winner([*ran("alice", 8, 100), *ran("bob", 3, 100)], config)[0] == "bobs"
    assert winner([*ran("alice", 8, 100), "wait: 100", *ran("bob", 3, 100)], config)[0] == "alices"


def test_after_a_restart_the_history_is_only_as_good_as_the_last_sample(winner):
    name, doubts = winner([*ran("alice", 2), "restart: scheduler"])
    assert (name, bool(doubts)) == ("bobs", True)


@pytest.mark.parametrize(
    ("section", "message"),
    [
        ("config: {admissionFairSharing: {usageHalfLifeTime: 7d}}", "is not a duration"),
        ("config: {admissionFairSharing: {resourceWeights: {cpu: -1}}}", "a number that is not negative"),
        ("config: {admissionFairSharing: {resourceWeights: {cpu: 500m}}}", "a number that is not negative"),
        ("queues: {main: {weight: 1n}}", "a weight is 0, or more than 1n"),
        ("queues: {main: {localQueues: {other: {}}}, other: {}}", "the queue other has a LocalQueue of this name"),
    ],
)
def test_a_mistake_is_named(predict, section, message):
    with pytest.raises(InputError, match=message):
        predict(f"kueue: {{{section}}}\nsteps: [{{submit: {{job: train}}}}]")
