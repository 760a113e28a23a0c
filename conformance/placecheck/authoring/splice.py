"""Changing single fields in the text of a YAML file. Every other character stays where it is."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import yaml

from placecheck.errors import InputError, Location
from placecheck.kube.writing import yaml_line

ANCHORED = "a step or its heuristic is written with an anchor or an alias; spell it out"
_ALIASED = "this is written with an alias or a merge key; spell it out"


class _Edit(NamedTuple):
    """What replaces a stretch of the original text."""

    start: int
    end: int
    new: str


def _end(node: Any, text: str) -> int:
    """Where a value's last character is. A block's own end lies after the comments that follow it."""
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        last = node.value[-1]
        return _end(last[1] if isinstance(node, yaml.MappingNode) else last, text)
    end: int = node.end_mark.index
    while end and text[end - 1].isspace():
        end -= 1
    return end


def _line_end(text: str, position: int) -> int:
    found = re.compile(r"\r?\n").search(text, position)
    return found.start() if found else len(text)


def _entry(name: str, value: Any) -> str:
    return yaml_line({name: value})[1:-1]


def _positions(mapping: Any, names: Iterable[str | int]) -> dict[str | int, int]:
    """Which entry of the mapping each of these is."""
    if not isinstance(mapping, yaml.MappingNode):
        raise InputError(_ALIASED)
    written = {key.value: index for index, (key, _) in enumerate(mapping.value)}
    try:
        return {name: written[name] for name in names}
    except KeyError:
        raise InputError(_ALIASED) from None


class Splicer:
    """The text is parsed once. All edits refer to it as it was, and are made together in the end."""

    def __init__(self, text: str, document: int) -> None:
        self._text, self._newline = text, "\r\n" if "\r\n" in text else "\n"
        self._edits: list[_Edit] = []
        try:
            # The loader in C counts positions in another way.
            self._root = list(yaml.compose_all(text, Loader=yaml.SafeLoader))[document]
        except yaml.YAMLError:
            raise InputError(_ALIASED) from None

    def change(self, location: Location, old: dict[str, Any], new: dict[str, Any]) -> None:
        """Make the mapping at this location, which holds `old`, hold `new`. That must not be empty."""
        node = self._root
        for part in location:
            node = node.value[part] if isinstance(part, int) else node.value[_positions(node, [part])[part]][1]
        self._change(node, old, new, spread=True)

    def spliced(self) -> str:
        """The text with all changes."""
        pieces, position = [], 0
        # Of two additions at one place, that to the inner mapping was made first, and stays first.
        for edit in sorted(self._edits, key=lambda edit: (edit.start, edit.end)):
            if edit.start < position:
                raise InputError(ANCHORED)
            pieces += [self._text[position : edit.start], edit.new]
            position = edit.end
        return "".join([*pieces, self._text[position:]])

    def _change(self, mapping: Any, old: dict[str, Any], new: dict[str, Any], *, spread: bool = False) -> None:
        """With `spread`, a new field of a block has a line for each of its entries."""
        differing = _positions(mapping, (name for name in old if name not in new or new[name] != old[name]))
        for name, value in ((name, value) for name, value in new.items() if name in differing):
            key, written = mapping.value[differing[name]]
            if isinstance(value, dict) and isinstance(old[name], dict):
                self._change(written, old[name], value)
            else:
                self._replace(key, written, value)
        added = {name: value for name, value in new.items() if name not in old}
        removed = {index for name, index in differing.items() if name not in new}
        if mapping.flow_style:
            self._change_flow(mapping.value, added, removed)
        else:
            self._change_block(mapping.value, added, removed, spread=spread)

    def _replace(self, key: Any, old: Any, value: Any) -> None:
        if isinstance(old, yaml.CollectionNode) and not old.flow_style:
            self._put(key.end_mark.index, _end(old, self._text), f": {yaml_line(value)}")
        else:
            self._put(old.start_mark.index, _end(old, self._text), yaml_line(value))

    def _change_flow(self, entries: Sequence[Any], added: dict[str, Any], removed: set[int]) -> None:
        """Entries are taken out with the comma after them, but the last ones with that before them."""
        end = _end(entries[-1][1], self._text)
        starts = [*(key.start_mark.index for key, _ in entries), end]
        last_kept = max(set(range(len(entries))) - removed, default=-1)
        for index in removed:
            if added or index < last_kept:
                self._put(starts[index], starts[index + 1], "")
            else:
                self._put(_end(entries[index - 1][1], self._text), _end(entries[index][1], self._text), "")
        if added:
            comma = "" if len(entries) - 1 in removed else ", "
            self._put(end, end, comma + ", ".join(_entry(name, value) for name, value in added.items()))

    def _change_block(self, entries: Sequence[Any], added: dict[str, Any], removed: set[int], *, spread: bool) -> None:
        for index in removed:
            self._remove_line(entries, index)
        lines = []
        for name, value in added.items():
            if spread and isinstance(value, dict):
                lines += [f"{name}:", *(f"  {_entry(inner, each)}" for inner, each in value.items())]
            else:
                lines.append(_entry(name, value))
        if lines:
            key, last = entries[-1]
            end = _line_end(self._text, _end(last, self._text))
            self._put(end, end, "".join(f"{self._newline}{' ' * key.start_mark.column}{line}" for line in lines))

    def _remove_line(self, entries: Sequence[Any], index: int) -> None:
        """A comment after the entry stays, and so does a dash before it."""
        (key, value), text = entries[index], self._text
        start, end = key.start_mark.index, _end(value, text)
        line_start, line_end = text.rfind("\n", 0, start) + 1, _line_end(text, end)
        if not text[line_start:start].strip():
            if comment := text[end:line_end].strip():
                self._put(start, line_end, comment)
            else:
                self._put(line_start - len(self._newline), line_end, "")
        elif index + 1 < len(entries):
            self._put(start, entries[index + 1][0].start_mark.index, "")
        else:
            self._put(_end(entries[index - 1][1], text), end, "")

    def _put(self, start: int, end: int, new: str) -> None:
        if end < start:
            # An alias has the place of its anchor.
            raise InputError(ANCHORED)
        if re.search(r"\s#.*\n", self._text[start:end]):
            line = self._text.count("\n", 0, start) + 1
            raise InputError(f"a comment within the value at line {line} would be lost; move it")
        self._edits.append(_Edit(start, end, new))
