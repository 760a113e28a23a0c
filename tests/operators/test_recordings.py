"""The stand-in, against recordings of the real operators that docs/guides/operators.md lists."""

import json

import pytest

from placecheck.jobs import KINDS, ray
from placecheck.jobs.job import COMPLETION_INDEX
from placecheck.jobs.jobset import JOB_INDEX, REPLICATED_JOB
from placecheck.jobs.kubeflow import REPLICA_INDEX
from placecheck.jobs.mpijob import JOB_ROLE
from placecheck.kube.objects import Key, annotations_of, dig, key_of, labels_of, owner_of
from placecheck.kube.pods import gates_of, has_ended, is_terminating, node_of, read_needs
from placecheck.runner.result import Outcome
from placecheck.runner.runner import Runner
from placecheck.systems.kueue import names
from placecheck.targets.family import Families

RAY_LABELS = (ray.NODE_TYPE, ray.GROUP, ray.REPLICA_INDEX, ray.HOST_INDEX)
PLACING_LABELS = (COMPLETION_INDEX, JOB_INDEX, REPLICATED_JOB, REPLICA_INDEX, JOB_ROLE, *RAY_LABELS, names.POD_SET)


def gist(pod):
    """All that Kueue and kube-scheduler read of a pod, and where they put it. Workloads' names hold a UID's hash."""
    needs, annotations = read_needs(pod["spec"]), annotations_of(pod)
    return {
        "labels": {label: value for label, value in labels_of(pod).items() if label in PLACING_LABELS},
        "asks": {
            mark: value if mark != names.WORKLOAD else value.rpartition("-")[0]
            for mark, value in annotations.items()
            if mark.startswith(names.PREFIX) and mark != names.SLICE_CHAIN
        },
        "requests": needs.requests,
        "selector": needs.selector,
        "affinity": [needs.terms, list(needs.preferences)],
        # The API server gives every pod two for nodes that fail.
        "tolerations": [each for each in needs.tolerations if "tolerationSeconds" not in each],
        "gates": gates_of(pod),
        "node": node_of(pod),
        "ended": has_ended(pod),
        "terminating": is_terminating(pod),
    }


def pods_by_step(observations):
    """Without pods that start and end within one step: to finish a Job, only its real controller runs every index."""
    seen_running = set()
    for observation in observations:
        pods = observation.objects.of("Pod")
        seen_running |= {key_of(pod) for pod in pods if not has_ended(pod)}
        gists = [gist(pod) for pod in pods if key_of(pod) in seen_running]
        yield sorted(gists, key=lambda each: json.dumps(each, sort_keys=True))


def jobs_of(observation):
    """As much of each job's status as Kueue acts on."""
    objects = observation.objects
    return {
        key: (kind.is_running(job), kind.has_finished(job), kind.has_finished(job) or kind.spare(job, roles))
        for key in observation.gangs
        if (job := objects.get(key))
        for kind in [KINDS[key.kind]]
        for roles in [kind.roles(job, objects)]
    }


def test_the_stand_in_makes_the_same_pods(name, recorded, stood_in):
    for step, (real, ours) in enumerate(zip(pods_by_step(recorded(name)), pods_by_step(stood_in(name)), strict=True)):
        assert ours == real, f"step {step}"


def test_the_stand_in_reports_the_same_of_its_jobs(name, recorded, stood_in):
    assert list(map(jobs_of, stood_in(name))) == list(map(jobs_of, recorded(name)))


def test_a_recording_passes_its_scenario_and_agrees_with_the_reference(name, plan, replaying):
    result = Runner(replaying).run(plan(name))
    assert (result.outcome, result.compared_steps) == (Outcome.PASSED, len(plan(name).steps) - 1)


def test_children_are_not_taken_for_jobs(name, recorded, stood_in):
    assert [each.gangs.keys() for each in recorded(name)] == [each.gangs.keys() for each in stood_in(name)]


@pytest.mark.parametrize(
    ("scenario", "job", "children", "owners"),
    [
        ("job-through-its-life", Key("Job", "default", "train"), [], ["Job"] * 2),
        ("mpijob-ends-with-its-launcher", Key("MPIJob", "default", "pi"), ["Job"], ["Job", "MPIJob", "MPIJob"]),
        ("jobset-through-its-life", Key("JobSet", "default", "train"), ["Job"] * 3, ["Job"] * 5),
        ("trainjob-under-mpi", Key("TrainJob", "default", "first"), ["JobSet"], ["Job"] * 3),
        ("rayjob-through-its-life", Key("RayJob", "default", "tune"), ["RayCluster"], ["RayCluster"] * 3),
        ("rayservice-through-its-life", Key("RayService", "default", "chat"), ["RayCluster"], ["RayCluster"] * 3),
    ],
)
def test_pods_of_real_operators_are_traced_to_their_top_job(recorded, scenario, job, children, owners):
    observation = recorded(scenario)[1]
    families, top = Families(observation.objects), observation.objects.get(job)
    pods = families.pods(top)
    assert [child["kind"] for child in families.children(top)] == children
    assert sorted(owner_of(pod).kind for pod in pods) == owners
    assert set(map(key_of, pods)) == {pod.key for each in observation.gangs[job].pod_sets for pod in each.pods}
    # The stand-in's pods have no such finalizer.
    assert all(dig(pod, "metadata", "finalizers") for pod in pods if owner_of(pod).kind == "Job")


def test_real_operators_leave_the_jobs_of_a_scenario_without_pods_alone(recorded):
    objects = recorded("job-without-pods")[-1].objects
    made = [key_of(obj) for obj in objects if obj["kind"] == "Pod" or (owner_of(obj) and obj["kind"] != "Workload")]
    assert (len(objects.of("Workload")), made) == (4, [])
