"""Clusters as real builds have left them in the shipped traces, and the command that captures them."""

import gzip
import json

import pytest
from click.testing import CliRunner

from placecheck.capture.frames import Frame
from placecheck.cli import main
from placecheck.kube.objects import Key, Objects
from placecheck.model.registry import system_named
from placecheck.targets.trace_file import SUFFIX, read_trace
from placecheck_scenarios import shipped_traces


@pytest.fixture(scope="session")
def recorded():
    """The cluster after each step of a shipped scenario, and the build that it ran on."""

    def read(system, scenario):
        trace = read_trace(shipped_traces(system, system_named(system).newest.version) / f"{scenario}{SUFFIX}")
        objects, frames = Objects(), []
        for number, record in enumerate(trace.steps):
            objects = objects.copy()
            for obj in record["changed"]:
                objects.put(obj)
            for key in record["deleted"]:
                objects.remove(Key(**key))
            frames.append(Frame(objects, number, settled=True))
        return frames, trace.build

    return read


@pytest.fixture
def run_capture(tmp_path):
    """Captures objects, or whatever the words name, into the folder `out`."""

    def run(*words, objects=None):
        dump = None if objects is None else json.dumps({"apiVersion": "v1", "kind": "List", "items": list(objects)})
        arguments = ["capture", "--out", str(tmp_path / "out"), *map(str, words), *["-"] * (dump is not None)]
        return CliRunner().invoke(main, arguments, input=dump, catch_exceptions=False)

    return run


@pytest.fixture(scope="session")
def text_in():
    """All that the files of a folder hold."""

    def read(folder):
        files = sorted(folder.iterdir())
        assert files
        return "".join(
            (gzip.decompress if each.suffix == ".gz" else bytes)(each.read_bytes()).decode() for each in files
        )

    return read
