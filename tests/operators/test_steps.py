"""Steps on jobs of real operators. The API server is in memory, and holds what the recordings do."""

from pathlib import Path

import pytest

from placecheck.errors import UnsupportedError
from placecheck.jobs import KINDS
from placecheck.kube.objects import Key, key_of, labels_of, merged
from placecheck.kube.pods import has_succeeded, is_terminating
from placecheck.model import steps
from placecheck.model.registry import system_named
from placecheck.scenario.plan import make_plan
from placecheck.targets.actions import Performer
from placecheck.targets.memory import MemoryApi

FIRST = Key("TrainJob", "default", "first")
JOBS = {"job": {}, "mpijob": {}, "pytorchjob": {}, "jobset": {"jobs": {"main": {}}}, "trainjob": {}}
GRACEFULLY_DELETED = {"metadata": {"deletionTimestamp": "2026-01-01T00:00:30Z", "deletionGracePeriodSeconds": 30}}


class Cluster:
    def __init__(self, operated=frozenset(KINDS) - {"Workload"}, *, pods=True):
        self.api = MemoryApi()
        self.performer = Performer(
            self.api, system_named("kueue"), make_pods=pods, sleep=self.api.sleep, operated=operated
        )

    def do(self, *actions):
        for action in actions:
            self.performer.perform(action)
        while self.performer.act():
            pass

    def submit(self, job):
        scenario = {"name": "one job", "cluster": {"levels": {"host": 1}}, "steps": [{"submit": job}]}
        actions = make_plan(scenario, "one-job", Path()).steps[1].actions
        self.do(*actions)
        return self.api.objects().get(actions[-1].job)

    def pods(self, prefix=""):
        return [pod for pod in self.api.objects().of("Pod") if key_of(pod).name.startswith(prefix)]


@pytest.fixture
def cluster(recorded):
    """With the TrainJobs `first` and `second` running."""
    cluster = Cluster()
    for obj in recorded("trainjob-under-mpi")[2].objects:
        cluster.api.objects().put(obj)
    assert cluster.performer.operated.adopt(FIRST)
    return cluster


@pytest.mark.parametrize("keyword", JOBS)
def test_the_stand_in_makes_no_pods_and_writes_no_status_for_an_operated_kind(keyword):
    cluster = Cluster()
    job = cluster.submit({keyword: "train", **JOBS[keyword]})
    assert (cluster.pods(), job.get("status"), cluster.performer.operated.jobs) == ([], None, {key_of(job)})


def test_the_stand_in_goes_on_serving_the_other_kinds():
    cluster = Cluster({"Job"})
    cluster.submit({"mpijob": "pi", "workers": 2})
    assert len(cluster.pods()) == 3


@pytest.mark.parametrize("keyword", JOBS)
def test_a_job_that_is_to_have_no_pods_is_withheld_from_its_operator(keyword):
    cluster = Cluster(pods=False)
    job = cluster.submit({keyword: "train", **JOBS[keyword]})
    assert not KINDS[job["kind"]].is_operated(job)
    cluster.do(steps.Finish(steps.Pods(key_of(job))))
    assert KINDS[job["kind"]].has_finished(cluster.api.objects().get(key_of(job)))


def test_a_job_stays_the_operators_if_the_api_drops_the_field_that_withholds_it():
    cluster = Cluster(pods=False)
    cluster.api.admit = lambda obj: merged(obj, {"spec": {"managedBy": None}})
    job = cluster.submit({"job": "train"})
    assert cluster.performer.operated.jobs == {key_of(job)}


def test_a_real_leaderworkerset_operator_is_unsupported():
    with pytest.raises(UnsupportedError, match="a real operator runs for LeaderWorkerSet"):
        Cluster().submit({"lws": "serve"})


def test_a_suspended_job_cannot_be_finished(cluster):
    cluster.api.patch(FIRST, {"spec": {"suspend": True}})
    with pytest.raises(UnsupportedError, match="TrainJob first is suspended"):
        cluster.do(steps.Finish(steps.Pods(FIRST)))


def test_finishing_a_job_ends_its_pods_and_those_that_follow(cluster):
    before, running = cluster.api.objects().get(FIRST), cluster.pods("first")[0]
    cluster.do(steps.Finish(steps.Pods(FIRST)))
    cluster.api.create(merged(running, {"metadata": {"name": "first-later"}}))
    cluster.do()
    assert [has_succeeded(pod) for pod in cluster.pods("first")] == [True] * 4
    assert not any(map(has_succeeded, cluster.pods("second")))
    assert cluster.api.objects().get(FIRST) is before


def test_a_rank_is_found_in_a_child_job(cluster):
    cluster.do(steps.Kill(steps.Pods(FIRST, "node", 1)))
    assert [labels_of(pod)["batch.kubernetes.io/job-completion-index"] for pod in cluster.pods("first-node")] == ["0"]


def test_deleting_a_job_removes_all_below_it_and_what_comes_late(cluster):
    late = cluster.pods("first")[0]
    cluster.do(steps.Delete(FIRST))
    cluster.api.create(late)
    cluster.do()
    left = [key_of(obj) for kind in ("TrainJob", "JobSet", "Job", "Pod") for obj in cluster.api.objects().of(kind)]
    assert {key.name.partition("-")[0] for key in left} == {"second"}


def test_the_kubelet_stops_pods_that_a_controller_deletes_but_not_those_that_linger(cluster):
    cluster.do(steps.Delete(FIRST, linger=True))
    for pod in cluster.pods():
        cluster.api.patch(key_of(pod), GRACEFULLY_DELETED)
    cluster.do()
    assert ([is_terminating(pod) for pod in cluster.pods("first")], cluster.pods("second")) == ([True] * 3, [])
