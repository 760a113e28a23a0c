"""Child processes, with shell scripts in the place of servers."""

import os
import subprocess
import sys

import pytest

from placecheck.errors import TargetError
from placecheck.model.programs import Command
from placecheck.targets.live.deaths import LOG_TAIL_LINES
from placecheck.targets.live.processes import Child

PARENT = """
import pathlib, sys
from placecheck.model.programs import Command
from placecheck.targets.live.processes import Child

child = Child(Command("orphan", [sys.executable, "-c", "import signal; signal.pause()"], bool), pathlib.Path(), {})
print("started", flush=True)
sys.stdin.read()
"""


def last_words(script, directory):
    child = Child(Command("server", ["/bin/sh", "-c", script], lambda _: False), directory, {"PATH": os.defpath})
    with pytest.raises(TargetError) as error:
        child.await_ready()
    return [line.strip() for line in str(error.value).splitlines()]


def test_a_child_that_exits_is_reported_with_the_end_of_its_log(tmp_path):
    first, *log = last_words("seq 100; exit 7", tmp_path)
    assert first == "server exited with status 7. The end of its log:"
    assert log == [str(number) for number in range(101 - LOG_TAIL_LINES, 101)]


def test_a_panic_is_shown_from_its_cause(tmp_path):
    assert last_words("seq 100; echo 'panic: no room' >&2; seq 100; exit 2", tmp_path)[1] == "panic: no room"


def test_a_file_that_cannot_be_run_is_named(tmp_path):
    (tmp_path / "plain").touch()
    with pytest.raises(TargetError, match=r"cannot start server from .*plain: Permission denied"):
        Child(Command("server", [tmp_path / "plain"], bool), tmp_path, {})


def test_a_child_does_not_outlive_a_parent_that_is_killed_outright(tmp_path, process, until):
    command = [sys.executable, "-c", PARENT]
    with subprocess.Popen(command, cwd=tmp_path, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline() == b"started\n"
        orphan = process(parent.pid).children()["orphan"]
        assert orphan.is_running()
        parent.kill()
    assert until(lambda: not orphan.is_running())
