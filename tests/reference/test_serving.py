"""The stand-ins for Deployments and StatefulSets, and what the reference will not say of them."""

from pathlib import Path

import pytest

from placecheck.errors import FieldError
from placecheck.kube.objects import Objects
from placecheck.model.registry import system_named
from placecheck.model.steps import Settings
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import make_plan

WEB = {"submit": {"deployment": "web", "replicas": 2}}
DB = {"submit": {"statefulset": "db", "replicas": 2}}


def run(*steps):
    data = {"name": "Serving", "cluster": {"levels": {"host": 2}, "node": {"cpu": 1}}, "steps": list(steps)}
    return Runner(options_from({})).run(make_plan(data, "serving", Path()))


def pods_of(observation):
    return sorted(pod["metadata"]["name"] for pod in observation.objects.of("Pod"))


def test_a_replaced_pod_queues_behind_those_that_wait():
    result = run(
        WEB, {"submit": {"job": "train"}}, {"kill": "web-0", "expect": {"train": "admitted", "web-0": "pending"}}
    )
    assert result.outcome == "passed"


def test_the_pod_that_replaces_a_failed_one_is_unanswered_until_it_has_a_workload():
    objects = run(WEB, {"failPods": "web-0"}).observations[-1].objects
    (newest,) = (obj for obj in objects.of("Workload") if obj["metadata"]["name"] == "pod-web.replica-0.1")
    earlier = Objects(obj for obj in objects if obj is not newest)
    gangs = system_named("kueue").observer(Settings())(earlier, ()).gangs
    assert {key.name: gang.state.value for key, gang in gangs.items()} == {"web-0": "unanswered", "web-1": "admitted"}


def test_scaling_in_removes_a_waiting_pod_before_a_later_one_that_runs():
    result = run(WEB, {"submit": {"job": "train"}}, {"kill": "web-0"}, {"resize": {"job": "web", "to": 1}})
    assert sorted(gang.name for gang in result.observations[-1].gangs.values()) == ["train", "web-1"]


@pytest.mark.parametrize(("ordered", "pods"), [(True, ["db-0"]), (False, ["db-0", "db-1", "db-2"])])
def test_an_ordered_statefulset_that_waits_has_only_its_first_pod(ordered, pods):
    result = run({"submit": {"statefulset": "db", "replicas": 3, "ordered": ordered}, "expect": {"db": "pending"}})
    assert (result.outcome, pods_of(result.observations[-1])) == ("passed", pods)


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ([DB, {"resize": {"job": "db", "to": 0}}, {"resize": {"job": "db", "to": 1}}], "another size than it had"),
        (
            [
                WEB,
                {"editJob": {"job": "web", "manifest": {"spec": {"template": {"metadata": {"labels": {"v": "2"}}}}}}},
            ],
            "spec.template",
        ),
    ],
)
def test_what_is_not_modelled_is_named(steps, words):
    result = run(*steps)
    assert (result.outcome, words in result.problem) == ("unsupported", True), result.problem


def test_only_a_job_that_owns_more_than_pods_is_deleted_in_the_foreground():
    with pytest.raises(FieldError, match="nothing but pods for a StatefulSet"):
        run(DB, {"delete": {"job": "db", "foreground": True}})


@pytest.mark.parametrize(
    ("job", "pod_set"), [({"appwrapper": "it", "components": [{}, {}]}, "it-0"), ({"spark": "it"}, "executor")]
)
def test_a_pod_that_has_succeeded_goes_with_the_rest_of_a_stopped_wrapper_or_driver(predict, job, pod_set):
    steps = [{"submit": job}, {"finish": f"it/{pod_set}"}, {"editQueue": {"main": {"stop": "HoldAndDrain"}}}]
    assert pods_of(predict({"kueue": {"gates": {"SparkApplicationIntegration": True}}, "steps": steps})) == []
