"""A race is excused only where it has been seen, and only as long as it does not always show."""

from dataclasses import replace
from pathlib import Path

import pytest

from placecheck.kube.objects import Objects, merged
from placecheck.model.build import Build
from placecheck.model.findings import Finding
from placecheck.model.registry import system_named
from placecheck.model.steps import Settings
from placecheck.runner.excusing import TRIES_TO_ESCAPE, beyond_chance, shipped_issues
from placecheck.runner.result import Outcome, Result

RACE = "koordinator-room-mid-round"
ISSUES = {issue.id: issue for issue in shipped_issues()}


def half_bound(number, answer):
    """Of the two pods that start in the last step, one is not bound."""
    if number < 2:
        return answer
    unbound = {"spec": {"nodeName": None}, "status": {"conditions": []}}
    objects = Objects(merged(obj, unbound) if obj["metadata"]["name"] == "a-0" else obj for obj in answer.objects)
    observe = system_named("koordinator").observer(Settings())
    observe(Objects(), ())
    return observe(objects, ())


def also_unanswered(number, answer):
    """The race, after a fault of another kind."""
    if number == 1:
        return replace(
            answer, gangs={key: replace(gang, state=gang.state.UNANSWERED) for key, gang in answer.gangs.items()}
        )
    return half_bound(number, answer)


@pytest.fixture
def runs(plan_named, falsified):
    """Each run has one of the changes. A run too many would raise."""

    def run(*changes, target="trace", **words):
        return falsified(plan_named("gang-by-deprecated-labels"), *changes, target=target, **words)

    return run


def unexcused(result):
    return {each.check for each in result.findings if each.weight == "broken" and not each.known_issue}


@pytest.mark.parametrize("times", [1, TRIES_TO_ESCAPE - 1])
def test_a_race_that_stays_away_once_is_a_known_issue(runs, times):
    result = runs(*[half_bound] * times, None, live=True)
    assert (result.outcome, result.races, result.findings) == ("known issue", {RACE}, [])
    assert result.known_issues == {RACE: f"placecheck issues {RACE}"}
    assert f"the race {RACE} showed in {times} of {times + 1} runs" in result.caveats


def test_a_race_that_always_shows_fails(runs):
    result = runs(*[half_bound] * TRIES_TO_ESCAPE, live=True)
    assert (result.outcome, result.races, result.known_issues) == ("failed", set(), {})
    assert "whole-gang" in unexcused(result)
    assert any("showed in all" in each for each in result.caveats)


def test_a_run_without_a_race_is_not_repeated(runs):
    result = runs(None, live=True)
    assert (result.outcome, result.races) == ("passed", set())


def test_a_clean_run_does_not_undo_another_fault(runs):
    result = runs(also_unanswered, None, live=True)
    assert (result.outcome, "no-verdict" in unexcused(result)) == ("failed", True)


def test_a_failure_that_a_baseline_may_accept_hides_no_broken_rule_of_another_run():
    worse, broken = Finding("worse", check="agreement", promise=False), Finding("overfilled", check="capacity")
    raced = Result(None, "local", Outcome.FAILED, findings=[worse], known_issues={RACE: ""}, races=frozenset([RACE]))
    faulty = replace(raced, findings=[worse, broken])
    clean = Result(None, "local", Outcome.FAILED, findings=[worse])
    assert broken in beyond_chance(iter([raced, faulty, clean]).__next__, live=True).findings


def test_under_strict_a_race_fails_however_seldom_it_shows(runs):
    assert runs(half_bound, None, live=True, strict=True).outcome == "failed"


def test_a_trace_cannot_be_run_again_and_is_excused(runs):
    result = runs(half_bound)
    assert (result.outcome, result.races) == ("known issue", {RACE})


def test_the_reference_has_no_race(runs):
    result = runs(half_bound, target="reference")
    assert (result.outcome, result.known_issues) == ("failed", {})


def test_a_half_bound_gang_fails_on_a_release_on_which_nobody_has_seen_it(runs):
    result = runs(half_bound, koordinator_version="v9.0.0")
    assert (result.outcome, "whole-gang" in unexcused(result)) == ("failed", True)


@pytest.mark.parametrize(
    ("version", "affected"),
    [
        ("v0.19.2", True),
        ("v0.19.2-3-gabc1234-dirty", True),
        ("v0.0.0-main", True),
        ("v0.20.0-devel-377-gff69552", True),
        ("v0.19.1-2-gabc1234", False),
        ("v0.19.1", False),
        ("v0.19.3", False),
        ("v9.0.0", False),
    ],
)
def test_it_applies_where_it_was_seen_and_to_a_build_that_may_be_that(version, affected):
    assert ISSUES["kueue-late-elastic-pod"].affects(Build("kueue", version)) is affected


def test_a_race_that_is_fixed_does_not_apply_to_a_build_without_a_version():
    fixed = replace(ISSUES["kueue-late-elastic-pod"], fixed_in=["v0.19.3"])
    assert not fixed.affects(Build("kueue", "v0.0.0-main"))


@pytest.mark.parametrize(("version", "outcome"), [("v0.19.2", "known issue"), ("v9.0.0", "failed")])
def test_a_late_pod_of_a_growing_job_is_excused_only_where_that_was_seen(plan_named, falsified, version, outcome):
    def late_and_gated(number, answer):
        if number < 2:
            return answer
        gang = answer.gang("train")
        (pod_set,) = gang.pod_sets
        first, last = sorted(pod_set.pods, key=lambda pod: pod.rank)
        pods = first, replace(last, gated=True, selector={}, node=None, created=last.created + 60)
        return replace(answer, gangs={gang.key: replace(gang, pod_sets=(replace(pod_set, pods=pods),))})

    words = {"target": "trace", "traces": Path(__file__).with_name("v0.19.2"), "kueue_version": version}
    assert falsified(plan_named("elastic-job-grows-with-pods"), late_and_gated, **words).outcome == outcome
