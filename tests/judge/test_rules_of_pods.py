"""`rank-order` and `pods-match`."""

import pytest

from placecheck.model.observation import State

FOUR = "submit: {job: j, pods: 4, preferred: rack}"
TWO = "submit: {job: j, pods: 2, required: rack}"
WAITING = {"gated": True, "selector": {}, "node": None}


class TestRankOrder:
    def test_ranks_off_their_slots(self, play):
        scene = play(FOUR)
        assert scene.findings() == []
        (finding,) = scene.sent("j", "abdc").findings("rank-order")
        assert (finding.weight, finding.message) == ("broken", "2 of 4 ranks are off their slots, starting with rank 2")

    def test_slots_that_leave_a_rack_and_come_back(self, play):
        (finding,) = play(FOUR).moved("j", a=1, c=1, b=1, d=1).sent("j", "acbd").findings("rank-order")
        assert (finding.weight, finding.message) == ("broken", "the ranks in r1 are not consecutive")

    def test_workers_beside_a_launcher_count_from_one(self, play):
        scene = play("submit: {mpijob: j, workers: 3, runLauncherAsWorker: true, preferred: rack}")
        assert ([pod.rank for pod in scene.pod_set("j").pods], scene.findings()) == ([1, 2, 3], [])
        hosts = [leaf[0] for leaf in scene.pod_set("j").placement.slots()]
        assert scene.sent("j", hosts[1:] + hosts[:1]).weights("rank-order") == ["broken"]

    def test_pods_without_ranks_have_no_order(self, play):
        scene = play("submit: {job: j, pods: 4, indexed: false}")
        assert scene.sent("j", "dacb").weights("rank-order") == []

    def test_a_mended_placement_is_not_judged_then_or_later(self, play):
        nodes = "{r1/a: {}, r1/b: {}, r1/c: {}}"
        mended = play(TWO, "removeNode: a", nodes=nodes)
        assert {pod.rank: pod.node for pod in mended.pod_set("j").pods} == {0: "c", 1: "b"}
        assert mended.findings() == play(TWO, "removeNode: a", "kill: j/main/0", nodes=nodes).findings() == []

    def test_pods_that_are_made_again_must_keep_the_order(self, play):
        assert play(FOUR, "kill: j/main").sent("j", "badc").weights("rank-order") == ["broken"]

    @pytest.mark.parametrize(
        ("hosts", "later", "weight"),
        [("dabc", 0, "broken"), ("dabc", 1, "note"), ("dbac", 1, "broken"), ("dbac", 60, "note")],
    )
    def test_in_a_dump_a_younger_pod_may_be_a_replacement(self, play, hosts, later, weight):
        scene = play(FOUR).sent("j", hosts).as_dump()
        for index in range(4):
            scene = scene.with_pod("j", index, created=later if index == 0 else 0)
        assert scene.weights("rank-order") == [weight]

    def test_in_a_dump_a_missing_first_pod_does_not_shift_the_rest(self, play):
        scene = play(FOUR).as_dump()
        assert scene.with_pod_set("j", pods=scene.pod_set("j").pods[1:], first_rank=1).weights("rank-order") == []


class TestPodsMatch:
    @pytest.mark.parametrize(("hosts", "crowded"), [("aa", "a"), ("ac", "c")])
    def test_more_pods_than_places(self, play, hosts, crowded):
        (finding,) = play(TWO).sent("j", hosts).findings("pods-match")
        assert (finding.weight, finding.message) == ("broken", f"{crowded} has more pods than were placed there")

    def test_a_pod_that_escapes_its_placement(self, play):
        (finding,) = play(TWO).with_pod("j", 0, selector={}).findings("pods-match")
        assert (finding.weight, finding.message) == ("broken", "1 pod ungated without being sent to a place")

    def test_a_pod_that_waits_beside_a_free_slot(self, play):
        scene = play(TWO).with_pod("j", 0, **WAITING)
        assert scene.weights("pods-match") == ["broken"]
        assert scene.as_dump().weights("pods-match") == ["not judged"]
        assert scene.moved("j", b=1).weights("pods-match") == []
        assert scene.with_gang("j", mending=True).weights("pods-match") == []
        assert scene.with_gang("j", state=State.RESERVED).weights("pods-match") == []

    def test_another_controllers_gate_is_not_the_schedulers_fault(self, play):
        assert play(TWO).with_pod("j", 0, gated=True, node=None).weights("pods-match") == []

    @pytest.mark.parametrize("change", [{"phase": "Failed"}, {"phase": "Succeeded"}, {"terminating": True}])
    def test_a_pod_on_its_way_out_is_no_surplus(self, play, change):
        assert play(TWO).sent("j", "aa").with_pod("j", 0, **change).weights("pods-match") == []

    def test_a_terminating_pod_may_keep_its_slot(self, play):
        scene = play(TWO).with_pod("j", 0, terminating=True)
        successor = play(TWO).with_pod("j", 0, **WAITING).pod_set("j").pods[0]
        assert scene.with_pod_set("j", pods=(*scene.pod_set("j").pods, successor)).weights("pods-match") == []

    def test_a_pod_may_be_left_behind_on_a_failed_node(self, play):
        scene = play(TWO).moved("j", b=1, c=1)
        assert scene.weights("pods-match") == ["broken"]
        assert scene.with_node("a", taints=[{"key": "k", "effect": "NoSchedule"}]).weights("pods-match") == []
        assert scene.with_pod("j", 0, node=None).without_node("a").weights("pods-match") == []
