"""The versions of systems: what one says of a build, and how two compare."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from placecheck.errors import InputError

# As `git describe` writes it. A staging image has its date in front, and semver's build metadata may follow.
_DATE = re.compile(r"^v\d{8}-", re.ASCII)
_FORM = re.compile(r"(?:v\d{8}-)?v?(\d{1,6})\.(\d{1,6})\.(\d{1,6})([-+][0-9A-Za-z.+-]+)?", re.ASCII)
# What may follow the numbers of a build that has all of that release: commits since, changes, build metadata.
_PAST_THE_TAG = re.compile(r"(-\d+-g[0-9a-f]+)?(-dirty)?(\+.*)?", re.ASCII)
_NO_NUMBERS = (0, 0, 0)


@dataclass(frozen=True, order=True)
class Version:
    """Versions compare by their numbers alone, so a build on the way to a release, or just past it, counts as that."""

    # A build that does not know its numbers is newer than every release.
    unstamped: bool
    numbers: tuple[int, int, int]
    # False for an `-rc`, `-devel` or `-dirty` build, and for one that is some commits past a tag.
    is_release: bool = field(compare=False)
    # Set for an `-rc` or `-devel` build, which may lack some of what its release will have.
    is_early: bool = field(default=False, compare=False)

    @property
    def line(self) -> tuple[int, int]:
        """What the releases from one release branch share."""
        return self.numbers[:2]

    def is_exactly(self, release: "Version") -> bool:
        return self.is_release and self == release

    def has_reached(self, release: "Version") -> bool:
        """Whether the numbers vouch for all that a release has. Those of an unstamped build vouch for nothing."""
        return not self.unstamped and (self > release or (self == release and not self.is_early))


@lru_cache(maxsize=256)
def version_of(text: str) -> Version:
    """Read what a build says of itself. `v0.0.0-main`, `latest` or a commit leave it unstamped."""
    form = _FORM.fullmatch(text)
    numbers = (int(form[1]), int(form[2]), int(form[3])) if form else _NO_NUMBERS
    if form is None or numbers == _NO_NUMBERS:
        return Version(unstamped=True, numbers=_NO_NUMBERS, is_release=False)
    is_early = not _PAST_THE_TAG.fullmatch(form[4] or "")
    return Version(unstamped=False, numbers=numbers, is_release=form[4] is None, is_early=is_early)


def spelled_like(text: str, example: str) -> str:
    """A version with or without `v`, as the system's `example` is. Text that names no version stays as it is."""
    if not _FORM.fullmatch(text) or text.startswith("v") == example.startswith("v"):
        return text
    return f"v{text}" if example.startswith("v") else _DATE.sub("", text).removeprefix("v")


def stated_version(text: str, example: str) -> str:
    """Check a version that a user gives, and spell it as the system does."""
    if not _FORM.fullmatch(text.strip()):
        raise InputError(f"{text!r} names no version; give all three numbers, as in {example}")
    return spelled_like(text.strip(), example)


@dataclass(frozen=True)
class VersionRange:
    """The builds of one system from a release on, and before another. Either end may be open."""

    system: str
    since: str | None = None
    before: str | None = None

    def __contains__(self, version: Version) -> bool:
        too_old = self.since is not None and version < version_of(self.since)
        too_new = self.before is not None and version >= version_of(self.before)
        return not too_old and not too_new

    def __str__(self) -> str:
        ends = {"since": self.since, "before": self.before}
        return f"{self.system} " + " and ".join(f"{end} {release}" for end, release in ends.items() if release)
