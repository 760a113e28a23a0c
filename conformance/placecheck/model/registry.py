"""Systems and targets are found through entry points, so a package can add its own."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from typing import Any, Literal

from placecheck.errors import InputError, unknown
from placecheck.model.options import Options
from placecheck.model.protocols import System, Target

# The members of a System that add to the scenario language.
Part = Literal["verbs", "expectations", "shorthand"]


@cache
def _entries(what: str) -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group=f"placecheck.{what}s")}


def _entry(what: str, name: str) -> EntryPoint:
    if name not in _entries(what):
        raise InputError(unknown(what, name, _entries(what)))
    return _entries(what)[name]


def system_names() -> list[str]:
    return sorted(_entries("system"))


def _check(system: object, name: str) -> None:
    if not isinstance(system, System):
        raise TypeError("it is not an instance of System")
    if system.name != name:
        raise TypeError(f"it is named {system.name!r}")
    if not system.releases:
        raise TypeError("it lists no release")
    for part in filter(None, (system.capture, system.strategies)):
        if not find_spec(part.partition(":")[0]):
            raise TypeError(f"it names {part}, which is in no module")


@cache
def system_named(name: str) -> System:
    """The System that the entry point of this name holds. One that is amiss is refused here, and not at its use."""
    entry = _entry("system", name)
    try:
        system: System = entry.load()
        _check(system, name)
    except (AttributeError, ImportError, TypeError) as error:
        raise InputError(f"the system {name} cannot be loaded from {entry.value}: {error}") from error
    return system


def all_systems() -> list[System]:
    return [system_named(name) for name in system_names()]


def of_all_systems(part: Part) -> dict[str, Any]:
    """The words that any installed system adds."""
    return {name: word for system in all_systems() for name, word in getattr(system, part).items()}


def new_target(options: Options) -> Target:
    target: Target = _entry("target", options.target).load()(options)
    return target
