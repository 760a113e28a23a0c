"""`pods-charged`, `can-run`, and the rules about an eviction, a replacement, a growth or a preemption that is due."""

from dataclasses import replace

import pytest

from placecheck.kube.objects import Objects, merged
from placecheck.model.registry import system_named
from placecheck.model.steps import Settings

TWO = "submit: {job: j, pods: 2, required: rack}"
RACKS = "{topology: [rack]}"
TAINT = {"key": "repair", "effect": "NoSchedule"}
DRAINED = {"spec": {"stopPolicy": "HoldAndDrain"}}
NOT_READY = {"status": {"conditions": [{"type": "Ready", "status": "False"}]}}


def edited(scene, kind, patch, name=""):
    """The objects of a kind whose names start with `name` are patched after the step, or removed if that is None."""

    def is_chosen(obj):
        return obj["kind"] == kind and obj["metadata"]["name"].startswith(name)

    kept = (obj for obj in scene.after.objects if patch is not None or not is_chosen(obj))
    objects = Objects(merged(obj, patch) if is_chosen(obj) else obj for obj in kept)
    return scene.but(after=system_named("kueue").observer(Settings())(objects, ()))


def under(scene, **changes):
    terms = scene.transition.terms
    return scene.but(terms=replace(terms, settings=replace(terms.settings, **changes)))


def evicted(scene):
    conditions = [{"type": name, "status": "True"} for name in ("Admitted", "Evicted")]
    return edited(scene, "Workload", {"status": {"conditions": conditions}})


class TestPodsCharged:
    def test_quota_is_given_back_only_for_pods_that_have_ended(self, play):
        scene = play(TWO, "finish: j/main/0")
        assert scene.findings() == []
        wrong = edited(scene, "Workload", {"status": {"reclaimablePods": [{"name": "main", "count": 2}]}})
        (finding,) = wrong.findings("pods-charged")
        assert (finding.weight, finding.wanted, finding.observed) == ("broken", "quota for 1 pod", "quota for 0 pods")
        assert wrong.as_dump().weights("pods-charged") == ["broken"]
        assert wrong.with_pod("j", 1, terminating=True).weights("pods-charged") == []

    def test_each_pod_is_charged_what_it_requests(self, play):
        scene = play(TWO)
        (own,) = scene.after.objects.of("Workload")[0]["status"]["admission"]["podSetAssignments"]
        patch = {"status": {"admission": {"podSetAssignments": [own | {"resourceUsage": {"cpu": "1"}}]}}}
        cheap = edited(scene, "Workload", patch)
        assert (cheap.weights("pods-charged"), cheap.as_dump().weights("pods-charged")) == (["broken"], ["note"])
        transformed = {"resources": {"transformations": [{"input": "cpu", "strategy": "Replace"}]}}
        assert under(cheap, config=transformed).weights("pods-charged") == []
        assert cheap.but(before=cheap.after).weights("pods-charged") == []

    def test_pods_may_outlive_their_quota_only_if_they_were_deleted_or_the_job_has_finished(self, play):
        refused = [{"type": "QuotaReserved", "status": "False"}]
        scene = edited(play(TWO), "Workload", {"status": {"admission": None, "conditions": refused}})
        assert (scene.weights("pods-charged"), scene.as_dump().weights("pods-charged")) == (["broken"], ["note"])
        deleted = edited(scene, "Pod", {"metadata": {"deletionTimestamp": "2030-01-01T00:00:00Z"}})
        finished = edited(scene, "Workload", {"status": {"conditions": [{"type": "Finished", "status": "True"}]}})
        assert deleted.weights("pods-charged") == finished.weights("pods-charged") == []


def test_devices_are_charged_under_the_name_of_their_mapping(play):
    scene = play("submit: {job: j, pods: 2, devices: {gpu: 3}}", kueue="{deviceClasses: {gpu: {countsAs: a.io/chips}}}")
    assert scene.findings() == []
    (own,) = scene.after.objects.of("Workload")[0]["status"]["admission"]["podSetAssignments"]
    patch = {"status": {"admission": {"podSetAssignments": [own | {"resourceUsage": {"cpu": "2", "a.io/chips": "3"}}]}}}
    cheap = edited(scene, "Workload", patch)
    (finding,) = cheap.findings("devices-charged")
    assert (finding.weight, finding.wanted, finding.observed) == ("broken", "6", "3")
    assert cheap.as_dump().weights("devices-charged") == ["note"]
    assert cheap.but(before=cheap.after).weights("devices-charged") == []


class TestCanRun:
    @pytest.fixture
    def tainted(self, play):
        """Both pods run on one host, which has been tainted since."""
        return play(TWO, 'taint: {a: "repair:NoSchedule"}', nodes="{r1/a: {cpu: 2}}")

    def test_pods_that_are_failed_where_they_were_sent(self, tainted):
        assert tainted.findings() == []
        failed = tainted.with_pod("j", 1, node=None, phase="Failed")
        assert (failed.weights(), failed.as_dump().weights("can-run")) == (["broken"], ["note"])
        pods = failed.pod_set("j").pods
        assert failed.with_pod_set("j", pods=(*pods, pods[1])).as_dump().weights("can-run") == ["broken"]

    def test_a_pod_that_failed_for_reasons_of_its_own(self, tainted):
        assert tainted.with_pod("j", 1, phase="Failed").weights("can-run") == []
        assert tainted.with_pod("j", 1, node=None, phase="Failed").with_node("a", taints=()).weights("can-run") == []

    def test_a_pod_that_is_left_on_a_host_that_was_replaced(self, play):
        scene = play(TWO, "addNode: r1/e", "removeNode: a")
        assert scene.findings() == []
        stuck = scene.with_pod("j", 0, node=None, selector={"kubernetes.io/hostname": "a"})
        assert stuck.weights("can-run") == ["broken"]
        assert stuck.with_gang("j", mending=True).weights("can-run") == []

    def test_a_pod_that_lacks_the_tolerations_of_its_flavor(self, play):
        scene = edited(play(TWO), "ResourceFlavor", {"spec": {"tolerations": [{"operator": "Exists"}]}})
        scene = edited(edited(scene, "Node", {"spec": {"taints": [TAINT]}}), "Pod", {"spec": {"nodeName": None}})
        assert scene.weights("can-run") == ["broken"]
        assert scene.but(before=scene.after).weights("can-run") == []

    @pytest.mark.parametrize(
        ("nodes", "weights"),
        [
            ("{r1/a: {cpu: 4}, r1/b: {cpu: 1}}", []),
            ("{r1/a: {cpu: 3}, r1/b: {cpu: 1}}", ["broken"]),
            ("{r1/a: {cpu: 2}, r1/b: {cpu: 2, taints: repair}}", ["broken"]),
        ],
    )
    def test_pods_for_which_a_rack_has_too_few_nodes(self, play, nodes, weights):
        scene = play("submit: {job: j, pods: 2, resources: {cpu: 2}, required: rack}", nodes=nodes, kueue=RACKS)
        assert (scene.weights("can-run"), scene.as_dump().weights("can-run")) == (weights, ["note"] if weights else [])
        assert scene.but(before=scene.after).weights("can-run") == []

    def test_a_selector_that_no_node_of_a_rack_matches_is_a_note(self, play):
        scene = play("submit: {job: j, required: rack, nodeSelector: {pool: x}}", kueue=RACKS)
        assert scene.weights("can-run") == ["note"]

    def test_a_node_of_a_rack_that_shrinks_as_the_job_is_placed(self, play):
        scene = play(TWO, kueue=RACKS).with_pod("j", 0, node=None).with_node("a", allocatable={})
        assert scene.weights("can-run") == []

    def test_nothing_is_promised_of_a_host_that_was_cordoned(self, play):
        scene = play(TWO, "cordon: a", "kill: j/main/0")
        assert ([pod.node for pod in scene.pod_set("j").pods].count(None), scene.findings()) == (1, [])

    @pytest.mark.parametrize(
        ("patch", "why"),
        [
            ({"spec": {"suspend": True}}, "its job is suspended"),
            ({"status": {"conditions": [{"type": "Complete", "status": "True"}]}}, "its job has finished"),
            (None, "its job is gone"),
        ],
    )
    def test_pods_that_will_never_exist(self, play, patch, why):
        scene = edited(play(TWO, "addNode: r1/e"), "Job", patch)
        assert [(each.weight, each.observed) for each in scene.findings("can-run")] == [("broken", why)]
        assert evicted(scene).weights("can-run") == []
        assert "broken" not in scene.as_dump().weights("can-run")

    def test_a_replica_that_was_scaled_away(self, play):
        scene = play("submit: {lws: j, replicas: 2, size: 1, required: rack}")
        (finding,) = edited(scene, "LeaderWorkerSet", {"spec": {"replicas": 1}}).findings("can-run")
        assert (finding.weight, finding.gang.name) == ("broken", "j-1")


class TestEvictionDue:
    @pytest.mark.parametrize(
        ("kind", "patch"),
        [
            ("Workload", {"spec": {"active": False}}),
            ("Workload", {"status": {"admissionChecks": [{"name": "c", "state": "Retry"}]}}),
            ("ClusterQueue", DRAINED),
            ("LocalQueue", DRAINED),
        ],
    )
    def test_each_ground(self, play, kind, patch):
        scene = edited(play(TWO), kind, patch)
        assert (scene.weights("eviction-due"), scene.as_dump().weights("eviction-due")) == (["broken"], ["note"])

    def test_a_queue_that_is_only_held_evicts_nobody(self, play):
        assert edited(play(TWO), "ClusterQueue", {"spec": {"stopPolicy": "Hold"}}).findings() == []

    def test_an_eviction_has_to_be_carried_out_but_may_wait_for_pods(self, play):
        scene = evicted(play(TWO))
        assert scene.weights("eviction-due") == ["broken"]
        stopping = edited(scene, "Job", {"spec": {"suspend": True}, "status": {"active": None}})
        assert stopping.weights("eviction-due") == []
        assert edited(stopping, "Pod", None).weights("eviction-due") == ["broken"]


class TestReplacementDue:
    @pytest.fixture
    def deserted(self, play):
        """The pod on `a` has gone."""
        return edited(play(TWO, "addNode: r1/e"), "Pod", None, "j-0")

    @pytest.mark.parametrize("patch", [None, NOT_READY, {"spec": {"taints": [TAINT]}}])
    def test_each_failure(self, deserted, patch):
        scene = edited(deserted, "Node", patch, "a")
        assert (scene.weights("replacement-due"), scene.as_dump().weights("replacement-due")) == (["broken"], ["note"])
        assert under(scene, gates={"TASFailedNodeReplacement": False}).weights("replacement-due") == []

    def test_a_host_has_not_failed_while_a_pod_runs_there_or_if_it_is_cordoned(self, deserted):
        assert edited(deserted, "Node", NOT_READY, "b").weights("replacement-due") == []
        assert edited(deserted, "Node", {"spec": {"unschedulable": True}}, "a").weights("replacement-due") == []

    def test_a_taint_counts_only_for_a_build_that_heeds_taints(self, deserted):
        scene = edited(deserted, "Node", {"spec": {"taints": [TAINT]}}, "a")
        assert under(scene, features=frozenset()).weights("replacement-due") == []

    def test_without_fail_fast_it_is_enough_to_be_looking(self, deserted):
        scene = edited(deserted, "Node", None, "a")
        patient = under(scene, gates={"TASFailedNodeReplacementFailFast": False})
        assert scene.with_gang("j", mending=True).weights("replacement-due") == ["broken"]
        assert patient.weights("replacement-due") == ["broken"]
        assert patient.with_gang("j", mending=True).weights("replacement-due") == []


class TestGrowthDue:
    @pytest.fixture
    def waiting(self, play):
        """It has two pods on a full cluster, and wants a third."""
        kueue = "{gates: {ElasticJobsViaWorkloadSlicesWithTAS: true}, queues: {main: {quota: {cpu: 3}}}}"
        steps = "submit: {job: j, pods: 2, elastic: true, unconstrained: true}", "resize: {job: j, to: 3}"
        return play(*steps, nodes="{r1/a: {}, r1/b: {}}", kueue=kueue)

    def test_room_and_quota_for_the_added_pod_are_enough(self, waiting):
        assert waiting.weights("growth-due") == []
        roomy = waiting.with_node("a", allocatable={"cpu": 2000, "pods": 9})
        assert roomy.weights("growth-due") == roomy.as_dump().weights("growth-due") == ["broken"]
        assert roomy.with_gang("j", excuses=("room came free just now",)).as_dump().weights("growth-due") == ["note"]

    def test_growth_after_an_eviction_is_no_new_admission(self, play):
        steps = "submit: {job: j, elastic: true, unconstrained: true}", "editQueue: {main: {stop: HoldAndDrain}}"
        steps += "editQueue: {main: {stop: null}}", "resize: {job: j, to: 2}"
        scene = play(*steps, kueue="{gates: {ElasticJobsViaWorkloadSlicesWithTAS: true}}")
        was, now = scene.transition.before.gang("j"), scene.after.gang("j")
        assert (now.pod_sets[0].count, now.admission, now.evictions) == (2, was.admission, {"ClusterQueueStopped": 1})

    def test_not_beside_a_failed_host_nor_beyond_the_quota(self, waiting):
        roomy = edited(waiting, "Node", {"status": {"allocatable": {"cpu": "2"}}}, "a")
        assert roomy.with_node("b", cordoned=True).weights("growth-due") == []
        flavor = {"name": "tas", "resources": [{"name": "cpu", "nominalQuota": 2}]}
        scarce = {"spec": {"resourceGroups": [{"coveredResources": ["cpu"], "flavors": [flavor]}]}}
        assert edited(roomy, "ClusterQueue", scarce).weights("growth-due") == []


class TestPreemptionDue:
    @pytest.fixture(params=[4, 100], ids=["quota", "room"])
    def among_equals(self, play, request):
        """`high` waits behind two jobs of its own priority, and needs the room of both."""
        kueue = f"{{queues: {{main: {{preempt: LowerPriority, quota: {{cpu: {request.param}}}}}}}}}"
        lows = (f"submit: {{job: low{number}, pods: 2}}" for number in (1, 2))
        return play(*lows, "submit: {job: high, pods: 3}", kueue=kueue)

    def test_only_if_the_lower_priorities_suffice(self, among_equals):
        assert among_equals.findings() == []
        lowered = {"spec": {"priority": -1}}
        assert edited(among_equals, "Workload", lowered, "job-low1").weights("preemption-due") == []
        assert edited(among_equals, "Workload", lowered, "job-low").weights("preemption-due") == ["broken"]

    def test_not_against_the_policy_nor_with_another_excuse(self, among_equals):
        scene = edited(among_equals, "Workload", {"spec": {"priority": -1}}, "job-low")
        assert edited(scene, "ClusterQueue", {"spec": {"preemption": None}}).weights("preemption-due") == []
        assert edited(scene, "Workload", {"spec": {"active": False}}, "job-high").weights("preemption-due") == []
        assert scene.but(terms=replace(scene.transition.terms, fair_sharing=True)).weights("preemption-due") == [
            "broken"
        ]


class TestReclaimDue:
    @staticmethod
    def lent(play, *borrowers, quota=2, lender="{job: owner, pods: 2}", nodes="{r1/a: {cpu: 9}}"):
        """`owner` waits for the two CPUs of its queue, which `other` has borrowed and which it does not reclaim."""
        queues = f"{{main: {{cohort: c, quota: {{cpu: 2}}}}, other: {{cohort: c, quota: {{cpu: {quota}}}}}}}"
        steps = (f"submit: {{job: b{n}, queue: other, pods: {pods}}}" for n, pods in enumerate(borrowers))
        return play(*steps, f"submit: {lender}", nodes=nodes, kueue=f"{{queues: {queues}}}")

    @staticmethod
    def reclaiming(scene, policy="Any"):
        return edited(scene, "ClusterQueue", {"spec": {"preemption": {"reclaimWithinCohort": policy}}}, "main")

    def test_as_far_as_the_policy_allows(self, play):
        scene = self.lent(play, 2, 2)
        assert scene.weights("reclaim-due") == self.reclaiming(scene, "LowerPriority").weights("reclaim-due") == []
        assert self.reclaiming(scene).weights("reclaim-due") == ["broken"]
        one_lower = edited(scene, "Workload", {"spec": {"priority": -1}}, "job-b0")
        assert self.reclaiming(one_lower, "LowerPriority").weights("reclaim-due") == ["broken"]

    def test_not_beyond_the_nominal_quota_nor_where_shares_decide(self, play):
        assert self.reclaiming(self.lent(play, 2, 2, lender="{job: owner, pods: 3}")).weights("reclaim-due") == []
        scene = self.reclaiming(self.lent(play, 2, 2))
        for entitled, weights in ((True, ["broken"]), (False, [])):
            gates = {"FairSharingPreemptWithinNominal": entitled}
            terms = replace(scene.transition.terms, fair_sharing=True, settings=Settings(gates))
            assert scene.but(terms=terms).weights("reclaim-due") == weights

    def test_room_counts_only_if_its_holder_cannot_stay(self, play):
        full = "{r1/a: {cpu: 4}}"
        assert self.reclaiming(self.lent(play, 2, 2, nodes=full)).weights("reclaim-due") == []
        assert self.reclaiming(self.lent(play, 4, nodes=full)).weights("reclaim-due") == ["broken"]

    def test_not_while_another_queue_has_a_job_waiting(self, play):
        assert self.reclaiming(self.lent(play, 2, 2, 1)).weights("reclaim-due") == []


class TestSecondPassDue:
    @pytest.fixture
    def waiting(self, play):
        """Its check is ready, and it lacks room for one pod."""
        kueue = "{checks: {c: provisioning}, queues: {main: {checks: c}}}"
        return play("submit: {job: j, pods: 2, minPods: 1}", "answerCheck: j", nodes="{r1/a: {}}", kueue=kueue)

    @pytest.fixture
    def roomy(self, waiting):
        return edited(waiting, "Node", {"status": {"allocatable": {"cpu": "2"}}})

    def test_only_with_room_for_all_that_it_holds_quota_for(self, waiting, roomy):
        assert (waiting.after.gang("j").state, waiting.findings()) == ("reserved", [])
        assert (roomy.weights("second-pass-due"), roomy.as_dump().weights("second-pass-due")) == (["broken"], ["note"])

    @pytest.mark.parametrize(
        ("kind", "patch"),
        [
            ("Workload", {"status": {"admissionChecks": [{"name": "c", "state": "Pending"}]}}),
            ("ClusterQueue", {"spec": {"stopPolicy": "Hold"}}),
        ],
    )
    def test_not_before_its_checks_nor_in_a_closed_queue(self, roomy, kind, patch):
        assert edited(roomy, kind, patch).weights("second-pass-due") == []

    def test_a_workload_that_has_its_place_needs_only_its_checks(self, play):
        scene = play(TWO, kueue="{checks: {c: plain}, queues: {main: {checks: c}}}")
        ready = edited(scene, "Workload", {"status": {"admissionChecks": [{"name": "c", "state": "Ready"}]}})
        assert (scene.weights("second-pass-due"), ready.weights("second-pass-due")) == ([], ["broken"])


class TestTimeouts:
    @staticmethod
    def unready(play, seconds, reason="WaitForStart", status="False", **timeouts):
        """It has not been evicted after so many seconds."""
        scene = play(TWO, f"wait: {seconds}")
        conditions = scene.after.objects.of("Workload")[0]["status"]["conditions"]
        conditions = [*conditions, conditions[0] | {"type": "PodsReady", "status": status, "reason": reason}]
        scene = edited(scene, "Workload", {"status": {"conditions": conditions}})
        return under(scene, config={"waitForPodsReady": timeouts}).weights("eviction-due")

    def test_only_once_a_stated_timeout_has_run_out(self, play):
        assert self.unready(play, 11, timeout="10s") == ["broken"]
        assert self.unready(play, 10, timeout="10s") == self.unready(play, 11) == []
        assert self.unready(play, 11, status="True", timeout="10s") == []

    def test_pods_that_were_ready_have_a_timeout_of_their_own(self, play):
        assert self.unready(play, 11, "WaitForRecovery", timeout="1h", recoveryTimeout="10s") == ["broken"]
        assert self.unready(play, 11, "WaitForRecovery", timeout="10s", recoveryTimeout="0s") == []


def test_an_elastic_job_that_gives_up_growing_keeps_its_order_and_its_quota(play):
    """It grows onto a node that sorts first, and asks for more than a quota that has been lowered since."""
    steps = (
        "submit: {job: j, pods: 3, elastic: true}",
        "resize: {job: j, to: 4}",
        "editQueue: {main: {quota: {cpu: 2}}}",
        "resize: {job: j, to: 5}",
        "resize: {job: j, to: 4}",
    )
    kueue = "{gates: {ElasticJobsViaWorkloadSlicesWithTAS: true}}"
    scene = play(*steps, nodes="{r1/a: {}, r1/b: {cpu: 3}}", kueue=kueue)
    assert ([pod.node for pod in scene.pod_set("j").pods], scene.findings()) == (["b", "b", "b", "a"], [])


@pytest.mark.parametrize(
    ("queue", "rule"), [("{}", "devices-charged"), ("{resources: [a.io/chips]}", "needless-refusal")]
)
def test_a_limit_alone_asks_for_a_device(play, queue, rule):
    """The reference follows Kueue in overlooking it."""
    container = "{name: main, image: pause, resources: {limits: {a.io/gpu: 1}}}"
    scene = play(
        f"submit: {{job: j, spec: {{containers: [{container}]}}}}",
        nodes="{r1/a: {a.io/gpu: 1}}",
        kueue=f"{{deviceClasses: {{gpu: {{countsAs: a.io/chips, provides: a.io/gpu}}}}, queues: {{main: {queue}}}}}",
    )
    assert scene.weights(rule) == ["broken"]
