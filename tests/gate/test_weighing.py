"""On a development build, what is worse fails, and what is equal or better is listed as changed."""

import json

import pytest

from placecheck.errors import CrashError, HangError, PanicError, StallError, UnsupportedError

LOCAL = (".", "--target=local")
ONE_CPU = "cluster: {levels: {rack: 4, host: 2}, node: {cpu: 1}}"
TRAIN = "submit: {job: train, pods: 4, unconstrained: true}"


def only_on(*hosts):
    """An edit that makes the stand-in put `train` on these hosts."""
    terms = [{"matchExpressions": [{"key": "kubernetes.io/hostname", "operator": "In", "values": hosts}]}]
    affinity = {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": terms}}}
    return {"job: train,": f"job: train, spec: {json.dumps({'affinity': affinity})},"}


LOOSE = only_on("r1-h1", "r2-h1", "r3-h1", "r4-h1")
TIED = only_on("r3-h1", "r3-h2", "r4-h1", "r4-h2")


@pytest.mark.parametrize(
    ("version", "code"),
    [
        *[("v0.0.0-main", 1), ("v0.19.3", 1), ("v0.19.2-4-gabc1234", 1), ("v0.20.0-rc.0", 1), ("v0.18.7", 1)],
        *[("v0.19.1", 0), ("v0.18.5", 0)],
    ],
)
def test_more_racks_fail_on_any_build_that_is_not_earlier(run, build, write, version, code):
    write("a", TRAIN, head=ONE_CPU)
    build.version = version
    build.behaves(LOOSE)
    ran = run(*LOCAL)
    ran.stdout.fnmatch_lines(["*agreement*worse, rack span 2 -> 4*"])
    assert ran.ret == code


@pytest.mark.parametrize(
    ("version", "options", "code"), [("v0.0.0-main", [], 0), ("v0.0.0-main", ["--exact"], 1), ("v0.19.2", [], 1)]
)
def test_another_tie_is_only_changed(run, build, write, version, options, code):
    write("a", TRAIN + "\n    heuristic: {train: {domains: {rack: {r1: 2, r2: 2}}}}", head=ONE_CPU)
    build.version = version
    build.behaves(TIED)
    ran = run(*LOCAL, *options)
    ran.stdout.fnmatch_lines([f"local, kueue {version}: 1 {'failed' if code else 'changed'}"])
    assert ran.ret == code


def test_a_loss_is_still_seen_after_a_tie(run, build, write):
    write("a", TRAIN, "submit: {job: next, pods: 2, unconstrained: true}", head=ONE_CPU)
    build.behaves(TIED | {"job: next,": "job: next, nodeSelector: {gone: 'yes'},"})
    ran = run(*LOCAL)
    ran.stdout.fnmatch_lines(["Step 2, *", "  agreement: Job next: *: worse, admitted -> pending"])
    assert ran.ret == 1


def test_what_only_follows_from_a_tie_is_not_held_against_the_build(run, build, write):
    """The reference, had it put `train` where the build did, would leave `next` pending too."""
    later = "submit: {job: next, nodeSelector: {kubernetes.io/hostname: r4-h2}}\n    heuristic: {next: admitted}"
    write("a", TRAIN, later, head=ONE_CPU)
    build.behaves(TIED)
    ran = run(*LOCAL, "-v")
    ran.stdout.fnmatch_lines(["a: changed: step 2, expect.state, next: admitted -> pending*"])
    assert ran.ret == 0


def test_what_follows_from_another_choice_is_held_against_the_build(run, build, write):
    """The roomier rack is no worse for `train`, but it was the only one that could hold `next`."""
    head = "cluster: {levels: [rack, host], node: {cpu: 1}, nodes: {r1/a: {}, r2/b: {}, r2/c: {}}}"
    write("a", "submit: {job: train, required: rack}", "submit: {job: next, pods: 2, required: rack}", head=head)
    build.behaves(only_on("b"))
    ran = run(*LOCAL)
    ran.stdout.fnmatch_lines(["Step 2, *", "  agreement: Job next: *: worse, admitted -> pending"])
    assert ran.ret == 1


def test_a_gain_for_one_job_does_not_pay_for_a_loss_of_another(run, build, write):
    head = "cluster: {levels: {host: 1}, node: {cpu: 1}}\nkueue: {queues: {main: {preempt: LowerPriority}}}"
    write("a", "submit: {job: lesser, priority: 1}", "submit: {job: urgent, priority: 9}", head=head)
    build.behaves({"priority: 9": "priority: 1"})
    ran = run(*LOCAL)
    ran.stdout.fnmatch_lines(["  agreement: Job urgent: *: worse, admitted -> pending"])
    assert ran.ret == 1


def test_a_better_answer_is_changed(run, build, write):
    write("a", "submit: {job: train, pods: 9}", head=ONE_CPU)
    build.behaves({"pods: 9": "pods: 8"})
    ran = run(*LOCAL)
    ran.stdout.fnmatch_lines(["a: changed: *(better, pending -> admitted)"])
    assert ran.ret == 0


@pytest.mark.parametrize(
    ("heuristic", "shift"),
    [
        ("{spans: {rack: 1}}", "worse, rack span 1 -> 2"),
        ("{spans: {rack: 3}}", "better, rack span 3 -> 2"),
        ("{within: rack}", "worse, rack span 1 -> 2"),
        ("{shares: {host: [2, 2]}}", "worse, host span 2 -> 4"),
        ("{nodes: {r1-h1: 2, r1-h2: 2}}", "worse, rack span 1 -> 2"),
        ("{nodes: {r1-h1: 2, r2-h1: 1, r3-h1: 1}}", "better, rack span 3 -> 2"),
        ("{domains: {rack: {r3: 2, r4: 2}}}", "moved, no better or worse"),
        ("{count: 5}", "worse, admitted pods 5 -> 4"),
        ("{bound: 5}", "worse, bound pods 5 -> 4"),
        ("{gated: 1}", "better, gated pods 1 -> 0"),
        ("{evicted: true}", "better, not evicted"),
        ("pending", "better, pending -> admitted"),
    ],
)
def test_a_heuristic_that_the_reference_misses_too_is_weighed_by_itself(run, build, write, heuristic, shift):
    write("a", f"{TRAIN}\n    heuristic: {{train: {heuristic}}}", head=ONE_CPU)
    ran = run(*LOCAL)
    assert (ran.ret, shift in str(ran.stdout)) == (int(shift.startswith("worse")), True)


def test_a_heuristic_is_free_under_other_gates(run, build, write):
    write("a", f"{TRAIN}\n    heuristic: {{train: {{spans: {{rack: 1}}}}}}", head=ONE_CPU)
    assert run(*LOCAL, "--feature-gates=PartialAdmission=false").ret == 0
    assert run(*LOCAL, "--feature-gates=PartialAdmission=true").ret == 1


def test_gates_that_only_the_build_knows_are_named_and_switch_nothing_off(run, build, write):
    write("a", TRAIN, head=ONE_CPU)
    build.gates = {"TASFromTheFuture": True, "StillOff": False}
    assert "TASFromTheFuture" not in str(run(*LOCAL).stdout)
    build.behaves(LOOSE)
    ran = run(*LOCAL)
    ran.stdout.fnmatch_lines(["Note: this build has gates on by default *: TASFromTheFuture"])
    assert ran.ret == 1


def test_an_excused_finding_hides_no_later_one(run, write, pytester):
    write(
        "a",
        "submit: {workload: train, podSets: {main: {pods: 5, slices: {host: 2}}}}",
        "delete: train",
        "submit: {workload: train, required: rack, group: true, podSets: {main: {pods: 2}, rest: {pods: 3}}}",
        head="pods: false\ncluster: {levels: {rack: 1, host: 1}, node: {cpu: 16}}",
    )
    issue = {"id": "a", "title": "a", "link": "https://example.org", "breaks": "whole-gang", "when": "slice-remainder"}
    (pytester.path / "issues.yaml").write_text(json.dumps({"version": 1, "issues": [issue]}))
    ran = run(".", "--no-shipped-issues", "--known-issues=issues.yaml")
    ran.stdout.fnmatch_lines(["Step 1, *", "    known issue a: *", "Step 3, *", "  whole-gang: *"])
    assert ran.ret == 1


@pytest.mark.parametrize(
    ("behaviours", "code", "runs"),
    [
        ([PanicError("kueue has panicked")], 1, 2),
        ([PanicError("kueue has panicked"), {}], 3, 2),
        ([CrashError("kueue was killed")], 3, 1),
        ([StallError("Kueue has stalled")], 1, 2),
        ([StallError("Kueue has stalled"), {}], 3, 2),
        ([StallError("Kueue has stalled"), CrashError("kueue was killed")], 3, 2),
        ([HangError("the cluster has not settled")], 3, 1),
    ],
    ids=["twice", "once", "killed", "stalled-twice", "stalled-once", "stalled-then-killed", "restless"],
)
def test_a_panic_or_a_stall_fails_the_scenario_if_it_comes_again(run, build, write, pytester, behaviours, code, runs):
    write("a", TRAIN)
    build.behaves(*behaviours)
    ran = run(*LOCAL, "--report=report.json")
    ran.stdout.fnmatch_lines([str(behaviours[0])])
    core = json.loads((pytester.path / "report.json").read_text())["systems"]["kueue"]["profiles"]["core"]
    assert (ran.ret, build.runs, core["verdict"]) == (code, runs, "failed" if code == 1 else "partial")


@pytest.mark.parametrize(("steps_early", "code"), [([0, 1, 1], 1), ([0, 1, 0], 3)])
def test_a_stall_that_moves_fails_only_if_two_new_control_planes_agree(run, build, write, steps_early, code):
    write("a", TRAIN)
    stalls = [StallError("Kueue has stalled") for _ in steps_early]
    for stall, steps in zip(stalls, steps_early, strict=True):
        stall.steps_early = steps
    build.behaves(*stalls)
    assert (run(*LOCAL).ret, build.runs) == (code, 3)


@pytest.mark.parametrize(("state", "counts"), [("admitted", "1 unsupported"), ("pending", "1 failed")])
def test_a_step_that_is_unsupported_does_not_undo_a_failure(run, build, write, state, counts):
    write("a", f"{TRAIN}\n    expect: {{train: {state}}}", "finish: train")
    build.behaves(UnsupportedError("not from here on"))
    run(*LOCAL).stdout.fnmatch_lines([f"local, kueue *: {counts}"])


def test_a_scenario_that_a_change_cuts_short_does_not_pass(run, build, write):
    write("a", TRAIN, "finish: train/main/3", "kill: train/main/2\n    expect: {train: {bound: 3}}", head=ONE_CPU)
    build.behaves(TIED | {"finish: train/main/3": "finish: train/main/2"})
    ran = run(*LOCAL)
    ran.stdout.fnmatch_lines(["a: unsupported: after a change, step 3 (kill train/main/2) cannot be done: *"])
    assert ran.ret == 2
