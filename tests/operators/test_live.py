"""`placecheck run` with real operators, from outside."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from placecheck.targets.live.crds import job_crds

SCENARIOS = Path(__file__).with_name("scenarios")
# Only a hang takes this long.
PATIENCE = 1800


@pytest.fixture
def run(kueue_flags, tmp_path):
    """Gives the exit code and the results."""

    def run(scenarios, *flags):
        report = tmp_path / "report.json"
        command = [sys.executable, "-m", "placecheck", "run", scenarios, *kueue_flags, *flags, "--report", report]
        done = subprocess.run(command, env={**os.environ, "PYTEST_ADDOPTS": ""}, timeout=PATIENCE)
        return done.returncode, json.loads(report.read_text())["results"]

    return run


@pytest.fixture
def job_controller(servers):
    found = shutil.which("kube-controller-manager", path=servers["kube-apiserver"].parent)
    return f"--operator=job={found}" if found else pytest.skip("needs kube-controller-manager beside kube-apiserver")


@pytest.fixture
def script(tmp_path):
    def script(text):
        (tmp_path / "operator").write_text(f"#!/bin/sh\n{text}\n")
        (tmp_path / "operator").chmod(0o755)
        return tmp_path / "operator"

    return script


def test_the_job_controller_runs_beside_the_stand_in(run, job_controller):
    code, results = run(SCENARIOS, "-k", "job-without-pods or mpijob-through", job_controller)
    assert (code, [each["result"] for each in results]) == (0, ["passed"] * 2)


def test_every_scenario_passes_with_every_operator(run):
    if not (flags := os.environ.get("PLACECHECK_OPERATOR_FLAGS")):
        pytest.skip("needs operators: set PLACECHECK_OPERATOR_FLAGS to the --operator and --operator-manifests options")
    code, results = run(SCENARIOS, *shlex.split(flags))
    assert (code, [each["result"] for each in results]) == (0, ["passed"] * len(list(SCENARIOS.glob("*.yaml"))))


def test_an_operator_that_dies_is_an_error_with_its_log(run, script):
    code, (result,) = run(SCENARIOS, "-k", "job-without-pods", f"--operator=job={script('echo giving up; exit 7')}")
    assert (code, result["result"]) == (3, "error")
    assert result["problem"] == "kube-controller-manager exited with status 7. The end of its log:\n  giving up"


def test_an_operator_that_makes_no_pods_is_an_error_and_no_verdict(run, job_controller, script, tmp_path):
    (tmp_path / "crds.json").write_text(json.dumps(job_crds([])))
    idle = script("echo Started workers; exec sleep 3600")
    flags = job_controller, f"--operator=mpijob={idle}", f"--operator-manifests={tmp_path / 'crds.json'}"
    code, (result,) = run(SCENARIOS, "-k", "mpijob-ends", *flags)
    if "network namespace" in result.get("problem", ""):
        pytest.skip("needs leave to make a network namespace")
    assert (code, result["result"]) == (3, "error")
    assert "still waiting for a Job for MPIJob pi, 2 pods for MPIJob pi, which has 0" in result["problem"]
