"""The first line tells the truth, and a fault of ours is never the build's."""

import json
import sys

import pytest

from placecheck.cli import main

PASSES = "submit: {job: train}\n    expect: {train: admitted}"
FAILS = "submit: {job: train}\n    heuristic: {train: {nodes: {r4-h2: 1}}}"
LEADERS = "submit: {workload: train, required: rack, group: true, podSets: {main: {pods: 2}, rest: {pods: 3}}}"
FUTURE = "cluster: {levels: {host: 1}}\nkueue: {gates: {NotBuiltYet: true}}"
OTHER_GATE = "--feature-gates=PartialAdmission=false"


@pytest.fixture
def shown(pytester):
    """The Markdown of reports, and their page down to the list of scenarios."""

    def shown(*reports):
        with pytest.raises(SystemExit):
            main(["report", *(reports or ["report.json"]), "--markdown=report.md", "--html=report.html"])
        page = (pytester.path / "report.html").read_text()
        return (pytester.path / "report.md").read_text(), page.partition("<body")[2].partition('id="scenarios"')[0]

    return shown


@pytest.mark.parametrize(
    ("options", "verdict", "counts", "headline"),
    [
        ([], "failed", "1 passed, 1 failed", "failed (1 failed, 0 changed)"),
        ([OTHER_GATE], "passed", "1 passed, 1 changed", "passed (1 changed)"),
        (["--target=trace"], "no verdict", "2 error", "no verdict (2 error, 0 changed, a partial result)"),
    ],
)
def test_all_three_open_with_the_verdict(run, write, shown, options, verdict, counts, headline):
    write("a", PASSES)
    write("b", FAILS)
    ran = run(".", "--report=report.json", *options)
    ran.stdout.fnmatch_lines([f"=* placecheck: {verdict} =*", f"*: {counts}"], consecutive=True)
    markdown, page = shown()
    assert markdown.splitlines()[0] == f"## placecheck: {headline}"
    assert f"<h1>placecheck: {headline}</h1>" in page
    assert counts in page
    assert ("✅" in markdown, "badge passed" in page) == (verdict == "passed",) * 2


def test_a_run_with_a_file_that_cannot_be_read_has_not_passed(run, write, shown):
    write("a", PASSES)
    write("b", "submit: {job: train, requird: rack}")
    ran = run(".", "--report=report.json", "--continue-on-collection-errors")
    markdown, _ = shown()
    assert (ran.ret, markdown.startswith("## placecheck: no verdict")) == (2, True)
    assert "b.scenario.yaml could not be collected" in markdown


def test_a_python_test_that_fails_fails_the_report_too(run, write, shown, pytester):
    write("a", PASSES)
    pytester.makepyfile(test_own="def test_own(): assert False")
    assert run(".", "--report=report.json").ret == 1
    assert shown()[0].startswith("## placecheck: failed")


def test_a_missing_shard_leaves_no_verdict(run, write, shown):
    write("a", PASSES)
    write("b", PASSES)
    for number in (1, 2):
        run(".", f"--shard={number}/2", f"--report={number}.json")
    assert shown("1.json")[0].startswith("## placecheck: no verdict")
    assert shown("1.json", "2.json")[0].startswith("## placecheck: passed")


def test_known_issues_are_one_line_unless_asked_for(run, write):
    for name in "ab":
        write(name, LEADERS, head="pods: false\ncluster: {levels: {rack: 1, host: 1}}")
    brief = run(".")
    brief.stdout.fnmatch_lines(["1 known issue in 2 scenarios; -v lists them"])
    brief.stdout.no_fnmatch_line("*kueue-several-leaders*")
    run(".", "-v").stdout.fnmatch_lines([f"{name}: known issue kueue-several-leaders, *" for name in "ab"])


def test_a_change_beside_a_known_issue_is_only_counted_with_it(run, write):
    step = LEADERS + "\n    heuristic: {train/rest: {count: 2}}"
    write("a", step, head="pods: false\ncluster: {levels: {rack: 1, host: 1}}")
    run(".", OTHER_GATE).stdout.no_fnmatch_line("a: changed*")
    run(".", OTHER_GATE, "-v").stdout.fnmatch_lines(["*: 1 known issue", "a: changed: step 1, expect.count*"])


def test_strict_does_not_pass_over_an_unsupported_scenario(run, write):
    write("a", PASSES)
    write("b", PASSES, head=FUTURE)
    ran = run(".", "--strict")
    ran.stdout.fnmatch_lines(["*NotBuiltYet*"])
    assert (ran.ret, run(".").ret) == (1, 0)


@pytest.mark.parametrize("folder", ["build", "dist/deep", ".hidden", "node_modules/x", "venv"])
def test_scenarios_are_collected_where_pytest_would_not_look(run, write, pytester, folder):
    write("a", PASSES)
    path = write(f"{folder}/b", FAILS)
    path.with_name("test_copy.py").write_text("def test_copy(): pass")
    run(".").assert_outcomes(passed=1, failed=1)
    run(".", f"--ignore={folder}").assert_outcomes(passed=1)


def test_a_virtual_environment_and_what_the_project_leaves_out_stay_out(run, write, pytester):
    write("a", PASSES)
    write("venv/lib/b", FAILS)
    (pytester.path / "venv/pyvenv.cfg").touch()
    (pytester.path / "venv/bin").mkdir()
    (pytester.path / "venv/bin/activate").touch()
    run(".").assert_outcomes(passed=1)
    write("build/c", FAILS)
    pytester.makeini("[pytest]\nnorecursedirs = build")
    run(".").assert_outcomes(passed=1)


@pytest.mark.parametrize(
    ("fault", "named"),
    [
        (MemoryError(), "out of memory"),
        (OSError(28, "No space left on device"), "No space left on device"),
        (AttributeError("a bug"), "placecheck has raised AttributeError"),
    ],
)
def test_a_fault_of_ours_is_an_error_that_names_its_cause(run, build, write, shown, fault, named):
    write("a", PASSES)
    build.behaves(fault)
    ran = run(".", "--target=local", "--report=report.json")
    ran.assert_outcomes(errors=1)
    markdown, _ = shown()
    assert (ran.ret, named in str(ran.stdout), named in markdown) == (3, True, True)
    assert markdown.startswith("## placecheck: no verdict")


def test_a_killed_worker_is_an_error(write, shown, pytester):
    write("a", PASSES)
    write("b", PASSES)
    pytester.makeconftest("import os\ndef pytest_runtest_call(item):\n    if item.name == 'a': os.kill(os.getpid(), 9)")
    ran = pytester.run(
        sys.executable, "-m", "placecheck", "run", ".", "-n1", "--report=report.json", "--junitxml=j.xml"
    )
    ran.stdout.fnmatch_lines(
        ["*placecheck: no verdict*", "placecheck: a.scenario.yaml::a was not judged: *worker has died*"]
    )
    assert (ran.ret, shown()[0].startswith("## placecheck: no verdict")) == (3, True)
    assert 'errors="1" failures="0"' in (pytester.path / "j.xml").read_text()


@pytest.mark.parametrize("option", ["--report", "--junitxml"])
def test_an_output_whose_name_is_forgotten_replaces_no_scenario(run, write, option):
    first, second = write("a", PASSES), write("b", PASSES)
    before = first.read_text()
    ran = run(option, first.name, second.name)
    ran.stderr.fnmatch_lines(["*will not overwrite a.scenario.yaml*"])
    assert (ran.ret, first.read_text(), "passed" in str(ran.stdout)) == (2, before, False)


@pytest.mark.parametrize("refused", [["--target=trcae"], ["--no-such-option"], ["--maxfail", "x"]])
def test_a_refused_run_leaves_no_earlier_report(run, write, pytester, refused):
    write("a", PASSES)
    run(".", "--report=report.json")
    assert json.loads((pytester.path / "report.json").read_text())["summary"]["passed"] == 1
    assert (run(".", "--report=report.json", *refused).ret, (pytester.path / "report.json").exists()) == (2, False)


def test_an_error_wins_over_a_report_that_cannot_be_written(run, write):
    write("a", PASSES)
    ran = run(".", "--target=trace", "--report=/dev/full")
    ran.stdout.fnmatch_lines(["placecheck: cannot write /dev/full: No space left on device"])
    assert (ran.ret, run(".", "--report=/dev/full").ret) == (3, 2)
