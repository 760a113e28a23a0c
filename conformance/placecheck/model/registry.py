"""Systems and targets are found through entry points, so a package can add its own."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from placecheck.errors import InputError, unknown
from placecheck.model.options import Options
from placecheck.model.protocols import System, Target


@cache
def _entries(what: str) -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group=f"placecheck.{what}s")}


def _entry(what: str, name: str) -> EntryPoint:
    if name not in _entries(what):
        raise InputError(unknown(what, name, _entries(what)))
    return _entries(what)[name]


def system_names() -> list[str]:
    return sorted(_entries("system"))


@cache
def system_named(name: str) -> System:
    system: System = _entry("system", name).load()()
    return system


def new_target(options: Options) -> Target:
    target: Target = _entry("target", options.target).load()(options)
    return target
