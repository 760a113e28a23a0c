"""Replaying what was recorded from real builds, whole or harmed."""

import gzip
import json
import os
import random
import shutil

import pytest

from placecheck.errors import InputError
from placecheck.runner.options import options_from
from placecheck.runner.result import Outcome
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plans
from placecheck.targets import trace_file
from placecheck.targets.trace_file import read_trace, write_trace

REPLAY = ("launcher.scenario.yaml", "--target=trace", "--traces=new")


@pytest.fixture
def trace(project):
    return project / "new/launcher.trace.jsonl.gz"


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_a_trace_passes_under_the_version_that_it_holds(run):
    run(*REPLAY).stdout.fnmatch_lines(["trace, kueue v0.19.2: 1 passed"])


def test_the_trace_of_a_faulty_release_breaks_rank_order(run):
    ran = run(*REPLAY, "--traces=old", "--strict")
    ran.stdout.fnmatch_lines(["  rank-order: MPIJob pi/worker: *", "*rank 1: r1-h1  ! rank 1: r2-h2", "*: 1 failed"])


def test_changed_inputs_make_it_stale(run, project):
    edit(project / REPLAY[0], "workers: 11", "workers: 10")
    ran = run(*REPLAY)
    ran.stdout.fnmatch_lines(["*launcher.trace.jsonl.gz is stale: *--record*"])
    assert ran.ret == 3


@pytest.mark.parametrize(("claim", "status"), [("count: 11", 0), ("within: rack", 1)])
def test_changed_expectations_are_judged_on_it(run, project, claim, status):
    edit(project / REPLAY[0], "spans: {rack: 2}", claim)
    assert run(*REPLAY).ret == status


def test_other_gates_are_refused(run):
    ran = run(*REPLAY, "--feature-gates=TASBalancedPlacement=true")
    ran.stdout.fnmatch_lines(["*was recorded with other gates*"])
    assert ran.ret == 2


def test_two_scenarios_cannot_share_a_trace(run, project):
    shutil.copy(project / REPLAY[0], project / "old")
    ran = run(*REPLAY, "old")
    ran.stdout.fnmatch_lines(["*would share the trace 'launcher'*"])
    assert ran.ret == 2


def inside(change):
    return lambda packed: gzip.compress(change(gzip.decompress(packed)))


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda packed: packed[: len(packed) // 2], "cut short"),
        (lambda packed: b"", "not a placecheck trace"),
        (lambda packed: packed[:-6] + bytes(6), "damaged"),
        (gzip.decompress, "is no trace"),
        (inside(lambda text: b"\n".join(text.splitlines()[:-1])), "cut short"),
        (inside(lambda text: b"\n".join(text.splitlines()[::3])), "cut short"),
        (inside(lambda text: text.replace(b'"version":1', b'"version":2', 1)), "upgrade placecheck"),
        (inside(lambda text: text.replace(b'"changed"', b'"other"')), "damaged: steps[0].changed"),
        (inside(lambda text: text.replace(b'"cpu":"3"', b'"cpu":"three"')), "damaged: Node r1-h1"),
    ],
)
def test_a_harmed_trace_is_bad_input(run, trace, harm, message):
    trace.write_bytes(harm(trace.read_bytes()))
    ran = run(*REPLAY)
    assert (ran.ret, message in str(ran.stdout)) == (2, True)


def test_no_lost_or_mistyped_field_gives_a_traceback(project, trace):
    text, plan = gzip.decompress(trace.read_bytes()), load_plans(project / REPLAY[0])[0]
    runner, outcomes = Runner(options_from({"target": "trace", "traces": "new"})), set()
    for seed in range(int(os.environ.get("PLACECHECK_MUTATIONS", "120"))):
        dice, mappings = random.Random(seed), []
        lines = [
            json.loads(line, object_hook=lambda each, seen=mappings: seen.append(each) or each)
            for line in text.splitlines()
        ]
        holder = dice.choice([each for each in mappings if each])
        holder[dice.choice(list(holder))] = dice.choice([None, None, "x", -1, [], [1], {}, {"x": 1}])
        trace.write_bytes(gzip.compress("\n".join(map(json.dumps, lines)).encode(), compresslevel=1))
        outcomes.add(runner.run(plan).outcome)
    assert outcomes >= {Outcome.PASSED, Outcome.ERROR}


def test_a_trace_may_unpack_to_too_much(trace, monkeypatch):
    monkeypatch.setattr(trace_file, "MAX_BYTES", trace.stat().st_size)
    with pytest.raises(InputError, match="unpacks to more than the limit"):
        read_trace(trace)


def test_blank_lines_at_the_end_are_passed_over(trace):
    whole = read_trace(trace)
    trace.write_bytes(gzip.compress(gzip.decompress(trace.read_bytes()) + b"\n\r\n"))
    assert read_trace(trace) == whole


def test_what_is_written_is_read_back(trace, project):
    write_trace(project / "a/b", read_trace(trace))
    assert read_trace(project / "a/b" / trace.name) == read_trace(trace)


def test_a_write_that_fails_leaves_the_old_trace_alone(trace, project, monkeypatch):
    def disk_is_full(descriptor):
        raise OSError(28, "No space left on device")

    before = trace.read_bytes()
    monkeypatch.setattr(os, "fsync", disk_is_full)
    with pytest.raises(InputError, match=r"cannot write .* No space left"):
        write_trace(trace.parent, read_trace(project / "old" / trace.name))
    assert {path: path.read_bytes() for path in trace.parent.iterdir()} == {trace: before}
