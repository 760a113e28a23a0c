"""`whole-gang`, `required-domain`, `group-together`, `slices` and `preferred-level`."""

from dataclasses import replace

import pytest

from placecheck.judge.search import OverBudgetError, Search
from placecheck.model.findings import Terms
from placecheck.model.observation import State

TWO = "submit: {job: j, pods: 2, required: rack}"
PREFERS = "submit: {job: j, pods: 2, preferred: rack}"
GROUP = "submit: {mpijob: j, workers: 1, runLauncherAsWorker: true, group: true, %s: rack}"
ROOMY = "{r1/a: {cpu: 4}, r1/b: {cpu: 4}, r2/c: {cpu: 4}, r2/d: {cpu: 4}}"
BLOCKS = {"levels": "[block, rack, host]", "nodes": "{b1/r1/a: {}, b1/r1/b: {}, b1/r2/c: {}, b2/r1/d: {}}"}


def relabelled(scene, node, rack):
    return scene.with_node(node, labels={**scene.after.nodes[node].labels, "placecheck.test/rack": rack})


class TestWholeGang:
    @pytest.mark.parametrize("counts", [{}, {"a": 1}, {"a": 1, "b": 2}])
    def test_too_few_or_too_many_places(self, play, counts):
        assert play(TWO).moved("j", **counts).weights("whole-gang") == ["broken"]

    @pytest.mark.parametrize("job", [TWO, "submit: {job: j, pods: 2}"])
    def test_no_placement_at_all(self, play, job):
        scene = play(job).with_pod_set("j", placement=None, stored=None)
        assert scene.weights("whole-gang") == ["broken"]
        assert scene.with_gang("j", state=State.RESERVED).weights("whole-gang") == []

    def test_partial_admission_counts_the_admitted_pods(self, play):
        scene = play("submit: {job: j, pods: 3, minPods: 1, required: rack}")
        assert (scene.pod_set("j").count, scene.findings()) == (2, [])

    def test_an_empty_pod_set_needs_no_place(self, play):
        scene = play("submit: {workload: j, required: rack, podSets: {some: {pods: 1}, none: {pods: 0}}}")
        assert (scene.pod_set("j/none").placement, scene.findings()) == (None, [])

    def test_a_flavor_without_topology_needs_none_even_if_the_queue_has_since_changed(self, play):
        kueue = "{flavors: {plain: {topology: false}, tas: {}}, queues: {main: {flavors: [plain]}}}"
        scene = play("submit: {job: j, pods: 2}", "editQueue: {main: {flavors: [tas]}}", kueue=kueue)
        assert (scene.after.gang("j").state, scene.findings()) == ("admitted", [])


class TestRequiredDomain:
    def test_two_racks_break_it(self, play):
        (finding,) = play(TWO).moved("j", a=1, c=1).findings("required-domain")
        assert (finding.weight, finding.observed) == ("broken", "r1: 1\nr2: 1")

    def test_racks_of_one_name_in_two_blocks_are_two(self, play):
        assert play(TWO, **BLOCKS).moved("j", a=1, d=1).weights("required-domain") == ["broken"]

    def test_a_preference_is_not_its_business(self, play):
        assert play(PREFERS).moved("j", a=1, c=1).weights("required-domain") == []

    def test_a_replacement_must_stay_in_the_domain(self, play):
        scene = play(TWO, "removeNode: b", nodes="{r1/a: {}, r1/b: {}, r1/c: {}, r10/d: {}}")
        assert scene.moved("j", a=1, d=1).weights("required-domain") == ["broken"]

    def test_a_missing_node_is_not_judged_but_hides_nothing(self, play):
        scene = play(TWO).as_dump().without_node("b")
        assert scene.weights("required-domain") == ["not judged"]
        assert scene.moved("j", a=1, b=1, c=1).weights("required-domain") == ["broken"]

    def test_a_node_that_is_relabelled_later_is_nobodys_fault(self, play):
        assert relabelled(play(TWO, "wait: 1"), "b", "r2").findings() == []


class TestGroupTogether:
    def test_a_required_group_may_not_be_split(self, play):
        scene = play(GROUP % "required")
        assert scene.findings() == []
        split = scene.moved("j/launcher", c=1)
        assert (split.weights("group-together"), split.weights("required-domain")) == (["broken"], [])

    @pytest.mark.parametrize("job", [GROUP % "preferred", GROUP.replace("group: true, ", "") % "required"])
    def test_a_preferred_group_and_pod_sets_without_one_may(self, play, job):
        assert play(job).moved("j/launcher", a=1).moved("j/worker", c=1).weights("group-together") == []


class TestSlices:
    def test_a_split_slice_breaks_it(self, play):
        scene = play("submit: {job: j, pods: 4, slices: {rack: 2}}", nodes=ROOMY)
        assert scene.moved("j", a=1, b=1, c=2).weights("slices") == []
        assert scene.moved("j", a=3, c=1).weights("slices") == ["broken"]
        assert scene.without_node("a").weights("slices") == ["not judged"]

    @pytest.mark.parametrize(("counts", "level"), [({"a": 3, "b": 1}, "host"), ({"a": 2, "c": 2}, "rack")])
    def test_each_layer_is_judged(self, play, counts, level):
        scene = play("submit: {job: j, pods: 4, slices: {rack: 4, host: 2}}", nodes=ROOMY).moved("j", **counts)
        assert [each.wanted.split()[-1] for each in scene.findings("slices")] == [level]

    def test_one_domain_may_hold_a_remainder(self, play):
        scene = play("submit: {job: j, pods: 5, slices: {host: 2}}", nodes=ROOMY)
        assert scene.moved("j", a=4, b=1).weights("slices") == []
        assert scene.moved("j", a=3, b=1, c=1).weights("slices") == ["broken"]

    def test_a_node_that_is_relabelled_later_is_nobodys_fault(self, play):
        scene = play("submit: {job: j, pods: 2, slices: {rack: 2}}", "wait: 1")
        assert relabelled(scene, "b", "r2").findings() == []


class TestPreferredLevel:
    def test_two_racks_where_one_suffices(self, play):
        scene = play(PREFERS).moved("j", a=1, c=1)
        (finding,) = scene.findings("preferred-level")
        assert (finding.weight, finding.wanted) == ("broken", "one rack, such as\nmain on a: 1\nmain on b: 1")
        assert scene.as_dump().weights("preferred-level") == ["note"]

    def test_the_next_level_up_counts_when_no_rack_suffices(self, play):
        scene = play("submit: {job: j, pods: 3, preferred: rack}", **BLOCKS)
        assert scene.findings() == []
        (finding,) = scene.moved("j", a=1, b=1, d=1).findings("preferred-level")
        assert finding.wanted.startswith("one block")

    def test_a_group_counts_as_one(self, play):
        assert play(GROUP % "preferred").moved("j/launcher", c=1).weights("preferred-level") == ["broken"]

    def test_slices_count_in_what_suffices(self, play):
        nodes = "{r1/a: {cpu: 3}, r1/b: {}, r2/c: {cpu: 2}}"
        scene = play("submit: {job: j, pods: 4, preferred: rack, slices: {host: 2}}", nodes=nodes)
        assert (scene.pod_set("j").placement.counts(), scene.findings()) == ({("a",): 2, ("c",): 2}, [])

    def test_the_gangs_other_pod_sets_take_room(self, play):
        job = "submit: {workload: j, preferred: rack, podSets: {first: {pods: 1}, second: {pods: 2}}}"
        scene = play(job, nodes="{r1/a: {}, r1/b: {}, r2/c: {}}").moved("j/first", a=1).moved("j/second", b=1, c=1)
        assert scene.weights("preferred-level") == []

    def test_balanced_placement_starts_it_one_level_higher(self, play):
        scene = play(PREFERS, **BLOCKS).but(terms=Terms(balanced=True))
        assert scene.moved("j", a=1, c=1).weights("preferred-level") == []
        assert scene.moved("j", a=1, d=1).weights("preferred-level") == ["broken"]

    def test_preferred_affinity_makes_it_a_note_only_under_its_gate(self, play):
        job = "submit: {job: j, pods: 2, preferred: rack, prefers: [{weight: 1, labels: {pool: [hot]}}]}"
        scene = play(job).moved("j", a=1, c=1)
        assert scene.weights("preferred-level") == ["broken"]
        assert scene.but(terms=Terms(affinity_first=True)).weights("preferred-level") == ["note"]

    def test_room_that_comes_later_is_nobodys_fault(self, play):
        assert play(PREFERS, "addNode: {r1/b: {}}", nodes="{r1/a: {}, r2/c: {}}").findings() == []

    def test_nodes_that_arrive_one_by_one_make_it_a_note(self, play):
        scene = play(PREFERS, "addNode: {r2/c: {}, r2/d: {}}", nodes="{r1/a: {}}").moved("j", a=1, c=1)
        assert scene.weights("preferred-level") == ["note"]
        seen = replace(scene.transition.before, nodes=scene.without_node("d").after.nodes)
        assert scene.but(before=seen).weights("preferred-level") == ["broken"]

    def test_past_the_budget_it_is_not_judged(self, play, monkeypatch):
        def exhausted(*_):
            raise OverBudgetError

        monkeypatch.setattr(Search, "one", exhausted)
        assert play(PREFERS).moved("j", a=1, c=1).weights("preferred-level") == ["not judged"]
