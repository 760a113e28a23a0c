"""Reading YAML and JSON files into plain data, and finding the line of a field when it is wrong."""

import codecs
import json
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml

from placecheck.errors import FieldError, InputError, Location

# A dump of 200,000 nodes with their image lists stays below this.
MAX_BYTES = 2**30
# Kueue's own CRDs nest about 35 deep.
MAX_DEPTH = 100
# Values that aliases may add to a file. Ordinary anchors add thousands; an alias bomb adds billions.
MAX_ALIASED = 5_000_000

_LOADER: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NULLS = {"", "~", "null", "Null", "NULL"}
_BOOLEANS = {spelling: word == "true" for word in ("true", "false") for spelling in (word, word.title(), word.upper())}
_OLD_BOOLEANS = {
    spelling: word in ("y", "yes", "on")
    for word in ("y", "yes", "on", "n", "no", "off")
    for spelling in (word, word.title(), word.upper())
}
_INTEGER = re.compile(r"[-+]?(0|[1-9]\d{0,30})", re.ASCII)
_DECIMAL = re.compile(r"[-+]?((0|[1-9]\d{0,30})\.\d{0,30}|\.\d{1,30})", re.ASCII)
_RADIX = re.compile(r"[-+]?0([0-7]{1,30}|x[0-9a-fA-F]{1,30}|o[0-7]{1,30}|b[01]{1,64})", re.ASCII)
_FLOAT = re.compile(r"[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?", re.ASCII)
# What text brings along when it is pasted from a page or a chat.
_HINTS = {
    r"^ *\t": "indent with spaces, not tabs",
    r"\xa0": "replace the non-breaking spaces with plain ones",
    r"^```": "remove the Markdown fence",
    r"[\u2018\u2019\u201c\u201d]": "replace the curly quotes with straight ones",
}

Scalars = Callable[[str], Any]


@lru_cache(maxsize=4096)
def plain_scalar(text: str) -> Any:
    """An unquoted value in placecheck's own files, where `no`, `y` and `01` are just names."""
    if text in _NULLS:
        return None
    if text in _BOOLEANS:
        return _BOOLEANS[text]
    if _INTEGER.fullmatch(text):
        return int(text)
    return float(text) if _DECIMAL.fullmatch(text) else text


@lru_cache(maxsize=4096)
def kubectl_scalar(text: str) -> Any:
    """An unquoted value as kubectl reads it, where `no` is false, `010` is 8 and `1e3` is 1000."""
    if text in _OLD_BOOLEANS:
        return _OLD_BOOLEANS[text]
    digits = text.replace("_", "") if text.lstrip("+-")[:1].isdigit() else text
    if _RADIX.fullmatch(digits):
        return int(digits, 8 if digits.lstrip("+-").isdigit() else 0)
    if _INTEGER.fullmatch(digits):
        return int(digits)
    if _FLOAT.fullmatch(digits):
        # It reaches the API server as JSON, in which Go writes 2.0 as 2.
        number = float(digits)
        return int(number) if number.is_integer() and abs(number) < 1e21 else number
    return plain_scalar(text)


@dataclass(frozen=True)
class Source:
    """The text of a file."""

    name: str
    text: str

    def documents(self, scalars: Scalars) -> list[Any]:
        """Every document in the file; an empty one is None."""
        if self.text.lstrip()[:1] in ("{", "["):
            try:
                return [document for _, document in _json_documents(self.text)]
            except (ValueError, RecursionError):
                pass  # YAML's flow style starts alike, and its parser words the errors of both.
        try:
            return list(_yaml_documents(self, scalars))
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            # The parser often stumbles one line after the cause.
            nearby = "\n".join(self.text.split("\n")[max(line - 2, 0) : line])
            hint = next((f"; {hint}" for form, hint in _HINTS.items() if re.search(form, nearby, re.MULTILINE)), "")
            raise InputError(f"{self.name}:{line}: not valid YAML or JSON: {error.problem}{hint}") from None
        except yaml.YAMLError as error:
            raise InputError(f"{self.name}: not valid YAML or JSON: {str(error).splitlines()[0]}") from None

    def line_of(self, document: int, location: Location) -> int:
        """The line of the field, or of the nearest thing around it that exists."""
        try:
            node = self._composed(document)
        except (yaml.YAMLError, IndexError):
            return 1
        line = node.start_mark.line
        for part in location:
            if isinstance(node, yaml.MappingNode):
                found = [(key, value) for key, value in node.value if key.value == str(part)]
            elif isinstance(node, yaml.SequenceNode) and isinstance(part, int):
                found = [(item, item) for item in node.value[part : part + 1]]
            else:
                break
            if not found:
                break
            line, node = found[0][0].start_mark.line, found[0][1]
        return int(line) + 1

    def _composed(self, document: int) -> Any:
        try:
            spans = [span for span, _ in _json_documents(self.text)]
        except (ValueError, RecursionError):
            return list(yaml.compose_all(self.text, Loader=_LOADER))[document]
        # One JSON document is YAML too, but several in a row are not.
        before, own = self.text[: spans[document].start], self.text[spans[document]]
        return yaml.compose("\n" * before.count("\n") + own, Loader=_LOADER)

    def blame(self, error: FieldError, document: int = 0) -> InputError:
        return InputError(f"{self.name}:{self.line_of(document, error.location)}: {error}")


def read_source(path: Path | str) -> Source:
    """Read a file, or standard input for `-`, in any encoding that editors and shells save."""
    name = "<stdin>" if str(path) == "-" else str(path)
    if "\0" in name:
        raise InputError(f"{name!r} is not the name of a file")
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            if Path(path).stat().st_size > MAX_BYTES:
                raise InputError(f"{name}: larger than the limit of {MAX_BYTES >> 20} MiB")
            data = Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"{name}: {error.strerror or error}") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{name}: larger than the limit of {MAX_BYTES >> 20} MiB")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{name}:{line}: not UTF-8 or UTF-16 text; save it as UTF-8") from None
    if "\0" in text:
        raise InputError(f"{name}: not UTF-8 or UTF-16 text; save it as UTF-8")
    return Source(name, text)


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        raise ValueError("duplicate key")
    return mapping


def _json_documents(text: str) -> Iterator[tuple[slice, Any]]:
    """Each document, after the part of the text that holds it."""
    decoder, gap = json.JSONDecoder(object_pairs_hook=_unique), re.compile(r"\S")
    position = 0
    while start := gap.search(text, position):
        document, position = decoder.raw_decode(text, start.start())
        yield slice(start.start(), position), document


class _Open:
    """A mapping or list whose end has not been read yet."""

    __slots__ = ("anchor", "counted", "key", "merges", "value")

    def __init__(self, value: Any, anchor: str | None, counted: int) -> None:
        self.value, self.anchor, self.counted = value, anchor, counted
        self.key: str | None = None
        self.merges: list[Any] = []


def _yaml_documents(source: Source, scalars: Scalars) -> Iterator[Any]:
    """Build data from the parser's events, which is quicker than a loader and lets us set the limits."""

    def wrong(problem: str) -> InputError:
        return InputError(f"{source.name}:{event.start_mark.line + 1}: {problem}")

    stack: list[_Open] = []
    anchors: dict[str, tuple[Any, int]] = {}
    counted = aliased = 0
    event: Any
    for event in yaml.parse(source.text, Loader=_LOADER):
        kind = type(event)
        wants_key = bool(stack) and stack[-1].key is None and type(stack[-1].value) is dict
        if kind is yaml.ScalarEvent:
            unquoted = not event.style and event.tag != "tag:yaml.org,2002:str"
            value = scalars(event.value) if unquoted and not wants_key else event.value
            counted += 1
            if event.anchor:
                anchors[event.anchor] = (value, 1)
        elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
            if len(stack) >= MAX_DEPTH:
                raise wrong(f"nested deeper than the limit of {MAX_DEPTH}")
            stack.append(_Open({} if kind is yaml.MappingStartEvent else [], event.anchor, counted))
            counted += 1
            continue
        elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
            closed = stack.pop()
            value = closed.value
            for base in closed.merges:
                if not isinstance(base, dict):
                    raise wrong("'<<' takes a mapping or a list of mappings")
                value = base | value
            if closed.anchor:
                anchors[closed.anchor] = (value, counted - closed.counted)
        elif kind is yaml.AliasEvent:
            if event.anchor not in anchors:
                raise wrong(f"the alias *{event.anchor} has no anchor before it; quote a value that starts with '*'")
            value, size = anchors[event.anchor]
            counted, aliased = counted + size, aliased + size
            if aliased > MAX_ALIASED:
                raise wrong(f"aliases add more than the limit of {MAX_ALIASED:,} values")
        else:
            continue
        if not stack:
            yield value
            continue
        parent = stack[-1]
        if type(parent.value) is list:
            parent.value.append(value)
        elif parent.key is None:
            if not isinstance(value, str):
                raise wrong("a key must be text; is this an unrendered template?")
            if value in parent.value:
                raise wrong(f"the key {value!r} appears twice")
            parent.key = value
        else:
            if parent.key == "<<":
                parent.merges += value if isinstance(value, list) else [value]
            else:
                parent.value[parent.key] = value
            parent.key = None
