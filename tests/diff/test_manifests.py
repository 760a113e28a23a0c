"""Old and new manifests in `diff`, and a later file over a dump in `place`."""

import json
import re
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from placecheck.cli import main
from placecheck.kube.objects import merged

TESTS = Path(__file__).parents[1]
NODES, TOPOLOGY, FLAVOR, QUEUE, LOCAL, JOB = yaml.safe_load_all((TESTS / "cli/cluster.yaml").read_text())
STORED = {"metadata": {"uid": "1", "creationTimestamp": "2026-01-01T00:00:00Z"}}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def file(name, *objects):
    Path(name).write_text(yaml.safe_dump_all(objects))
    return name


def queue(name, cpu, **spec):
    groups = [
        {"coveredResources": ["cpu"], "flavors": [{"name": "tas", "resources": [{"name": "cpu", "nominalQuota": cpu}]}]}
    ]
    return merged(QUEUE, {"metadata": {"name": name}, "spec": {"resourceGroups": groups, **spec}})


def local(name):
    return merged(LOCAL, {"metadata": {"name": name}, "spec": {"clusterQueue": name}})


def job(name, queue="main", pods=2):
    labels = {"kueue.x-k8s.io/queue-name": queue}
    return merged(
        JOB, {"metadata": {"name": name, "labels": labels}, "spec": {"parallelism": pods, "completions": pods}}
    )


def workload(name, on=None, **spec):
    pod_set = {"name": "main", "count": 2, "template": {"spec": JOB["spec"]["template"]["spec"]}}
    owners = [{"apiVersion": "batch/v1", "kind": "Job", "name": name, "uid": "2"}]
    obj = {
        "apiVersion": QUEUE["apiVersion"],
        "kind": "Workload",
        "metadata": {"name": f"job-{name}-abcde", "ownerReferences": owners},
        "spec": {"queueName": "main", "podSets": [pod_set], **spec},
    }
    one_host = {"domainCount": 1, "valuesPerLevel": [{"universal": on}], "podCounts": {"universal": 2}}
    assignment = {"levels": ["kubernetes.io/hostname"], "slices": [one_host]}
    given = {"name": "main", "count": 2, "flavors": {"cpu": "tas"}, "resourceUsage": {"cpu": "2"}}
    admission = {"clusterQueue": "main", "podSetAssignments": [given | {"topologyAssignment": assignment}]}
    holds = {"status": "True", "message": "", "lastTransitionTime": "2026-01-01T00:00:00Z"}
    conditions = [{"type": each, "reason": each, **holds} for each in ("QuotaReserved", "Admitted")]
    return obj | {"status": {"admission": admission, "conditions": conditions}} if on else obj


def dump(*more):
    """The quota is used up by `runs`, and `waits` wants as much again."""
    held = merged(queue("main", 2), {"metadata": {"finalizers": ["kueue.x-k8s.io/resource-in-use"]}})
    objects = (*NODES["items"], TOPOLOGY, FLAVOR, held, LOCAL, workload("runs", "a"), workload("waits"), *more)
    return file("dump.yaml", *(merged(obj, STORED) for obj in objects))


def run(*arguments, status=0):
    result = CliRunner().invoke(main, list(arguments), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def places(*arguments):
    found = json.loads(run("diff", "-o", "json", *arguments).stdout)
    return {shift: [each["name"] for each in found[shift]] for shift in ("gained", "lost") if found[shift]}


def states(*arguments):
    jobs = json.loads(run("place", "-o", "json", *arguments).stdout)["jobs"]
    return {each.get("standsFor", each)["name"]: each["state"] for each in jobs}


def two_teams():
    file("jobs.yaml", job("train", "research", 4), job("serve", "product", 4), job("tune", "product"))
    for name, research, product in (("old.yaml", 4, 2), ("new.yaml", 2, 6)):
        file(
            name,
            TOPOLOGY,
            FLAVOR,
            queue("research", research),
            queue("product", product),
            *map(local, ("research", "product")),
        )
    return "jobs.yaml", "--cluster", "rack=2,host=2,cpu=2", "--old", "old.yaml", "--new", "new.yaml"


def test_the_text_is_that_of_the_manual():
    manual = (TESTS.parent / "docs/guides/changing-queues.md").read_text(encoding="utf-8")
    assert run("diff", *two_teams()).stdout == re.search(r"```text\n(.*?)```", manual, re.DOTALL)[1]


def test_a_loss_fails_if_asked_to():
    assert places(*two_teams()) == {"gained": ["serve"], "lost": ["train"]}
    run("diff", *two_teams(), "--fail-on", "worse", status=1)
    run("diff", dump(), "--new", file("more.yaml", queue("main", 4)), "--fail-on", "worse")


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        (queue("main", 4), {"gained": ["waits"]}),
        (queue("main", 0), {}),
        (queue("main", 4, stopPolicy="Hold"), {}),
        (queue("main", 4, stopPolicy="HoldAndDrain"), {"lost": ["runs"]}),
        (merged(workload("runs"), {"spec": {"active": False}}), {"gained": ["waits"], "lost": ["runs"]}),
    ],
    ids=["more quota", "less quota evicts nobody", "held", "drained", "deactivated"],
)
def test_over_a_dump(new, expected):
    assert places(dump(), "--new", file("new.yaml", new)) == expected


def test_a_priority_class_reaches_the_workloads_that_name_it():
    named = {"group": "kueue.x-k8s.io", "kind": "WorkloadPriorityClass", "name": "urgent"}
    urgent = {"apiVersion": QUEUE["apiVersion"], "kind": named["kind"], "metadata": {"name": "urgent"}, "value": 0}
    preempting = queue("main", 2, preemption={"withinClusterQueue": "LowerPriority"})
    given = dump(urgent, workload("late", priorityClassRef=named, priority=0))
    assert places(given, "--new", file("new.yaml", preempting)) == {}
    assert places(given, "--new", file("new.yaml", preempting, urgent | {"value": 9})) == {
        "gained": ["late"],
        "lost": ["runs"],
    }


def test_what_only_the_old_files_hold_is_deleted_from_the_dump():
    old = file("old.yaml", queue("main", 4), LOCAL)
    assert places(dump(), "--old", old, "--new", file("new.yaml", queue("main", 4))) == {"lost": ["waits"]}
    assert places(dump(), "--old", old, "--new", file("new.yaml", LOCAL)) == {"lost": ["waits"]}


def test_a_job_of_the_dump_is_submitted_anew_only_if_it_changes():
    old = file("old.yaml", queue("main", 2), job("runs"), job("waits"))
    for given in (dump, lambda: dump(job("runs"), job("waits"))):
        new = file("new.yaml", queue("main", 3), job("runs"), job("waits", pods=1))
        assert places(given(), "--old", old, "--new", new) == {"gained": ["waits"]}
        new = file("new.yaml", queue("main", 2), job("waits"))
        assert places(given(), "--old", old, "--new", new) == {"gained": ["waits"], "lost": ["runs"]}


def test_a_job_that_runs_already_is_not_taken_for_a_new_one():
    result = run("diff", dump(), "--new", file("new.yaml", job("runs")))
    assert "the dump has a Workload for Job runs" in result.stderr
    assert "2 same" in result.stdout


def test_each_side_has_its_own_configuration():
    config = {"apiVersion": "config.kueue.x-k8s.io/v1beta2", "kind": "Configuration"}
    text = yaml.safe_dump(config | {"resources": {"excludeResourcePrefixes": ["example.com"]}})
    config_map = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "kueue"}}
    old, new = (
        config_map | {"data": {"controller_manager_config.yaml": each}} for each in (text, yaml.safe_dump(config))
    )
    licensed = json.loads(json.dumps(JOB).replace('{"cpu": 1}', '{"cpu": 1, "example.com/licence": 1}'))
    shared = file("all.yaml", TOPOLOGY, FLAVOR, QUEUE, LOCAL, licensed, old)
    cluster = "--cluster=rack=1,host=1,example.com/licence=9"
    assert places(shared, cluster, "--new", file("new.yaml", new)) == {"lost": ["train"]}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["jobs.yaml", "--old", "old.yaml", "--new", "new.yaml"], "hold no Node"),
        (["--cluster=rack=1,host=1", "--old", "old.yaml", "--new", "new.yaml"], "no job on either side"),
        (["--cluster=rack=1,host=1", "old.yaml", "jobs.yaml"], "both sides are the same"),
        (["--cluster=rack=1,host=1", "jobs.yaml", "--new", "jobs.yaml"], "names the LocalQueue 'product'"),
        (["jobs.yaml", "--new", "new.yaml", "--generate=2"], "not for --generate"),
        (["a.scenario.yaml", "--new", "new.yaml"], "not scenarios or traces"),
        (["-", "--new", "-"], "only once"),
    ],
)
def test_what_would_pass_for_no_change_is_refused(arguments, message):
    two_teams()
    assert message in run("diff", *arguments, status=2).stderr


def test_a_later_file_overrides_an_object_of_a_dump():
    more = file("more.yaml", queue("main", 4))
    assert states(dump()) == {"runs": "admitted", "waits": "pending"}
    assert states(dump(), more) == {"runs": "admitted", "waits": "admitted"}
    assert "overrides the dump's ClusterQueue main" in run("place", dump(), more).stderr
    for mistake in ((more, dump()), (dump(), more, more)):
        assert "is given twice" in run("place", *mistake, status=2).stderr


def test_an_overridden_node_keeps_its_labels_and_its_status():
    def node(name, **parts):
        return {"apiVersion": "v1", "kind": "Node", "metadata": {"name": name}, **parts}

    cordoned = {"spec": {"unschedulable": True}}
    assert states(dump(), file("new.yaml", queue("main", 4), node("b", **cordoned), node("c")))["waits"] == "admitted"
    new = file("new.yaml", queue("main", 4), node("b", **cordoned), node("c", **cordoned))
    assert states(dump(), new)["waits"] == "pending"


def test_a_job_overrides_only_the_job_itself():
    smaller = file("job.yaml", job("runs", pods=1))
    assert states(dump(job("runs")), smaller) == {"waits": "admitted", "runs": "pending"}
    assert states(dump(), smaller) == {"runs": "admitted", "waits": "pending"}
    assert "the dump has a Workload for Job runs" in run("place", dump(), smaller).stderr


def growing(room):
    """`runs` has two pods on node a, and wants three. The other nodes have this much room."""
    replaces = {"kueue.x-k8s.io/workload-slice-replacement-for": "default/job-runs-abcde"}
    larger = merged(workload("runs"), {"metadata": {"name": "job-runs-fghij", "annotations": replaces}})
    larger["spec"]["podSets"][0]["count"] = 3
    nodes = [merged(each, {"status": {"allocatable": {"cpu": room}}}) for each in NODES["items"][1:]]
    objects = (NODES["items"][0], *nodes, TOPOLOGY, FLAVOR, queue("main", 2), LOCAL, workload("runs", "a"), larger)
    return file("dump.yaml", *(merged(obj, STORED) for obj in objects))


def test_a_slice_of_a_dump_waits_for_what_it_lacks():
    _, waiting = json.loads(run("place", growing(1), "-o", "json", "--explain").stdout)["jobs"]
    assert [each["message"] for each in waiting["reasons"]] == [
        "it needs 1 cpu in flavor tas, and ClusterQueue main has quota for 0 more",
        "its job waits to grow, and meanwhile runs as Workload job-runs-abcde",
    ]
    advised = [each["message"] for each in waiting["explanation"]["changes"]]
    assert advised == ["give ClusterQueue main 1 more cpu in flavor tas", "ask for 2 pods in main, not 3"]


def test_a_slice_that_gets_its_place_replaces_the_smaller_one():
    more = file("more.yaml", queue("main", 3))
    (grown,) = json.loads(run("place", growing(1), more, "-o", "json").stdout)["jobs"]
    assert {each["values"][0]: each["count"] for each in grown["podSets"][0]["domains"]} == {"a": 2, "b": 1}
    assert "Changes otherwise:\n  Job runs: admitted pods 2 -> 3\n" in run("diff", growing(1), "--new", more).stdout
    assert "1 same" in run("diff", growing(0), "--new", more).stdout


def test_what_keeps_a_job_waiting_on_both_sides_is_pointed_out():
    two_teams()
    file(
        "jobs.yaml",
        merged(job("train", "research"), {"spec": {"template": {"spec": {"nodeSelector": {"disk": "ssd"}}}}}),
    )
    result = run("diff", "jobs.yaml", "--cluster=rack=1,host=2", "--old", "old.yaml", "--new", "new.yaml")
    assert result.stderr == "placecheck: no generated node has the label disk=ssd; add label:disk=ssd to --cluster\n"
    assert result.stdout.endswith("1 same (1 waiting)\n")


def test_advice_on_a_dump_names_jobs_and_allows_for_daemon_sets():
    """Each node has 2 CPUs, of which a DaemonSet takes one on b and c."""

    def daemon(node):
        owners = [{"apiVersion": "apps/v1", "kind": "DaemonSet", "name": "agent", "uid": "3"}]
        spec = JOB["spec"]["template"]["spec"] | {"nodeName": node}
        return {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": node, "ownerReferences": owners}, "spec": spec}

    no_a = {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "a"}, "spec": {"unschedulable": True}}
    given = dump(daemon("b"), daemon("c")), file("new.yaml", queue("main", 9), no_a, job("large", pods=2))
    found = json.loads(run("place", *given, "-o", "json", "--explain", "large").stdout)["jobs"][-1]
    assert [each["message"] for each in found["explanation"]["changes"] if each["kind"] in ("free", "add-nodes")] == [
        "add 2 nodes like b to rack r1"
    ]
    assert "delete Job runs (Workload job-runs-abcde)" in run("place", dump(), "--explain", "waits").stdout


@pytest.mark.parametrize(
    ("given", "new", "said"),
    [
        (dump, queue("main", 4, stopPolicy="HoldAndDrain"), "Job runs: admitted -> pending"),
        (lambda: growing(1), queue("main", 3), "new: 3 pods in tas, 1 rack, 2 hosts: b, a"),
    ],
    ids=["drained", "grown"],
)
def test_a_real_build_does_to_a_dump_what_the_reference_does(kueue_flags, given, new, said):
    arguments = given(), "--new", file("new.yaml", new), "--feature-gates=ElasticJobsViaWorkloadSlicesWithTAS=true"
    assert said in run("diff", *arguments).stdout
    assert said in run("diff", *arguments, *kueue_flags).stdout
