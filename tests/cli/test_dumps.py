"""`place` on a dump of a running cluster, and on manifests that have no nodes."""

import json
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from placecheck.cli import main
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import Objects, merged
from placecheck.model.options import Options
from placecheck.model.registry import system_named
from placecheck.model.steps import Apply, Submit
from placecheck.runner.options import options_from
from placecheck.runner.place import plan_of
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plans, make_plan
from placecheck.targets.actions import Performer
from placecheck.targets.memory import MemoryApi
from placecheck.targets.reference import Simulation
from placecheck.targets.trace import TraceTarget
from placecheck_scenarios import shipped_traces

KUEUE = system_named("kueue")
NODES, TOPOLOGY, FLAVOR, QUEUE, LOCAL, JOB = yaml.safe_load_all(Path(__file__).with_name("cluster.yaml").read_text())
BASE = [*NODES["items"], TOPOLOGY, FLAVOR, QUEUE, LOCAL]
STORED = {"uid": "1", "creationTimestamp": "2026-01-01T00:00:00Z", "managedFields": [{"fieldsV1": {"f:spec": {}}}]}
HOSTS = ["kubernetes.io/hostname"]


def place(objects, *options):
    arguments = ["place", "-", *options]
    return CliRunner().invoke(main, arguments, input=yaml.safe_dump_all(objects), catch_exceptions=False)


def jobs(objects, *options):
    result = place(objects, "-o", "json", *options)
    assert result.exit_code == 0, result.output
    return {job["name"]: job for job in json.loads(result.stdout)["jobs"]}


def hosts(job):
    return {each["values"][0]: each["count"] for each in job["podSets"][0]["domains"]}


def workload(name, on=None, count=2, kind="Flow", priority=0, **metadata):
    template = merged(JOB["spec"]["template"], {"metadata": {"labels": {"kueue.x-k8s.io/from-the-future": "x"}}})
    pod_set = {"name": "main", "count": count, "template": template, "topologyRequest": {"unconstrained": True}}
    owners = [{"apiVersion": "example.com/v1", "kind": kind, "name": name, "uid": "2"}]
    obj = {
        "apiVersion": "kueue.x-k8s.io/v1beta2",
        "kind": "Workload",
        "metadata": {"name": f"{name}-abcde", "ownerReferences": owners, **STORED, **metadata},
        "spec": {"queueName": "main", "priority": priority, "podSets": [pod_set]},
    }
    if on is None:
        return obj
    assignment = {"levels": HOSTS, "domains": [{"values": [on], "count": count}]}
    given = {"name": "main", "count": count, "flavors": {"cpu": "tas"}, "resourceUsage": {"cpu": str(count)}}
    admission = {"clusterQueue": "main", "podSetAssignments": [given | {"topologyAssignment": assignment}]}
    conditions = [{"type": each, "status": "True"} for each in ("QuotaReserved", "Admitted")]
    return obj | {"status": {"admission": admission, "conditions": conditions}}


def test_an_admitted_workload_keeps_its_place_whatever_its_job_is():
    queued = {"labels": {"kueue.x-k8s.io/queue-name": "main"}, **STORED}
    flow = {"apiVersion": "example.com/v1", "kind": "Flow", "metadata": {"name": "flow", **queued}}
    cron = merged(JOB, {"metadata": {"name": "backup", "labels": None, **STORED}})
    found = jobs([*BASE, flow, cron, workload("flow", "b", 1), JOB])
    assert list(found) == ["flow-abcde", "train"]
    assert (hosts(found["flow-abcde"]), hosts(found["train"])) == ({"b": 1}, {"a": 2, "b": 1})
    assert found["flow-abcde"]["standsFor"] == {"kind": "Flow", "name": "flow"}


def test_it_holds_its_quota_and_a_finished_one_holds_nothing():
    small = json.loads(json.dumps(QUEUE).replace("100", "4"))
    dump, running = [*BASE[:-2], small, LOCAL], workload("old", "c")
    assert jobs([*dump, running, JOB])["train"]["reasons"][0]["facts"]["available"] == 2000
    finished = merged(running, {"status": {"conditions": [{"type": "Finished", "status": "True"}]}})
    assert [job["state"] for job in jobs([*dump, finished, JOB]).values()] == ["admitted"]


def test_the_text_shows_only_what_moves():
    preempting = merged(QUEUE, {"spec": {"preemption": {"withinClusterQueue": "LowerPriority"}}})
    dump = [*BASE[:-2], preempting, LOCAL, workload("low", "a", priority=-1), workload("other", "c")]
    assert [line for line in place([*dump, JOB]).stdout.splitlines() if line[0].isalpha()] == [
        "Flow low (Workload low-abcde): pending",
        "Job train: admitted in flavor tas",
        "Not shown: 1 other job; -o json lists all.",
    ]


def test_those_that_wait_keep_their_order():
    late = workload("late", count=4, creationTimestamp="2026-02-01T00:00:00Z")
    found = jobs([*BASE, late, workload("early", count=4)])
    assert {name: job["state"] for name, job in found.items()} == {"early-abcde": "admitted", "late-abcde": "pending"}


@pytest.mark.parametrize("missing", [QUEUE, FLAVOR, TOPOLOGY], ids=lambda obj: obj["kind"])
def test_an_admission_needs_what_it_names(missing):
    result = place([*(obj for obj in BASE if obj is not missing), workload("old", "a"), JOB])
    assert result.exit_code == 2
    assert f"{missing['kind']} {missing['metadata']['name']}" in result.stderr.splitlines()[-1]


def test_a_scenario_starts_from_a_dump(tmp_path):
    dump = [*BASE, workload("old", "a"), workload("waits", count=6)]
    steps = [
        {"submit": {"job": "big", "pods": 5, "required": "rack"}, "expect": {"old-abcde": "admitted"}},
        {"delete": "old-abcde", "expect": {"waits-abcde": "admitted"}},
    ]
    plan = make_plan({"name": "dump", "manifests": dump, "steps": steps}, "dump", tmp_path)
    result = Runner(options_from({})).run(plan)
    assert result.outcome == "passed", (result.problem, result.findings)
    assert result.observations[0].gang("waits-abcde").state == "pending"


@pytest.mark.parametrize("name", ["useless-victim-is-spared", "preempt-for-quota", "older-goes-first"])
def test_a_dump_of_real_kueue_predicts_its_next_step(name):
    (path,) = shipped_traces("kueue", KUEUE.newest.version).parents[1].rglob(f"{name}.scenario.yaml")
    plan = load_plans(path)[0]
    last = max(at for at, step in enumerate(plan.steps) if any(isinstance(each, Submit) for each in step.actions))
    with TraceTarget(Options()).open(KUEUE, plan) as replay:
        *_, before, real = [replay.apply(step) for step in plan.steps[: last + 1]]
    new = [obj for each in plan.steps[last].actions if isinstance(each, Submit | Apply) for obj in each.objects]
    manifests = Manifests(KUEUE.schemas)
    manifests.add(list(Objects([*before.objects, *new])))
    from_dump = plan_of(KUEUE, manifests)
    simulation = Simulation(KUEUE, from_dump, replay.build)
    *_, predicted = map(simulation.apply, from_dump.steps)

    def placed(observation):
        return sorted(placement.domains for _, _, placement in observation.placed())

    assert placed(before)
    assert placed(predicted) == placed(real)


REPORT = [TOPOLOGY, FLAVOR, QUEUE, LOCAL, JOB]


def test_generated_nodes_get_the_labels_that_the_manifests_need():
    assert hosts(jobs(REPORT, "--cluster", "rack=2,host=2,cpu=2")["train"]) == {"r1-h1": 2, "r1-h2": 1}
    assert hosts(jobs(REPORT, "--cluster", "aisle=2,host=3,cpu=1")["train"]).keys() == {"a1-h1", "a1-h2", "a1-h3"}


@pytest.mark.parametrize("form", ["%s", "cluster: %s", "{name: n, cluster: %s, steps: []}"])
def test_a_file_may_hold_the_cluster(tmp_path, form):
    path = tmp_path / "nodes.yaml"
    path.write_text(form % "{levels: {block: 1, rack: 2, host: 1}, nodes: {b1-r1-h1: {cordoned: true}}}")
    assert hosts(jobs(REPORT, "--cluster", path)["train"]) == {"b1-r2-h1": 3}


def test_flavors_that_contradict_each_other_share_the_nodes():
    spot = merged(FLAVOR, {"metadata": {"name": "spot"}, "spec": {"nodeLabels": {"pool": "spot"}}})
    assert hosts(jobs([spot, *REPORT], "--cluster", "rack=2,host=1")["train"]) == {"r2-h1": 3}


def test_a_scenario_knows_a_level_by_its_short_name(tmp_path):
    cluster = {"levels": {"rack": 2, "host": 2}, "node": {"cpu": 2}}
    steps = [{"submit": {"job": "a", "pods": 4, "required": "rack"}, "expect": {"a": {"within": "rack"}}}]
    plan = make_plan({"name": "n", "cluster": cluster, "manifests": REPORT[:-1], "steps": steps}, "n", tmp_path)
    assert Runner(options_from({})).run(plan).outcome == "passed"


@pytest.mark.parametrize(
    ("objects", "cluster", "message"),
    [
        (REPORT, "rack=2", "expected levels and then resources"),
        (REPORT, "rack=two,host=2", "expected levels and then resources"),
        (REPORT, "rack=0,host=2", "--cluster: levels.rack"),
        (REPORT, "rack=1,host=2,cpu=lots", "is not a quantity"),
        (REPORT, "rack=9999,host=9999", "more than the limit"),
        (REPORT, "host=2", "no level stands for example.com/rack of Topology racks"),
        (REPORT, "nowhere.yaml", "nowhere.yaml"),
        ([*BASE, JOB], "rack=1,host=1", "is for manifests without Nodes"),
    ],
)
def test_a_bad_cluster(objects, cluster, message):
    result = place(objects, "--cluster", cluster)
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_resource_that_no_generated_node_has_gets_a_hint():
    job = json.loads(json.dumps(JOB).replace('"cpu"', '"nvidia.com/gpu"'))
    assert "host=8,nvidia.com/gpu=8" in place([*REPORT[:-1], job], "--cluster", "rack=1,host=1").stderr


def test_the_age_of_a_dump_runs_no_timeout_out():
    old, long_ago = workload("old", "a"), {"lastTransitionTime": "2020-01-01T00:00:00Z"}
    conditions = [*old["status"]["conditions"], {"type": "PodsReady", "status": "False"}]
    old["status"]["conditions"] = [each | long_ago for each in conditions]
    api = MemoryApi()
    Performer(api, KUEUE, make_pods=False, sleep=api.sleep).perform(Apply((old,)))
    (restored,) = api.objects().of("Workload")
    years = {each["type"]: each["lastTransitionTime"][:4] for each in restored["status"]["conditions"]}
    # The time of the reservation orders the victims of a preemption.
    assert (years["QuotaReserved"], years["Admitted"], years["PodsReady"]) == ("2020", "2026", "2026")
