"""`capacity`, `eligible-node` and `survivors-stay`."""

import pytest

TWO = "submit: {job: j, pods: 2, required: rack}"
TAINT = {"key": "repair", "effect": "NoSchedule"}
UNFIT = [
    ({"cordoned": True}, "a is cordoned"),
    ({"ready": False}, "a is not ready"),
    ({"taints": [TAINT]}, "a has the untolerated taint repair:NoSchedule"),
]


class TestCapacity:
    def test_an_exact_fit_holds_and_one_more_breaks(self, play):
        scene = play(TWO)
        assert scene.findings() == []
        (finding,) = scene.moved("j", a=2).findings("capacity")
        assert (finding.weight, finding.message) == ("broken", "a is overfilled with cpu")
        assert (finding.wanted, finding.observed) == ("at most 1", "2 placed")

    def test_pod_slots_count(self, play):
        scene = play(TWO, nodes="{r1/a: {cpu: 8, pods: 1}, r1/b: {}}").moved("j", a=2)
        assert [each.message for each in scene.findings("capacity")] == ["a is overfilled with pods"]

    def test_only_the_newcomer_is_blamed(self, play):
        scene = play(TWO, "submit: {job: k, pods: 1}").moved("k", a=1)
        assert [each.gang.name for each in scene.findings("capacity")] == ["k"]

    def test_an_unmanaged_pod_counts_if_it_was_there_first(self, play):
        scene = play("submit: {job: j, pods: 1}", nodes="{r1/a: {used: {cpu: 1}}, r1/b: {}}").moved("j", a=1)
        assert scene.weights("capacity") == ["broken"]
        assert scene.as_dump().weights("capacity") == ["note"]

    def test_an_unmanaged_pod_that_comes_later_is_nobodys_fault(self, play):
        assert play(TWO, "startPod: {pod: p, node: a, resources: {cpu: 1}}").findings() == []

    def test_an_unmanaged_pod_of_the_same_step_may_have_come_later(self, play):
        scene = play("submit: {job: j, pods: 1}", nodes="{r1/a: {used: {cpu: 1}}, r1/b: {}}").moved("j", a=1)
        assert scene.but(before=play("wait: 1").after).weights("capacity") == ["note"]

    def test_the_room_of_a_pod_that_has_succeeded_may_be_reused(self, play):
        scene = play(TWO, "finish: j/main/0", "submit: {job: k, pods: 1}")
        assert scene.moved("k", a=1).weights("capacity") == []
        assert scene.moved("k", b=1).weights("capacity") == ["broken"]

    def test_without_hosts_a_leaf_is_the_sum_of_its_usable_nodes(self, play):
        scene = play("submit: {job: j, pods: 1, resources: {cpu: 2}}", kueue="{topology: [rack]}")
        assert scene.pod_set("j").placement.domains == ((("r1",), 1),)
        assert scene.weights("capacity") == []
        assert scene.moved("j", r1=2).weights("capacity") == ["broken"]
        assert scene.with_node("a", cordoned=True).weights("capacity") == ["broken"]
        assert scene.with_node("a", cordoned=True).as_dump().weights("capacity") == []

    def test_an_overfilled_node_that_is_out_of_use_takes_nothing_from_its_leaf(self, play):
        nodes = "{r1/a: {used: {cpu: 5}, ready: false}, r1/b: {}}"
        scene = play("submit: {job: j, pods: 1}", nodes=nodes, kueue="{topology: [rack]}")
        assert scene.pod_set("j").placement.domains == ((("r1",), 1),)
        assert scene.weights("capacity") == []
        assert scene.moved("j", r1=2).weights("capacity") == ["broken"]

    def test_flavors_that_overlap_share_their_hosts(self, play):
        kueue = "{flavors: {x: {}, z: {}}, queues: {p: {flavors: [x]}, q: {flavors: [z]}}}"
        scene = play("submit: {job: j, pods: 1, queue: p}", "submit: {job: k, pods: 1, queue: q}", kueue=kueue)
        assert scene.moved("k", a=1).weights("capacity") == ["broken"]

    def test_in_a_dump_a_device_may_have_failed_since(self, play):
        scene = play("submit: {job: j, pods: 1, resources: {nvidia.com/gpu: 8}}", nodes="{r1/a: {nvidia.com/gpu: 8}}")
        fewer = {"nvidia.com/gpu": "7"}
        failed = scene.patched("Node", {"status": {"allocatable": fewer}})
        assert failed.as_dump().weights("capacity") == ["note"]
        assert failed.weights("capacity") == ["broken"]
        assert failed.patched("Node", {"status": {"capacity": fewer}}).as_dump().weights("capacity") == ["broken"]


class TestEligibleNode:
    @pytest.mark.parametrize(("change", "message"), UNFIT)
    def test_an_unfit_node_breaks_it_but_in_a_dump_is_a_note(self, play, change, message):
        scene = play(TWO).with_node("a", **change)
        assert [(each.weight, each.message) for each in scene.findings("eligible-node")] == [("broken", message)]
        assert scene.as_dump().weights("eligible-node") == ["note"]

    def test_a_node_that_does_not_exist(self, play):
        scene = play(TWO).without_node("a")
        assert scene.weights("eligible-node") == ["broken"]
        assert scene.as_dump().weights("eligible-node") == ["note"]

    @pytest.mark.parametrize("wish", ["nodeSelector: {pool: gpu}", "affinity: {pool: [gpu]}"])
    def test_labels_that_do_not_suit_break_it_in_a_dump_too_unless_a_pod_is_bound(self, play, wish):
        scene = play(f"submit: {{job: j, pods: 1, {wish}}}", nodes="{r1/a: {labels: {pool: gpu}}, r1/b: {}}")
        wrong = scene.moved("j", b=1)
        assert wrong.weights("eligible-node") == wrong.as_dump().weights("eligible-node") == ["broken"]
        assert wrong.sent("j", "b").as_dump().weights("eligible-node") == ["note"]

    def test_a_node_of_another_flavor(self, play):
        nodes, kueue = "{r1/a: {labels: {pool: gpu}}, r1/b: {}}", "{flavors: {gpu: {nodes: {pool: gpu}}}}"
        scene = play("submit: {job: j, pods: 1}", nodes=nodes, kueue=kueue).moved("j", b=1)
        assert scene.weights("eligible-node") == scene.as_dump().weights("eligible-node") == ["broken"]

    def test_the_pods_and_the_flavors_tolerations_count(self, play):
        own = play("submit: {job: j, pods: 2, required: rack, tolerations: repair}")
        flavors = play(TWO, kueue="{flavors: {tas: {tolerations: repair}}}")
        assert [each.with_node("a", taints=[TAINT]).weights("eligible-node") for each in (own, flavors)] == [[], []]

    def test_a_cordon_after_admission_is_nobodys_fault(self, play):
        assert play(TWO, "cordon: a").findings() == []

    def test_of_nodes_lost_together_one_may_have_been_used_in_between(self, play):
        scene = play(TWO).with_node("a", ready=False).with_node("d", ready=False)
        assert scene.weights("eligible-node") == ["note"]

    def test_without_hosts_taints_are_not_judged_but_readiness_is(self, play):
        scene = play("submit: {job: j, pods: 1}", nodes="{r1/a: {}}", kueue="{topology: [rack]}")
        assert scene.with_node("a", taints=[TAINT]).weights("eligible-node") == []
        assert scene.with_node("a", ready=False).weights("eligible-node") == ["broken"]


class TestSurvivorsStay:
    NODES = "{r1/a: {}, r1/b: {}, r1/c: {}, r1/d: {}}"

    def test_a_replacement_moves_only_the_lost_pod(self, play):
        scene = play(TWO, "removeNode: b", nodes=self.NODES)
        assert scene.pod_set("j").placement.slots() == [("a",), ("c",)]
        assert scene.findings() == []
        (finding,) = scene.moved("j", c=1, d=1).findings("survivors-stay")
        assert (finding.weight, finding.message) == ("broken", "its pods were moved off a, which is healthy")

    @pytest.mark.parametrize("change", [change for change, _ in UNFIT])
    def test_a_node_that_is_unfit_may_be_left(self, play, change):
        scene = play(TWO, "wait: 1", nodes=self.NODES).moved("j", b=1, c=1)
        assert scene.weights("survivors-stay") == ["broken"]
        assert scene.with_node("a", **change).weights("survivors-stay") == []

    @pytest.mark.parametrize(("beside", "weights"), [("a", []), ("b", ["broken"])])
    def test_a_tolerated_taint_may_be_left_with_a_pod_set_that_it_drives_out(self, play, beside, weights):
        sets = f"{{x: {{tolerations: repair, affinity: {{host: [a, c]}}}}, y: {{affinity: {{host: [{beside}]}}}}}}"
        nodes = "{r1/a: {cpu: 2}, r1/b: {cpu: 2}, r1/c: {cpu: 9}}"
        scene = play(f"submit: {{workload: j, required: rack, podSets: {sets}}}", "wait: 1", nodes=nodes)
        assert scene.moved("j/x", c=1).with_node("a", taints=[TAINT]).weights("survivors-stay") == weights

    def test_a_node_may_be_left_as_it_recovers(self, play):
        scene = play(TWO, "failNode: a", "recoverNode: a", nodes=self.NODES)
        assert scene.moved("j", b=1, c=1).weights("survivors-stay") == []

    def test_a_fresh_admission_or_a_smaller_pod_set_is_free_to_move(self, play):
        scene = play(TWO, "wait: 1", nodes=self.NODES)
        assert scene.moved("j", c=1, d=1).with_gang("j", admission="next").weights("survivors-stay") == []
        assert scene.moved("j", a=1).with_pod_set("j", count=1).weights("survivors-stay") == []
