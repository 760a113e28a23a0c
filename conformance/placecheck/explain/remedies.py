"""The search for the least change of each kind that admits a waiting gang.

The survey of room only proposes. What is kept has been run on the reference, and has admitted the gang there.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial, reduce

from placecheck.explain.job_changes import fewer_pods, looser_levels
from placecheck.explain.room import Survey
from placecheck.explain.room_changes import FIXES, changes_for, fewest_fixes, more_nodes, removal
from placecheck.explain.trials import AGAIN, OutOfTrialsError, Trial, Trials, joined
from placecheck.model.advice import Change
from placecheck.model.observation import Gang, Observation, State

# A job may lack several things, of which the scheduler names only the first.
_MAX_GRANTS = 3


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

    def search(self) -> "Remedies":
        try:
            again = self.trials.run(self.gang, AGAIN)
            if again and again.admits:
                self.found.append(again)
            else:
                self._from(self.trials.baseline, self.gang, _MAX_GRANTS)
        except OutOfTrialsError:
            self.complete = False
        return self

    def _run(self, change: Change) -> Trial | None:
        return self.trials.run(self.gang, joined(self._base, change) if self._base else change)

    def _first(self, changes: Iterable[Change | None]) -> None:
        tried = set()
        for change in changes:
            if change and change.words not in tried:
                tried.add(change.words)
                if (trial := self._run(change)) and trial.admits:
                    self.found.append(trial)
                    return

    def _from(self, seen: Observation, gang: Gang, grants_left: int) -> None:
        advisor = self.trials.system.advisor
        granted = list(filter(None, map(self._run, advisor.grants(gang, seen))))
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
            self._base = further.change
            self._from(further.after, further.gang, grants_left - 1)

    def _make_room(self, seen: Observation, gang: Gang, survey: Survey) -> None:
        pod_set, before = survey.pod_set, len(self.found)
        # Some of the room that is made may go to a leader, to the gang's other pod sets, or to others that wait.
        total = sum(each.count for each in gang.pod_sets)
        others = (other for other in seen.gangs.values() if other.state is not State.FINISHED)
        unplaced = sum(each.count for other in others for each in other.pod_sets if each.placement is None)
        wanted = {pod_set.count, min(pod_set.count + 1, total), total, max(total, unplaced)}
        sizes = sorted(size for size in wanted if size > survey.roomiest[1])

        def opened(kinds: Sequence[str]) -> Iterator[Change]:
            for size in sizes:
                if fixes := fewest_fixes(survey, gang.job, kinds, size):
                    yield reduce(joined, changes_for(fixes, survey, seen))

        for kind in FIXES:
            self._first(opened([kind]))
        alone = len(self.found) > before
        self._first(looser_levels(self.trials.system.advisor, seen.objects, pod_set, survey.pool))
        if not alone:
            self._first(change for change in opened(FIXES) if "+" in change.kind)
        self._first(map(partial(more_nodes, survey, seen), sizes))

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
            return replace(trial, change=joined(self._base, exact) if self._base else exact)

        if not (survey and survey.short):
            self._least(attempt, most, most)
        elif survey.roomiest[1] >= step:
            self._least(attempt, most, most + 1 - survey.roomiest[1] // step)

    def _remove_rivals(self, seen: Observation, gang: Gang) -> None:
        rivals = self.trials.system.advisor.rivals(gang, seen)
        self._least(lambda count: self._run(removal(rivals[:count], seen)), len(rivals), len(rivals))

    def _least(self, attempt: Callable[[int], Trial | None], most: int, guess: int) -> None:
        """Keep the least size, from 1 to `most`, that admits. A bisection, which first tries the guess and one less."""
        fails, works, size, kept = 0, most + 1, guess, len(self.found)
        while fails < size < works:
            trial = attempt(size)
            if trial and trial.admits:
                works, self.found[kept:] = size, [trial]
            else:
                fails = size
            size = guess - 1 if size == works == guess else (fails + works) // 2
