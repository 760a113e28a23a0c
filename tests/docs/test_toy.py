"""The example system has only the members that a system must have, and every command copes with it."""

import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from placecheck.cli import main

SCENARIO = "name: Toy\nsystem: toy\ncluster: {levels: {host: 1}, node: {cpu: 1}}\nsteps:\n"
JOB = """\
apiVersion: batch/v1
kind: Job
metadata: {name: a}
spec: {suspend: true, template: {spec: {containers: [{name: main, resources: {requests: {cpu: 2}}}]}}}
"""
NODE = """\
apiVersion: v1
kind: Node
metadata: {name: h1, labels: {kubernetes.io/hostname: h1}}
status: {allocatable: {cpu: 1, pods: 9}, conditions: [{type: Ready, status: "True"}]}
"""
FILES = {
    "fails.scenario.yaml": SCENARIO + "- {submit: {job: a, pods: 2, required: host}, expect: {a: admitted}}\n",
    "check.yaml": SCENARIO + "- submit: {job: a}\n- answerCheck: a\n",
    "job.yaml": JOB,
    "node.yaml": NODE,
}


CASES = [
    ("run fails.scenario.yaml -v", 1, "ask for 1 pod"),
    ("scenarios validate check.yaml", 2, "this is for `system: kueue`"),
    ("run fails.scenario.yaml --system toy --target local", 2, "no program to start"),
    ("place node.yaml job.yaml --system toy --explain", 0, "nearest miss"),
    ("audit node.yaml job.yaml --system toy", 0, "0 violations"),
    ("run fails.scenario.yaml --system toy --target kind", 2, "runs live only with --target local"),
    ("run fails.scenario.yaml --system toy --target cluster --context none", 2, "runs live only with"),
    ("run fails.scenario.yaml --target trace --traces .", 3, "no trace of fails"),
    ("run fails.scenario.yaml --baseline new.yaml --update-baseline", 1, "not accepted"),
    ("place job.yaml --system toy --cluster host=2,cpu=2 -o json", 0, '"state": "admitted"'),
    ("place node.yaml job.yaml --system toy --with-feature layers", 2, "unknown feature"),
    ("audit node.yaml --system toy", 2, "the dump holds no jobs"),
    ("diff --system toy --generate 1 --new-feature-gates A=true", 2, "no generator"),
    ("scenarios validate fails.scenario.yaml", 0, "No mistake"),
    ("scenarios list . --system toy", 0, "fails  toy  Toy"),
    ("scenarios manifests fails.scenario.yaml", 0, "kind: Job"),
    ("scenarios schema", 0, '"toy"'),
    ("scenarios new mine --system toy", 0, "Wrote mine.scenario.yaml"),
    ("issues", 0, "kueue-"),
    ("capture node.yaml job.yaml --system toy", 2, "cannot be captured"),
    ("diff node.yaml job.yaml --system toy --new-feature-gates A=true", 2, "does not model feature gate A"),
    ("fuzz --system toy --cases 1", 2, "no generator"),
    ("up --planes 0", 2, "--planes"),
    ("down", 0, "No control plane"),
]


def test_no_command_is_left_out():
    """`report` is tested below. `clean` needs a cluster, and `decode` is Kueue's own."""
    commands = {*main.commands, *main.commands["scenarios"].commands} - {"report", "clean", "decode"}
    assert commands <= {word for line, _, _ in CASES for word in line.split()[:2]}


@pytest.mark.parametrize(("line", "code", "said"), CASES)
def test_every_command_ends_in_an_answer_or_a_plain_message(shell, toy, monkeypatch, line, code, said):
    # The processes of `fuzz` must find it too.
    monkeypatch.setenv("PYTHONPATH", str(toy.parent))
    for name, text in FILES.items():
        Path(name).write_text(text)
    status, out, err = shell.placecheck(*shlex.split(line))
    assert (status, said in out + err, "Traceback" in out + err) == (code, True, False), out + err


def test_an_audit_leaves_out_the_rules_over_time_if_there_are_none(shell, toy):
    source = toy / "__init__.py"
    with_dump = source.read_text().replace('name="toy",', 'name="toy", dump=Dump("jobs", ("Node",), over_time=()),')
    source.write_text(with_dump.replace("import Dialect,", "import Dialect, Dump,"))
    Path("dump.yaml").write_text(f"{NODE}---\n{JOB}")
    status, out, _ = shell.placecheck("audit", "dump.yaml", "--system", "toy")
    assert (status, "two moments" in out) == (0, False), out


def test_its_run_is_reported_and_drawn(shell, toy):
    Path("fails.scenario.yaml").write_text(FILES["fails.scenario.yaml"])
    assert shell.placecheck("run", "fails.scenario.yaml", "--report", "run.json")[0] == 1
    assert shell.placecheck("report", "run.json", "--html", "run.html", "--markdown", "run.md")[0] == 0
    assert "`fails` of `toy v1.0.0 on reference`: failed" in Path("run.md").read_text()
    assert "h1" in Path("run.html").read_text()


def test_it_has_options_of_its_own(toy, monkeypatch):
    """They are made as the command line starts, and so need a new process."""
    monkeypatch.setenv("PYTHONPATH", str(toy.parent))
    command = [sys.executable, "-c", "from placecheck.cli import main; main()", "place", "-", "--toy-config", "a.yaml"]
    done = subprocess.run(command, input="", capture_output=True, text=True, check=False)
    assert (done.returncode, "a.yaml has no effect" in done.stderr) == (2, True), done.stderr
