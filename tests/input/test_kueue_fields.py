"""The table of Kueue's fields has all that a checkout has, and no more. What is in no row is never passed over."""

import os
from pathlib import Path

import pytest
import yaml

from placecheck.kube.manifests import Manifests
from placecheck.systems.kueue.fields import KIND_ROWS
from placecheck.systems.kueue.fields.marks import MARKS


@pytest.fixture(scope="module")
def checkout(pytestconfig) -> Path:
    given = os.environ.get("PLACECHECK_KUEUE_MANIFESTS")
    if not given or not (pytestconfig.invocation_params.dir / given / "apis").is_dir():
        pytest.skip("needs a checkout of Kueue: set PLACECHECK_KUEUE_MANIFESTS")
    return pytestconfig.invocation_params.dir / given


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
