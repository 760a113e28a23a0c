"""Real processes, and what /proc says of them. A test looks at and signals only those that it has started."""

import ipaddress
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from placecheck.model.build import Build
from placecheck.model.registry import system_named
from placecheck.model.steps import Apply
from placecheck.scenario.plan import make_plan
from placecheck.targets.live.api import ClusterApi
from placecheck.targets.live.cleanup import clean
from placecheck.targets.live.control_plane import ControlPlane
from placecheck.targets.live.crds import job_crds
from placecheck.targets.live.driver import LiveSession

# Only a hang takes this long. No test depends on how quick anything is.
PATIENCE = 600
_LISTENING = "0A"


def _stat(pid):
    """The state and the parent of a process, or None if there is no such process."""
    with suppress(OSError):
        state, parent, *_ = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        return state, int(parent)
    return None


def _address(digits):
    """/proc prints an address as 32-bit words in the machine's byte order."""
    words = [int(digits[start : start + 8], 16).to_bytes(4, sys.byteorder) for start in range(0, len(digits), 8)]
    address = ipaddress.ip_address(b"".join(words))
    return getattr(address, "ipv4_mapped", None) or address


@dataclass(frozen=True)
class Process:
    pid: int

    def is_running(self):
        stat = _stat(self.pid)
        return stat is not None and stat[0] != "Z"

    def children(self, directory=None):
        """By the name of the log to which each writes. With `directory`, only those whose log is there."""
        found = {}
        for pid in (int(each.name) for each in Path("/proc").iterdir() if each.name.isdigit()):
            if (stat := _stat(pid)) and stat[1] == self.pid:
                with suppress(OSError):
                    log = Path(f"/proc/{pid}/fd/1").readlink()
                    if log.suffix == ".log" and directory in (None, log.parent):
                        found[log.stem] = Process(pid)
        return found

    def addresses(self):
        """Where it listens for TCP or UDP."""
        own = set()
        for descriptor in Path(f"/proc/{self.pid}/fd").iterdir():
            with suppress(OSError):
                own.add(str(descriptor.readlink()))
        tables = [Path(f"/proc/{self.pid}/net/{name}") for name in ("tcp", "tcp6", "udp", "udp6")]
        return {
            _address(row[1].partition(":")[0])
            for table in tables
            if table.exists()
            for row in map(str.split, table.read_text().splitlines()[1:])
            if f"socket:[{row[9]}]" in own and (row[3] == _LISTENING or table.name.startswith("udp"))
        }

    def kill(self):
        os.kill(self.pid, signal.SIGKILL)
        _until(lambda: not self.is_running())


def _until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        if time.monotonic() > deadline:
            pytest.fail(f"gave up waiting after {PATIENCE} s")
        time.sleep(0.05)
    return found


class Command:
    """`placecheck run` in a process of its own, with a temporary directory of its own."""

    def __init__(self, directory, arguments):
        self.scratch, self._output = directory / "scratch", directory / "output.txt"
        self.scratch.mkdir(exist_ok=True)
        with self._output.open("w") as output:
            self.popen = subprocess.Popen(
                [sys.executable, "-m", "placecheck", "run", *map(str, arguments)],
                cwd=directory,
                env={**os.environ, "TMPDIR": str(self.scratch), "PYTEST_ADDOPTS": ""},
                stdout=output,
                stderr=subprocess.STDOUT,
                # A shell's background jobs inherit an ignored SIGINT.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )

    def children_once_logged(self, name, text):
        def has_logged():
            assert self.popen.poll() is None, self._output.read_text()
            return any(text in log.read_text(errors="replace") for log in self.scratch.glob(f"*/{name}.log"))

        _until(has_logged)
        return Process(self.popen.pid).children()

    def end(self):
        """Its exit code and its output."""
        return self.popen.wait(PATIENCE), self._output.read_text()

    def leftovers(self):
        return list(self.scratch.iterdir())


@pytest.fixture
def until():
    """Waits for a condition, and gives its value."""
    return _until


@pytest.fixture
def process():
    """Looks at the process with a pid."""
    if not Path("/proc/self/fd").is_dir():
        pytest.skip("needs Linux's /proc")
    return Process


@pytest.fixture
def start(tmp_path):
    """Starts `placecheck run` in tmp_path."""
    commands = []

    def start(*arguments):
        commands.append(Command(tmp_path, arguments))
        return commands[-1]

    yield start
    for command in commands:
        command.popen.kill()
        command.popen.wait()


@pytest.fixture(scope="module")
def shared_plane(servers):
    """A control plane without Kueue, for all tests of a module."""
    plane = ControlPlane()
    try:
        plane.start()
        plane.install(job_crds([]))
        yield plane
    finally:
        plane.stop()


@pytest.fixture(scope="session")
def core_schemas():
    """Those that a server knows without Kueue's CRDs."""
    return {kind: each for kind, each in system_named("kueue").schemas.items() if "kueue" not in each.api_versions[0]}


@pytest.fixture
def without_scheduler(shared_plane, core_schemas, tmp_path):
    """Opens a scenario on a control plane that has no Kueue, so nothing is held back. Gives the session and steps."""
    api = ClusterApi(shared_plane.client, core_schemas, lambda: None)
    system = system_named("kueue")

    def open_scenario(data):
        plan = make_plan({"name": "No Kueue", **data}, "no-kueue", tmp_path)
        known = tuple(obj for obj in plan.steps[0].actions[0].objects if obj["kind"] in core_schemas)
        plan = replace(plan, steps=[replace(plan.steps[0], actions=(Apply(known),)), *plan.steps[1:]])
        build = Build(system.name, system.newest.version, plan.settings, system.all_features)
        return LiveSession(system, plan, build, api), plan.steps

    yield open_scenario
    clean(api, list(core_schemas))
    api.cache.close()


@pytest.fixture
def kubeconfig_for(tmp_path):
    """Writes a kubeconfig whose current context, `mine`, is a server of the test's."""

    def write(server, token="none"):
        content = {
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": "mine",
            "clusters": [{"name": "mine", "cluster": {"server": server}}],
            "users": [{"name": "mine", "user": {"token": token}}],
            "contexts": [{"name": "mine", "context": {"cluster": "mine", "user": "mine"}}],
        }
        (tmp_path / "kubeconfig").write_text(json.dumps(content))
        return tmp_path / "kubeconfig"

    return write
