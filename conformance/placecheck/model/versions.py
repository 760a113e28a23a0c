"""The versions of systems: what one says of a build, and how two compare."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from placecheck.errors import InputError

# As `git describe` writes it. A staging image has its date in front, and semver's build metadata may follow.
_FORM = re.compile(r"(?:v\d{8}-)?v?(\d{1,6})\.(\d{1,6})\.(\d{1,6})([-+][0-9A-Za-z.+-]+)?", re.ASCII)
_NO_NUMBERS = (0, 0, 0)


@dataclass(frozen=True, order=True)
class Version:
    """Versions compare by their numbers alone, so a build on the way to a release, or just past it, counts as that."""

    # A build that does not know its numbers is newer than every release.
    unstamped: bool
    numbers: tuple[int, int, int]
    # False for an `-rc`, `-devel` or `-dirty` build, and for one that is some commits past a tag.
    is_release: bool = field(compare=False)

    @property
    def line(self) -> tuple[int, int]:
        """What the releases from one release branch share."""
        return self.numbers[:2]

    def is_exactly(self, release: "Version") -> bool:
        return self.is_release and self == release


@lru_cache(maxsize=256)
def version_of(text: str) -> Version:
    """Read what a build says of itself. `v0.0.0-main`, `latest` or a commit leave it unstamped."""
    form = _FORM.fullmatch(text)
    numbers = (int(form[1]), int(form[2]), int(form[3])) if form else _NO_NUMBERS
    if form is None or numbers == _NO_NUMBERS:
        return Version(unstamped=True, numbers=_NO_NUMBERS, is_release=False)
    return Version(unstamped=False, numbers=numbers, is_release=form[4] is None)


def stated_version(text: str, example: str) -> str:
    """Check a version that a user gives, and spell it with or without `v`, as the system's `example` is."""
    if not _FORM.fullmatch(text.strip()):
        raise InputError(f"{text!r} names no version; give all three numbers, as in {example}")
    return ("v" if example.startswith("v") else "") + text.strip().removeprefix("v")
