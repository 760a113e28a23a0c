"""Giving a scheduler the benefit of the order in a race: it may have decided before it saw a node or a queue change."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, combinations

from placecheck.kube.objects import Key, Objects
from placecheck.model.findings import Finding, Rule, Transition, Weight
from placecheck.model.observation import Observation
from placecheck.model.races import subjects_of

Observe = Callable[[Objects], Observation]


def _earlier_views(transition: Transition, observe: Observe) -> Iterator[Transition]:
    """The step's outcome, with the objects of one or more racing actions as they were before it."""
    before, after = transition.before.objects, transition.after.objects
    written = (subjects_of(action) for action in (transition.step.racers if transition.step else ()))
    formers = [[old for key in keys if isinstance(key, Key) and (old := before.get(key))] for keys in written]
    formers = list(filter(None, formers))
    for size in range(1, len(formers) + 1):
        for unseen in combinations(formers, size):
            objects = after.copy()
            for old in chain(*unseen):
                objects.put(old)
            yield replace(transition, after=observe(objects))


def _broken(rule: Rule, transition: Transition) -> set[tuple[Key | None, str | None]]:
    return {(each.gang, each.pod_set) for each in rule.judge(transition) if each.weight is Weight.BROKEN}


def judge_in_any_order(rule: Rule, transition: Transition, observe: Observe) -> Iterator[Finding]:
    """A decision is a fault only if it is one whichever of the step's writes the scheduler had seen by then."""
    for finding in rule.judge(transition):
        views = _earlier_views(transition, observe) if rule.of_decisions and finding.weight is Weight.BROKEN else ()
        if all((finding.gang, finding.pod_set) in _broken(rule, view) for view in views):
            yield finding
        else:
            message = f"{finding.message}; it may have been decided before another write of this step"
            yield replace(finding, message=message, weight=Weight.NOTE)
