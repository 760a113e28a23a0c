"""What the autoscaler does unless it is told otherwise, so that saying just that changes nothing."""

from placecheck.model.defaults import Unstated
from placecheck.model.steps import Settings
from placecheck.systems.autoscaler.settings import switches_of


class AutoscalerDefaults(Unstated):
    """Its gates are Kubernetes' own, and the reference knows none of them."""

    def bearing(self, settings: Settings) -> Settings:
        return Settings(settings.gates, switches_of(settings.config).model_dump(exclude_defaults=True, exclude={"qps"}))
