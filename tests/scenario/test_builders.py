from pathlib import Path

import pytest

import placecheck
from placecheck import InputError, Scenario, cluster, job, mpijob
from placecheck.jobs import SECTIONS
from placecheck.scenario.builders import plans_of
from placecheck.scenario.plan import load_plans

START = Scenario("Same", cluster=cluster({"super_pod": 2, "host": 2}, node={"labels": {"min_pods": "x"}}))


def test_python_and_yaml_give_the_same_plan(tmp_path):
    path = tmp_path / "same.scenario.yaml"
    path.write_text("""\
name: Same
cluster: {levels: {super_pod: 2, host: 2}, node: {labels: {min_pods: x}}}
steps:
  - submit: {mpijob: pi, runLauncherAsWorker: true, slices: {super_pod: 1}, launcher: {nodeSelector: {min_pods: x}}}
    expect: {pi: {notIn: {super_pod: [s2]}, stored: {maxBytes: 900}}}
  - removeNode: s1-h1
""")
    pi = mpijob(
        "pi", run_launcher_as_worker=True, slices={"super_pod": 1}, launcher={"node_selector": {"min_pods": "x"}}
    )
    expect = {"pi": {"not_in": {"super_pod": ("s2",)}, "stored": {"max_bytes": 900}}}
    scenario = START.submit(pi, expect=expect).step("remove_node", "s1-h1")
    assert plans_of(scenario, "same", tmp_path) == [load_plans(path)[0]]


def test_a_shared_start_never_changes():
    first, second = START.submit(job("a")), START.submit(job("b"))
    assert [each.data.get("steps") for each in (START, first, second)] == [
        None,
        [{"submit": {"job": "a"}}],
        [{"submit": {"job": "b"}}],
    ]


@pytest.mark.parametrize("kind", [*SECTIONS, "request", "backlog"])
def test_every_kind_has_a_builder(kind):
    assert getattr(placecheck, kind)("x", node_selector={}) == {kind: "x", "nodeSelector": {}}


def test_a_name_that_is_no_kind_has_no_builder():
    assert {"job", "request", "Scenario"} <= set(placecheck.__all__)
    assert [name for name in ("jbo", "plans_of", "_words", "a.b") if hasattr(placecheck, name)] == []


def test_the_words_of_a_system_are_respelled():
    steps = [{"submit": placecheck.backlog("b", requests=[{"no_retry": True}])}, {"answer_check": "a"}]
    spelled = [{"submit": {"backlog": "b", "requests": [{"noRetry": True}]}}, {"answerCheck": "a"}]
    assert Scenario("Same", steps=steps).data["steps"] == spelled


def test_a_mistake_names_the_scenario_and_the_field():
    with pytest.raises(InputError, match=r"scenario 'Same': steps\[0\]\.submit\.minPod: .* 'minPods'\?"):
        plans_of(START.submit(job("a", min_pod=1)), "same", Path())


def test_a_field_is_not_given_in_both_spellings():
    with pytest.raises(InputError, match="'notIn' is given twice"):
        START.submit(job("a"), expect={"a": {"not_in": {"host": "s1-h1"}, "notIn": {"host": "s1-h2"}}})


def test_a_step_can_expect_to_be_refused(tmp_path):
    scenario = START.submit(job("a")).step("edit_job", {"job": "a", "priority": 1}, refused="priority-class")
    (expectation,) = plans_of(scenario, "same", tmp_path)[0].steps[-1].expectations
    assert (expectation.what, expectation.wanted) == ("refused", "priority-class")


@pytest.mark.parametrize(
    ("verb", "subject", "title"),
    [
        ("fail_writes", {"kind": "Pod", "times": 1}, "failWrites Pod"),
        ("restart", {"gates": {"TASBalancedPlacement": True}}, "restart scheduler"),
        ("remove", {"objects": "Topology/cluster", "force": True}, "remove Topology/cluster"),
    ],
)
def test_a_step_is_named_after_what_it_acts_on(tmp_path, verb, subject, title):
    assert plans_of(START.step(verb, subject), "same", tmp_path)[0].steps[-1].title == title
