"""`--quick`, on a small suite that stands in for the shipped one, and the shipped lists."""

import json
from collections import defaultdict

import pytest

from placecheck.cli import main
from placecheck.scenario.plan import load_plans
from placecheck_scenarios import SUFFIX, SUITE
from pytest_placecheck import quick

SCENARIO = "name: One pod fits\ncluster: {levels: {host: 1}}\nsteps: [{submit: {job: a}}]\n"
PORTABLE = "name: No job\nsystem: [kueue, koordinator]\ncluster: {levels: {host: 1}}\nsteps: [{cordon: h1}]\n"
UNSUPPORTED = f"{SCENARIO}kueue: {{gates: {{FromTheFuture: true}}}}\n"


@pytest.fixture
def shipped(project, monkeypatch):
    folder = project / "shipped"
    folder.mkdir()
    for name in ("chosen-1", "chosen-2", "other-1", "other-2"):
        (folder / f"{name}{SUFFIX}").write_text(SCENARIO)
    (folder / "quick.yaml").write_text("kueue: [chosen-1, chosen-2]\n")
    monkeypatch.setattr(quick, "SUITE", folder)
    return folder


def passed(result):
    return sorted(
        line.split("::", 1)[1].split()[0].replace("::", ".") for line in result.outlines if " PASSED " in line
    )


def test_of_the_shipped_suite_only_the_listed_run_and_the_summary_says_so(shipped, run):
    result = run("shipped", "--quick", "-v")
    assert (result.ret, passed(result)) == (0, ["chosen-1", "chosen-2"])
    result.stdout.fnmatch_lines(["quick: of the shipped suite only a part is run*"])


def test_plain_pytest_has_it(shipped, pytester):
    result = pytester.runpytest_inprocess("shipped", "--placecheck-quick", "-v")
    assert passed(result) == ["chosen-1", "chosen-2"]


def test_own_scenarios_all_run_though_one_has_the_name_of_a_shipped_one(shipped, project, run):
    (project / "mine").mkdir()
    (project / "mine" / f"other-1{SUFFIX}").write_text(SCENARIO)
    (project / "mine" / "test_mine.py").write_text("def test_mine(): pass")
    assert passed(run("shipped", "mine", "--quick", "-v")) == ["chosen-1", "chosen-2", "other-1", "test_mine"]


def test_a_shipped_file_that_is_named_runs(shipped, run):
    assert passed(run(f"shipped/other-1{SUFFIX}", "--quick", "-v")) == ["other-1"]


def test_a_system_without_a_list_runs_whole(shipped, run):
    (shipped / f"portable{SUFFIX}").write_text(PORTABLE)
    assert passed(run("shipped", "--quick", "-v")) == ["chosen-1", "chosen-2", "portable.koordinator"]


def test_with_k_it_runs_what_both_select_and_says_why_that_is_nothing(shipped, run):
    assert passed(run("shipped", "--quick", "-v", "-k", "[chosen-1] or [other-1]")) == ["chosen-1"]
    result = run("shipped", "--quick", "-k", "[other-1]")
    assert result.ret == 2
    assert "no scenario was judged; --quick leaves most of the shipped suite out" in result.stdout.str()


def test_the_command_that_repeats_a_failure_is_not_quick(run):
    result = run("fails.scenario.yaml", "--quick")
    assert "Repeat with: placecheck run fails.scenario.yaml" in result.outlines


def test_a_baseline_keeps_the_entries_of_what_did_not_run(shipped, project, run):
    for name in ("chosen-2", "other-2"):
        (shipped / f"{name}{SUFFIX}").write_text(UNSUPPORTED)
    options = ("shipped", "--baseline", "baseline.yaml")
    assert run(*options, "--update-baseline").ret == 0
    assert run(*options, "--quick").ret == 0
    for name in ("chosen-2", "other-2"):
        (shipped / f"{name}{SUFFIX}").write_text(SCENARIO)
    assert run(*options, "--quick", "--update-baseline").ret == 0
    updated = (project / "baseline.yaml").read_text()
    assert ("chosen-2" in updated, "other-2" in updated) == (False, True)


def shown(capsys, *reports):
    with pytest.raises(SystemExit) as stop:
        main(["report", *reports])
    out, err = capsys.readouterr()
    return stop.value.code, out + err


def test_shards_share_out_the_quick_part_and_their_report_says_that_it_was_quick(shipped, project, run, capsys):
    for number in (1, 2):
        assert run("shipped", "--quick", f"--shard={number}/2", f"--report={number}.json").ret == 0
        report = json.loads((project / f"{number}.json").read_text())
        assert (report["quick"], len(report["results"]), len(report["notRun"])) == (True, 1, 3)
    code, text = shown(capsys, "1.json", "2.json")
    assert (code, text.splitlines()[0]) == (0, "## placecheck: passed (0 changed, a quick run, a partial result)")
    assert run("shipped", "--shard=2/2", "--report=whole.json").ret == 0
    code, text = shown(capsys, "1.json", "whole.json")
    assert code == 2
    assert "they differ in --quick" in text


@pytest.fixture(scope="module")
def behaviours():
    """For each system, what each of its shipped files covers."""
    found = defaultdict(dict)
    for path in SUITE.rglob(f"*{SUFFIX}"):
        for plan in load_plans(path):
            found[plan.system][path.name.removesuffix(SUFFIX)] = set(plan.covers)
    return found


def test_each_shipped_system_lists_scenarios_that_exist_and_none_twice(behaviours):
    lists = quick.quick_scenarios()
    assert lists.keys() == behaviours.keys()
    for system, names in lists.items():
        assert names == sorted(set(names) & behaviours[system].keys())


@pytest.mark.parametrize("system", ["koordinator", "autoscaler", "kueue+autoscaler"])
def test_a_list_that_is_chosen_by_behaviours_covers_them_all(behaviours, system):
    covered = set().union(*(behaviours[system][name] for name in quick.quick_scenarios()[system]))
    assert covered == set().union(*behaviours[system].values())
