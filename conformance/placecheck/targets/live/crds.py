"""The user's CRDs, and minimal ones, which accept anything and default only what a scheduler would trip over."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from placecheck.errors import InputError
from placecheck.jobs import JOB_SCHEMAS
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import Obj, dig
from placecheck.kube.shapes import Schema

CRD = "CustomResourceDefinition"
# The API server wants this of a CRD in one of Kubernetes's own groups, as Spark's is.
_UNAPPROVED = {"annotations": {"api-approved.kubernetes.io": "unapproved, a stand-in for tests"}}


def _schema(defaults: object) -> Obj:
    if isinstance(defaults, list):
        return {"type": "array", "items": _schema(defaults[0])}
    if isinstance(defaults, dict):
        properties = {name: _schema(inner) for name, inner in defaults.items()}
        return {"type": "object", "x-kubernetes-preserve-unknown-fields": True, "properties": properties}
    return {"type": "string" if isinstance(defaults, str) else "integer", "default": defaults}


def minimal_crd(schema: Schema) -> Obj:
    """A CRD that serves the kind in each of its versions alike."""
    group = schema.api_versions[0].partition("/")[0]
    versions = [each.partition("/")[2] for each in schema.api_versions]
    body = {"schema": {"openAPIV3Schema": _schema({"spec": schema.defaults or {}})}, "subresources": {"status": {}}}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": CRD,
        "metadata": {"name": f"{schema.plural}.{group}", **(_UNAPPROVED if group.endswith(".k8s.io") else {})},
        "spec": {
            "group": group,
            "names": {"kind": schema.kind, "plural": schema.plural},
            "scope": "Namespaced" if schema.namespaced else "Cluster",
            "versions": [{"name": each, "served": True, "storage": each == versions[0], **body} for each in versions],
        },
    }


def _undescribed(schema: Any) -> Any:
    """A property, or a part of a default, may be called `description` too, and stays."""
    if not isinstance(schema, dict):
        return schema
    bare = {keyword: value for keyword, value in schema.items() if keyword != "description"}
    for keyword in ("items", "additionalProperties"):
        if keyword in bare:
            bare[keyword] = _undescribed(bare[keyword])
    if isinstance(bare.get("properties"), dict):
        bare["properties"] = {name: _undescribed(inner) for name, inner in bare["properties"].items()}
    return bare


def without_descriptions(obj: Obj) -> Obj:
    """They are most of a CRD, validate nothing, and cost the API server time whenever it reads or writes that."""
    if obj["kind"] != CRD or not isinstance(dig(obj, "spec", "versions"), list):
        return obj
    versions = []
    for version in obj["spec"]["versions"]:
        schema = dig(version, "schema", "openAPIV3Schema")
        versions.append(version | {"schema": {"openAPIV3Schema": _undescribed(schema)}} if schema else version)
    return obj | {"spec": obj["spec"] | {"versions": versions}}


def crds_in(paths: Iterable[Path], *in_checkout: Path) -> list[Obj]:
    """Those in the user's manifests. Of a checkout, only the first of the folders `in_checkout` is read."""
    files = [next((path / each for each in in_checkout if (path / each).is_dir()), path) for path in paths]
    return [obj for obj in Manifests({}).read(files).others if obj["kind"] == CRD]


def job_crds(given: Sequence[Path], of_operators: Iterable[Obj] = ()) -> list[Obj]:
    """The CRDs of real operators, the user's, and one of our own for each kind that they leave out."""
    real = crds_in(given)
    if given and not real:
        raise InputError(f"{', '.join(map(str, given))}: there is no {CRD} here")
    # Kubernetes's own kinds have no dot in their group.
    custom = (schema for schema in JOB_SCHEMAS if "." in schema.api_versions[0] and not schema.is_native)
    by_name = {dig(crd, "metadata", "name"): crd for crd in (*map(minimal_crd, custom), *real, *of_operators)}
    return list(by_name.values())
