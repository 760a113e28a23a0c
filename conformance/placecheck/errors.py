"""The three ways in which placecheck declines to give a verdict."""

from collections.abc import Iterable
from difflib import get_close_matches

Location = tuple[str | int, ...]
"""A path into a document: keys of mappings and indexes of lists."""


class InputError(ValueError):
    """A scenario, manifest, trace or option is wrong. The message is meant for its author."""


class FieldError(InputError):
    """One field is wrong. Whoever knows the file adds its name and the line."""

    def __init__(self, location: Location, problem: str) -> None:
        self.location = location
        self.problem = problem
        super().__init__(f"{dotted(location)}: {problem}" if location else problem)

    def under(self, *prefix: str | int) -> "FieldError":
        return FieldError((*prefix, *self.location), self.problem)


class TargetError(RuntimeError):
    """The target could not run. This says nothing about the scheduler's placement."""


class UnsupportedError(Exception):
    """The input needs something that the target lacks, or that the reference does not model."""


def dotted(location: Location) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in location).lstrip(".")


def unknown(what: str, name: object, choices: Iterable[str]) -> str:
    """Say that `name` is not a valid `what`, with the nearest valid spelling or else the choices."""
    by_lower = {choice.lower(): choice for choice in choices}
    nearest = get_close_matches(str(name).lower(), by_lower, n=1)
    if nearest:
        return f"unknown {what} {name!r}; did you mean {by_lower[nearest[0]]!r}?"
    if not by_lower:
        return f"unknown {what} {name!r}; there is none"
    listed = sorted(by_lower.values())
    return f"unknown {what} {name!r}; choose from {', '.join(listed[:30])}{', ...' if len(listed) > 30 else ''}"
