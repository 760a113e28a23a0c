"""One stream of cases on one target, until its time is up."""

import re
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from typing import NamedTuple

from placecheck.errors import InputError, TargetError
from placecheck.fuzz.shrink import repaired
from placecheck.fuzz.store import Failure, Store
from placecheck.fuzz.symptoms import symptom_of
from placecheck.fuzz.triage import Triage, build_of
from placecheck.kube.objects import Obj
from placecheck.model.findings import Weight
from placecheck.model.observation import Gang, State
from placecheck.model.options import Options
from placecheck.model.registry import system_named
from placecheck.model.steps import Plan
from placecheck.runner.result import Outcome, Result
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import DEFAULT_SYSTEM
from placecheck.strategies._scenarios import round_of

# A target that fails this often in a row is not going to recover.
MAX_ERRORS = 3
# A new control plane every so often keeps logs and caches from growing through a night.
ROUNDS_PER_START = 10
_TRIAL: Obj = {
    "name": "Trial",
    "pods": False,
    "cluster": {"levels": {"host": 1}},
    "steps": [{"submit": {"job": "one"}}],
}


def decisions(result: Result) -> Iterator[int]:
    """For each step, how many gangs were newly admitted, refused or moved. A webhook's rejection is no placement."""

    def verdict(gang: Gang | None) -> object:
        return gang and (gang.loop or gang.state, gang.admission, [each.placement for each in gang.pod_sets])

    for before, after in pairwise(result.observations):
        decided = (gang for gang in after.gangs.values() if gang.loop or gang.state in (State.ADMITTED, State.PENDING))
        yield sum(verdict(gang) != verdict(before.gangs.get(gang.key)) for gang in decided)


class Budget(NamedTuple):
    """What one stream may spend, and on what."""

    seconds: float
    cases: int | None = None
    shrinks: bool = True


class Campaign:
    def __init__(self, options: Options, store: Store, stream: str, budget: Budget) -> None:
        self._runner, self._store, self._tally = Runner(options), store, store.tally(stream)
        self._deadline, self._counted = time.monotonic() + budget.seconds, time.monotonic()
        self._last_case = None if budget.cases is None else self._tally.cases + budget.cases
        self._triage = Triage(store, self._run, self._has_time, shrinks=budget.shrinks)
        self._system = DEFAULT_SYSTEM if DEFAULT_SYSTEM in options.supplied else next(iter(options.supplied))
        self._features = frozenset[str]()
        self._errors = 0

    def _has_time(self) -> bool:
        return time.monotonic() < self._deadline

    def _goes_on(self) -> bool:
        return self._has_time() and self._tally.cases != self._last_case

    def _run(self, plan: Plan) -> Result:
        """After a fault, known or not, nothing that follows can be trusted."""
        result = self._runner.run(plan, enough=lambda so_far: bool(so_far.weighing(Weight.BROKEN)))
        broke = result.outcome is Outcome.ERROR and not (result.bad_input or result.breakdown)
        self._errors = self._errors + 1 if broke else 0
        if self._errors >= MAX_ERRORS:
            raise TargetError(str(result.problem))
        return result

    def run(self) -> None:
        tally = self._tally
        with self._store.claim(f"stream-{tally.stream}") as ours, closing(self._runner):
            if not ours:
                raise InputError(f"another process is fuzzing with this seed in {self._store.root}")
            self._meet_build()
            try:
                while self._goes_on():
                    self._round()
            finally:
                self._save()

    def _meet_build(self) -> None:
        trial = repaired(_TRIAL | {"system": self._system}, "trial")
        assert trial is not None
        result = self._runner.run(trial[1])
        if result.build is None or result.problem:
            raise (InputError if result.bad_input else TargetError)(result.problem)
        if self._tally.build not in ("", build_of(result)):
            raise InputError(
                f"{self._store.root} holds this seed's run on {self._tally.build}; choose another --out or --seed"
            )
        self._features, self._tally.build = result.build.features, build_of(result)

    def _round(self) -> None:
        tally = self._tally
        for failure in self._triage.resume(tally.build):
            self._count(failure)
        cases = round_of(tally.stream, tally.round, self._system)
        while tally.case < len(cases):
            if not self._goes_on():
                return
            self._case(cases[tally.case], f"stream {tally.stream}, round {tally.round}, case {tally.case}")
        tally.round, tally.case = tally.round + 1, 0
        if tally.round % ROUNDS_PER_START == 0:
            self._runner.close()

    def _supported(self, data: Obj) -> tuple[Obj, Plan] | None:
        """The case without the jobs that need a feature which the build lacks."""
        made = repaired(data, "generated")
        if made is None or made[1].needs <= self._features:
            return made
        (data, plan), system = made, system_named(made[1].system)
        needs = (system.needs([step], plan.settings) for step in plan.steps[1:])
        steps = [step for step, needed in zip(data["steps"], needs, strict=True) if needed <= self._features]
        return repaired(data | {"steps": steps}, "generated")

    def _case(self, drawn: Obj, origin: str) -> None:
        tally, made = self._tally, self._supported(drawn)
        if made:
            data, plan = made
            result = self._run(plan)
            self._note(result)
            if symptom_of(result):
                self._count(self._triage.take(data, result, origin))
            # Only now, so that a case whose failure was not saved yet is run again after an interruption.
            per_step = list(decisions(result))
            tally.decisions += sum(per_step)
            tally.compared += sum(per_step[: result.compared_steps])
        else:
            tally.notes["not a scenario that this build can run"] += 1
        tally.cases, tally.case = tally.cases + 1, tally.case + 1
        self._save()

    def _note(self, result: Result) -> None:
        self._tally.known.update(list(result.known_issues))
        changed = ["a placement differs from the reference's, as it may"] if result.weighing(Weight.CHANGED) else []
        problems = [result.problem] if result.problem and not result.breakdown else []
        # Without names and numbers, there are only a few different notes.
        for note in (*result.caveats, *changed, *problems):
            self._tally.notes[re.sub(r"[\w./-]*\d[\w./-]*", "…", note.splitlines()[0])[:160]] += 1

    def _count(self, failure: Failure) -> None:
        self._tally.met[failure.duplicate_of or failure.id] += 1

    def _save(self) -> None:
        now = time.monotonic()
        self._tally.seconds, self._counted = self._tally.seconds + now - self._counted, now
        self._store.save(self._tally)
