"""YAML from libyaml's events. That is quicker than a loader, and leaves scalars, keys, lines and limits to us."""

import json
from collections.abc import Callable, Iterator
from itertools import islice
from types import SimpleNamespace
from typing import Any, TextIO

import yaml
from yaml import AliasEvent, MappingEndEvent, MappingStartEvent, ScalarEvent, SequenceEndEvent, SequenceStartEvent

from placecheck.errors import Location, described
from placecheck.kube.scalars import Scalars, kubectl_scalar

# That of the JSON parser, too. Kueue's own CRDs nest about 35 deep.
MAX_DEPTH = 200
# etcd holds 1.5 MiB for a whole object.
MAX_VALUE_LENGTH = 2**24
# Aliases may add this many characters, and this many more for each one before them. A bomb adds billions.
MAX_ALIASED = 2**23
MAX_ALIASED_RATIO = 50

_LOADER: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_TYPED = {f"tag:yaml.org,2002:{name}" for name in ("int", "float", "bool", "null")}
# Where the next value goes, unless it goes under a key.
_AS_DOCUMENT, _AS_ITEM, _AS_KEY, _AS_MERGE = (object() for _ in range(4))


class LineError(Exception):
    def __init__(self, line: int, problem: str) -> None:
        self.line, self.problem = line, problem


class _Memo(dict[str, Any]):
    """Works out each spelling once. Equal texts then share their memory, too."""

    def __init__(self, read: Scalars) -> None:
        self._read = read

    def __missing__(self, text: str) -> Any:
        if len(self) > 50_000:
            self.clear()
        value = self[text] = self._read(text)
        return value


def _kubectl_key(text: str) -> str:
    value = kubectl_scalar(text)
    return text if value is None or value is text else json.dumps(value)


class _Anchors:
    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        self._added = 0
        self._measured: dict[int, tuple[Any, int, int]] = {}

    def _measure(self, value: Any) -> tuple[int, int]:
        """About how long it is when written out, and how deep."""
        if type(value) not in (dict, list):
            return 4 + len(str(value)), 0
        if id(value) not in self._measured:
            children = [*value, *value.values()] if type(value) is dict else value
            parts = [self._measure(child) for child in children]
            depth = 1 + max((depth for _, depth in parts), default=0)
            self._measured[id(value)] = value, 4 + sum(size for size, _ in parts), depth
        return self._measured[id(value)][1:]

    def follow(self, alias: Any, depth: int) -> Any:
        if alias.anchor not in self.values:
            # It is not named, as it may well be a password that lacks its quotes.
            raise _wrong(alias, "an alias has no anchor before it; put text that starts with * in quotes")
        size, own_depth = self._measure(self.values[alias.anchor])
        self._added += size
        if self._added > MAX_ALIASED + MAX_ALIASED_RATIO * alias.start_mark.index:
            raise _wrong(alias, f"aliases add more than the limit of {MAX_ALIASED_RATIO} times the text before them")
        if depth + own_depth > MAX_DEPTH:
            raise _wrong(alias, f"nested deeper than the limit of {MAX_DEPTH}")
        return self.values[alias.anchor]


def _wrong(event: Any, problem: str) -> LineError:
    return LineError(event.start_mark.line + 1 if event else 1, problem)


def _events(stream: TextIO, latest: Callable[[], Any]) -> Iterator[Any]:
    """The parser holds all of a value before it tells of it, so it is not fed for long without a new event."""
    seen, length = None, 0

    def read(size: int) -> str:
        nonlocal seen, length
        seen, length = latest(), length + size if seen is latest() else 0
        if length > MAX_VALUE_LENGTH:
            raise _wrong(seen, f"one value or comment is longer than the limit of {MAX_VALUE_LENGTH >> 20} MiB")
        return stream.read(size)

    return iter(_LOADER(SimpleNamespace(read=read)).get_event, None)


def _merged(own: dict[str, Any], merges: list[tuple[int, Any]], in_order: bool) -> dict[str, Any]:
    """Each merge comes with the number of keys before it. By the standard a mapping's own keys win, but kubectl lets
    a merge overwrite whatever stands before it."""
    result: dict[str, Any] = {}
    pairs, taken = iter(own.items()), 0
    for position, bases in merges:
        if in_order:
            result.update(islice(pairs, position - taken))
            taken = position
        for base in reversed(bases):
            result |= base
    result.update(pairs)
    return result


def documents(stream: TextIO, scalars: Scalars, *, later_wins: bool = False) -> Iterator[Any]:
    """This is one long loop because it runs for every value of a dump, and a call would add a third to its time."""
    by_kubectl = scalars is kubectl_scalar
    values, texts, anchors = _Memo(scalars), _Memo(str), _Anchors()
    keys = _Memo(lambda text: _AS_MERGE if text == "<<" else _kubectl_key(text) if by_kubectl else text)
    # The mapping or list that is being filled, and those around it.
    inner: Any = None
    slot: Any = _AS_DOCUMENT
    merges: Any = None
    outer: list[tuple[Any, Any, Any, str | None]] = []
    event: Any = None
    for event in _events(stream, lambda: event):  # noqa: B023 - the parser's reader looks at the latest.
        kind = type(event)
        if kind is ScalarEvent:
            if event.style or event.tag:
                value = (values if event.tag in _TYPED and slot is not _AS_KEY else texts)[event.value]
            else:
                value = (keys if slot is _AS_KEY else values)[event.value]
            if event.anchor:
                anchors.values[event.anchor] = event.value if value is _AS_MERGE else value
        elif kind is MappingStartEvent or kind is SequenceStartEvent:
            if slot is _AS_KEY:
                raise _wrong(
                    event, "a key must be text; is this an unrendered template? Render it, as with `helm template`"
                )
            outer.append((inner, slot, merges, event.anchor))
            if len(outer) > MAX_DEPTH:
                raise _wrong(event, f"nested deeper than the limit of {MAX_DEPTH}")
            inner, slot, merges = ({}, _AS_KEY, None) if kind is MappingStartEvent else ([], _AS_ITEM, None)
            continue
        elif kind is MappingEndEvent or kind is SequenceEndEvent:
            value = _merged(inner, merges, by_kubectl) if merges else inner
            inner, slot, merges, anchor = outer.pop()
            if anchor:
                anchors.values[anchor] = value
        elif kind is AliasEvent:
            value = anchors.follow(event, len(outer))
            if slot is _AS_KEY and type(value) is not str:
                raise _wrong(event, f"a key must be text, not {described(value)}")
        else:
            anchors.values.clear()
            continue

        if slot is _AS_KEY:
            if value in inner:
                if not later_wins:
                    raise _wrong(event, f"the key {described(value)} appears twice")
                if value == "kind" and len(outer) == 1:
                    # kubectl would take the two objects for one, and lose the first.
                    raise _wrong(event, "the key 'kind' appears twice; is a line of --- missing between two objects?")
                if merges:
                    inner, merges = _merged(inner, merges, by_kubectl), None
            slot = value
        elif type(slot) is str:
            inner[slot] = value
            slot = _AS_KEY
        elif slot is _AS_ITEM:
            inner.append(value)
        elif slot is _AS_MERGE:
            bases = value if type(value) is list else [value]
            if any(type(base) is not dict for base in bases):
                raise _wrong(event, "'<<' takes a mapping or a list of mappings")
            merges, slot = merges or [], _AS_KEY
            merges.append((len(inner), bases))
        else:
            yield value


def _skip(events: Iterator[Any], first: Any) -> None:
    """Pass over the value that starts with `first`."""
    depth = int(isinstance(first, yaml.CollectionStartEvent))
    while depth:
        kind = type(next(events))
        if kind is not ScalarEvent and kind is not AliasEvent:
            depth += 1 if kind is MappingStartEvent or kind is SequenceStartEvent else -1


def _child(events: Iterator[Any], parent: Any, part: str | int) -> tuple[Any, Any] | None:
    """The events at which a field or item, and its value, start."""
    if isinstance(parent, yaml.CollectionStartEvent):
        for index, start in enumerate(events):
            if isinstance(start, yaml.CollectionEndEvent):
                break
            is_item = type(parent) is SequenceStartEvent
            value = start if is_item else next(events)
            if index == part if is_item else getattr(start, "value", None) == str(part):
                return start, value
            _skip(events, value)
    return None


def line_of(reopen: Callable[[], TextIO], document: int, location: Location) -> int:
    """The line of a field, or of the nearest thing around it that exists. Nothing is built, whatever the size."""

    def from_start() -> Iterator[Any]:
        events = iter(_LOADER(reopen()).get_event, None)
        next(islice((each for each in events if type(each) is yaml.DocumentStartEvent), document, None))
        return events

    events = from_start()
    start = value = next(events)
    for part in location:
        if type(value) is AliasEvent:
            alias, events = value, from_start()
            value = next(each for each in events if getattr(each, "anchor", None) == alias.anchor)
        if not (found := _child(events, value, part)):
            break
        start, value = found
    return int(start.start_mark.line) + 1
