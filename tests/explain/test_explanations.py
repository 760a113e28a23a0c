from dataclasses import replace
from pathlib import Path

import pytest
import yaml

from placecheck.explain import trials
from placecheck.explain.explanation import explain_step
from placecheck.model.registry import system_named
from placecheck.report.explanations import explain_failure, outline
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import make_plan

RACKS = "cluster: {levels: {block: 1, rack: 2, host: 2}, node: {cpu: 2}%s}\n"
PLAIN = RACKS % ""


def nodes(overrides):
    return RACKS % f", nodes: {{{overrides}}}"


def submits(*jobs):
    return "steps:\n" + "".join(f"- submit: {{{job}}}\n" for job in jobs)


def run(plan):
    return Runner(options_from({"system": plan.system})).run(plan)


def planned(text, system="kueue"):
    return make_plan({"name": "case", "system": system, **yaml.safe_load(text)}, "case", Path())


def explained(text, system="kueue"):
    """Of the job `a`. Every change is run once more, as a scenario's last step."""
    plan = planned(text, system)
    result = run(plan)
    key = result.observations[-1].gang("a").key
    (explanation,) = explain_step(system_named(system), plan, result.build, result.observations, [key], search=True)
    for trial in explanation.changes or ():
        assert run(replace(plan, steps=[*plan.steps, trial.step])).observations[-1].gangs[key].state == "admitted"
    return explanation


def changes(text, system="kueue"):
    return [trial.change.words for trial in explained(text, system).changes]


def lines(text):
    return [line for _, own in outline(explained(text)) for line in own]


@pytest.mark.parametrize("system", ["kueue", "koordinator"])
def test_one_pod_too_many(system):
    assert changes(PLAIN + submits("job: a, pods: 5, required: rack"), system) == [
        "ask for 4 pods in main, not 5",
        "require one block, not one rack",
        "add 1 node like b1-r1-h1 to rack b1/b1-r1",
    ]


@pytest.mark.parametrize("system", ["kueue", "koordinator"])
@pytest.mark.parametrize(
    ("state", "change"),
    [
        ("cordoned: true", "uncordon b1-r2-h1"),
        ("ready: false", "make b1-r2-h1 ready"),
        ("taints: [spot=yes:NoSchedule]", "tolerate spot=yes:NoSchedule"),
        ("used: {cpu: 1}", "delete Pod used-b1-r2-h1"),
    ],
)
def test_the_fewest_nodes_are_opened(system, state, change):
    cluster = nodes(f"'b1-r1-*': {{{state}}}, b1-r2-h1: {{{state}}}")
    assert changes(cluster + submits("job: a, pods: 4, required: rack"), system)[1] == change


def test_fixes_are_joined_where_one_kind_is_not_enough():
    cluster = nodes("'*-h1': {cordoned: true}, '*-h2': {used: {cpu: 1}}")
    found = changes(cluster + submits("job: a, pods: 4, required: rack"))
    assert "uncordon b1-r1-h1, and delete Pod used-b1-r1-h2" in found


def test_quota_is_exact_and_room_comes_on_top():
    queue = "kueue: {queues: {main: {quota: {cpu: 3}}}}\n"
    more = "give ClusterQueue main 2 more cpu in flavor tas"
    assert changes(PLAIN + queue + submits("job: b, pods: 2", "job: a, pods: 3")) == [
        more,
        "ask for 1 pod in main, not 3",
        "delete Job b",
    ]
    found = changes(PLAIN + queue + submits("job: a, pods: 5, required: rack"))
    assert more not in found
    assert f"{more}, and require one block, not one rack" in found


def test_the_head_of_a_strict_queue_is_named():
    queue = "kueue: {queues: {main: {strict: true}}}\n"
    assert changes(PLAIN + queue + submits("job: huge, pods: 9", "job: a"))[-1] == "delete Job huge"


@pytest.mark.parametrize(
    ("system", "job", "change"),
    [
        ("kueue", "job: a, pods: 6, required: rack, slices: {host: 2}", "ask for 4 pods in main, not 6"),
        ("kueue", "mpijob: a, workers: 9, required: block", "ask for 7 pods in worker, not 9"),
        ("koordinator", "mpijob: a, workers: 9, required: rack", "ask for 4 pods in worker, not 9"),
        ("koordinator", "job: a, pods: 5, required: rack, gang: {podGroup: true}", "ask for 4 pods in main, not 5"),
    ],
)
def test_the_most_pods_that_work(system, job, change):
    assert changes(PLAIN + submits(job), system)[0] == change


def test_the_autoscaler_is_told_of_bookings():
    found = changes(PLAIN + submits("job: b, pods: 6", "job: a, pods: 4"), "autoscaler")
    assert "ask for 2 pods in a-main, not 4" in found
    assert "delete ProvisioningRequest b, and submit it again" in found


def test_an_admitted_job_is_shown_the_room_that_it_found():
    text = nodes("b1-r2-h1: {cpu: 1}") + submits("job: a, pods: 3, required: rack", "job: b, pods: 4")
    assert "of 2 racks that hold it, b1/b1-r2 is the tightest; next is b1/b1-r1, with room for 4" in lines(text)


def test_a_pod_that_no_node_could_hold():
    assert lines(PLAIN + submits("job: a, resources: {cpu: 3}"))[-2:] == [
        "one pod needs 3 cpu, and no host has more than 2",
        "nearest miss: all of it together has room for 0, which is 1 short",
    ]


def test_trials_are_bounded(monkeypatch):
    monkeypatch.setattr(trials, "WORK", 0)
    monkeypatch.setattr(trials, "MIN_TRIALS", 2)
    explanation = explained(PLAIN + submits("job: a, pods: 5, required: rack"))
    assert [trial.change.kind for trial in explanation.changes] == ["fewer-pods"]
    assert "cut short" in explanation.notes[0]


FAILING = (
    PLAIN
    + """steps:
- {submit: {job: a, pods: 5, required: rack}, expect: {a: admitted}}
- {submit: {job: b, pods: 3, required: rack}, expect: {b: pending}}
"""
)


def test_a_failure_explains_its_first_job_and_more_when_verbose():
    result = run(planned(FAILING))
    brief, full = (list(explain_failure(result, verbose=verbose)) for verbose in (False, True))
    assert {"Job a after step 1:", "    require one block, not one rack", "-v explains 1 more."} <= set(brief)
    assert "Job b after step 2:" in set(full) - set(brief)


def test_pytest_shows_it(pytester):
    pytester.makefile(".scenario.yaml", case=f"name: case\n{FAILING}")
    pytester.runpytest().stdout.fnmatch_lines(["*nearest miss: rack b1/b1-r1 has room for 4*", "Repeat with:*"])


def test_a_replica_sees_the_room_that_it_found_and_its_leader_follows_it():
    plan = planned(PLAIN + submits("lws: a, replicas: 2, size: 3, leader: {}, group: true, required: rack"))
    result = run(plan)
    keys = [result.observations[-1].gang(name).key for name in ("a-0", "a-1")]
    found = explain_step(system_named("kueue"), plan, result.build, result.observations, keys, search=False)
    first, second = ([own for _, own in outline(each)] for each in found)
    assert first[0][-1] == "it goes with worker, which is in its group"
    assert first[1][1] == "by rack: b1/b1-r1 4 (gets 2), b1/b1-r2 4"
    assert second[1][1] == "by rack: b1/b1-r2 4 (gets 2), b1/b1-r1 1"
