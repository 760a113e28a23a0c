"""The launcher, with a shell script in the place of a system's binary."""

import json
import os
from types import SimpleNamespace

import pytest

from placecheck.errors import InputError, TargetError, UnsupportedError
from placecheck.model.options import Supplied
from placecheck.model.programs import Command
from placecheck.model.steps import Settings
from placecheck.targets.live.launcher import Launcher
from placecheck.targets.live.processes import Child

SCRIPT = """#!/bin/sh
if grep -q Odd toy.json; then echo "unrecognized feature gate: Odd"; exit 1; fi
echo "$VERSION is up"; exec sleep 600
"""


class Toy(Launcher):
    system = "toy"

    @staticmethod
    def read_manifests(paths):
        return [{"kind": path.name} for path in paths]

    def command(self, settings):
        files = {"toy.json": settings.gates}
        return Command("toy", [self.binary], lambda own: "is up" in own.log(), files, {"VERSION": "v7"})

    @staticmethod
    def reported(log):
        return log.split()[0], {}


@pytest.fixture
def install(tmp_path):
    """Installs the toy with the gates that the user asks for."""
    children = []

    def spawn(command, *, under_test):
        children.append(Child(command, tmp_path, {"PATH": os.defpath}, under_test=under_test))
        return children[-1]

    (tmp_path / "toy").write_text(SCRIPT)
    (tmp_path / "toy").chmod(0o755)
    host = SimpleNamespace(kubeconfig=None, install=list, spawn=spawn)
    yield lambda **gates: Toy.installer(Supplied(tmp_path / "toy", (tmp_path,), settings=Settings(gates)))(host)
    for child in children:
        child.stop()


def test_a_restart_ends_the_process_before_and_takes_the_new_settings(install, tmp_path):
    toy = install()
    assert toy.start(Settings()) == ("v7", {})
    first = toy.process
    toy.start(Settings({"A": True}))
    assert (first.stopped, toy.process.stopped) == (True, False)
    assert json.loads((tmp_path / "toy.json").read_text()) == {"A": True}


def test_a_gate_that_the_build_lacks_makes_only_its_scenario_unsupported(install):
    toy = install()
    with pytest.raises(UnsupportedError, match="cannot switch the feature gate Odd"):
        toy.start(Settings({"Odd": True}))
    assert toy.start(Settings()) == ("v7", {})


def test_the_users_own_gate_that_the_build_lacks_is_an_error(install):
    with pytest.raises(TargetError, match=r"(?s)toy exited with status 1.*unrecognized feature gate"):
        install(Odd=True).start(Settings({"Odd": True}))


def test_what_the_user_has_not_supplied_is_named(tmp_path):
    with pytest.raises(InputError, match="give --toy-bin and --toy-manifests"):
        Toy.installer(Supplied(manifests=(tmp_path,)))
    with pytest.raises(InputError, match="absent: no such file"):
        Toy.installer(Supplied(tmp_path / "absent", (tmp_path,)))
