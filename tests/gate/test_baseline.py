"""With a baseline, only what it lists may differ."""

import shlex
import sys
from pathlib import Path

import pytest
import yaml

import placecheck_scenarios
from placecheck.baseline.account import Account
from placecheck.baseline.file import Entry, baseline_text, read_baseline
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plans

FILE = "baseline.yaml"
CHECK = (".", "--target=local", f"--baseline={FILE}")
UPDATE = (*CHECK, "--update-baseline")
ONE = "submit: {job: train, pods: 1}"
# The reference leaves the second leader without a place, as v0.19.2 does.
LEADERS = "submit: {workload: train, required: rack, group: true, podSets: {main: {pods: 2}, rest: {pods: 3}}}"
MENDED = {"group: true, ": ""}
ROOMY = "pods: false\ncluster: {levels: {rack: 1, host: 1}}"


def on(host, job="train"):
    return {f"job: {job},": f"job: {job}, nodeSelector: {{kubernetes.io/hostname: {host}}},"}


@pytest.fixture
def accepted(pytester):
    return lambda: (yaml.safe_load((pytester.path / FILE).read_text())["scenarios"] or {}).get("kueue", {})


def test_a_change_fails_until_the_printed_command_accepts_it(run, build, write, pytester):
    write("a", ONE)
    write("b", "submit: {job: other}")
    assert run(*UPDATE).ret == run(*CHECK).ret == 0
    build.behaves(on("r2-h1"))
    assert run(*CHECK[:2]).ret == 0
    ran = run(*CHECK)
    ran.stdout.fnmatch_lines(["*admitted, 1 pod in tas on r1/r1-h1=1 | admitted, 1 pod in tas on r2/r2-h1=1"])
    assert ran.ret == 1
    (command,) = [line.removeprefix("Accept with: ") for line in ran.outlines if line.startswith("Accept with: ")]
    assert run(*shlex.split(command)[2:]).ret == run(*CHECK).ret == 0
    assert (pytester.path / FILE).read_text().splitlines()[1:] == [
        "format: placecheck-baseline",
        "version: 1",
        "scenarios:",
        "  kueue:",
        "    a:",
        "      answers:",
        "        step 1, Job train: admitted, 1 pod in tas on r2/r2-h1=1",
    ]


@pytest.mark.parametrize("then", [on("r3-h1"), {}, on("r2-h1") | on("r4-h2", "next")], ids=["on", "back", "later"])
def test_an_accepted_change_excuses_no_other(run, build, write, then):
    write("a", ONE, "submit: {job: next, pods: 2}")
    build.behaves(on("r2-h1"))
    assert run(*UPDATE).ret == 0
    build.behaves(then)
    assert run(*CHECK).ret == 1


def test_a_loss_can_be_accepted_but_not_under_exact(run, build, write):
    write("a", ONE)
    build.behaves(on("nowhere"))
    assert run(*CHECK[:2]).ret == 1
    assert run(*UPDATE).ret == 0
    ran = run(*CHECK)
    ran.stdout.fnmatch_lines(["*: 1 changed"])
    assert (ran.ret, run(*CHECK, "--exact").ret) == (0, 1)


def test_answers_of_which_the_reference_says_nothing_are_pinned(run, build, write, accepted):
    fair = "kueue: {config: {fairSharing: {}}}"
    write("a", ONE, head=f"cluster: {{levels: {{host: 2}}}}\n{fair}")
    build.behaves({fair: ""})
    assert run(*UPDATE).ret == 0
    assert accepted() == {"a": {"answers": {"step 1, Job train": "admitted, 1 pod in tas on h1=1"}}}
    build.behaves({fair: ""} | on("h2"))
    assert run(*CHECK).ret == 1


def test_a_broken_promise_is_not_accepted(run, build, write, accepted):
    write("a", ONE + "\n    expect: {train: admitted}")
    build.behaves(on("nowhere"))
    ran = run(*UPDATE)
    ran.stdout.fnmatch_lines(["a: not accepted: a baseline takes no broken rule or promise*"])
    assert (ran.ret, accepted()) == (1, {})
    assert "Accept with" not in str(run(*CHECK).stdout)


def test_a_known_issue_that_is_fixed_cannot_come_back(run, build, write, accepted):
    write("a", LEADERS, head=ROOMY)
    assert run(*UPDATE).ret == 0
    assert accepted() == {"a": {"knownIssues": ["kueue-several-leaders"]}}
    assert (run(*CHECK).ret, run(*CHECK, "--strict").ret) == (0, 1)
    build.behaves(MENDED)
    run(*CHECK).stdout.fnmatch_lines(["  baseline: a known issue no longer shows*", "*: 1 failed"])
    assert run(*UPDATE).ret == run(*CHECK).ret == 0
    build.behaves({})
    run(*CHECK).stdout.fnmatch_lines(["  baseline: a known issue shows that the baseline does not list", "*: 1 failed"])


def test_a_known_issue_that_luck_hides_once_is_not_fixed(run, build, write):
    write("a", LEADERS, head=ROOMY)
    run(*UPDATE)
    build.behaves(MENDED, {})
    assert run(*CHECK).ret == 0


def test_a_known_issue_that_shows_in_some_runs_may_show_or_not(run, build, write, accepted):
    write("a", LEADERS, head=ROOMY)
    build.behaves({}, MENDED)
    assert run(*UPDATE).ret == 0
    assert accepted()["a"]["sometimes"] == ["known issue kueue-several-leaders"]
    assert [run(*CHECK).ret, run(*CHECK).ret] == [0, 0]


def test_what_is_unsupported_is_pinned(run, build, write, accepted):
    write("a", ONE, head="needs: layers\ncluster: {levels: {host: 1}}")
    write("b", ONE)
    run(*UPDATE)
    build.lacks = {"layers"}
    run(*CHECK).stdout.fnmatch_lines(["  baseline: *does not list it as unsupported", "*: 1 passed, 1 failed"])
    assert run(*UPDATE, "-k", "[a]").ret == run(*CHECK).ret == 0
    assert accepted() == {"a": {"unsupported": "the build lacks the feature layers"}}
    build.lacks = set()
    run(*CHECK).stdout.fnmatch_lines(["  baseline: it is no longer unsupported"])


def test_an_answer_that_varies_is_not_pinned_and_a_loss_still_fails(run, build, write, accepted):
    write("a", "submit: {job: first, pods: 2}", ONE)
    steady = on("r4-h2", "first")
    build.behaves(steady | on("r2-h1"), steady | on("r3-h1"))
    assert run(*UPDATE).ret == 0
    answers = {"step 1, Job first": "admitted, 2 pods in tas on r4/r4-h2=2"}
    assert accepted() == {"a": {"answers": answers, "variesFromStep": 2}}
    build.behaves(steady | on("r1-h2"))
    assert run(*CHECK).ret == 0
    build.behaves(steady | on("nowhere"))
    assert run(*CHECK).ret == 1
    assert run(*UPDATE).ret == 0
    loss = "step 2, Job train, worse, admitted -> pending"
    assert accepted() == {"a": {"answers": answers, "variesFromStep": 2, "sometimes": [loss]}}


def test_what_a_later_gate_is_meant_to_change_is_pinned(run, build, write):
    head = "cluster: {levels: {rack: 2, host: 1}}\nkueue: {topology: [rack]}"
    write("a", ONE, head=head)
    build.gates = {"TASNodeFeasibilityForAllLevels": True}
    run(*UPDATE)
    build.behaves({"job: train,": "job: train, resources: {cpu: 999},"})
    assert (run(*CHECK[:2]).ret, run(*CHECK).ret) == (0, 1)


def test_a_race_that_the_reference_knows_of_is_not_pinned(run, build, write, accepted):
    write("a", "submit: {lws: serve, size: 2, replicas: 2, required: rack}")
    build.behaves({"size: 2,": "size: 2, nodeSelector: {kubernetes.io/hostname: r4-h2},"})
    assert (run(*UPDATE).ret, accepted()) == (0, {})


def test_an_update_keeps_what_was_not_run_and_runs_once_what_holds(run, build, write, accepted):
    for name in "ab":
        write(name, ONE)
    build.behaves(on("r2-h1"))
    run(*UPDATE)
    before, build.runs = accepted(), 0
    run(*UPDATE)
    assert (accepted(), build.runs) == (before, 2)
    build.behaves({})
    run(*UPDATE, "-k", "[a]")
    assert accepted() == {"b": before["b"]}


def test_workers_and_shards_write_the_same_file(run, write, pytester):
    for name in "abcd":
        write(name, LEADERS, head=ROOMY)
    run(".", "--baseline=alone.yaml", "--update-baseline")
    command = [sys.executable, "-m", "placecheck", "run", ".", "--update-baseline"]
    assert pytester.run(*command, "--baseline=workers.yaml", "-n2").ret == 0
    shards = [
        pytester.popen([*command, "--baseline=shards.yaml", f"--shard={number}/2"], stdin=None) for number in (1, 2)
    ]
    assert [each.communicate() and each.returncode for each in shards] == [0, 0]
    alone, *others = ((pytester.path / f"{name}.yaml").read_text() for name in ("alone", "workers", "shards"))
    assert (alone.count("kueue-several-leaders"), others) == (4, [alone, alone])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "no such file; write the first baseline with --update-baseline"),
        ("", "not a baseline"),
        ("format: placecheck-baseline\nversion: 2", "baseline.yaml:2: version: *upgrade it"),
        ("format: placecheck-baseline\nversion: 1\nscenarios: {kueue: {a: {answer: {}}}}", "did you mean 'answers'?"),
        ("format: placecheck-baseline\nversion: 1\nscenarios: {kueue: {a: {answers: {a: b}}}}", "expected a step"),
        ("format: placecheck-baseline\n<<<<<<< HEAD\nversion: 1\n", "baseline.yaml:"),
    ],
)
def test_a_wrong_file_is_bad_input(run, write, pytester, text, message):
    write("a", ONE)
    if text is not None:
        (pytester.path / FILE).write_text(text)
    ran = run(".", f"--baseline={FILE}")
    ran.stderr.fnmatch_lines([f"*{message}*"])
    assert ran.ret == 2


def test_an_update_replaces_nothing_else(run, write):
    path = write("a", ONE)
    before = path.read_text()
    assert (run(".", "--baseline", path.name, "--update-baseline").ret, path.read_text()) == (2, before)
    assert run(".", "--update-baseline").ret == 2


def test_two_scenarios_cannot_share_an_entry(run, write):
    write("a", ONE)
    write("more/a", ONE)
    run(".", f"--baseline={FILE}", "--update-baseline").stdout.fnmatch_lines(["*would share the baseline's entry 'a'*"])


@pytest.mark.parametrize("text", ["yes", "1e3", "a: b, c", "# x, y", "a, b\nc", "é, 'x'", "- a, b", "a, b #c", "a, b "])
def test_any_text_is_read_back(tmp_path, text):
    entries = {("kueue", text): Entry.model_validate({"answers": {"step 1, Job a": text}, "sometimes": [text]})}
    (tmp_path / FILE).write_text(baseline_text(entries))
    assert read_baseline(tmp_path / FILE) == entries


def test_the_turn_that_endless_evictions_have_come_to_is_not_pinned():
    (path,) = Path(placecheck_scenarios.__file__).parent.rglob("priorities-and-shares-come-to-rest.scenario.yaml")
    result = Runner(options_from({"target": "trace"})).run(load_plans(path)[0])
    (step,) = {each.step for each in result.findings if each.check == "no-endless-eviction"}
    assert Account(result).steady_steps == step
