"""The search for the least change of each kind that admits a waiting gang.

The survey of room only proposes. What is kept has been run on the reference, and has admitted the gang there.
Less of it is then tried as well.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial, reduce

from placecheck.explain.job_changes import fewer_pods, looser_levels
from placecheck.explain.room import Survey
from placecheck.explain.room_changes import FIXES, changes_for, fewest_fixes, more_nodes, removal
from placecheck.explain.trials import AGAIN, OutOfTrialsError, Trial, Trials, joined
from placecheck.explain.trimming import Trimming
from placecheck.kube.quantity import Resources, add
from placecheck.model.advice import Change
from placecheck.model.observation import Gang, Observation, State

# A job may lack several things, of which the scheduler names only the first.
_MAX_GRANTS = 3
# What a change gives may go to others that wait. It grows by what they took, and after some rounds by doubling.
_EXACT_ROUNDS, _MAX_ROUNDS = 4, 14


def _as_pods(resources: Resources, survey: Survey) -> int:
    """How many of the survey's pods it takes to use as much of each resource that they need."""
    return max(math.ceil(resources.get(name, 0) / amount) for name, amount in survey.cost.items() if amount)


def _room_in_use(seen: Observation, survey: Survey, gang: Gang) -> int:
    """What other gangs take in the survey's pool, counted in its pods."""
    taken: Resources = {}
    for other, pod_set, placement in seen.placed():
        if other.key != gang.key and seen.pool_of(pod_set) == survey.pool:
            add(taken, pod_set.needs.cost, placement.size)
    return _as_pods(taken, survey)


@dataclass
class Remedies:
    trials: Trials
    gang: Gang
    survey: Callable[[Observation, Gang], Sequence[Survey]]
    found: list[Trial] = field(default_factory=list)
    # False if the trials ran out.
    complete: bool = True
    # What has been granted without being enough. Every further change comes on top of it.
    _base: Change | None = None
    _tried: dict[str, Trial | None] = field(default_factory=dict)

    def search(self) -> "Remedies":
        try:
            again = self.trials.run(self.gang, AGAIN)
            if again and again.admits:
                self.found.append(again)
            else:
                self._from(self.trials.baseline, self.gang, _MAX_GRANTS)
        except OutOfTrialsError:
            self.complete = False
        trimmed = [self._trimmed(trial) for trial in self.found]
        self.found = list({trial.change.words: trial for trial in trimmed}.values())
        return self

    def _trimmed(self, trial: Trial) -> Trial:
        others = (each for each in self.trials.baseline.gangs.values() if each.key != self.gang.key)
        trimming = Trimming(trial, self._run_alone, contested=any(each.state is State.PENDING for each in others))
        try:
            trimming.trim()
        except OutOfTrialsError:
            self.complete = False
            return replace(trimming.best, is_least=False)
        return replace(trimming.best, is_least=trial.is_least)

    def _run_alone(self, change: Change) -> Trial | None:
        identity = f"{change.words} {change.facts}"
        if identity not in self._tried:
            self._tried[identity] = self.trials.run(self.gang, change)
        return self._tried[identity]

    def _run(self, change: Change) -> Trial | None:
        return self._run_alone(joined(self._base, change) if self._base else change)

    def _first(self, changes: Iterable[Change]) -> None:
        for change in changes:
            if (trial := self._run(change)) and trial.admits:
                self.found.append(trial)
                return

    def _granted(self, grant: Change) -> Trial | None:
        """Try it, and more of it for as long as the gang still lacks the same thing."""
        trial = self._run(grant)
        for number in range(_MAX_ROUNDS if grant.remake else 0):
            if trial is None or trial.gang is None or trial.admits:
                break
            still = self.trials.system.advisor.grants(trial.gang, trial.after)
            lacking = {name: value for each in still for name, value in each.amounts.items() if name in grant.amounts}
            if not lacking:
                break
            factor = 1 if number < _EXACT_ROUNDS else 2
            more = {name: factor * grant.amounts[name] + value for name, value in lacking.items()}
            grant = grant.resized({**grant.amounts, **more}) or grant
            trial = self._run(grant)
        return trial

    def _enough_room(self, propose: Callable[[int], Change | None], seen: Observation, survey: Survey) -> None:
        """`propose` makes room for so many pods. Some may go to the gang's other pod sets, or to others that wait."""
        wanted: Resources = {}
        for gang in (each for each in seen.gangs.values() if each.state is not State.FINISHED):
            for pod_set in (each for each in gang.pod_sets if each.placement is None):
                add(wanted, pod_set.needs.cost, pod_set.count)
        # With room for all that waits, twice over for what is lost to rounding, more is not going to help.
        most, in_use = 2 * _as_pods(wanted, survey), _room_in_use(seen, survey, self.gang)
        failed = max(survey.pod_set.count - 1, survey.roomiest[1])
        size, propose = failed + 1, cache(propose)
        for number in range(_MAX_ROUNDS):
            # Where that much cannot be had, the most that can is tried.
            sizes = range(failed + 1, min(size, most) + 1)
            is_possible = sizes and propose(sizes[-1])
            possible = len(sizes) if is_possible else bisect_left(sizes, True, key=lambda each: propose(each) is None)
            change = propose(failed + possible) if possible else None
            trial = self._run(change) if change else None
            if trial is None:
                return
            if trial.admits:
                self.found.append(trial)
                return
            failed += possible
            lost = _room_in_use(trial.after, survey, self.gang) - in_use
            size = max(survey.pod_set.count + lost, failed + 2**number if number < _EXACT_ROUNDS else 2 * failed)

    def _from(self, seen: Observation, gang: Gang, grants_left: int) -> None:
        advisor = self.trials.system.advisor
        granted = list(filter(None, map(self._granted, advisor.grants(gang, seen))))
        self.found += [trial for trial in granted if trial.admits]
        enough = any(trial.admits for trial in granted)
        surveys = self.survey(seen, gang)
        blamed = {reason.pod_set for reason in gang.reasons if reason.cause}
        # Only a pod set that lacks room in every pool is the trouble. It is helped where it lacks least.
        nearest = [
            min((each for each in surveys if each.pod_set is pod_set), key=lambda each: each.short)
            for pod_set in gang.pod_sets
            if any(each.pod_set is pod_set for each in surveys)
        ]
        worst = max(
            nearest, key=lambda each: (each.short > 0, each.pod_set.name in blamed, each.pod_set.count), default=None
        )
        self._fewer(gang, worst)
        if worst and not enough:
            self._make_room(seen, gang, worst)
        self._remove_rivals(seen, gang)
        further = next((each for each in granted if each.gang and each.gang.reasons != gang.reasons), None)
        if further and further.gang and not enough and grants_left > 1:
            self._base = further.tried
            self._from(further.after, further.gang, grants_left - 1)

    def _make_room(self, seen: Observation, gang: Gang, survey: Survey) -> None:
        system, before = self.trials.system, len(self.found)

        def opened(kinds: Sequence[str], size: int) -> Change | None:
            fixes = fewest_fixes(survey, gang.job, kinds, size)
            return reduce(joined, changes_for(fixes, survey, seen, system.dump)) if fixes else None

        for kind in FIXES:
            self._enough_room(partial(opened, [kind]), seen, survey)
        alone = len(self.found) > before
        self._first(looser_levels(system.advisor, seen.objects, survey.pod_set, survey.pool))
        if not alone:
            self._enough_room(partial(opened, FIXES), seen, survey)
        self._enough_room(partial(more_nodes, survey, seen), seen, survey)

    def _fewer(self, gang: Gang, survey: Survey | None) -> None:
        pod_set = survey.pod_set if survey else None
        if pod_set is None or pod_set.count < 2:
            pod_set, survey = max(gang.pod_sets, key=lambda each: each.count, default=None), None
        if pod_set is None:
            return
        step, advisor = survey.step if survey else 1, self.trials.system.advisor
        most = (pod_set.count - 1) // step

        def attempt(fewer: int) -> Trial | None:
            count = (most + 1 - fewer) * step
            trial = self._run(fewer_pods(advisor, gang, pod_set, count))
            admitted = trial.gang.pod_set(pod_set.name) if trial and trial.gang else None
            if trial is None or admitted is None or not 0 < admitted.count <= count:
                return None
            # Some kinds shrink only by whole child jobs.
            exact = fewer_pods(advisor, gang, pod_set, admitted.count)
            exact = joined(self._base, exact) if self._base else exact
            return replace(trial, change=exact, tried=exact)

        if not (survey and survey.short):
            self._least(attempt, most, most)
        elif survey.roomiest[1] >= step:
            self._least(attempt, most, most + 1 - survey.roomiest[1] // step)

    def _remove_rivals(self, seen: Observation, gang: Gang) -> None:
        system = self.trials.system
        own = system.dump.replaces(seen.objects.get(gang.key) or {})
        rivals = [job for job in system.advisor.rivals(gang, seen) if job != own]
        self._least(lambda count: self._run(removal(rivals[:count], seen, system.dump)), len(rivals), len(rivals))

    def _least(self, attempt: Callable[[int], Trial | None], most: int, guess: int) -> None:
        """Keep the least size, from 1 to `most`, that admits. A bisection, which first tries the guess and one less."""
        fails, works, size, kept = 0, most + 1, guess, len(self.found)
        while fails < size < works:
            trial = attempt(size)
            if trial and trial.admits:
                works, self.found[kept:] = size, [replace(trial, is_least=False)]
            else:
                fails = size
            size = guess - 1 if size == works == guess else (fails + works) // 2
        self.found[kept:] = [replace(trial, is_least=True) for trial in self.found[kept:]]
