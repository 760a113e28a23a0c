"""What the stand-in does about a pod that is deleted after it has succeeded."""

from pathlib import Path

import pytest

from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import make_plan

JOBSET = {"jobset": "j", "jobs": {"main": {"replicas": 3}}, "maxRestarts": 1}


def run(job, *steps):
    steps = [{"submit": job}, {"finish": "j/main/1"}, {"drain": "h1"}, *steps]
    scenario = {"name": "drained", "cluster": {"levels": {"host": 1}}, "steps": steps}
    return Runner(options_from({})).run(make_plan(scenario, "drained", Path()))


def ranks(result):
    return sorted(pod.rank for pod in result.observations[-1].gang("j").pod_sets[0].pods)


@pytest.mark.parametrize("job", [{"job": "j", "pods": 3}, {"podgroup": "j", "pods": 3}, JOBSET])
def test_it_is_not_made_again_and_still_counts(job):
    drained = run(job)
    assert (drained.outcome, ranks(drained)) == ("passed", [0, 2])
    assert run(job, {"finish": "j/main/0"}, {"finish": "j/main/2"}).observations[-1].gang("j").state == "finished"


@pytest.mark.parametrize("kind", ["job", "podgroup"])
def test_a_new_job_of_the_same_name_starts_over(kind):
    job = {kind: "j", "pods": 3}
    assert ranks(run(job, {"delete": "j"}, {"submit": job})) == [0, 1, 2]


def test_a_restart_makes_it_again():
    assert ranks(run(JOBSET, {"restartJob": "j"})) == [0, 1, 2]
