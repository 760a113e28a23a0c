"""No command loses a user's file or leaves a stale one, and a lack of room or memory ends in a plain message."""

import gzip
import os
import resource
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from placecheck.cli import main
from placecheck.model.options import Options
from placecheck.report.results import heading, report_text, summed_up

CLUSTER = Path(__file__).with_name("cluster.yaml")
DUMP = Path(__file__).parents[1] / "judge/dumps/11293-pod-slots.v0.19.2.yaml.gz"
MINE = "name: Mine\nsteps: []\n"
GENERATE = "diff --generate 1 --new-feature-gates TASBalancedPlacement=true"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(CLUSTER, ".")
    Path("dump.yaml").write_bytes(gzip.decompress(DUMP.read_bytes()))
    Path("r.json").write_text(report_text(summed_up(heading(Options()), [], [])))


def cli(line):
    return CliRunner().invoke(main, line.split())


def process(line, **how):
    command = [sys.executable, "-B", "-m", "placecheck", *line.split()]
    return subprocess.run(command, **{"stdout": subprocess.PIPE, **how}, stderr=subprocess.PIPE, text=True, check=False)


def files():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("report r.json --markdown mine", "mine"),
        ("report r.json --markdown new.md --html mine", "mine"),
        ("report r.json --json mine", "mine"),
        ("fuzz --cases 1 --out .", "report.json"),
        (f"{GENERATE} --out .", "generated-0-1.scenario.yaml"),
        ("capture dump.yaml --force", "captured.scenario.yaml"),
        ("capture dump.yaml --force", "captured.trace.jsonl.gz"),
        ("scenarios new a", "a.scenario.yaml"),
    ],
)
def test_a_file_of_the_users_is_refused_before_the_work_starts(line, name):
    Path(name).write_text(MINE)
    before, result = files(), cli(line)
    assert (result.exit_code, result.stdout, f"will not overwrite {name}" in result.stderr) == (2, "", True)
    assert files() == before


@pytest.mark.parametrize("line", ["fuzz --cases 1", GENERATE, "capture dump.yaml"])
def test_a_folder_that_cannot_be_made_is_refused_before_the_work_starts(line):
    result = cli(f"{line} --out r.json/out")
    assert (result.exit_code, result.stdout, "Not a directory" in result.stderr) == (2, "", True)


def test_a_report_replaces_its_own_files_and_leaves_none_that_is_stale():
    outputs = "--markdown out.md --html out.html --json out.json"
    for _ in range(2):
        assert (cli(f"report r.json {outputs}").exit_code, len(list(Path().glob("out.*")))) == (0, 3)
    assert cli(f"report cluster.yaml {outputs}").exit_code == 2
    assert list(Path().glob("out.*")) == []


def test_a_page_does_not_replace_a_report():
    shutil.copy("r.json", "other.json")
    assert cli("report --html other.json r.json").exit_code == 2
    assert Path("other.json").read_text() == Path("r.json").read_text()


def test_a_refused_fuzzing_run_leaves_no_earlier_report():
    Path("report.json").write_text('{\n  "format": "placecheck-fuzz",\n  "version": 1, "findings": []}')
    assert cli("fuzz --out . --target trace").exit_code == 2
    assert not Path("report.json").exists()


def test_standard_output_takes_a_file_and_is_appended_to():
    Path("summary").write_text("Earlier\n")
    with Path("summary").open("a") as summary:
        assert process("report r.json --markdown /dev/stdout", stdout=summary).returncode == 0
    assert Path("summary").read_text().startswith("Earlier\n## placecheck: ")


@pytest.mark.parametrize("line", ["scenarios new a", "capture dump.yaml", "report r.json --html out.html"])
def test_a_disk_without_room_leaves_no_part_of_a_file(line):
    before = files()
    result = process(line, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)))
    assert (result.returncode, result.stderr.count("\n"), "File too large" in result.stderr) == (2, 1, True)
    assert files() == before


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("line", ["--help", "report r.json", "audit dump.yaml -o json"])
def test_standard_output_on_a_full_disk_is_named(line):
    with Path("/dev/full").open("w") as full:
        result = process(line, stdout=full)
    assert (result.returncode, result.stderr) == (
        2,
        "placecheck: cannot write to standard output: No space left on device\n",
    )


@pytest.mark.parametrize("line", ["place cluster.yaml", "run a.scenario.yaml --report out.json"])
def test_a_closed_pipe_is_named_and_the_files_are_still_written(line):
    cli("scenarios new a")
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as closed:
        result = process(line, stdout=closed)
    assert (result.returncode, result.stderr) == (2, "placecheck: cannot write to standard output: Broken pipe\n")
    assert Path("out.json").exists() == ("out.json" in line)


@pytest.mark.parametrize(
    ("error", "said", "has_traceback"),
    [
        (MemoryError(), "ran out of memory", False),
        (OSError(28, "No space left on device", "scratch"), "scratch: No space left on device", False),
        (KeyError("ours"), "a fault of placecheck's own", True),
    ],
)
def test_a_failure_of_ours_never_has_the_status_of_a_verdict(monkeypatch, error, said, has_traceback):
    def fail(*_):
        raise error

    monkeypatch.setattr("placecheck.runner.audit.audit", fail)
    result = cli("audit dump.yaml")
    assert (result.exit_code, said in result.stderr, "Traceback" in result.stderr) == (3, True, has_traceback)


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("report --json r.json r2.json", "r.json"),
        ("report --json r.json r2.json r3.json", "r.json"),
        ("report r3.json --json r.json r2.json", "r.json"),
        ("report --json r.json cluster.yaml", "r.json"),
        ("report r.json --html a.html b.html", "a.html"),
        ("report r.json --markdown a.md b.md", "a.md"),
        ("run --report r.json r2.json", "r.json"),
        ("run --junitxml a.xml b.xml", "a.xml"),
    ],
)
def test_the_first_match_of_a_pattern_is_not_taken_for_the_output(line, first):
    for name in ("r2.json", "r3.json"):
        shutil.copy("r.json", name)
    for stem in "ab":
        assert cli(f"report r.json --html {stem}.html --markdown {stem}.md").exit_code == 0
        Path(f"{stem}.xml").write_text("<testsuites></testsuites>")
    before, result = files(), cli(line)
    assert (result.exit_code, files()) == (2, before)
    assert f"will not overwrite {first}, which may be meant as an input" in result.output


def test_plain_pytest_does_not_take_it_for_the_report_either(pytester):
    first, second = (pytester.makefile(".json", **{name: '{"format": "placecheck-report"}'}) for name in "ab")
    result = pytester.runpytest("--placecheck-report", first, second)
    assert (result.ret, first.exists()) == (pytest.ExitCode.USAGE_ERROR, True)
    assert "may be meant as an input" in result.stderr.str()


@pytest.mark.parametrize(
    "line", ["report r.json --json out.json", "report --json=out.json r.json", "report --markdown out.md r.json"]
)
def test_an_output_that_is_plainly_meant_is_replaced(line):
    assert [cli(line).exit_code, cli(line).exit_code] == [0, 0]
