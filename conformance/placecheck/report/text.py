"""Findings and results in words. What was wanted stands beside what was observed."""

import re
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import zip_longest

from placecheck.model.findings import Finding, Weight
from placecheck.model.registry import system_named
from placecheck.report.scheduler_side import describe_side, sides_as_json
from placecheck.runner.result import Outcome, Result
from placecheck.runner.switches import unfamiliar_defaults

COLUMN = 56
MAX_ROWS = 40
# Controls but the newline, other line breaks, what turns the direction of writing, and what UTF-8 or XML cannot hold.
_STEERING = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Names come from input and from clusters. None of them may steer the terminal."""
    return _STEERING.sub(lambda found: repr(found[0])[1:-1], text)


def one_line(text: str, limit: int | None = None) -> str:
    """Printable, and unable to pass for a line of its own."""
    line = printable(text).replace("\n", "\\n")
    return line if limit is None or len(line) <= limit else f"{line[: limit - 3]}..."


def side_by_side(wanted: str, observed: str) -> Iterator[str]:
    """Rows that differ are marked, where both sides list the same things."""
    left, right = (
        [row for line in text.splitlines() for row in textwrap.wrap(line, COLUMN, subsequent_indent="  ")]
        for text in (wanted, observed)
    )
    width, alike = max(map(len, ["wanted", *left])), len(left) == len(right) > 1
    yield f"{'wanted':{width}} | observed"
    yield f"{'-' * width}-+-{'-' * max(map(len, ['observed', *right]))}"
    rows = list(zip_longest(left, right, fillvalue=""))
    for one, other in rows[:MAX_ROWS]:
        yield f"{one:{width}} {'!' if alike and one != other else '|'} {other}".rstrip()
    if len(rows) > MAX_ROWS:
        yield f"... and {len(rows) - MAX_ROWS} more rows"


def subject_of(finding: Finding) -> str:
    return "/".join(filter(None, (finding.gang and str(finding.gang), finding.pod_set)))


def headline(finding: Finding) -> str:
    return ": ".join(filter(None, (finding.check, subject_of(finding), finding.message, finding.shift)))


def describe_finding(finding: Finding, links: Mapping[str, str]) -> Iterator[str]:
    yield headline(finding)
    if finding.known_issue:
        yield f"  known issue {finding.known_issue}: {links[finding.known_issue]}"
    if finding.wanted or finding.observed:
        yield from (f"    {row}" for row in side_by_side(finding.wanted, finding.observed))


def unfamiliar_gates(result: Result) -> list[str]:
    """Gates that the build has on by default and placecheck does not know, where they may explain a failure."""
    if result.outcome is not Outcome.FAILED or result.build is None or result.unsupported:
        return []
    return unfamiliar_defaults(system_named(result.plan.system), result.build)


def describe_result(
    result: Result, repeat: str, locate: Callable[[int], str] | None = None, explanation: Iterable[str] = ()
) -> str:
    """Why a scenario did not pass, ending with the command that repeats it. `locate` gives a step's file and line."""
    plan, build = result.plan, result.build
    lines = [
        *map(one_line, filter(None, [plan.name, plan.source])),
        f"on {result.target}" + (f", {build.system} {build.version}" if build else ""),
        "",
    ]
    step = None
    for finding in result.weighing(Weight.BROKEN):
        if finding.step != step:
            step = finding.step
            lines.append(f"Step {step}, {plan.steps[step].title}:" + (f"  {locate(step)}" if locate else ""))
        lines += [*(f"  {line}" for line in describe_finding(finding, result.known_issues)), ""]
    lines += map(one_line, explanation)
    if result.outcome is Outcome.FAILED and result.breakdown:
        what = "stalled" if result.stalled else "crashed"
        lines.append(f"{plan.system} {what} on this scenario, and did so again when it was run once more:")
    if result.problem:
        where = f"{locate(result.problem_step)}: " if locate and result.problem_step is not None else ""
        lines += [where + result.problem, ""]
    for side in sides_as_json(result):
        lines += [*describe_side(side), ""]
    lines += [f"Note: {caveat}" for caveat in result.caveats]
    if gates := unfamiliar_gates(result):
        lines.append(f"Note: this build has gates on by default that placecheck does not model: {', '.join(gates)}")
    lines += [f"Objects, events and logs: {result.artifacts}"] if result.artifacts else []
    return printable("\n".join([*lines, f"Repeat with: {repeat}"]))
