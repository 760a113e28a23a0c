"""What is core, what counts in it, and when a result is partial."""

import json
from dataclasses import replace

import pytest

from placecheck.report.profiles import profiles_of
from placecheck.report.results import fingerprint, result_as_json
from placecheck.runner.result import Outcome, Result
from placecheck.scenario.plan import load_plans
from placecheck.targets.trace_file import read_trace, write_trace

FITS = """\
name: One pod fits
cluster: {levels: {host: 2}}
steps:
  - submit: {job: a, required: host}
    expect: {a: {nodes: {h1: 1}}}
"""


@pytest.mark.parametrize(
    ("extra", "features"),
    [
        ("covers: [job]", None),
        ("needs: [prefix-encoding]", ["prefix-encoding"]),
        ("kueue: {gates: {TASBalancedPlacement: true}}", ["TASBalancedPlacement=true"]),
        ("kueue: {config: {resources: {excludeResourcePrefixes: [x/]}}}", ["config.resources"]),
    ],
)
def test_a_scenario_is_core_unless_it_asks_something_of_the_build(judge, extra, features):
    (entry,) = judge(FITS + extra)
    assert (entry["profile"], entry.get("features")) == ("extended" if features else "core", features)


@pytest.mark.parametrize(("section", "verdict"), [("expect", "failed"), ("heuristic", "passed")])
def test_only_a_promise_fails_core(judge, section, verdict):
    entries = judge(FITS.replace("h1", "h2").replace("expect", section))
    assert (entries[0]["result"], profiles_of(entries)["core"]["verdict"]) == ("failed", verdict)


def test_a_disagreement_with_the_reference_is_no_broken_promise(judge, here):
    (entry,) = judge(here / "launcher.yaml", target="trace", traces=here / "old", exact=True)
    assert [each["promise"] for each in entry["findings"] if each["rule"] == "agreement"] == [False]
    assert (entry["result"], entry["promises"]) == ("failed", "known issue")


def test_a_known_issue_fails_its_profile_under_strict(judge, here):
    (entry,) = judge(here / "launcher.yaml", target="trace", traces=here / "old", strict=True)
    assert profiles_of([entry])["core"]["verdict"] == "failed"


def test_steps_that_were_not_reached_have_not_passed(here):
    (plan,) = load_plans(here / "launcher.yaml")
    assert result_as_json(Result(plan, "local"))["promises"] == "error"
    assert result_as_json(Result(plan, "local", Outcome.ERROR, breakdown="hang"))["breakdown"] == "hang"


@pytest.mark.parametrize(
    ("results", "core", "feature"),
    [
        (["passed", "passed"], "passed", "passed"),
        (["passed", "known issue"], "known issue", "known issue"),
        (["known issue", "unsupported"], "partial", "partial"),
        (["passed", "error"], "partial", "partial"),
        (["passed", None], "partial", "partial"),
        (["unsupported"], "partial", "unsupported"),
        ([None], "partial", "not run"),
        (["failed", "error"], "failed", "failed"),
    ],
)
def test_verdicts(results, core, feature):
    entries = [{"result": each} if each else {} for each in results]
    assert profiles_of([each | {"profile": "core"} for each in entries])["core"]["verdict"] == core
    extended = profiles_of([each | {"profile": "extended", "features": ["x"]} for each in entries])
    assert (extended["extended"]["x"]["verdict"], extended["core"]["verdict"]) == (feature, "partial")


@pytest.mark.parametrize(
    ("arguments", "partial", "left_out"),
    [
        ([], False, []),
        (["-k", "not extended"], False, ["extended"]),
        (["-k", "not plain"], True, ["plain"]),
        (["-k", "not test_it"], True, ["test_x.py::test_it"]),
        (["-x"], True, ["plain", "test_x.py::test_it"]),
    ],
)
def test_a_core_scenario_that_is_left_out_makes_the_result_partial(run, here, arguments, partial, left_out):
    (here / "extended.scenario.yaml").write_text(FITS + "needs: [prefix-encoding]")
    (here / "fails.scenario.yaml").write_text(FITS.replace("h1", "h2"))
    (here / "plain.scenario.yaml").write_text(FITS)
    (here / "test_x.py").write_text(
        "from placecheck import Scenario, job\n"
        "def test_it(placecheck):\n"
        "    placecheck.run(Scenario('x', cluster={'levels': {'host': 1}}).submit(job('a')))\n"
        "def test_something_else(): pass\n"
    )
    report, _ = run(".", *arguments)
    assert (report["partial"], [each["scenario"] for each in report["notRun"]]) == (partial, left_out)
    assert report["suite"]["tests"] == 4 == len(report["results"]) + len(left_out)


def test_a_file_that_cannot_be_read_makes_the_result_partial(run, here):
    (here / "plain.scenario.yaml").write_text(FITS)
    (here / "wrong.scenario.yaml").write_text("name: [")
    report, _ = run(".", "--continue-on-collection-errors")
    assert (report["partial"], report["summary"]["passed"]) == (True, 1)


def test_the_suites_digest_follows_inputs_and_expectations_but_not_prose(here):
    def of(text):
        (here / "a.yaml").write_text(text)
        return fingerprint(load_plans(here / "a.yaml")[0])

    assert of(FITS) == of(FITS.replace("One pod", "A pod"))
    changes = [("h1", "h2"), ("host: 2", "host: 3"), ("expect", "heuristic"), ("steps", "needs: [layers]\nsteps")]
    assert len({of(FITS), *(of(FITS.replace(*each)) for each in changes)}) == 5


def test_the_overrides_that_a_trace_recorded_are_reported(run, here):
    trace = read_trace(here / "new" / "launcher.trace.jsonl.gz")
    write_trace(here / "new", replace(trace, build=replace(trace.build, overrides={"layers": False})))
    report, _ = run("launcher.yaml", "--target=trace", "--traces=new")
    assert report["featureOverrides"] == {}
    assert report["systems"]["kueue"]["featureOverrides"] == {"layers": False}
    assert len(json.dumps(report["results"][0]["steps"])) < 2000
