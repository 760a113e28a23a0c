"""What the table says of some objects, in words."""

from collections.abc import Callable, Iterable, Iterator

from placecheck.errors import dotted, nearest, shown
from placecheck.kube.objects import Obj, Objects, key_of
from placecheck.systems.kueue.fields import KIND_ROWS
from placecheck.systems.kueue.fields.marks import MARKS, marks_in
from placecheck.systems.kueue.fields.rows import Found, Row, refusals, strays

# As alike as `cohort` and `cohortName`, or as `priorityClassName` and `priorityClassRef`.
_RENAMED = 0.7


def _hint(found: Found, kind: Row, version: str) -> str:
    """Where else the field is, and what it may be called here."""
    *path, name = (part for part in found.location if isinstance(part, str))
    for part in path:
        kind = kind.parts[part]
    meant = nearest(name, (own for own, row in kind.parts.items() if row.only in (None, version)), _RENAMED)
    hints = [f"only {found.row.only} has it"] if found.row else []
    if meant:
        hints.append(f"did you mean {meant}?")
    return f" ({'; '.join(hints)})" if hints else ""


def _described(objects: Iterable[Obj], is_wanted: Callable[[Found], bool]) -> list[str]:
    """Each field is named once, with the first object that has it."""
    first: dict[tuple[str, ...], str] = {}
    for obj in (obj for obj in objects if obj["kind"] in KIND_ROWS):
        rows, version = KIND_ROWS[obj["kind"]], obj["apiVersion"].rpartition("/")[2]
        for found in filter(is_wanted, strays(obj, rows, version)):
            field = (obj["kind"], *(part for part in found.location if isinstance(part, str)))
            if field not in first:
                first[field] = f"the field {dotted(found.location)} of {key_of(obj)}{_hint(found, rows, version)}"
    return list(first.values())


def stray_fields(objects: Iterable[Obj]) -> list[str]:
    """The fields that are in no row of their kind and API version."""
    return _described(objects, lambda found: True)


def unknown_fields(objects: Objects) -> list[str]:
    """The fields that are in no row of either API version, as in a dump of a later Kueue."""
    return _described((obj for kind in KIND_ROWS for obj in objects.of(kind)), lambda found: found.row is None)


def stray_marks(objects: Iterable[Obj]) -> list[str]:
    """The labels and annotations in Kueue's name that are in no row."""
    found = {name for obj in objects for name in marks_in(obj)}
    return [f"annotation or label {shown(name)}" for name in sorted(found - MARKS.parts.keys())]


def refused_marks(objects: Iterable[Obj], is_on: Callable[[str], bool]) -> Iterator[str]:
    found = {name for obj in objects for name in marks_in(obj)}
    return refusals(dict.fromkeys(sorted(found), ""), MARKS, is_on)


def refused_fields(obj: Obj, is_on: Callable[[str], bool]) -> Iterator[str]:
    if obj["kind"] in KIND_ROWS:
        yield from (f"{what} ({key_of(obj)})" for what in refusals(obj, KIND_ROWS[obj["kind"]], is_on))
