"""Requests that are due at once. They are taken in any order, and each winner books its room before the next is tried.

Within a batch a winner keeps the nodes of its check, and between loops its pods are placed afresh. Either is a run that
`Fitting` allows, so the size of a batch has no say in which verdicts are possible.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache

from placecheck.systems.autoscaler.reference.fitting import Fit, Fitting, Pods

# Orders that one contest may look at, and checks that it may make.
MAX_STATES = 50_000
MAX_CHECKS = 2_000

Winners = tuple[int, ...]
"""How many requests of each sort have won."""


def possible_winners(
    fitting: Fitting, sorts: Sequence[tuple[Pods, int]], booked: Mapping[int, int]
) -> set[Winners] | None:
    """Each sort is what its requests ask for, and how many they are. None if there are too many orders to try."""

    @cache
    def beside(sort: int, load: Pods) -> Fit:
        return fitting.fit(sorts[sort][0], dict(load))

    @cache
    def fit(sort: int, winners: Winners) -> Fit:
        load = Counter(booked)
        for (pods, _), won in zip(sorts, winners, strict=True):
            for shape, count in pods:
                load[shape] += count * won
        return beside(sort, tuple(sorted((+load).items())))

    def plus_one(counts: Winners, sort: int) -> Winners:
        return (*counts[:sort], counts[sort] + 1, *counts[sort + 1 :])

    nobody = (0,) * len(sorts)
    # Each state is the winners so far, and those tried so far.
    states, seen = {(nobody, nobody)}, 0
    for _ in range(sum(count for _, count in sorts)):
        following = set()
        for winners, tried in states:
            seen += 1
            if seen > MAX_STATES or fit.cache_info().currsize > MAX_CHECKS:
                return None
            for sort in (sort for sort, (_, count) in enumerate(sorts) if tried[sort] < count):
                if fit(sort, winners) is not Fit.MUST_NOT:
                    following.add((plus_one(winners, sort), plus_one(tried, sort)))
                if fit(sort, winners) is not Fit.MUST:
                    following.add((winners, plus_one(tried, sort)))
        states = following
    return {winners for winners, _ in states}
