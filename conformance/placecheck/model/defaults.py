"""What a system does unless it is told otherwise."""

from collections.abc import Collection, Mapping
from typing import Protocol

from placecheck.model.observation import Observation
from placecheck.model.steps import Settings


class Defaults(Protocol):
    """Those of the release that the reference models."""

    @property
    def gates(self) -> Mapping[str, bool]: ...

    @property
    def modelled_gates(self) -> Collection[str]:
        """Those that the reference follows at either value."""

    def bearing(self, settings: Settings) -> Settings:
        """The settings, less all that is the default or has no bearing on placement."""

    def unfamiliar(self, gates: Mapping[str, bool], /) -> list[str]:
        """Of another build's defaults, the gates that are on, and that the reference does not model so."""

    def intended_changes(self, gates: Mapping[str, bool], predicted: Observation, /) -> list[str]:
        """Why a build with these gates is meant to differ from the reference's answer, if it is."""


class Unstated:
    """For a system that states no defaults: whatever is set may matter."""

    gates: Mapping[str, bool] = {}
    modelled_gates: Collection[str] = ()

    def bearing(self, settings: Settings) -> Settings:
        return settings

    def unfamiliar(self, gates: Mapping[str, bool], /) -> list[str]:
        return []

    def intended_changes(self, gates: Mapping[str, bool], predicted: Observation, /) -> list[str]:
        return []
