"""Real KubeRay is never brought to call Ray, which runs nowhere. What would need that is unsupported."""

from pathlib import Path

import pytest

from placecheck.errors import UnsupportedError
from placecheck.model.registry import system_named
from placecheck.model.settings import Demands
from placecheck.model.steps import actions_in
from placecheck.scenario.plan import make_plan
from placecheck.targets.actions import Performer
from placecheck.targets.memory import MemoryApi

TUNE = {"rayjob": "tune", "submissionMode": "HTTPMode"}
GROWING = {"elastic": True, "autoscaling": True}


def performed(job, *steps, pods=True, ready_pods=False):
    """The objects after these steps, where KubeRay is taken to run."""
    api, kinds = MemoryApi(), ("RayCluster", "RayJob", "RayService")
    demands = Demands(ready_pods=ready_pods)
    performer = Performer(api, system_named("kueue"), make_pods=pods, sleep=api.sleep, operated=kinds, demands=demands)
    data = {"name": "Ray", "cluster": {"levels": {"host": 1}}, "steps": [{"submit": job}, *steps]}
    for action in actions_in(make_plan(data, "ray", Path()).steps[1:]):
        performer.perform(action)
    return api.objects()


@pytest.mark.parametrize(
    ("job", "steps", "options", "message"),
    [
        (TUNE, [{"readyPods": "tune"}], {}, "would call them"),
        ({"rayservice": "chat"}, [], {"ready_pods": True}, "would call them"),
        ({"rayjob": "tune"}, [], {}, "makes the submitter of RayJob tune only once"),
        ({"rayservice": "chat", **GROWING}, [{"resize": {"job": "chat", "to": 2}}], {}, "only once that serves"),
        ({"raycluster": "lab", **GROWING}, [{"resize": {"job": "lab", "to": 0}}], {}, "that Ray's autoscaler names"),
        ({"raycluster": "lab", **GROWING}, [], {"pods": False}, "cannot be told to leave RayCluster lab alone"),
    ],
)
def test_what_needs_a_running_ray_is_unsupported(job, steps, options, message):
    with pytest.raises(UnsupportedError, match=message):
        performed(job, *steps, **options)


def test_the_head_of_a_service_is_not_asked_whether_it_serves():
    (service,) = performed({"rayservice": "chat"}).of("RayService")
    assert service["spec"]["excludeHeadPodFromServeSvc"] is True


def test_a_job_is_finished_through_its_status():
    (job,) = performed(TUNE, {"finish": "tune"}).of("RayJob")
    assert job["status"]["jobDeploymentStatus"] == "Complete"
