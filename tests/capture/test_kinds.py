"""Capturing and auditing what a real Kueue did with Ray, a RuntimeClass, and a pod that is resized."""

import json

import pytest
import yaml
from click.testing import CliRunner

from placecheck.capture.capture import capture
from placecheck.capture.frames import Frame
from placecheck.cli import main
from placecheck.kube.objects import Objects, merged
from placecheck.model.options import Options, Supplied
from placecheck.model.registry import system_named
from placecheck.runner.result import Outcome
from placecheck.runner.runner import Runner


@pytest.fixture
def captured(tmp_path):
    """The scenario, once it has passed on the reference and on its trace."""

    def run(frames, build, *, rename=False):
        supplied = Supplied(version=build.version, settings=build.settings)
        made = capture(system_named("kueue"), frames, supplied, "again", rename=rename, scheduler="")
        made.write(tmp_path)
        for options in (Options(), Options(target="trace", traces=tmp_path)):
            result = Runner(options).run(made.plan)
            assert (result.outcome, result.problem) == (Outcome.PASSED, None), result.findings
        return yaml.safe_load(made.text)

    return run


def audit(objects):
    dump = json.dumps({"apiVersion": "v1", "kind": "List", "items": list(objects)})
    found = json.loads(CliRunner().invoke(main, ["audit", "-", "-o", "json"], input=dump).stdout)
    return {
        name: [(each["rule"], each["message"]) for each in entries]
        for name, entries in found.items()
        if isinstance(entries, list)
    }


def steps_of(scenario, verb):
    return [step[verb] for step in scenario["steps"] if verb in step]


@pytest.mark.parametrize("scenario", ["rayjob-submitter", "rayservice-preempted", "raycluster-worker-groups"])
def test_ray_comes_out_the_same_and_breaks_no_rule(recorded, captured, tmp_path, text_in, scenario):
    frames, build = recorded("kueue", scenario)
    assert steps_of(captured(frames, build, rename=True), "submit")
    assert not any(word in text_in(tmp_path) for word in ("ray.io/group", "entrypoint", "submitter"))
    assert audit(frames[2].objects)["violations"] == []


def test_swapped_groups_of_ray_are_found_with_the_job_and_not_judged_without(recorded):
    objects = recorded("kueue", "ray-group-beside-another-keeps-its-pods")[0][1].objects
    assert [rule for rule, _ in audit(objects)["violations"]] == ["pods-charged"] * 2
    without = audit(obj for obj in objects if obj["kind"] != "RayCluster")
    assert without["violations"] == []
    assert any(rule == "pods-charged" and "RayCluster is not in the dump" in why for rule, why in without["notJudged"])


def test_no_places_are_stated_once_ray_has_grown_and_an_elastic_job_with_a_level_waits(recorded, captured):
    frames, build = recorded("kueue", "raycluster-grows-one-group")
    first, *_, grown, last = (step["heuristic"] for step in captured(frames, build)["steps"] if "heuristic" in step)
    assert first["lab/head"] == {"nodes": {"r1-h1": 1}}
    assert (grown["lab/first"], last) == ({"placed": True}, {"close": "pending"})
    assert captured([Frame(frames[-1].objects)], build)["steps"][-1]["heuristic"]["close"] == "pending"


@pytest.mark.parametrize("rename", [False, True])
def test_a_runtime_class_counts_with_its_overhead_and_its_selector(recorded, captured, rename):
    [job] = steps_of(captured(*recorded("kueue", "runtime-class-overhead"), rename=rename), "submit")
    assert [each["resources"] for each in job["podSets"].values()] == [{"cpu": "1250m"}]
    [job] = steps_of(captured(*recorded("kueue", "runtime-class-selects-for-a-pod"), rename=rename), "submit")
    assert [list(each["nodeSelector"]) for each in job["podSets"].values()] == [["kubernetes.io/hostname"]]


def test_a_dump_without_the_runtime_class_of_a_job(recorded, run_capture):
    """Two pods fit on the one host only if their overhead is overlooked."""
    objects = recorded("kueue", "runtime-class-overhead")[0][1].objects
    waiting = merged(objects.of("Workload")[0], {"status": {"admission": None}})
    refusal = {
        "type": "QuotaReserved",
        "status": "False",
        "reason": "Pending",
        "lastTransitionTime": "2026-01-01T00:00:00Z",
    }
    waiting["status"]["conditions"] = [refusal | {"message": 'topology "cluster" allows to fit only 1 out of 2 pod(s)'}]
    whole = [
        waiting,
        *(obj for obj in objects if obj["kind"] not in ("Workload", "Pod") and obj["metadata"]["name"] != "r1-h2"),
    ]
    assert audit(whole)["violations"] == []
    lacking = [obj for obj in whole if obj["kind"] != "RuntimeClass"]
    found = audit(lacking)
    assert found["violations"] == []
    assert any("RuntimeClass" in why for _, why in found["notes"])
    result = run_capture(objects=lacking)
    assert "RuntimeClass kata" in result.stderr


def test_a_pod_that_is_resized_during_a_watch_is_resized_in_the_scenario(recorded, captured):
    scenario = captured(*recorded("kueue", "resized-unmanaged-pod"))
    assert steps_of(scenario, "resizePod") == [{"pod": "used-a", "resources": {"cpu": "2"}}]
    assert scenario["steps"][-1]["heuristic"] == {"second": {"state": "pending", "because": "room"}}


def test_a_pod_that_gains_a_resource_is_started_anew(recorded, captured):
    frames, build = recorded("kueue", "resized-unmanaged-pod")
    objects = frames[2].objects.copy()
    pod = objects.named("Pod", "used-a", "default")
    objects.put(merged(pod, {"spec": {"containers": [{"resources": {"requests": {"cpu": "1", "memory": "1Gi"}}}]}}))
    scenario = captured([*frames[:3], Frame(objects, 3, settled=True)], build)
    assert (steps_of(scenario, "remove"), steps_of(scenario, "resizePod")) == ([["Pod/used-a"]], [])
    assert steps_of(scenario, "startPod")[0]["resources"] == {"cpu": "1", "memory": "1Gi"}


def test_in_the_middle_of_a_resize_kueue_goes_by_what_a_pod_requests(recorded, captured):
    frames, build = recorded("kueue", "resized-unmanaged-pod")
    pod = frames[2].objects.named("Pod", "used-a", "default")
    holding = {"name": "main", "allocatedResources": {"cpu": "3"}, "resources": {"requests": {"cpu": "3"}}}
    objects = Objects([*frames[2].objects, merged(pod, {"status": {"containerStatuses": [holding]}})])
    assert captured([Frame(objects)], build)["cluster"]["nodes"]["r1/a"]["used"] == {"cpu": "1"}
