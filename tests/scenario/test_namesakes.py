"""Jobs that have one name."""

import pytest

from placecheck.authoring.fill import fill
from placecheck.errors import InputError
from placecheck.model.options import Options
from placecheck.runner.result import Outcome
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plans

HEAD = """\
name: Namesakes
cluster: {levels: {rack: 1, host: 4}, node: {cpu: 1}}
steps:
  - submit: {job: train, required: rack}
  - submit: {job: train, namespace: other, pods: 2, required: rack}
"""


@pytest.fixture
def file(tmp_path):
    return tmp_path / "a.scenario.yaml"


@pytest.fixture
def run(file):
    def run(*steps):
        file.write_text(HEAD + "".join(f"  - {step}\n" for step in steps))
        return Runner(Options()).run(load_plans(file)[0])

    return run


@pytest.mark.parametrize(
    ("step", "problem"),
    [
        ("finish: train", "write train@default or train@other"),
        ("finish: train@Job", "write train@default or train@other"),
        ("{wait: 1, expect: {train/main: {bound: 1}}}", "write train@default or train@other"),
        ("delete: train@others", "train@other"),
        ("submit: {job: train, namespace: other}", "there is already a job named 'train'"),
    ],
)
def test_a_name_must_mean_one_job(run, step, problem):
    with pytest.raises(InputError, match=problem):
        run(step)


@pytest.mark.parametrize(("bound", "outcome"), [(2, Outcome.PASSED), (1, Outcome.FAILED)])
def test_an_expectation_is_about_the_one_that_it_names(run, bound, outcome):
    assert run(f"{{wait: 1, expect: {{train@other: {{bound: {bound}}}}}}}").outcome is outcome


def test_each_step_acts_on_the_one_that_it_names(run):
    result = run(
        "editWorkload: {job: train@other, priority: 3}",
        "{wait: 1, expect: {train@other: {priority: 3}, train@default: {priority: 0}}}",
        "{resize: {job: train@other, to: 3}, expect: {train@other: {bound: 3}, train@default: {bound: 1}}}",
        "{delete: train@default, expect: {train: {bound: 3}}}",
    )
    assert result.outcome is Outcome.PASSED


def test_heuristics_that_are_filled_in_tell_them_apart(run, file):
    result = run()
    fill(file, result.plan, result)
    assert "train@other" in file.read_text()
    assert Runner(Options()).run(load_plans(file)[0]).outcome is Outcome.PASSED
