"""The defaults of both systems. Gates are Kueue's."""

from placecheck.chain.links import settings_of
from placecheck.model.steps import Settings
from placecheck.systems.autoscaler.defaults import AutoscalerDefaults
from placecheck.systems.kueue.defaults import KueueDefaults


class ChainDefaults(KueueDefaults):
    def bearing(self, settings: Settings) -> Settings:
        of_kueue = super().bearing(settings_of("kueue", settings))
        of_autoscaler = AutoscalerDefaults().bearing(settings_of("autoscaler", settings))
        return Settings(of_kueue.gates, {"kueue": of_kueue.config, "autoscaler": of_autoscaler.config})
