"""What a build's gates and configuration mean for its judges."""

from placecheck.model.build import Build
from placecheck.model.protocols import System
from placecheck.model.steps import Plan


def unknown_switches(system: System, plan: Plan, build: Build) -> list[str]:
    """What the user has set, and placecheck does not know. It may change any answer."""
    return system.unknowns(plan, build.settings)


def runs_as_written(system: System, plan: Plan, build: Build) -> bool:
    """Whether the build has the settings for which the scenario states its heuristics."""
    return build.settings == plan.settings
