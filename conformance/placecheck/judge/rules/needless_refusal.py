"""A gang that certainly fits is not kept waiting.

By Kueue's KEP, a pod set keeps waiting if no domain can hold it. It gives no other ground that has to do with room:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/2724-topology-aware-scheduling/README.md#computing-the-assignment

An exact search answers a refusal with a placement that works. It is a fault if nothing else entitles the scheduler to
wait: there is one flavor, ample quota, no admission check and nothing ahead in a strict queue. Nothing promises that
pod sets which are not grouped are solved together, so it is a fault only if every legal placement of the earlier ones
leaves room for the later. Otherwise it is a note, and past the step budget it is not judged.
"""

from collections.abc import Iterator
from dataclasses import replace

from placecheck.judge.occupancy import as_unit, units_of
from placecheck.judge.search import OverBudgetError, Search, Unit
from placecheck.judge.vacancy import Vacancy
from placecheck.judge.wording import spell_layout, spell_state
from placecheck.kube.nodes import HOSTNAME
from placecheck.model.findings import Finding, Rule, Transition, Weight
from placecheck.model.observation import Gang, Pool, State


def _judge_in(gang: Gang, pool: Pool, free: Vacancy, excuses: list[str]) -> Finding | None:
    # With partial admission the least count has to fit.
    least = [[replace(each, count=each.min_count or each.count) for each in members] for members in units_of(gang)]
    candidates = [as_unit(members, pool) for members in least]
    units = [unit for unit in candidates if isinstance(unit, Unit)]
    if len(units) < len(candidates):
        return None
    search = Search()
    layout = free.layout(units[0], search)
    if layout and len(units) > 1:
        layout = search.some(units, free.spots) if all(free.layout(unit, search) for unit in units[1:]) else None
    if layout is None:
        return None
    # Without a host level, an earlier pod set may be put in a domain of which no single node would take it.
    # So may one with host ports be put where its pods collide, and the search tries no such placement.
    unforeseen = pool.levels[-1] != HOSTNAME or any(each.needs.ports for each in gang.pod_sets)
    if not excuses and len(units) > 1 and (unforeseen or not search.always(units, free.spots)):
        excuses = ["its pod sets are placed in order, and an earlier one can take the room of a later one"]
    return Finding(
        f"it waits although it fits in {pool}" + (f", but {excuses[0]}" if excuses else ""),
        gang.key,
        wanted=f"admitted, such as\n{spell_layout(layout)}",
        observed=spell_state(gang),
        weight=Weight.NOTE if excuses else Weight.BROKEN,
    )


def judge(transition: Transition) -> Iterator[Finding]:
    after = transition.after
    free: dict[str, Vacancy] = {}
    for waiting in (gang for gang in after.unfinished if gang.state is State.PENDING):
        # Where a job is several gangs to the system, one of them may have its place already.
        pod_sets = tuple(each for each in waiting.pod_sets if each.count and each.placement is None)
        if not pod_sets:
            continue
        gang = replace(waiting, pod_sets=pod_sets)
        choices = {each.pools for each in pod_sets}
        excuses = list(gang.excuses)
        if len(choices) > 1 or len(pod_sets[0].pools) > 1:
            excuses.append("it has a choice of flavors")
        for pool in after.pools_for(pod_sets[0]):
            if not all(pool.name in each for each in choices):
                continue
            if pool.name not in free:
                free[pool.name] = Vacancy(after, pool)
            try:
                finding = _judge_in(gang, pool, free[pool.name], excuses)
            except OverBudgetError:
                finding = Finding("the search ran out of steps", gang.key, weight=Weight.NOT_JUDGED)
            if finding:
                yield finding
                break


RULE = Rule("needless-refusal", judge, assumes_defaults=True)
