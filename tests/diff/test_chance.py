"""Only what repeats is a change. A live side is played by the reference, with its answers edited run by run."""

from contextlib import contextmanager
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from types import SimpleNamespace

import pytest

from placecheck.diff.cases import Case, generated_cases
from placecheck.diff.chance import RUNS, RUNS_IN_DOUBT
from placecheck.diff.compare import Outcome, compare
from placecheck.diff.sides import Side
from placecheck.errors import CrashError, InputError, TargetError
from placecheck.model.observation import State
from placecheck.model.options import Options
from placecheck.scenario.plan import make_plan
from placecheck.systems.kueue.reference.controllers.controller import KueueReference
from placecheck.targets.reference import ReferenceTarget


class Scripted:
    def __init__(self, edits, version):
        self.edits, self.version, self.runs = cycle(edits), version, 0

    @contextmanager
    def open(self, system, plan):
        self.runs += 1
        edit = next(self.edits)
        with ReferenceTarget(Options()).open(system, plan) as session:

            def apply(step):
                seen = session.apply(step)
                return replace(seen, doubts=(), gangs={key: edit(gang) for key, gang in seen.gangs.items()})

            yield SimpleNamespace(build=replace(session.build, version=self.version), apply=apply)


def side(*edits, target="scripted", version="devel"):
    script = Scripted(edits, version)
    made = Side("new", Options(target=target), script)
    made.script = script
    return made


def case(jobs="a", pods=2):
    steps = [{"submit": {"job": name, "pods": pods, "required": "rack"}} for name in jobs]
    cluster = {"levels": {"rack": len(jobs), "host": pods}, "node": {"cpu": 1}}
    return Case(make_plan({"name": "Case", "cluster": cluster, "steps": steps}, "case", Path()))


def as_is(gang):
    return gang


def refusing(names):
    return lambda gang: replace(gang, state=State.PENDING) if gang.name in names else gang


def rotating(by):
    def edit(gang):
        (only,) = gang.pod_sets
        pods = tuple(replace(pod, rank=(pod.rank + by) % only.count) for pod in only.pods)
        return replace(gang, pod_sets=(replace(only, pods=pods),))

    return edit


def raising(error, name):
    def edit(gang):
        if gang.name == name:
            raise error
        return gang

    return edit


@pytest.fixture
def race(monkeypatch):
    explain = KueueReference.explain
    monkeypatch.setattr(
        KueueReference, "explain", lambda self, seen: replace(explain(self, seen), doubts=("a race",) * len(seen.gangs))
    )


def test_sides_that_agree_run_once():
    old, new = side(as_is), side(as_is)
    assert (compare(case(), old, new).outcome, old.script.runs, new.script.runs) == (Outcome.SAME, 1, 1)


def test_a_difference_is_confirmed_on_both_sides():
    old, new = side(as_is), side(refusing("a"))
    assert (compare(case(), old, new).direction, old.script.runs, new.script.runs) == ("worse", RUNS, RUNS)


def test_a_difference_that_does_not_repeat_is_chance():
    found = compare(case(), side(as_is), side(refusing("a"), refusing("a"), as_is))
    assert (found.outcome, found.side) == (Outcome.CHANCE, "new")
    assert found.note == "step 1: the answer varies from run to run"


def test_a_change_before_a_race_counts():
    found = compare(case("ab"), side(as_is), side(refusing("ab"), refusing("a")))
    assert [change.gang.name for change in found.changes] == ["a"]
    assert found.note.startswith("step 2")


@pytest.mark.usefixtures("race")
def test_a_known_race_needs_more_runs_and_cannot_be_settled_on_traces():
    new = side(refusing("a"))
    assert (compare(case(), side(as_is), new).outcome, new.script.runs) == (Outcome.CHANGED, RUNS_IN_DOUBT)
    found = compare(case(), side(as_is, target="trace"), new)
    assert (found.outcome, found.note) == (Outcome.CHANCE, "step 1: a race")


def test_two_kinds_of_disorder_are_no_change():
    assert compare(case(pods=3), side(rotating(1)), side(rotating(2))).outcome is Outcome.SAME


def test_ranks_that_were_in_order_by_luck_are_no_change():
    assert compare(case(), side(*[as_is] * 5, rotating(1)), side(rotating(1))).outcome is Outcome.CHANCE


def test_one_run_out_of_order_is_enough_against_a_side_that_keeps_it():
    (change,) = compare(case(), side(as_is), side(rotating(1), as_is)).changes
    assert (change.direction, change.why) == ("worse", "main: ranks are no longer in order")


@pytest.mark.parametrize(
    ("pods", "version", "outcome"),
    [(2, "devel", Outcome.CHANCE), (8, "devel", Outcome.CHANGED), (2, "v0.19.2", Outcome.CHANGED)],
)
def test_a_trace_in_order_counts_if_luck_is_unlikely_or_ruled_out(pods, version, outcome):
    old, new = side(as_is, target="trace", version=version), side(rotating(1), target="trace")
    assert compare(case(pods=pods), old, new).outcome is outcome


def test_a_gain_and_a_loss_are_mixed():
    assert compare(case("ab"), side(refusing("a")), side(refusing("b"))).direction == "mixed"


def test_a_crash_is_an_error_and_no_change():
    found = compare(case(), side(as_is), side(refusing("a"), raising(CrashError("it died"), "a")))
    assert (found.outcome, found.note, found.changes) == (Outcome.ERROR, "it died", ())


def test_a_step_that_loses_its_meaning_hides_no_earlier_change():
    stops = raising(InputError("no such pod"), "b")
    assert compare(case("ab"), side(as_is), side(stops)).outcome is Outcome.UNSUPPORTED
    found = compare(case("ab"), side(refusing("a")), side(stops))
    assert (found.direction, found.note) == ("better", "step 2: no such pod")


def test_a_build_that_does_not_start_ends_the_run():
    def refuse(system, plan):
        raise TargetError("it does not start")

    with pytest.raises(TargetError, match="the old side: it does not start"):
        compare(case(), Side("old", Options(target="scripted"), SimpleNamespace(open=refuse)), side(as_is))


def test_generated_cases_leave_the_gates_to_the_sides(monkeypatch):
    data = {"name": "Case", "cluster": {"levels": {"host": 1}}, "steps": [{"submit": {"job": "a"}}]}
    gated = data | {"kueue": {"gates": {"TASBalancedPlacement": True}}}
    monkeypatch.setattr("placecheck.strategies._scenarios.round_of", lambda stream, number, system: [gated])
    found = [(each.plan.id, each.plan.settings.gates, each.data) for each in generated_cases(7, 2)]
    assert found == [("generated-7-1", {}, data), ("generated-7-2", {}, data)]
