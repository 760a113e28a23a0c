"""What a system does unless it is told otherwise."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from placecheck.model.observation import Observation
from placecheck.model.steps import Settings


@dataclass(frozen=True)
class Defaults:
    """How settings stand to the defaults of their release. If a system says nothing, whatever is set may matter."""

    # The settings, less all that is the default or has no bearing on placement.
    bearing: Callable[[Settings], Settings] = lambda settings: settings
    # The gates that the reference follows at either value.
    modelled_gates: Collection[str] = ()
    # Of the gates that another build has by default, those that are on, and that the reference does not model so.
    unfamiliar: Callable[[Settings], list[str]] = lambda settings: []
    # Why a build with these gates is meant to differ from the reference's answer, if it is.
    intended_changes: Callable[[Mapping[str, bool], Observation], list[str]] = lambda gates, predicted: []
