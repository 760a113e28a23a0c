"""What a build's gates and configuration mean for its judges."""

from dataclasses import replace

from placecheck.model.build import Build
from placecheck.model.protocols import System
from placecheck.model.steps import Plan


def unknown_switches(system: System, plan: Plan, build: Build) -> list[str]:
    """What the user has set, and placecheck does not know. It may change any answer."""
    return system.unknowns(plan, system.settings_of(build))


def runs_as_written(system: System, plan: Plan, build: Build) -> bool:
    """Whether the build has the settings for which the scenario states its heuristics, in all that bears on them."""
    bearing, running = system.defaults.bearing, system.settings_of(build)
    # A build's settings leave out the gates that it has so by default.
    named = {**plan.settings.gates, **running.gates}
    return bearing(replace(running, gates=named)) == bearing(replace(plan.settings, release=running.release))


def unfamiliar_defaults(system: System, build: Build) -> list[str]:
    """The gates that the build has on by default, and that placecheck does not know or does not model so."""
    own = {name: on for name, on in build.detected_gates.items() if name not in build.settings.gates}
    return system.defaults.unfamiliar(replace(system.settings_of(build), gates=own))
