"""With more workers than cores, one starts its control plane alone, so that the first verdict comes soon."""

import tempfile
import time
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

# The others wait no longer, in seconds.
LIMIT = 10.0
_FOLDER = "placecheck_head_start"


class HeadStart:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._scratch: tempfile.TemporaryDirectory[str] | None = None
        # In a worker, until it has run a scenario.
        self._folder: str | None = getattr(config, "workerinput", {}).get(_FOLDER)

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        if self._scratch is None:
            self._scratch = tempfile.TemporaryDirectory(prefix="placecheck-")
            self._config.add_cleanup(self._scratch.cleanup)
        node.workerinput[_FOLDER] = self._scratch.name

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, object, object]:
        # A worker on another machine has no such folder, and no need to wait.
        if not self._folder or not item.get_closest_marker("placecheck") or not Path(self._folder).is_dir():
            return (yield)
        folder, self._folder = Path(self._folder), None
        try:
            (folder / "first").mkdir()
        except FileExistsError:
            deadline = time.monotonic() + LIMIT
            while not (folder / "done").exists() and time.monotonic() < deadline:
                time.sleep(0.05)
        try:
            return (yield)
        finally:
            (folder / "done").touch()
