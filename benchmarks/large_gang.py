"""One live scenario with many fake nodes and a large gang, judged at admission, beside a bare client.

The bare client creates the same objects one after another over one connection, and polls until the gang is admitted.
Each run has a control plane of its own, whose start is not timed.
"""

import statistics
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from measuring import Row

from placecheck.errors import TargetError
from placecheck.kube.objects import holds, key_of
from placecheck.model.options import Options
from placecheck.model.registry import system_named
from placecheck.model.steps import Apply, Plan, Submit
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import make_plan
from placecheck.targets.live.client import path_of
from placecheck.targets.live.control_plane import ControlPlane
from placecheck.targets.live.crds import job_crds

NODES, PODS = 5000, 3000
HOSTS_IN_A_RACK, RACKS_IN_A_BLOCK = 20, 10
PATIENCE = 600


def plan_for(nodes: int, pods: int) -> Plan:
    blocks = -(-nodes // (HOSTS_IN_A_RACK * RACKS_IN_A_BLOCK))
    scenario = {
        "name": "A large gang",
        "pods": False,
        "cluster": {"levels": {"block": blocks, "rack": RACKS_IN_A_BLOCK, "host": HOSTS_IN_A_RACK}, "node": {"cpu": 1}},
        "steps": [{"submit": {"job": "big", "pods": pods, "preferred": "rack"}, "expect": {"big": {"count": pods}}}],
    }
    return make_plan(scenario, "large", Path())


def bare(options: Options, plan: Plan) -> float:
    kueue, plane = system_named("kueue"), ControlPlane()
    try:
        plane.start()
        plane.install(job_crds(()))
        kueue.installer(options)(plane).start(plan.settings)
        started = time.monotonic()
        for action in (each for step in plan.steps for each in step.actions if isinstance(each, Apply | Submit)):
            for obj in action.objects:
                path = path_of(obj["apiVersion"], kueue.schemas[obj["kind"]].plural, key_of(obj)._replace(name=""))
                plane.client.request("POST", path, obj)
        workloads = path_of(kueue.schemas["Workload"].api_versions[0], "workloads")
        while not any(holds(each, "Admitted") for each in plane.client.request("GET", workloads)["items"]):
            if time.monotonic() > started + PATIENCE:
                raise TargetError(f"the gang is not admitted after {PATIENCE} s")
            time.sleep(0.05)
        return time.monotonic() - started
    finally:
        plane.stop()


def judged(options: Options, nodes: int, pods: int) -> float:
    """From reading the scenario to its result."""
    with closing(Runner(options)) as runner:
        runner.run(plan_for(1, 1))
        started = time.monotonic()
        result = runner.run(plan_for(nodes, pods))
        if result.outcome != "passed" or result.caveats:
            raise TargetError(f"{result.outcome}: {result.problem or result.findings or result.caveats}")
        return time.monotonic() - started


def rows(kueue_bin: str, kueue_manifests: str, runs: int) -> Iterator[Row]:
    options = options_from({"target": "local", "kueue_bin": kueue_bin, "kueue_manifests": (kueue_manifests,)})
    pairs = [(bare(options, plan_for(NODES, PODS)), judged(options, NODES, PODS)) for _ in range(runs)]
    theirs, ours = map(statistics.median, zip(*pairs, strict=True))
    measured = f"{ours:.1f} s, which is {ours / theirs:.2f} times a bare client's {theirs:.1f} s"
    yield Row(f"One live scenario: {NODES:,} nodes, {PODS:,} pods", measured, "2", ours <= 2 * theirs)
