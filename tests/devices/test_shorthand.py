"""`devices` stands for claims and for the templates that they name."""

from pathlib import Path

import pytest

from placecheck.scenario.plan import make_plan


@pytest.mark.parametrize("job", [{"job": "train"}, {"workload": "train", "podSets": {"main": {}}}], ids=["job", "bare"])
def test_a_job_comes_with_its_claim_template(job):
    scenario = {
        "name": "one job",
        "cluster": {"levels": {"host": 1}},
        "kueue": {"deviceClasses": {"gpu": {}}},
        "steps": [{"submit": job | {"devices": {"gpu": 2}}}],
    }
    objects = [obj for action in make_plan(scenario, "one", Path()).steps[1].actions for obj in action.objects]
    assert [obj["metadata"]["name"] for obj in objects] == ["2-of-gpu", "train"]
