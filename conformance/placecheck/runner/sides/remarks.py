"""From log entries and Events to a few remarks: telling their kinds apart, and saying each once."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from placecheck.kube.go_logs import LogEntry, read_entries
from placecheck.kube.objects import Key, Obj, dig
from placecheck.kube.redaction import redacted, without_structures
from placecheck.model.scheduler_side import Remark, RemarkKind, SchedulerOutput, SchedulerSide
from placecheck.runner.sides.subjects import Subjects

MAX_ERRORS, MAX_EVENTS, MAX_CHARACTERS = 5, 6, 400
CONFLICT = "conflict"
# By the API server's words, which every client passes on. The first that matches counts.
_REFUSALS = {
    "by a step's fault": re.compile(r"the scenario has \w+Writes on"),
    "denied by a webhook": re.compile(r'admission webhook "[^"]*" denied the request'),
    "a webhook failed": re.compile(r"failed calling webhook"),
    "forbidden": re.compile(r" is forbidden: (?!.*cannot (?:get|list|watch) resource)"),
    "invalid": re.compile(r'" is invalid\b'),
    "too large": re.compile(r"[Rr]equest (?:entity|is) too large"),
    CONFLICT: re.compile(r'Operation cannot be fulfilled on|Apply failed with \d+ conflict|" already exists'),
}
# What client-go logs of an Event that it has made, and of one that it could not write.
_EVENT_MADE = "Event occurred"
_EVENT_LOST = re.compile(r"Server rejected event|Unable to write event")


class Window(NamedTuple):
    """When a step began and ended, in seconds since the epoch."""

    start: float
    end: float


class _Said(NamedTuple):
    remark: Remark
    time: float
    subjects: Sequence[Key]


def _refusal(text: str) -> str:
    return next((why for why, words in _REFUSALS.items() if words.search(text)), "")


def _logged_event(entry: LogEntry) -> Remark | None:
    """controller-runtime logs each Event, also one that the API server goes on to refuse."""
    is_event = entry.message == _EVENT_MADE or (entry.text("logger") == "events" and "object" in entry.fields)
    if not is_event or entry.is_error:
        return None
    message = entry.text("note", "message") if entry.message == _EVENT_MADE else entry.message
    return Remark(RemarkKind.EVENT, message, f"{entry.text('type')} {entry.text('reason')}".strip())


def _logged_error(program: str, entry: LogEntry) -> Remark | None:
    """At any level: Kueue logs a conflict far below its other errors."""
    refusal = _refusal(entry.error or entry.message)
    if not (entry.is_error or entry.error or refusal) or _EVENT_LOST.match(entry.message):
        return None
    kind = RemarkKind.REFUSED_WRITE if refusal else RemarkKind.ERROR
    source = f"{program} {'/'.join(entry.caller.split('/')[-2:])}".strip()
    return Remark(kind, entry.message, refusal, error=entry.error, source=source)


def _from_log(program: str, entries: Iterable[LogEntry], subjects: Subjects) -> Iterator[_Said]:
    """A controller logs an error where it meets it, and again as it returns it. That counts once."""
    met: dict[str, list[str]] = {}
    for entry in entries:
        remark = _logged_event(entry) or _logged_error(program, entry)
        if remark is None:
            continue
        if remark.kind is RemarkKind.EVENT:
            subject = entry.fields.get("object")
            kind = entry.text("kind") or dig(subject, "kind", default="")
            about = subjects.about(LogEntry(entry.time, False, "", fields={str(kind): subject}))
        else:
            about = subjects.about(entry)
        earlier = met.setdefault(reconcile, []) if (reconcile := entry.text("reconcileID")) else []
        is_repeat = entry.message == "Reconciler error" and any(each in entry.error for each in earlier)
        earlier += filter(None, [entry.error])
        if about is not None and not is_repeat:
            yield _Said(remark, entry.time, about)


def _times(event: Obj) -> list[float]:
    """When it was first and last seen. Whole seconds are refined by its name, which counts nanoseconds."""
    first = event.get("eventTime") or event.get("firstTimestamp") or event["metadata"]["creationTimestamp"]
    last = dig(event, "series", "lastObservedTime") or event.get("lastTimestamp") or first
    times = [datetime.fromisoformat(each).timestamp() for each in dict.fromkeys((first, last))]
    with suppress(ValueError, OverflowError):
        named = int(event["metadata"]["name"].rpartition(".")[2], 16) / 1e9
        times[0] = named if 0 <= named - times[0] < 1 else times[0]
    return times


def _from_events(events: Iterable[Obj], window: Window, subjects: Subjects) -> Iterator[_Said]:
    for event in events:
        key = Key(*(dig(event, "involvedObject", part, default="") for part in ("kind", "namespace", "name")))
        times = _times(event)
        within = [each for each in times if window.start <= each < window.end]
        if within and subjects.has(key):
            count = dig(event, "series", "count") or event.get("count") or 1
            reason = f"{event.get('type', '')} {event.get('reason', '')}".strip()
            remark = Remark(RemarkKind.EVENT, event.get("message", ""), reason, count=count if within == times else 1)
            yield _Said(remark, within[0], [key])


def _gist(said: _Said) -> object:
    """It without its subject's name and without numbers, in which one pod's or one try's differs from the next."""
    remark, subject = said.remark, said.subjects[0] if said.subjects else Key("", "", "")
    varying = rf"\b{re.escape(subject.name)}\b|\d+" if subject.name else r"\d+"
    words = re.sub(varying, "#", f"{remark.message} {remark.error}")
    return remark.kind, remark.reason, remark.source, subject.kind, words


def _fit(text: str, subjects: Subjects) -> str:
    """What follows the first line is a stack trace, or the difference between two objects."""
    first_line = without_structures(redacted(text.strip())).partition("\n")[0]
    line = subjects.with_names_for_uids(subjects.without_others(first_line))
    return line if len(line) <= MAX_CHARACTERS else f"{line[: MAX_CHARACTERS - 3]}..."


def _as_one(repeats: Sequence[_Said], subjects: Subjects) -> Remark:
    """In the words of the last."""
    keys = list(dict.fromkeys(each.subjects[0] for each in reversed(repeats) if each.subjects))
    about = f"{keys[0].kind} {keys[0].name}" if keys else ""
    about += f" and {len(keys) - 1} more" if len(keys) > 1 else ""
    last, count = repeats[-1].remark, sum(each.remark.count for each in repeats)
    message, reason, error, source = (
        _fit(each, subjects) for each in (last.message, last.reason, last.error, last.source)
    )
    return Remark(last.kind, message, reason, about, error, source, count)


def _grouped(said: Iterable[_Said]) -> list[list[_Said]]:
    groups: dict[object, list[_Said]] = {}
    for each in sorted(said, key=lambda each: each.time):
        groups.setdefault(_gist(each), []).append(each)
    return list(groups.values())


def _entries_within(output: SchedulerOutput, window: Window) -> Mapping[str, list[LogEntry]]:
    read = {program: read_entries(log, window.start, output.zone) for program, log in output.logs.items()}
    return {
        name: [each for each in entries if window.start <= each.time < window.end] for name, entries in read.items()
    }


def side_of(output: SchedulerOutput, window: Window, subjects: Subjects, jobs: Collection[Key]) -> SchedulerSide:
    """The events are those about these jobs, or without any about the whole scenario.

    Errors about its other jobs count too, after the jobs' own: one job waits because another could not be evicted.
    """
    family = subjects.family_of(jobs)

    def concerns_jobs(said: _Said) -> bool:
        return not family or not family.isdisjoint(said.subjects)

    logged = [
        each
        for program, entries in _entries_within(output, window).items()
        for each in _from_log(program, entries, subjects)
    ]
    errors = _grouped(each for each in logged if each.remark.kind is not RemarkKind.EVENT)
    # A healthy scheduler meets conflicts too.
    errors.sort(key=lambda group: (group[0].remark.reason == CONFLICT, not any(map(concerns_jobs, group))))

    events = [each for each in logged if each.remark.kind is RemarkKind.EVENT and each.subjects]
    in_log = {(each.subjects[0], each.remark.reason) for each in events}
    stored = _from_events(output.events, window, subjects)
    events += [each for each in stored if (each.subjects[0], each.remark.reason) not in in_log]
    announced = _grouped(filter(concerns_jobs, events))
    # Warnings and the latest are kept, and are shown in the order in which they came.
    by_weight = sorted(announced, key=lambda group: group[0].remark.reason.startswith("Warning"))
    shown = [*errors[:MAX_ERRORS], *sorted(by_weight[-MAX_EVENTS:], key=lambda group: group[0].time)]

    remarks = tuple(_as_one(group, subjects) for group in shown)
    has_log = any(log.strip() for program, log in output.logs.items() if program != "kube-scheduler")
    return SchedulerSide(remarks, len(errors) + len(announced) - len(shown), has_log)
