"""A real koord-scheduler on the local target."""

import json
import os
import subprocess
import sys

import pytest

SCENARIO = """\
name: A gang gathers in one rack, and a pod follows its hint
system: koordinator
cluster: {levels: {rack: 2, host: 2}, node: {cpu: 1}}
steps:
  - submit: {pod: first, hint: {preferredNodeNames: [r1-h2, r2-h1]}}
    expect: {first: {nodes: {r1-h2: 1}}}
  - submit: {job: fits, pods: 2, required: rack}
    expect: {fits: {in: {rack: r2}, ranks: ordered, bound: 2}}
  - submit: {job: waits, pods: 2, required: rack}
    expect: {waits: {state: pending, bound: 0}}
"""


@pytest.fixture
def koordinator_flags(servers, pytestconfig):
    given = [os.environ.get(name) for name in ("PLACECHECK_KOORDINATOR_BIN", "PLACECHECK_KOORDINATOR_MANIFESTS")]
    if not all(given):
        pytest.skip("needs a Koordinator build: set PLACECHECK_KOORDINATOR_BIN and PLACECHECK_KOORDINATOR_MANIFESTS")
    binary, manifests = (str(pytestconfig.invocation_params.dir / path) for path in given)
    return ["--target", "local", "--koordinator-bin", binary, "--koordinator-manifests", manifests]


def test_a_scenario_passes_and_its_recording_replays_to_the_same_result(koordinator_flags, tmp_path):
    def results(*flags):
        words = [sys.executable, "-m", "placecheck", "run", "s.scenario.yaml", "--report", "report.json", *flags]
        environment = {**os.environ, "PYTEST_ADDOPTS": ""}
        run = subprocess.run(words, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False)
        assert run.returncode == 0, run.stdout + run.stderr
        return [each | {"seconds": 0} for each in json.loads((tmp_path / "report.json").read_text())["results"]]

    (tmp_path / "s.scenario.yaml").write_text(SCENARIO)
    live = results(*koordinator_flags, "--exact", "--record", "traces")
    assert [each["result"] for each in live] == ["passed"]
    assert results("--target", "trace", "--exact", "--traces", "traces") == live
