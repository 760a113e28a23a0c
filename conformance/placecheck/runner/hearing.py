"""Putting each step before the three judges, and weighing what they say."""

from collections.abc import Iterator
from dataclasses import replace

from placecheck.errors import InputError, UnsupportedError
from placecheck.judge.agreement import disagreements
from placecheck.judge.expectations import judge_expectations
from placecheck.judge.rules import SHARED_RULES
from placecheck.model.build import Age, Build
from placecheck.model.findings import Finding, Transition, Weight
from placecheck.model.observation import Observation
from placecheck.model.protocols import System
from placecheck.model.steps import Plan, Step
from placecheck.runner.excusing import Excuses
from placecheck.runner.switches import runs_as_written, unknown_switches
from placecheck.targets.reference import Simulation


def apply_rules(system: System, transition: Transition, *, unknown_switches: bool = False) -> Iterator[Finding]:
    for rule in (*SHARED_RULES, *system.rules):
        if not (unknown_switches and rule.assumes_defaults):
            yield from (replace(finding, check=rule.name) for finding in rule.judge(transition))


class Hearing:
    def __init__(
        self, system: System, plan: Plan, build: Build, excuses: Excuses, *, exact: bool, compare: bool
    ) -> None:
        """`compare` is False if the target is the reference itself."""
        self._system, self._plan, self._build, self._excuses = system, plan, build, excuses
        self._terms = system.terms(build)
        self._unknowns = unknown_switches(system, plan, build)
        pinned = build.beside(system.pinned) is Age.MODELLED
        self._agreement_weight = Weight.BROKEN if pinned or exact else Weight.CHANGED
        # A heuristic is stated for the scenario's own settings. Under others it is free to differ.
        self._heuristic_weight = (
            Weight.BROKEN
            if (pinned and runs_as_written(system, plan, build) and not self._unknowns) or exact
            else Weight.CHANGED
        )
        self._before, self._predicted = Observation(), Observation()
        self._model: Simulation | None = None
        self.compared_steps = 0
        self._heard: set[object] = set()
        self.findings: list[Finding] = []
        self.caveats: list[str] = []
        self.predictions: dict[int, Observation] = {}
        if self._unknowns:
            off = ", ".join(rule.name for rule in (*SHARED_RULES, *system.rules) if rule.assumes_defaults)
            self.caveats.append(
                f"placecheck does not know {'; '.join(self._unknowns)}, so these were not judged: agreement, {off}"
            )
        elif compare:
            try:
                self._model = Simulation(system, plan, build)
            except UnsupportedError as error:
                self._stop_comparing(0, str(error))

    def _stop_comparing(self, number: int, why: str) -> None:
        self._model = None
        self.caveats.append(f"agreement was not judged{f' from step {number} on' if number else ''}: {why}")

    def hear(self, number: int, step: Step, after: Observation) -> None:
        transition = Transition(after, self._before, step, self._terms)
        heuristics = (_weighed(each, self._heuristic_weight) for each in judge_expectations(transition, promises=False))
        for finding in (*self._faults(transition), *heuristics, *self._disagreements(number, step, after)):
            # A fault that persists is reported once, at the step that brought it.
            stated = (number, finding.wanted) if finding.check.startswith("expect.") else None
            identity = finding.check, finding.gang, finding.pod_set, finding.weight, stated
            if identity not in self._heard:
                self._heard.add(identity)
                self.findings.append(self._excuses.excused(replace(finding, step=number), transition))
        self._before = after

    def _faults(self, transition: Transition) -> list[Finding]:
        # What the manifests give as admitted was decided at another time, as in a dump.
        given = transition.step is self._plan.steps[0] and transition.after.gangs
        judged = replace(transition, step=None) if given else transition
        if transition.after.glimpse:
            judged = Transition(transition.after, terms=transition.terms)
        rules = apply_rules(self._system, judged, unknown_switches=bool(self._unknowns))
        return [*rules, *judge_expectations(transition, promises=True)]

    def _disagreements(self, number: int, step: Step, observed: Observation) -> list[Finding]:
        """After the first difference the two have parted ways, and nothing later is compared."""
        if self._model is not None and observed.glimpse:
            self._stop_comparing(number, "the trace was captured, and the reference runs its scenario instead")
        if self._model is None:
            return []
        try:
            before, self._predicted = self._predicted, self._model.apply(step, observed)
        except (UnsupportedError, InputError) as error:
            self._stop_comparing(number, str(error))
            return []
        differences = list(disagreements(self._predicted, observed))
        if not differences:
            self.compared_steps = number
            return []
        faults = [
            each
            for each in self._faults(Transition(self._predicted, before, step, self._terms))
            if each.weight is Weight.BROKEN
        ]
        if faults or self._predicted.doubts:
            self._stop_comparing(
                number, f"the reference's own answer breaks {faults[0].check}" if faults else self._predicted.doubts[0]
            )
            return []
        self._model, self.compared_steps = None, number
        self.predictions[number] = self._predicted
        return [_weighed(each, self._agreement_weight) for each in differences]


def _weighed(finding: Finding, weight: Weight) -> Finding:
    return replace(finding, weight=weight if finding.weight is Weight.BROKEN else finding.weight, promise=False)
