"""`run --fill` adds heuristics, and touches nothing else."""

import shutil
from pathlib import Path

import pytest

from placecheck.authoring.fill import fill, without_heuristics
from placecheck.errors import InputError
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plans

RECORDED = Path(__file__).parents[1] / "plugin" / "recorded"
FILE = Path("a.scenario.yaml")
HEAD = """\
# Größe
name:   Kept as it is   # Really.
cluster: { levels: {rack: 2, host: 2}, node: {cpu: 1} }
steps:
"""
SUBMIT = "- submit: {job: a, pods: 2, required: rack}"
RANKS = "{ranks: [r1-h1, r1-h2]}"


@pytest.fixture
def filled(pytester):
    """Fills the file in without pytest, which is quicker."""

    def filled(text=None):
        if text:
            FILE.write_bytes(text.encode())
        plan = load_plans(FILE)[0]
        return fill(FILE, plan, Runner(options_from({})).run(without_heuristics(plan)))

    return filled


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (SUBMIT, f"{SUBMIT}\n  heuristic:\n    a: {RANKS}"),
        (
            f"{SUBMIT}  # One.\n  expect:\n      a: admitted # Two.\n\n# Three.\n- wait: 1\n",
            f"{SUBMIT}  # One.\n  expect:\n      a: admitted # Two.\n  heuristic:\n    a: {RANKS}\n"
            "\n# Three.\n- wait: 1\n",
        ),
        ("- {submit: {job: a}, }\n", "- {submit: {job: a}, heuristic: {a: {nodes: {r1-h1: 1}}}, }\n"),
        (
            f"{SUBMIT}\n  heuristic: {{a: {{spans: {{rack: 1}}}}}}  # True.\n",
            f"{SUBMIT}\n  heuristic: {{a: {{spans: {{rack: 1}}, ranks: [r1-h1, r1-h2]}}}}  # True.\n",
        ),
        (f"{SUBMIT}\n  heuristic: {{a: pending}}\n", f"{SUBMIT}\n  heuristic: {{a: {RANKS}}}\n"),
        (f"{SUBMIT}\n  heuristic: {{a: {{in: {{rack: r2}}}}}}\n", f"{SUBMIT}\n  heuristic: {{a: {RANKS}}}\n"),
        (
            f"{SUBMIT}\n  heuristic:\n    a:\n      count: 9\n      gated: 9  # Why.\n      ranks:\n      - r2-h1\n",
            f"{SUBMIT}\n  heuristic:\n    a:\n      # Why.\n      ranks: [r1-h1, r1-h2]\n",
        ),
        (
            f"- heuristic: {{a: pending}}\n  {SUBMIT[2:]}\n  expect: {{a: {RANKS}}}\n",
            f"{SUBMIT}\n  expect: {{a: {RANKS}}}\n",
        ),
        (
            "- submit: {job: y, pods: 9}\n- submit: {mpijob: m, required: rack}\n- finish: m\n",
            '- submit: {job: y, pods: 9}\n  heuristic:\n    "y": pending\n'
            "- submit: {mpijob: m, required: rack}\n  heuristic:\n"
            "    m/launcher: {nodes: {r1-h1: 1}}\n    m/worker: {nodes: {r1-h2: 1}}\n"
            "- finish: m\n  heuristic:\n    m: finished\n",
        ),
        (
            f"{SUBMIT}\nkueue: {{topology: [rack], flavors: {{x: {{}}, z: {{}}}}}}\n",
            f"{SUBMIT}\n  heuristic:\n    a: {{domains: {{rack: {{r1: 2}}}}, flavor: x}}\n"
            "kueue: {topology: [rack], flavors: {x: {}, z: {}}}\n",
        ),
    ],
)
def test_only_heuristics_change_and_only_once(filled, before, after):
    FILE.write_bytes((HEAD + before).encode())
    digest = load_plans(FILE)[0].digest
    assert filled()[0].startswith("filled in step")
    assert FILE.read_bytes().decode() == HEAD + after
    assert filled() == ["nothing to fill in"]
    assert load_plans(FILE)[0].digest == digest
    assert Runner(options_from({})).run(load_plans(FILE)[0]).outcome == "passed"


REPLICAS = HEAD.replace("rack: 2", "rack: 3") + "- submit: {lws: s, size: 2, replicas: 2, required: rack}\n"


def test_it_goes_on_after_replicas_and_does_not_say_which_is_where(filled):
    assert filled(f"{REPLICAS}{SUBMIT}\n") == ["filled in steps 1, 2"]
    assert FILE.read_bytes().decode() == (
        f"{REPLICAS}  heuristic:\n    s-0: admitted\n    s-1: admitted\n"
        f"{SUBMIT}\n  heuristic:\n    a: {{ranks: [r3-h1, r3-h2]}}\n"
    )


def test_it_does_not_say_which_replica_waits(filled):
    text = REPLICAS.replace("rack: 3", "rack: 1")
    assert (filled(text), FILE.read_bytes().decode()) == (["nothing to fill in"], text)


def test_a_claim_on_one_replica_is_left_as_it_is(filled):
    claim = "  heuristic:\n    s-0: {in: {rack: r2}}\n"
    filled(REPLICAS + claim)
    assert "s-0: {in: {rack: r2}, state: admitted}" in FILE.read_bytes().decode()


@pytest.mark.parametrize("step", ["resize: {job: s, to: 1}", "kill: s-0"])
def test_it_stops_where_a_step_picks_a_replica_out(filled, step):
    rest = f"- {step}\n{SUBMIT}\n"
    assert filled(REPLICAS + rest)[-1].startswith("from step 2 on, heuristics were not added or checked: the replicas")
    assert FILE.read_bytes().decode().endswith(rest)


def test_a_large_job_gets_its_spans(filled):
    filled(HEAD.replace("host: 2", "host: 20") + "- submit: {job: a, pods: 33, preferred: rack}")
    assert FILE.read_bytes().endswith(b"a: {spans: {rack: 2, host: 33}}")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_encoding_line_ends_mode_and_links_are_kept(filled, encoding):
    real = Path("real.yaml")
    real.write_bytes(f"{HEAD}{SUBMIT}\n".replace("\n", "\r\n").encode(encoding))
    real.chmod(0o640)
    FILE.symlink_to(real)
    filled()
    assert real.read_bytes() == f"{HEAD}{SUBMIT}\n  heuristic:\n    a: {RANKS}\n".replace("\n", "\r\n").encode(encoding)
    assert (FILE.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o640)


@pytest.mark.parametrize(
    ("steps", "remark"),
    [
        (f"{SUBMIT}\n  expect: {{a: pending}}", "not filled in: its result is failed"),
        (f"{SUBMIT}\n  expect: {{a: {RANKS}}}", "nothing to fill in"),
        (f"{SUBMIT}\nsystem: [kueue, koordinator]", "not filled in: it is for several systems"),
        (f"{SUBMIT}\nkueue: {{gates: {{Future: true}}}}", "not filled in: its result is unsupported"),
        ("- submit: {pod: a}\nsystem: koordinator", "from step 1 on, heuristics were not added or checked: chance"),
    ],
)
def test_what_is_left_alone(filled, steps, remark):
    assert filled(HEAD + steps)[-1].startswith(remark)
    assert FILE.read_bytes().decode() == HEAD + steps


@pytest.mark.parametrize(
    ("steps", "problem"),
    [
        (f"{SUBMIT}\n  expect: &x {{a: {{within: rack}}}}\n  heuristic: *x\n", "anchor or an alias"),
        (f"{SUBMIT}\n  heuristic:\n    a:\n      ranks:\n      - r2-h1  # Mine.\n      - r2-h2\n", "would be lost"),
    ],
)
def test_an_edit_that_would_reach_further_is_refused(cli, steps, problem):
    FILE.write_bytes((HEAD + steps).encode())
    result = cli("run", FILE, "--fill")
    result.stdout.fnmatch_lines([f"a.scenario.yaml was not filled in: *{problem}*"])
    assert (result.ret, FILE.read_bytes().decode()) == (2, HEAD + steps)


def test_a_file_that_was_edited_during_the_run_is_left_alone(pytester):
    FILE.write_bytes((HEAD + SUBMIT).encode())
    plan = load_plans(FILE)[0]
    result = Runner(options_from({})).run(plan)
    FILE.write_bytes(f"{HEAD}{SUBMIT}\n  expect: {{a: pending}}".encode())
    with pytest.raises(InputError, match="changed during the run"):
        fill(FILE, plan, result)


@pytest.mark.parametrize(("options", "code"), [([], 0), (["--no-shipped-issues"], 1)])
def test_a_broken_rule_is_never_blessed(cli, options, code):
    """Kueue v0.15.2 loses this job's rank order."""
    text = (RECORDED / "launcher.yaml").read_text().partition("    expect")[0]
    Path("launcher.yaml").write_text(text)
    result = cli("run", "launcher.yaml", "--fill", "--target", "trace", "--traces", RECORDED / "v0.15.2", *options)
    result.stdout.fnmatch_lines(["launcher: not filled in: *"])
    assert (result.ret, Path("launcher.yaml").read_text()) == (code, text)


def test_it_fills_in_from_a_trace_which_stays_valid(cli):
    shutil.copy(RECORDED / "launcher.yaml", ".")
    replay = ["run", "launcher.yaml", "--target", "trace", "--traces", RECORDED / "v0.19.2"]
    cli(*replay, "--fill").stdout.fnmatch_lines(["launcher: filled in step 1"])
    assert "heuristic:" in Path("launcher.yaml").read_text()
    cli(*replay).assert_outcomes(passed=1)


def test_the_shipped_suite_is_not_rewritten_unasked(cli):
    result = cli("run", "--fill", "-k", "nothing-of-that-name")
    assert (result.ret, result.errlines) == (
        2,
        ["placecheck: --fill rewrites scenario files; name them, or their directory"],
    )


def test_a_step_during_a_lasting_fault_is_left_alone(filled):
    steps = "- failWrites: Pod\n- submit: {podgroup: a, pods: 2, unmade: [main/1]}\n- allowWrites: Pod\n"
    filled(HEAD + steps)
    assert FILE.read_text() == f"{HEAD}{steps}  heuristic:\n    a: pending\n"
