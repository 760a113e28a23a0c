"""The shipped known issues, against what real builds answered. The traces in v0.15.2 are of the known-bad control."""

from pathlib import Path

import pytest

import placecheck_scenarios
from placecheck.judge.known_issues import read_known_issues, traits_of
from placecheck.model.build import Build
from placecheck.model.findings import Weight
from placecheck.model.registry import system_named, system_names
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plan

ROOT = Path(__file__).parents[2]
KUEUE = system_named("kueue")
ISSUES = {issue.id: issue for issue in read_known_issues(KUEUE.known_issues)}
SUITE = Path(placecheck_scenarios.__file__).parent
TRACES = {"v0.15.2": Path(__file__).with_name("v0.15.2"), "v0.19.2": None}


def replay(scenario, release, **words):
    plan = load_plan(next(SUITE.rglob(f"{scenario}.scenario.yaml")))
    return Runner(options_from({"target": "trace", "traces": TRACES[release], **words})).run(plan)


def only(folder, issues):
    """The options that make these the only known issues."""
    entries = ", ".join(each.model_dump_json(by_alias=True, exclude_defaults=True) for each in issues)
    (folder / "issues.yaml").write_text(f'{{"version": 1, "issues": [{entries}]}}', encoding="utf-8")
    return {"no_shipped_issues": True, "known_issues": [folder / "issues.yaml"]}


def broken(result):
    return {(each.check, each.known_issue) for each in result.weighing(Weight.BROKEN)}


def test_the_judge_can_fail():
    result = replay("mpijob-launcher-as-worker-ranks", "v0.15.2", strict=True)
    assert result.outcome == "failed"
    assert ("rank-order", "kueue-8471") in broken(result)
    assert replay("mpijob-launcher-as-worker-ranks", "v0.19.2", strict=True).outcome == "passed"


@pytest.mark.parametrize(("name", "release"), [(name, each) for name in ISSUES for each in ISSUES[name].confirmed_on])
def test_each_issue_shows_where_it_is_confirmed(name, release):
    results = [replay(each, release) for each in ISSUES[name].reproducer]
    assert {result.outcome for result in results} == {"known issue"}
    assert any(name in result.known_issues for result in results)


@pytest.mark.parametrize("name", [name for name, issue in ISSUES.items() if issue.fixed_in])
def test_a_fixed_issue_does_not_show_on_the_pinned_release(name):
    assert not ISSUES[name].affects(Build("kueue", "v0.19.2"))
    for result in (replay(each, "v0.19.2") for each in ISSUES[name].reproducer):
        assert {check for check, _ in broken(result)}.isdisjoint(ISSUES[name].breaks)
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
def test_another_fault_under_the_same_rule_is_still_new(tmp_path, listed, other, rule):
    words = only(tmp_path, [ISSUES[listed]])
    assert (rule, listed) in broken(replay(ISSUES[listed].reproducer[0], "v0.15.2", **words))
    result = replay(other, "v0.15.2", **words)
    assert (rule, None) in broken(result)
    assert result.outcome == "failed"


# This one and kueue-10783 both leave a group without an answer, and no trait of the input tells them apart for sure.
@pytest.mark.parametrize("name", [name for name, each in ISSUES.items() if each.confirmed_on and name != "kueue-7446"])
def test_no_other_entry_is_broad_enough_to_excuse_it(tmp_path, name):
    issue = ISSUES[name]
    others = only(tmp_path, [each for each in ISSUES.values() if each is not issue])
    assert replay(issue.reproducer[0], issue.confirmed_on[-1], **others).outcome == "failed"


@pytest.mark.parametrize(
    ("version", "affected"),
    [("v0.14.7", True), ("v0.14.8", False), ("v0.15.2", True), ("v0.15.3", False), ("v0.17.1", False), ("main", False)],
)
def test_a_fix_counts_for_its_own_line_and_for_later_ones(version, affected):
    assert ISSUES["kueue-8471"].affects(Build("kueue", version)) is affected


def test_the_manual_lists_every_trait_as_the_code_describes_it():
    traits = {name: trait for system in system_names() for name, trait in traits_of(system_named(system)).items()}
    listed = (ROOT / "docs" / "known-issues.md").read_text().partition("| Trait | Holds if |\n|---|---|\n")[2]
    assert sorted(listed.splitlines()) == sorted(f"| `{name}` | {trait.__doc__} |" for name, trait in traits.items())


@pytest.mark.parametrize("system", system_names())
def test_every_write_up_exists(system):
    for issue in read_known_issues(system_named(system).known_issues):
        page, _, anchor = issue.link.partition("#")
        assert page.startswith("https://") or f"## {anchor}\n" in (ROOT / page).read_text()
