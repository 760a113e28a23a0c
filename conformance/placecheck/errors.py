"""The ways in which placecheck declines to give a verdict."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches

Location = tuple[str | int, ...]
"""A path into a document: keys of mappings and indexes of lists."""


class InputError(ValueError):
    """A scenario, manifest, trace or option is wrong. The message is meant for its author."""


@dataclass(frozen=True)
class Unknown:
    """The problem that a name is not a valid `what`."""

    what: str
    wrong: object
    suggested: str | None
    message: str

    def __str__(self) -> str:
        return self.message


class FieldError(InputError):
    """One field is wrong. Whoever knows the file adds its name and the line."""

    def __init__(self, location: Location, problem: str | Unknown) -> None:
        self.location = location
        self.problem = str(problem)
        self.unknown = problem if isinstance(problem, Unknown) else None
        super().__init__(f"{dotted(location)}: {problem}" if location else problem)

    def under(self, *prefix: str | int) -> "FieldError":
        return type(self)((*prefix, *self.location), self.unknown or self.problem)


class RequiredError(FieldError):
    """A field is absent that must be given."""

    def __init__(self, location: Location, problem: str | Unknown = "this field is required") -> None:
        super().__init__(location, problem)


class TakenError(FieldError):
    """A name is in use already."""


class OutOfTurnError(FieldError):
    """A step cannot follow those before it."""


@contextmanager
def said_of(subject: str, caught: type[InputError] = InputError) -> Iterator[None]:
    """Put the subject before the message of a mistake that is raised inside."""
    try:
        yield
    except caught as error:
        raise InputError(f"{subject}: {error}") from None


def problem_of(error: Exception) -> str | Unknown:
    """What an error says, for a FieldError that gives it a location."""
    return error.args[0] if error.args and isinstance(error.args[0], Unknown) else str(error)


class TargetError(RuntimeError):
    """The target could not run. This says nothing about the scheduler's placement."""


class CrashError(TargetError):
    """The system under test has died."""


class PanicError(CrashError):
    """The system under test has had a Go panic or fatal error of its own making, whether or not it has recovered."""


class HangError(TargetError):
    """The system under test is alive, and does not answer or does not come to rest."""


class StallError(HangError):
    """The system under test has answered probes, and now does not, or answers as if it had missed a change."""


class RefusedStartError(Exception):
    """A step has started the system under test with settings that it does not take."""


class UnsupportedError(Exception):
    """The input needs something that the target lacks, or that the reference does not model."""


def dotted(location: Location) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{shown(part)}" for part in location).lstrip(".")


def shown(name: str) -> str:
    """A name from the input, which can neither pass for a line of its own nor fill the screen."""
    return name if name.isprintable() and len(name) <= 320 else described(name)


def described(value: object) -> str:
    """A value as an error message names it."""
    if value is None or isinstance(value, bool):
        return {None: "an empty value", True: "true", False: "false"}[value]
    if isinstance(value, dict | list):
        return "a mapping" if isinstance(value, dict) else "a list"
    return repr(value) if len(repr(value)) <= 60 else f"{repr(value)[:57]}..."


def nearest(name: object, choices: Iterable[str], likeness: float = 0.6) -> str | None:
    """The choice most like `name`, whatever their case, if one is alike enough. `likeness` goes from 0 to 1."""
    by_lower = {choice.lower(): choice for choice in choices}
    found = get_close_matches(str(name).lower()[:1000], by_lower, n=1, cutoff=likeness)
    return by_lower[found[0]] if found else None


def unknown(what: str, name: object, choices: Iterable[str]) -> Unknown:
    """Say that `name` is not a valid `what`, with the nearest valid spelling or else the choices."""
    listed, given = sorted(set(choices)), repr(name) if len(repr(name)) <= 320 else described(name)
    if meant := nearest(name, listed):
        advice = f"did you mean {meant!r}?"
    elif listed:
        advice = f"choose from {', '.join(map(shown, listed[:30]))}{', ...' if len(listed) > 30 else ''}"
    else:
        advice = "there is none"
    return Unknown(what, name, meant, f"unknown {what} {given}; {advice}")
