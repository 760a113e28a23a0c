"""Which scenarios were collected, and which of them were not run. Only a run with a report keeps count."""

from typing import Any

import pytest

from placecheck.kube.objects import Obj
from placecheck.report.results import digest_of, fingerprint, plan_as_json


class Census:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        # By test: its `fingerprint`, and the `entry` that stands for it if it is not run. None until all are collected.
        self._collected: dict[str, Obj] | None = None
        self._found: dict[str, Obj] = {}
        self._ran: set[str] = set()

    def suite(self) -> Obj:
        if self._collected is None:
            return {}
        digest = digest_of(each["fingerprint"] for each in self._collected.values())
        return {"suite": {"digest": digest, "tests": len(self._collected)}}

    def not_run(self) -> list[Obj]:
        collected = self._collected or {}
        return [{"test": test, **each["entry"]} for test, each in collected.items() if test not in self._ran]

    def _note_unknown(self, test: str) -> None:
        self._found[test] = {"fingerprint": test, "entry": {"scenario": test}}

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        """This comes before -k, -m and --shard deselect anything. A Python test shows its scenario only as it runs."""
        if "placecheck" in getattr(item, "fixturenames", ()):
            self._note_unknown(item.nodeid)
        elif item.get_closest_marker("placecheck") and (plan := getattr(item, "plan", None)):
            self._found[item.nodeid] = {"fingerprint": fingerprint(plan), "entry": plan_as_json(plan)}

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self._note_unknown(report.nodeid)

    def pytest_collection_modifyitems(self) -> None:
        self._collected = self._found
        if hasattr(self._config, "workeroutput"):
            self._config.workeroutput["placecheck_collected"] = self._found

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        """Under xdist only the workers collect, and all of them the same."""
        self._collected = getattr(node, "workeroutput", {}).get("placecheck_collected", self._collected)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if hasattr(report, "placecheck"):
            self._ran.add(report.nodeid)
