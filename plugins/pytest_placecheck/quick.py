"""`--quick`: of the shipped suite, only the part that suits every push."""

from collections.abc import Collection
from pathlib import Path

import pytest
import yaml

from placecheck_scenarios import SUFFIX, SUITE


def quick_scenarios() -> dict[str, list[str]]:
    """For each system, the names of the chosen files, without their folder and ending."""
    chosen: dict[str, list[str]] = yaml.safe_load((SUITE / "quick.yaml").read_text(encoding="utf-8"))
    return chosen


class Quick:
    """It leaves out only what was weighed: never a user's own scenario, nor one of a system that has no list."""

    def __init__(self, systems: Collection[str], *, reads_all: bool) -> None:
        """A run that `reads_all` also collects what it leaves out, so that its report can list that as not run."""
        self._chosen, self._systems, self._reads_all = quick_scenarios(), systems, reads_all
        self._suite = SUITE.resolve()

    def _leaves_out(self, session: pytest.Session, path: Path, system: str) -> bool:
        """A file that is named on the command line is wanted, though it be a shipped one."""
        if system not in self._chosen or session.isinitpath(path) or not path.resolve().is_relative_to(self._suite):
            return False
        return path.name.removesuffix(SUFFIX) not in self._chosen[system]

    def passes_over(self, session: pytest.Session, path: Path) -> bool:
        """Whether the file need not be read. Each worker would spend seconds on those."""
        return not self._reads_all and all(self._leaves_out(session, path, system) for system in self._systems)

    def deselect(self, config: pytest.Config, items: list[pytest.Item]) -> None:
        def is_left_out(item: pytest.Item) -> bool:
            plan = getattr(item, "plan", None)
            return plan is not None and self._leaves_out(item.session, item.path, plan.system)

        config.hook.pytest_deselected(items=[item for item in items if is_left_out(item)])
        items[:] = [item for item in items if not is_left_out(item)]
