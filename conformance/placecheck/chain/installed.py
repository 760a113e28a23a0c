"""The settings of both systems, where their own objects stand among a user's manifests."""

from placecheck.chain.links import settings_of
from placecheck.errors import UnsupportedError
from placecheck.kube.manifests import Manifests
from placecheck.model.steps import Settings
from placecheck.systems.autoscaler.system import Autoscaler
from placecheck.systems.kueue.system import Kueue


def settings_among(manifests: Manifests, given: Settings) -> Settings:
    parts = {each.name: each.settings_among(manifests, settings_of(each.name, given)) for each in (Kueue, Autoscaler)}
    if gates := parts["autoscaler"].gates:
        raise UnsupportedError(f"the autoscaler's Deployment sets the feature gate {min(gates)}, which is not modelled")
    return Settings(parts["kueue"].gates, {name: each.config for name, each in parts.items() if each.config})
