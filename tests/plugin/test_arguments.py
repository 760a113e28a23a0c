"""What `placecheck run` makes of its arguments."""

import json

import pytest

SHIPPED = "[mpijob-launcher-as-worker-ranks]"


def test_without_a_path_the_shipped_suite_runs_apart_from_the_project(run, project):
    (project / "pytest.ini").write_text("[pytest]\naddopts = --no-such-option")
    (project / "conftest.py").write_text("raise SystemExit(9)")
    # The value of an option is no path, even if there is such a file.
    (project / "junit.xml").write_text("")
    ran = run("-x", "--junitxml", "junit.xml", "-k", SHIPPED)
    assert (ran.ret, ran.parseoutcomes()["passed"]) == (0, 1)
    assert 'tests="1"' in (project / "junit.xml").read_text()


def test_with_a_path_the_project_keeps_its_own_options(run, pytester):
    pytester.makeconftest("def pytest_addoption(parser): parser.addoption('--own', action='store_true')")
    run("-k", "passes", "--own", "passes.scenario.yaml").assert_outcomes(passed=1)


def test_a_short_option_stays_whole(run):
    run(".", "-klauncher").assert_outcomes(passed=1, deselected=3)


def test_stopping_at_the_first_failure(run):
    run("-x", "fails.scenario.yaml", "passes.scenario.yaml").assert_outcomes(failed=1)


def test_help_is_placechecks(run):
    run("-h").stdout.fnmatch_lines(["Usage: * run *", "*--target NAME*"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["gone.scenario.yaml"], "not found: gone.scenario.yaml"),
        (["-k", "nothing"], "no scenario was judged"),
        (["--tagret", "trace"], "did you mean --target?"),
        (["--target", "trcae"], "did you mean 'trace'?"),
        (["--maxfail", "x"], "invalid int value"),
        (["--kueue-bin", "kueue"], "add --target local"),
        (["--record", "here"], "--record needs a live target"),
        (["--traces", "new"], "--traces is for --target trace"),
        (["--target=trace", "--traces=gone"], "gone: no such directory"),
        (["--with-feature=layer"], "did you mean 'layers'?"),
        (["--with-feature=layers", "--without-feature=layers"], "given to both"),
        (["--known-issues=passes.scenario.yaml"], "passes.scenario.yaml:1: name: unknown field"),
        (["--report=new"], "is a directory"),
        (["--report=passes.scenario.yaml/report.json"], "cannot write"),
    ],
)
def test_bad_usage(run, arguments, message):
    ran = run("passes.scenario.yaml", *arguments)
    assert (ran.ret, f"{ran.stdout}\n{ran.stderr}".count(message)) == (2, 1)


def test_a_directory_of_other_files_says_which_are_scenarios(run, project):
    (project / "mine").mkdir()
    (project / "passes.scenario.yaml").rename(project / "mine/passes.yaml")
    ran = run("mine")
    assert ran.ret == 2
    ran.stdout.fnmatch_lines(["*only files named *.scenario.yaml are scenarios"])


def test_an_earlier_report_does_not_outlive_a_run_that_judges_nothing(run, project):
    run("passes.scenario.yaml", "--report=report.json")
    run("passes.scenario.yaml", "--report=report.json", "-k", "nothing")
    assert json.loads((project / "report.json").read_text())["results"] == []


@pytest.mark.parametrize("showing", ["pass", "None - 1"], ids=["shown", "that pytest cannot show"])
def test_an_interrupt_has_its_own_exit_code(run, pytester, showing):
    pytester.makeconftest(
        f"def pytest_runtest_call(): raise KeyboardInterrupt\ndef pytest_keyboard_interrupt(): {showing}"
    )
    assert run("passes.scenario.yaml").ret == 130
