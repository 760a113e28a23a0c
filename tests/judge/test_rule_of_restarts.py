"""The rule survives-restart."""

import pytest

from placecheck.model.observation import State

RULE = "survives-restart"
TRAIN = "submit: {job: train, pods: 2, required: rack}"


@pytest.fixture
def restarted(play):
    return play(TRAIN, "restart: scheduler")


def messages(scene):
    return [each.message for each in scene.findings(RULE)]


def test_it_holds_if_nothing_changes(restarted):
    assert restarted.findings() == []


def test_a_placement_must_not_move(restarted):
    assert messages(restarted.moved("train", c=1, d=1)) == ["a restart has changed what it holds"]


def test_nor_may_its_slots_change_order(restarted):
    assert messages(restarted.moved("train", b=1, a=1)) == ["a restart has changed what it holds"]


@pytest.mark.parametrize("state", [State.PENDING, State.RESERVED, State.FINISHED])
def test_an_admission_must_not_be_lost(restarted, state):
    assert messages(restarted.with_gang("train", state=state)) == ["it has lost its admission in a restart"]


def test_a_gang_must_not_vanish(restarted):
    assert messages(restarted.with_after(gangs={})) == ["it has lost its admission in a restart"]


def test_coming_back_to_the_same_place_is_not_enough(restarted):
    again = restarted.with_gang("train", admission="other", evictions={"NodeFailures": 1})
    assert messages(again) == ["it was admitted afresh in a restart"]


def test_a_reservation_must_not_be_lost(play):
    scene = play(TRAIN, "restart: scheduler", kueue="{checks: {c: plain}, queues: {main: {checks: c}}}")
    assert (messages(scene), len(messages(scene.refused("train")))) == ([], 1)


@pytest.mark.parametrize("reason", ["Preempted", "PodsReadyTimeout"])
def test_an_eviction_that_may_be_due_is_left_to_other_rules(restarted, reason):
    assert messages(restarted.refused("train").with_gang("train", evictions={reason: 1})) == []


@pytest.mark.parametrize("meanwhile", [["finish: train"], ["delete: train"], ["failNode: a", "drain: a"]])
def test_what_was_missed_may_be_made_up_for(play, meanwhile):
    scene = play(TRAIN, "stop: scheduler", *meanwhile, "start: scheduler")
    assert scene.after.gang("train") != scene.transition.before.gang("train")
    assert messages(scene) == []


def test_other_gates_make_it_a_note(play):
    scene = play(TRAIN, "restart: {gates: {TASBalancedPlacement: true}}")
    assert scene.refused("train").weights(RULE) == ["note"]


def test_other_steps_are_not_its_concern(play):
    assert messages(play(TRAIN, "wait: 1").refused("train")) == []
