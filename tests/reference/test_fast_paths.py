"""Each fast path gives what the plain one does, on the shipped suite and on generated scenarios."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings

from placecheck.errors import InputError, UnsupportedError
from placecheck.judge.occupancy import as_unit, spots, units_of
from placecheck.judge.search import Search
from placecheck.judge.vacancy import Vacancy
from placecheck.model.options import Options
from placecheck.model.registry import system_named
from placecheck.scenario.plan import load_plans, make_plan
from placecheck.strategies import scenarios, timelines
from placecheck.systems.kueue.reference.tas import quick
from placecheck.targets.reference import ReferenceTarget
from placecheck_scenarios import SUITE

DRAWN = settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
BURSTS = scenarios(min_nodes=6, min_jobs=8, max_jobs=16, kinds=["workload", "job", "jobset"], edges=False)


def observed(plan, *, change_tracker=True):
    seen = []
    with (
        suppress(InputError, UnsupportedError),
        ReferenceTarget(Options()).open(system_named(plan.system), plan) as run,
    ):
        if not change_tracker:
            run._performer.operators.change_tracker = None
        seen.extend(run.apply(step) for step in plan.steps)
    return seen


def whole(observations):
    return [(each.gangs, each.doubts, list(each.objects)) for each in observations]


def compare(plan):
    """Returns how many searches took the fast path."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(quick, "MIN_HOSTS", 10**9)
        plain = observed(plan, change_tracker=False)
        calls, run_on = [], quick.QuickSearch.run_on
        patch.setattr(quick, "MIN_HOSTS", 1)
        patch.setattr(quick.QuickSearch, "run_on", lambda *given: calls.append(None) or run_on(*given))
        assert whole(observed(plan)) == whole(plain), plan.id
    return len(calls)


@pytest.fixture(scope="module")
def shipped():
    return [plan for path in sorted(Path(SUITE).rglob("*.scenario.yaml")) for plan in load_plans(path, ["kueue"])]


def test_the_suite_runs_alike(shipped):
    assert sum(bool(compare(plan)) for plan in shipped) > 150


@pytest.mark.parametrize(
    ("strategy", "examples"), [(BURSTS, 40), (timelines(min_nodes=4, min_steps=6), 120)], ids=["bursts", "timelines"]
)
def test_generated_scenarios_run_alike(strategy, examples):
    searches = []

    @settings(DRAWN, max_examples=examples)
    @given(strategy)
    def run(scenario):
        searches.append(compare(make_plan(scenario.data, "drawn", Path())))

    run()
    assert sum(searches) > 100


def answers(observation):
    """Whether each unit fits at each depth once it has left, by the index and by a search of all nodes."""
    for pool in observation.pools.values():
        vacancy = Vacancy(observation, pool)
        for gang in observation.gangs.values():
            for members in units_of(gang):
                unit = as_unit(members, pool)
                if isinstance(unit, str):
                    continue
                rest = replace(gang, pod_sets=tuple(each for each in gang.pod_sets if each not in members))
                free = list(spots(replace(observation, gangs={**observation.gangs, gang.key: rest}), pool))
                placed = [each for each in members if each.placement]
                for depth in range(unit.layers[0][0] + 1 if unit.layers else len(pool.levels) + 1):
                    asked = replace(unit, depth=depth)
                    found = vacancy.layout(asked, Search(), without=placed)
                    assert bool(found) == bool(Search().one(asked, free))
                    assert not found or Search().one(asked, [each for each in free if _uses(found, each)])
                    yield bool(placed), bool(found)


def _uses(layout, spot):
    return any(spot.node.name in counts for counts in layout.values())


def test_the_index_finds_room_where_a_search_of_all_nodes_does(shipped):
    seen = {answer for plan in shipped for observation in observed(plan) for answer in answers(observation)}

    @DRAWN
    @given(scenarios(min_nodes=4, min_jobs=6, max_jobs=12))
    def run(scenario):
        for observation in observed(make_plan(scenario.data, "drawn", Path()))[-1:]:
            seen.update(answers(observation))

    run()
    assert seen == {(False, False), (False, True), (True, False), (True, True)}
