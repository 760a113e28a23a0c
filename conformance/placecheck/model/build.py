"""Which build of a system is being judged."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from placecheck.model.steps import Settings
from placecheck.model.versions import Version, version_of


def parts_of(system: str) -> list[str]:
    """Systems that run together have their names joined by `+`, and their versions too."""
    return system.split("+")


def joined(versions: Iterable[str]) -> str:
    """The version of systems that run together. Build metadata, which has a `+` of its own, is left out."""
    return "+".join(version.partition("+")[0] for version in versions)


class Age(Enum):
    EARLIER = auto()
    MODELLED = auto()
    # A later release, or a development build that comes of the modelled one.
    LATER = auto()


@dataclass(frozen=True)
class Build:
    system: str
    version: str
    settings: Settings = field(default_factory=Settings)
    features: frozenset[str] = frozenset()
    # Every gate that the build reports, its defaults included.
    detected_gates: dict[str, bool] = field(default_factory=dict)
    # Features that the user switched on or off, whatever was detected.
    overrides: dict[str, bool] = field(default_factory=dict)

    @property
    def gates(self) -> dict[str, bool]:
        """All that it is known to run with."""
        return {**self.detected_gates, **self.settings.gates}

    def version_of(self, system: str) -> Version:
        """The version of one of the systems that this build runs."""
        return version_of(self.part(system).version)

    def beside(self, release: str) -> Age:
        """Where it stands to a release that its reference models. Of several systems, an older one decides."""
        modelled = replace(self, version=release)
        pairs = [(self.version_of(name), modelled.version_of(name)) for name in parts_of(self.system)]
        if all(own.is_exactly(other) for own, other in pairs):
            return Age.MODELLED
        return Age.EARLIER if any(own < other for own, other in pairs) else Age.LATER

    def part(self, system: str) -> "Build":
        """This build as one of that system, if it runs that together with others. Otherwise it is left as it is."""
        names = parts_of(self.system)
        versions = dict(zip(names, self.version.rsplit("+", len(names) - 1), strict=False))
        return replace(self, system=system, version=versions[system]) if system in versions else self
