"""Scenarios in the folders that pytest passes over by default, such as `build`. A gate must not pass without them."""

from pathlib import Path

import pytest

from placecheck_scenarios import SUFFIXES

# pytest's default for `norecursedirs`. A project that states its own has chosen what to leave out.
_PASSED_OVER = ("*.egg", ".*", "_darcs", "build", "CVS", "dist", "node_modules", "venv", "{arch}")


class Folders:
    """Of such a folder, only the scenario files are collected. pytest still leaves virtual environments out."""

    def __init__(self, config: pytest.Config) -> None:
        patterns = config.getini("norecursedirs")
        self._patterns = _PASSED_OVER if set(patterns) == set(_PASSED_OVER) else ()
        self._entered: set[Path] = set()
        if self._patterns:
            patterns.clear()

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        within = not self._entered.isdisjoint(collection_path.parents)
        if not collection_path.is_dir():
            return True if within and not collection_path.name.endswith(SUFFIXES) else None
        if not within and not any(map(collection_path.match, self._patterns)):
            return None
        self._entered.add(collection_path)
        has_scenarios = any(each.name.endswith(SUFFIXES) for each in collection_path.rglob("*.scenario.*"))
        return None if has_scenarios else True
