"""Which build of a system is being judged."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache

from placecheck.model.steps import Settings

Release = tuple[int, int, int]


@lru_cache(maxsize=256)
def release_of(version: str) -> Release | None:
    """The release that a version names, or None for a development build, which is newer than every release."""
    form = re.fullmatch(r"v?(\d{1,6})\.(\d{1,6})\.(\d{1,6})", version)
    return (int(form[1]), int(form[2]), int(form[3])) if form else None


def parts_of(system: str) -> list[str]:
    """Systems that run together have their names joined by `+`, and their versions too."""
    return system.split("+")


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
    def release(self) -> Release | None:
        return release_of(self.version)

    def part(self, system: str) -> "Build":
        """This build as one of that system, if it runs that together with others. Otherwise it is left as it is."""
        names = parts_of(self.system)
        versions = dict(zip(names, self.version.rsplit("+", len(names) - 1), strict=False))
        return replace(self, system=system, version=versions[system]) if system in versions else self
