"""Changing single fields in the text of a YAML file. Every other character stays where it is."""

import re
from typing import Any

import yaml

from placecheck.errors import InputError, Location
from placecheck.kube.writing import yaml_line


def _end(node: Any, text: str) -> int:
    """Where a value's last character is. A block's own end lies after the comments that follow it."""
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        last = node.value[-1]
        return _end(last[1] if isinstance(node, yaml.MappingNode) else last, text)
    return len(text[: node.end_mark.index].rstrip())


def _line_end(text: str, position: int) -> int:
    found = re.compile(r"\r?\n").search(text, position)
    return found.start() if found else len(text)


class Splicer:
    def __init__(self, text: str, document: int) -> None:
        self.text, self._document = text, document
        self._newline = "\r\n" if "\r\n" in text else "\n"

    def _mapping(self, location: Location) -> Any:
        try:
            # The loader in C counts positions in another way.
            node = list(yaml.compose_all(self.text, Loader=yaml.SafeLoader))[self._document]
            for part in location:
                node = node.value[part] if isinstance(part, int) else node.value[self._index(node, part)][1]
        except (yaml.YAMLError, ValueError):
            raise InputError("this is written with an alias or a merge key; spell it out") from None
        return node

    @staticmethod
    def _index(mapping: Any, name: str | int) -> int:
        return [key.value for key, _ in mapping.value].index(name)

    def change(self, location: Location, old: dict[str, Any], new: dict[str, Any]) -> None:
        """Make the mapping at this location, which holds `old`, hold `new`. That must not be empty."""
        for name, value in new.items():
            if name not in old:
                self._add(location, name, value)
            elif isinstance(value, dict) and isinstance(old[name], dict) and value != old[name]:
                self.change((*location, name), old[name], value)
            elif value != old[name]:
                self._replace(location, name, value)
        for name in [name for name in old if name not in new]:
            self._remove(location, name)

    def _entry(self, location: Location, name: str) -> tuple[Any, int]:
        self._mapping((*location, name))
        mapping = self._mapping(location)
        return mapping, self._index(mapping, name)

    def _add(self, location: Location, name: str, value: Any) -> None:
        mapping = self._mapping(location)
        key, last = mapping.value[-1]
        end, entry = _end(last, self.text), yaml_line({name: value})[1:-1]
        if mapping.flow_style:
            self._put(end, end, f", {entry}")
            return
        lines = [entry]
        if len(location) == 2 and isinstance(value, dict):
            # A step's new field has a line for each of its entries.
            lines = [f"{name}:", *(f"  {yaml_line({inner: each})[1:-1]}" for inner, each in value.items())]
        end = _line_end(self.text, end)
        self._put(end, end, "".join(f"{self._newline}{' ' * key.start_mark.column}{line}" for line in lines))

    def _replace(self, location: Location, name: str, value: Any) -> None:
        mapping, index = self._entry(location, name)
        key, old = mapping.value[index]
        if isinstance(old, yaml.CollectionNode) and not old.flow_style:
            self._put(key.end_mark.index, _end(old, self.text), f": {yaml_line(value)}")
        else:
            self._put(old.start_mark.index, _end(old, self.text), yaml_line(value))

    def _remove(self, location: Location, name: str) -> None:
        mapping, index = self._entry(location, name)
        key, value = mapping.value[index]
        start, end = key.start_mark.index, _end(value, self.text)
        line_start, line_end = self.text.rfind("\n", 0, start) + 1, _line_end(self.text, end)
        if not mapping.flow_style and not self.text[line_start:start].strip():
            if comment := self.text[end:line_end].strip():
                self._put(start, line_end, comment)
            else:
                self._put(line_start - len(self._newline), line_end, "")
        elif index + 1 < len(mapping.value):
            self._put(start, mapping.value[index + 1][0].start_mark.index, "")
        else:
            self._put(_end(mapping.value[index - 1][1], self.text), end, "")

    def _put(self, start: int, end: int, new: str) -> None:
        if re.search(r"\s#.*\n", self.text[start:end]):
            line = self.text.count("\n", 0, start) + 1
            raise InputError(f"a comment within the value at line {line} would be lost; move it")
        self.text = self.text[:start] + new + self.text[end:]
