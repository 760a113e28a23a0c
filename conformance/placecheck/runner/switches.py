"""What a build's gates and configuration mean for its judges."""

from placecheck.model.build import Build
from placecheck.model.protocols import System
from placecheck.model.steps import Plan, Settings


def unknown_switches(system: System, plan: Plan, build: Build) -> list[str]:
    """What the user has set, and placecheck does not know. It may change any answer."""
    return system.unknowns(plan, build.settings)


def runs_as_written(system: System, plan: Plan, build: Build) -> bool:
    """Whether the build has the settings for which the scenario states its heuristics, in all that bears on them."""
    defaults = system.defaults
    # A build's settings leave out the gates that it has so by default.
    named = {**plan.settings.gates, **build.settings.gates}
    return defaults.bearing(Settings(named, build.settings.config)) == defaults.bearing(plan.settings)


def unfamiliar_defaults(system: System, build: Build) -> list[str]:
    """The gates that the build has on by default, and that placecheck does not know or does not model so."""
    own = {name: on for name, on in build.detected_gates.items() if name not in build.settings.gates}
    return system.defaults.unfamiliar(own)
