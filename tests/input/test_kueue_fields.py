"""The table of Kueue's fields has all that a checkout has, and no more. What is in no row is never passed over."""

import re
from pathlib import Path

import yaml

from placecheck.kube.manifests import Manifests
from placecheck.systems.kueue.fields import KIND_ROWS
from placecheck.systems.kueue.fields.marks import MARKS
from placecheck.systems.kueue.fields.rows import Standing


def fields_of_schema(schema, path=()):
    """Those of a pod's template are Kubernetes' own."""
    for name, inner in schema.get("items", schema).get("properties", {}).items():
        yield ".".join((*path, name))
        if name != "template":
            yield from fields_of_schema(inner, (*path, name))


def fields_of_rows(row, version, path=()):
    for name, part in row.parts.items():
        if part.only in (None, version):
            yield ".".join((*path, name))
            yield from fields_of_rows(part, version, (*path, name))


def test_the_table_has_just_the_fields_of_the_crds(checkout):
    crds = Manifests({}).read([checkout / "config/components/crd/bases"]).others
    upstream = {
        (crd["spec"]["names"]["kind"], version["name"], field)
        for crd in crds
        for version in crd["spec"]["versions"]
        for field in fields_of_schema(version["schema"]["openAPIV3Schema"])
    }
    ours = {
        (kind, version, field)
        for kind, row in KIND_ROWS.items()
        for version in ("v1beta1", "v1beta2")
        for field in fields_of_rows(row, version)
    }
    assert sorted(upstream - ours) == [], "these have no row"
    assert sorted(ours - upstream) == [], "these are in no CRD"


def test_every_documented_label_and_annotation_has_a_row(checkout):
    documented = {
        each["key"] for each in yaml.safe_load((checkout / "site/data/labels_and_annotations.yaml").read_text())
    }
    assert sorted(documented - MARKS.parts.keys()) == []


def refused_in(row):
    for name, part in row.parts.items():
        yield from [name] if part.standing is Standing.REFUSED else refused_in(part)


def test_the_manual_lists_the_refused_fields():
    page = (Path(__file__).parents[2] / "docs/systems/kueue/fields.md").read_text()
    rows = re.findall(r"(?m)^\| (\w+) \| (`.*?) \|", page.split("## ")[1])
    listed = {(kind, name) for kind, names in rows for name in re.findall(r"\w+", names)}
    assert listed == {(kind, name) for kind, row in KIND_ROWS.items() for name in refused_in(row)}


def test_a_field_in_no_row_is_refused_if_written_and_named_if_stored(cli, cluster):
    written = cluster.replace("namespaceSelector: {}", "namespaceSelector: {}\n  brandNew: 1")
    stored = written.replace("kind: ClusterQueue\nmetadata: {", "kind: ClusterQueue\nmetadata: {uid: u, ")
    results = [cli("place", "-", text=text) for text in (written, stored)]
    assert [each.exit_code for each in results] == [2, 0]
    assert all("the field spec.brandNew of ClusterQueue main" in each.stderr for each in results)


def test_audit_names_a_field_in_no_row(cli, cluster):
    workload = "{apiVersion: kueue.x-k8s.io/v1beta2, kind: Workload, metadata: {name: w}, spec: {brandNew: 1, %s}}"
    pod_sets = "podSets: [{name: main, count: 1, template: {spec: {containers: [{name: main}]}}}]"
    result = cli("audit", "cluster.yaml", "-", text=workload % pod_sets)
    assert "does not know the field spec.brandNew of Workload w" in " ".join(result.output.split())
