"""The folder of kept control planes is its user's alone."""

import os
import re
import stat
import tempfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from placecheck.cli import main
from placecheck.errors import InputError
from placecheck.model.options import Options
from placecheck.notices import heard_by
from placecheck.targets.live.kept import borrowing
from placecheck.targets.live.kept.loan import is_current
from placecheck.targets.live.kept.slots import VARIABLE, code_stamp, existing_slots, make_slot


@pytest.fixture
def home(monkeypatch):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder).resolve() / "kept"
        monkeypatch.setenv(VARIABLE, str(path))
        yield path


def link_elsewhere(folder):
    folder.rename(folder.with_name("elsewhere"))
    folder.symlink_to("elsewhere")


def test_a_slot_is_made_private_whatever_the_umask(home):
    before = os.umask(0)
    try:
        slot = make_slot(1)
    finally:
        os.umask(before)
    assert [stat.S_IMODE(each.stat().st_mode) for each in (home, slot.folder)] == [0o700, 0o700]
    assert existing_slots() == [slot]


@pytest.mark.parametrize(
    ("expose", "why"),
    [
        (lambda home: home.chmod(0o750), "its mode is 750"),
        (lambda home: (home / "1").chmod(0o705), "its mode is 705"),
        (link_elsewhere, "it is a symbolic link"),
        (lambda home: link_elsewhere(home / "1"), "it is a symbolic link"),
        (lambda home: home.parent.chmod(0o777), "another user can write to"),
    ],
)
def test_a_folder_that_others_could_reach_is_refused_and_a_run_does_without(home, expose, why):
    make_slot(1)
    expose(home)
    for command in ("up", "down"):
        result = CliRunner().invoke(main, [command])
        assert (result.exit_code, why in result.output) == (2, True)
    with heard_by((notices := []).append):
        assert borrowing._free_loan(Options(), None) is None
    assert why in notices[0]


def test_a_folder_of_another_user_is_refused(home, monkeypatch):
    make_slot(1)
    monkeypatch.setattr(os, "getuid", lambda: home.stat().st_uid + 1)
    with pytest.raises(InputError, match="belongs to another user"):
        existing_slots()


def test_a_path_that_no_socket_can_have_is_refused(home, monkeypatch):
    monkeypatch.setenv(VARIABLE, str(home / ("long" * 30)))
    with pytest.raises(InputError, match=re.escape(f"too long a path for a socket; {VARIABLE}")):
        make_slot(1)


def test_a_lease_is_had_by_one_at_a_time_even_within_a_process(home):
    slot = make_slot(1)
    lease = slot.lease()
    assert slot.lease() is None
    result = CliRunner().invoke(main, ["down"])
    assert (result.exit_code, "a run is using" in result.output) == (3, True)
    lease.release()
    assert slot.lease() is not None


@pytest.mark.parametrize(
    "record", ['{"version": 1, "pid": 7, "code": "other"}', '{"version": 2, "pid": 7, "code": "CODE"}', "{", ""]
)
def test_a_keeper_of_other_code_is_passed_by(home, record):
    slot = make_slot(1)
    slot.write_record(code_stamp())
    assert is_current(slot)
    slot.address.touch()
    keeper = slot.occupy()
    (slot.folder / "keeper.json").write_text(record.replace("CODE", code_stamp()))
    with heard_by((notices := []).append):
        assert borrowing._free_loan(Options(), None) is None
    assert "`placecheck up` replaces it" in notices[0]
    keeper.release()
    assert borrowing._free_loan(Options(), None) is None
    assert not slot.address.exists()


def test_sweeping_removes_only_a_control_planes_directory(home):
    slot = make_slot(1)
    for name, stays in [("placecheck-abc", False), ("papers", True)]:
        (target := home.parent / name).mkdir()
        slot.plane.symlink_to(target)
        slot.sweep()
        assert (target.exists(), slot.plane.is_symlink()) == (stays, False)
