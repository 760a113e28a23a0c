"""Not reading the scenarios of the shipped suite that `-k` is sure to deselect. To read them all takes seconds."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import pytest

from placecheck.model.registry import system_names
from placecheck_scenarios import SUFFIXES, SUITE


def _files_that_may_match(words: Sequence[str]) -> Iterator[Path]:
    """The keywords of a Python test are not known before it is imported."""
    endings = ["", *(f".{system}" for system in system_names())]
    for folder, inner, files in os.walk(SUITE):
        inner[:] = [name for name in inner if name not in ("traces", "__pycache__")]
        folders = folder.removeprefix(str(SUITE.parent))
        for file in files:
            # Its folders, its name, its marker, and each id that it may have.
            ids = (f"[{file.rpartition('.scenario.')[0]}{ending}]" for ending in endings)
            keywords = " ".join([folders, file, "placecheck", *ids]).lower()
            if not file.endswith(SUFFIXES) or any(word in keywords for word in words):
                yield Path(folder, file)


class Keywords:
    """pytest still decides what `-k` selects. Without `not`, it selects no test that has none of its words."""

    def __init__(self, words: Sequence[str]) -> None:
        self._wanted = {path for file in _files_that_may_match(words) for path in (file, *file.parents)}

    @classmethod
    def of(cls, config: pytest.Config) -> "Keywords | None":
        """None if everything must be read: a report lists what was not run, and a user's hook may add keywords."""
        words = re.findall(r"[^\s()]+", config.getoption("keyword"))
        is_isolated = config.rootpath == SUITE
        if not words or "not" in words or not is_isolated or config.getoption("placecheck_report"):
            return None
        return cls([word.lower() for word in words if word not in ("and", "or")])

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        return True if collection_path not in self._wanted and collection_path.is_relative_to(SUITE) else None
