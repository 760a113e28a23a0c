"""Objects are checked against the CRDs that the user gives. The CRDs here are made up."""

import json

import pytest

from placecheck.kube.crd_validity import to_custom_object
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import make_plan

OPEN = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
TEXT = {"type": "string"}


def crd_of(spec, plural="clusterqueues", group="kueue.x-k8s.io", version="v1beta2"):
    schema = {"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.{group}"},
        "spec": {"versions": [{"name": version, "served": True, "schema": schema}]},
    }


def having(**properties):
    return {"type": "object", "properties": properties}


def ruled(rule, **properties):
    return having(**properties) | {"x-kubernetes-validations": [{"rule": rule, "message": "not so"}]}


BY_NAME = {"type": "array", "items": OPEN, "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name"]}
NUMBER = {"type": "integer"}
QUANTITY = {"anyOf": [NUMBER, TEXT], "x-kubernetes-int-or-string": True}


@pytest.mark.parametrize(
    ("schema", "spec", "said"),
    [
        (having(size=NUMBER), {"size": 1}, None),
        (having(size=NUMBER), {"size": None}, None),
        (having(size=NUMBER), {"size": "1"}, "spec.size: '1' is not of type 'integer'"),
        (having(size=NUMBER), {"sise": 1}, "spec.sise: unknown field 'sise'; did you mean 'size'?"),
        (having(size=NUMBER), {"size": 1.0}, None),
        (having(size=QUANTITY), {"size": 0.5}, None),
        (OPEN, {"any": {"thing": 1}}, None),
        ({"type": "object", "additionalProperties": TEXT}, {"any": "thing"}, None),
        (having(a=TEXT) | {"required": ["a"]}, {}, "spec: 'a' is a required property"),
        (having(a=TEXT | {"default": "b"}) | {"required": ["a"]}, {}, None),
        (having(a=TEXT | {"pattern": r"^\pL+\z"}), {"a": "word"}, None),
        (having(a=TEXT | {"pattern": r"^\pL+\z"}), {"a": "w0rd"}, r"spec.a: 'w0rd' does not match ^\pL+\z"),
        (having(a=BY_NAME), {"a": [{"name": "x"}, {"name": "x", "b": 1}]}, "spec.a[1]: the entry 'x' is there twice"),
        (ruled("self.a < self.b", a=NUMBER, b=NUMBER | {"default": 2}), {"a": 1}, None),
        (ruled("self.a < self.b", a=NUMBER, b=NUMBER | {"default": 2}), {"a": 2}, "spec: not so"),
        (ruled("self.a != oldSelf.a", a=NUMBER), {"a": 1}, None),
        (ruled("isURL(self.a)", a=TEXT), {"a": "only Kubernetes has that function"}, None),
    ],
)
def test_what_a_schema_refuses(schema, spec, said):
    obj = {"apiVersion": "kueue.x-k8s.io/v1beta2", "kind": "Any", "metadata": {"name": "a"}, "spec": spec}
    assert [str(each) for each in to_custom_object(obj, crd_of(schema))] == [said] * bool(said)


STRICT = crd_of(OPEN | {"required": ["cohortName"]})
SAID = "an API server would refuse ClusterQueue main: spec: 'cohortName' is a required property"


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("crd.json", ["crd.json"]),
        ("crd.json", ["--kueue-manifests", "crd.json"]),
        ("kueue/config/components/crd/bases/crd.json", ["--kueue-manifests", "kueue"]),
    ],
)
def test_place_takes_them_among_its_files_or_by_an_option(cli, here, file, words):
    (here / file).parent.mkdir(parents=True, exist_ok=True)
    (here / file).write_text(json.dumps(STRICT))
    result = cli("place", "cluster.yaml", *words)
    assert (result.exit_code, result.stderr.splitlines()[-1]) == (2, f"placecheck: cluster.yaml:43: {SAID}")


def test_a_version_that_is_not_served(cli, here):
    (here / "crd.json").write_text(json.dumps(crd_of(OPEN, version="v1")))
    result = cli("place", "cluster.yaml", "--kueue-manifests", "crd.json")
    assert (result.exit_code, "apiVersion: unknown version 'v1beta2'" in result.stderr) == (2, True)


def test_a_file_without_any_is_a_mistake(cli):
    result = cli("place", "cluster.yaml", "--job-crds", "cluster.yaml")
    assert (result.exit_code, "there is no CustomResourceDefinition here" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    "spec",
    [
        {"type": "object", "properties": ["a"]},
        {"type": "no such type"},
        OPEN | {"required": 1},
        OPEN | {"x-kubernetes-validations": [{"message": "it has no rule"}]},
        OPEN | {"properties": {"queueingStrategy": {"default": "a", "pattern": "("}}},
        OPEN | {"$ref": "other.json"},
    ],
)
def test_a_crd_that_is_itself_wrong(cli, here, spec):
    (here / "crd.json").write_text(json.dumps(crd_of(spec)))
    result = cli("place", "cluster.yaml", "--kueue-manifests", "crd.json")
    assert (result.exit_code, "the CRD clusterqueues.kueue.x-k8s.io is not valid" in result.stderr) == (2, True)


def test_a_scenario_on_the_reference_is_checked_too(tmp_path):
    crd = crd_of(having(), "jobsets", "jobset.x-k8s.io", "v1alpha2")
    (tmp_path / "crd.json").write_text(json.dumps(crd))
    steps = [{"submit": {"jobset": "a", "jobs": {"main": {}}}}]
    plan = make_plan({"name": "n", "cluster": {"levels": {"host": 1}}, "steps": steps}, "n", tmp_path)
    assert Runner(options_from({})).run(plan).caveats == []
    [caveat] = Runner(options_from({"job_crds": [tmp_path / "crd.json"]})).run(plan).caveats
    assert "would refuse JobSet a: spec.replicatedJobs: unknown field" in caveat
