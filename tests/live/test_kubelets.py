"""The stand-in for kubelets, on an API server in memory."""

from pathlib import Path

import pytest

from placecheck.kube.objects import dig, key_of
from placecheck.model.registry import system_named
from placecheck.scenario.plan import make_plan
from placecheck.targets.actions import Performer
from placecheck.targets.memory import MemoryApi

DELETED = {"metadata": {"deletionTimestamp": "2026-01-01T00:00:30Z", "deletionGracePeriodSeconds": 30}}
PREEMPTED = {"status": {"conditions": [{"type": "DisruptionTarget", "reason": "PreemptionByScheduler"}]}}


def left_after_deletion(steps, system="kueue", patch=None):
    """The pods that stay Terminating when somebody else deletes every pod after the steps."""
    data = {"name": "Pods", "system": system, "cluster": {"levels": {"host": 2}}, "steps": steps}
    api = MemoryApi()
    performer = Performer(api, system_named(system), make_pods=True, sleep=api.sleep)
    for action in (action for step in make_plan(data, "pods", Path()).steps for action in step.actions):
        performer.perform(action)
        while performer.act():
            pass
        for pod in api.objects().of("Pod"):
            api.patch(key_of(pod), {"spec": {"nodeName": "h1"}})
    assert api.objects().of("Pod")
    for pod in api.objects().of("Pod"):
        api.patch(key_of(pod), DELETED | (patch or {}))
    while performer.act():
        pass
    return [key_of(pod).name for pod in api.objects().of("Pod") if "deletionTimestamp" in pod["metadata"]]


@pytest.mark.parametrize(
    "step",
    [
        {"submit": {"podgroup": "a", "pods": 2}},
        {"submit": {"pod": "a"}},
        {"submit": {"lws": "a", "size": 2}},
        {"startPod": {"pod": "a", "node": "h1"}},
    ],
    ids=["group", "lone pod", "lws", "unmanaged"],
)
def test_a_pod_that_the_system_deletes_goes(step):
    assert left_after_deletion([step]) == []


def test_a_pod_that_a_step_left_terminating_stays_when_it_is_deleted_again():
    steps = [{"submit": {"pod": "a"}}, {"submit": {"pod": "b"}}, {"delete": {"job": "a", "linger": True}}]
    assert left_after_deletion(steps) == ["a"]


@pytest.mark.parametrize(("system", "left"), [("kueue", []), ("koordinator", ["a"])])
def test_a_victim_stays_only_where_it_is_the_systems_record_of_the_eviction(system, left):
    assert left_after_deletion([{"submit": {"pod": "a"}}], system, PREEMPTED) == left


class HoldingApi(MemoryApi):
    """Keeps a pod that is deleted, as a finalizer would."""

    def delete(self, key, *, linger=False):
        super().delete(key, linger=linger or key.kind == "Pod")


@pytest.mark.parametrize("step", [{"delete": "a"}, {"resize": {"job": "a", "to": 0}}], ids=["deleted", "scaled down"])
def test_a_pod_that_its_operator_deletes_is_reported_as_stopped_while_a_finalizer_keeps_it(step):
    steps = [{"submit": {"lws": "a", "size": 2}}, step]
    data = {"name": "Pods", "system": "kueue", "cluster": {"levels": {"host": 2}}, "steps": steps}
    api = HoldingApi()
    performer = Performer(api, system_named("kueue"), make_pods=True, sleep=api.sleep)
    for action in (action for step in make_plan(data, "pods", Path()).steps for action in step.actions):
        for pod in api.objects().of("Pod"):
            api.patch(key_of(pod), {"spec": {"nodeName": "h1"}})
        performer.perform(action)
        while performer.act():
            pass
    assert [dig(pod, "status", "phase") for pod in api.objects().of("Pod")] == ["Failed", "Failed"]
