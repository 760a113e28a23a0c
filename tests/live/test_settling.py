"""How many of Kueue's cycles are proved before a refusal counts, and which of its retries are waited out."""

import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from placecheck.kube.objects import Objects, merged
from placecheck.model.build import Build
from placecheck.model.registry import system_named
from placecheck.model.steps import Settings
from placecheck.scenario.plan import make_plan
from placecheck.systems.kueue import settle
from placecheck.systems.kueue.owed import awaits_fresh_verdict
from placecheck.targets.reference import Simulation


@pytest.fixture
def cycles(monkeypatch):
    """The cycles awaited for the last of three refused workloads. `retried` is one that Kueue has written to again."""

    def cycles(flavors, retried=None):
        awaited, api = [], SimpleNamespace()
        monkeypatch.setattr(settle, "Probe", lambda *_: SimpleNamespace(await_cycles=awaited.append))
        data = {
            "name": "Refusals",
            "cluster": {"levels": {"host": 1}, "node": {"cpu": 1}},
            "kueue": {"flavors": {name: {} for name in flavors}},
            "steps": [{"submit": {"workload": name, "podSets": {"w": {"pods": ord(name)}}}} for name in "abc"],
        }
        system, plan = system_named("kueue"), make_plan(data, "refusals", Path())
        simulation = Simulation(
            system, plan, Build(system.name, system.newest.version, plan.settings, system.all_features)
        )
        settler = settle.KueueSettler(api, plan.settings)
        settler.begin(plan)
        for step in plan.steps:
            changed = retried if step is plan.steps[-1] else None
            objects = Objects(
                merged(obj, {"metadata": {"resourceVersion": "2" if obj["metadata"]["name"] == changed else "1"}})
                for obj in simulation.apply(step).objects
            )
            api.objects = lambda objects=objects: objects
            settler.confirm(last=False)
            settler.settled()
        return awaited[-1]

    return cycles


def test_a_refusal_in_the_only_flavor_stands(cycles):
    assert cycles("x") == 0


def test_the_cycle_of_the_last_flavor_is_followed_by_one_in_which_its_admission_shows(cycles):
    assert cycles("xy") == 2


def test_an_older_workload_that_is_tried_again_puts_all_back_in_line(cycles):
    assert cycles("xy", retried="a") == 6


RUNTIME_CLASS = {
    "apiVersion": "node.k8s.io/v1",
    "kind": "RuntimeClass",
    "metadata": {"name": "kata"},
    "handler": "kata",
}
NAMESPACE = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "research"}}
WAITING = {
    "kind": "Workload",
    "metadata": {"name": "waits", "namespace": "default", "uid": "1", "resourceVersion": "1"},
    "spec": {"podSets": [], "priority": 1},
}


@pytest.fixture
def begun(monkeypatch):
    """A settler whose clock stands still, for a scenario with these later steps. A workload waits in its `api`."""
    monkeypatch.setattr(time, "monotonic", lambda: 100.0)
    monkeypatch.setattr(settle, "Probe", lambda *_: None)
    monkeypatch.setattr(settle.KueueSettler, "_owed", lambda *_: ())

    def begun(*steps):
        data = {"name": "Retries", "cluster": {"levels": {"host": 1}}, "manifests": [RUNTIME_CLASS]}
        plan = make_plan(data | {"steps": [{"submit": {"job": "first"}}, *steps]}, "retries", Path())
        api = SimpleNamespace(objects=lambda: Objects([WAITING]))
        settler = settle.KueueSettler(api, plan.settings)
        settler.begin(plan)
        return settler, api

    return begun


def awaits_a_retry(settler):
    return any(work.until > time.monotonic() + settle.BATCH for work in settler.pending_work(0, last=False))


@pytest.mark.parametrize(
    ("step", "awaits"),
    [
        ({"submit": {"job": "second", "priority": 1}}, False),
        ({"apply": merged(RUNTIME_CLASS, {"metadata": {"name": "gvisor"}})}, False),
        ({"apply": RUNTIME_CLASS | {"overhead": {"podFixed": {"cpu": "1"}}}}, True),
        ({"finish": "first"}, True),
    ],
)
def test_an_earlier_retry_is_waited_out_if_a_later_step_may_need_its_own(begun, step, awaits):
    settler, _ = begun(step)
    settler.wrote(NAMESPACE, NAMESPACE)
    settler.settled()
    assert awaits_a_retry(settler) == awaits


@pytest.mark.parametrize(("old", "awaits"), [(None, False), (NAMESPACE, True)])
def test_the_retry_for_a_relabelled_namespace_is_waited_out(begun, old, awaits):
    settler, _ = begun()
    settler.wrote(old, merged(NAMESPACE, {"metadata": {"labels": {"team": "ml"}}}))
    assert awaits_a_retry(settler) == awaits


def test_the_retry_for_a_changed_priority_is_waited_out(begun):
    settler, api = begun()
    assert not awaits_a_retry(settler)
    api.objects = lambda: Objects([merged(WAITING, {"spec": {"priority": 0}})])
    assert awaits_a_retry(settler)


@pytest.mark.parametrize(("message", "awaited"), [("no quota in small", True), ("no quota in large", False)])
def test_after_an_edit_only_new_words_are_a_new_verdict(message, awaited):
    def refused(generation, message):
        verdict = {"type": "QuotaReserved", "status": "False", "observedGeneration": generation, "message": message}
        return merged(WAITING, {"metadata": {"generation": generation}, "status": {"conditions": [verdict]}})

    assert awaits_fresh_verdict(refused(2, message), refused(1, "no quota in small")) is awaited


@pytest.mark.parametrize(
    ("refusal", "is_transient"),
    [
        ("runtime 'new' not found", True),
        ('workload owner not found\nLeaderWorkerSet.leaderworkerset.x-k8s.io "new" not found', True),
        ("runtime 'never-made' not found", False),
        ('"new" is invalid', False),
    ],
)
def test_only_a_refusal_that_misses_a_new_object_is_tried_again(monkeypatch, refusal, is_transient):
    monkeypatch.setattr(settle, "Probe", lambda *_: None)
    settler = settle.KueueSettler(SimpleNamespace(), Settings())
    settler.wrote(None, {"kind": "LeaderWorkerSet", "metadata": {"name": "new", "namespace": "default"}})
    assert settler.is_transient(refusal) is is_transient


def test_a_second_pass_gets_more_time_from_a_kueue_that_has_just_started(monkeypatch):
    monkeypatch.setattr(settle, "Probe", lambda *_: None)
    settler, workload = settle.KueueSettler(SimpleNamespace(objects=Objects), Settings()), {"metadata": {"uid": "a"}}
    assert settler._backoff_of_second_pass(workload) == settle.OWED
    settler.settled()
    assert settler._backoff_of_second_pass({"metadata": {"uid": "b"}}) == 0
