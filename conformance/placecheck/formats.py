"""The formats of placecheck's outputs, and how a file of each is told from a user's: by how it opens."""

import os.path
import re
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path

from placecheck.files import Format, OutputError

# Far more than precedes any format's mark.
_HEAD_BYTES = 4096
# The options that name a file to replace, in the commands that also take files to read.
_REPLACING = ("--json", "--html", "--markdown", "--report", "--placecheck-report", "--junitxml", "--junit-xml")


def refuse_pattern_as_output(words: Sequence[str]) -> None:
    """Refuse a command line such as the shell makes of `--json r*.json`, whose first match would be replaced.

    That file is of the output's own format, so only its place on the line tells it from an earlier output.
    """
    for option, output, following in zip(words, words[1:], words[2:], strict=False):
        if option not in _REPLACING or not os.path.isfile(output) or not os.path.exists(following):  # noqa: PTH110, PTH113
            continue
        # What `report` reads is of the format of --json, whatever it is called.
        if option == "--json" or Path(output).suffix == Path(following).suffix:
            raise OutputError(
                f"will not overwrite {output}, which may be meant as an input like {following}; "
                f"name the output of {option}, or write {option}={output} to replace that file"
            )


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_HEAD_BYTES)


def opens_with(pattern: bytes) -> Callable[[Path], bool]:
    """Recognises the files whose first bytes match a regular expression."""
    return lambda path: re.match(pattern, _head(path)) is not None


def _json_mark(name: str) -> bytes:
    return rb'\s*\{\s*"format":\s*"%s"' % name.encode()


def _is_trace(path: Path) -> bool:
    try:
        unpacked = zlib.decompressobj(wbits=31).decompress(_head(path), _HEAD_BYTES)
    except zlib.error:
        return False
    return re.match(_json_mark("placecheck-trace"), unpacked) is not None


def _is_artifact(path: Path) -> bool:
    """Events and logs have no mark. They are ours if the objects beside them are, which kubectl lays out otherwise."""
    objects = path.with_name("objects.json")
    return objects.is_file() and _head(objects).startswith(b'{\n "apiVersion": "v1",\n "kind": "List",\n "items":')


REPORT = Format("a run's report", opens_with(_json_mark("placecheck-report")))
MARKDOWN = Format("a report in Markdown", opens_with(rb"## placecheck: "))
PAGE = Format("a report's page", opens_with(rb"(?s)\s*<!doctype html>.*<title>placecheck: "))
FUZZ_REPORT = Format("a report of fuzzing", opens_with(_json_mark("placecheck-fuzz")))
FUZZ_STATE = Format("the state of fuzzing", opens_with(rb'\s*\{\s*"version":\s*\d+,\s*"(id|stream)":'))
GENERATED = Format("a generated scenario", opens_with(rb"version: \d+\r?\n"))
FINDING_MANIFESTS = Format("a finding's manifests", opens_with(rb"# Apply the steps in order"))
FINDING_SUMMARY = Format("a finding's summary", opens_with(rb"(?s)# .*\n- Build: "))
# Nothing tells a starter from a scenario that somebody has worked on since.
STARTER = Format("an empty file", lambda path: False)
JUNIT = Format("a JUnit report", opens_with(rb"\s*(<\?xml[^>]*>\s*)?<testsuites?[\s>]"))
TRACE = Format("a trace", _is_trace)
ARTIFACT = Format("what a failed scenario left", _is_artifact)
