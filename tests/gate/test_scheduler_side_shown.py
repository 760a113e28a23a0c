"""A live failure shows the scheduler's side of its step in every output, and a pass never asks for it."""

import json
import sys
import time
from pathlib import Path

import pytest
from click.testing import CliRunner

from placecheck.cli import main
from placecheck.errors import HangError
from placecheck.kube.objects import Objects
from placecheck.model.scheduler_side import SchedulerOutput

LOCAL = ("--target", "local", "--report", "run.json")
FIRST = "{submit: {job: first}}"
WRONG = "{submit: {job: train}, expect: {train: pending}}"


@pytest.fixture
def asked(build, monkeypatch):
    """The build logs an error in each step. Gives the list of the times that it was asked for its log."""
    lines, times = [], []
    session = sys.modules[type(build).__module__].Session
    apply = session.apply

    def logging(self, step):
        error = (
            f'Job.batch "{"train" if "train" in step.title else "first"}" is invalid: <b>{step.title}</b> /home/ann/x'
        )
        lines.append(json.dumps({"level": "error", "ts": time.time(), "msg": "Writing", "error": error}))
        return apply(self, step)

    def output():
        times.append(time.time())
        job = {"kind": "Job", "metadata": {"namespace": "default", "name": "train"}}
        return SchedulerOutput({"kueue": "\n".join(lines)}, [], Objects([job]))

    monkeypatch.setattr(session, "apply", logging)
    build.scheduler_output = output
    return times


def entry():
    return json.loads(Path("run.json").read_text())["results"][0]


def report(*arguments):
    return CliRunner().invoke(main, ["report", "run.json", *arguments], catch_exceptions=False)


def test_every_output_shows_the_step_that_failed_and_no_other(run, write, asked):
    result = run(str(write("a", FIRST, WRONG, "{submit: {job: last}}")), *LOCAL)
    [side] = entry()["schedulerSide"]
    [remark] = side["remarks"]
    assert (result.ret, side["step"], remark["about"], len(asked)) == (1, 2, "Job train", 1)
    assert remark["error"].endswith("train</b> <path>")
    report("--html", "run.html")
    for text in (result.stdout.str(), report().output):
        assert "The scheduler's side of step 2:\n  refused write (invalid) about Job train: Writing: Job.batch" in text
    page = Path("run.html").read_text()
    assert "<b>refused write (invalid) about Job train</b> Writing: " in page
    assert "train&lt;/b&gt; &lt;path&gt;" in page


def test_a_pass_does_not_ask(run, write, asked):
    assert run(str(write("a", FIRST)), *LOCAL).ret == 0
    assert not asked
    assert "schedulerSide" not in entry()


def test_a_step_that_never_ends_shows_it_too_and_its_problem_names_no_path(run, write, build, asked):
    build.behaves(HangError("stuck in /home/ann/kueue/pkg/cache/tas.go:12"))
    result = run(str(write("a", FIRST, WRONG)), *LOCAL)
    assert (result.ret, [each["step"] for each in entry()["schedulerSide"]]) == (3, [2])
    assert entry()["problem"] == "stuck in <path>/cache/tas.go:12"
    assert "stuck in /home/ann/kueue" in result.stdout.str()
    report("--html", "run.html")
    assert "refused write (invalid) about Job train" in Path("run.html").read_text()


def test_silence_is_told_from_a_log_that_is_missing(run, write, build):
    for log, note in (("I0304 12:00:00.0 1 x.go:1] fine", "It logged no error"), ("", "Its log is empty, or out of")):
        build.scheduler_output = lambda log=log: SchedulerOutput({"kueue": log}, [], Objects())
        assert f"side of step 1:\n  {note}" in run(str(write("a", WRONG)), *LOCAL).stdout.str()


def test_a_damaged_side_is_refused_by_name(run, write, asked):
    run(str(write("a", WRONG)), *LOCAL)
    Path("run.json").write_text(Path("run.json").read_text().replace('"count":1', '"count":"many"'))
    result = report()
    assert result.exit_code == 2
    assert "schedulerSide[0].remarks[0].count" in result.output
