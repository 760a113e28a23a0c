"""From a first failure to a finding: save it, confirm it, shrink it, and tell it from those before."""

import hashlib
import json
from collections.abc import Callable

from placecheck.errors import InputError
from placecheck.fuzz.shrink import Progress, repaired, shrink
from placecheck.fuzz.store import Failure, Status, Store
from placecheck.fuzz.symptoms import Symptom, failing_step, symptom_of
from placecheck.fuzz.writeup import move, write_up
from placecheck.kube.objects import Obj
from placecheck.model.steps import Plan
from placecheck.runner.result import Result

REPEATS = 3
# A fault of these lets chance decide which pod goes where, and with few pods chance is often right.
_BY_CHANCE = ("rank-order", "pods-match")


def build_of(result: Result) -> str:
    return f"{result.target} {result.plan.system} {result.build.version if result.build else 'unknown'}"


class Triage:
    def __init__(
        self, store: Store, run: Callable[[Plan], Result], has_time: Callable[[], bool], *, shrinks: bool
    ) -> None:
        self._store, self._run, self._has_time, self._shrinks = store, run, has_time, shrinks

    def _shrunk(self, build: str) -> list[Failure]:
        """The most specific first."""
        done = (each for each in self._store.failures() if each.status is Status.SHRUNK and each.build == build)
        return sorted(done, key=lambda each: -len(each.symptom.traits))

    def _likely_twin(self, build: str, symptom: Symptom) -> Failure | None:
        """Shrinking does not change where a crash happens, so there a finding counts before it is shrunk."""
        begun = (each for each in self._store.failures() if each.status is Status.SHRINKING and each.build == build)
        crashes = [each for each in begun if symptom.check == "crash" and each.symptom == symptom]
        return next((each for each in (*self._shrunk(build), *crashes) if each.symptom.covers(symptom)), None)

    def _twin(self, failure: Failure) -> Failure | None:
        return next((each for each in self._shrunk(failure.build) if each.symptom == failure.symptom), None)

    def _times_met(self, failure: Failure) -> int:
        return sum(each.met[failure.id] for each in self._store.tallies())

    def take(self, data: Obj, result: Result, origin: str) -> Failure:
        """The finding that a failed case shows.

        One that has more traits than an earlier finding may still have another cause, which only shrinking tells. So
        the 1st, 2nd, 4th, 8th and so on are shrunk too, and the rest are only kept.
        """
        symptom, build = symptom_of(result), build_of(result)
        assert symptom is not None
        data = data | {"steps": data["steps"][: max(1, failing_step(result) or 0)]}
        digest = hashlib.sha256(json.dumps(data).encode()).hexdigest()
        name = f"{symptom.check}-{digest[:6]}"
        with self._store.claim(name) as ours:
            failure = next((each for each in self._store.failures() if each.id == name), None)
            if failure is None:
                start = Progress(scenario=data)
                failure = Failure(id=name, build=build, origin=origin, symptom=symptom, original=data, progress=start)
                twin = self._likely_twin(build, symptom)
                if twin and (twin.symptom == symptom or self._times_met(twin).bit_count() > 1):
                    failure.status, failure.duplicate_of = Status.DUPLICATE, twin.id
                if ours:
                    write_up(self._store, failure, result)
                    self._store.save(failure)
                    self._advance(failure)
            return failure

    def resume(self, build: str) -> list[Failure]:
        """Go on with what an earlier run, or a process that has died, left unfinished."""
        resumed = []
        for name in [each.id for each in self._store.failures() if each.build == build and self._is_open(each)]:
            with self._store.claim(name) as ours:
                failure = next(each for each in self._store.failures() if each.id == name)
                if ours and self._is_open(failure) and self._has_time():
                    self._advance(failure)
                    resumed.append(failure)
        return resumed

    def _is_open(self, failure: Failure) -> bool:
        return failure.status is Status.SAVED or (failure.status is Status.SHRINKING and self._shrinks)

    def _again(self, failure: Failure, plan: Plan) -> Result | None:
        result = self._run(plan)
        symptom = symptom_of(result)
        return result if symptom and symptom.check == failure.symptom.check else None

    def _plan(self, failure: Failure) -> Plan:
        made = repaired(failure.progress.scenario, failure.id)
        if made is None:
            raise InputError(f"{self._store.root}: the saved scenario of {failure.id} is not valid")
        return made[1]

    def _advance(self, failure: Failure) -> None:
        if failure.status is Status.SAVED:
            plan = self._plan(failure)
            tries = next((number for number in range(1, REPEATS + 1) if self._again(failure, plan)), None)
            failure.repeats = (2, 1 + tries) if tries else (1, 1 + REPEATS)
            move(self._store, failure, Status.SHRINKING if tries else Status.FLAKY)
        if failure.status is Status.SHRINKING and self._shrinks:
            self._shrink(failure)

    def _shrink(self, failure: Failure) -> None:
        before = self._shrunk(failure.build)
        twins = {each.id for each in before if each.symptom.covers(failure.symptom)}
        accepted: list[Result] = []

        def oracle(plan: Plan) -> int | None:
            result = self._again(failure, plan)
            symptom = symptom_of(result) if result else None
            if result is None or symptom is None:
                return None
            # A new fault must not slip into a simpler one that has been found before.
            if any(each.symptom.covers(symptom) and each.id not in twins for each in before):
                return None
            if symptom.check in _BY_CHANCE and not all(self._again(failure, plan) for _ in range(REPEATS - 1)):
                return None
            accepted.append(result)
            return failing_step(result)

        for _ in shrink(failure.progress, oracle):
            if accepted:
                failure.symptom = symptom_of(accepted[-1]) or failure.symptom
                write_up(self._store, failure, accepted.pop())
            self._store.save(failure)
            if self._twin(failure):
                break
            if not self._has_time():
                return
        self._conclude(failure)

    def _conclude(self, failure: Failure) -> None:
        plan = self._plan(failure)
        runs = [] if self._twin(failure) else [self._again(failure, plan) for _ in range(REPEATS)]
        # Another process may have found the same meanwhile.
        if twin := self._twin(failure):
            failure.duplicate_of = twin.id
            move(self._store, failure, Status.DUPLICATE)
            return
        failed = [result for result in runs if result]
        failure.repeats = len(failed), len(runs)
        move(self._store, failure, Status.SHRUNK if failed else Status.FLAKY)
        if failed:
            write_up(self._store, failure, failed[0])
