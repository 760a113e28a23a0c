"""The five results: how each is shown, reported, and turned into an exit code."""

import json
import shlex
import sys

import pytest

OLD = ("launcher.scenario.yaml", "--target=trace", "--traces=old", "--no-shipped-issues")
ISSUES = """\
version: 1
issues:
  - {id: ours, title: Ranks are off, link: https://example.com/1, breaks: rank-order, kind: MPIJob, fixedIn: v0.16.0}
"""
PYTHON = """
import pytest
from placecheck import Scenario, cluster, job

START = Scenario("In Python", cluster=cluster({"host": 1}))

@pytest.mark.parametrize("state", ["admitted", "%s"], ids=["one", "it's two"])
def test_state(placecheck, state):
    placecheck.run(START.submit(job("a"), expect={"a": state}))
"""


@pytest.fixture(autouse=True)
def issues(project):
    (project / "issues.yaml").write_text(ISSUES)


@pytest.mark.parametrize(
    ("arguments", "result", "counted_as", "status"),
    [
        (["passes.scenario.yaml"], "passed", "passed", 0),
        (["fails.scenario.yaml"], "failed", "failed", 1),
        (["unsupported.scenario.yaml"], "unsupported", "skipped", 2),
        (["passes.scenario.yaml", "--target=trace"], "error", "errors", 3),
        (OLD, "failed", "failed", 1),
        ([*OLD, "--known-issues=issues.yaml"], "known issue", "xfailed", 0),
        ([*OLD, "--known-issues=issues.yaml", "--strict"], "failed", "failed", 1),
        ([*OLD, "--known-issues=issues.yaml", "--exact"], "failed", "failed", 1),
        ([*OLD, "--known-issues=issues.yaml", "--kueue-version=v0.16.0"], "failed", "failed", 1),
    ],
)
def test_a_result(run, project, arguments, result, counted_as, status):
    ran = run(*arguments, "--report", "out/report.json")
    ran.assert_outcomes(**{counted_as: 1})
    ran.stdout.fnmatch_lines([f"*: 1 {result}"])
    report = json.loads((project / "out/report.json").read_text())
    assert (ran.ret, report["summary"][result], report["results"][0]["result"]) == (status, 1, result)


def test_unsupported_beside_passed_is_fine_and_says_why(run):
    ran = run("passes.scenario.yaml", "unsupported.scenario.yaml")
    ran.stdout.fnmatch_lines(["unsupported: unsupported: * feature gate FromTheFuture=true"])
    assert ran.ret == 0


def test_a_missing_feature_is_named(run, project):
    (project / "a.yaml").write_text((project / "passes.scenario.yaml").read_text() + "needs: layers")
    run("a.yaml", "--without-feature", "layers").stdout.fnmatch_lines(["a: unsupported: * lacks the feature layers"])


def test_a_failure_shows_wanted_beside_observed(run):
    lines = ["Step 1, submit a:  fails.scenario.yaml:4", "  expect.nodes: Job a: *", "*wanted | observed", "*-+-*"]
    run("fails.scenario.yaml").stdout.fnmatch_lines([*lines, "*h2: 1  | h1: 1"], consecutive=True)


@pytest.mark.parametrize("arguments", [["-k", "fails or passes"], ["-k", "state"], ["-k", "launcher", *OLD[1:]]])
def test_the_last_line_of_a_failure_repeats_it_alone(run, project, arguments):
    (project / "test_it.py").write_text(PYTHON % "pending")
    command = repeat_command(run(".", *arguments))
    assert command[:2] == ["placecheck", "run"]
    again = run(*command[2:])
    again.assert_outcomes(failed=1)
    assert repeat_command(again) == command


def repeat_command(ran):
    (line,) = [line for line in ran.outlines if line.startswith("Repeat with: ")]
    return shlex.split(line.removeprefix("Repeat with: "))


def test_under_pytest_the_command_is_pytests(project, pytester):
    command = repeat_command(pytester.runpytest("-k", "fails or passes", "--placecheck-exact"))
    assert command == ["pytest", "fails.scenario.yaml", "--placecheck-exact"]


def test_a_shipped_scenario_is_repeated_by_its_id(run):
    name = "mpijob-launcher-as-worker-ranks"
    command = repeat_command(run("-k", name, "-x", "--target=trace", "--traces=new"))
    assert command[2] == "-k"
    run(*command[2:]).stdout.fnmatch_lines(["trace: 1 error"])


def test_a_mistake_in_a_file_has_no_traceback(run, project):
    (project / "a.yaml").write_text((project / "passes.scenario.yaml").read_text().replace("required", "requird"))
    ran = run("a.yaml")
    message = "a.yaml:4: steps[0].submit.requird: unknown field 'requird'; did you mean 'required'?"
    assert (ran.ret, message in ran.outlines) == (2, True)
    ran.stdout.no_fnmatch_line("*.py*")


def test_a_step_that_cannot_be_done_has_its_line(run, project):
    (project / "a.yaml").write_text((project / "passes.scenario.yaml").read_text() + "  - kill: a/main/7")
    ran = run("a.yaml")
    ran.stdout.fnmatch_lines(["a.yaml:6: step 2 (kill a/main/7): * names no running pod *"])
    assert ran.ret == 2


@pytest.fixture
def run_apart(project, pytester):
    return lambda *arguments: pytester.run(sys.executable, "-m", "placecheck", "run", *arguments)


def test_workers_give_the_same_report(run, run_apart, project):
    reports = []
    for ran, name in (
        (run(".", "--report=a.json"), "a.json"),
        (run_apart(".", "-n", "2", "--report=b.json"), "b.json"),
    ):
        ran.stdout.fnmatch_lines(["reference, kueue v0.19.2: 2 passed, 1 failed, 1 unsupported"])
        assert ran.ret == 1
        reports.append(json.loads((project / name).read_text(), object_hook=lambda each: each | {"seconds": 0}))
    assert reports[0] == reports[1]
    assert (reports[0]["format"], reports[0]["version"], len(reports[0]["results"])) == ("placecheck-report", 1, 4)


def test_stopping_a_worker_at_a_failure_is_a_failure(run_apart):
    assert run_apart(".", "-n1", "-x").ret == 1


def test_a_mistake_in_python_is_bad_input_even_in_a_worker(run_apart, project):
    (project / "test_it.py").write_text(PYTHON % "pendign")
    ran = run_apart("test_it.py", "-n1")
    ran.stdout.fnmatch_lines(["test_it.py:9: scenario 'In Python': * did you mean 'pending'?"])
    assert ran.ret == 2
