"""The schema agrees with the parser, as a real validator reads it."""

import json
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

from placecheck.authoring.files import scenario_files
from placecheck.authoring.schema import descriptions, scenario_schema
from placecheck.diff.cases import generated_cases
from placecheck.errors import InputError
from placecheck.kube.documents import Source, plain_scalar
from placecheck.model.registry import system_names
from placecheck.scenario.plan import make_plans, read_scenario

SAMPLES = sorted((Path(__file__).parents[1] / "scenario" / "samples").glob("*.yaml"))
GOOD = """\
name: Good
needs: layers
cluster:
  levels: {rack: 2, host: 2}
  node: {cpu: 2, memory: 4Gi, taints: "a=b:NoSchedule", labels: {size: 1}}
kueue:
  gates: {TASBalancedPlacement: true}
  config: {resources: {}}
  queues: {main: {strict: true, preempt: LowerPriority, quota: {cpu: 8}}}
steps:
  - submit: {mpijob: pi, workers: 2, launcher: {resources: {cpu: 500m}}, required: rack, tolerations: a}
    expect: {pi/worker: {within: rack, ranks: ordered, spans: {rack: 1}}}
  - failNode: {node: r1-h1, ago: 5}
    heuristic: {pi: admitted}
"""


@pytest.fixture(scope="module")
def schema():
    return json.loads(json.dumps(scenario_schema()))


def data_of(text):
    return Source("test", text).documents(plain_scalar)[0]


def test_the_command_prints_a_valid_schema(cli, schema):
    printed = json.loads(cli("scenarios", "schema").stdout.str())
    Draft7Validator.check_schema(printed)
    assert printed == schema


def test_every_shipped_scenario_is_valid(schema):
    validator, files = Draft7Validator(schema), [*scenario_files(()), *SAMPLES]
    assert len(files) > 400
    assert [path.name for path in files if not validator.is_valid(read_scenario(path)[2])] == []


def test_the_starters_are_valid(cli, schema):
    for system in system_names():
        cli("scenarios", "new", system, "--system", system)
        Draft7Validator(schema).validate(read_scenario(Path(f"{system}.scenario.yaml"))[2])


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("name: Good", "title: Good"),
        ("name: Good", "name: Good\nversion: 2"),
        ("name: Good", "name: Good\nsystem: kueu"),
        ("needs: layers", "needs: layer"),
        ("steps:", "step:"),
        ("levels:", "level:"),
        ("rack: 2,", "rack: 0,"),
        ("cpu: 2,", "cpus: 2,"),
        ("4Gi", "4GB"),
        ("NoSchedule", "NoSchedul"),
        ("Placement: true", "Placement: yes"),
        ("{resources: {}}", "{resource: {}}"),
        ("strict:", "strikt:"),
        ("LowerPriority", "lowerPriority"),
        ("{cpu: 8}", "{gpu: 8}"),
        ("submit:", "sumbit:"),
        ("mpijob:", "mpiJob:"),
        ("workers: 2", "pods: 2"),
        ("workers: 2", "workers: two"),
        ("workers: 2", "workers: -1"),
        ("{cpu: 500m}", "{gpu: 1}"),
        ("launcher: {resources", "launcher: {requests"),
        ("required:", "require:"),
        ("expect:", "expects:"),
        ("within:", "inside:"),
        ("ordered", "sorted"),
        ("spans: {rack: 1}", "spans: 1"),
        ("  - failNode:", "    wait: 1\n  - failNode:"),
        ("    heuristic:", "  - heuristic:"),
        ("ago:", "since:"),
        ("admitted", "running"),
    ],
)
def test_a_typo_is_refused_by_both(schema, right, wrong):
    validator, good, bad = Draft7Validator(schema), data_of(GOOD), data_of(GOOD.replace(right, wrong))
    validator.validate(good)
    make_plans(good, "good", Path())
    assert not validator.is_valid(bad)
    with pytest.raises(InputError):
        make_plans(bad, "bad", Path())


def test_every_field_has_a_form_and_a_description(schema):
    """A new field, step or expectation of the parser fails here until the schema can explain it."""
    # These hold Kubernetes' and Kueue's own words.
    borrowed = ("Configuration", "Conditions", "WorkloadConditions")
    own = {name: each for name, each in schema["definitions"].items() if name not in borrowed}
    lacking = [
        f"{section}.{name}"
        for section, definition in (own | {"Scenario": schema}).items()
        for name, field in definition["properties"].items()
        if "description" not in field or not field.keys() & {"type", "anyOf", "allOf"}
    ]
    assert lacking == []


def test_no_description_is_left_over(schema):
    text = json.dumps(schema)
    described = [each for _, section in descriptions() for each in section.values()]
    assert [each for each in described if json.dumps(each) not in text] == []


@pytest.mark.parametrize("system", ["kueue", "koordinator", "autoscaler"])
def test_generated_scenarios_are_valid(schema, system):
    validator = Draft7Validator(schema)
    for case in generated_cases(0, 6, system):
        validator.validate(json.loads(json.dumps(case.data)))
