"""Kubernetes manifests from files: streams, JSON, lists and directories."""

import gc
import os.path
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from placecheck.errors import FieldError, InputError, Location, RequiredError, described, nearest, unknown
from placecheck.kube import collector, unrendered
from placecheck.kube.blanks import drop_blanks
from placecheck.kube.bulk import all_fit
from placecheck.kube.documents import MAX_MANIFEST_BYTES, Source, read_source
from placecheck.kube.making import Maker, Surroundings
from placecheck.kube.objects import Key, Obj, dig
from placecheck.kube.scalars import Scalars, kubectl_scalar
from placecheck.kube.shapes import METADATA, Schema, check

_OBJECT = {"apiVersion!": str, "kind!": str, "metadata": METADATA}
# Misspelt kinds and groups are more alike than this. Real ones, such as CronJob and Job, are less.
_MISSPELT = 0.8
_SUFFIXES = (".yaml", ".yml", ".json")
# Objects that are checked together. So many stay in the processor's cache.
_BATCH = 256

_Origin = tuple[Source | None, int, Location]
"""Where an object was written: its file, if it has one, its document and its place in that."""


@dataclass
class Manifests:
    """Checked objects in input order, each with a name and, if its kind has one, a namespace."""

    schemas: Mapping[str, Schema]
    scalars: Scalars = kubectl_scalar
    objects: list[Obj] = field(default_factory=list)
    # Objects of kinds that have no schema here.
    others: list[Obj] = field(default_factory=list)
    # What the user must know of how an object was read.
    notes: list[str] = field(default_factory=list)
    # If set, a later file may give an object of a dump again. It then goes here, and is no mistake.
    overriding: bool = False
    overrides: list[Obj] = field(default_factory=list)
    # The identities of the files whose objects may be given again, and of the `others` that settings were read from.
    _open: set[int] = field(default_factory=set)
    _heeded: set[int] = field(default_factory=set)
    # By kind, namespace and name, and for each of the `others` by its identity.
    _origins: dict[tuple[str, str, str] | int, _Origin] = field(default_factory=dict)
    _generated: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    # The `others` of which something may yet be made, each after the number of `objects` that came before it.
    _unmade: list[tuple[int, Obj]] = field(default_factory=list)
    # Those that have had their turn, each with what was made of it.
    _made: list[tuple[Obj, Sequence[Obj]]] = field(default_factory=list)

    def read(self, paths: Iterable[Path | str]) -> "Manifests":
        """Take every object that is there, as from a checkout, in which templates may lie beside what is wanted."""
        return self._read_files([file for path in paths for file in _files(path)], whole=False)

    def read_input(self, paths: Iterable[Path | str]) -> "Manifests":
        """Take what an answer is to rest on. A file that is empty, or has yet to be rendered, is refused."""
        files = [file for path in paths for file in _files(path, whole=True)]
        return self._read_files(unrendered.plain_files(files), whole=True)

    def continued(self, paths: Iterable[Path | str]) -> "Manifests":
        """A copy that has read these files too. They may override any object that was there."""
        return replace(
            self,
            objects=list(self.objects),
            others=list(self.others),
            overrides=list(self.overrides),
            notes=list(self.notes),
            _unmade=[],
            _made=list(self._made),
            _open={id(source) for source, _, _ in self._origins.values()},
            _origins=dict(self._origins),
            _generated=self._generated.copy(),
        ).read_input(paths)

    def heed(self, other: Obj) -> None:
        """Note that one of the `others` has taken effect."""
        self._heeded.add(id(other))

    def unheeded(self) -> list[Obj]:
        return [obj for obj in self.others if id(obj) not in self._heeded]

    def add(self, document: Any, under: Location = ()) -> None:
        """Take one object, or a list of them. `under` is where the document stands, for errors."""
        for location, item in _flattened(document, under):
            try:
                obj, schema = self._checked(item)
                if schema is None:
                    unrendered.check_kind(obj)
                self._take(obj, schema, (None, 0, location))
            except FieldError as error:
                raise error.under(*location) from None
        self._make()

    def blame(self, other: Obj, error: FieldError) -> InputError:
        """An error in one of the `others`, with the place where that was written."""
        source, document, location = self._origins[id(other)]
        return source.blame(error.under(*location), document) if source else error.under(*location)

    def where(self, key: Key, location: Location = ()) -> str | None:
        """The file and line of an object's field."""
        source, document, own = self._origins.get(key, (None, 0, ()))
        return f"{source.name}:{source.line_of(document, (*own, *location))}" if source else None

    def _read_files(self, files: Sequence[Path | str], *, whole: bool) -> "Manifests":
        before = len(self.objects)
        with collector.collecting(collector.NEVER):
            for file in files:
                source = read_source(file, MAX_MANIFEST_BYTES)
                if not self._read_source(source, whole=whole) and whole:
                    _refuse_if_blank(source)
            self._make()
            if len(self.objects) - before > collector.MANY:
                gc.freeze()
        return self

    def _read_source(self, source: Source, *, whole: bool) -> int:
        """Returns the number of objects."""
        has_marks = whole and source.mentions(unrendered.MARKS)
        items, count = _items_of(source, self.scalars), 0
        while batch := list(islice(items, _BATCH)):
            count += len(batch)
            schemas = self._checked_together([item for _, _, item in batch])
            for position, (index, location, item) in enumerate(batch):
                try:
                    obj, schema = (item, schemas[position]) if schemas else self._checked(item)
                    if schema is None and whole:
                        unrendered.check_kind(obj)
                    elif schema and has_marks:
                        unrendered.check_values(obj, schema)
                    self._take(obj, schema, (source, index, location))
                except FieldError as error:
                    raise source.blame(error.under(*location), index) from None
        return count

    def _checked(self, item: Any) -> tuple[Obj, Schema | None]:
        """The object, and the schema by which it is read."""
        if not isinstance(item, dict):
            raise FieldError((), f"expected a Kubernetes object, not {described(item)}")
        drop_blanks(item)
        check(item, _OBJECT, spelling=True)
        schema = self._schema_for(item["apiVersion"], item["kind"])
        if schema is None or (schema.applies and not schema.applies(item, self._origins)):
            return item, None
        check(item, schema.shape, spelling=True)
        return item, schema

    def _make(self) -> None:
        """Put what is made of each object that was just read in its place. That may depend on any other."""
        waiting, self._unmade = self._unmade, []
        around = Surroundings(self._origins, self.objects, list(self.others), self.heed)
        for maker, objects in self._made:
            self._refuse_if_outdated(maker, objects, around)
        added = 0
        for position, maker in waiting:
            try:
                made = self._makers[maker["apiVersion"], maker["kind"]](maker, around)
                if made is not None:
                    self._take_made(made.objects, position + added, self._origins[id(maker)])
                    self.others = [obj for obj in self.others if obj is not maker]
                    self.notes += filter(None, [made.note])
                    added += len(made.objects)
                self._made.append((maker, made.objects if made else ()))
            except FieldError as error:
                raise self.blame(maker, error) from None

    def _refuse_if_outdated(self, maker: Obj, objects: Sequence[Obj], around: Surroundings) -> None:
        """What was made of an earlier input must still hold, now that more has been read."""
        try:
            made = self._makers[maker["apiVersion"], maker["kind"]](maker, around)
            if (made.objects if made else ()) != objects:
                raise FieldError(
                    (), f"what this {maker['kind']} makes depends on what is given later; give it after that"
                )
        except FieldError as error:
            raise self.blame(maker, error) from None

    def _take_made(self, made: Sequence[Obj], position: int, origin: _Origin) -> None:
        after = self.objects[position:]
        del self.objects[position:]
        for obj in made:
            schema = self.schemas[obj["kind"]]
            try:
                check(obj, {"metadata": METADATA, **schema.shape})
                unrendered.check_values(obj, schema)
            except FieldError as error:
                raise FieldError((), f"in the {schema.kind} that it makes, {error}") from None
            self._take(obj, schema, origin)
        self.objects += after

    @cached_property
    def _makers(self) -> dict[tuple[str, str], Maker]:
        return {made_of: make for schema in self.schemas.values() for made_of, make in (schema.makers or {}).items()}

    def _checked_together(self, items: Sequence[Any]) -> list[Schema | None] | None:
        """What `_checked` would give for each, but sooner. None if any is wrong, or needs a closer look."""
        if not all_fit(list(items), _OBJECT):
            return None
        types = [(item["apiVersion"], item["kind"]) for item in items]
        try:
            schemas = {each: self._schema_for(*each) for each in set(types)}
        except FieldError:
            return None
        if any(schema and schema.applies for schema in schemas.values()):
            return None
        for each, schema in schemas.items():
            alike = [item for item, own in zip(items, types, strict=True) if own == each]
            if schema and not all_fit(alike, schema.shape):
                return None
        return [schemas[each] for each in types]

    def _schema_for(self, api_version: str, kind: str) -> Schema | None:
        """None for a kind of somebody else's. One that is only misspelt would be left out in silence, so it raises."""
        schema = self.schemas.get(kind)
        if schema and api_version in schema.api_versions:
            return schema
        group = _group(api_version)
        if schema is None:
            kinds = [name for name, each in self.schemas.items() if _group(each.api_versions[0]) == group]
            if nearest(kind, kinds, _MISSPELT) or not kind.isascii():
                raise FieldError(("kind",), unknown("kind", kind, kinds))
        elif "." not in group or nearest(group, [_group(schema.api_versions[0])], _MISSPELT):
            raise FieldError(("apiVersion",), unknown(f"version of {schema.kind}", api_version, schema.api_versions))
        return None

    def _take(self, obj: Obj, schema: Schema | None, origin: _Origin) -> None:
        if schema is None:
            self._origins[id(obj)] = origin
            self.others.append(obj)
            # In a dump, what has been made speaks for its maker.
            if (obj["apiVersion"], obj["kind"]) in self._makers and not dig(obj, "metadata", "uid"):
                self._unmade.append((len(self.objects), obj))
            return
        metadata = obj.get("metadata", {})
        if schema.namespaced or "namespace" in metadata or "managedFields" in metadata or not metadata.get("name"):
            metadata = self._identity(metadata, schema)
            obj = {**obj, "metadata": metadata}
        key = schema.kind, metadata.get("namespace", ""), metadata["name"]
        if self.overriding and (metadata.get("uid") or metadata.get("creationTimestamp")):
            self._open.add(id(origin[0]))
        if (earlier := self._origins.get(key)) and earlier[0] is not origin[0] and id(earlier[0]) in self._open:
            self._origins[key] = origin
            self.overrides.append(obj)
            return
        if earlier:
            first = self.where(Key(*key), ("metadata", "name"))
            also = f", first at {first}" if first else ""
            raise FieldError(("metadata", "name"), f"{Key(*key)} is given twice{also}")
        self._origins[key] = origin
        self.objects.append(obj)

    def _identity(self, metadata: Obj, schema: Schema) -> Obj:
        identity = {name: value for name, value in metadata.items() if name not in ("managedFields", "namespace")}
        if schema.namespaced:
            identity["namespace"] = metadata.get("namespace") or "default"
        if not identity.get("name"):
            if not identity.get("generateName"):
                raise RequiredError(("metadata", "name"))
            series = kind, namespace, prefix = schema.kind, identity.get("namespace", ""), identity.pop("generateName")
            while not identity.get("name") or (kind, namespace, identity["name"]) in self._origins:
                self._generated[series] += 1
                identity["name"] = f"{prefix}{self._generated[series]}"
        return identity


def _files(path: Path | str, *, whole: bool = False) -> Sequence[Path | str]:
    """Like `kubectl apply -f`, this does not go into the directories of a directory."""
    if str(path) == "-" or not os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises for a name too long.
        return [path]
    try:
        entries = sorted(file for file in Path(path).iterdir() if not file.is_dir())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if whole:
        unrendered.check_folder(Path(path), entries)
    bare = unrendered.KUSTOMIZATIONS if whole else ()
    found = [file for file in entries if file.suffix in _SUFFIXES or file.name in bare]
    if not found:
        raise InputError(f"{path}: holds no file that ends in {', '.join(_SUFFIXES)}; directories in it are not read")
    return found


def _refuse_if_blank(source: Source) -> None:
    """An empty List is what kubectl prints where there is nothing. A blank file is what a failed command leaves."""
    if all(document is None for document in source.each_document(kubectl_scalar, later_wins=True)):
        raise InputError(f"{source.name}: holds no object; has the command that writes it failed?")


def _group(api_version: str) -> str:
    return api_version.rpartition("/")[0]


def _items_of(source: Source, scalars: Scalars) -> Iterator[tuple[int, Location, Any]]:
    for index, document in enumerate(source.each_document(scalars, later_wins=True)):
        try:
            for location, item in _flattened(document, ()):
                yield index, location, item
        except FieldError as error:
            raise source.blame(error, index) from None


def _flattened(document: Any, location: Location) -> Iterator[tuple[Location, Any]]:
    """What should be objects, each with its place. kubectl takes whatever has items for a list."""
    if isinstance(document, list):
        for index, item in enumerate(document):
            yield from _flattened(item, (*location, index))
    elif not isinstance(document, dict) or "items" not in document:
        if document is not None:
            yield location, document
    elif isinstance(document["items"], list) or str(document.get("kind")).endswith("List"):
        yield from _list_items(document, location)
    else:
        yield location, document


def _list_items(document: Obj, location: Location) -> Iterator[tuple[Location, Any]]:
    try:
        if "kind" not in document:
            raise RequiredError(("kind",), "this field is required; kubectl prints it last, so is the file cut short?")
        check(document, {"kind!": str, "items": list})
    except FieldError as error:
        raise error.under(*location) from None
    # The API server leaves the kind out of the items of a NodeList and the like.
    implied = {"apiVersion": document.get("apiVersion"), "kind": document["kind"].removesuffix("List") or None}
    for index, item in enumerate(document.get("items", ())):
        place = (*location, "items", index)
        if not isinstance(item, dict):
            yield place, item
        elif "items" in item:
            yield from _flattened(item, place)
        else:
            yield place, item if "kind" in item else implied | item
