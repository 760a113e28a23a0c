import shutil
from pathlib import Path

import pytest

from placecheck.cli import main

RECORDED = Path(__file__).with_name("recorded")
PASSES = """\
name: One pod fits
cluster: {levels: {host: 2}}
steps:
  - submit: {job: a, required: host}
    expect: {a: admitted}
"""


@pytest.fixture
def project(pytester):
    """A folder with a scenario for each result on the reference, and one with traces from two releases of Kueue."""
    for name, text in {
        "passes": PASSES,
        "fails": PASSES.replace("admitted", "{nodes: {h2: 1}}"),
        "unsupported": f"{PASSES}kueue: {{gates: {{FromTheFuture: true}}}}",
        "launcher": (RECORDED / "launcher.yaml").read_text(),
    }.items():
        (pytester.path / f"{name}.scenario.yaml").write_text(text)
    shutil.copytree(RECORDED / "v0.19.2", pytester.path / "new")
    shutil.copytree(RECORDED / "v0.15.2", pytester.path / "old")
    return pytester.path


@pytest.fixture
def run(project, capsys, monkeypatch):
    """`placecheck run` in the project. It stays in this process, which is several times quicker than a new one."""
    monkeypatch.setenv("COLUMNS", "200")

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(["run", *arguments])
        out, err = capsys.readouterr()
        return pytest.RunResult(stop.value.code, out.splitlines(), err.splitlines(), 0)

    return run
