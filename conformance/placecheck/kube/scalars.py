"""What an unquoted value in YAML means. That depends on who wrote the file, and for whom."""

import math
import re
from collections.abc import Callable
from typing import Any

Scalars = Callable[[str], Any]

_NULLS = {"", "~", "null", "Null", "NULL"}
_BOOLEANS = {spelling: word == "true" for word in ("true", "false") for spelling in (word, word.title(), word.upper())}
_OLD_BOOLEANS = {
    spelling: word in ("y", "yes", "on")
    for word in ("y", "yes", "on", "n", "no", "off")
    for spelling in (word, word.title(), word.upper())
}
_INTEGER = re.compile(r"[-+]?(0|[1-9]\d{0,30})", re.ASCII)
_DECIMAL = re.compile(r"[-+]?((0|[1-9]\d{0,30})\.\d{0,30}|\.\d{1,30})", re.ASCII)
_RADIX = re.compile(r"[-+]?0([0-7]+|x[0-9a-f]+|o[0-7]+|b[01]+)", re.ASCII | re.IGNORECASE)
_FLOAT = re.compile(r"[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?", re.ASCII)
# After a leading point, Go takes an underscore only between digits.
_GROUPED = re.compile(r"[-+\d].*|\.\d+(_\d+)*([eE][-+]?\d+(_\d+)*)?", re.ASCII)
# Text to YAML 1.1 libraries, which therefore write it without quotes.
_LEFT_UNQUOTED = re.compile(r"[yYnN]|0\d*[89]\d*|\d+[eE][-+]?\d+|0o[0-7]+", re.ASCII)


def plain_scalar(text: str) -> Any:
    """In placecheck's own files, where `no`, `y` and `01` are just names."""
    if text in _NULLS:
        return None
    if text in _BOOLEANS:
        return _BOOLEANS[text]
    if _INTEGER.fullmatch(text):
        return int(text)
    return float(text) if _DECIMAL.fullmatch(text) else text


def kubectl_scalar(text: str) -> Any:
    """As kubectl reads it, where `no` is false, `010` is 8 and `1e3` is 1000."""
    if not _GROUPED.fullmatch(text):
        return None if text in _NULLS else _BOOLEANS.get(text, _OLD_BOOLEANS.get(text, text))
    # Go also takes a sign after the prefix of a binary number.
    digits = re.sub(r"^0b([-+])", r"\g<1>0b", text.replace("_", ""))
    if _INTEGER.fullmatch(digits) or _RADIX.fullmatch(digits):
        whole = int(digits, 8 if re.match(r"[-+]?0\d", digits) else 0)
        if -(2**63) <= whole < 2**64:
            return whole
    if _FLOAT.fullmatch(digits) and math.isfinite(number := float(digits)):
        # It reaches the API server as JSON, in which Go writes 2.0 as 2.
        return int(number) if number.is_integer() and abs(number) < 1e21 else number
    return text


def dump_scalar(text: str) -> Any:
    """In a dump, which a script may have filtered: as kubectl reads it, but the hash `1234e567` stays a hash."""
    return text if _LEFT_UNQUOTED.fullmatch(text) else kubectl_scalar(text)
