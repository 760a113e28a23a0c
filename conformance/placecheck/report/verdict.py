"""The gate's verdict, with which the terminal, the Markdown and the page all open."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum

from placecheck.kube.objects import Obj
from placecheck.model.findings import Weight
from placecheck.report.profiles import NOT_RUN
from placecheck.runner.result import Outcome

# A scenario that passed, although it missed a heuristic or parted from the reference.
CHANGED = "changed"
MARKS = (Outcome.PASSED, CHANGED, Outcome.FAILED, Outcome.KNOWN_ISSUE, Outcome.UNSUPPORTED, Outcome.ERROR, NOT_RUN)


class Verdict(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    # Nothing has failed, but the run has not shown that nothing would.
    NONE = "no verdict"


def mark_of(entry: Obj) -> str:
    changed = any(each["weight"] == Weight.CHANGED for each in entry.get("findings", ()))
    return CHANGED if changed and entry["result"] == Outcome.PASSED else str(entry.get("result", NOT_RUN))


def spell_marks(entries: Iterable[Obj]) -> str:
    """As in "12 passed, 2 changed, 1 failed". Each scenario counts once."""
    counts = Counter(map(mark_of, entries))
    return ", ".join(f"{counts[mark]} {mark}" for mark in MARKS if counts[mark])


def verdict_of(results: Sequence[Obj], *, other_failures: int = 0, problems: Sequence[str] = ()) -> Verdict:
    """`other_failures` are tests that failed outside a scenario, and `problems` kept the run from being whole."""
    outcomes = {each["result"] for each in results}
    if Outcome.FAILED in outcomes or other_failures:
        return Verdict.FAILED
    if Outcome.ERROR in outcomes or problems or outcomes <= {Outcome.UNSUPPORTED}:
        return Verdict.NONE
    return Verdict.PASSED
