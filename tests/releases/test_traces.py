"""A release is listed only with the traces of its real build, and its reference agrees with all of them."""

import gzip
from functools import cache
from pathlib import Path

import pytest

from placecheck.model.build import parts_of
from placecheck.model.findings import Weight
from placecheck.model.registry import system_named
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plans
from placecheck.targets.trace_file import SUFFIX, read_trace
from placecheck_scenarios import SUITE, shipped_traces

HERE = Path(__file__).parent
SYSTEMS = [system_named(name) for name in ("kueue", "koordinator", "autoscaler", "kueue+autoscaler")]
LISTED = [(system.name, release.version) for system in SYSTEMS for release in system.releases]
OLDER = [(system.name, release.version) for system in SYSTEMS for release in system.releases[:-1]]
NOT_WHOLLY_COMPARED = {
    # What Kueue knows just after a restart depends on the order in which its caches fill.
    "limits-take-room-after-a-restart",
    # The fault lets one replica overtake the other.
    "lws-grows-beside-a-failing-update",
    # The reference has no admission gates.
    "lws-queue-and-gate-change-together",
    # Whom Kueue's stale order hides depends on the shape of its heap.
    "order-follows-a-weight",
    # Kueue preempts without end, so the last step has no answer to compare.
    "priorities-and-shares-come-to-rest",
    "victim-of-less-usage-stays-out",
    "victims-do-not-overtake",
}


@cache
def suite():
    return [plan for path in sorted(SUITE.rglob("*.scenario.yaml")) for plan in load_plans(path)]


def test_the_folders_of_traces_are_those_of_the_listed_releases():
    assert {(path.parts[-3], path.name) for path in SUITE.glob("*/traces/*")} == set(LISTED)


@pytest.mark.parametrize(("system", "version"), LISTED)
def test_a_release_has_its_own_trace_of_every_scenario(system, version):
    paths = sorted(shipped_traces(system, version).iterdir())
    assert {path.name for path in paths} == {f"{plan.id}{SUFFIX}" for plan in suite() if plan.system == system}
    assert {trace.build.version for trace in map(read_trace, paths) if trace.build} == {version}
    assert [path.name for path in paths if b"/tmp/" in gzip.decompress(path.read_bytes())] == []


@pytest.mark.parametrize(("system", "version"), OLDER)
def test_an_older_release_agrees_with_its_reference(system, version):
    """`placecheck run --target trace` does this for the newest."""
    stated = {f"{part}_version": own for part, own in zip(parts_of(system), version.split("+"), strict=True)}
    runner = Runner(options_from({"system": system, "target": "trace", **stated}))
    results = [runner.run(plan) for plan in suite() if plan.system == system]
    assert [each.plan.id for each in results if each.outcome not in ("passed", "known issue", "unsupported")] == []
    judged = [each for each in results if each.outcome != "unsupported"]
    assert len(judged) > 0.8 * len(results)
    assert {each.build.version for each in judged} == {version}
    assert [each.plan.id for each in judged if each.weighing(Weight.CHANGED)] == []
    assert {each.plan.id for each in judged if each.caveats} <= NOT_WHOLLY_COMPARED


@pytest.mark.parametrize("path", sorted(HERE.glob("scenarios/*.yaml")), ids=lambda path: path.name.partition(".")[0])
def test_what_only_the_older_kueue_does_is_predicted(path):
    plan = load_plans(path)[0]
    result = Runner(options_from({"target": "trace", "traces": HERE / "v0.18.6"})).run(plan)
    assert (result.outcome, result.caveats, result.compared_steps) == ("passed", [], len(plan.steps) - 1)
