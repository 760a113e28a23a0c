"""`placecheck diff` from outside, on the reference and on traces."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from placecheck.cli import main
from placecheck.diff import compare
from placecheck.diff.cases import generated_cases

TESTS = Path(__file__).parents[1]
RECORDED = TESTS / "plugin" / "recorded"
BALANCED = "--new-feature-gates=TASBalancedPlacement=true"
UNMIXED = "feature-gates=TASProfileMixed=false"
GAPS = """\
name: Four pods on hosts of three sizes
cluster:
  levels: [rack, host]
  nodes: {r1/a: {cpu: 3}, r1/b: {cpu: 2}, r2/c: {cpu: 1}}
steps:
  - submit: {job: train, pods: 4, unconstrained: true}
"""
STILL = "name: One pod\ncluster: {levels: {host: 1}}\nsteps: [{submit: {job: a, required: host}}]\n"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("gaps.scenario.yaml").write_text(GAPS)
    Path("still.scenario.yaml").write_text(STILL)


def diff(*arguments, text=None):
    return CliRunner().invoke(main, ["diff", *map(str, arguments)], input=text, catch_exceptions=False)


def report(*arguments, text=None, status=0):
    result = diff("-o", "json", *arguments, text=text)
    assert result.exit_code == status, result.output
    return json.loads(result.stdout)


def test_the_text_is_that_of_the_manual():
    manual = (TESTS.parent / "docs/guides/diff.md").read_text(encoding="utf-8")
    assert diff(".", f"--new-{UNMIXED}").stdout == re.search(r"```text\n(.*?)```", manual, re.DOTALL)[1]


def test_the_json():
    found = report(".", f"--old-{UNMIXED}")
    assert (found["format"], found["version"], found["complete"]) == ("placecheck-diff", 1, True)
    assert (found["old"]["gates"], found["new"]["gates"]) == ({"TASProfileMixed": False}, {})
    assert {name: count for name, count in found["counts"].items() if count} == {"changed": 1, "worse": 1, "same": 1}
    gaps, still = found["scenarios"]
    assert (gaps["direction"], still["outcome"]) == ("worse", "same")
    (change,) = gaps["changes"]
    assert (change["step"], change["kind"], change["name"]) == (1, "Job", "train")
    assert (change["old"]["spans"]["kubernetes.io/hostname"], change["new"]["spans"]["kubernetes.io/hostname"]) == (
        2,
        3,
    )
    assert change["old"]["podSets"][0]["domains"] == [{"values": ["a"], "count": 3}, {"values": ["c"], "count": 1}]


@pytest.mark.parametrize(
    ("path", "side", "fail_on", "status"),
    [
        ("gaps", "old", None, 0),
        ("gaps", "old", "worse", 1),
        ("gaps", "new", "worse", 0),
        ("gaps", "new", "changed", 1),
        ("still", "new", "changed", 0),
    ],
)
def test_changes_fail_only_if_asked(path, side, fail_on, status):
    arguments = [f"--fail-on={fail_on}"] if fail_on else []
    assert diff(f"{path}.scenario.yaml", f"--{side}-{UNMIXED}", *arguments).exit_code == status


def test_the_gates_of_a_side_go_over_those_of_both():
    found = report(".", f"--{UNMIXED},TASBalancedPlacement=true", "--new-feature-gates=TASProfileMixed=true")
    assert found["new"]["gates"] == {"TASProfileMixed": True, "TASBalancedPlacement": True}
    assert found["counts"]["worse"] == 1


def test_a_side_has_its_own_configuration():
    Path("config.yaml").write_text("kind: Configuration\nfeatureGates: {TASProfileMixed: false}\n")
    assert report(".", "--new-kueue-config=config.yaml")["counts"]["better"] == 1


def test_the_shipped_suite_is_the_default_and_the_smallest_come_first():
    found = report(f"--new-{UNMIXED},TASFailedNodeReplacementFailFast=false")
    sizes = [each["nodes"] + each["steps"] for each in found["scenarios"] if each["outcome"] == "changed"]
    assert found["counts"]["same"] > 100
    assert len(sizes) > 1
    assert sizes == sorted(sizes)


def test_plain_manifests():
    text = (TESTS / "cli/cluster.yaml").read_text().replace("podset-required", "podset-preferred")
    text = text.replace('cpu: "2", memory', 'cpu: "3", memory').replace(": 3\n", ": 4\n")
    (only,) = report("-", BALANCED, text=text)["scenarios"]
    (change,) = only["changes"]
    shares = [[each["count"] for each in change[side]["podSets"][0]["domains"]] for side in ("old", "new")]
    assert (only["direction"], shares) == ("moved", [[3, 1], [2, 2]])


def test_every_command_takes_the_same_files_for_scenarios(pytester):
    for name in ("a.scenario.yaml", "b.scenario.yml", ".hidden/c.scenario.yml", "d.yaml", "env/e.scenario.yaml"):
        Path("own", name).parent.mkdir(parents=True, exist_ok=True)
        Path("own", name).write_text(STILL)
    Path("own/env/pyvenv.cfg").touch()
    assert [each["id"] for each in report("own", BALANCED)["scenarios"]] == ["a", "b", "c"]
    assert [each["id"] for each in report("own/b.scenario.yml", BALANCED)["scenarios"]] == ["b"]
    listed = CliRunner().invoke(main, ["scenarios", "list", "own"]).stdout
    assert sorted(re.findall(r"^(\w) ", listed, re.MULTILINE)) == ["a", "b", "c"]
    ran = pytester.run(sys.executable, "-m", "placecheck", "run", "own", "--collect-only", "-q")
    assert sorted(re.findall(r"(\w)\.scenario\.ya?ml::", ran.stdout.str())) == ["a", "b", "c"]


def test_two_sets_of_traces():
    shutil.copy(RECORDED / "launcher.yaml", "launcher.scenario.yaml")
    sides = "--old-traces", RECORDED / "v0.15.2", "--new-traces", RECORDED / "v0.19.2"
    found = report("launcher.scenario.yaml", *sides)
    assert (found["old"]["builds"], found["new"]["builds"]) == (["kueue v0.15.2"], ["kueue v0.19.2"])
    assert [each["why"] for each in found["scenarios"][0]["changes"]] == ["worker: ranks are now in order"]
    counts = report(".", *sides, "--fail-on=changed", status=3)["counts"]
    assert (counts["changed"], counts["error"]) == (1, 2)


def test_what_a_side_cannot_run_is_listed_and_is_no_change():
    Path("layered.scenario.yaml").write_text(f"{STILL}needs: [layers]\n")
    gate = "--new-feature-gates=TASMultiLayerTopology=false"
    result = diff(".", gate, "--fail-on=changed")
    assert result.exit_code == 0
    assert "  layered\n    new side: the build lacks the feature layers" in result.stdout
    alone = diff("layered.scenario.yaml", gate)
    assert (alone.exit_code, "nothing was compared" in alone.stderr) == (2, True)


def test_generated_scenarios_are_shrunk_and_saved_and_show_the_same_again(monkeypatch):
    padded = yaml.safe_load(GAPS)
    padded["cluster"]["nodes"] |= {f"r3/spare-{number}": {"cpu": 1} for number in range(5)}
    padded["steps"] += [{"submit": {"job": name, "required": "host"}} for name in "xyz"]
    monkeypatch.setattr(
        "placecheck.strategies._scenarios.round_of", lambda stream, number, system: [padded, yaml.safe_load(STILL)]
    )
    arguments = f"--new-{UNMIXED}", "--generate=2"
    whole, small = (
        {each["id"]: each for each in report(*arguments, *more)["scenarios"] if each["outcome"] == "changed"}
        for more in (["--shrink-seconds=0"], ["--out=saved"])
    )
    assert whole
    assert whole.keys() == small.keys()
    assert all(each["steps"] < whole[name]["steps"] and each["nodes"] <= 4 for name, each in small.items())
    again = report("saved", f"--new-{UNMIXED}")["scenarios"]
    assert {each["id"]: each["changes"] for each in again} == {name: each["changes"] for name, each in small.items()}


def test_a_seed_gives_the_same_scenarios_however_many_are_asked_for():
    few, more = ([case.data for case in generated_cases(1, number)] for number in (2, 3))
    assert (len(more), more[:2]) == (3, few)


def test_an_interrupted_run_shows_what_it_has(monkeypatch):
    real = compare.compare

    def interrupted(case, *sides):
        if case.plan.id == "still":
            raise KeyboardInterrupt
        return real(case, *sides)

    monkeypatch.setattr(compare, "compare", interrupted)
    found = report(".", f"--new-{UNMIXED}", status=130)
    assert (found["complete"], [each["id"] for each in found["scenarios"]]) == (False, ["gaps"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "both sides are the same"),
        ([f"--{UNMIXED}"], "both sides are the same"),
        (["--new-feature-gates=x"], "the new side: --feature-gates: expected Name=true"),
        (["--old-kueue-manifests=."], "--old-kueue-manifests has no effect"),
        (["--new-target=reference", "--new-kueue-bin=kueue"], "--new-kueue-bin has no effect"),
        (["--new-kueue-image=mine"], "--new-kueue-image has no effect"),
        (["--new-target=kind", "--context=mine", "--kueue-manifests=."], "--context has no effect"),
        (["--new-target=cluster", "--new-kueue-manifests=."], "--new-kueue-manifests has no effect"),
        (["still.scenario.yaml", "--new-target=cluster"], "the new side: the cluster target acts only on a context"),
        ([BALANCED, "--kueue-manifests=."], "--kueue-manifests has no effect"),
        (["still.scenario.yaml", "--new-kueue-bin=kueue"], "the new side: the local target needs"),
        (["still.scenario.yaml", "--old-traces=nowhere"], "no such directory"),
        (["still.scenario.yaml", "--old-target=loco"], "did you mean 'local'"),
        (["--old-traces=.", "--generate=1"], "only scenario files have traces"),
        ([BALANCED, "--seed=1"], "add --generate"),
        ([BALANCED, "--generate=1", "--shrink-seconds=nan"], "must be a number"),
        ([BALANCED, "missing.scenario.yaml"], "No such file"),
        ([BALANCED, "-"], "<stdin>: holds no object"),
    ],
)
def test_bad_input(arguments, message):
    result = diff(*arguments, text="")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_two_scenarios_with_one_id_are_refused():
    Path("more").mkdir()
    Path("more/still.scenario.yaml").write_text(STILL)
    result = diff(".", BALANCED)
    assert (result.exit_code, "have the same id, still" in result.stderr) == (2, True)
