"""Reading a step of several actions."""

from pathlib import Path

import pytest
import yaml

from placecheck import InputError, Scenario, cluster, job
from placecheck.errors import FieldError
from placecheck.scenario.plan import make_plan

A, B = "{submit: {job: a}}", "{submit: {job: b}}"


def plan_of(step, **fields):
    data = {"name": "Race", "cluster": {"levels": {"host": 2}}, "steps": [yaml.safe_load(step)], **fields}
    return make_plan(data, "race", Path())


def test_what_a_verb_needs_comes_before_the_race_and_lost_pods_go_after_it():
    step = plan_of("together: [{removeNode: h1}, {submit: {job: a, priority: 3}}]").steps[1]
    batches = [[type(action).__name__ for action in actions] for actions, _ in step.batches()]
    assert batches == [["Apply"], ["Remove", "Submit"], ["Drain"]]


def test_a_job_of_a_race_has_its_queue_in_its_namespace():
    setup = plan_of(f"together: [{A}, {{submit: {{job: b, namespace: lab}}}}]").steps[0].actions[0].objects
    assert {obj["metadata"]["namespace"] for obj in setup if obj["kind"] == "LocalQueue"} == {"default", "lab"}


def test_repeats_leave_a_trace_valid():
    assert plan_of(f"together: [{A}, {B}]", repeat=9).digest == plan_of(f"together: [{A}, {B}]").digest


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (f"together: [{A}]", "at least two"),
        (f"together: [{A}, {{wait: 1}}]", "at least two"),
        (f"together: [{A}, {{wait: 21}}, {B}]", "at most 20 seconds"),
        (f"together: [{A}, {{delete: a}}]", "only once"),
        (f"together: [{A}, {{editWorkload: {{job: a, priority: 1}}}}]", "only once"),
        ("together: [{cordon: h1}, {failNode: h1}]", "only once"),
        (f"together: [{A}, {B}, {{uncordon: h1}}]", "changes nothing"),
        (f"together: [{A}, {{restart: scheduler}}]", "a step of its own"),
        (f"{{together: [{A}, {B}], refused: true}}", "a step of its own"),
        (f"together: [{A}, {{together: [{B}]}}]", "no `together`"),
        (f"together: [{A}, {{cordon: h1, refused: true}}]", "no `refused`"),
        (f"together: [{A}, {{submit: {{job: b}}, expect: {{b: admitted}}}}]", "beside `together`"),
        (f"{{together: [{A}, {B}], expect: {{'a, c': {{exactly: {{admitted: 1}}}}}}}}", "'c'"),
        (f"{{together: [{A}, {B}], expect: {{'a, a': {{exactly: {{admitted: 1}}}}}}}}", "twice"),
        (f"{{together: [{A}, {B}], expect: {{'a, b': {{exactly: {{admitted: 3}}}}}}}}", "more than the 2"),
        (f"{{together: [{A}, {B}], expect: {{'a, b': {{exactly: {{running: 1}}}}}}}}", "running"),
        (f"{{together: [{A}, {B}], expect: {{'a, b': {{within: host}}}}}}", "within"),
    ],
)
def test_mistakes_are_named(step, words):
    with pytest.raises(FieldError, match=words):
        plan_of(step)


def test_the_builder_makes_the_same_step():
    scenario = Scenario("Race", cluster=cluster({"host": 2}))
    built = scenario.together(("submit", job("a")), ("remove_node", "h1"), expect={"a": "admitted"})
    assert built.data["steps"] == [yaml.safe_load(f"{{together: [{A}, {{removeNode: h1}}], expect: {{a: admitted}}}}")]
    with pytest.raises(InputError, match="a verb and its subject"):
        scenario.together(job("a"), job("b"))
