"""What the rules may claim while a lasting fault of the API is in force, and in the step that lifts it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from placecheck.jobs import KINDS
from placecheck.judge.races import Observe
from placecheck.model.faults import Fault, in_force
from placecheck.model.findings import Finding, Rule, Transition, Weight
from placecheck.model.observation import Observation
from placecheck.model.steps import Step, actions_in


def _in_world_of(earlier: Observation, observation: Observation, observe: Observe) -> Observation:
    """The same jobs and placements, among the nodes, queues and unmanaged pods of an earlier step."""
    objects = observation.objects.copy()
    for obj in earlier.objects:
        if obj["kind"] not in (*KINDS, "Pod"):
            objects.put(obj)
    still_there = {pod.key for pod in observation.unmanaged}
    unmanaged = [pod for pod in earlier.unmanaged if pod.key in still_there]
    return replace(observe(objects), unmanaged=unmanaged)


class Hindrance:
    """Follows the lasting faults of one run, step by step."""

    def __init__(self) -> None:
        self.faults: tuple[Fault, ...] = ()
        # Each state from the start of a fault that holds something back. A decision may rest on any of them.
        self._worlds: list[Observation] = []

    def enter(self, step: Step, before: Observation) -> None:
        """A step is about to be judged."""
        was_holding = any(each.holds_back for each in self.faults)
        self._worlds = [*self._worlds, before] if was_holding else []
        self.faults = tuple(in_force([*self.faults, *actions_in([step])]))

    def allowing_for(self, rule: Rule, observe: Observe) -> Rule | None:
        """The rule as far as it can be asked. A decision must be wrong by all that may have been known."""
        is_hindered = any(each.is_lasting for each in self.faults)
        if (rule.assumes_defaults and is_hindered) or (rule.of_choices and self._worlds):
            return None
        if rule.assumes_defaults or not self._worlds:
            return rule
        return replace(rule, judge=partial(self._beyond_doubt, rule, observe))

    def _beyond_doubt(self, rule: Rule, observe: Observe, transition: Transition) -> Iterator[Finding]:
        def shows_in(world: Observation, finding: Finding) -> bool:
            before, after = (_in_world_of(world, each, observe) for each in (transition.before, transition.after))
            found = rule.judge(replace(transition, before=before, after=after))
            return any((each.gang, each.weight) == (finding.gang, Weight.BROKEN) for each in found)

        for finding in rule.judge(transition):
            is_decision = finding.weight is Weight.BROKEN and finding.gang is not None
            if is_decision and not all(shows_in(world, finding) for world in self._worlds):
                yield replace(
                    finding, message=f"{finding.message}; a fault hid that when it decided", weight=Weight.NOTE
                )
            else:
                yield finding
