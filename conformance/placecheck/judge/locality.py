"""Whether a gang is better or worse off. The first measure that differs decides."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from placecheck.judge.standing import Part, Standing
from placecheck.kube.nodes import level_name
from placecheck.model.observation import State, Values


class Direction(StrEnum):
    WORSE = "worse"
    # Of a scenario, in which some gangs gain and others lose.
    MIXED = "mixed"
    BETTER = "better"
    MOVED = "moved"


class Shift(NamedTuple):
    direction: Direction
    # The measure that decided, as in "rack span 2 -> 4".
    why: str

    def __str__(self) -> str:
        return f"{self.direction}, {self.why}"


def progress(state: State) -> int:
    """Pending and rejected gangs are equally far from running. One that is not even told why is worse off."""
    return {State.ADMITTED: 2, State.RESERVED: 1, State.UNANSWERED: -1}.get(state, 0)


def first_shift(measures: Iterable[tuple[int, str]]) -> Shift | None:
    """The first of these gains and losses that is not zero."""
    gain, why = next((each for each in measures if each[0]), (0, ""))
    return Shift(Direction.BETTER if gain > 0 else Direction.WORSE, why) if gain else None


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
    yield old.evictions - new.evictions, f"evictions {old.evictions} -> {new.evictions}"
    both = old, new
    before, after = (sum(part.count for part in each.parts) for each in both)
    yield after - before, f"admitted pods {before} -> {after}"
    before, after = (sum(min(p.placement.size, p.count) for p in each.parts if p.placement) for each in both)
    yield after - before, f"pods placed by topology {before} -> {after}"
    bound_before, bound_after = (sum(part.bound for part in each.parts) for each in both)
    before, after = (sum(part.gated for part in each.parts) for each in both)
    # Letting a pod go is no gain if it then fails, or finds no node.
    if (before - after) * (bound_after - bound_before) > 0:
        yield before - after, f"gated pods {before} -> {after}"
    before, after = (sum(part.unbound for part in each.parts) for each in both)
    yield before - after, f"unbound pods {before} -> {after}"
    yield from _span_measures(old.parts, new.parts, "the whole job's " if len(new.parts) > 1 else "")
    pairs = list(zip(old.parts, new.parts, strict=True)) if len(old.parts) == len(new.parts) else []
    for one, other in pairs:
        yield from _span_measures([one], [other], f"{other.name}: ")
    # A pod set that loses its order counts before one that gains it.
    yield from sorted(
        (other.ordered - one.ordered, f"{other.name}: ranks are {'now' if other.ordered else 'no longer'} in order")
        for one, other in pairs
        if one.ordered is not None and other.ordered is not None
    )


def weigh(old: Standing | None, new: Standing | None) -> Shift | None:
    """Which way a gang has gone and why, or None if nothing has changed. A side that lacks the gang gives None."""
    if old is None or new is None or old.state is not new.state:
        states = [each.state for each in (old, new) if each]
        before, after = (progress(each.state) if each else 0 for each in (old, new))
        why = " -> ".join(each.state.value if each else "absent" for each in (old, new))
        if before == after or State.FINISHED in states:
            return Shift(Direction.MOVED, why) if states else None
        return Shift(Direction.BETTER if after > before else Direction.WORSE, why)
    if shift := first_shift(_measures(old, new)):
        return shift
    if old == new:
        return None
    if [part.flavors for part in old.parts] != [part.flavors for part in new.parts]:
        return Shift(Direction.MOVED, "other flavors")
    counts = [[part.placement and part.placement.counts() for part in each.parts] for each in (old, new)]
    why = "the slots are in another order" if counts[0] == counts[1] else "other domains or shares"
    return Shift(Direction.MOVED, why)
