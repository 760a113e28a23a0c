"""Whose doing it is when a program ends, with shell scripts in its place."""

import json
import os
import re
import signal
from types import SimpleNamespace

import pytest

from placecheck.errors import CrashError, PanicError, TargetError
from placecheck.model.programs import Command
from placecheck.targets.live.deaths import recovered_panic
from placecheck.targets.live.processes import Child
from placecheck.targets.live.shared.deployment import Deployment

PANIC = "panic: runtime error: index out of range [2] with length 2"
KLOG_FATAL = "F0102 15:04:05.000000   17 main.go:10]"
CAUGHT = {
    "zap": r'{"level":"error","msg":"Observed a panic","panic":"no room","stacktrace":"goroutine 7\nx.io/y.Place()"}',
    "console": '2026-01-02T15:04:05Z\tERROR\tObserved a panic\t{"panic": "no room"}',
    "klog": 'E0102 15:04:05.000000   17 panic.go:262] "Observed a panic" panic="no room"',
    "server": "2026/01/02 15:04:05 http: panic serving 127.0.0.1:1: no room",
}


@pytest.fixture
def spawn(tmp_path, monkeypatch):
    monkeypatch.setattr("placecheck.targets.live.processes.DYING_SECONDS", 0)
    children = []

    def spawn(script, *, under_test=True):
        command = Command("build", ["/bin/sh", "-c", script], ready=lambda _: False)
        children.append(Child(command, tmp_path, {"PATH": os.defpath}, under_test=under_test))
        return children[-1]

    yield spawn
    for child in children:
        child.stop()


def end_of(child):
    with pytest.raises(TargetError) as error:
        child.await_ready()
    return error.value


@pytest.mark.parametrize(
    ("script", "kind", "said"),
    [
        (f"echo '{PANIC}'; exit 2", PanicError, "index out of range"),
        ("echo 'fatal error: concurrent map writes'; exit 2", PanicError, "concurrent map writes"),
        (f"echo '{KLOG_FATAL} no such tier'; exit 255", PanicError, "no such tier"),
        ("kill -KILL $$", CrashError, "from outside, as the kernel does when memory runs out"),
        (f"echo '{PANIC}'; kill -KILL $$", CrashError, "from outside"),
        ("kill -TERM $$", CrashError, "was killed by signal 15"),
        ("echo 'SIGQUIT: quit'; exit 2", CrashError, "SIGQUIT"),
        ("echo 'Stopping and waiting for caches'", CrashError, "exited with status 0"),
        ("echo 'fatal error: runtime: out of memory'; exit 2", TargetError, "out of memory"),
        ("echo 'panic: write x: no space left on device'; exit 2", TargetError, "because the disk is full"),
        (f"echo '{KLOG_FATAL} Get nodes: connection refused'; exit 255", TargetError, "connection refused"),
    ],
)
def test_only_a_panic_of_its_own_making_is_the_builds(spawn, script, kind, said):
    error = end_of(spawn(script))
    assert type(error) is kind
    assert said in str(error)


def test_a_server_that_panics_is_not_the_build(spawn):
    assert type(end_of(spawn(f"echo '{PANIC}'; exit 2", under_test=False))) is TargetError


def test_a_program_that_is_suspended_is_named(spawn, process):
    error = end_of(spawn("kill -STOP $$"))
    assert type(error) is TargetError
    assert "build was stopped by a signal from outside" in str(error)


def logged(child, directory, line):
    """Have a program that stays alive log a line."""
    with (directory / "build.log").open("a") as log:
        print(line, file=log)
    return child


@pytest.mark.parametrize("line", CAUGHT.values(), ids=CAUGHT)
def test_a_panic_that_was_recovered_counts_for_the_scenario_in_which_it_happened(spawn, tmp_path, line):
    child = logged(spawn("exec sleep 600"), tmp_path, line)
    child.mark_log()
    child.check_alive()
    with pytest.raises(PanicError, match=r"(?s)build panicked, and recovered.*no room"):
        logged(child, tmp_path, line).check_alive()


def test_a_known_panic_is_passed_over_and_hides_no_other():
    known, other = (
        json.dumps({"msg": "Observed a panic", "stacktrace": f"x.io/y.{name}(0x1)"}, separators=(",", ":"))
        for name in ("Ungate", "UngateAll")
    )
    assert recovered_panic("build", f"{known}\n{known}", ["Ungate"]) is None
    assert "UngateAll" in str(recovered_panic("build", f"{known}\n{other}", ["Ungate"]))


def test_a_recovered_panic_is_shown_from_where_it_happened():
    frames = ["goroutine 7 [running]:", "x.io/y.logPanic()", "\ty.go:1", "panic({0x1})", "\tp.go:2", "x.io/y.Place()"]
    line = json.dumps({"msg": "Observed a panic", "stacktrace": "\n".join(frames)}, separators=(",", ":"))
    assert re.findall(r"y\.(\w+)\(", str(recovered_panic("build", line))) == ["Place"]


def test_a_panic_that_the_log_only_quotes_is_none(spawn, tmp_path):
    child = spawn("exec sleep 600")
    child.mark_log()
    logged(
        child, tmp_path, r'{"msg":"Refused","error":"bad note: \"msg\":\"Observed a panic\"\npanic: x"}'
    ).check_alive()
    with pytest.raises(PanicError):
        logged(child, tmp_path, CAUGHT["zap"]).check_alive()


@pytest.mark.parametrize(
    ("code", "log", "kind", "said"),
    [(2, PANIC, PanicError, "index out of range"), (128 + signal.SIGKILL, "", CrashError, "when memory runs out")],
)
def test_a_container_in_a_cluster_is_read_alike(code, log, kind, said):
    status = {"restartCount": 1, "state": {"running": {}}, "lastState": {"terminated": {"exitCode": code}}}
    one = {"metadata": {"name": "kueue", "namespace": "system", "uid": "u"}, "status": {"containerStatuses": [status]}}
    client = SimpleNamespace(request=lambda *_: {"items": [one]}, text=lambda _: log)
    deployment = Deployment(client, "kueue", SimpleNamespace(selector="a=b", container="manager"))
    with pytest.raises(TargetError, match=said) as error:
        deployment.check_alive(frozenset({("u", 0)}))
    assert type(error.value) is kind
