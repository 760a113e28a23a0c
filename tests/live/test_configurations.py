"""Ordinary configurations of Kueue: what placecheck does for each, and that a real Kueue passes under them."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from placecheck.errors import UnsupportedError
from placecheck.kube.objects import Key, Objects, dig, holds, key_of, labels_of, merged
from placecheck.kube.selectors import selects
from placecheck.model.build import Build
from placecheck.model.registry import system_named
from placecheck.model.settings import OUTSIDER, Demands
from placecheck.model.steps import Settings
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import make_plan
from placecheck.systems.kueue import settle
from placecheck.systems.kueue.demands import demands
from placecheck.targets.actions import Performer
from placecheck.targets.live.api import ClusterApi
from placecheck.targets.memory import MemoryApi
from placecheck.targets.reference import Simulation

KUEUE = system_named("kueue")
OPT_IN = {"managedJobsNamespaceSelector": {"matchLabels": {"team": "ml"}}}
BLOCKING = {"waitForPodsReady": {"timeout": "20m", "blockAdmission": True}}
NO_RETENTION = {"objectRetentionPolicies": {"workloads": {"afterFinished": "0s"}}}
MANAGE_ALL = {"manageJobsWithoutQueueName": True}
CLUSTER = {"levels": {"host": 3}, "node": {"cpu": 1}}
EVERYDAY = [
    {"startPod": {"pod": "other", "node": "h1", "resources": {"cpu": 1}}},
    {"submit": {"job": "first", "required": "host"}, "expect": {"first": {"nodes": {"h2": 1}, "bound": 1}}},
    {"submit": {"workload": "second", "podSets": {"main": {"required": "host"}}}, "expect": {"second": {"bound": 1}}},
    {"submit": {"job": "third", "required": "host"}, "expect": {"third": "pending"}},
    {"finish": "second", "expect": {"second": "finished", "third": {"bound": 1}}},
    {"finish": "first", "expect": {"first": "finished"}},
]


def plan_of(steps, **fields):
    return make_plan({"name": "Configured", "cluster": CLUSTER, "steps": steps, **fields}, "configured", Path())


def simulated(plan, config):
    """The objects after the plan, on the reference."""
    simulation = Simulation(
        KUEUE, plan, Build(KUEUE.name, KUEUE.newest.version, Settings({}, config), KUEUE.all_features)
    )
    return [simulation.apply(step) for step in plan.steps][-1].objects


@pytest.mark.parametrize(
    "selector",
    [
        {"matchLabels": {"team": "ml"}},
        {"matchExpressions": [{"key": "team", "operator": "Exists"}, {"key": "old", "operator": "DoesNotExist"}]},
        {
            "matchExpressions": [
                {"key": "team", "operator": "In", "values": ["web", "ml"]},
                {"key": "team", "operator": "NotIn", "values": ["web"]},
            ]
        },
    ],
)
def test_the_namespaces_of_jobs_opt_in(selector):
    plan = plan_of([{"submit": {"job": "a"}}, {"submit": {"job": "b", "namespace": "lab"}}])
    objects = simulated(plan, {"managedJobsNamespaceSelector": selector})
    assert [selects(selector, labels_of(objects.named("Namespace", name))) for name in ("default", "lab")] == [True] * 2
    assert [holds(obj, "Admitted") for obj in objects.of("Workload")] == [True] * 2


def test_a_namespace_that_cannot_opt_in_is_refused_by_name():
    by_name = {"managedJobsNamespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": "lab"}}}
    inside, outside = (plan_of([{"submit": {"job": "a", "namespace": name}}]) for name in ("lab", "default"))
    assert demands(inside, Settings({}, by_name)).refusal is None
    assert "namespace default, which managedJobsNamespaceSelector" in demands(outside, Settings({}, by_name)).refusal


def test_a_label_that_the_scenario_states_is_not_overruled():
    namespace = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "default", "labels": {"team": "web"}}}
    assert demands(plan_of([{"submit": {"job": "a"}}], manifests=[namespace]), Settings({}, OPT_IN)).refusal


@pytest.mark.parametrize(("config", "outsiders"), [({}, []), (MANAGE_ALL, ["other", "second-main-0"])])
def test_only_pods_without_a_job_are_hidden_from_a_kueue_that_manages_all(config, outsiders):
    plan = plan_of(EVERYDAY[:3])
    assert [key_of(pod).name for pod in simulated(plan, config).of("Pod") if OUTSIDER in labels_of(pod)] == outsiders
    assert bool(demands(plan, Settings({}, config)).refusal_if_shared) == bool(outsiders)


@pytest.mark.parametrize(
    ("job", "is_ready"),
    [
        ({"job": "a", "pods": 2}, lambda job: dig(job, "status", "ready") == 2),
        ({"mpijob": "a"}, lambda job: holds(job, "Running")),
        (
            {"jobset": "a", "jobs": {"w": {"replicas": 2}}},
            lambda job: job["status"]["replicatedJobsStatus"][0]["ready"],
        ),
        ({"trainjob": "a"}, lambda job: job["status"]["jobsStatus"][0]["ready"]),
    ],
    ids=["job", "mpijob", "jobset", "trainjob"],
)
def test_a_job_says_that_it_is_ready_once_its_pods_are_bound(job, is_ready):
    api, plan = MemoryApi(), plan_of([{"submit": job}])
    performer = Performer(api, KUEUE, make_pods=True, sleep=api.sleep, demands=Demands(ready_pods=True))
    for action in (action for step in plan.steps for action in step.actions):
        performer.perform(action)
    key = plan.steps[-1].actions[-1].job
    suspension = {"runPolicy": {"suspend": False}} if "mpijob" in job else {"suspend": False}
    api.patch(key, {"spec": suspension})
    while performer.act():
        pass
    assert not is_ready(api.objects().get(key))
    while api.bind() or performer.act():
        pass
    assert is_ready(api.objects().get(key))


def test_pods_turn_ready_only_for_a_blocking_kueue_and_not_in_a_scenario_about_that():
    plain, timed = plan_of(EVERYDAY), plan_of(EVERYDAY, kueue={"config": {"waitForPodsReady": {"timeout": "5s"}}})
    cases = [(plain, {}), (plain, BLOCKING), (timed, BLOCKING)]
    assert [demands(plan, Settings({}, config)).ready_pods for plan, config in cases] == [False, True, False]


def test_a_job_held_back_by_pods_that_are_not_ready_gives_no_verdict_on_kueue(monkeypatch):
    plan = plan_of(EVERYDAY[:4])
    objects = simulated(plan, {})
    monkeypatch.setattr(settle, "Probe", lambda *_: None)
    api = SimpleNamespace(objects=lambda: objects)
    settler = settle.KueueSettler(api, Settings({}, BLOCKING))
    settler.begin(plan)
    with pytest.raises(UnsupportedError, match=r"blockAdmission.* the pods of Job first"):
        settler.settled()
    ready = {"metadata": {"resourceVersion": "2"}, "status": {"conditions": [{"type": "PodsReady", "status": "True"}]}}
    objects = Objects(merged(obj, ready) for obj in objects)
    settler.settled()


@pytest.mark.parametrize(("pods", "outcome"), [(True, "passed"), (False, "unsupported")])
def test_nor_on_the_reference(tmp_path, pods, outcome):
    (tmp_path / "config.json").write_text(json.dumps({"kind": "Configuration", **BLOCKING}))
    steps = [{"submit": {"job": "a"}}, {"submit": {"job": "b"}, "expect": {"b": "admitted"}}]
    result = Runner(options_from({"kueue_config": tmp_path / "config.json"})).run(plan_of(steps, pods=pods))
    assert (result.outcome, "blockAdmission" in (result.problem or "")) == (outcome, not pods)


def test_only_a_finished_workload_outlasts_its_deletion_and_only_by_policy():
    plan = plan_of(EVERYDAY)
    workloads = simulated(plan, {}).of("Workload")
    assert list(map(demands(plan, Settings({}, NO_RETENTION)).outlasts, workloads)) == [True, True, False]
    assert not any(map(demands(plan, Settings()).outlasts, workloads))


def test_the_last_state_of_what_outlasts_is_kept_until_placecheck_deletes_it(shared_plane, core_schemas, until):
    api = ClusterApi(shared_plane.client, {"Node": core_schemas["Node"]}, lambda: None)
    api.cache.outlasts = lambda obj: key_of(obj).name == "kept"
    for name in ("kept", "gone"):
        api.create({"apiVersion": "v1", "kind": "Node", "metadata": {"name": name}})
        shared_plane.client.request("DELETE", f"/api/v1/nodes/{name}")
    until(lambda: api.objects().named("Node", "gone") is None)
    api.cache.verify()
    assert [key_of(obj).name for obj in api.objects()] == ["kept"]
    api.delete(Key("Node", "", "kept"))
    assert list(api.objects()) == []
    api.cache.close()


@pytest.mark.parametrize(
    "config", [OPT_IN, BLOCKING, NO_RETENTION, MANAGE_ALL], ids=["opt-in", "blocking", "no retention", "manage all"]
)
def test_a_real_kueue_passes(kueue_flags, tmp_path, start, config):
    header = {"apiVersion": "config.kueue.x-k8s.io/v1beta2", "kind": "Configuration"}
    (tmp_path / "config.yaml").write_text(json.dumps(header | config))
    (tmp_path / "day.scenario.yaml").write_text(json.dumps({"name": "A day", "cluster": CLUSTER, "steps": EVERYDAY}))
    status, output = start("day.scenario.yaml", "--kueue-config", "config.yaml", *kueue_flags).end()
    assert status == 0, output
    assert "1 passed" in output
