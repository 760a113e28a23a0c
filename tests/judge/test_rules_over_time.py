"""`no-endless-eviction` and `quota-returned`, which a target has to wait for in a way of their own.

The traces in `faulty` are of Kueue v0.19.2 with a fault put in.
"""

from pathlib import Path

import pytest

from placecheck.diff.sides import Side
from placecheck.errors import UnsupportedError
from placecheck.model.build import Build
from placecheck.model.findings import Weight
from placecheck.model.observation import State
from placecheck.model.options import Options
from placecheck.model.registry import system_named
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plans
from placecheck.systems.kueue.reference.scheduler.preemption import Preemption
from placecheck.targets.reference import Simulation

FAULTY = Path(__file__).with_name("faulty")
ONE = "submit: {job: j}"


def run(name, **words):
    (plan,) = load_plans(FAULTY / f"{name}.scenario.yaml")
    return Runner(options_from(words)).run(plan)


def broken(result):
    return {(each.step, each.check) for each in result.weighing(Weight.BROKEN)}


class TestEndlessEviction:
    @pytest.fixture
    def all_preempt_all(self, monkeypatch):
        def anyone(self, queue, policy):
            return ((each, each.claim) for each in self.state.entries.values() if each.claim)

        monkeypatch.setattr(Preemption, "_allowed", anyone)
        return load_plans(FAULTY / "loop.scenario.yaml")[0]

    def test_a_real_loop_fails_and_ends_the_run(self):
        result = run("loop", target="trace", traces=FAULTY)
        assert (result.outcome, broken(result)) == ("failed", {(2, "no-endless-eviction")})
        assert result.caveats == ["the run ended at step 2, which did not come to rest"]
        assert run("loop").outcome == "passed"

    def test_so_does_one_of_the_reference(self, all_preempt_all):
        assert broken(run("loop")) == {(2, "no-endless-eviction")}

    def test_a_loop_is_no_prediction_and_nothing_to_compare(self, all_preempt_all):
        system, plan = system_named("kueue"), all_preempt_all
        simulation = Simulation(system, plan, Build(system.name, system.newest.version))
        with pytest.raises(UnsupportedError, match="never settles"):
            list(map(simulation.apply, plan.steps))
        side = Side("new", Options(target="reference")).run(plan)
        assert (side.broke, "without end" in side.problem) == (True, True)

    @pytest.mark.parametrize(
        ("evictions", "weights"),
        [({"Preempted": 10}, []), ({"Preempted": 6, "NodeFailures": 5}, ["broken"]), ({"PodsReadyTimeout": 99}, [])],
    )
    def test_how_many_evictions_one_step_may_bring(self, play, evictions, weights):
        assert play(ONE).with_gang("j", evictions=evictions).weights("no-endless-eviction") == weights

    def test_those_of_earlier_steps_do_not_count(self, play):
        scene = play(ONE).with_gang("j", evictions={"Preempted": 99})
        assert scene.but(before=scene.after).weights("no-endless-eviction") == []
        assert scene.as_dump().weights("no-endless-eviction") == ["note"]


def showing(cpu, workloads):
    usage = [{"name": "tas", "resources": [{"name": "cpu", "total": cpu}]}]
    counts = dict.fromkeys(("reservingWorkloads", "admittedWorkloads"), workloads)
    return {"status": {"flavorsReservation": usage, "flavorsUsage": usage, **counts}}


class TestQuotaReturned:
    def test_a_real_build_that_keeps_a_finished_pod_in_its_books(self):
        assert broken(run("books", target="trace", traces=FAULTY)) == {(3, "quota-returned")}

    @pytest.mark.parametrize("kind", ["ClusterQueue", "LocalQueue"])
    @pytest.mark.parametrize(
        ("cpu", "workloads", "weights"), [("1", 0, ["broken"]), ("0", 1, ["broken"]), ("0", 0, [])]
    )
    def test_the_books_return_to_zero(self, play, kind, cpu, workloads, weights):
        scene = play(ONE, "finish: j").patched(kind, showing(cpu, workloads))
        assert scene.with_after(counters_awaited=True).weights("quota-returned") == weights

    def test_an_admission_that_cannot_be_written_is_left_to_no_verdict(self, play):
        scene = play(ONE, "finish: j").patched("ClusterQueue", showing("1", 1)).with_after(counters_awaited=True)
        silent = scene.with_gang("j", state=State.UNANSWERED)
        assert (silent.weights("quota-returned"), silent.weights("no-verdict")) == ([], ["broken"])

    def test_so_may_that_of_a_job_which_has_an_old_refusal_and_less_than_a_slice_left(self, play):
        scene = play("submit: {job: j, pods: 2, slices: {host: 2}}").patched("ClusterQueue", showing("1", 1))
        rest = scene.patched("Workload", {"status": {"reclaimablePods": [{"name": "main", "count": 1}]}})
        assert scene.with_after(counters_awaited=True).weights("quota-returned") == ["broken"]
        assert rest.with_after(counters_awaited=True).weights("quota-returned") == []

    def test_a_status_may_lag_unless_the_run_has_waited_for_it(self, play):
        stale = play(ONE, "finish: j").patched("ClusterQueue", showing("1", 1))
        assert (stale.weights("quota-returned"), stale.as_dump().weights("quota-returned")) == ([], ["note"])
        behind = play(ONE).patched("ClusterQueue", showing("0", 0))
        assert behind.with_after(counters_awaited=True).weights("quota-returned") == []
