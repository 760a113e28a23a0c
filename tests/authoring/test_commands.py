"""Starting scenarios, listing them and printing their manifests."""

import json
from pathlib import Path

import pytest
import yaml

from placecheck.model.registry import system_names

STEPS = """\
name: "Two\\nlines"
cluster: {levels: {rack: 1, host: 2}, node: {cpu: 1, labels: {size: "1e3"}}}
kueue: {gates: {TASBalancedPlacement: true}}
steps:
  - submit: {job: a, pods: 2, required: rack, namespace: team}
  - finish: a
  - cordon: r1-h1
"""


def kinds(result):
    return [each["kind"] for each in yaml.safe_load_all(result.stdout.str())]


def test_a_new_scenario_passes_on_each_system(cli):
    for system in system_names():
        assert cli("scenarios", "new", f"mine/{system}", "--system", system).ret == 0
    cli("run", "mine").assert_outcomes(passed=len(system_names()))


@pytest.mark.parametrize("name", ["a", "a.yaml", "a.scenario.yaml"])
def test_a_new_scenario_overwrites_nothing(cli, name):
    Path("a.scenario.yaml").write_text("mine")
    result = cli("scenarios", "new", name)
    assert (result.ret, "will not overwrite a.scenario.yaml" in result.stderr.str()) == (2, True)
    assert Path("a.scenario.yaml").read_text() == "mine"


@pytest.mark.parametrize("arguments", [[""], ["mine/"], ["a\nb"], ["x" * 300], ["a", "--system", "../any"]])
def test_a_bad_name_writes_nothing(cli, arguments):
    assert cli("scenarios", "new", *arguments).ret == 2
    assert list(Path().rglob("*.yaml")) == []


def test_a_new_scenario_points_to_a_schema_above_it(cli):
    Path("placecheck.schema.json").touch()
    cli("scenarios", "new", "mine/a")
    first = Path("mine/a.scenario.yaml").read_text().splitlines()[0]
    assert first == "# yaml-language-server: $schema=../placecheck.schema.json"


def test_the_list_has_what_run_collects(cli):
    listed = json.loads(cli("scenarios", "list", "--system", "koordinator", "-o", "json").stdout.str())["scenarios"]
    assert {each["system"] for each in listed} == {"koordinator"}
    folder = next(Path(each["file"]).parent for each in listed if each["id"] == "job-on-one-host.koordinator")
    collected = [line.partition("::")[2] for line in cli("run", folder, "--co", "-q").outlines if "::" in line]
    assert sorted(line.split()[0] for line in cli("scenarios", "list", folder).outlines) == sorted(collected)


def test_the_list_goes_on_after_a_bad_file(cli):
    Path("a.scenario.yaml").write_text("name: A")
    Path("b.scenario.yaml").write_text(STEPS)
    result = cli("scenarios", "list", ".")
    assert (result.ret, result.outlines) == (2, ["b  kueue  Two\\nlines"])
    result.stderr.fnmatch_lines(["placecheck: a.scenario.yaml:1: steps: this field is required"])


def test_manifests_come_in_an_order_that_can_be_applied(cli):
    Path("a.yaml").write_text(STEPS)
    result = cli("scenarios", "manifests", "a.yaml")
    found = kinds(result)
    assert found[-4:] == ["Namespace", "LocalQueue", "Job", "Node"]
    assert found.index("Topology") < found.index("ResourceFlavor") < found.index("ClusterQueue")
    assert [line for line in result.outlines if line.startswith("#")] == [
        "# Two\\nlines",
        "# Start kueue with the feature gates TASBalancedPlacement=true",
        "# Step 0: set up",
        "# Step 1: submit a",
        "# Step 2: finish a. Do this by hand.",
        "# Step 3: cordon r1-h1",
    ]
    assert '    size: "1e3"' in result.outlines
    assert kinds(cli("scenarios", "manifests", "a.yaml", "--step", 3)) == ["Node"]


def test_place_reads_the_manifests(cli):
    cli("scenarios", "new", "a")
    Path("all.yaml").write_text(cli("scenarios", "manifests", "a.scenario.yaml").stdout.str())
    jobs = json.loads(cli("place", "all.yaml", "-o", "json").stdout.str())["jobs"]
    assert {each["name"]: each["state"] for each in jobs} == {"train": "admitted", "large": "pending"}


def test_a_shipped_scenario_is_named_by_its_id(cli):
    assert "ClusterQueue" in kinds(cli("scenarios", "manifests", "job-on-one-host"))
    assert "ClusterNetworkTopology" in kinds(cli("scenarios", "manifests", "job-on-one-host.koordinator"))


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["job-on-one-hots"], "*did you mean 'job-on-one-host'?"),
        (["job-on-one-host", "--step", "9"], "*has the steps 0 to *"),
        (["job-on-one-host", "--system", "autoscaler"], "*is for kueue and koordinator, and not for autoscaler"),
        (["gone.yaml"], "*gone.yaml: No such file*"),
    ],
)
def test_manifests_of_nothing_are_refused(cli, arguments, problem):
    result = cli("scenarios", "manifests", *arguments)
    assert (result.ret, result.outlines) == (2, [])
    result.stderr.fnmatch_lines([problem])


def test_manifests_say_what_a_step_does_beside_its_objects(cli):
    Path("a.yaml").write_text("""\
name: A
cluster: {levels: {host: 2}}
steps:
  - submit: {podgroup: a, pods: 2, unmade: [main/1]}
  - restart: {gates: {TASBalancedPlacement: true}}
  - together: [{submit: {job: b}}, {cordon: h1}]
  - editJob: {job: b, suspend: true}
  - editQueue: {main: {borrow: {cpu: 1}}}
    refused: true
""")
    result = cli("scenarios", "manifests", "a.yaml")
    assert [line for line in result.outlines[1:] if line.startswith("#") and not line.startswith("# Step")] == [
        "# Do not create the pods of a/main/1 yet.",
        "# Start the scheduler with the feature gates TASBalancedPlacement=true",
        "# Do these at once, so that they race.",
        '# Patch Job b with {"spec": {"suspend": true}}',
        "# This is to be refused.",
    ]
    assert kinds(result)[-1] == "ClusterQueue"
