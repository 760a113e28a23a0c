"""placecheck's commands, with their own folder for kept control planes. Tests signal only what they have started."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import pytest

from placecheck.targets.live.client import Client

# Only a hang takes this long. No test depends on how quick anything is.
PATIENCE = 600
PASSES = """\
name: A job fills one rack
cluster: {levels: {rack: 2, host: 2}, node: {cpu: 1}}
steps:
  - submit: {job: marathon, pods: 2, required: rack}
    expect: {marathon: {within: rack, bound: 2}}
"""
SCENARIOS = {
    "passes": PASSES,
    "fails": PASSES.replace("bound: 2", "bound: 1"),
    "gated": f"{PASSES}kueue: {{gates: {{TASBalancedPlacement: true}}}}\n",
    "restarts": f"{PASSES}  - restart: {{}}\n",
    # It has no `wait`, and yet lasts some seconds: each step lets Kueue's timestamps move on.
    "leisurely": PASSES + "".join(f"  - submit: {{job: j{n}, pods: 1}}\n  - finish: j{n}\n" for n in range(4)),
    # These go on until the test ends them.
    "endless": PASSES + "  - wait: 1\n" * 600,
    "proxied": PASSES + "  - holdWatch: Pod\n  - kill: marathon/main/1\n" + "  - wait: 1\n" * 600,
    "restless": PASSES + "  - restart: {}\n" * 200,
}


def _until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.2)
    return found


class Started:
    def __init__(self, words, folder, env):
        descriptor, name = tempfile.mkstemp(".txt", dir=folder)
        self._output = Path(name)
        self.process = psutil.Popen(words, cwd=folder, env=env, stdout=descriptor, stderr=subprocess.STDOUT)
        os.close(descriptor)

    @property
    def output(self):
        return self._output.read_text()

    def await_that(self, condition):
        def holds():
            assert self.process.poll() is None, self.output
            return condition()

        return _until(holds)

    def await_command(self, number=1):
        """The words of the command that it asks the user to start."""
        self.await_that(lambda: self.output.count("Its log is read") >= number)
        return shlex.split(self.output.split("start it with:\n")[number].splitlines()[0])

    def end(self, expected=0):
        assert self.process.wait(PATIENCE) == expected, self.output
        return self.output

    def kill(self):
        if self.process.poll() is None:
            self.process.kill()
            self.process.wait()


class Desk:
    def __init__(self, folder):
        self.folder, self.slot, self.started = folder, folder / "kept" / "1", []
        (folder / "tmp").mkdir()
        own = {"PLACECHECK_KEPT_DIR": str(folder / "kept"), "TMPDIR": str(folder / "tmp"), "PYTEST_ADDOPTS": ""}
        self._env = os.environ | own
        for name, text in SCENARIOS.items():
            (folder / f"{name}.scenario.yaml").write_text(text)

    def spawn(self, *words):
        self.started.append(Started(list(map(str, words)), self.folder, self._env))
        return self.started[-1]

    def start(self, *arguments):
        return self.spawn(sys.executable, "-m", "placecheck", *arguments)

    def do(self, *arguments, expected=0):
        return self.start(*arguments).end(expected)

    def keeper(self):
        return psutil.Process(json.loads((self.slot / "keeper.json").read_text())["pid"])

    def programs(self):
        """What the keeper runs, by the name of each one's log."""
        found = {}
        for child in self.keeper().children():
            for file in child.open_files() if child.status() != psutil.STATUS_ZOMBIE else ():
                if file.fd == 1:
                    found[Path(file.path).stem] = child
        return found

    def has_logged(self, text):
        try:
            return text in (self.slot / "plane" / "kueue.log").read_text(errors="replace")
        except FileNotFoundError:
            return False

    def kubectl(self, method, path, body=None):
        client = Client(self.slot / "kubeconfig")
        try:
            return client.request(method, path, body)
        finally:
            client.close()

    def leftovers(self):
        return list((self.folder / "tmp").iterdir())


@pytest.fixture(scope="module")
def desk(servers):
    """Its path is short, for the sake of the socket."""
    with tempfile.TemporaryDirectory(prefix="desk-") as folder:
        made = Desk(Path(folder).resolve())
        yield made
        for each in made.started:
            each.kill()
        made.do("down", "--force")


@pytest.fixture
def until():
    return _until
