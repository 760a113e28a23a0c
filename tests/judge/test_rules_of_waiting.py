"""`needless-refusal`, with what excuses it, and `no-verdict`."""

import pytest

from placecheck.judge.search import Search
from placecheck.model.observation import State

RULE = "needless-refusal"
TWO = "submit: {job: j, pods: 2, required: rack}"
REFUSED = {"status": {"admission": None, "conditions": [{"type": "QuotaReserved", "status": "False"}]}}
STRICT = "{queues: {main: {strict: true}}}"


def refused(scene):
    """Unlike `Scene.refused` this goes through the objects, so that the excuses are worked out."""
    return scene.patched("Pod", {"spec": {"nodeName": None}}, "j-").patched("Workload", REFUSED, "-j")


class TestNeedlessRefusal:
    def test_it_answers_with_a_placement_that_works(self, play):
        (finding,) = refused(play(TWO)).findings(RULE)
        assert (finding.weight, finding.wanted) == ("broken", "admitted, such as\nmain on a: 1\nmain on b: 1")

    @pytest.mark.parametrize(
        ("job", "nodes"),
        [
            ("pods: 2, required: rack", "{r1/a: {}, r2/b: {}}"),
            ("pods: 2, slices: {host: 2}", "{r1/a: {}, r1/b: {}}"),
            ("pods: 2", "{r1/a: {cpu: 2, pods: 1}}"),
            ("pods: 1", "{r1/a: {used: {cpu: 1}}}"),
            ("pods: 1", "{r1/a: {cordoned: true}, r1/b: {ready: false}, r1/c: {taints: repair}}"),
            ("pods: 1, nodeSelector: {pool: gpu}", "{r1/a: {}}"),
            ("pods: 1, required: host, slices: {rack: 1}", "{r1/a: {}}"),
        ],
    )
    def test_what_does_not_fit_may_wait(self, play, job, nodes):
        scene = play(f"submit: {{job: j, {job}}}", nodes=nodes)
        assert (scene.after.gang("j").state, scene.findings()) == ("pending", [])

    def test_other_gangs_and_their_terminating_pods_take_room(self, play):
        full = "submit: {job: k, pods: 4}"
        assert play(full, TWO).findings() == []
        assert play(full, "delete: {job: k, linger: true}", TWO).refused("j").weights(RULE) == []

    def test_the_least_count_of_a_partial_admission_has_to_fit(self, play):
        scene = refused(play("submit: {job: j, pods: 3, minPods: 2, required: rack}"))
        assert scene.weights(RULE) == ["broken"]

    def test_a_leader_is_tried_on_every_node_that_suits_it(self, play):
        job = """submit: {mpijob: j, workers: 2, required: rack, group: true, nodeSelector: {pool: gpu},
                          launcher: {nodeSelector: {pool: cpu}}}"""
        scene = play(job, nodes="{r1/a: {cpu: 2, labels: {pool: gpu}}, r1/b: {labels: {pool: cpu}}}")
        (finding,) = scene.findings(RULE)
        assert (finding.weight, finding.wanted) == ("broken", "admitted, such as\nlauncher on b: 1\nworker on a: 2")

    def test_pod_sets_in_order_are_a_fault_only_if_no_choice_can_fail(self, play):
        job = "submit: {workload: j, podSets: {one: {pods: 1}, two: {pods: 2, required: rack}}}"
        assert play(job).refused("j").weights(RULE) == ["broken"]
        assert play(job, nodes="{r1/a: {}, r1/b: {}, r2/c: {cpu: 2, pods: 1}}").refused("j").weights(RULE) == ["note"]

    def test_without_a_host_level_an_earlier_pod_set_may_take_a_domain_in_which_no_node_holds_it(self, play):
        job = """submit: {workload: j, required: rack, podSets: {one: {pods: 1, resources: {cpu: 2}},
                                                                 two: {pods: 2, resources: {cpu: 1, memory: 1}}}}"""
        nodes = "{r1/a: {memory: 1}, r1/b: {memory: 1}, r2/c: {cpu: 3, memory: 0}}"
        assert play(job, nodes=nodes).refused("j").weights(RULE) == ["broken"]
        pooled = play(job, nodes=nodes, kueue="{topology: [rack]}")
        assert (pooled.after.gang("j").state, pooled.weights(RULE)) == ("pending", ["note"])

    def test_past_the_budget_it_is_not_judged(self, play, monkeypatch):
        monkeypatch.setattr("placecheck.judge.rules.needless_refusal.Search", lambda: Search(budget=1))
        assert play("submit: {mpijob: j, workers: 2}").refused("j").weights(RULE) == ["not judged"]


class TestExcuses:
    def excuse(self, scene):
        (finding,) = (each for each in scene.findings(RULE) if each.gang.name == "j")
        assert finding.weight == "note"
        return finding.message

    @pytest.mark.parametrize(
        ("kueue", "words"),
        [
            ("{queues: {main: {quota: {cpu: 1}}}}", "quota for cpu"),
            ("{queues: {main: {stop: Hold}}}", "is stopped"),
            ("{checks: {gate: plain}, queues: {main: {checks: [gate]}}}", "admission checks"),
            ("{flavors: {x: {}, z: {}}}", "a choice of flavors"),
            ("{flavors: {x: {taints: spot}}}", "does not tolerate flavor"),
        ],
    )
    def test_of_the_queue(self, play, kueue, words):
        assert words in self.excuse(refused(play(TWO, kueue=kueue)))

    @pytest.mark.parametrize(
        ("kind", "patch", "words"),
        [
            ("Workload", {"spec": {"active": False}}, "deactivated"),
            ("Workload", {"status": {"requeueState": {"requeueAt": "2030-01-01T00:00:00Z"}}}, "backing off"),
            ("ClusterQueue", {"metadata": {"deletionTimestamp": "2030-01-01T00:00:00Z"}}, "being deleted"),
            ("ClusterQueue", {"spec": {"namespaceSelector": None}}, "namespaceSelector"),
        ],
    )
    def test_of_the_objects(self, play, kind, patch, words):
        assert words in self.excuse(refused(play(TWO)).patched(kind, patch))

    def test_a_runtime_class_that_is_not_known(self, play):
        scene = refused(play(TWO))
        (pod_set,) = scene.after.objects.of("Workload")[0]["spec"]["podSets"]
        template = {"spec": pod_set["template"]["spec"] | {"runtimeClassName": "kata"}}
        patch = {"spec": {"podSets": [pod_set | {"template": template}]}}
        assert "RuntimeClass 'kata'" in self.excuse(scene.patched("Workload", patch))

    def test_a_strict_queue_excuses_all_but_its_head(self, play):
        assert refused(play(TWO, kueue=STRICT)).weights(RULE) == ["broken"]
        assert "ahead of it" in self.excuse(play("submit: {job: huge, pods: 9}", TWO, kueue=STRICT))

    def test_a_best_effort_queue_excuses_nobody(self, play):
        assert refused(play("submit: {job: huge, pods: 9}", TWO)).weights(RULE) == ["broken"]

    def test_quota_that_another_queue_has_borrowed(self, play):
        kueue = "{queues: {main: {cohort: c, quota: {cpu: 2}}, other: {cohort: c, quota: {cpu: 0}}}}"
        assert "quota for cpu" in self.excuse(play("submit: {job: k, pods: 1, queue: other}", TWO, kueue=kueue))

    def test_a_preemption_that_is_under_way(self, play):
        conditions = [{"type": name, "status": "True"} for name in ("Admitted", "Evicted")]
        scene = refused(play("submit: {job: k, pods: 1}", TWO))
        assert "victims" in self.excuse(scene.patched("Workload", {"status": {"conditions": conditions}}, "-k"))


class TestNoVerdict:
    def test_silence_breaks_it_but_in_a_dump_is_not_judged(self, play):
        scene = play("submit: {job: j, pods: 9}")
        assert scene.weights("no-verdict") == []
        silent = scene.patched("Workload", {"status": None})
        assert silent.after.gang("j").state is State.UNANSWERED
        assert (silent.weights("no-verdict"), silent.as_dump().weights("no-verdict")) == (["broken"], ["not judged"])

    @pytest.mark.parametrize(("pods", "kueue"), [(1, STRICT), (9, "{}")], ids=["behind-the-head", "same-shape"])
    def test_a_workload_that_need_not_be_tried_may_be_silent(self, play, pods, kueue):
        scene = play("submit: {job: huge, pods: 9}", f"submit: {{job: j, pods: {pods}}}", kueue=kueue)
        assert scene.patched("Workload", {"status": None}, "-j").weights("no-verdict") == []
