"""A pod set that prefers a level ends up at the lowest level, from that one upwards, where one domain suffices.

Kueue documents this of `podset-preferred-topology`:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/topology_aware_scheduling.md#user-facing-apis

A group counts as one, slices count in "suffices", and the gang's other pod sets count as taken. The KEP's balanced
placement ranks evenness first, so there the rule starts one level higher. It is a note where preferred affinity
outranks locality, and where room may have come free after the decision: in a dump, or if a step freed it piecemeal.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from placecheck.judge.changes import changed_piecemeal
from placecheck.judge.occupancy import as_unit, units_of
from placecheck.judge.search import OverBudgetError, Search
from placecheck.judge.vacancy import Vacancy
from placecheck.judge.wording import spell_counts, spell_layout
from placecheck.kube.nodes import level_name
from placecheck.model.findings import Finding, Rule, Transition, Weight
from placecheck.model.observation import Gang, Mode, PodSet, Values


def _has_left_since(transition: Transition, gang: Gang) -> bool:
    """Whether another gang may have been evicted after this one was placed, which would have freed room."""
    before, after = transition.before.gangs, transition.after.gangs
    evicted = any(
        other.evictions != (before[key].evictions if key in before else {})
        for key, other in after.items()
        if key != gang.key
    )
    return evicted and any(
        other is not gang and transition.added(other, each) for other, each, _ in transition.after.placed()
    )


def _judge_unit(
    transition: Transition, gang: Gang, members: list[PodSet], free: dict[str, Vacancy]
) -> Iterator[Finding]:
    after, workers = transition.after, members[-1]
    pool = after.pool_of(workers)
    unit = as_unit(members, pool) if pool else ""
    if pool is None or isinstance(unit, str):
        return
    named = pool.levels.index(workers.locality.level or "") + 1
    for depth in range(named - transition.terms.balanced, 0, -1):
        level = pool.levels[depth - 1]
        spreads = [after.spread(each, level) for each in members]
        spread: Counter[Values] = sum(filter(None, spreads), Counter())
        if len(spread) <= 1 or None in spreads:
            return
        if pool.name not in free:
            free[pool.name] = Vacancy(after, pool)
        if layout := free[pool.name].layout(replace(unit, depth=depth), Search(), without=members):
            outranked = transition.terms.affinity_first and any(each.needs.preferences for each in members)
            uncertain = transition.is_dump or changed_piecemeal(transition) or _has_left_since(transition, gang)
            when = " now" if uncertain else ""
            yield Finding(
                f"it is spread over {len(spread)} domains, although one {level_name(level)} has room for it{when}",
                gang.key,
                workers.name,
                wanted=f"one {level_name(level)}, such as\n{spell_layout(layout)}",
                observed=spell_counts(spread),
                weight=Weight.NOTE if outranked or uncertain else Weight.BROKEN,
            )
            return


def judge(transition: Transition) -> Iterator[Finding]:
    free: dict[str, Vacancy] = {}
    for gang in transition.after.placed_gangs():
        for members in units_of(gang):
            fresh = all(each.placement and transition.earlier(gang, each) is None for each in members)
            if fresh and members[-1].locality.mode is Mode.PREFERRED:
                try:
                    yield from _judge_unit(transition, gang, members, free)
                except OverBudgetError:
                    yield Finding("the search ran out of steps", gang.key, members[-1].name, weight=Weight.NOT_JUDGED)


RULE = Rule("preferred-level", judge, assumes_defaults=True, of_choices=True)
