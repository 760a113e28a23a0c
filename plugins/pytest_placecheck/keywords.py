"""Not reading the scenarios of the shipped suite that `-k` is sure to deselect. To read them all takes seconds."""

import re
from pathlib import Path

import pytest

from placecheck.model.registry import system_names
from placecheck_scenarios import SUITE


class Keywords:
    """pytest still decides what `-k` selects. Without `not`, it selects no test that has none of its words."""

    def __init__(self, words: list[str]) -> None:
        self._words = words

    @classmethod
    def of(cls, config: pytest.Config) -> "Keywords | None":
        """None if everything must be read: a report lists what was not run, and a user's hook may add keywords."""
        words = re.findall(r"[^\s()]+", config.getoption("keyword"))
        is_isolated = config.rootpath == SUITE
        if not words or "not" in words or not is_isolated or config.getoption("placecheck_report"):
            return None
        return cls([word.lower() for word in words if word not in ("and", "or")])

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        stem, is_scenario, _ = collection_path.name.partition(".scenario.")
        if not is_scenario or not collection_path.is_relative_to(SUITE):
            return None
        # The names of its folders and its file, its marker, and each id that it may have.
        ids = [f"[{stem}]", *(f"[{stem}.{system}]" for system in system_names())]
        names = " ".join([str(collection_path.relative_to(SUITE.parent)), "placecheck", *ids]).lower()
        return None if any(word in names for word in self._words) else True
