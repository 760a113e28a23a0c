"""A scenario's data as a file for people: a line for each node, manifest, step and expectation."""

from collections.abc import Iterator
from typing import Any

from placecheck.kube.objects import Obj
from placecheck.kube.writing import yaml_line

WIDTH = 120


def _lines(lead: str, value: Any, indent: int, *, spread: bool = False) -> Iterator[str]:
    """`lead` is a key with its colon, or a dash. What fits on its line stays there."""
    line = f"{' ' * indent}{lead} {yaml_line(value)}"
    if not isinstance(value, dict | list) or not value or (len(line) <= WIDTH and not spread):
        yield line
        return
    items = [(f"{yaml_line(key)}:", each) for key, each in value.items()] if isinstance(value, dict) else []
    inner = [
        line
        for own, each in items or [("-", each) for each in value]
        for line in _lines(own, each, indent + 2, spread=lead == "steps:")
    ]
    if lead == "-" and items:
        yield from (f"{' ' * indent}- {inner[0].lstrip()}", *inner[1:])
    else:
        yield from (f"{' ' * indent}{lead}", *inner)


def scenario_text(data: Obj) -> str:
    lines = (line for key, value in data.items() for line in _lines(f"{key}:", value, 0, spread=key != data["system"]))
    return "".join(f"{line}\n" for line in lines)
