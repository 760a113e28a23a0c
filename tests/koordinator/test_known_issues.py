"""Each shipped known issue shows on the real scheduler, and excuses only its own shape of input."""

import pytest

from placecheck.judge.known_issues import read_issue_file
from placecheck.model.registry import system_named
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plans
from placecheck_scenarios import SUITE

ISSUES = read_issue_file(system_named("koordinator").known_issues).issues
TWINS = {"levels": "[block, rack, host]", "nodes": "{b1/r1/a: {}, b1/r1/b: {}, b2/r1/c: {}}"}


def excuses(scene):
    return {(each.check, each.known_issue) for each in scene.findings() if each.weight == "broken"}


@pytest.mark.parametrize(("issue", "scenario"), [(issue.id, each) for issue in ISSUES for each in issue.reproducers])
def test_the_real_scheduler_fails_its_reproducer(issue, scenario):
    path = next(SUITE.rglob(f"{scenario}.scenario.yaml"))
    (plan,) = (each for each in load_plans(path) if each.system == "koordinator")
    result = Runner(options_from({"target": "trace"})).run(plan)
    assert (result.outcome, list(result.known_issues)) == ("known issue", [issue])
    assert Runner(options_from({"target": "trace", "no_shipped_issues": True})).run(plan).outcome == "failed"


class TestRanksByName:
    def test_twelve_pods(self, play):
        scene = play("submit: {job: j, pods: 12, unconstrained: true}", cpu=3)
        assert excuses(scene) == {("rank-order", "koordinator-ranks-by-name")}

    def test_not_ten(self, play):
        scene = play("submit: {job: j, pods: 10, unconstrained: true}", cpu=3)
        swapped = scene.sent({"j-1": scene.nodes["j-8"], "j-8": scene.nodes["j-1"]})
        assert (excuses(scene), excuses(swapped)) == (set(), {("rank-order", None)})

    def test_no_other_rule(self, play):
        scene = play("submit: {job: j, pods: 12, required: rack}", cpu=6)
        assert ("required-domain", None) in excuses(scene.sent({"j-9": "c"}))


class TestMergedDomains:
    TWO = "submit: {job: j, pods: 2, required: rack}"

    def test_racks_of_one_name(self, play):
        scene = play(self.TWO, **TWINS).sent({"j-0": "a", "j-1": "c"})
        assert excuses(scene) == {("required-domain", "koordinator-merged-domains")}

    def test_not_racks_of_different_names(self, play):
        scene = play(self.TWO, levels=TWINS["levels"], nodes=TWINS["nodes"].replace("b2/r1", "b2/r2"))
        assert excuses(scene.sent({"j-1": "c"})) == {("required-domain", None)}

    def test_no_other_rule(self, play):
        assert excuses(play(self.TWO, **TWINS).sent({"j-0": "a", "j-1": "a"})) == {("capacity", None)}

    def test_not_a_gang_that_asks_for_no_topology(self, play):
        scene = play(self.TWO, "delete: j", "submit: {job: k, pods: 2}", **TWINS)
        assert excuses(scene.sent({"k-0": None, "k-1": None})) == {("needless-refusal", None)}

    def test_not_a_gang_that_is_split_over_racks_of_different_names(self, play):
        scene = play(self.TWO, levels=TWINS["levels"], nodes="{b1/r1/a: {}, b2/r1/b: {}, b3/r2/c: {}, b3/r3/d: {}}")
        assert excuses(scene.sent({"j-0": "c", "j-1": "d"})) == {("required-domain", None)}


class TestStrandedPods:
    def test_a_gang_beyond_its_minimum(self, play):
        scene = play("submit: {job: j, pods: 3, minPods: 2}")
        assert excuses(scene.sent({"j-2": None})) == {("no-straggler", "koordinator-stranded-pods")}

    def test_not_pods_without_a_gang(self, play):
        scene = play("submit: {job: j, pods: 3, gang: false}")
        assert excuses(scene.sent({"j-2": None})) == {("no-straggler", None)}

    def test_not_a_gang_that_is_bound_below_its_minimum(self, play):
        scene = play("submit: {job: j, pods: 3, minPods: 2}")
        assert excuses(scene.sent({"j-1": None, "j-2": None})) == {("whole-gang", None)}
