"""Fuzzing, on the reference and on stand-ins for a system that crashes or fails by chance."""

import json
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial

import pytest
import yaml
from click.testing import CliRunner

from placecheck.cli import main
from placecheck.errors import CrashError, TargetError
from placecheck.files import Output
from placecheck.formats import FUZZ_REPORT
from placecheck.fuzz import campaign
from placecheck.fuzz.campaign import Campaign
from placecheck.fuzz.store import Status, Store
from placecheck.fuzz.summary import Summary
from placecheck.kube.objects import Objects
from placecheck.model.scheduler_side import SchedulerOutput
from placecheck.model.steps import Submit
from placecheck.runner import runner
from placecheck.runner.options import options_from
from placecheck.scenario.plan import load_plans
from placecheck.targets.reference import ReferenceTarget

CLUSTER = {"levels": ["rack", "host"], "nodes": {"r1/n1": {"cpu": 4}, "r1/n2": {"cpu": 4}, "r2/n3": {"cpu": 9}}}


def case(*jobs):
    return {"name": "Drawn", "pods": False, "cluster": CLUSTER, "steps": [{"submit": job} for job in jobs]}


FINE = case({"job": "a", "pods": 2, "required": "rack"}, {"job": "b", "pods": 99})


def remainder(pods):
    return case({"job": "a"}, {"job": "b", "pods": pods, "slices": {"host": 2}})


@pytest.fixture
def fuzz(tmp_path, monkeypatch):
    """Run one stream of the given cases in this process."""

    def fuzz(cases, *, count=None, seconds=600, shrinks=True, **words):
        monkeypatch.setattr(campaign, "round_of", lambda stream, number, system: cases)
        store = Store(tmp_path)
        Campaign(options_from(words), store, "1.0", campaign.Budget(seconds, count or len(cases), shrinks)).run()
        return Summary(store)

    return fuzz


@pytest.fixture
def break_when(monkeypatch):
    """Make the target raise what `error` gives for the names of a step's jobs."""

    def install(error):
        real = runner.new_target

        def new_target(options):
            target = real(options)
            opened = target.open

            @contextmanager
            def open_(system, plan):
                with opened(system, plan) as session:
                    apply = session.apply

                    def apply_or_break(step):
                        if raised := error([each.job.name for each in step.actions if isinstance(each, Submit)]):
                            raise raised
                        return apply(step)

                    session.apply = apply_or_break
                    yield session

            target.open = open_
            return target

        monkeypatch.setattr(runner, "new_target", new_target)

    return install


def test_a_known_issue_is_set_aside_and_the_run_goes_on(fuzz):
    summary = fuzz([remainder(5), FINE])
    assert (summary.cases, summary.decisions, summary.findings) == (2, 4, [])
    assert summary.known == {"kueue-15277": 1}


def test_a_finding_is_a_small_scenario_with_manifests_and_a_summary(fuzz, tmp_path):
    (finding,) = fuzz([FINE, remainder(5)], no_shipped_issues=True).findings
    folder = tmp_path / "findings" / finding.id
    plan = load_plans(folder / f"{finding.id}.scenario.yaml")[0]
    assert len(plan.steps) == 2
    assert runner.Runner(options_from({"strict": True})).run(plan).outcome == "failed"
    kinds = [each["kind"] for each in yaml.safe_load_all((folder / "manifests.yaml").read_text())]
    assert (kinds.count("Node"), kinds[-1]) == (1, "Workload")
    assert "admitted with 3 pods, of which 2 have a place" in (folder / "README.md").read_text()


def test_a_finding_has_the_schedulers_side(fuzz, tmp_path, monkeypatch):
    def output(target):
        line = {"level": "error", "ts": time.time(), "msg": "Admitting", "error": "Apply failed with 1 conflict"}
        return SchedulerOutput({"kueue": json.dumps(line)}, [], Objects())

    monkeypatch.setattr(ReferenceTarget, "scheduler_output", output)
    (finding,) = fuzz(
        [case({"job": "b", "pods": 5, "slices": {"host": 2}})], shrinks=False, no_shipped_issues=True
    ).findings
    summary = (tmp_path / "findings" / finding.id / "README.md").read_text()
    assert "side of step 1:\n  refused write (conflict): Admitting: Apply failed with 1 conflict [kueue]" in summary


def test_shrinking_can_be_left_to_a_later_run(fuzz):
    (confirmed,) = fuzz([remainder(5), FINE], count=1, shrinks=False, no_shipped_issues=True).findings
    assert (confirmed.status, len(confirmed.progress.scenario["steps"])) == ("shrinking", 2)
    (shrunk,) = fuzz([remainder(5), FINE], count=1, no_shipped_issues=True).findings
    assert (shrunk.id, shrunk.status, len(shrunk.progress.scenario["steps"])) == (confirmed.id, "shrunk", 1)


def test_duplicates_are_kept_under_their_finding(fuzz, tmp_path):
    summary = fuzz([remainder(pods) for pods in (3, 5, 7, 9)], no_shipped_issues=True)
    (finding,) = summary.findings
    assert summary.met == {finding.id: 4}
    assert [path.name for path in (tmp_path / "findings").iterdir()] == [finding.id]
    assert len(list((tmp_path / "duplicates" / finding.id).glob("*/*.scenario.yaml"))) == 3


def test_a_crash_is_a_finding_to_report_privately(fuzz, break_when, tmp_path):
    log = "kueue exited with status 2. The end of its log:\n  panic: oh\n  example.com/kueue/pkg/tas.Place(0x0)"
    break_when(lambda jobs: "b" in jobs and CrashError(log))
    summary = fuzz([FINE, case({"job": "a"})])
    (finding,) = summary.findings
    assert (finding.symptom.check, finding.symptom.traits, summary.cases) == ("crash", {"Place"}, 2)
    summary.write(Output(tmp_path / "report.json", FUZZ_REPORT), options_from({}))
    (reported,) = json.loads((tmp_path / "report.json").read_text())["findings"]
    assert (reported["origin"], reported["symptom"]) == (None, {"check": "crash", "traits": []})
    assert len(finding.progress.scenario["steps"]) == 1
    assert any("Report it privately" in line for line in summary.lines())


def test_a_crash_that_another_process_is_shrinking_is_not_shrunk_twice(fuzz, break_when, tmp_path):
    break_when(lambda jobs: "b" in jobs and CrashError("panic: oh\n  example.com/kueue/pkg/tas.Place(0x0)"))
    store, (first,) = Store(tmp_path), fuzz([FINE]).findings
    store.save(first.model_copy(update={"status": Status.SHRINKING}))
    with store.claim(first.id):
        fuzz([case({"job": "b", "pods": 3})])
    (second,) = (each for each in store.failures() if each.id != first.id)
    assert (second.duplicate_of, second.progress.attempts) == (first.id, 0)


def test_a_failure_that_does_not_repeat_is_kept_as_flaky(fuzz, break_when, tmp_path):
    once = iter([CrashError("once")])
    break_when(lambda jobs: "b" in jobs and next(once, None))
    summary = fuzz([FINE])
    (failure,) = summary.unconfirmed
    assert (summary.findings, failure.status, failure.repeats) == ([], "flaky", (1, 4))
    assert (tmp_path / "flaky" / failure.id / f"{failure.id}.scenario.yaml").is_file()
    assert "- Status: flaky; it failed in 1 of 4 runs\n" in (tmp_path / "flaky" / failure.id / "README.md").read_text()


def test_a_target_that_keeps_failing_ends_the_run(fuzz, break_when):
    break_when(lambda jobs: "a" in jobs and TargetError("etcd is gone"))
    with pytest.raises(TargetError, match="etcd is gone"):
        fuzz([FINE] * 5)


@pytest.mark.parametrize("runs", [2, 3, 9])
def test_an_interruption_loses_nothing(fuzz, break_when, tmp_path, runs):
    calls = iter(range(1, 10**6))
    break_when(lambda jobs: "b" in jobs and next(calls) == runs and KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        fuzz([remainder(5)], no_shipped_issues=True)
    assert len(list(tmp_path.glob("findings/*/*.scenario.yaml"))) == 1
    (finding,) = fuzz([remainder(5)], no_shipped_issues=True).findings
    assert (finding.status, len(finding.progress.scenario["cluster"]["nodes"])) == ("shrunk", 1)


def test_a_seed_goes_on_where_it_stopped(fuzz):
    cases = [FINE, remainder(5)]
    assert fuzz(cases, count=1).known == {}
    assert fuzz(cases, count=1).known == {"kueue-15277": 1}


def invoke(*arguments):
    return CliRunner().invoke(main, ["fuzz", *map(str, arguments)])


def test_the_reference_breaks_no_rule_but_for_known_issues(tmp_path):
    result = invoke("--seed", 1, "--cases", 100, "-n", 2, "--minutes", 30, "--out", tmp_path)
    assert result.exit_code == 0, result.output
    report = json.loads((tmp_path / "report.json").read_text())
    assert (report["cases"], report["findings"]) == (200, [])
    assert report["decisions"] > 2000


def test_a_new_finding_gives_exit_1(tmp_path):
    result = invoke("--seed", 1, "--cases", 40, "--no-shipped-issues", "--minutes", 30, "--out", tmp_path)
    assert result.exit_code == 1
    assert "shrunk: " in result.output


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interruption_gives_130_and_a_report(tmp_path, ending):
    command = [sys.executable, "-m", "placecheck", "fuzz", "--seed", "1", "--minutes", "30", "--out", tmp_path]
    # A shell's background jobs inherit an ignored SIGINT, and those of nohup an ignored SIGHUP.
    heed = partial(signal.signal, ending, signal.SIG_DFL)
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, preexec_fn=heed) as process:
        while process.poll() is None and not list(tmp_path.glob("state/stream-*.json")):
            time.sleep(0.1)
        process.send_signal(ending)
    assert process.returncode == 130
    assert json.loads((tmp_path / "report.json").read_text())["cases"] >= 1


@pytest.mark.parametrize(
    ("state", "message"),
    [
        ("{", "cut short"),
        ('{"version": 2}', "upgrade it"),
        ('{"version": "1"}', "should be 1"),
        ('{"stream": "1.0", "seconds": NaN}', "finite"),
        ('{"stream": "1.0", "build": "other"}', "another --out"),
    ],
)
def test_a_folder_that_cannot_be_resumed_is_named_and_left_alone(tmp_path, state, message):
    path = tmp_path / "state" / "stream-1.0.json"
    path.parent.mkdir()
    path.write_text(state)
    result = invoke("--seed", 1, "--cases", 1, "--out", tmp_path)
    assert (result.exit_code, path.read_text()) == (2, state)
    assert message in result.output


@pytest.mark.parametrize("arguments", [["--target", "trace"], ["--minutes", "nan"], ["--target", "local"]])
def test_bad_usage(tmp_path, arguments):
    assert invoke(*arguments, "--out", tmp_path / "out").exit_code == 2
    assert not (tmp_path / "out").exists()
