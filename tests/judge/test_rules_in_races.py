"""In a race, a rule blames what is wrong in every order of the step's writes, and nothing else."""

from dataclasses import replace

import pytest

from placecheck.model.races import at_pace
from placecheck.model.steps import Pace

A, B = "{submit: {job: a, required: host}}", "{submit: {job: b, required: host}}"
SHARED_QUOTA = "{queues: {main: {quota: {cpu: 2}}}}"


def raced(play, *verbs, before=(), **fields):
    """The verbs have come one after another, and are judged as one race."""
    race = play(*before, f"together: [{', '.join(verbs)}]", **fields)
    return race.but(after=play(*before, *verbs, **fields).after, step=at_pace(race.transition.step, Pace.IN_TURN))


@pytest.mark.parametrize("beside", [(), ("{editNode: {d: {cpu: 0}}}",), ("{editNode: {a: {labels: {new: x}}}}",)])
def test_two_gangs_in_the_same_room_break_capacity(play, beside):
    scene = raced(play, A, B, *beside)
    assert scene.weights("capacity") == []
    patch = {"status": {"admission": scene.after.objects.of("Workload")[0]["status"]["admission"]}}
    assert scene.patched("Workload", patch).weights("capacity") == ["broken", "broken"]


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        ("{editNode: {a: {cpu: 0}}}", "capacity"),
        ("{cordon: a}", "eligible-node"),
        ("{editNode: {b: {labels: {rack: r2}}}}", "required-domain"),
        ("{editQueue: {main: {quota: {cpu: 1}}}}", "quota"),
    ],
)
def test_a_change_that_may_have_come_after_the_decision_is_a_note(play, change, rule):
    scene = raced(play, "{submit: {job: a, pods: 2, required: rack}}", change, kueue=SHARED_QUOTA)
    assert set(scene.weights(rule)) == {"note"}
    assert set(scene.but(step=replace(scene.transition.step, race=None)).weights(rule)) == {"broken"}


def test_more_than_either_quota_breaks_the_rule(play):
    large, lowered = "{submit: {job: a, pods: 3}}", "{editQueue: {main: {quota: {cpu: 1}}}}"
    admitted = raced(play, large, lowered, kueue="{queues: {main: {quota: {cpu: 3}}}}")
    assert admitted.weights("quota") == ["note"]
    assert admitted.but(before=raced(play, large, lowered, kueue=SHARED_QUOTA).transition.before).weights("quota") == [
        "broken"
    ]


def test_room_that_may_have_come_later_does_not_break_the_preferred_level(play):
    spread = "{submit: {job: a, pods: 2, preferred: rack}}"
    scene = raced(play, spread, "{uncordon: b}", before=["cordon: [b, d]"])
    assert scene.weights("preferred-level") == ["note"]


def test_a_preemptor_that_is_deleted_in_the_race_had_the_right(play):
    before = ["submit: {job: low, pods: 4}", "submit: {job: high, pods: 4, priority: 1}"]
    scene = raced(play, "{editQueue: {main: {preempt: LowerPriority}}}", "{delete: high}", before=before)
    assert scene.after.gang("low").evictions == {"Preempted": 1}
    assert scene.weights("allowed-victims") == []
