"""An output replaces only a file of its own format, whole or not at all, and goes through what is no plain file."""

import errno
import gzip
import os
import stat
from pathlib import Path

import pytest

from placecheck.files import Output, OutputError, check_folder, write_together
from placecheck.formats import ARTIFACT, JUNIT, MARKDOWN, PAGE, REPORT, TRACE

OLD, NEW = b"## placecheck: old\n", b"## placecheck: new\n"
SAMPLES = {
    REPORT: b'{\n  "format": "placecheck-report",\n  "version": 1}',
    MARKDOWN: OLD,
    PAGE: b'<!doctype html>\n<html lang="en">\n<head>\n<title>placecheck: no failure</title>',
    JUNIT: b'<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests">',
    TRACE: gzip.compress(b'{"format":"placecheck-trace","version":1}\n'),
}
USERS = [
    b"name: a scenario\n",
    b'{"format": "placecheck-fuzz"}',
    b"# Notes\n\n## placecheck: no failure\n",
    b"<!doctype html><title>Home</title>",
    b'<?xml version="1.0"?><project>',
    gzip.compress(b"a log"),
    b"\x1f\x8b\xff\xff\xff",
]


@pytest.mark.parametrize("format", SAMPLES, ids=lambda each: each.name)
def test_only_an_empty_file_or_one_of_the_same_format_is_replaced(tmp_path, format):
    output = Output(tmp_path / "out", format)
    for content in [*USERS, *(sample for other, sample in SAMPLES.items() if other != format)]:
        output.path.write_bytes(content)
        for attempt in (output.check, output.discard, lambda: output.write(NEW)):
            with pytest.raises(OutputError, match=f"will not overwrite .*out, which is not {format.name}"):
                attempt()
        assert output.path.read_bytes() == content
    for content in (b"", SAMPLES[format]):
        output.path.write_bytes(content)
        output.write(NEW)
        assert output.path.read_bytes() == NEW


def test_a_link_and_a_mode_outlast_discarding_and_writing(tmp_path):
    real, link = tmp_path / "real.md", tmp_path / "link.md"
    real.write_bytes(OLD)
    real.chmod(0o640)
    link.symlink_to(real.name)
    output = Output(link, MARKDOWN)
    output.discard()
    assert not real.exists()
    output.write(NEW)
    assert (link.is_symlink(), real.read_bytes(), stat.S_IMODE(real.stat().st_mode)) == (True, NEW, 0o640)


def test_a_pipe_is_written_to(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    output = Output(pipe, MARKDOWN)
    output.discard()
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        output.write(NEW)
        assert reader.read() == NEW
    assert pipe.is_fifo()


def test_a_file_that_the_shell_has_opened_is_appended_to(tmp_path):
    (log := tmp_path / "log").write_bytes(b"earlier\n")
    with log.open("ab") as opened:
        (tmp_path / "stdout").symlink_to(f"/dev/fd/{opened.fileno()}")
        output = Output(tmp_path / "stdout", MARKDOWN)
        output.discard()
        output.write(NEW)
    assert log.read_bytes() == b"earlier\n" + NEW


@pytest.mark.parametrize("name", ["file/below", "file/far/below", "folder", "loop", "x" * 300])
def test_what_cannot_be_written_is_found_by_the_check(tmp_path, name):
    (tmp_path / "file").write_bytes(OLD)
    (tmp_path / "folder").mkdir()
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(OutputError, match="cannot write"):
        Output(tmp_path / name, MARKDOWN).check()


def test_a_check_makes_nothing(tmp_path):
    Output(tmp_path / "new/folder/out.md", MARKDOWN).check()
    check_folder(tmp_path / "new/folder")
    assert list(tmp_path.iterdir()) == []
    (tmp_path / "file").touch()
    with pytest.raises(OutputError, match="Not a directory"):
        check_folder(tmp_path / "file")


def test_a_full_disk_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (path := tmp_path / "out.md").write_bytes(OLD)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OutputError, match="No space left"):
        Output(path, MARKDOWN).write(NEW)
    assert {each: each.read_bytes() for each in tmp_path.iterdir()} == {path: OLD}


def test_files_that_belong_together_are_refused_together(tmp_path: Path):
    objects = b'{\n "apiVersion": "v1",\n "kind": "List",\n "items": []\n}\n'
    files = {Output(tmp_path / "objects.json", ARTIFACT): objects, Output(tmp_path / "events.txt", ARTIFACT): b"new"}
    (tmp_path / "events.txt").write_text("the user's")
    with pytest.raises(OutputError, match=r"events\.txt"):
        write_together(files)
    assert [each.name for each in tmp_path.iterdir()] == ["events.txt"]
    (tmp_path / "events.txt").unlink()
    write_together(files)
    write_together(files)
    assert (tmp_path / "events.txt").read_text() == "new"
