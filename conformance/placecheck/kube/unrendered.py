"""Telling manifests from what a tool has yet to make manifests of. Read as they stand, those give a wrong answer."""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from placecheck.errors import FieldError, InputError, described
from placecheck.kube.documents import kubectl_scalar, read_source
from placecheck.kube.objects import Obj, dig
from placecheck.kube.shapes import METADATA, Schema, Shape

KUSTOMIZATIONS = ("kustomization.yaml", "kustomization.yml", "Kustomization")
# A file without any of these holds no placeholder.
MARKS = ("{{", "${", "$(")
_PLACEHOLDER = re.compile(r"\{\{-?\s*[.$A-Za-z_].*\}\}|\$\{[A-Za-z_].*\}|\$\([A-Z_][A-Z0-9_]*\)")
_TEMPLATE = re.compile(r"(.+\.(?:ya?ml|json))\.(?:j2|jinja2?|tpl|tmpl|gotmpl|template|in)")
# The fields with which a Kustomization only lists files.
_LISTING = ("apiVersion", "kind", "metadata", "resources")
_HELM, _KUSTOMIZE = "helm template", "kubectl kustomize"
# By group and kind, the objects that stand for manifests, and the commands that print those.
_RENDERERS = {
    ("kustomize.config.k8s.io", "Kustomization"): _KUSTOMIZE,
    ("kustomize.config.k8s.io", "Component"): _KUSTOMIZE,
    ("kustomize.toolkit.fluxcd.io", "Kustomization"): "flux build kustomization",
    ("helm.toolkit.fluxcd.io", "HelmRelease"): _HELM,
    ("argoproj.io", "Application"): "argocd app manifests",
    ("template.openshift.io", "Template"): "oc process",
}
# Other annotations may hold templates that are meant for another program.
_READ_ANNOTATIONS = ("x-k8s.io/", "koordinator.sh/")


def _advice(command: str, folder: Path | None = None) -> str:
    return f"render it with `{command}{f' {shlex.quote(str(folder))}' if folder else ''}`, and give what that prints"


def check_folder(folder: Path, entries: Sequence[Path]) -> None:
    """Refuse a Helm chart, and a template without its rendered file, which would be passed over for its suffix."""
    names = {each.name for each in entries}
    if "Chart.yaml" in names:
        raise InputError(f"{folder}: this is a Helm chart; {_advice(_HELM, folder)}")
    for entry in entries:
        if (template := _TEMPLATE.fullmatch(entry.name)) and template[1] not in names:
            raise InputError(f"{entry}: this is a template; render it to {template[1]}, or name the files to read")


def plain_files(files: Sequence[Path | str]) -> list[Path | str]:
    """The files, less each Kustomization that changes nothing. Any other is refused, as is a chart."""
    plain = [file for file in files if Path(file).name not in KUSTOMIZATIONS]
    for file in map(Path, files):
        if file.name == "Chart.yaml":
            raise InputError(f"{file}: this is a Helm chart; {_advice(_HELM, file.parent)}")
        if file.name in KUSTOMIZATIONS and (change := _change_by(file, list(map(Path, plain)))):
            raise InputError(f"{file}: this Kustomization {change}; {_advice(_KUSTOMIZE, file.parent)}")
    return plain


def _change_by(kustomization: Path, files: Sequence[Path]) -> str | None:
    """How rendering a Kustomization would differ from reading these files as they stand."""
    documents = [each for each in read_source(kustomization).documents(kubectl_scalar) if each is not None]
    resources = dig(documents, 0, "resources", default=[])
    if len(documents) != 1 or not isinstance(documents[0], dict) or not isinstance(resources, list):
        return "is not one mapping with a list of `resources`"
    if field := next((name for name, value in documents[0].items() if value and name not in _LISTING), None):
        return f"has {described(field)}, which would be ignored"
    folder = kustomization.parent.resolve()
    given = {file.parent.resolve() / file.name for file in files}
    listed = {folder / str(each): each for each in resources}
    if unread := [each for path, each in listed.items() if path not in given]:
        return f"lists {described(unread[0])}, which is not among the files that are read"
    if unlisted := sorted(path.name for path in given - listed.keys() if path.parent == folder):
        return f"leaves out {described(unlisted[0])}"
    return None


def check_kind(obj: Obj) -> None:
    """Refuse an object that stands for manifests. In a dump, what was made of it speaks for it."""
    command = _RENDERERS.get((obj["apiVersion"].rpartition("/")[0], obj["kind"]))
    if command and not dig(obj, "metadata", "uid"):
        raise FieldError((), f"this {obj['kind']} would be ignored; {_advice(command)}")


def check_values(obj: Obj, schema: Schema) -> None:
    """Refuse a placeholder in a field that is read. A container's command or environment may well have one."""
    if not dig(obj, "metadata", "uid"):
        _check_filled(obj, {"metadata": METADATA, **schema.shape})


def _check_filled(value: Any, shape: Shape) -> None:
    parts: list[tuple[Any, Shape]] = []
    if isinstance(value, str) and _PLACEHOLDER.search(value):
        raise FieldError((), f"{described(value)} is a placeholder; render the template, as with helm or envsubst")
    if isinstance(value, list) and isinstance(shape, list):
        parts = [(index, shape[0]) for index in range(len(value))]
    elif isinstance(value, dict) and isinstance(shape, dict):
        fields = {name.rstrip("!"): inner for name, inner in shape.items()}
        parts = [(name, inner) for name in value if (inner := fields.get(name, fields.get("*")))]
    for part, inner in parts:
        own = value[part]
        if part == "annotations" and isinstance(own, dict):
            own = {name: text for name, text in own.items() if any(mark in name for mark in _READ_ANNOTATIONS)}
        try:
            _check_filled(own, inner)
        except FieldError as error:
            raise error.under(part) from None
