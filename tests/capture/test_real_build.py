"""A real Kueue is watched and dumped while it works. What is captured has to happen again on a new one."""

import json
import signal
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import yaml

from placecheck.model.registry import system_named
from placecheck.runner.options import options_from
from placecheck.runner.result import Outcome
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plans, make_plan
from placecheck.targets.live.local import LocalTarget

QUIET = 2
PRIVATE = {
    "annotations": {"example.com/owner": "canary"},
    "manifest": {"metadata": {"labels": {"team": "canary"}, "annotations": {"token": "canary"}}},
    "spec": {
        "initContainers": [
            {"name": "canary", "image": "canary", "command": ["canary"], "env": [{"name": "A", "value": "canary"}]}
        ],
        "volumes": [{"name": "canary", "secret": {"secretName": "canary"}}],
    },
}
# Every name starts with `own`. Nodes are listed out of their order, which decides ties.
SCENARIO = {
    "name": "Jobs come and go",
    "cluster": {
        "levels": ["own.example/rack", "host"],
        "node": {"cpu": 2, "labels": {"asset": "canary", "own.example/pool": "own-pool"}},
        "nodes": {f"own-{rack}/own-{rack}{host}": {} for rack in "ba" for host in (9, 10, 11)},
    },
    "kueue": {"flavors": {"own-flavor": {"nodes": {"own.example/pool": "own-pool"}}}, "queues": {"own-queue": {}}},
    "steps": [
        {"submit": {"job": "own-first", "pods": 3, "required": "own.example/rack", **PRIVATE}},
        {"submit": {"mpijob": "own-mpi", "namespace": "own-team", "workers": 2, "preferred": "host", **PRIVATE}},
        {"submit": {"job": "own-large", "pods": 7, "preferred": "own.example/rack", **PRIVATE}},
        {"submit": {"job": "own-late", "pods": 3, "required": "own.example/rack", **PRIVATE}},
        {"finish": "own-first"},
    ],
}


def placements(observation):
    """Without the names, but by their order."""
    order = sorted(observation.nodes)
    gangs = sorted(observation.gangs.values(), key=lambda gang: gang.name)
    return [
        [each.placement and [(order.index(host), n) for (host,), n in each.placement.domains] for each in gang.pod_sets]
        for gang in gangs
        if gang.state != "finished"
    ]


def test_what_is_captured_happens_again(kueue_flags, text_in, tmp_path):
    options = options_from({"target": "local", "kueue_bin": kueue_flags[3], "kueue_manifests": [kueue_flags[5]]})
    plan, command = make_plan(SCENARIO, "original", Path()), [sys.executable, "-m", "placecheck", "capture"]
    namings = {"kept": [], "replaced": ["--replace-names"]}
    with closing(LocalTarget(options)) as target, target.open(system_named("kueue"), plan) as session:
        kubeconfig = target._plane.kubeconfig
        context = yaml.safe_load(kubeconfig.read_text())["contexts"][0]["name"]
        watching = ["--context", context, "--kubeconfig", kubeconfig, "--quiet", str(QUIET), "--name", "watch"]
        watches = [
            subprocess.Popen([*command, *watching, "--out", tmp_path / name, *words], stderr=subprocess.PIPE)
            for name, words in namings.items()
        ]
        try:
            assert all(b"Watching" in each.stderr.readline() for each in watches)
            for step in plan.steps:
                original = session.apply(step)
                time.sleep(QUIET)
        finally:
            for each in watches:
                each.send_signal(signal.SIGINT)
            said = [each.communicate()[1] for each in watches]
    assert [each.returncode for each in watches] == [0, 0], said
    dump = json.dumps({"apiVersion": "v1", "kind": "List", "items": list(original.objects)})
    assert "canary" in dump
    for name, words in namings.items():
        subprocess.run(
            [*command, "-", "--name", "dump", "--out", tmp_path / name, *words], input=dump.encode(), check=True
        )
        assert "canary" not in text_in(tmp_path / name)
    assert "own-" in text_in(tmp_path / "kept")
    assert not any(each in text_in(tmp_path / "replaced") for each in ("own-", "own."))
    with closing(Runner(options)) as real:
        for path in sorted(tmp_path.glob("*/*.scenario.yaml")):
            traces = options_from({"target": "trace", "traces": path.parent})
            for runner in (Runner(options_from({})), Runner(traces), real):
                result = runner.run(load_plans(path)[0])
                assert result.outcome is Outcome.PASSED, (path, result.target, result.problem, result.findings)
                assert placements(result.observations[-1]) == placements(original), (path, result.target)
