"""Reading YAML and JSON files into plain data, and finding the line of a field when it is wrong."""

import codecs
import io
import json
import os
import re
import stat
import sys
import tempfile
import weakref
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import IO, Any, TextIO

import jiter
import yaml

from placecheck.errors import FieldError, InputError, Location
from placecheck.kube import yaml_events
from placecheck.kube.scalars import Scalars, kubectl_scalar, plain_scalar
from placecheck.kube.yaml_events import MAX_DEPTH, LineError

__all__ = ["MAX_MANIFEST_BYTES", "Source", "kubectl_scalar", "plain_scalar", "read_source"]

# Of a scenario, a configuration or a report. The largest are below 1 MiB.
MAX_BYTES = 2**26
# kubectl prints about 26 kB of JSON for a node that lists 50 images, so this holds 300,000 of them.
MAX_MANIFEST_BYTES = 2**33
# A pipe does not tell its size, so it is copied before it is parsed. This much is copied in a few seconds.
MAX_PIPED_BYTES = 2**30
# What is wrong with a file's start is found without reading the rest.
_HEAD = 2**20

_NOT_TEXT = "not UTF-8 or UTF-16 text; save it as UTF-8"
_TOO_DEEP = f"nested deeper than the limit of {MAX_DEPTH}"
# What text brings along when it is pasted from a page, a chat or a terminal.
_HINTS = {
    r"^ *\t": "indent with spaces, not tabs",
    r"\xa0": "replace the non-breaking spaces with plain ones",
    r"\ufeff": "remove the byte order mark, which joining files has left inside this one",
    r"^```": "remove the Markdown fence",
    r"[\u2018\u2019\u201c\u201d]": "replace the curly quotes with straight ones",
    r"^(<{7}|={7}|>{7})": "resolve the merge conflict",
    r"^\s*/[/*]": "remove the comment, or start it with #",
    r"\{\{": "is this an unrendered template? Render it, as with `helm template`, and give what that prints",
    r"[-:] +[*&]": "put text that starts with * or & in quotes",
}
# These would be faults in YAML too. After any other, the text may yet be YAML in flow style.
_JSON_FAULTS = {
    r'Detected duplicate key "(.{0,60}).*" at line (?P<line>\d+)': "the key '{}' appears twice",
    r"recursion limit exceeded at line (?P<line>\d+)": _TOO_DEEP,
    r"EOF while parsing .* at line (?P<line>\d+)": "not valid JSON: the file is cut short",
}


class Source:
    """The text of a file."""

    def __init__(self, name: str, text: str) -> None:
        self.name, self._text = name, text

    @property
    def text(self) -> str:
        return self._text

    def _stream(self) -> TextIO:
        return io.TextIOWrapper(io.BytesIO(self._utf8()), encoding="utf-8", errors="surrogatepass")

    def _utf8(self) -> bytes:
        return self.text.encode(errors="surrogatepass")

    def mentions(self, marks: Sequence[str]) -> bool:
        """Whether any of these short texts is in the file."""
        stream, piece = self._stream(), ""
        with suppress(UnicodeError):
            while more := stream.read(_HEAD):
                piece = piece[-max(map(len, marks)) :] + more
                # Looking for one letter is many times as quick.
                if any(mark[0] in piece and mark in piece for mark in marks):
                    return True
        return False

    def documents(self, scalars: Scalars) -> list[Any]:
        """Every document in the file; an empty one is None."""
        return list(self.each_document(scalars))

    def each_document(self, scalars: Scalars, *, later_wins: bool = False) -> Iterator[Any]:
        """A key that appears twice is a mistake, unless the `later_wins`, as it does for kubectl."""
        try:
            yield from self._json(later_wins) or yaml_events.documents(self._stream(), scalars, later_wins=later_wins)
        except LineError as error:
            raise InputError(f"{self.name}:{error.line}: {error.problem}") from None
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            problem = f"not valid YAML or JSON: {error.problem}{self._hint(line)}"
            # Newer parsers have a limit of their own, which they may meet while they look ahead.
            raise InputError(f"{self.name}:{line}: {_TOO_DEEP if 'nesting depth' in problem else problem}") from None
        except yaml.YAMLError as error:
            raise InputError(f"{self.name}: not valid YAML or JSON: {str(error).splitlines()[0]}") from None
        except UnicodeError:
            raise InputError(f"{self.name}: {_NOT_TEXT}") from None
        except MemoryError:
            raise InputError(f"{self.name}: too large for the memory of this machine") from None

    def _hint(self, line: int) -> str:
        """The parser often stumbles one line after the cause, and two after a comment above a brace."""
        lines = self._stream().read(8 * _HEAD).split("\n", line)[:line]
        nearby = "\n".join(lines[-3:] if "".join(lines[-2:-1]).strip() in ("{", "[") else lines[-2:])
        return next((f"; {hint}" for form, hint in _HINTS.items() if re.search(form, nearby, re.MULTILINE)), "")

    def _json(self, later_wins: bool) -> list[Any] | None:
        """None if it is not JSON, as one document or several in a row."""
        head = self._stream().read(_HEAD)
        if not re.match(r"\s*[{\[]", head):
            return None
        try:
            if len(head) == _HEAD:
                _parsed(head.encode(), later_wins, partial=True)
            return [_parsed(self._utf8(), later_wins)]
        except ValueError as error:
            if not str(error).startswith("trailing characters"):
                return None
        with suppress(ValueError):
            return [_parsed(own.encode(), later_wins, lines_before) for lines_before, own in _json_texts(self.text)]
        return None

    def line_of(self, document: int, location: Location) -> int:
        """The line of the field, or of the nearest thing around it that exists."""
        with suppress(yaml.YAMLError, StopIteration):
            return yaml_events.line_of(self._stream, document, location)
        # One JSON document is YAML too, but several in a row are not. Nor is a character that is escaped in halves.
        with suppress(yaml.YAMLError, StopIteration, ValueError):
            lines_before, own = next(islice(_json_texts(self.text), document, None))
            own = re.sub(r"\\u[dD]", r"\\u0", own)
            return lines_before + yaml_events.line_of(lambda: io.StringIO(own), 0, location)
        return 1

    def blame(self, error: FieldError, document: int = 0) -> InputError:
        return InputError(f"{self.name}:{self.line_of(document, error.location)}: {error}")

    @contextmanager
    def blamed(self, document: int) -> Iterator[None]:
        """Give the FieldErrors that are raised inside their file and line."""
        try:
            yield
        except FieldError as error:
            raise self.blame(error, document) from None


class _LargeSource(Source):
    """It stays on disk, and is read again whenever it is needed."""

    def __init__(self, name: str, file: IO[bytes], encoding: str) -> None:
        self.name, self._encoding, self._descriptor = name, encoding, os.dup(file.fileno())
        weakref.finalize(self, os.close, self._descriptor)

    @property
    def text(self) -> str:
        try:
            return self._stream().read()
        except UnicodeError:
            raise InputError(f"{self.name}: {_NOT_TEXT}") from None

    def _stream(self) -> TextIO:
        os.lseek(self._descriptor, 0, os.SEEK_SET)
        return open(self._descriptor, encoding=self._encoding, closefd=False)

    def _utf8(self) -> bytes:
        if not self._encoding.startswith("utf-8"):
            return super()._utf8()
        with self._stream() as stream:
            return stream.buffer.read().removeprefix(codecs.BOM_UTF8)


def _parsed(data: bytes, later_wins: bool, lines_before: int = 0, *, partial: bool = False) -> Any:
    try:
        return jiter.from_json(data, allow_inf_nan=False, catch_duplicate_keys=not later_wins, partial_mode=partial)
    except ValueError as error:
        for form, problem in _JSON_FAULTS.items():
            if found := re.match(form, str(error), re.DOTALL):
                raise LineError(lines_before + int(found["line"]), problem.format(found[1])) from None
        raise


def _json_texts(text: str) -> Iterator[tuple[int, str]]:
    """Each document's text, after the number of lines before it. The last is whatever cannot be parsed."""
    decoder, gap = json.JSONDecoder(), re.compile(r"\S")
    lines = counted = end = 0
    while found := gap.search(text, end):
        lines, counted = lines + text.count("\n", counted, found.start()), found.start()
        try:
            end = decoder.raw_decode(text, counted)[1]
        except (ValueError, RecursionError):
            end = len(text)
        yield lines, text[counted:end]


def _decoded(name: str, data: bytes, encoding: str, *, whole: bool) -> str:
    if data.startswith(b"\x1f\x8b"):
        raise InputError(f"{name}: this is compressed with gzip; unpack it")
    try:
        text = codecs.getincrementaldecoder(encoding)().decode(data, final=whole)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(f"{name}:{line}: {_NOT_TEXT}") from None
    if "\0" in text:
        raise InputError(f"{name}: {_NOT_TEXT}")
    return text


def _too_large(name: str, limit: int, advice: str = "") -> InputError:
    size = f"{limit >> 30} GiB" if limit >> 30 else f"{limit >> 20} MiB"
    return InputError(f"{name}: larger than the limit of {size}{advice}")


def _read(name: str, file: IO[bytes], limit: int, stack: ExitStack) -> Source:
    size = None
    with suppress(io.UnsupportedOperation):
        status = os.fstat(file.fileno())
        size = status.st_size if stat.S_ISREG(status.st_mode) and not file.tell() else None
    if size and size > limit:
        raise _too_large(name, limit)
    head = file.read(_HEAD)
    encoding = json.detect_encoding(head)
    text = _decoded(name, head, encoding, whole=len(head) < _HEAD)
    if len(head) < _HEAD:
        return Source(name, text)
    if size is None:
        pipe, file, chunk = file, stack.enter_context(tempfile.TemporaryFile()), head  # noqa: SIM115
        while chunk:
            file.write(chunk)
            if file.tell() > limit:
                raise _too_large(name, limit)
            if file.tell() > MAX_PIPED_BYTES:
                raise _too_large(name, MAX_PIPED_BYTES, " for a pipe; save it to a file")
            chunk = pipe.read(_HEAD)
        file.flush()
    if limit > MAX_BYTES:
        return _LargeSource(name, file, encoding)
    file.seek(0)
    return Source(name, _decoded(name, file.read(), encoding, whole=True))


def read_source(path: Path | str, limit: int = MAX_BYTES) -> Source:
    """Read a file, or standard input for `-`, in any encoding that editors and shells save."""
    name = "<stdin>" if str(path) == "-" else str(path)
    if "\0" in name:
        raise InputError(f"{name!r} is not the name of a file")
    try:
        with ExitStack() as stack:
            file = sys.stdin.buffer if str(path) == "-" else stack.enter_context(Path(path).open("rb"))
            return _read(name, file, limit, stack)
    except OSError as error:
        raise InputError(f"{name}: {error.strerror or error}") from None
