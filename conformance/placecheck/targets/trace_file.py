"""The trace format: gzipped JSON lines of a header, one record for each step, and an end mark.

A record holds what was sent and the objects that changed, as the API server gave them. It holds no reading of them, so
a rule that is added later judges old traces too.
"""

import gzip
import json
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import jiter

from placecheck.errors import FieldError, InputError, described
from placecheck.files import Output
from placecheck.formats import TRACE
from placecheck.kube import shapes
from placecheck.kube.objects import Obj
from placecheck.model.build import Build
from placecheck.model.fields import at
from placecheck.model.steps import Settings

FORMAT = "placecheck-trace"
FORMAT_VERSION = 1
SUFFIX = ".trace.jsonl.gz"
# Of text. A scenario with 5,000 nodes and 3,000 pods takes a tenth of this.
MAX_BYTES = 2**28
MAX_STEPS = 100_000
# A step is parsed whole, and this much takes no more than a few hundred MB.
MAX_STEP_BYTES = 2**26
MAX_STEP_VALUES = 4_000_000
_CUT_SHORT = "the trace is cut short; record it again"
# A record with a `glimpse` is of a cluster that others drove, and what led to it is not known. It says which of these:
AT_REST, IN_MOTION = "at rest", "in motion"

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
    # Why the scheduler does not run, and the build that the step has started.
    "schedulerStopped": str,
    "schedulerStarted": _BUILD,
    "countersAwaited": bool,
    "glimpse": {AT_REST, IN_MOTION},
    "changed!": [{"kind!": str, "metadata!": {"name!": str, **shapes.METADATA}}],
    "deleted!": [_KEY],
    "refusal": str,
    "unmetFaults": [str],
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


def build_from_json(given: Obj) -> Build:
    settings, features = Settings(given["gates"], given["config"]), frozenset(given["features"])
    return Build(given["system"], given["version"], settings, features, given["detectedGates"], given["overrides"])


def trace_output(directory: Path, scenario: str) -> Output:
    return Output(directory / f"{scenario}{SUFFIX}", TRACE)


def write_trace(directory: Path, trace: Trace) -> None:
    header = {"format": FORMAT, "version": FORMAT_VERSION, "scenario": trace.scenario, "digest": trace.digest}
    optional = {"build": trace.build and build_as_json(trace.build), "unsupported": trace.unsupported}
    lines = [
        header | {name: value for name, value in optional.items() if value},
        *trace.steps,
        {"end": len(trace.steps), "stopped": trace.stopped},
    ]
    text = "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)
    trace_output(directory, trace.scenario).write(gzip.compress(text.encode(), mtime=0))


def _lines(path: Path) -> list[bytes]:
    """Those that are not blank. They are unpacked one by one, so that a small file cannot fill the memory."""
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"larger than the limit of {MAX_BYTES >> 20} MiB")
    lines = []
    with gzip.open(path) as file:
        while line := file.readline(MAX_STEP_BYTES + 1):
            lines.append(line)
            if file.tell() > MAX_BYTES:
                raise InputError(f"unpacks to more than the limit of {MAX_BYTES >> 20} MiB")
            if len(lines) > MAX_STEPS + 2:
                raise InputError(f"holds more than the limit of {MAX_STEPS:,} steps")
            if len(line) > MAX_STEP_BYTES:
                raise InputError(f"a step is larger than the limit of {MAX_STEP_BYTES >> 20} MiB")
            if sum(map(line.count, b",[{")) > MAX_STEP_VALUES:
                raise InputError(f"a step holds more than the limit of {MAX_STEP_VALUES:,} values")
    return [line for line in lines if not line.isspace()]


def _record(line: bytes) -> Any:
    return jiter.from_json(line, allow_inf_nan=False, catch_duplicate_keys=True)


def _records(path: Path) -> tuple[Obj, list[Obj], Obj]:
    """The header, the steps and the end mark. The steps are parsed last, when all else is in order."""
    lines = _lines(path)
    header = _record(lines[0]) if lines else None
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise InputError("not a placecheck trace")
    if (version := header.get("version")) != FORMAT_VERSION:
        advice = "upgrade placecheck" if type(version) is int and version > FORMAT_VERSION else "record it again"
        raise InputError(f"a trace of version {described(version)}, not {FORMAT_VERSION}; {advice}")
    end = None
    with suppress(ValueError):
        end = _record(lines[-1])
    if not isinstance(end, dict) or end.get("end") != len(lines) - 2:
        raise InputError(_CUT_SHORT)
    shapes.check({"header": header, "end": end}, {"header": _HEADER, "end": {"stopped": str}})
    steps = []
    for number, line in enumerate(lines[1:-1]):
        steps.append(_record(line))
        with at("steps", number):
            shapes.check(steps[-1], _STEP)
    return header, steps, end


def read_trace(path: Path) -> Trace:
    try:
        header, steps, end = _records(path)
    except FieldError as error:
        raise InputError(f"{path}: the trace is damaged: {error}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except EOFError:
        raise InputError(f"{path}: {_CUT_SHORT}") from None
    except (gzip.BadGzipFile, zlib.error, ValueError) as error:
        raise InputError(f"{path}: the trace is damaged, or is no trace: {str(error)[:200]}") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    build = build_from_json(header["build"]) if "build" in header else None
    return Trace(header["scenario"], header["digest"], build, steps, header.get("unsupported"), end.get("stopped"))
