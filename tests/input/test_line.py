"""What Kueue does not even try is not admitted by `place`, and its waiting is no finding of `audit`."""

import pytest
import yaml

SINCE = "2026-01-01T09:00:00Z"
GATED_BY = "kueue.x-k8s.io/admission-gated-by"
CONFIGURATION = "---\napiVersion: config.kueue.x-k8s.io/v1beta2\nkind: Configuration\n"
BLOCKING = CONFIGURATION + "waitForPodsReady: {timeout: 5m, blockAdmission: true}\n"


def condition(name, status, reason):
    return {"type": name, "status": str(status), "reason": reason, "message": "", "lastTransitionTime": SINCE}


def dumped(*conditions, annotations=None, **status):
    """A Workload of one pod, for which there is room and quota."""
    template = {"spec": {"containers": [{"name": "main", "resources": {"requests": {"cpu": 1}}}]}}
    pod_set = {"name": "main", "count": 1, "template": template, "topologyRequest": {"unconstrained": True}}
    workload = {
        "apiVersion": "kueue.x-k8s.io/v1beta2",
        "kind": "Workload",
        "metadata": {"name": "old", "namespace": "default", "creationTimestamp": SINCE, "annotations": annotations},
        "spec": {"queueName": "main", "podSets": [pod_set]},
        "status": {"conditions": list(conditions), **status},
    }
    return "---\n" + yaml.safe_dump(workload)


WAITS = condition("QuotaReserved", False, "Pending")
# By the words that explain it.
NOT_IN_LINE = {
    "on hold": dumped(condition("QuotaReserved", False, "OnHold")),
    "replace its pods": dumped(WAITS, condition("WaitingForReplacementPods", True, "Preempted")),
    "gated by example.com/budget": dumped(
        condition("QuotaReserved", False, "AdmissionGated"), annotations={GATED_BY: "example.com/budget"}
    ),
    "until 2099": dumped(WAITS, requeueState={"count": 1, "requeueAt": "2099-01-01T00:00:00Z"}),
    "since its eviction": dumped(WAITS, condition("Requeued", False, "PodsReadyTimeout")),
}


@pytest.mark.parametrize("words", NOT_IN_LINE)
def test_a_workload_that_is_not_in_line_waits_and_holds_nobody_up(cluster, placed, cli, words):
    text = cluster + NOT_IN_LINE[words]
    assert placed(text) == {"old": "pending", **placed(cluster)}
    assert words in cli("place", "-", text=without_job(cluster) + NOT_IN_LINE[words]).output
    assert cli("audit", "-", text=without_job(cluster) + NOT_IN_LINE[words]).exit_code == 0


def without_job(cluster):
    return yaml.safe_dump_all(each for each in yaml.safe_load_all(cluster) if each and each["kind"] != "Job")


@pytest.mark.parametrize("more", [[], [condition("Requeued", False, "ClusterQueueStopped")]])
def test_one_that_is_in_line_is_admitted(cluster, placed, more):
    assert sum(placed(without_job(cluster) + dumped(WAITS, *more))["old"].values()) == 1


def test_and_audit_misses_it(cluster, cli):
    assert "needless-refusal" in cli("audit", "-", text=without_job(cluster) + dumped(WAITS)).output


def with_metadata(cluster, kind, **metadata):
    objects = filter(None, yaml.safe_load_all(cluster))
    return yaml.safe_dump_all(
        each | {"metadata": each["metadata"] | metadata} if each["kind"] == kind else each for each in objects
    )


def test_a_queue_that_is_being_deleted_admits_nothing(cluster, placed, cli):
    text = with_metadata(cluster, "ClusterQueue", deletionTimestamp=SINCE)
    assert placed(text) == {"train": "pending"}
    assert "is being deleted" in cli("place", "-", text=text).output


@pytest.mark.parametrize(
    ("gates", "switch", "state"),
    [
        ("example.com/a", "true", "pending"),
        ("example.com/a", "false", "admitted"),
        ("no-domain", "true", "rejected"),
        ("example.com/a,example.com/a", "true", "rejected"),
    ],
)
def test_admission_gates_of_a_job(cluster, placed, gates, switch, state):
    text = with_metadata(cluster, "Job", annotations={GATED_BY: gates})
    wanted = placed(cluster) if state == "admitted" else {"train": state}
    assert placed(text, "--feature-gates", f"AdmissionGatedBy={switch}") == wanted


@pytest.mark.parametrize(("frameworks", "status"), [("[jobset.x-k8s.io/jobset]", 2), ("[batch/job]", 0), ("[]", 0)])
def test_a_kind_that_is_switched_off_gets_no_answer(cluster, cli, frameworks, status):
    result = cli("place", "-", text=f"{cluster}{CONFIGURATION}integrations: {{frameworks: {frameworks}}}")
    assert (result.exit_code, "integrations.frameworks lacks batch/job" in result.output) == (status, bool(status))


@pytest.mark.parametrize(("external", "status"), [("Sweep.v1.example.com", 2), ("Other.v1.example.com", 0)])
def test_nor_does_the_child_of_an_external_kind(cluster, cli, external, status):
    owner = {"apiVersion": "example.com/v1", "kind": "Sweep", "name": "grid", "controller": True}
    text = with_metadata(cluster, "Job", ownerReferences=[owner])
    result = cli("place", "-", text=f"{text}{CONFIGURATION}integrations: {{externalFrameworks: [{external}]}}")
    assert (result.exit_code, "belongs to Sweep grid" in result.output) == (status, bool(status))


def test_with_blocked_admission_the_pods_of_new_jobs_are_taken_to_turn_ready(cluster, placed):
    text = cluster + dumped(WAITS)
    assert placed(text + BLOCKING) == placed(text)
    assert "pending" not in placed(text).values()


@pytest.mark.parametrize("is_ready", [True, False])
def test_and_so_are_those_of_a_job_that_runs(cluster, placed, is_ready):
    on_c = {"domainCount": 1, "valuesPerLevel": [{"universal": "c"}], "podCounts": {"universal": 1}}
    place = {"levels": ["kubernetes.io/hostname"], "slices": [on_c]}
    assigned = {"name": "main", "flavors": {"cpu": "tas"}, "topologyAssignment": place}
    admission = {"clusterQueue": "main", "podSetAssignments": [assigned]}
    runs = [condition(name, True, name) for name in ("QuotaReserved", "Admitted")]
    text = cluster + dumped(*runs, condition("PodsReady", is_ready, "Started"), admission=admission) + BLOCKING
    assert placed(text)["train"] != "pending"


def test_but_a_job_whose_pods_get_no_node_blocks_all_others(cluster, placed, cli):
    stuck = dumped(WAITS).replace("containers:", "schedulerName: nobody\n        containers:")
    assert placed(cluster + stuck)["train"] != "pending"
    assert placed(cluster + stuck + BLOCKING)["train"] == "pending"
    assert "with blockAdmission" in cli("place", "-", text=cluster + stuck + BLOCKING).output
