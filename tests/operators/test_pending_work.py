"""What operators owe: nothing where the recordings came to rest, and something as soon as a piece is taken out."""

import pytest

from placecheck.jobs import KINDS
from placecheck.kube.objects import key_of, merged, owner_of
from placecheck.targets.live.operator_work import GLANCE, PATIENCE, owed_by_operators

JOB, MPIJOB = "job-through-its-life", "mpijob-ends-with-its-launcher"
JOBSET, TRAINJOB = "jobset-through-its-life", "trainjob-under-mpi"
SUSPENDED = {"spec": {"suspend": True}}


def owed(objects):
    jobs = [job for kind in KINDS if kind != "Workload" for job in objects.of(kind) if not owner_of(job)]
    return owed_by_operators([key_of(job) for job in jobs if KINDS[job["kind"]].is_operated(job)], objects)


def edited(objects, kind, prefix, patch):
    """With the first object of that kind and name patched, or removed if there is no patch."""
    objects = objects.copy()
    obj = next(each for each in objects.of(kind) if key_of(each).name.startswith(prefix))
    if patch is None:
        objects.remove(key_of(obj))
    else:
        objects.put(merged(obj, patch))
    return objects


def test_nothing_is_owed_at_rest(name, recorded):
    assert [each.what for step in recorded(name) for each in owed(step.objects) if each.certain] == []


@pytest.mark.parametrize(
    ("scenario", "step", "kind", "prefix", "patch", "what"),
    [
        (JOB, 1, "Pod", "train", None, "2 pods for Job train, which has 1"),
        (JOB, 1, "Job", "train", SUSPENDED, "0 pods for Job train, which has 2"),
        (JOB, 1, "Job", "train", {"spec": {"parallelism": 3}}, "3 pods for Job train, which has 2"),
        (JOB, 1, "Job", "train", {"status": {"active": 1}}, "the status of Job train"),
        (JOB, 1, "Pod", "train", {"status": {"phase": "Succeeded"}}, "counting Pod train"),
        (JOB, 4, "Job", "train", {"status": {"conditions": None}}, "finishing Job train"),
        (MPIJOB, 1, "Pod", "pi-worker", None, "2 pods for MPIJob pi, which has 1"),
        (MPIJOB, 1, "Pod", "pi-launcher", None, "1 pod for Job pi-launcher, which has 0"),
        (MPIJOB, 1, "Job", "pi-launcher", None, "a Job for MPIJob pi"),
        (MPIJOB, 1, "Job", "pi-launcher", SUSPENDED, "resuming Job pi-launcher"),
        (MPIJOB, 1, "MPIJob", "pi", {"spec": {"runPolicy": {"suspend": True}}}, "0 pods for MPIJob pi, which has 2"),
        (MPIJOB, 2, "MPIJob", "pi", {"status": {"conditions": None}}, "finishing MPIJob pi"),
        (JOBSET, 1, "Job", "train-worker", None, "a Job for JobSet train"),
        (JOBSET, 1, "JobSet", "train", SUSPENDED, "suspending Job train-driver-0"),
        (JOBSET, 1, "JobSet", "train", {"status": {"replicatedJobsStatus": None}}, "the status of JobSet train"),
        (TRAINJOB, 1, "JobSet", "first", None, "a JobSet for TrainJob first"),
        (TRAINJOB, 1, "Pod", "first-node", None, "2 pods for Job first-node-0, which has 1"),
        (TRAINJOB, 3, "TrainJob", "first", {"status": {"conditions": None}}, "finishing TrainJob first"),
    ],
)
def test_what_is_missing_is_owed(recorded, scenario, step, kind, prefix, patch, what):
    objects = edited(recorded(scenario)[step].objects, kind, prefix, patch)
    assert any(each.what.startswith(what) and each.certain for each in owed(objects)), owed(objects)


def test_what_is_left_of_an_earlier_job_of_the_same_name_does_not_count(recorded):
    objects = edited(recorded(TRAINJOB)[1].objects, "TrainJob", "first", {"metadata": {"uid": "a-later-one"}})
    assert "a JobSet for TrainJob first" in [each.what for each in owed(objects)]


@pytest.mark.parametrize(("failed", "backoff"), [(0, 0), (1, 10), (3, 40), (5000, 600)])
def test_the_replacement_of_a_failed_pod_is_given_its_backoff(recorded, failed, backoff):
    objects = edited(recorded(JOB)[1].objects, "Pod", "train", None)
    objects = edited(objects, "Job", "train", {"status": {"failed": failed, "active": 1}})
    assert [each.patience for each in owed(objects)] == [PATIENCE + backoff]


def test_a_child_that_waits_for_others_to_turn_ready_may_never_come(recorded):
    objects = edited(recorded(MPIJOB)[1].objects, "Job", "pi-launcher", None)
    objects = edited(objects, "MPIJob", "pi", {"spec": {"launcherCreationPolicy": "WaitForWorkersReady"}})
    assert [(each.what, each.certain, each.patience) for each in owed(objects)] == [
        ("a Job for MPIJob pi", False, GLANCE)
    ]
