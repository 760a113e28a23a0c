"""A report as a comment for a pull request.

All that comes from a report stands in code spans or code blocks. Only there does GitHub leave `@name`, `#1`, addresses
and markup alone.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from placecheck.judge.wording import plural
from placecheck.kube.objects import Obj
from placecheck.report.comparison import Column, Comparison, counts_of, subject_in
from placecheck.report.profiles import NOT_RUN, PARTIAL, standing
from placecheck.report.scheduler_side import describe_side
from placecheck.report.text import one_line, printable, side_by_side
from placecheck.report.verdict import CHANGED, Verdict, mark_of
from placecheck.runner.result import Outcome

# GitHub takes 65,536 characters. No character is shorter than a byte, and a bot may want to add a few lines.
# The shares of the problems, the failures, each of three tables and each of four lists. Together: below 60,000.
_PROBLEMS, _FAILURES, _TABLE, _LIST = 1_000, 20_000, 7_000, 4_000
_MAX_DETAILED, _MAX_FINDINGS, _MAX_LINES = 10, 3, 14
_SIGNS = {
    Outcome.PASSED: "✅",
    Outcome.FAILED: "❌",
    Outcome.KNOWN_ISSUE: "🟡",
    Outcome.UNSUPPORTED: "⚪",
    Outcome.ERROR: "💥",
    NOT_RUN: "⚪",
    PARTIAL: "⚠️",
    CHANGED: "🔵",
    Verdict.NONE: "⚠️",
}
# Stands for "passed" in a run that as a whole has not, which must not look green.
_MUTED = "▫️"


def fence_for(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])


def code_span(text: str, limit: int = 100) -> str:
    """A bar ends a table's cell even inside a code span."""
    line = one_line(text, limit).replace("|", r"\x7c").strip() or " "
    fence, gap = fence_for(line, 1), " " if "`" in line else ""
    return f"{fence}{gap}{line}{gap}{fence}"


def code_block(lines: Iterable[str]) -> str:
    """A CI log would take a line that starts with `::` for a command."""
    text = "\n".join(f"> {one_line(line, 200)}" if line.lstrip()[:2] == "::" else one_line(line, 200) for line in lines)
    return f"{fence_for(text, 3)}text\n{text}\n{fence_for(text, 3)}"


def _within(budget: int, parts: Sequence[str], noun: str) -> list[str]:
    """As many of the parts as fit, and then how many did not."""
    for index, part in enumerate(parts):
        budget -= len(part.encode()) + 1
        if budget < 0:
            return [*parts[:index], "", f"... and {plural(len(parts) - index, f'more {noun}')}."]
    return list(parts)


def _table(corner: str, columns: Sequence[Column], rows: Iterable[Sequence[str]]) -> list[str]:
    head = [[corner, *(code_span(each.title) for each in columns)], ["---"] * (len(columns) + 1)]
    return [*_within(_TABLE, [f"| {' | '.join(cells)} |" for cells in (*head, *rows)], "row"), ""]


def _folded(summary: str, lines: Sequence[str]) -> list[str]:
    return [f"<details><summary>{summary}</summary>", "", *lines, "", "</details>", ""]


def _counts(counted: Obj) -> str:
    return ", ".join(f"{count} {name}" for name, count in counts_of(counted))


def _sign(mark: str, column: Column) -> str:
    return _MUTED if mark == Outcome.PASSED and column.verdict is not Verdict.PASSED else _SIGNS[mark]


def _verdict(column: Column, counted: Obj | None, otherwise: str = "") -> str:
    if counted is None:
        return otherwise
    partial = "**partial**: " if counted["verdict"] == PARTIAL else ""
    return f"{_sign(counted['verdict'], column)} {partial}{_counts(counted) or 'no scenario'}"


def _mark(column: Column, entry: Obj | None) -> str:
    if entry is None:
        return ""
    issues = "".join(f" {code_span(name)}" for name in list(entry.get("knownIssues", ()))[:3])
    return f"{_sign(mark_of(entry), column)} {mark_of(entry)}{issues}"


def _headline(finding: Obj) -> str:
    where = f"Step {finding['step']}, {finding['rule']}"
    return ": ".join(filter(None, (where, subject_in(finding), finding["message"], finding.get("shift"))))


def _broken(entry: Obj) -> list[Obj]:
    """What is new comes before what a known issue excuses."""
    broken = (each for each in entry.get("findings", ()) if each["weight"] == "broken")
    return sorted(broken, key=lambda each: "knownIssue" in each)


def _explanation(entry: Obj) -> Iterator[str]:
    yield entry["name"]
    broken = _broken(entry)
    for finding in broken[:_MAX_FINDINGS]:
        yield from ("", _headline(finding))
        if "wanted" in finding or "observed" in finding:
            rows = list(side_by_side(*(printable(finding.get(side, "")) for side in ("wanted", "observed"))))
            yield from (f"  {row}" for row in rows[:_MAX_LINES])
            if len(rows) > _MAX_LINES:
                yield "  ..."
    if len(broken) > _MAX_FINDINGS:
        yield from ("", f"... and {plural(len(broken) - _MAX_FINDINGS, 'more finding')}")
    if "problem" in entry:
        yield from ("", *entry["problem"].splitlines()[:_MAX_LINES])
    for side in entry.get("schedulerSide", ())[:1]:
        rows = list(describe_side(side))
        yield from ("", *rows[:_MAX_LINES], *(["  ..."] if len(rows) > _MAX_LINES else []))
    if "unfamiliarGates" in entry:
        yield from ("", f"On by default, and not modelled: {', '.join(entry['unfamiliarGates'])}")


def _failure(column: Column, entry: Obj, *, detailed: bool) -> str:
    remark = f", a {code_span(entry['breakdown'])}" if "breakdown" in entry else ""
    if entry["result"] == Outcome.FAILED and standing(entry) != Outcome.FAILED:
        remark = ", but on no promise"
    line = f"{code_span(entry['scenario'])} of {code_span(column.title)}: {entry['result']}{remark}"
    if detailed:
        return f"{_SIGNS[entry['result']]} {line}\n\n{code_block(_explanation(entry))}\n"
    why = next(map(_headline, _broken(entry)), entry.get("problem", ""))
    return f"- {line}. {code_span(why, 120)}"


def _remarks(found: Sequence[tuple[Column, Obj]]) -> Iterator[str]:
    sections: dict[str, list[str]] = {"Changed": [], "Fixed": [], "Unsupported": [], "Known issues": []}
    for column, entry in found:
        start = f"- {code_span(entry['scenario'])} of {code_span(column.title)}: "
        changed = [each for each in entry.get("findings", ()) if each["weight"] == CHANGED]
        said = {
            "Changed": [_headline(each) for each in changed[:1]],
            "Fixed": list(entry.get("fixedIssues", ())),
            "Unsupported": [entry.get("problem", "")] if mark_of(entry) == Outcome.UNSUPPORTED else [],
            "Known issues": list(entry.get("knownIssues", ())),
        }
        for title, texts in said.items():
            sections[title] += [start + code_span(", ".join(texts), 160)] if texts else []
    for title, lines in sections.items():
        if lines:
            yield from _folded(f"{title}: {plural(len(lines), 'scenario')}", _within(_LIST, lines, "scenario"))


def as_markdown(comparison: Comparison) -> str:
    columns, lines = comparison.columns, [f"## placecheck: {comparison.headline}", ""]
    if comparison.problems:
        lines += [*_within(_PROBLEMS, [f"- {code_span(each, 200)}" for each in comparison.problems], "problem"), ""]
    if not columns:
        return "\n".join(lines)
    found = [(one, entry) for row in comparison.rows for one, entry in zip(columns, row.entries, strict=True) if entry]
    wrong = [pair for each in (Outcome.FAILED, Outcome.ERROR) for pair in found if pair[1].get("result") == each]
    if wrong:
        parts = [_failure(*pair, detailed=index < _MAX_DETAILED) for index, pair in enumerate(wrong)]
        lines += ["### Failures", "", *_within(_FAILURES, parts, "scenario"), ""]
    overview = [
        ["**Gate**", *(f"{_SIGNS[each.verdict]} {each.verdict}" for each in columns)],
        [
            "**Core** promises",
            *(_verdict(*pair, "not recorded") for pair in zip(columns, comparison.core(), strict=True)),
        ],
        ["All scenarios", *(each.total for each in columns)],
        *([name, *(code_span(each, 200) if each else "" for each in row)] for name, row in comparison.facts().items()),
    ]
    lines += ["### Results", "", *_table("", columns, overview)]
    if comparison.portable:
        rows = ([code_span(row.id), *map(_mark, columns, row.entries)] for row in comparison.portable)
        lines += ["### Portable scenarios", "", *_table("Scenario", columns, rows)]
    if features := comparison.features():
        rows = ([code_span(name), *map(_verdict, columns, row)] for name, row in features.items())
        lines += _folded(f"Extended features: {len(features)}", _table("Feature", columns, rows))
    return "\n".join([*lines, *_remarks(found)]).rstrip() + "\n"
