"""Scenarios, switches and manifests for the autoscaler, right and wrong."""

import json

import pytest
from click.testing import CliRunner

from placecheck.cli import main
from placecheck.errors import InputError
from placecheck.jobs.provisioning import BACKLOG, new_request, new_template
from placecheck.kube.objects import new_condition
from placecheck.model.build import Build
from placecheck.runner.options import options_from
from placecheck.systems.autoscaler.settings import read_settings

HOST = "cluster: {levels: {host: 1}}\n"


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("{submit: {request: a}, expect: {a: {conditions: {Provisoned: true}}}}", "did you mean 'Provisioned'"),
        ("{submit: {request: a}, expect: {a: {conditions: {Failed: NoRoom}}}}", "unknown reason 'NoRoom'"),
        ("{submit: {request: a}, expect: {a: {within: host}}}", "unknown expectation 'within'"),
        ("{submit: {request: a}, expect: {a: {winners: 1}}}", "unknown expectation 'winners'"),
        ("{submit: {backlog: b, requests: 2}, expect: {b: admitted}}", "expected a mapping"),
        ("{submit: {backlog: b, requests: 2}, expect: {b: {winners: [2, 1]}}}", "the least and the most"),
        ("{submit: {backlog: b, requests: 2}, expect: {b-2: admitted}}", "unknown job 'b-2'"),
        ("{submit: {backlog: b, requests: 10001}}", "limit of 10,000"),
        ("{submit: {backlog: b, requests: [{required: host}]}}", r"requests\[0\]: the autoscaler knows no levels"),
        ("{submit: {request: a, pods: 0}}", "pods: expected a value greater than or equal to 1"),
        ("{submit: {request: a, pods: 2, podSets: {x: {}}}}", "cannot stand beside"),
        ("{submit: {request: a, priority: 0}}", "priority: a request has no such thing"),
        ("{submit: {pod: a}}", "use `request`, or `startPod`"),
        ("{submit: {job: a, pods: 0}}", "0 pod sets with pods"),
    ],
)
def test_a_mistake_is_named(run, step, message):
    with pytest.raises(InputError, match=message):
        run(f"{HOST}steps: [{step}]")


@pytest.mark.parametrize("step", ["{submit: {request: a}}", "{advance: 5}"])
def test_requests_are_not_for_kueue(run, step):
    with pytest.raises(InputError, match="this is for `system: autoscaler`"):
        run(f"system: kueue\n{HOST}steps: [{step}]")


@pytest.mark.parametrize(
    ("fields", "what"),
    [
        ("class: best-effort-atomic-scale-up.autoscaling.x-k8s.io", "atomic"),
        ("spec: {resourceClaims: [{name: gpu, resourceClaimName: gpu}]}", "claims"),
    ],
)
def test_what_is_not_modelled_is_named(run, fields, what):
    result = run(f"{HOST}steps: [{{submit: {{request: a, {fields}}}}}]")
    assert (result.outcome, what in result.problem) == ("unsupported", True)


def test_only_known_flags_are_taken_from_a_deployment(tmp_path):
    args = ["--cloud-provider=gce", "--check-capacity-batch-processing", "--kubeconfig", "elsewhere"]
    args += ["--check-capacity-provisioning-request-batch-timebox", "1m30s", "--max-nodes-total=7"]
    deployment = {"kind": "Deployment", "spec": {"template": {"spec": {"containers": [{"command": args}]}}}}
    (tmp_path / "d.json").write_text(json.dumps(deployment))
    assert read_settings(tmp_path / "d.json", {}).config == {
        "initialBackoff": 60,
        "maxBackoff": 600,
        "batching": True,
        "timebox": 90,
        "maxNodesTotal": 7,
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("batching: true\nbatchsize: 3", "c.yaml:2.*did you mean 'batchSize'"),
        ("kind: Pod", "expected the autoscaler's"),
    ],
)
def test_wrong_switches(tmp_path, text, message):
    (tmp_path / "c.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        read_settings(tmp_path / "c.yaml", {})


@pytest.mark.parametrize("target", ["kind", "cluster"])
def test_it_never_runs_in_a_real_cluster(target):
    with pytest.raises(InputError, match="only with --target local"):
        options_from({"system": "autoscaler", "target": target})


def test_the_chain_runs_where_both_builds_are_supplied():
    words = {"target": "local", "kueue_bin": "k", "autoscaler_bin": "a"}
    assert list(options_from(words).supplied) == ["autoscaler", "kueue", "kueue+autoscaler"]
    assert list(options_from(words | {"system": "kueue+autoscaler"}).supplied) == ["kueue+autoscaler"]
    assert list(options_from(words | {"autoscaler_bin": None}).supplied) == ["kueue"]


def test_each_part_of_the_chain_has_its_own_version():
    build = Build("kueue+autoscaler", "v0.20.0-devel+abc+1.36.1")
    assert [build.part(name).version for name in ("kueue", "autoscaler")] == ["v0.20.0-devel+abc", "1.36.1"]
    assert build.part("koordinator") == build


def manifests(*requests):
    status = {"allocatable": {"cpu": "4", "pods": "110"}}
    template = {"spec": {"containers": [{"name": "main", "resources": {"requests": {"cpu": 1}}}]}}
    node = {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "n"}, "status": status}
    return json.dumps([node, new_template("t", "default", template), *requests])


def test_place_says_how_many_of_a_backlog_win_and_in_how_many_loops():
    backlog = [new_request({"name": f"r{n}", "labels": {BACKLOG: "b"}}, [("t", 2)], {}) for n in range(12)]
    result = CliRunner().invoke(main, ["place", "--system", "autoscaler", "-o", "json", "-"], manifests(*backlog))
    answer = json.loads(result.stdout)
    assert [job["name"] for job in answer["jobs"] if job["state"] == "admitted"] == ["r0", "r1"]
    assert [reason["facts"] for reason in answer["jobs"][-1]["reasons"]] == [
        {"fit": "either", "like": 12, "leastWinners": 2, "mostWinners": 2},
        {"loopsWithoutBatching": 12, "loopsWithBatching": 2},
    ]
    assert answer["doubts"]


def placed(*objects):
    result = CliRunner().invoke(main, ["place", "--system", "autoscaler", "-o", "json", "-"], manifests(*objects))
    return {job["name"]: job["state"] for job in json.loads(result.stdout)["jobs"]}


@pytest.mark.parametrize(
    ("conditions", "old", "new"),
    [
        (["Provisioned"], "admitted", "pending"),
        (["Provisioned", "BookingExpired"], None, "admitted"),
        (["Failed"], "rejected", "admitted"),
    ],
)
def test_place_keeps_the_verdicts_of_a_dump(conditions, old, new):
    owner = {"apiVersion": "kueue.x-k8s.io/v1beta2", "kind": "Workload", "name": "w", "uid": "1"}
    status = {"status": {"conditions": [new_condition(name, True, 1) for name in conditions]}}
    dumped = new_request({"name": "old", "ownerReferences": [owner]}, [("t", 3)], {}) | status
    states = placed(new_request({"name": "new"}, [("t", 2)], {}), dumped)
    assert (states.get("old"), states["new"]) == (old, new)


def test_a_job_of_a_dump_does_not_count_beside_its_pods():
    spec = {"containers": [{"name": "main", "resources": {"requests": {"cpu": 2}}}]}
    job = {"apiVersion": "batch/v1", "kind": "Job", "spec": {"template": {"spec": spec}}}
    pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "p", "uid": "2"}, "spec": spec | {"nodeName": "n"}}
    old, new = job | {"metadata": {"name": "old", "uid": "1"}}, job | {"metadata": {"name": "new"}}
    assert placed(old, pod, new) == {"new": "admitted"}


def test_a_single_pod_is_not_plural():
    requests = (new_request({"name": name}, [("t", count)], {}) for name, count in (("a", 4), ("b", 1)))
    assert (
        "t has 1 pod, "
        in CliRunner().invoke(main, ["place", "--system", "autoscaler", "-"], manifests(*requests)).stdout
    )


def test_audit_notes_bookings_that_do_not_fit():
    status = {"status": {"conditions": [{"type": "Provisioned", "status": "True"}]}}
    dump = manifests(*(new_request({"name": name}, [("t", 3)], {}) | status for name in "ab"))
    result = CliRunner().invoke(main, ["audit", "--system", "autoscaler", "-o", "json", "-"], dump)
    assert (result.exit_code, [each["rule"] for each in json.loads(result.stdout)["notes"]]) == (0, ["bookings-fit"])
