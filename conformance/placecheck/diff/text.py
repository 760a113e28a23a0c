"""A diff for people: the smallest changed scenarios side by side, and a line for each of the rest."""

from collections.abc import Iterator, Sequence

from placecheck.diff.compare import Change, Comparison, Outcome
from placecheck.diff.sides import Side
from placecheck.diff.summary import counts, in_order
from placecheck.fuzz.writeup import scenario_text
from placecheck.judge.locality import Direction, spans
from placecheck.judge.standing import Standing
from placecheck.judge.wording import plural
from placecheck.kube.go_flags import spell_gates
from placecheck.kube.nodes import level_name
from placecheck.report.text import one_line, side_by_side

# These keep the text to a few screens. The JSON is always whole.
MAX_SCENARIOS = 10
MAX_TABLES = 3
MAX_LISTED = 30
MAX_SCENARIO_LINES = 25
# A longer table loses the domains that are the same on both sides.
MAX_ROWS = 16

_HEADINGS = {
    Outcome.CHANCE: "Differed, but perhaps only by chance",
    Outcome.UNSUPPORTED: "Not compared, because a side cannot run them",
    Outcome.ERROR: "Not compared, because a target failed",
}
_ORDER = {True: "in order", False: "not in order", None: "order unknown"}

# Rows are keyed so that the two sides line up: by pod set, kind of row, and domain.
_Rows = dict[tuple[int, str, tuple[str, ...]], str]


def _rows(standing: Standing | None) -> _Rows:
    rows: _Rows = {(-1, "state", ()): standing.state if standing else "absent"}
    if standing and standing.evictions:
        rows[-1, "times", ()] = plural(standing.evictions, "eviction")
    if standing and (spanned := spans(standing.parts)):
        rows[-1, "total", ()] = "spans " + ", ".join(plural(n, level_name(level)) for level, n in spanned.items())
    for index, part in enumerate(standing.parts if standing else ()):
        flavors = ", ".join(sorted(set(part.flavors.values())))
        rows[index, "count", ()] = f"{part.name}: {plural(part.count, 'pod')}" + (f" in {flavors}" if flavors else "")
        slot = 0
        for path, (_, count) in zip(part.paths, part.placement.domains if part.placement else (), strict=True):
            slots = f"slot {slot}" if count == 1 else f"slots {slot}-{slot + count - 1}"
            key = index, "domain", path
            rows[key] = f"{rows[key]}, {slots}" if key in rows else f"  {'/'.join(path)}: {slots}"
            slot += count
        if part.gated:
            rows[index, "gated", ()] = f"  {plural(part.gated, 'pod')} still gated"
        if part.unbound:
            rows[index, "pods", ()] = f"  {plural(part.unbound, 'pod')} not bound"
        if len(part.paths) > 1:
            rows[index, "ranks", ()] = f"  ranks: {_ORDER[part.ordered]}"
    return rows


def _table(change: Change) -> Iterator[str]:
    old, new = _rows(change.old), _rows(change.new)
    keys = sorted({*old, *new})
    if len(keys) > MAX_ROWS:
        keys = [key for key in keys if key[1] != "domain" or old.get(key) != new.get(key)]
    heading, *rows = side_by_side(*("\n".join(side.get(key, "  -") for key in keys) for side in (old, new)))
    yield f"{'old':{heading.index('|')}}| new"
    yield from rows
    for name, standing in (("old", change.old), ("new", change.new)):
        if standing:
            yield from (f"{name}: {reason}" for reason in standing.reasons)


def _headline(comparison: Comparison) -> str:
    case = comparison.case
    return f"{comparison.direction}: {case.plan.id} ({plural(case.nodes, 'node')}, {plural(case.steps, 'step')})"


def _note(comparison: Comparison) -> str:
    return f"{comparison.side} side: {comparison.note}" if comparison.side else str(comparison.note)


def _gravest_first(changes: Sequence[Change]) -> list[Change]:
    return sorted(changes, key=lambda change: list(Direction).index(change.direction))


def _details(comparison: Comparison) -> Iterator[str]:
    case = comparison.case
    yield _headline(comparison)
    written = scenario_text(case.data).splitlines() if case.data else [case.plan.name]
    if len(written) <= MAX_SCENARIO_LINES:
        yield from (f"  {line}" for line in written)
    if case.path:
        yield f"  {case.path}"
    tabled = [comparison.changes[0], *_gravest_first(comparison.changes[1:])][:MAX_TABLES]
    for change in comparison.changes:
        title = case.plan.steps[change.step].title
        yield f"  Step {change.step}, {title}: {change.gang}: {change.direction}, {change.why}"
        if change in tabled:
            yield from (f"    {row}" for row in _table(change))
    if comparison.note:
        yield f"  Not compared to the end: {_note(comparison)}"
    yield ""


def _listing(heading: str, comparisons: Sequence[Comparison]) -> Iterator[str]:
    """Scenarios with the same note share it."""
    ids: dict[str, list[str]] = {}
    for each in comparisons:
        ids.setdefault(_note(each), []).append(each.case.plan.id)
    yield f"{heading}:"
    for note, names in list(ids.items())[:MAX_LISTED]:
        more = f" and {len(names) - MAX_LISTED} more" if len(names) > MAX_LISTED else ""
        yield f"  {', '.join(names[:MAX_LISTED])}{more}"
        yield from (f"    {line}" for line in note.splitlines())
    if len(ids) > MAX_LISTED:
        yield "  ... and more; -o json lists all"
    yield ""


def side_line(side: Side) -> str:
    facts = [side.options.target, *side.versions, *filter(None, [side.options.traces])]
    for supplied in side.options.supplied.values():
        facts += filter(None, [supplied.binary, supplied.settings.config and "its own configuration"])
        facts += spell_gates(supplied.settings.gates)
    return f"{side.name}: {', '.join(map(str, facts))}"


def _total(comparisons: Sequence[Comparison]) -> str:
    counted = counts(comparisons)
    directions = ", ".join(f"{counted[each]} {each}" for each in Direction if counted[each])
    total = f"{plural(len(comparisons), 'scenario')}: {counted[Outcome.CHANGED]} changed"
    others = [f"{counted[each]} {each}" for each in list(Outcome)[1:] if counted[each]]
    return ", ".join([f"{total} ({directions})" if directions else total, *others])


def as_text(comparisons: Sequence[Comparison], old: Side, new: Side, *, complete: bool) -> str:
    ordered = in_order(comparisons)
    lines, shown, rest = [side_line(old), side_line(new), ""], list[object](), []
    for each in (each for each in ordered if each.changes):
        # Generated cases often shrink to the same scenario.
        identity = each.case.data or each.case.plan.id
        if len(shown) < MAX_SCENARIOS and identity not in shown:
            shown.append(identity)
            lines += _details(each)
        else:
            gravest = _gravest_first(each.changes)[0]
            rest.append(f"  {_headline(each)}: {gravest.gang}, {gravest.why}")
    if rest:
        lines += ["Also changed:", *rest, ""]
    for outcome, heading in _HEADINGS.items():
        if listed := [each for each in ordered if each.outcome is outcome]:
            lines += _listing(heading, listed)
    return "\n".join(map(one_line, [*lines, _total(comparisons) + ("" if complete else "; the run was cut short")]))
