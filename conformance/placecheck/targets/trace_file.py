"""The trace format: gzipped JSON lines of a header, one record for each step, and an end mark.

A record holds what was sent and the objects that changed, as the API server gave them. It holds no reading of them, so
a rule that is added later judges old traces too.
"""

import gzip
import json
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from placecheck.errors import FieldError, InputError
from placecheck.files import write_atomically
from placecheck.kube import shapes
from placecheck.kube.objects import Obj
from placecheck.model.build import Build
from placecheck.model.steps import Settings

FORMAT = "placecheck-trace"
FORMAT_VERSION = 1
SUFFIX = ".trace.jsonl.gz"
# Of text. A scenario with 5,000 nodes and 3,000 pods takes a tenth of this.
MAX_BYTES = 2**28

_GATES = {"*": bool}
_BUILD = {
    "system!": str,
    "version!": str,
    "gates!": _GATES,
    "config!": dict,
    "features!": [str],
    "detectedGates!": _GATES,
    "overrides!": _GATES,
}
_HEADER = {"scenario!": str, "digest!": str, "build": _BUILD, "unsupported": str}
_KEY = {"kind!": str, "namespace!": str, "name!": str}
_STEP = {
    "changed!": [{"kind!": str, "metadata!": {"name!": str, **shapes.METADATA}}],
    "deleted!": [_KEY],
    "rejected!": [{"job!": _KEY, "message!": str}],
}


@dataclass
class Trace:
    scenario: str
    digest: str
    # None if the build could not even start with the scenario's gates, which `unsupported` then says.
    build: Build | None
    steps: list[Obj] = field(default_factory=list)
    unsupported: str | None = None
    # Why the step after the last could not be carried out, if that is so.
    stopped: str | None = None


def build_as_json(build: Build) -> Obj:
    return {
        "system": build.system,
        "version": build.version,
        "gates": dict(build.settings.gates),
        "config": build.settings.config,
        "features": sorted(build.features),
        "detectedGates": build.detected_gates,
        "overrides": build.overrides,
    }


def write_trace(directory: Path, trace: Trace) -> None:
    header = {"format": FORMAT, "version": FORMAT_VERSION, "scenario": trace.scenario, "digest": trace.digest}
    optional = {"build": trace.build and build_as_json(trace.build), "unsupported": trace.unsupported}
    lines = [
        header | {name: value for name, value in optional.items() if value},
        *trace.steps,
        {"end": len(trace.steps), "stopped": trace.stopped},
    ]
    text = "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)
    write_atomically(directory / f"{trace.scenario}{SUFFIX}", gzip.compress(text.encode(), mtime=0))


def _lines(path: Path) -> list[Any]:
    try:
        with gzip.open(path) as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) <= MAX_BYTES:
            return [json.loads(line) for line in data.splitlines()]
    except EOFError:
        raise InputError(f"{path}: the trace is cut short; record it again") from None
    except (OSError, zlib.error, ValueError, RecursionError) as error:
        raise InputError(f"{path}: the trace is damaged, or is no trace: {error}") from None
    raise InputError(f"{path}: unpacks to more than the limit of {MAX_BYTES >> 20} MiB")


def read_trace(path: Path) -> Trace:
    header, *rest = _lines(path) or [None]
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise InputError(f"{path}: not a placecheck trace")
    if header.get("version") != FORMAT_VERSION:
        raise InputError(
            f"{path}: a trace of version {header.get('version')!r}, not {FORMAT_VERSION}; upgrade placecheck"
        )
    if not rest or not isinstance(rest[-1], dict) or rest[-1].get("end") != len(rest) - 1:
        raise InputError(f"{path}: the trace is cut short; record it again")
    try:
        shapes.check(
            {"header": header, "steps": rest[:-1], "end": rest[-1]},
            {"header": _HEADER, "steps": [_STEP], "end": {"stopped": str}},
        )
    except FieldError as error:
        raise InputError(f"{path}: the trace is damaged: {error}") from None
    given, build = header.get("build"), None
    if given:
        settings = Settings(given["gates"], given["config"])
        build = Build(
            given["system"],
            given["version"],
            settings,
            frozenset(given["features"]),
            given["detectedGates"],
            given["overrides"],
        )
    return Trace(
        header["scenario"], header["digest"], build, rest[:-1], header.get("unsupported"), rest[-1].get("stopped")
    )
