"""Working out which build a scenario meets."""

from collections.abc import Mapping
from dataclasses import replace

from placecheck.errors import UnsupportedError
from placecheck.kube.objects import merged
from placecheck.model.build import Build, joined, parts_of
from placecheck.model.options import Options
from placecheck.model.protocols import System
from placecheck.model.races import first_race
from placecheck.model.releases import Release
from placecheck.model.steps import Plan, Settings
from placecheck.model.versions import spelled_like


def settings_for(plan: Plan, options: Options) -> Settings:
    """What the command line says, and over it what the scenario says."""
    given = options.of(plan.system).settings
    return Settings({**given.gates, **plan.settings.gates}, merged(given.config, plan.settings.config))


def with_overrides(features: frozenset[str], system: System, overrides: Mapping[str, bool]) -> frozenset[str]:
    return frozenset(name for name in system.all_features if overrides.get(name, name in features))


def require_version(plan: Plan, build: Build) -> None:
    for wanted in plan.versions:
        if build.version_of(wanted.system) not in wanted:
            own = build.part(wanted.system).version
            raise UnsupportedError(f"the scenario is for {wanted}, and the build is {own}")


def require_races(system: System, plan: Plan) -> None:
    if first_race(plan.steps) and not system.races:
        raise UnsupportedError(f"placecheck cannot judge `together` for {system.name}")


def require(plan: Plan, build: Build) -> None:
    """Raises UnsupportedError unless the build is what the scenario needs."""
    require_version(plan, build)
    if missing := plan.needs - build.features:
        raise UnsupportedError(f"the build lacks the feature {', '.join(sorted(missing))}")
    if unwanted := plan.without & build.features:
        raise UnsupportedError(f"the scenario is for builds without the feature {', '.join(sorted(unwanted))}")


def version_for(system: System, reported: str, options: Options) -> str:
    """The version that the user states, or else the build's own, spelled as the system's releases are."""
    supplied = options.of(system.name)
    found, newest = Build(system.name, reported), Build(system.name, system.newest.version)
    versions = [
        supplied.parts.get(name, supplied).version or spelled_like(found.part(name).version, newest.part(name).version)
        for name in parts_of(system.name)
    ]
    return versions[0] if len(versions) == 1 else joined(versions)


def chosen_release(system: System, options: Options) -> Release:
    """Where there is no build to ask: the release for the version that the user states, or else the newest."""
    return system.release_for(version_for(system, system.newest.version, options))


def as_modelled(system: System, settings: Settings, detected: Mapping[str, bool]) -> Settings:
    """The settings, over the build's own defaults for the gates that the reference follows at either value."""
    own = {name: on for name, on in detected.items() if name in system.defaults.modelled_gates}
    return replace(settings, gates={**own, **settings.gates})


def describe(system: System, version: str, settings: Settings, detected: Mapping[str, bool], options: Options) -> Build:
    """A release keeps a feature whose gate the build reports off, unless that is the user's doing."""
    running = replace(settings, gates={**detected, **settings.gates})
    known = system.features(version, running) | system.features(version, settings)
    features = with_overrides(known, system, options.feature_overrides)
    return Build(system.name, version, settings, features, dict(detected), dict(options.feature_overrides))
