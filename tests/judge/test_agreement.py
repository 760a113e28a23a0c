import pytest

from placecheck.judge.agreement import disagreements

TWO = "submit: {job: j, pods: 2, required: rack}"
CHANGES = {
    "verdict": lambda scene: scene.refused("j"),
    "count of evictions": lambda scene: scene.with_gang("j", evictions={"Preempted": 1}),
    "list of pod sets": lambda scene: scene.with_pod_set("j", name="other"),
    "count": lambda scene: scene.with_pod_set("j", count=1),
    "choice of flavors": lambda scene: scene.with_pod_set("j", flavors={"cpu": "spot"}),
    "placement": lambda scene: scene.moved("j", b=1, a=1),
    "number of gated pods": lambda scene: scene.with_pod("j", 0, gated=True),
    "number of unbound pods": lambda scene: scene.with_pod("j", 0, node=None),
    "order of ranks": lambda scene: scene.sent("j", "ba"),
}


def differences(predicted, observed):
    return [each.message for each in disagreements(predicted.after, observed.after)]


@pytest.mark.parametrize("aspect", CHANGES)
def test_the_first_difference_is_named(play, aspect):
    scene = play(TWO)
    assert differences(scene, CHANGES[aspect](scene)) == [f"its {aspect} differs from the reference's"]


def test_a_gang_that_only_one_side_has(play):
    scene = play(TWO)
    empty = scene.with_after(gangs={})
    assert differences(scene, empty) == differences(empty, scene) == ["its verdict differs from the reference's"]


def test_wording_and_identity_are_not_compared(play):
    scene = play("submit: {job: j, pods: 9}")
    assert differences(scene, scene.with_gang("j", reasons=(), admission="other")) == []


def test_what_the_reference_leaves_to_chance_is_not_compared(play):
    scene = play(TWO)
    assert differences(scene.with_pod_set("j", ranks_by_chance=True), scene.sent("j", "ba")) == []


def test_binding_is_not_compared_where_kube_scheduler_has_reasons_of_its_own(play):
    volume = "{name: data, persistentVolumeClaim: {claimName: data}}"
    scene = play(f"submit: {{job: j, pods: 2, required: rack, spec: {{volumes: [{volume}]}}}}")
    assert differences(scene, scene.with_pod("j", 0, node=None)) == []
