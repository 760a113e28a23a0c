"""What one run of a scenario shows that a baseline has to accept."""

from dataclasses import replace
from functools import cached_property

from placecheck.baseline.answers import ABSENT, answers_in, shortened
from placecheck.baseline.file import Moment
from placecheck.diff.chance import Hints, hints_for
from placecheck.judge.ranks import sent_ranks
from placecheck.judge.rules import endless_eviction
from placecheck.model.findings import Finding, Weight
from placecheck.model.races import first_race
from placecheck.model.registry import system_named
from placecheck.runner.result import Result
from placecheck.runner.switches import unknown_switches

# Heuristics about what a job's answer does not show. What was observed of them is added to it.
_BESIDE_THE_ANSWER = {f"expect.{each}" for each in ("conditions", "explained", "loops", "ranks", "stored", "winners")}


def is_change(finding: Finding) -> bool:
    """Whether it is a disagreement or a missed heuristic. Only those can be accepted."""
    weighed = finding.weight in (Weight.BROKEN, Weight.CHANGED)
    return weighed and not finding.promise and finding.check.partition(".")[0] in ("agreement", "expect")


def moment_of(finding: Finding) -> Moment:
    return Moment(finding.step, str(finding.gang) if finding.gang else "all jobs")


def loss_line(finding: Finding) -> str:
    """A change that would fail, without the answer that chance has a part in."""
    return f"{moment_of(finding)}, {finding.shift or finding.check}"


def issue_line(issue: str) -> str:
    return f"known issue {issue}"


class Account:
    def __init__(self, result: Result) -> None:
        self.result = result
        self.changes = [each for each in result.findings if is_change(each)]
        # What shows only in a race or after it may stay away in the next run, so no baseline lists it.
        steady_steps = first_race(result.plan.steps) or len(result.plan.steps)
        steady = {each.known_issue for each in result.findings if each.step < steady_steps}
        self.known_issues = (result.known_issues.keys() & steady) - result.races

    @cached_property
    def _by_step(self) -> list[dict[str, str]]:
        return [answers_in(each) for each in self.result.observations]

    def answer(self, moment: Moment) -> str:
        if moment.step >= len(self._by_step):
            return "the run ended before this step"
        own = [each for each in self.changes if moment_of(each) == moment and each.check in _BESIDE_THE_ANSWER]
        details = (f"{each.check.removeprefix('expect.')} is {'; '.join(each.observed.splitlines())}" for each in own)
        return shortened(", ".join([self._by_step[moment.step].get(moment.job, ABSENT), *details]))

    def _unvouched(self) -> set[Moment]:
        """The jobs whose answer is new in a step of which the reference had nothing to say."""
        result, moments = self.result, set[Moment]()
        if result.target == "reference":
            return moments
        for step in set(range(len(result.observations))) - result.agreed_steps - result.predictions.keys():
            before, after = self._by_step[step - 1] if step else {}, self._by_step[step]
            moments |= {Moment(step, job) for job in {*before, *after} if before.get(job) != after.get(job)}
        return moments

    @cached_property
    def answers(self) -> dict[Moment, str]:
        """Those that only a baseline can vouch for."""
        return {moment: self.answer(moment) for moment in sorted({*map(moment_of, self.changes), *self._unvouched()})}

    @cached_property
    def _hints(self) -> Hints:
        """A gate that the reference does not know is unlikely to take a race away, so it is asked without."""
        plan, build = self.result.plan, self.result.build
        assert build is not None
        if unknown_switches(system_named(plan.system), plan, build):
            build = replace(build, settings=plan.settings)
        return hints_for(plan, build)

    @cached_property
    def steady_steps(self) -> int:
        """The number of steps, from the first, in which no race that placecheck knows of has a part."""
        result = self.result
        races = [each.step for each in result.findings if each.known_issue in result.races]
        # Evictions that never end are seen at whatever turn they have come to.
        races += [each.step for each in result.findings if each.check == endless_eviction.RULE.name]
        races += filter(None, [first_race(result.plan.steps)])
        if result.target != "reference" and self._hints.race:
            races.append(self._hints.race[0])
        return min(races, default=len(result.plan.steps))

    @property
    def has_ranks_by_chance(self) -> bool:
        """If so, luck may hide a known issue in one run."""
        return any(
            self._hints.ranked.get((step, gang.key, pod_set.name)) is False and sent_ranks(pod_set)
            for step, observation in enumerate(self.result.observations)
            for gang, pod_set, _ in observation.placed()
        )
