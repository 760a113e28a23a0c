"""What a running autoscaler has. It does not start with a flag that it does not know, so its flags are the evidence."""

from placecheck.model.build import Build
from placecheck.model.protocols import CrdReader, LiveApi
from placecheck.model.steps import Plan, Settings
from placecheck.systems.autoscaler.settings import switches_of


def shown_by_starting(settings: Settings) -> frozenset[str]:
    """The flags for the backoff are always given. They came in the same release as batches and `noRetry`."""
    always = frozenset({"batches", "no-retry"})
    return always | {"processor-instance"} if "instance" in switches_of(settings.config).model_fields_set else always


class AutoscalerDetector:
    def __init__(self, api: LiveApi, crd_named: CrdReader) -> None:
        """Nothing has to be asked of the cluster."""

    def features(self, plan: Plan, build: Build) -> frozenset[str]:
        return shown_by_starting(build.settings)
