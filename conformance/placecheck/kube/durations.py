"""Durations as Go writes them, in configurations and flags."""

import re

from placecheck.errors import described

_UNITS = {"ns": 1e-9, "us": 1e-6, "\u00b5s": 1e-6, "\u03bcs": 1e-6, "ms": 1e-3, "s": 1, "m": 60, "h": 3600}
_PART = rf"(\d{{1,19}}(?:\.\d{{0,19}})?|\.\d{{1,19}})({'|'.join(_UNITS)})"
_LONGEST = 2**63 / 1e9


def duration(text: object) -> float:
    """In seconds. A negative one means nothing to any system here."""
    if isinstance(text, str) and re.fullmatch(rf"\+?(0|({_PART})+)", text, re.ASCII):
        seconds: float = sum(float(number) * _UNITS[unit] for number, unit in re.findall(_PART, text))
        if seconds < _LONGEST:
            return seconds
    raise ValueError(f"{described(text)} is not a duration such as 90s or 5m")
