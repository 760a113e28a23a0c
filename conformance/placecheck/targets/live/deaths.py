"""What a Go program's exit status and log say of why it has ended."""

import re
import signal
import time
from collections.abc import Collection
from itertools import pairwise

from placecheck.errors import CrashError, PanicError, TargetError
from placecheck.kube.go_logs import read_entry
from placecheck.kube.log_mentions import mentions

LOG_TAIL_LINES = 25
# The first line of a panic or a fatal error, of Go's runtime or of klog.
FATAL = re.compile(r"^(panic: |fatal error: |F\d{4} \d\d:\S+ +\d+ \S+\] ).*", re.MULTILINE)
# A panic that a controller, a webhook or a server has caught, as zap, klog and net/http write it.
RECOVERED = re.compile(r'^.*?("msg":"|\t|\d\] "?|:\d\d )(Observed a panic|http2?: panic serving).*', re.MULTILINE)
# The frames that have caught it, which are the same for every panic.
_CATCHERS = re.compile(r"goroutine \d+ \[running\]:.*?\n\s*panic\(.*?\n.*?(?=\n)", re.DOTALL)
_NO_SPACE = re.compile(r"no space left on device|disk quota exceeded")
# A program that says one of these as it ends has been failed by the machine or by the API server.
_LET_DOWN = re.compile(
    rf"{_NO_SPACE.pattern}|out of memory|cannot allocate memory|too many open files|failed to create new OS thread"
    r"|newosproc|connection refused|connection reset|i/o timeout|etcdserver:|leader ?election lost|lost master",
    re.IGNORECASE,
)
# The statuses with which Go's runtime and klog end a program.
_OWN_STATUSES = (1, 2, 255, -signal.SIGABRT)


def log_tail(log: str) -> str:
    """The last lines, except that the cause of a crash stands at the start of a long stack trace."""
    crash = FATAL.search(log)
    shown = log[crash.start() :].splitlines()[:LOG_TAIL_LINES] if crash else log.splitlines()[-LOG_TAIL_LINES:]
    return "\n".join(["The end of its log:", *(f"  {line[:400]}" for line in shown)])


def without_jobs(log: str) -> str:
    """For a program that serves others too: its crash, its stack traces, and its errors that name no object."""

    def is_general(line: str) -> bool:
        entry = read_entry(line, time.time())
        return entry is None or bool(FATAL.match(line)) or (entry.is_error and not mentions(entry))

    return "\n".join(filter(is_general, log.splitlines()))


def death(name: str, status: int, log: str, *, under_test: bool) -> TargetError:
    """The error for a program that has ended. A negative `status` is the signal that ended it."""
    tail, last_words = log_tail(log), FATAL.search(log)
    how = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
    if status == -signal.SIGKILL:
        how += " from outside, as the kernel does when memory runs out"
    elif _NO_SPACE.search(tail):
        return TargetError(f"{name} {how} because the disk is full. {tail}")
    if not under_test or (last_words and _LET_DOWN.search(last_words[0])):
        return TargetError(f"{name} {how}. {tail}")
    by_itself = last_words is not None and status in _OWN_STATUSES
    return (PanicError if by_itself else CrashError)(f"{name} {how}. {tail}")


def last_error(log: str) -> str:
    """The last error that a structured log names, or else its last line."""
    errors = [each.replace('\\"', '"') for each in re.findall(r'"error": ?"((?:[^"\\]|\\.)+)"', log)]
    return [*log.strip().splitlines(), *errors][-1][:400] if log.strip() else "it has logged nothing"


def refused_gate(log: str, among: Collection[str]) -> str | None:
    """Why the program did not start, if it does not take one of these feature gates."""
    gate = re.search(r"(?:unrecognized feature gate:|cannot set feature gate) (\w+)", log)
    return f"this build cannot switch the feature gate {gate[1]}" if gate and gate[1] in among else None


def recovered_panic(name: str, log: str, known: Collection[str] = ()) -> PanicError | None:
    """The error for a panic that the program has outlived. What it was doing is left undone all the same.

    One whose stack has a `known` function is passed over.
    """
    starts = [found.start() for found in RECOVERED.finditer(log)]
    panics = (log[start:end] for start, end in pairwise([*starts, len(log)]))
    panic = next((each for each in panics if not any(f".{function}(" in each for function in known)), None)
    if panic is None:
        return None
    # A log in JSON has the stack on the same line.
    text = panic.replace("\\n", "\n").replace("\\t", "\t").replace('","panic":', '"\n"panic":')
    shown = (f"  {line[:400]}" for line in _CATCHERS.sub("", text, count=1).splitlines()[:LOG_TAIL_LINES])
    return PanicError("\n".join([f"{name} panicked, and recovered. From its log:", *shown]))
