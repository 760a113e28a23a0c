"""A program that the user starts, with a small server in the place of a scheduler and no control plane."""

import json
import shlex
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

from placecheck.errors import CrashError
from placecheck.model.options import Supplied
from placecheck.model.programs import Command
from placecheck.model.steps import Settings
from placecheck.notices import heard_by
from placecheck.targets.live import control_plane
from placecheck.targets.live.clock import clock
from placecheck.targets.live.kept.plane import KeptPlane
from placecheck.targets.live.kept.slots import Slot
from placecheck.targets.live.launcher import Launcher

TOY = """
import http.server, json, os, sys

flags = dict(word[2:].split("=") for word in sys.argv[1:])
config = json.load(open(flags["config"]))
print(json.dumps(["v7", {"Own": True} | config["gates"]]), flush=True)
if os.path.exists(flags["kubeconfig"]):
    http.server.HTTPServer(("127.0.0.1", config["port"]), http.server.SimpleHTTPRequestHandler).serve_forever()
"""


class Toy(Launcher):
    system = "toy"
    log_flag = "--v"

    @staticmethod
    def read_manifests(paths):
        return []

    def install(self, objects):
        (self.host.directory / "toy.py").write_text(TOY)

    def command(self, settings):
        port = self.host.free_port()
        words = [self.binary, self.host.directory / "toy.py", "--config=toy.json", f"--kubeconfig={self.kubeconfig}"]
        files = {"toy.json": {"port": port, "gates": settings.gates}}
        return Command("toy", [*words, "--v=2"], f"http://127.0.0.1:{port}/", files)

    @staticmethod
    def reported(log):
        return json.loads(log)


class User:
    """Does as the notices say."""

    def __init__(self, folder):
        self._folder, self.notices, self.process, self.words, self.extra = folder, [], None, [], []

    def hear(self, notice):
        self.notices.append(notice)
        self.stop()
        if "start it with" in notice:
            self.words = shlex.split(notice.splitlines()[1])
            self.start()

    def start(self):
        words, self.extra = [sys.executable, *self.words[1:], *self.extra], []
        self.process = psutil.Popen(words, cwd=self._folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.kill()
            self.process.wait()


@pytest.fixture
def scene(tmp_path, monkeypatch):
    monkeypatch.setattr(control_plane, "find_servers", dict)
    plane, user = KeptPlane(Slot(tmp_path)), User(tmp_path)
    plane.kubeconfig.touch()
    toy = Toy.installer(Supplied(manifests=(tmp_path,), own_manager=True, log_level=5))(plane)
    with heard_by(user.hear):
        yield SimpleNamespace(plane=plane, user=user, toy=toy)
    user.stop()
    plane.stop()


def test_its_version_and_gates_are_learnt_without_its_log(scene, tmp_path):
    assert scene.toy.start(Settings({"A": True})) == ("v7", {"Own": True, "A": True})
    assert scene.toy.process.log() == ""
    assert scene.user.words[2:] == [
        f"--config={tmp_path}/plane/toy.json",
        f"--kubeconfig={tmp_path}/plane/kubeconfig",
        "--v=5",
    ]
    assert json.loads((tmp_path / "plane" / "toy.json").read_text())["gates"] == {"A": True}


def test_the_user_is_asked_again_only_for_other_settings_and_the_command_stays_the_same(scene):
    scene.toy.start(Settings())
    first, words = scene.user.process, scene.user.words
    scene.toy.start(Settings())
    assert (len(scene.user.notices), scene.toy.process.pid) == (1, first.pid)
    assert scene.toy.start(Settings({"A": False}))[1]["A"] is False
    assert (len(scene.user.notices), scene.user.words) == (2, words)
    assert scene.toy.process.pid == scene.user.process.pid != first.pid


def test_one_with_other_arguments_is_not_taken(scene):
    scene.user.extra = ["--feature-gates=B"]
    scene.toy.start(Settings())
    assert "has other arguments" in scene.user.notices[1]
    assert "--feature-gates=B" not in psutil.Process(scene.toy.process.pid).cmdline()


def test_a_step_that_stops_it_asks_the_user_and_takes_its_configuration_away(scene):
    scene.toy.start(Settings())
    scene.toy.stop()
    assert "stop your toy now" in scene.user.notices[1]
    scene.user.start()
    assert scene.user.process.wait() != 0


def test_its_end_is_an_error_even_if_another_takes_its_place(scene):
    scene.toy.start(Settings())
    scene.user.stop()
    scene.user.start()
    with pytest.raises(CrashError, match=r"your toy \(process \d+\) has ended"):
        scene.plane.check_alive()


def test_it_outlives_the_control_plane(scene):
    scene.toy.start(Settings())
    scene.plane.stop()
    assert scene.user.process.poll() is None


def test_the_clock_stands_still_while_it_is_held(scene, until):
    scene.toy.start(Settings())
    scene.plane.allow_holds(True)
    scene.user.process.suspend()
    until(lambda: scene.plane.held_seconds)
    stopped_at, held = clock.now(), scene.plane.held_seconds
    until(lambda: scene.plane.held_seconds > held + 0.1)
    scene.plane.check_alive()
    assert clock.now() == stopped_at
    scene.user.process.resume()
    until(lambda: clock.now() > stopped_at)
