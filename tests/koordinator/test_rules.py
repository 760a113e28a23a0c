"""Koordinator's own rules, and the shared ones on what its observer reads."""

import sys
from pathlib import Path

import pytest

from placecheck.systems.koordinator.system import Koordinator

HINTED = "submit: {pod: p, hint: {preferredNodeNames: [c, b]}}"
FOUR_IN_R1 = "{r1/a: {}, r1/b: {}, r1/c: {}, r1/d: {}, r2/e: {}, r2/f: {}}"


def broken(*rules):
    return {(rule, "broken") for rule in rules}


def group(wish=""):
    return [f"submit: {{job: {own}, pods: 2, gang: {{with: {other}}}, {wish}}}" for own, other in ("xz", "zx")]


@pytest.mark.parametrize("rule", Koordinator.rules, ids=lambda rule: rule.name)
def test_every_rule_cites_its_promise_and_is_in_the_manual(rule):
    assert "https://github.com/koordinator-sh/koordinator/blob/v1.8.0/" in sys.modules[rule.judge.__module__].__doc__
    page = Path(__file__).parents[2] / "docs/systems/koordinator/overview.md"
    assert f"| `{rule.name}` |" in page.read_text(encoding="utf-8")


class TestHintOrder:
    @pytest.mark.parametrize("node", ["b", "a"], ids=["second choice", "no choice"])
    def test_a_first_choice_with_room_is_passed_over(self, play, node):
        scene = play(HINTED)
        assert (scene.nodes, scene.findings()) == ({"p": "c"}, [])
        (finding,) = scene.sent({"p": node}).findings()
        assert (finding.check, finding.weight, finding.wanted, finding.observed) == ("hint-order", "broken", "c", node)

    @pytest.mark.parametrize(
        "obstacle", ["submit: {pod: q, hint: {nodeNames: [c]}}", "cordon: c", "taint: {c: 'busy:NoSchedule'}"]
    )
    def test_a_first_choice_that_cannot_take_it_is_skipped(self, play, obstacle):
        scene = play(obstacle, HINTED)
        assert (scene.nodes["p"], scene.findings()) == ("b", [])
        assert [each.wanted for each in scene.sent({"p": "a"}).findings()] == ["b"]

    def test_names_beyond_max_hint_nodes_do_not_count(self, play):
        assert play("cordon: c", HINTED, section="{maxHintNodes: 1}").sent({"p": "a"}).findings() == []

    def test_nothing_counts_without_the_plugin(self, play):
        assert play(HINTED, section="{hints: false}").sent({"p": "a"}).findings() == []

    def test_a_plan_overrides_a_hint(self, play):
        scene = play("submit: {job: j, pods: 2, required: rack, hint: {preferredNodeNames: [c]}}")
        assert (scene.nodes, scene.findings()) == ({"j-0": "a", "j-1": "b"}, [])

    def test_a_step_that_frees_room_is_not_judged(self, play):
        scene = play("submit: {job: j, pods: 4}", HINTED, "delete: j")
        assert scene.sent({"p": "a"}).findings() == []

    def test_a_pod_is_judged_only_when_it_is_bound(self, play):
        scene = play("cordon: c", HINTED, "uncordon: c", "wait: 1")
        assert (scene.nodes["p"], scene.findings()) == ("b", [])


class TestWholeGroup:
    def test_one_gang_is_bound_without_the_other(self, play):
        scene = play(*group())
        assert (all(scene.nodes.values()), scene.findings()) == (True, [])
        (finding,) = scene.sent({"z-0": None, "z-1": None}).findings("whole-group")
        assert (finding.weight, finding.gang.name, finding.observed) == ("broken", "x", "default/x: 2\ndefault/z: 0")

    def test_one_gang_is_bound_before_the_other_exists(self, play):
        scene = play(group()[0])
        assert scene.verdicts() == {("needless-refusal", "note")}
        assert scene.sent({"x-0": "a", "x-1": "b"}).verdicts() == broken("whole-group")

    def test_a_gang_may_outlive_its_partner(self, play):
        assert play(*group(), "delete: z").findings() == []


class TestGroupGathered:
    def test_each_gang_is_in_one_rack_but_not_the_same(self, play):
        scene = play(*group("required: rack"), nodes=FOUR_IN_R1)
        assert (set(scene.nodes.values()), scene.findings()) == (set("abcd"), [])
        (finding,) = scene.sent({"z-0": "e", "z-1": "f"}).findings()
        assert (finding.check, finding.weight) == ("group-gathered", "broken")
        assert finding.message == "its group must gather in one rack, and is spread over 2"

    def test_a_preference_may_be_missed(self, play):
        scene = play(*group("preferred: rack"))
        assert (set(scene.nodes.values()), scene.findings()) == (set("abcd"), [])

    def test_multiples_are_of_the_whole_group(self, play):
        scene = play(*group("required: rack, slices: {host: 2}"), nodes=FOUR_IN_R1, cpu=2)
        assert scene.sent({"x-0": "a", "z-0": "a", "x-1": "b", "z-1": "b"}).findings() == []
        (finding,) = scene.sent({"x-0": "a", "x-1": "a", "z-0": "b", "z-1": "c"}).findings()
        assert (finding.check, finding.message) == ("group-gathered", "a host holds no multiple of 2 of its group")


class TestNoStraggler:
    def test_a_pod_beyond_the_minimum_waits_beside_room(self, play):
        scene = play("submit: {job: j, pods: 3, minPods: 2}")
        assert (all(scene.nodes.values()), scene.findings()) == (True, [])
        (finding,) = scene.sent({"j-2": None}).findings()
        assert (finding.check, finding.weight) == ("no-straggler", "broken")
        assert finding.wanted.startswith("j-2 bound, such as to ")

    def test_it_may_wait_for_room(self, play):
        scene = play("submit: {job: j, pods: 5, minPods: 2}")
        assert (list(scene.nodes.values()).count(None), scene.findings()) == (1, [])

    def test_another_policy_is_not_judged(self, play):
        scene = play("submit: {job: j, pods: 3, minPods: 2, gang: {matchPolicy: only-waiting}}")
        assert scene.sent({"j-0": "a", "j-1": "b", "j-2": None}).findings() == []

    def test_a_whole_role_beyond_the_minimum_is_a_straggler_and_no_broken_gang(self, play):
        scene = play("submit: {pytorchjob: t, workers: 2, gang: {minAvailable: 2}}")
        assert scene.sent({"t-master-0": None}).verdicts() == broken("no-straggler")


class TestSharedRules:
    TWO = "submit: {job: j, pods: 2, required: rack}"

    @pytest.mark.parametrize(
        ("nodes", "rule"),
        [
            ({"j-1": None}, "whole-gang"),
            ({"j-1": "c"}, "required-domain"),
            ({"j-1": "a"}, "capacity"),
            ({"j-0": None, "j-1": None}, "needless-refusal"),
        ],
    )
    def test_each_fault_has_its_rule(self, play, nodes, rule):
        scene = play(self.TWO)
        assert (scene.nodes, scene.findings()) == ({"j-0": "a", "j-1": "b"}, [])
        assert scene.sent(nodes).verdicts() == broken(rule)

    def test_a_role_is_left_out_of_its_gang(self, play):
        scene = play("submit: {pytorchjob: t, workers: 2}")
        assert scene.sent({"t-master-0": None}).verdicts() == broken("whole-gang")

    def test_node_names_bind_like_an_affinity(self, play):
        scene = play("submit: {pod: p, hint: {nodeNames: [c]}}")
        assert (scene.verdicts(), scene.sent({"p": "a"}).verdicts()) == (set(), broken("eligible-node"))

    def test_a_preferred_rack_that_has_room(self, play):
        scene = play("submit: {job: j, pods: 2, preferred: rack}")
        assert scene.sent({"j-1": "c"}).verdicts() == broken("preferred-level")

    def test_a_multiple(self, play):
        scene = play("submit: {job: j, pods: 2, required: rack, slices: {host: 2}}", cpu=2)
        assert (scene.verdicts(), scene.sent({"j-1": "b"}).verdicts()) == (set(), broken("slices"))

    def test_a_gang_that_fits_in_no_rack_may_wait(self, play):
        scene = play("submit: {job: j, pods: 3, required: rack}")
        assert (any(scene.nodes.values()), scene.findings()) == (False, [])

    def test_a_gang_below_its_minimum_may_wait(self, play):
        (finding,) = play("submit: {job: j, pods: 2, gang: {minAvailable: 3}}").findings()
        assert (finding.check, finding.weight) == ("needless-refusal", "note")
        assert finding.message.endswith("has 2 of its minimum of 3 pods")

    def test_a_pod_that_is_never_answered(self, play):
        scene = play("submit: {job: j, pods: 1, resources: {cpu: 9}}")
        assert scene.patched("j-0", {"status": {"conditions": None}}).verdicts() == broken("no-verdict")

    def test_a_replacement_is_promised_no_rack(self, play):
        scene = play(self.TWO, "cordon: b", "drain: b")
        assert (scene.nodes["j-1"] in "cd", scene.verdicts("required-domain")) == (True, set())
