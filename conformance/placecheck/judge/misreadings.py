"""For symptoms of the form "the answer would be right if the cluster were as the scheduler takes it to be".

Each has the rules judge the step twice: as it is, and in the scheduler's view. Only what that view mends is excused.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from placecheck.judge.room import may_fit, must_fit, waits_for_room, without
from placecheck.judge.rules import SHARED_RULES, needless_refusal
from placecheck.kube.objects import Key
from placecheck.model.findings import Case, Rule, Transition, Weight
from placecheck.model.observation import Gang, Observation, PodSet

View = Callable[[Observation], Observation]
_Complaint = tuple[str, str | None]
"""A rule, and the pod set of which it complains."""


def as_it_is(observation: Observation) -> Observation:
    return observation


def with_pod_sets(change: Callable[[Gang, PodSet], PodSet]) -> View:
    """A view in which every pod set is changed."""

    def view(observation: Observation) -> Observation:
        gangs = {
            key: replace(gang, pod_sets=tuple(change(gang, each) for each in gang.pod_sets))
            for key, gang in observation.gangs.items()
        }
        return replace(observation, gangs=gangs)

    return view


def _seen(case: Case, view: View) -> Transition:
    """The step in that view. A placement of an earlier step is judged as if it had just been made."""
    transition, after = case.transition, view(case.after)
    is_new = any(transition.added(case.gang, each) for each in case.gang.pod_sets)
    return replace(transition, after=after, before=view(case.before) if is_new else without(after, after.gangs))


def _complaints(transition: Transition, key: Key, rules: Sequence[Rule]) -> set[_Complaint]:
    return {
        (rule.name, finding.pod_set)
        for rule in rules
        if rule is not needless_refusal.RULE
        for finding in rule.judge(transition)
        if finding.gang == key and finding.weight is Weight.BROKEN
    }


def is_mended_by(case: Case, view: View, *, truth: View = as_it_is, rules: Sequence[Rule] = SHARED_RULES) -> bool:
    """Whether the answer is wrong in `truth`, and right in `view`.

    A rule's finding must itself go away. An expectation's is put down to any complaint of a rule that does.
    """
    key, finding = case.gang.key, case.finding
    real, imagined = _seen(case, truth), _seen(case, view)
    mended = _complaints(real, key, rules) - _complaints(imagined, key, rules)
    if waits_for_room(case.gang):
        has_room = may_fit(real.after, real.after.gangs[key])
        if has_room and not must_fit(imagined.after, imagined.after.gangs[key]):
            mended.add((needless_refusal.RULE.name, None))
    if any(rule.name == finding.check for rule in rules):
        return (finding.check, finding.pod_set) in mended
    return bool(mended)


def overfills(case: Case, view: View) -> bool:
    """Whether the gang has been given more than its nodes have, in that view."""
    return any(check == "capacity" for check, _ in _complaints(_seen(case, view), case.gang.key, SHARED_RULES))
