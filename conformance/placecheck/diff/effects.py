"""What a change to manifests does, for people and as JSON: who loses a place, who gains one, and who moves."""

from collections import Counter
from collections.abc import Iterator, Sequence

from placecheck.diff.compare import Change
from placecheck.diff.manifests import Edits, Effect, Given, shift_of_place
from placecheck.diff.sides import Side
from placecheck.diff.summary import as_json
from placecheck.diff.text import MAX_LISTED, side_line
from placecheck.judge.locality import spans
from placecheck.judge.standing import Standing
from placecheck.judge.wording import plural, some
from placecheck.kube.nodes import level_name
from placecheck.kube.objects import Obj
from placecheck.report.text import one_line

# By the shift of place: a heading, and the words for its count.
_GROUPS = {
    "lost": ("Loses its place", "lost a place"),
    "gained": ("Gains a place", "gained a place"),
    None: ("Changes otherwise", "changed otherwise"),
}


def _leaves(standing: Standing | None) -> Counter[str]:
    """How many pods each lowest domain gets."""
    leaves = Counter[str]()
    for part in standing.parts if standing else ():
        for leaf, count in part.placement.domains if part.placement else ():
            leaves[leaf[-1]] += count
    return leaves


def _place(standing: Standing, other: Standing | None) -> str:
    """Of its domains, those come first in which the other side differs."""
    flavors = sorted({name for part in standing.parts for name in part.flavors.values()})
    words = [
        plural(sum(part.count for part in standing.parts), "pod") + (f" in {', '.join(flavors)}" if flavors else "")
    ]
    words += [plural(count, level_name(level)) for level, count in spans(standing.parts).items()]
    own, others = _leaves(standing), _leaves(other)
    leaves = sorted(own, key=lambda leaf: own[leaf] == others[leaf])
    return ", ".join(words) + (f": {some(leaves)}" if leaves else "")


def _lines(change: Change) -> Iterator[str]:
    yield f"  {change.gang}: {change.why}"
    for name, standing, other in (("old", change.old, change.new), ("new", change.new, change.old)):
        if standing:
            evicted = [f"after {plural(standing.evictions, 'eviction')}"] if standing.evictions else []
            if said := [*([_place(standing, other)] if standing.parts else standing.reasons), *evicted]:
                yield f"    {name}: {'; '.join(said)}"


def effect_as_text(effect: Effect, edits: Edits, given: Given, sides: Sequence[Side]) -> str:
    lines = [", ".join([side_line(side), *files]) for side, files in zip(sides, (given.old, given.new), strict=True)]
    lines += [f"{verb}: {some(keys)}" for verb, keys in vars(edits).items() if keys]
    changes, counted = effect.comparison.changes, []
    for shift, (heading, words) in _GROUPS.items():
        own = [change for change in changes if shift_of_place(change) == shift]
        if own:
            lines += ["", f"{heading}:", *(line for change in own[:MAX_LISTED] for line in _lines(change))]
        if len(own) > MAX_LISTED:
            lines.append(f"  ... and {len(own) - MAX_LISTED} more; -o json lists all")
        if own or shift:
            counted.append(f"{len(own)} {words}")
    if note := effect.comparison.note:
        lines += ["", f"Chance: {note}"]
    waiting = f" ({effect.still_waiting} waiting)" if effect.still_waiting else ""
    counted.append(f"{effect.jobs - len(changes) - len(effect.unsteady)} same{waiting}")
    return "\n".join(map(one_line, [*lines, "", f"{plural(effect.jobs, 'job')}: {', '.join(counted)}"]))


def effect_as_json(effect: Effect, edits: Edits, sides: Sequence[Side]) -> Obj:
    changes = effect.comparison.changes
    places = {
        shift: [change.gang._asdict() for change in changes if shift_of_place(change) == shift]
        for shift in ("gained", "lost")
    }
    objects = {verb: [key._asdict() for key in keys] for verb, keys in vars(edits).items()}
    return as_json([effect.comparison], *sides, complete=True) | {"objects": objects, **places}
