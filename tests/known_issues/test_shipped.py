"""The shipped known issues, against what real builds answered. The traces in v0.15.2 are of the known-bad control."""

from dataclasses import replace
from pathlib import Path

import pytest

from placecheck.judge.known_issues import read_issue_file
from placecheck.model.build import Build
from placecheck.model.findings import Weight
from placecheck.model.registry import system_named
from placecheck.runner.excusing import Excuses, shipped_issues
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner

HERE = Path(__file__).parent
ISSUES = {issue.id: issue for issue in read_issue_file(system_named("kueue").known_issues).issues}
CONFIRMED = {name: issue for name, issue in ISSUES.items() if issue.confirmed_on}


@pytest.fixture
def replay(plan_named):
    """`gated` picks the recording that was made with a gate that is off by default."""

    def run(scenario, release, *, gated=False, **words):
        source = {"kueue_version": release} if release in ("v0.18.6", "v0.19.2") else {"traces": HERE / release}
        source = {"traces": HERE / f"{release}-gated"} if gated else source
        return Runner(options_from({"target": "trace", **source, **words})).run(plan_named(scenario))

    return run


def needs_a_gate(name, release):
    """Whether the trace was recorded with a gate that the reproducer does not set itself."""
    return (bool(ISSUES[name].gates) and name != "kueue-15504") or (name, release) == (
        "kueue-balanced-layers",
        "v0.18.6",
    )


def retiring(folder, names):
    (folder / "issues.yaml").write_text(f"{{version: 2, retire: [{', '.join(names)}]}}", encoding="utf-8")
    return {"known_issues": [folder / "issues.yaml"]}


def broken(result):
    return {(each.check, each.known_issue) for each in result.weighing(Weight.BROKEN)}


def test_the_judge_can_fail(replay):
    result = replay("mpijob-launcher-as-worker-ranks", "v0.15.2", strict=True)
    assert result.outcome == "failed"
    assert ("rank-order", "kueue-8471") in broken(result)
    assert replay("mpijob-launcher-as-worker-ranks", "v0.19.2", strict=True).outcome == "passed"


@pytest.mark.parametrize(("name", "release"), [(name, each) for name in ISSUES for each in ISSUES[name].confirmed_on])
def test_each_issue_shows_where_it_is_confirmed(replay, name, release):
    results = [replay(each, release, gated=needs_a_gate(name, release)) for each in ISSUES[name].reproducers]
    assert {result.outcome for result in results} == {"known issue"}
    assert any(name in result.known_issues for result in results)


def test_an_elastic_job_keeps_its_pods_where_a_workload_names_only_the_one_that_it_replaces(replay):
    assert replay("elastic-ungating-outlasts-its-slice", "v0.15.2", strict=True).outcome == "passed"


def test_the_second_cause_of_an_empty_reason_is_in_v0_18_6_too(replay):
    assert list(replay("later-pod-set-could-never-fit", "v0.18.6", gated=True).known_issues) == [
        "kueue-empty-reason-pod-sets"
    ]


@pytest.mark.parametrize(
    ("name", "release"),
    [
        (name, release)
        for name, issue in ISSUES.items()
        for release in ("v0.18.6", "v0.19.2")
        if issue.fixed_in and release not in issue.confirmed_on
    ],
)
def test_a_fixed_issue_does_not_show_on_a_pinned_release(replay, name, release):
    assert not ISSUES[name].affects(Build("kueue", release))
    for result in (replay(each, release) for each in ISSUES[name].reproducers):
        assert {check for check, _ in broken(result)}.isdisjoint(ISSUES[name].shows[0].breaks)
        assert result.outcome in ("passed", "known issue")


@pytest.mark.parametrize(
    ("listed", "other", "rule"),
    [
        ("kueue-8471", "lws-with-leader-template-ranks", "rank-order"),
        ("kueue-8471", "pytorchjob-grouped-ranks", "rank-order"),
        ("kueue-11293", "flavors-see-each-others-pods", "capacity"),
        ("kueue-10478", "full-node-does-not-flatter-a-rack", "no-verdict"),
        ("kueue-8709", "host-named-like-its-rack", "needless-refusal"),
        ("kueue-12055", "slice-remainder-is-placed-or-refused", "whole-gang"),
    ],
)
def test_another_fault_under_the_same_rule_is_still_new(replay, tmp_path, listed, other, rule):
    words = retiring(tmp_path, ISSUES.keys() - {listed})
    assert (rule, listed) in broken(replay(next(iter(ISSUES[listed].reproducers)), "v0.15.2", **words))
    result = replay(other, "v0.15.2", **words)
    assert (rule, None) in broken(result)
    assert result.outcome == "failed"


@pytest.mark.parametrize("name", CONFIRMED)
def test_once_it_is_retired_no_other_entry_excuses_it(replay, tmp_path, name):
    issue = ISSUES[name]
    scenario, release = next(iter(issue.reproducers)), issue.confirmed_on[-1]
    assert (
        replay(scenario, release, gated=needs_a_gate(name, release), **retiring(tmp_path, [name])).outcome == "failed"
    )


@pytest.mark.parametrize(
    ("scenario", "rule"),
    [
        ("second-pass-meets-an-edit", "whole-gang"),
        ("running-pods-keep-their-quota", "pods-charged"),
        ("new-pod-avoids-a-tainted-host", "can-run"),
        ("neighbour-does-not-delay-a-replacement", "replacement-due"),
        ("elastic-job-fills-its-node", "growth-due"),
        ("split-group-preempts-for-quota", "preemption-due"),
        ("replacement-stays-in-its-block", "required-domain"),
    ],
)
def test_a_rule_catches_it_without_any_expectation(plan_named, scenario, rule):
    plan = plan_named(scenario)
    silent = replace(plan, steps=[replace(step, expectations=()) for step in plan.steps])
    result = Runner(options_from({"target": "trace", "no_shipped_issues": True})).run(silent)
    assert (result.outcome, (rule, None) in broken(result)) == ("failed", True)


def test_a_rule_catches_the_second_pass_that_only_a_restart_hears_of(replay):
    result = replay("check-answered-unheard", "v0.15.7", no_shipped_issues=True)
    assert ("second-pass-due", None) in broken(result)


@pytest.mark.parametrize(
    ("version", "affected"),
    [("v0.14.7", True), ("v0.14.8", False), ("v0.15.2", True), ("v0.15.3", False), ("v0.17.1", False), ("main", False)],
)
def test_a_fix_counts_for_its_own_line_and_for_later_ones(version, affected):
    assert ISSUES["kueue-8471"].affects(Build("kueue", version)) is affected


@pytest.mark.parametrize(("gates", "affected"), [({}, False), ({"A": True}, False), (None, True)])
def test_an_issue_of_a_gate_needs_a_build_that_is_known_to_have_it(gates, affected):
    issue = ISSUES["kueue-empty-reason"]
    build = Build("kueue", "main", detected_gates=issue.gates if gates is None else gates)
    assert issue.affects(build) is affected
    assert not issue.affects(replace(build, detected_gates=dict.fromkeys(issue.gates, False)))


@pytest.mark.parametrize(("version", "known"), [("v0.15.2", ["assignGatedPodsToDomainsByRanks"]), ("v0.19.2", [])])
def test_a_panic_is_known_only_of_the_builds_that_have_the_issue(plan_named, version, known):
    plan, build = plan_named("whole-slices-are-ungated"), Build("kueue", version)
    assert Excuses(shipped_issues(), system_named("kueue"), plan, build, "local").known_panics == known


def test_no_entry_goes_by_a_name_or_by_the_input_alone():
    for issue in shipped_issues():
        assert not issue.scenario
        assert all(path and path.is_file() for path in issue.reproducers.values())
        assert all(sign.symptoms for sign in issue.shows)


def test_a_resized_jobs_new_workload_may_preempt(plan_named):
    """On a real build it has the name of the admitted one that it replaces."""
    result = Runner(options_from({"target": "trace", "traces": HERE / "v0.19.2"})).run(
        plan_named("resized-job-preempts")
    )
    assert (result.outcome, broken(result)) == ("passed", set())
