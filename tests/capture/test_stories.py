"""What real builds did in the shipped traces is captured again, and has to come out the same."""

from dataclasses import replace

import pytest

from placecheck.capture.capture import capture
from placecheck.capture.frames import Frame
from placecheck.kube.objects import Objects, dig, key_of, merged
from placecheck.model.findings import Weight
from placecheck.model.options import Options, Supplied
from placecheck.model.protocols import PROBE_LABEL
from placecheck.model.registry import system_named
from placecheck.runner.result import Outcome
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plans

STORIES = [
    ("kueue", "retry-beside-a-job-that-cannot-fit"),
    ("kueue", "not-ready-node-without-pods"),
    ("kueue", "claimed-devices-count-in-quota"),
    ("kueue", "replacement-waits-without-fail-fast"),
    ("kueue", "shares-even-out"),
    ("kueue", "usage-weighs-resources"),
    ("koordinator", "jobset-is-one-gang"),
    ("koordinator", "two-groups-do-not-deadlock"),
]


@pytest.fixture
def captured(tmp_path):
    """The capture, and the results of its file on the reference and on its trace."""

    def run(system, frames, build, *, rename=False):
        supplied = Supplied(version=build.version, settings=build.settings)
        made = capture(system_named(system), frames, supplied, "again", rename=rename, scheduler="koord-scheduler")
        plan = load_plans(made.write(tmp_path))[0]
        return made, Runner(Options()).run(plan), Runner(Options(target="trace", traces=tmp_path)).run(plan)

    return run


def broken(result):
    return {each.check for each in result.weighing(Weight.BROKEN) if not each.known_issue}


@pytest.mark.parametrize(("system", "scenario"), STORIES)
@pytest.mark.parametrize("rename", [False, True])
@pytest.mark.parametrize("settled", [False, True])
def test_a_watch_comes_out_the_same(recorded, captured, system, scenario, rename, settled):
    frames, build = recorded(system, scenario)
    made, *results = captured(system, [replace(each, settled=settled) for each in frames], build, rename=rename)
    assert any(step.expectations for step in made.plan.steps)
    assert [(each.problem, broken(each)) for each in results] == [(None, set())] * 2


def test_a_job_that_the_reference_would_put_elsewhere_is_given_its_place(recorded, captured):
    frames, build = recorded("kueue", "not-ready-node-without-pods")
    early = captured("kueue", frames[1:2], build)[0]
    assert (early.given, "submit" in early.text) == ([], True)
    # It has left a node that had failed, and that has since recovered.
    healed = Objects([*frames[-1].objects, *frames[0].objects.of("Node")])
    late, *results = captured("kueue", [Frame(healed)], build)
    assert (len(late.given), "submit" in late.text) == (1, False)
    assert [each.outcome for each in results] == [Outcome.PASSED] * 2


def test_only_what_a_job_asks_for_is_a_promise(recorded, captured):
    made = captured("kueue", *recorded("kueue", "replacement-waits-without-fail-fast"))[0]
    stated = [each for step in made.plan.steps for each in step.expectations]
    assert {each.what for each in stated if each.promise} == {"state", "within"}
    assert "nodes" in {each.what for each in stated if not each.promise}


def test_the_rules_judge_what_happened_over_time(recorded, captured):
    frames, build = recorded("kueue", "not-ready-node-without-pods")
    moved = [Objects([*each.objects, *frames[0].objects.of("Node")]) for each in frames]
    _, _, trace = captured("kueue", [Frame(each, at, settled=True) for at, each in enumerate(moved)], build)
    assert broken(trace) == {"survivors-stay"}


@pytest.mark.parametrize(("settled", "faults"), [(True, {"needless-refusal"}), (False, set())])
def test_a_refusal_is_a_fault_only_once_the_cluster_has_come_to_rest(recorded, captured, settled, faults):
    frames, build = recorded("kueue", "not-ready-node-without-pods")
    refusal = {"type": "QuotaReserved", "status": "False", "reason": "Pending", "message": "no topology domains"}
    waiting = Objects(
        merged(obj, {"status": {"admission": None, "conditions": [refusal]}})
        if dig(obj, "status", "admission")
        else obj
        for obj in frames[1].objects
        if key_of(obj).kind != "Pod"
    )
    _, reference, trace = captured("kueue", [frames[0], Frame(waiting, 1, settled)], build)
    assert broken(trace) == faults
    assert "expect.state" in broken(reference)


@pytest.mark.parametrize("settled", [False, True])
def test_a_gang_whose_pods_end_one_by_one_is_finished_once(recorded, captured, settled):
    frames, build = recorded("koordinator", "jobset-is-one-gang")
    frames = frames[:2]
    for pod in frames[-1].objects.of("Pod"):
        ended = merged(pod, {"status": {"phase": "Succeeded"}})
        frames.append(Frame(Objects([*frames[-1].objects, ended]), len(frames), settled))
    made, *results = captured("koordinator", frames, build)
    verbs = [step.title.split()[0] for step in made.plan.steps[1:]]
    assert [verb for verb in verbs if verb != "wait" or not settled] == ["submit", "finish"]
    assert [each.outcome for each in results] == [Outcome.PASSED] * 2


def test_the_probes_of_a_run_are_left_out(recorded, captured):
    frames, build = recorded("kueue", "not-ready-node-without-pods")
    probe = merged(frames[1].objects.of("Node")[0], {"metadata": {"name": "probe", "labels": {PROBE_LABEL: "true"}}})
    assert "probe" not in captured("kueue", [Frame(Objects([*frames[1].objects, probe]))], build)[0].text


@pytest.mark.parametrize(
    ("scenario", "step"), [("gated-job-waits-outside-the-line", 2), ("deleted-queue-lets-its-jobs-finish", 3)]
)
def test_a_job_that_kueue_does_not_try_waits_in_the_capture_too(recorded, captured, scenario, step):
    frames, build = recorded("kueue", scenario)
    _, *results = captured("kueue", [frames[step]], build)
    for result in results:
        assert (result.outcome, broken(result)) == (Outcome.PASSED, set())
        assert sorted(gang.state for gang in result.observations[-1].gangs.values()) == ["admitted", "pending"]
