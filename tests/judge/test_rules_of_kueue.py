"""`quota`, `allowed-victims` and `well-formed`, and what all rules have in common."""

import sys
from dataclasses import replace
from pathlib import Path

import pytest

from placecheck.judge.rules import SHARED_RULES
from placecheck.kube.objects import Objects, merged
from placecheck.model.findings import Terms
from placecheck.systems.kueue.system import Kueue

TWO = "submit: {job: j, pods: 2, required: rack}"
COHORT = "{queues: {main: {cohort: c, quota: {cpu: 1}}, other: {cohort: c, quota: {cpu: 1}}}}"


def quota(cpu, **limits):
    flavor = {"name": "tas", "resources": [{"name": "cpu", "nominalQuota": cpu, **limits}]}
    return {"spec": {"resourceGroups": [{"coveredResources": ["cpu"], "flavors": [flavor]}]}}


@pytest.mark.parametrize("rule", [*SHARED_RULES, *Kueue.rules], ids=lambda rule: rule.name)
def test_every_rule_cites_its_promise_and_is_in_the_manual(rule):
    assert "https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/" in sys.modules[rule.judge.__module__].__doc__
    assert f"| `{rule.name}` |" in (Path(__file__).parents[2] / "docs/reference/rules.md").read_text(encoding="utf-8")


class TestQuota:
    def test_one_too_many(self, play):
        scene = play(TWO)
        assert scene.patched("ClusterQueue", quota(2)).weights("quota") == []
        over = scene.patched("ClusterQueue", quota(1))
        assert [(each.weight, each.observed) for each in over.findings("quota")] == [("broken", "1 too much")]
        assert over.as_dump().weights("quota") == ["note"]

    @pytest.mark.parametrize(
        ("queue", "patch", "culprit"),
        [
            ("main", quota(1, borrowingLimit=0), "ClusterQueue main"),
            ("other", quota(1, lendingLimit=0), "cohort c"),
            ("other", quota(0), "cohort c"),
        ],
    )
    def test_borrowing_has_limits(self, play, queue, patch, culprit):
        scene = play(TWO, kueue=COHORT)
        assert (scene.after.gang("j").state, scene.findings()) == ("admitted", [])
        (finding,) = scene.patched("ClusterQueue", patch, queue).findings("quota")
        assert finding.message.startswith(f"{culprit} is over its quota")

    def test_a_quota_that_is_lowered_later_is_nobodys_fault(self, play):
        assert play(TWO, "editQueue: {main: {quota: {cpu: 1}}}").findings() == []

    def test_a_second_admission_within_one_step_is_judged(self, play):
        scene = play(TWO, "removeNode: a")
        assert (scene.after.gang("j").state, scene.after.gang("j").evictions) == ("admitted", {"NodeFailures": 1})
        assert scene.patched("ClusterQueue", quota(1)).weights("quota") == ["broken"]

    def test_quota_that_is_never_lent_may_be_used_in_a_cohort_that_is_overdrawn(self, play):
        kueue = "{queues: {main: {cohort: c, quota: {cpu: 2}, lend: {cpu: 0}}, other: {cohort: c, quota: {cpu: 1}}}}"
        scene = play("submit: {job: k, pods: 1, queue: other}", TWO, kueue=kueue)
        assert scene.patched("ClusterQueue", quota(0), "other").weights("quota") == []

    def test_pods_that_have_ended_give_their_quota_back(self, play):
        scene = play(TWO, "finish: j/main/0", "submit: {job: k, pods: 1}", kueue="{queues: {main: {quota: {cpu: 2}}}}")
        assert (scene.after.gang("k").state, scene.findings()) == ("admitted", [])


class TestAllowedVictims:
    @pytest.fixture
    def within(self, play):
        low, high = "submit: {job: low, pods: 4, priority: 1}", "submit: {job: high, pods: 1, priority: 2}"
        return play(low, high, kueue="{queues: {main: {preempt: LowerPriority}}}")

    @pytest.fixture
    def reclaimed(self, play):
        kueue = COHORT.replace("main: {", "main: {reclaim: Any, ")
        return play("submit: {job: low, pods: 2, queue: other}", "submit: {job: high, pods: 1}", kueue=kueue)

    def test_lawful_preemptions_hold(self, within, reclaimed):
        for scene in (within, reclaimed):
            assert scene.after.gang("low").evictions == {"Preempted": 1}
            assert "broken" not in scene.weights()

    def test_a_policy_of_never(self, within):
        scene = within.patched("ClusterQueue", {"spec": {"preemption": None}})
        assert [(each.weight, each.gang.name) for each in scene.findings("allowed-victims")] == [("broken", "low")]
        assert scene.but(terms=Terms(fair_sharing=True)).weights("allowed-victims") == ["broken"]
        assert scene.as_dump().weights("allowed-victims") == []

    def test_a_victim_of_equal_priority(self, within):
        assert within.patched("Workload", {"spec": {"priority": 1}}).weights("allowed-victims") == ["broken"]

    @pytest.mark.parametrize(("year", "weights"), [(2001, ["broken"]), (2099, [])])
    def test_a_victim_of_equal_priority_has_to_be_newer(self, within, year, weights):
        policy = {"spec": {"preemption": {"withinClusterQueue": "LowerOrNewerEqualPriority"}}}
        victim = {"metadata": {"creationTimestamp": f"{year}-01-01T00:00:00Z"}, "spec": {"priority": 2}}
        scene = within.patched("ClusterQueue", policy).patched("Workload", victim, "low")
        assert scene.weights("allowed-victims") == weights

    def test_a_victim_whose_priority_this_step_lowered(self, within):
        before = within.transition.before
        high = Objects(
            merged(obj, {"spec": {"priority": 9}}) if obj["kind"] == "Workload" else obj for obj in before.objects
        )
        assert within.but(before=replace(before, objects=high)).weights("allowed-victims") == []

    @pytest.mark.parametrize("patch", [quota(2), {"spec": {"cohortName": "far"}}], ids=["no-borrowing", "no-relative"])
    def test_reclaiming_needs_a_borrower_in_the_cohort(self, reclaimed, patch):
        assert reclaimed.patched("ClusterQueue", patch, "other").weights("allowed-victims") == ["broken"]

    @pytest.mark.parametrize(("evictions", "weights"), [(0, ["broken"]), (1, [])])
    def test_a_queue_may_have_borrowed_for_a_job_that_came_and_went_within_the_step(
        self, reclaimed, evictions, weights
    ):
        scene = reclaimed.patched("ClusterQueue", quota(2), "other")
        victim = next(obj for obj in scene.after.objects.of("Workload") if obj["spec"]["queueName"] == "other")
        counted = [{"reason": "Preempted", "count": 1}] * evictions
        visitor = {
            **victim,
            "metadata": {"name": "visitor", "namespace": "default"},
            "status": {"schedulingStats": {"evictions": counted}},
        }
        assert scene.with_after(objects=Objects([*scene.after.objects, visitor])).weights("allowed-victims") == weights


class TestWellFormed:
    def stored(self, play, *slices):
        own = {"name": "main", "count": 2, "topologyAssignment": {"levels": ["l"], "slices": list(slices)}}
        return play(TWO).patched("Workload", {"status": {"admission": {"podSetAssignments": [own]}}})

    @pytest.mark.parametrize(("roots", "fault"), [(["a"], "as long as domainCount"), (["a", "a"], "listed 2 times")])
    def test_a_fault_is_named_once(self, play, roots, fault):
        piece = {"domainCount": 2, "valuesPerLevel": [{"individual": {"roots": roots}}], "podCounts": {"universal": 1}}
        scene = self.stored(play, piece)
        (finding,) = scene.findings("well-formed")
        assert (finding.weight, fault in finding.observed, scene.weights("whole-gang")) == ("broken", True, [])

    def test_empty_slices_are_well_formed_but_no_whole_gang(self, play):
        scene = self.stored(play)
        assert (scene.weights("well-formed"), scene.weights("whole-gang")) == ([], ["broken"])
