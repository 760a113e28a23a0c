"""What the user asked of a run."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from placecheck.model.steps import Settings


@dataclass(frozen=True)
class Supplied:
    """What the user brings for one system."""

    binary: Path | None = None
    manifests: tuple[Path, ...] = ()
    version: str | None = None
    settings: Settings = field(default_factory=Settings)
    image: str | None = None
    # For systems that run together, what is supplied for each.
    parts: Mapping[str, "Supplied"] = field(default_factory=dict)
    # The build to which a step may upgrade.
    upgrade: "Supplied | None" = None
    log_level: int | None = None
    # Set if the user starts the program. The binary then only stands in the command that they are shown.
    own_manager: bool = False


@dataclass(frozen=True)
class KindOptions:
    cluster: str | None = None
    node_image: str | None = None
    config: Path | None = None
    keep: bool = False


@dataclass(frozen=True)
class Options:
    target: str = "reference"
    supplied: Mapping[str, Supplied] = field(default_factory=dict)
    job_crds: tuple[Path, ...] = ()
    # The binary of each operator that the local target is to start, and the manifests of them all.
    operators: Mapping[str, Path] = field(default_factory=dict)
    operator_manifests: tuple[Path, ...] = ()
    feature_overrides: Mapping[str, bool] = field(default_factory=dict)
    known_issues: tuple[Path, ...] = ()
    shipped_known_issues: bool = True
    strict: bool = False
    exact: bool = False
    # How often a live target runs each scenario, if not as often as that says.
    repeat: int | None = None
    record: Path | None = None
    traces: Path | None = None
    artifacts: Path | None = None
    kubeconfig: Path | None = None
    context: str | None = None
    kind: KindOptions = field(default_factory=KindOptions)
    # The kubeconfig of a cluster that another process of the same run has provided. No option sets it.
    provided: Path | None = None
    # For generated scenarios: the local target keeps no events, which nobody reads.
    lean: bool = False
    # How many times as long a live target waits. Infinity lifts its limits.
    time_scale: float = 1.0
    # For the local target: to pass a kept control plane by, and to leave the last scenario on it.
    cold: bool = False
    leave_standing: bool = False

    @property
    def own_manager(self) -> bool:
        return any(each.own_manager for each in self.supplied.values())

    @property
    def allows_holds(self) -> bool:
        """Whether a debugger may stop the scheduler."""
        return self.own_manager or math.isinf(self.time_scale)

    @property
    def is_live(self) -> bool:
        return self.target not in ("reference", "trace")

    def of(self, system: str) -> Supplied:
        return self.supplied.get(system, Supplied())

    def upgraded(self, system: str) -> "Options":
        """These options, for the time after a step has upgraded the system."""
        own = self.of(system)
        other = replace(own.upgrade or Supplied(), settings=own.settings, log_level=own.log_level)
        return replace(self, supplied={system: other})
