"""Scenarios that are made of somebody's manifests."""

import pytest

from placecheck.errors import InputError
from placecheck.model.steps import Submit
from placecheck.scenario.plan import load_plans

JOB = """
apiVersion: batch/v1
kind: Job
metadata: {generateName: train-, labels: {kueue.x-k8s.io/queue-name: main}}
spec: {template: {spec: {containers: [{name: c}]}}}
"""


def test_a_generated_name_is_new_at_each_step(tmp_path):
    (tmp_path / "job.yaml").write_text(JOB)
    (path := tmp_path / "a.yaml").write_text(
        "{name: Twice, cluster: {levels: {host: 1}}, steps: [{submit: job.yaml}, {submit: job.yaml}]}"
    )
    submits = [each for step in load_plans(path)[0].steps for each in step.actions if isinstance(each, Submit)]
    assert [each.job.name for each in submits] == ["train-1", "train-2"]


@pytest.mark.parametrize("copies", [1, 2])
def test_manifests_are_not_taken_for_a_misspelt_scenario(tmp_path, copies):
    (path := tmp_path / "job.yaml").write_text("---".join([JOB] * copies))
    with pytest.raises(InputError, match="is no scenario; give it to `placecheck place`"):
        load_plans(path)
