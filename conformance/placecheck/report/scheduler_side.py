"""The scheduler's side of a failed step, as a report holds it and in words."""

import textwrap
from collections.abc import Iterator
from dataclasses import asdict

from placecheck.kube.objects import Obj, stated
from placecheck.runner.result import Outcome, Result

_WIDTH = 110


def sides_as_json(result: Result) -> list[Obj]:
    """They are taken before the outcome is known, and only a failure or an error shows them."""
    if result.outcome not in (Outcome.FAILED, Outcome.ERROR):
        return []
    return [
        {"step": step, "remarks": [stated(asdict(each) | {"kind": each.kind.value}) for each in side.remarks]}
        | stated({"leftOut": side.left_out, "noLog": not side.has_log})
        for step, side in sorted(result.scheduler_sides.items())
    ]


def remark_heading(remark: Obj) -> str:
    """As in `refused write (invalid) about Workload train, 3 times`."""
    reason = f" ({remark['reason']})" if remark.get("reason") else ""
    about = f" about {remark['about']}" if remark.get("about") else ""
    times = f", {remark['count']} times" if remark.get("count", 1) > 1 else ""
    return f"{remark['kind']}{reason}{about}{times}"


def remark_text(remark: Obj) -> str:
    source = f" [{remark['source']}]" if remark.get("source") else ""
    return ": ".join(filter(None, (remark.get("message"), remark.get("error")))) + source


def side_notes(side: Obj) -> list[str]:
    """What the remarks do not say."""
    notes = [f"... and {side['leftOut']} more"] if side.get("leftOut") else []
    if side.get("noLog"):
        return [*notes, "Its log is empty, or out of reach."]
    if all(each["kind"] == "event" for each in side["remarks"]):
        return [*notes, "It logged no error." if side["remarks"] else "It logged no error, and there was no event."]
    return notes


def describe_side(side: Obj) -> Iterator[str]:
    yield f"The scheduler's side of step {side['step']}:"
    for remark in side["remarks"]:
        text = f"{remark_heading(remark)}: {remark_text(remark)}"
        yield from textwrap.wrap(text, _WIDTH, initial_indent="  ", subsequent_indent="      ", break_on_hyphens=False)
    yield from (f"  {note}" for note in side_notes(side))
