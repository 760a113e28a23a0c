"""The notation of the table, and the two questions that are asked of it: what has no row, and what is refused.

A row is a shape of `kube/shapes.py` with a standing. Wherever a shape has a field, another row may stand. A field
that is a bare shape has the standing of the row around it.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any, NamedTuple

from placecheck.errors import Location
from placecheck.kube.shapes import Shape

V1BETA1, V1BETA2 = "v1beta1", "v1beta2"


class Standing(Enum):
    MODELLED = "modelled"
    HARMLESS = "harmless"
    REFUSED = "refused"


@dataclass(frozen=True)
class Row:
    standing: Standing
    # What a value is checked against when it is read.
    shape: Shape
    # The rows of its fields, or of its items' fields. Without any, the table does not look into a value.
    parts: Mapping[str, "Row"] = field(default_factory=dict)
    # Why it is harmless, or what a refusal calls it.
    words: str = ""
    # The one API version that has it.
    only: str | None = None
    # It is refused only with such a value, and only while this gate is on. Otherwise it is harmless.
    when: Callable[[Any], bool] = lambda value: True
    gate: str | None = None

    def of(self, version: str) -> "Row":
        """The same, for a field that only this API version has."""
        return replace(self, only=version)

    def checked_as(self, shape: Shape) -> "Row":
        """The same, for a value that is checked otherwise than its rows say."""
        return replace(self, shape=shape)


def _row(standing: Standing, written: Shape, words: str) -> Row:
    is_list = isinstance(written, list)
    fields = written[0] if is_list else written
    if not isinstance(fields, dict) or "*" in fields:
        return Row(standing, written, words=words)
    rows = {name: each if isinstance(each, Row) else _row(standing, each, words) for name, each in fields.items()}
    shape = {name: row.shape for name, row in rows.items()}
    parts = {name.removesuffix("!"): row for name, row in rows.items()}
    return Row(standing, [shape] if is_list else shape, parts, words)


def modelled(shape: Shape = str) -> Row:
    """The reference follows it."""
    return _row(Standing.MODELLED, shape, "")


def harmless(why: str, shape: Shape = str) -> Row:
    """No value of it changes who is admitted, or where."""
    return _row(Standing.HARMLESS, shape, why)


def refused(
    what: str, shape: Shape = str, *, when: Callable[[Any], bool] = lambda value: True, gate: str | None = None
) -> Row:
    """It can change an answer in a way that the reference does not follow. `what` completes "does not model ..."."""
    return replace(_row(Standing.REFUSED, shape, what), when=when, gate=gate)


class Found(NamedTuple):
    location: Location
    # None for a field that has none.
    row: Row | None


def _fields(value: Any, location: Location) -> Iterator[tuple[Location, str, Any]]:
    """The fields that are set in a mapping, or in the mappings of a list, each after the place of its mapping."""
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from _fields(item, (*location, index))
    elif isinstance(value, dict):
        yield from ((location, name, inner) for name, inner in value.items() if inner is not None)


def strays(value: Any, row: Row, version: str, location: Location = ()) -> Iterator[Found]:
    """The fields of a value that have no row, or whose row is of the other API version."""
    for around, name, inner in _fields(value, location):
        part = row.parts.get(name)
        if part is None or part.only not in (None, version):
            yield Found((*around, name), part)
        elif part.parts:
            yield from strays(inner, part, version, (*around, name))


def refusals(value: Any, row: Row, is_on: Callable[[str], bool]) -> Iterator[str]:
    """In words, what a value sets that the reference refuses. `is_on` tells of a gate."""
    if row.standing is Standing.REFUSED:
        if row.when(value) and (row.gate is None or is_on(row.gate)):
            yield row.words
    elif row.standing is Standing.MODELLED and row.parts:
        for _, name, inner in _fields(value, ()):
            if name in row.parts:
                yield from refusals(inner, row.parts[name], is_on)
