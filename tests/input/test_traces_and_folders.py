"""The limits of a trace, and a fuzzing folder that somebody has changed."""

import gzip
import json
import os

import pytest

from placecheck.errors import InputError
from placecheck.targets import trace_file
from placecheck.targets.trace_file import read_trace

HEADER = b'{"format":"placecheck-trace","version":1,"scenario":"a","digest":"d"}\n'
END = b'\n{"end":1}\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + (b" " * 4000 + b"\n") * 6, "unpacks to more than the limit"),
        (HEADER + b"\n" * 20, "more than the limit of 10 steps"),
        (HEADER + b" " * 6000 + END, "a step is larger than the limit"),
        (HEADER + b"[" + b"{}," * 600 + b"{}]" + END, "more than the limit of 1,000 values"),
        (HEADER + b"[" * 300 + b"]" * 300 + END, "recursion limit exceeded"),
        (HEADER + b'{"changed":[],"changed":[]}' + END, 'duplicate key "changed"'),
        (HEADER + b'{"changed":[', "cut short"),
        (HEADER.replace(b":1", b":2") + b"another layout", "version 2, not 1; upgrade placecheck"),
        (HEADER.replace(b":1", b":0"), "version 0, not 1; record it again"),
        (bytes(range(256)), "is no trace"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_trace_is_refused(tmp_path, monkeypatch, text, message):
    for name, limit in {"BYTES": 20_000, "STEPS": 10, "STEP_BYTES": 5000, "STEP_VALUES": 1000}.items():
        monkeypatch.setattr(trace_file, f"MAX_{name}", limit)
    (tmp_path / "t").write_bytes(gzip.compress(text))
    with pytest.raises(InputError, match=message):
        read_trace(tmp_path / "t")


@pytest.mark.parametrize("more", [b"junk", gzip.compress(HEADER + b'{"end":0}\n')], ids=["junk", "another trace"])
def test_nothing_may_follow_a_trace(tmp_path, more):
    (tmp_path / "t").write_bytes(gzip.compress(HEADER + b'{"end":0}\n') + more)
    with pytest.raises(InputError, match="the trace is"):
        read_trace(tmp_path / "t")


def test_the_size_of_a_trace_is_checked_before_it_is_unpacked(tmp_path):
    (tmp_path / "t").touch()
    os.truncate(tmp_path / "t", 2**28 + 1)
    with pytest.raises(InputError, match="larger than the limit of 256 MiB"):
        read_trace(tmp_path / "t")


FAILURE = {
    "id": "a",
    "build": "b",
    "origin": "c",
    "status": "duplicate",
    "symptom": {"check": "capacity"},
    "original": {},
    "progress": {"scenario": {"steps": []}},
}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"id": "../a"}, "id: String should match"),
        ({"id": "a" * 300}, "id: String should have at most"),
        ({"duplicateOf": "../../elsewhere"}, "duplicateOf: String should match"),
        ({"duplicateOf": ".."}, "duplicateOf: String should match"),
        ({"progress": {"scenario": {}}}, "progress: scenario.steps: this field is required"),
        ({"progress": {"scenario": {"steps": [{"addNode": 1}]}}}, "progress: scenario.steps[0].addNode: expected a"),
        ({"progress": {"scenario": {"steps": []}, "edit": 999}}, "progress: there is no such edit"),
        ({"version": 2}, "version: written by a newer placecheck"),
    ],
)
def test_a_saved_failure_is_refused_before_anything_runs(cli, here, change, message):
    (here / "out/state").mkdir(parents=True)
    (here / "out/state/failure-a.json").write_text(json.dumps(FAILURE | change))
    result = cli("fuzz", "--cases=1", "--out=out")
    assert (result.exit_code, f"failure-a.json: {message}" in result.stderr) == (2, True)
    assert sorted(path.name for path in here.rglob("*")) == ["cluster.yaml", "failure-a.json", "locks", "out", "state"]
