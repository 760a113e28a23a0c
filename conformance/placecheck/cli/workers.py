"""Choosing how many workers a run on the local target gets, once it is known how many scenarios it has."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pytest

from placecheck.cli.machine import free_memory, usable_cores
from placecheck.judge.wording import plural

# Scenarios mostly wait for timers.
WORKERS_PER_CORE = 2.5
# The API server grows to its limit of 1 GiB. etcd, the schedulers and Python share the rest.
BYTES_PER_WORKER = 1.6 * 2**30
# A worker's control plane costs as much to start as so many scenarios do to run.
SCENARIOS_PER_WORKER = 6
# Each control plane takes several inotify instances, of which Linux gives a user 128.
MAX_WORKERS = 16
# With these options of pytest's, somebody is watching one process, or no test is run.
_OF_ONE_PROCESS = ("usepdb", "trace", "stepwise", "log_cli_level", "collectonly", "setuponly", "setupplan")


class Choice(NamedTuple):
    workers: int
    # What there is too little of for more.
    bound: str


def choose_workers(scenarios: int, cores: float, memory: int) -> Choice:
    choices = [
        Choice(scenarios // SCENARIOS_PER_WORKER, plural(scenarios, "scenario")),
        Choice(int(cores * WORKERS_PER_CORE), f"{cores:.3g} {'core' if cores == 1 else 'cores'}"),
        Choice(int(memory / BYTES_PER_WORKER), f"{memory / 2**30:.1f} GiB of free memory"),
        Choice(MAX_WORKERS, "one machine"),
    ]
    least = min(choices, key=lambda each: each.workers)
    return least._replace(workers=max(least.workers, 1))


def _is_left_to_us(config: pytest.Config, words: Mapping[str, Any]) -> bool:
    """Without xdist, its options are not there."""
    is_chosen = config.getoption("numprocesses", 0) is not None or config.getoption("tx", None)
    is_watched = config.getoption("capture", "no") == "no" or any(
        config.getoption(each, None) for each in _OF_ONE_PROCESS
    )
    is_debugged = words.get("own_manager") or words.get("leave_standing") or words.get("time_scale") == "off"
    return words["target"] == "local" and not (is_chosen or is_watched or is_debugged)


class WorkerChooser:
    """A plugin that ends a session after its collection, if the tests had better be run again with `workers`.

    xdist must know its number before anything is collected. In this way only a long run collects once more.
    """

    def __init__(self, words: Mapping[str, Any], suite: Path) -> None:
        self._words, self._suite = words, suite
        self.workers = 1

    def _may_run_anywhere(self, item: pytest.Item) -> bool:
        """A user's Python test may count on those before it."""
        return not isinstance(item, pytest.Function) or item.path.is_relative_to(self._suite)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool | None:
        config, items = session.config, session.items
        if (
            session.testsfailed
            or not _is_left_to_us(config, self._words)
            or not all(map(self._may_run_anywhere, items))
        ):
            return None
        choice = choose_workers(len(items) * int(self._words["repeat"] or 1), usable_cores(), free_memory())
        self.workers = min(choice.workers, len(items), config.getoption("maxprocesses") or MAX_WORKERS)
        if self.workers <= 1:
            return None
        if terminal := config.pluginmanager.get_plugin("terminalreporter"):
            terminal.write_line(f"placecheck: {self.workers} workers, for {choice.bound}; -n sets another number")
        # This session has judged nothing, and must neither say so nor write that into a report.
        for name in ("terminalreporter", "placecheck-run"):
            config.pluginmanager.unregister(name=name)
        return True


class WorkSharer:
    """A plugin that gives each worker one stretch of the scenarios, of which an idle worker takes over the rest.

    Those with the same gates thus stay together. xdist's default would leave one worker alone with the long ones.
    """

    @pytest.hookimpl(optionalhook=True, tryfirst=True)
    def pytest_xdist_make_scheduler(self, config: pytest.Config, log: Any) -> Any:
        from xdist.scheduler import WorkStealingScheduling

        is_chosen = config.known_args_namespace.dist != "no" or config.known_args_namespace.distload
        return None if is_chosen else WorkStealingScheduling(config, log)
