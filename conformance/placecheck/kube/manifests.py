"""Kubernetes manifests from files: streams, JSON, lists and directories."""

import os.path
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from placecheck.errors import FieldError, InputError, described, nearest, unknown
from placecheck.kube.documents import Source, kubectl_scalar, read_source
from placecheck.kube.objects import Key, Obj, key_of
from placecheck.kube.shapes import METADATA, Schema, check

_OBJECT = {"apiVersion!": str, "kind!": str, "metadata": METADATA}
# Misspelt kinds and groups are more alike than this. Real ones, such as CronJob and Job, are less.
_MISSPELT = 0.8
_SUFFIXES = (".yaml", ".yml", ".json")


@dataclass
class Manifests:
    """Checked objects in input order, each with a name and, if its kind has one, a namespace."""

    schemas: Mapping[str, Schema]
    objects: list[Obj] = field(default_factory=list)
    # Objects of kinds that have no schema here.
    others: list[Obj] = field(default_factory=list)
    _seen: set[Key] = field(default_factory=set)

    def read(self, paths: Iterable[Path | str]) -> "Manifests":
        for path in paths:
            if str(path) != "-" and os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises for a name too long.
                self.read(sorted(file for file in Path(path).iterdir() if file.suffix in _SUFFIXES and file.is_file()))
            else:
                self._read_source(read_source(path))
        return self

    def _read_source(self, source: Source) -> None:
        for index, document in enumerate(source.documents(kubectl_scalar)):
            try:
                self.add(document)
            except FieldError as error:
                raise source.blame(error, index) from None
            except RecursionError:
                raise InputError(f"{source.name}: lists are nested too deeply") from None

    def add(self, document: Any) -> None:
        """Take one object, or a list of them."""
        if document is None:
            return
        if isinstance(document, list) or (isinstance(document, dict) and _is_list(document)):
            for location, item in _items(document):
                try:
                    self.add(item)
                except FieldError as error:
                    raise error.under(*location) from None
            return
        if not isinstance(document, dict):
            raise FieldError((), f"expected a Kubernetes object, not {described(document)}")
        check(document, _OBJECT, spelling=True)
        schema = self._schema_for(document)
        if schema is None:
            self.others.append(document)
            return
        check(document, schema.shape, spelling=True)
        obj = {**document, "metadata": self._identity(document.get("metadata", {}), schema)}
        if key_of(obj) in self._seen:
            raise FieldError(("metadata", "name"), f"{key_of(obj)} is given twice")
        self._seen.add(key_of(obj))
        self.objects.append(obj)

    def _schema_for(self, obj: Obj) -> Schema | None:
        """None for a kind of somebody else's. One that is only misspelt would be left out in silence, so it raises."""
        schema = self.schemas.get(obj["kind"])
        if schema and obj["apiVersion"] in schema.api_versions:
            return schema
        group = _group(obj["apiVersion"])
        if schema is None:
            kinds = [kind for kind, each in self.schemas.items() if _group(each.api_versions[0]) == group]
            if nearest(obj["kind"], kinds, _MISSPELT) or not obj["kind"].isascii():
                raise FieldError(("kind",), unknown("kind", obj["kind"], kinds))
        elif "." not in group or nearest(group, [_group(schema.api_versions[0])], _MISSPELT):
            raise FieldError(
                ("apiVersion",), unknown(f"version of {schema.kind}", obj["apiVersion"], schema.api_versions)
            )
        return None

    def _identity(self, metadata: Obj, schema: Schema) -> Obj:
        identity = {name: value for name, value in metadata.items() if name not in ("managedFields", "namespace")}
        if schema.namespaced:
            identity["namespace"] = metadata.get("namespace") or "default"
        if not identity.get("name"):
            if not identity.get("generateName"):
                raise FieldError(("metadata", "name"), "this field is required")
            prefix, number = identity.pop("generateName"), 1
            while Key(schema.kind, identity.get("namespace", ""), f"{prefix}{number}") in self._seen:
                number += 1
            identity["name"] = f"{prefix}{number}"
        return identity


def _group(api_version: str) -> str:
    return api_version.rpartition("/")[0]


def _is_list(document: Obj) -> bool:
    """kubectl takes whatever has items for a list."""
    return "items" in document and (isinstance(document["items"], list) or str(document.get("kind")).endswith("List"))


def _items(document: list[Any] | Obj) -> Iterator[tuple[tuple[str | int, ...], Any]]:
    if isinstance(document, list):
        yield from (((index,), item) for index, item in enumerate(document))
        return
    check(document, {"kind!": str, "items": [dict]})
    # The API server leaves the kind out of the items of a NodeList and the like.
    implied = {"apiVersion": document.get("apiVersion"), "kind": document["kind"].removesuffix("List") or None}
    for index, item in enumerate(document.get("items", ())):
        yield ("items", index), item if "kind" in item else implied | item
