"""The printed manifests, applied with a real kubectl to a real Kueue."""

import shutil
import subprocess
from pathlib import Path

import pytest

from placecheck.model.registry import system_named
from placecheck.model.steps import Settings
from placecheck.runner.options import options_from
from placecheck.targets.live.control_plane import ControlPlane
from placecheck.targets.live.crds import job_crds

SCENARIO = """\
name: Only the second rack has room
cluster: {levels: {rack: 2, host: 2}, node: {cpu: 1, labels: {size: "1e3"}}, nodes: {r1-h1: {cpu: 0}}}
steps:
  - submit: {mpijob: pi, runLauncherAsWorker: true, group: true, required: rack, namespace: team, priority: 5}
"""


@pytest.fixture
def kubectl(kueue_flags, tmp_path):
    if not shutil.which("kubectl"):
        pytest.skip("needs kubectl")
    options = options_from({"target": "local", "kueue_bin": kueue_flags[3], "kueue_manifests": [kueue_flags[5]]})
    plane = ControlPlane()

    def kubectl(*words, given=None):
        command = ["kubectl", f"--kubeconfig={plane.kubeconfig}", f"--cache-dir={tmp_path}", *words]
        done = subprocess.run(command, input=given, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout

    try:
        plane.start()
        plane.install(job_crds([]))
        system_named("kueue").installer(options)(plane).start(Settings())
        yield kubectl
    finally:
        plane.stop()


def test_the_job_is_admitted_where_the_scenario_would_put_it(kubectl, cli):
    Path("a.yaml").write_text(SCENARIO)
    kubectl("apply", "-f", "-", given=cli("scenarios", "manifests", "a.yaml", "--step", 0).stdout.str())
    kubectl("apply", "-f", "-", given=cli("scenarios", "manifests", "a.yaml", "--step", 1).stdout.str())
    kubectl("wait", "-n", "team", "mpijob/pi", "--for=jsonpath={.spec.runPolicy.suspend}=false", "--timeout=60s")
    workloads = kubectl("get", "-n", "team", "workloads", "-o", "jsonpath={.items[*].status.admission}")
    assert [name in workloads for name in ("r1-h2", "r2-h1", "r2-h2")] == [False, True, True]
