"""Reading the logs of Go programs: zap's JSON and console lines, and klog's text and JSON."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, tzinfo

from placecheck.kube.objects import Obj

_STAMP = r"\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:?\d\d)"
# A kubelet puts this before each line, if asked to.
_PREFIX = re.compile(rf"({_STAMP}) (.*)")
_CONSOLE = re.compile(rf"({_STAMP})\t([A-Za-z()\d-]+)\t(.*)")
_KLOG = re.compile(r"([IWEF])(\d{4} \d\d:\d\d:\d\d\.\d+) +\d+ (\S+)\] (.*)")
_QUOTED = r'"(?:[^"\\]|\\.)*"'
_KLOG_MESSAGE = re.compile(rf"({_QUOTED})(?= [\w.-]+=|$)")
_KLOG_PAIR = re.compile(rf" ([\w.-]+)=({_QUOTED}|\{{[^{{}}]*\}}|\S*)")
# klog writes a value of several lines as `key=<`, the lines after a tab each, and ` >`.
_KLOG_BLOCK = re.compile(r"=<\n((?:\t.*\n)*) >")
_CALLER = re.compile(r"\S+\.go:\d+")
_ERROR_LEVELS = ("error", "dpanic", "panic", "fatal", "e", "f")
# As seconds, this would be in the year 5138. klog's JSON counts milliseconds.
_MILLISECONDS_FROM = 1e11


@dataclass(frozen=True)
class LogEntry:
    # In seconds since the epoch.
    time: float
    is_error: bool
    message: str
    # The file and line that wrote it.
    caller: str = ""
    fields: Obj = field(default_factory=dict)

    def text(self, *names: str) -> str:
        """The first of these fields that holds a text."""
        return next((value for name in names if isinstance(value := self.fields.get(name), str) and value), "")

    @property
    def error(self) -> str:
        return self.text("error", "err")


def _seconds(stamp: object) -> float:
    if isinstance(stamp, int | float):
        return stamp / 1000 if stamp > _MILLISECONDS_FROM else stamp
    return datetime.fromisoformat(str(stamp)).timestamp()


def _from_json(line: str) -> LogEntry:
    fields = json.loads(line)
    # klog's JSON has no level. It gives a verbosity to all but errors.
    level = str(fields.pop("level", "info" if "v" in fields else "error"))
    time, message, caller = _seconds(fields.pop("ts", None)), fields.pop("msg", ""), fields.pop("caller", "")
    return LogEntry(time, level.lower() in _ERROR_LEVELS, str(message), str(caller), fields)


def _from_console(stamp: str, level: str, rest: str) -> LogEntry:
    """The logger's name, the caller and the fields may each be missing."""
    *names, message = rest.split("\t")
    fields: Obj = {}
    if names and message.startswith("{"):
        fields, message = json.loads(message), names.pop()
    caller = next(filter(_CALLER.fullmatch, names), "")
    logger = {"logger": names[0]} if names and names[0] != caller else {}
    return LogEntry(_seconds(stamp), level.lower() in _ERROR_LEVELS, message, caller, fields | logger)


def _klog_value(text: str) -> object:
    """Go quotes as JSON does, but for a few escapes."""
    with suppress(ValueError):
        return json.loads(text)
    return text.strip('"')


def _klog_seconds(stamp: str, zone: tzinfo, near: float) -> float:
    """klog names neither the year nor the zone."""
    times, year = [], datetime.fromtimestamp(near, UTC).year
    for candidate in (year - 1, year, year + 1):
        with suppress(ValueError):
            times.append(datetime.fromisoformat(f"{candidate}{stamp}").replace(tzinfo=zone).timestamp())
    return min(times, key=lambda each: abs(each - near))


def _from_klog(parts: re.Match[str], zone: tzinfo, near: float) -> LogEntry:
    level, stamp, caller, message = parts.groups()
    fields: Obj = {}
    if quoted := _KLOG_MESSAGE.match(message):
        fields = {name: _klog_value(value) for name, value in _KLOG_PAIR.findall(message, quoted.end())}
        message = str(_klog_value(quoted[1]))
    return LogEntry(_klog_seconds(stamp, zone, near), level.lower() in _ERROR_LEVELS, message, caller, fields)


def read_entry(line: str, near: float, zone: tzinfo = UTC) -> LogEntry | None:
    """None for a line of another form, such as one of a stack trace. It was written about the time `near`."""
    with suppress(ValueError, RecursionError, OverflowError):
        if prefixed := _PREFIX.fullmatch(line):
            entry = None if _PREFIX.fullmatch(prefixed[2]) else read_entry(prefixed[2], near)
            return entry and replace(entry, time=_seconds(prefixed[1]))
        if line.startswith("{"):
            return _from_json(line)
        if klog := _KLOG.fullmatch(line):
            return _from_klog(klog, zone, near)
        if console := _CONSOLE.fullmatch(line):
            return _from_console(*console.groups())
    return None


def read_entries(log: str, near: float, zone: tzinfo = UTC) -> Iterator[LogEntry]:
    """`zone` is that of the program's clock. A line that stands twice, to the microsecond, was written once."""
    without_inner_stamps = re.sub(rf"\n{_STAMP} (?=\t| >)", "\n", log)
    joined = _KLOG_BLOCK.sub(lambda block: "=" + json.dumps(block[1].replace("\t", "").strip()), without_inner_stamps)
    return filter(None, (read_entry(line, near, zone) for line in dict.fromkeys(joined.split("\n"))))
