"""`fair-victims`, on preemptions that the reference and a real Kueue have made, under other weights and strategies."""

from dataclasses import replace
from pathlib import Path

import pytest
import yaml

import placecheck_scenarios
from placecheck.kube.objects import Objects, merged
from placecheck.model.findings import Transition
from placecheck.model.registry import system_named
from placecheck.model.steps import Settings
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.runner.step_judge import apply_rules
from placecheck.scenario.plan import make_plan

FINAL, INITIAL = "LessThanOrEqualToFinalShare", "LessThanInitialShare"
SHIPPED = Path(placecheck_scenarios.__file__).parent / "kueue" / "fair-sharing"
TREE = """
config: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}}
cohorts: {lab: {quota: {cpu: 4}}, east: {parent: lab}}
queues:
  early: {cohort: east, quota: {cpu: 0}}
  late: {cohort: lab, quota: {cpu: 0}, reclaim: Any}
"""


def weight(value):
    return {"spec": {"fairSharing": {"weight": value}}}


def quota(cpu):
    flavors = [{"name": "tas", "resources": [{"name": "cpu", "nominalQuota": cpu}]}]
    return {"spec": {"resourceGroups": [{"coveredResources": ["cpu"], "flavors": flavors}]}}


def under(scene, *strategies, **gates):
    settings = Settings(gates, {"fairSharing": {"preemptionStrategies": list(strategies)}})
    return scene.but(terms=replace(scene.transition.terms, settings=settings))


@pytest.fixture(scope="module")
def scene(play):
    """Of 4 CPUs, late gets 1, and east goes from 4 to 0."""
    return play("submit: {job: all, pods: 4}", "submit: {job: one, queue: late}", kueue=TREE)


class TestInARun:
    def test_it_holds_by_the_initial_share_and_not_by_the_final(self, scene):
        assert scene.after.gang("all").evictions == {"Preempted": 1}
        assert scene.findings() == under(scene, INITIAL).findings() == []
        (finding,) = under(scene, FINAL).findings("fair-victims")
        assert (finding.weight, finding.gang.name) == ("broken", "all")
        assert finding.observed == "with one, late has a share of 250, and east goes from 1000 to 0"

    @pytest.mark.parametrize(("value", "weights"), [("3999m", []), (4, ["broken"]), (0, [])])
    def test_the_initial_share_must_be_strictly_higher(self, scene, value, weights):
        assert scene.patched("Cohort", weight(value), "east").weights("fair-victims") == weights

    def test_shares_are_compared_where_the_branches_part(self, scene):
        assert scene.patched("ClusterQueue", weight(100), "early").weights("fair-victims") == []

    def test_a_preemptor_of_no_weight_may_not_borrow_at_the_cost_of_others(self, scene):
        assert scene.patched("ClusterQueue", weight(0), "late").weights("fair-victims") == ["broken"]

    def test_a_cohort_that_stays_within_its_quota_is_safe(self, scene):
        (finding,) = scene.patched("Cohort", quota(4), "east").findings("fair-victims")
        assert finding.observed == "east borrowed nothing"

    def test_the_nominal_quota_outranks_the_shares_only_behind_its_gate(self, play):
        section = yaml.safe_load(TREE)
        section["cohorts"]["lab"]["quota"]["nvidia.com/gpu"] = 1
        section["queues"]["late"]["quota"] = {"cpu": 1, "nvidia.com/gpu": 0}
        steps = (
            "submit: {job: gpu, queue: late, resources: {nvidia.com/gpu: 1}}",
            "submit: {job: all, pods: 5}",
            "submit: {job: one, queue: late}",
        )
        section["queues"]["early"]["quota"]["nvidia.com/gpu"] = 0
        kueue = yaml.safe_dump(section)
        scene = play(*steps, kueue=kueue, nodes="{r1/a: {cpu: 9, nvidia.com/gpu: 1}}")
        assert scene.after.gang("all").evictions == {"Preempted": 1}
        assert under(scene, FINAL, INITIAL).weights("fair-victims") == []
        assert under(scene, FINAL, INITIAL, FairSharingPreemptWithinNominal=False).weights("fair-victims") == ["broken"]

    def test_it_says_nothing_without_fair_sharing(self, scene):
        classical = replace(under(scene, FINAL).transition.terms, fair_sharing=False)
        assert scene.but(terms=classical).findings("fair-victims") == []


@pytest.fixture(scope="module")
def moments():
    """What a real Kueue stored, after each step in which two queues evened their shares out."""
    data = yaml.safe_load((SHIPPED / "shares-even-out.scenario.yaml").read_text(encoding="utf-8"))
    result = Runner(options_from({"target": "trace"})).run(make_plan(data, "shares-even-out", SHIPPED))
    return [each.objects for each in result.observations]


class TestInADump:
    @staticmethod
    def audit(objects, name="", patch=None):
        kueue = system_named("kueue")
        patched = Objects(merged(obj, patch) if obj["metadata"]["name"] == name else obj for obj in objects)
        findings = apply_rules(kueue, Transition(kueue.observer(Settings())(patched, ())))
        return {each.gang.name: each.weight for each in findings if each.check == "fair-victims"}

    def test_a_preemption_holds_and_under_another_weight_is_a_note(self, moments):
        assert self.audit(moments[4]) == {}
        assert self.audit(moments[4], "late", weight("100m")) == {"e3": "note"}

    def test_only_the_latest_preemption_of_a_cohort_is_judged(self, moments):
        assert self.audit(moments[5], "late", weight("100m")) == {"e3": "not judged", "e2": "note"}
