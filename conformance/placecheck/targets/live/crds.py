"""Minimal CRDs for the kinds of job. They accept anything, and default only what a scheduler would trip over."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from placecheck.errors import InputError
from placecheck.jobs import JOB_SCHEMAS
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import Obj, dig


def _schema(defaults: object) -> Obj:
    if isinstance(defaults, list):
        return {"type": "array", "items": _schema(defaults[0])}
    if isinstance(defaults, dict):
        properties = {name: _schema(inner) for name, inner in defaults.items()}
        return {"type": "object", "x-kubernetes-preserve-unknown-fields": True, "properties": properties}
    return {"type": "string" if isinstance(defaults, str) else "integer", "default": defaults}


def job_crds(given: Sequence[Path], of_operators: Iterable[Obj] = ()) -> list[Obj]:
    """The CRDs of real operators, the user's, and one of our own for each kind that they leave out."""
    real = [obj for obj in Manifests({}).read(given).others if obj["kind"] == "CustomResourceDefinition"]
    if given and not real:
        raise InputError(f"{', '.join(map(str, given))}: there is no CustomResourceDefinition here")
    crds = {}
    for schema in JOB_SCHEMAS:
        group, version = schema.api_versions[0].split("/")
        if "." in group and schema.kind != "Workload":
            body = {"openAPIV3Schema": _schema({"spec": schema.defaults or {}})}
            crds[f"{schema.plural}.{group}"] = {
                "apiVersion": "apiextensions.k8s.io/v1",
                "kind": "CustomResourceDefinition",
                "metadata": {"name": f"{schema.plural}.{group}"},
                "spec": {
                    "group": group,
                    "names": {"kind": schema.kind, "plural": schema.plural},
                    "scope": "Namespaced" if schema.namespaced else "Cluster",
                    "versions": [
                        {
                            "name": version,
                            "served": True,
                            "storage": True,
                            "schema": body,
                            "subresources": {"status": {}},
                        }
                    ],
                },
            }
    return list((crds | {dig(obj, "metadata", "name"): obj for obj in (*real, *of_operators)}).values())
