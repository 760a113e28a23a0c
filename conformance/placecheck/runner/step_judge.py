"""Putting each step before the three judges, and weighing what they say."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from placecheck.errors import InputError, UnsupportedError
from placecheck.judge.agreement import disagreements, is_tie, weigh_disagreement
from placecheck.judge.deletions import judge_deletion
from placecheck.judge.expectations import judge_expectations, missed
from placecheck.judge.heuristics import weigh_miss
from placecheck.judge.locality import Direction, Shift
from placecheck.judge.races import judge_in_any_order
from placecheck.judge.restarts import judge_start
from placecheck.judge.rules import SHARED_RULES, endless_eviction
from placecheck.kube.objects import Key, Objects
from placecheck.model.build import Age, Build
from placecheck.model.findings import Finding, Transition, Weight
from placecheck.model.observation import Observation
from placecheck.model.protocols import System
from placecheck.model.steps import Expectation, Step
from placecheck.runner.excusing import Excuses
from placecheck.runner.hindrance import Hindrance
from placecheck.runner.result import Result
from placecheck.runner.shadow import Shadow
from placecheck.runner.switches import runs_as_written, unknown_switches


def apply_rules(
    system: System, transition: Transition, *, unknown_switches: bool = False, hindrance: Hindrance | None = None
) -> Iterator[Finding]:
    def observe(objects: Objects) -> Observation:
        return system.observer(transition.terms.settings)(objects, ())

    hindrance = hindrance or Hindrance()
    for rule in filter(None, (hindrance.allowing_for(each, observe) for each in (*SHARED_RULES, *system.rules))):
        if not (unknown_switches and rule.assumes_defaults):
            yield from (replace(each, check=rule.name) for each in judge_in_any_order(rule, transition, observe))


@dataclass(frozen=True)
class _Comparison:
    """What the reference says of one step. It is empty if the reference has no say."""

    predicted: Transition | None = None
    differences: list[Finding] = field(default_factory=list)
    shifts: Mapping[Key, Shift] = field(default_factory=dict)

    def shift_of(self, finding: Finding) -> Shift | None:
        """Which way the finding's job has gone, if it differs from the reference."""
        return self.shifts.get(finding.gang) if finding.gang else None

    def vouches_for(self, heuristic: Expectation) -> bool:
        """Whether the reference meets the heuristic."""
        if self.predicted is None:
            return False
        return all(each != heuristic for each, _ in missed(self.predicted, promises=False))


class StepJudge:
    """Judges the steps of one run, and enters what it finds in the run's result."""

    def __init__(self, system: System, result: Result, excuses: Excuses, *, exact: bool) -> None:
        assert result.build is not None
        plan, build = result.plan, result.build
        self._system, self._result, self._excuses, self._exact = system, result, excuses, exact
        self._build, self._terms = build, system.terms(build)
        self._age = system.age_of(build)
        self._unknowns = unknown_switches(system, plan, build)
        # A heuristic is stated for the scenario's own settings, and for the answers that came before it.
        self._as_written = runs_as_written(system, plan, build) and not self._unknowns
        self._on_course = self._as_written
        self._before = Observation()
        # The faults that the last step showed, and the kinds of finding that have been entered.
        self._standing: set[Hashable] = set()
        self._entered: set[Hashable] = set()
        self._shadow: Shadow | None = None
        self._has_parted = False
        self._hindrance = Hindrance()
        # The steps whose expectations the reference could not answer.
        self._unjudged: list[int] = []
        # Set once no further step can be judged.
        self.has_ended = False
        if self._unknowns:
            self._note_unknowns()
        elif result.target != "reference":
            try:
                self._shadow = Shadow(system, plan, build)
            except UnsupportedError as error:
                self._stop_comparing(0, str(error))

    def _note_unknowns(self) -> None:
        off = ", ".join(rule.name for rule in (*SHARED_RULES, *self._system.rules) if rule.assumes_defaults)
        self._result.caveats.append(
            f"placecheck does not know {'; '.join(self._unknowns)}, so these were not judged: agreement, {off}"
        )

    def _go_on_with(self, build: Build) -> None:
        """A step has started another build, or the same with other settings. What the last one did still stands."""
        self._build, self._terms = build, self._system.terms(build)
        self._excuses.go_on_with(build)
        if (age := self._system.age_of(build)) is not Age.MODELLED:
            self._age = age
        if not self._unknowns and (unknowns := unknown_switches(self._system, self._result.plan, build)):
            self._unknowns, self._shadow = unknowns, None
            self._as_written = self._on_course = False
            self._note_unknowns()

    def judge(self, number: int, step: Step, after: Observation) -> None:
        if after.started and after.started != self._build:
            self._go_on_with(after.started)
        self._hindrance.enter(step, self._before)
        transition = Transition(after, self._before, step, self._terms, self._hindrance.faults)
        if number and endless_eviction.goes_in_circles(transition):
            self._end_in_motion(number, transition)
            return
        if transition.is_hindered and self._result.target == "reference":
            self._pass_over(number, transition)
            return
        comparison = self._compare(number, transition)
        heuristics = list(dict.fromkeys(self._missed_heuristics(transition, comparison)))
        differences = [
            self._weighed(each, comparison.shift_of(each), binding=self._age is Age.MODELLED)
            for each in comparison.differences
        ]
        self._enter(number, transition, [*self._faults(transition), *heuristics, *differences])
        if differences or any(each.weight is not Weight.NOT_JUDGED for each in heuristics):
            self._on_course = False
        self._before = after
        for fault in after.unmet_faults:
            raise InputError(f"{fault} has met no request of the scheduler, so it has tested nothing")

    def _pass_over(self, number: int, transition: Transition) -> None:
        """The reference stands still during a lasting fault, and so has no answer."""
        assert transition.step is not None
        if transition.step.expectations:
            self._unjudged.append(number)
        self._before = transition.after

    def conclude(self) -> None:
        """Raises UnsupportedError rather than let a run pass with an expectation that was not judged."""
        if not self._unjudged:
            return
        problem = f"the reference has no answer to what step {self._unjudged[0]} expects during a lasting fault"
        if all(each.known_issue for each in self._result.weighing(Weight.BROKEN)):
            raise UnsupportedError(problem)
        self._result.caveats.append(problem)

    def _end_in_motion(self, number: int, transition: Transition) -> None:
        """What else the step shows is a matter of the moment at which the target has stopped waiting."""
        rule = endless_eviction.RULE
        self._enter(number, transition, [replace(each, check=rule.name) for each in rule.judge(transition)])
        self._result.caveats.append(f"the run ended at step {number}, which did not come to rest")
        self.has_ended = True

    def _enter(self, number: int, transition: Transition, findings: list[Finding]) -> None:
        """A fault that persists is entered once, at the step that brought it. An excused one hides no other."""
        standing = self._standing
        # While the scheduler is stopped no rule is asked, and none of its faults goes away.
        self._standing = set(standing) if transition.after.stopped else set()
        for finding in findings:
            # A rule is asked in every step. What an expectation or the reference says is about this step alone.
            by_rule = finding.promise and not finding.check.startswith("expect.")
            kind = finding.check, finding.gang, finding.pod_set, finding.weight, by_rule or (number, finding.wanted)
            gang = transition.after.gangs.get(finding.gang) if finding.gang else None
            fault: Hashable = kind, finding.message, gang and gang.admission
            if finding.check == "agreement":
                # Where the reference has kept its own placements, a difference lasts as a fault does.
                fault = replace(finding, shift="")
            self._standing.add(fault)
            if fault in standing:
                continue
            entered = self._excuses.excused(replace(finding, step=number), transition)
            if (kind, entered.known_issue) not in self._entered:
                self._entered.add((kind, entered.known_issue))
                self._result.findings.append(entered)

    def _faults(self, transition: Transition) -> list[Finding]:
        stated = [*judge_start(transition), *judge_deletion(transition), *judge_expectations(transition, promises=True)]
        if transition.after.stopped:
            return stated
        # What the manifests give as admitted was decided at another time, as in a dump.
        given = transition.step is self._result.plan.steps[0] and transition.after.gangs
        judged = replace(transition, step=None) if given else transition
        if transition.after.history_unknown:
            judged = Transition(transition.after, terms=transition.terms)
        rules = apply_rules(self._system, judged, unknown_switches=bool(self._unknowns), hindrance=self._hindrance)
        return [*rules, *stated]

    def _weighed(self, finding: Finding, shift: Shift | None, *, binding: bool) -> Finding:
        """What is not promised fails if it is `binding`, or if it is worse. An earlier release may well be worse."""
        if finding.weight is not Weight.BROKEN:
            return replace(finding, promise=False)
        worse = shift is not None and shift.direction is Direction.WORSE and self._age is not Age.EARLIER
        weight = Weight.BROKEN if binding or worse or self._exact else Weight.CHANGED
        return replace(finding, weight=weight, promise=False, shift=str(shift or ""))

    def _missed_heuristics(self, transition: Transition, comparison: _Comparison) -> Iterator[Finding]:
        """One is weighed only if it still applies: a job that went to another rack may change all that follows."""
        for heuristic, finding in missed(transition, promises=False):
            shift = None
            if comparison.vouches_for(heuristic):
                shift = comparison.shift_of(finding) or weigh_miss(transition, heuristic, finding)
            elif self._on_course:
                shift = weigh_miss(transition, heuristic, finding)
            yield self._weighed(finding, shift, binding=self._age is Age.MODELLED and self._as_written)

    def _stop_comparing(self, number: int, why: str) -> None:
        self._shadow = None
        if number < len(self._result.plan.steps):
            self._result.caveats.append(f"agreement was not judged{f' from step {number} on' if number else ''}: {why}")

    def _compare(self, number: int, observed: Transition) -> _Comparison:
        """What the reference says of the step. After a difference it goes on, so that no later loss is hidden."""
        if self._shadow is not None and observed.after.history_unknown:
            self._stop_comparing(number, "the trace was captured, and the reference runs its scenario instead")
        if self._shadow is None:
            return _Comparison()
        try:
            predicted = self._shadow.predict(observed)
        except (UnsupportedError, InputError) as error:
            self._stop_comparing(number, str(error))
            return _Comparison()
        if bool(predicted.after.stopped) != bool(observed.after.stopped):
            self._stop_comparing(number, "only one of the build and the reference has refused to start")
            return _Comparison()
        if observed.is_hindered:
            return _Comparison()
        if observed.after.stopped:
            return _Comparison(predicted)
        differences = list(disagreements(predicted.after, observed.after))
        if not differences:
            self._result.compared_steps = number
            self._result.agreed_steps.add(number)
            return _Comparison(predicted)
        if why := next(iter((*predicted.after.doubts, *predicted.after.intended_changes)), None):
            self._stop_comparing(number, why)
            return _Comparison()
        differences = [each for each in differences if each.gang not in self._shadow.left_to_chance]
        comparison = self._weigh_differences(number, predicted, observed, differences)
        if not self._goes_its_own_way(comparison, observed) and not self._shadow.catch_up():
            self._stop_comparing(number + 1, f"the reference cannot follow what the build did in step {number}")
        return comparison

    def _goes_its_own_way(self, comparison: _Comparison, observed: Transition) -> bool:
        """Whether the reference keeps its own placements, as a side of `diff` does, and does not take the build's over.

        A later build answers for what follows from choosing otherwise, such as a job that its spreading leaves no room
        for. It does not answer for what follows from a tie, or a second time for what has failed already.
        """
        if comparison.predicted is None:
            return False
        is_free = self._age is Age.LATER and all(
            each.direction is not Direction.WORSE for each in comparison.shifts.values()
        )
        if is_free and not all(is_tie(comparison.predicted.after, observed.after, key) for key in comparison.shifts):
            self._has_parted = True
        return self._has_parted

    def _weigh_differences(
        self, number: int, predicted: Transition, observed: Transition, differences: list[Finding]
    ) -> _Comparison:
        """A build that differs from a wrong answer may have mended it. The step's heuristics describe that answer."""
        gangs = [each.gang for each in differences if each.gang]
        # A fault that both have, in a job that they treat alike, explains no difference.
        shared = {(each.check, each.gang) for each in self._faults(observed) if each.gang not in (None, *gangs)}
        faults = (each for each in self._faults(predicted) if each.weight is Weight.BROKEN)
        if fault := next((each for each in faults if (each.check, each.gang) not in shared), None):
            self._on_course = False
            self._result.caveats.append(
                f"agreement was not judged in step {number}: the reference's own answer breaks {fault.check}"
            )
            return _Comparison()
        self._result.compared_steps = number
        self._result.predictions[number] = predicted.after
        return _Comparison(predicted, differences, {key: weigh_disagreement(predicted, observed, key) for key in gangs})
