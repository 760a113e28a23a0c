"""The command line of a Go program, as the packages flag and pflag read it.

A flag has one dash or two, and its value follows `=` or is the next word. A boolean flag never takes the next word.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from placecheck.errors import FieldError, described

# What Go's ParseBool takes.
BOOLEANS = {
    **dict.fromkeys(("1", "t", "T", "true", "True", "TRUE"), True),
    **dict.fromkeys(("0", "f", "F", "false", "False", "FALSE"), False),
}


def _occurrences(words: Sequence[str], name: str, *, is_switch: bool) -> Iterator[tuple[range, str]]:
    """The positions of the words and the value, each time that the flag is given."""
    # Kubernetes' programs take an underscore for a dash within a name.
    flag = "--?" + "[-_]".join(map(re.escape, name.split("-")))
    for index, word in enumerate(words):
        if found := re.fullmatch(rf"{flag}(?:=(.*))?", word, re.DOTALL):
            if found[1] is not None or is_switch:
                yield range(index, index + 1), "true" if found[1] is None else found[1]
            elif index + 1 < len(words):
                yield range(index, index + 2), words[index + 1]
            else:
                raise FieldError((), f"--{name} has no value")
        elif re.search(rf"\s{flag}(=|\s|$)", word):
            raise FieldError((), f"--{name} is within a shell command, which is not read; make it an argument")


def values(words: Sequence[str], name: str) -> list[str]:
    """Each value of a flag, in order. Most programs keep only the last."""
    return [value for _, value in _occurrences(words, name, is_switch=False)]


def switch(words: Sequence[str], name: str) -> bool | None:
    """The last value of a boolean flag. None if it is not given."""
    given = [_boolean(value, f"--{name}") for _, value in _occurrences(words, name, is_switch=True)]
    return given[-1] if given else None


def without(words: Sequence[str], name: str, *, is_switch: bool = False) -> list[str]:
    """The words, less the flag and its values."""
    taken = {index for positions, _ in _occurrences(words, name, is_switch=is_switch) for index in positions}
    return [word for index, word in enumerate(words) if index not in taken]


def gates(lists: Iterable[str]) -> dict[str, bool]:
    """Read values of --feature-gates, such as `A=true,B=0`. A later mention of a gate wins."""
    pairs = (pair.partition("=") for text in lists for pair in text.split(",") if pair.strip())
    return {name.strip(): _boolean(value.strip(), f"the gate {described(name.strip())}") for name, _, value in pairs}


def spell_gates(switches: Mapping[str, bool]) -> list[str]:
    """Each as --feature-gates takes it, such as `A=true`."""
    return [f"{name}={str(on).lower()}" for name, on in switches.items()]


def _boolean(text: str, subject: str) -> bool:
    # The text is not quoted, because what stands in a user's arguments must reach no report.
    if text not in BOOLEANS:
        raise FieldError((), f"{subject} is neither true nor false")
    return BOOLEANS[text]
