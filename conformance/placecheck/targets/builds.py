"""Working out which build a scenario meets."""

from collections.abc import Mapping

from placecheck.errors import UnsupportedError
from placecheck.kube.objects import merged
from placecheck.model.build import Build
from placecheck.model.options import Options
from placecheck.model.protocols import System
from placecheck.model.steps import Plan, Settings


def settings_for(plan: Plan, options: Options) -> Settings:
    """What the command line says, and over it what the scenario says."""
    given = options.of(plan.system).settings
    return Settings({**given.gates, **plan.settings.gates}, merged(given.config, plan.settings.config))


def with_overrides(features: frozenset[str], system: System, overrides: Mapping[str, bool]) -> frozenset[str]:
    return frozenset(name for name in system.all_features if overrides.get(name, name in features))


def require(plan: Plan, build: Build) -> None:
    """Raises UnsupportedError unless the build is what the scenario needs."""
    if missing := plan.needs - build.features:
        raise UnsupportedError(f"the build lacks the feature {', '.join(sorted(missing))}")


def describe(system: System, version: str, settings: Settings, detected: Mapping[str, bool], options: Options) -> Build:
    running = Settings({**detected, **settings.gates}, settings.config, settings.features)
    features = with_overrides(system.features(version, running), system, options.feature_overrides)
    return Build(system.name, version, settings, features, dict(detected), dict(options.feature_overrides))
