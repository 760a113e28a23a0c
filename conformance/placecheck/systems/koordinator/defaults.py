"""What koord-scheduler v1.8.0 does unless it is told otherwise, so that saying just that changes nothing."""

from placecheck.model.defaults import Unstated
from placecheck.model.steps import Settings
from placecheck.systems.koordinator.settings import DEFAULT_GATES, bearing_gates, configuration_of


class KoordinatorDefaults(Unstated):
    gates = DEFAULT_GATES

    def bearing(self, settings: Settings) -> Settings:
        return Settings(bearing_gates(settings.gates), configuration_of(settings).model_dump(exclude_defaults=True))
