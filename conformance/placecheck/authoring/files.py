"""Finding scenario files, and starting a new one."""

import os
from collections.abc import Sequence
from pathlib import Path

from placecheck.errors import InputError, unknown
from placecheck.files import Output
from placecheck.formats import STARTER
from placecheck.judge.known_issues import shipped_files
from placecheck.model.registry import system_named
from placecheck_scenarios import SUFFIX, SUFFIXES, SUITE

SCHEMA_FILE = "placecheck.schema.json"
# One of these marks a virtual environment, which holds the shipped suite.
_VENV_MARKS = ("pyvenv.cfg", "conda-meta/history")


def scenarios_in(directory: str) -> list[Path]:
    """At any depth. Like `placecheck run`, it keeps out of virtual environments."""
    found = []
    for folder, inner, names in os.walk(directory):
        inner[:] = [
            name for name in inner if not any(os.path.lexists(Path(folder, name, mark)) for mark in _VENV_MARKS)
        ]
        found += [Path(folder, name) for name in names if name.endswith(SUFFIXES)]
    return sorted(found)


def scenario_files(paths: Sequence[str]) -> list[Path]:
    """Those that are named, and those in the named directories. Without a path, the shipped ones."""
    files: dict[str, Path] = {}
    for path in paths or [str(SUITE)]:
        found = scenarios_in(path) if os.path.isdir(path) else [Path(path)]  # noqa: PTH112 - Path.is_dir may raise.
        if not found:
            raise InputError(f"{path}: there is no *{SUFFIX} in this directory")
        files |= {str(file.absolute()): file for file in found}
    return list(files.values())


def one_scenario(name: str) -> tuple[Path, str | None]:
    """A file, or the id of a shipped scenario. That of a portable one may end with its system, which is returned."""
    if os.path.lexists(name) or os.sep in name or name.endswith((".yaml", ".yml")) or name == "-":
        return Path(name), None
    shipped, (stem, _, system) = shipped_files(), name.rpartition(".")
    if name not in shipped and stem not in shipped:
        raise InputError(unknown("file or shipped scenario", name, shipped))
    return (shipped[name], None) if name in shipped else (shipped[stem], system)


def start_scenario(name: str, system: str) -> Path:
    """Write a small scenario that passes. A system without a starter of its own gets the plainest."""
    text = (system_named(system).starter or Path(__file__).with_name("starter.yaml")).read_text(encoding="utf-8")
    stem = name.removesuffix(".yaml").removesuffix(".yml").removesuffix(".scenario")
    path = Path(f"{stem}{SUFFIX}")
    if not path.name.removesuffix(SUFFIX).strip(".") or not name.isprintable():
        raise InputError(f"{name!r} cannot name a scenario; try one such as rack-is-kept")
    output = Output(path, STARTER)
    output.check()
    output.write((_schema_line(path.parent.resolve()) + text.replace("SYSTEM", system)).encode())
    return path


def _schema_line(folder: Path) -> str:
    """Points an editor to the nearest schema in or above the folder, if there is one."""
    for depth, each in enumerate((folder, *folder.parents)):
        if (each / SCHEMA_FILE).is_file():
            return f"# yaml-language-server: $schema={'../' * depth or './'}{SCHEMA_FILE}\n"
    return ""
