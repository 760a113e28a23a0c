"""The releases that a system's reference models, and which of them a build is compared with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from placecheck.model.versions import version_of


@dataclass(frozen=True)
class Release:
    """A release that the reference predicts exactly."""

    version: str
    # Every feature gate that it has, with its default.
    gates: Mapping[str, bool] = field(default_factory=dict)
    # The ids of the known issues that its reference reproduces on purpose.
    bugs: frozenset[str] = frozenset()


def nearest_version(version: str, listed: Sequence[str]) -> str:
    """Of the listed versions, oldest first, the one to compare a build with: the nearest earlier one, or the oldest.

    Those of the build's own release branch come first, because they have its defaults.
    """
    own = version_of(version)
    candidates = [each for each in listed if version_of(each).line == own.line] or listed
    return next((each for each in reversed(candidates) if version_of(each) <= own), candidates[0])


def brought_by(version: str, first_releases: Mapping[str, str]) -> frozenset[str]:
    """The features that a build has because it has reached the release that brought them."""
    own = version_of(version)
    return frozenset(feature for feature, first in first_releases.items() if own.has_reached(version_of(first)))
