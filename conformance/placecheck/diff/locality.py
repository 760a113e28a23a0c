"""Whether a gang is better or worse off. The first measure that differs decides."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from placecheck.diff.standing import Part, Standing
from placecheck.kube.nodes import level_name
from placecheck.model.observation import State, Values


class Direction(StrEnum):
    WORSE = "worse"
    # Of a scenario, in which some gangs gain and others lose.
    MIXED = "mixed"
    BETTER = "better"
    MOVED = "moved"


# Pending, rejected and unanswered gangs are all equally far from running.
_PROGRESS = {State.ADMITTED: 2, State.RESERVED: 1}


def spans(parts: Sequence[Part]) -> dict[str, int]:
    """The number of domains that the pod sets use between them, at each level from the top. Empty if unknown."""
    used: dict[str, set[Values]] = {}
    for part in parts:
        if part.placement and part.domains is None:
            return {}
        for level, domains in (part.domains or {}).items():
            used.setdefault(level, set()).update(domains)
    return {level: len(domains) for level, domains in used.items()}


def _span_measures(old: Sequence[Part], new: Sequence[Part], whose: str) -> Iterator[tuple[int, str]]:
    before, after = spans(old), spans(new)
    for level in (each for each in before if each in after):
        yield before[level] - after[level], f"{whose}{level_name(level)} span {before[level]} -> {after[level]}"


def _measures(old: Standing, new: Standing) -> Iterator[tuple[int, str]]:
    """Each is a gain, which is negative for a loss, with its wording."""
    both = old, new
    before, after = (sum(part.count for part in each.parts) for each in both)
    yield after - before, f"admitted pods {before} -> {after}"
    before, after = (sum(min(p.placement.size, p.count) for p in each.parts if p.placement) for each in both)
    yield after - before, f"pods placed by topology {before} -> {after}"
    before, after = (sum(part.gated for part in each.parts) for each in both)
    yield before - after, f"gated pods {before} -> {after}"
    yield from _span_measures(old.parts, new.parts, "")
    pairs = list(zip(old.parts, new.parts, strict=True)) if len(old.parts) == len(new.parts) else []
    for one, other in pairs:
        yield from _span_measures([one], [other], f"{other.name}: ")
    # A pod set that loses its order counts before one that gains it.
    yield from sorted(
        (other.ordered - one.ordered, f"{other.name}: ranks are {'now' if other.ordered else 'no longer'} in order")
        for one, other in pairs
        if one.ordered is not None and other.ordered is not None
    )


def weigh(old: Standing | None, new: Standing | None) -> tuple[Direction, str] | None:
    """Which way a gang has gone and why, or None if nothing has changed. A side that lacks the gang gives None."""
    if old is None or new is None or old.state is not new.state:
        states = [each.state for each in (old, new) if each]
        before, after = (_PROGRESS.get(each.state, 0) if each else 0 for each in (old, new))
        why = " -> ".join(each.state.value if each else "absent" for each in (old, new))
        if before == after or State.FINISHED in states:
            return (Direction.MOVED, why) if states else None
        return Direction.BETTER if after > before else Direction.WORSE, why
    for gain, why in _measures(old, new):
        if gain:
            return Direction.BETTER if gain > 0 else Direction.WORSE, why
    if old == new:
        return None
    if [part.flavors for part in old.parts] != [part.flavors for part in new.parts]:
        return Direction.MOVED, "other flavors"
    counts = [[part.placement and part.placement.counts() for part in each.parts] for each in (old, new)]
    return Direction.MOVED, "the slots are in another order" if counts[0] == counts[1] else "other domains or shares"
