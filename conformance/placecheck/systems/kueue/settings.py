"""Kueue's settings, and what they say of placement."""

from collections.abc import Mapping

from placecheck.kube import shapes
from placecheck.kube.objects import Obj, dig
from placecheck.model.findings import Sight
from placecheck.model.steps import Settings
from placecheck.systems.kueue.fields.configuration import CONFIGURATION
from placecheck.systems.kueue.fields.rows import Standing
from placecheck.systems.kueue.gates import has_reached, is_on

SIMULATOR = "SchedulerLibraryIntegration"
# What later builds add to the simulator. Each feature includes those after it.
SIMULATOR_FEATURES = {"virtual-pods": Sight.PLACED_PODS, "host-ports": Sight.BOUND_PODS}
CONFIG_FIELDS = list(CONFIGURATION.parts)
# How the manager runs and serves, and what becomes of jobs elsewhere.
HARMLESS_FIELDS = frozenset(name for name, row in CONFIGURATION.parts.items() if row.standing is Standing.HARMLESS)


def settings_of(config: Obj, gates: Mapping[str, bool]) -> Settings:
    """Gates may stand in the configuration too. Those given apart win."""
    shapes.check(config, CONFIGURATION.shape, spelling=True)
    rest = {name: value for name, value in config.items() if name not in ("featureGates", "kind")}
    return Settings({**config.get("featureGates", {}), **gates}, rest)


def sight_of(settings: Settings) -> Sight:
    sights = (sight for name, sight in SIMULATOR_FEATURES.items() if name in settings.features)
    return next(sights, Sight.NO_PODS) if is_on(settings, SIMULATOR) else Sight.NO_PODS


def shares_fairly(settings: Settings) -> bool:
    """In v1beta2 the section's presence switches fair sharing on; v1beta1 has a field for it."""
    section = settings.config.get("fairSharing")
    return section is not None and bool(section.get("enable", "v1beta1" not in settings.config.get("apiVersion", "")))


def waits_by_default(settings: Settings) -> bool:
    """Whether `waitForPodsReady` is on, and has a timeout, unless the configuration says otherwise."""
    return has_reached(settings, "v0.19.0")


def pods_ready(settings: Settings) -> Obj | None:
    """The section `waitForPodsReady`, or None if that is off. In v1beta1 it is off unless enabled, and then blocks."""
    section: Obj | None = settings.config.get("waitForPodsReady", {} if waits_by_default(settings) else None)
    if "v1beta1" not in settings.config.get("apiVersion", ""):
        return section
    return {"blockAdmission": True, "timeout": "5m", **section} if section and section.get("enable") else None


def blocks_admission(settings: Settings) -> bool:
    return bool(dig(pods_ready(settings), "blockAdmission")) and not is_on(settings, "DisableWaitForPodsReady")
