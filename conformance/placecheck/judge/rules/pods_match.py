"""Pods go where the placement says: no leaf gets more than its count, and none waits while a slot is free.

Kueue's KEP promises to ungate the expected number of pods to each domain:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/2724-topology-aware-scheduling/README.md#enforcing-the-assignment

Pods that have ended do not count, nor does a gang that is being mended, nor pods that were left behind on a failed
node. One that is terminating may keep its slot or give it up. In a dump, or during a fault of the API, a gated
pod may be about to be sent. A placement that is only read from the pods says nothing here.
"""

from collections import Counter
from collections.abc import Iterator

from placecheck.judge.changes import has_failed
from placecheck.judge.wording import plural, spell_counts
from placecheck.model.findings import Finding, Rule, Transition, Weight
from placecheck.model.observation import Placement, Pod, State, Values

ANYWHERE = ("anywhere",)


def _aim(pod: Pod, placement: Placement) -> Values | None:
    """Where the pod has been sent, or None while it waits. Another controller's gate may still hold it back."""
    if all(level in pod.selector for level in placement.levels):
        return tuple(pod.selector[level] for level in placement.levels)
    return None if pod.gated else ANYWHERE


def judge(transition: Transition) -> Iterator[Finding]:
    after = transition.after
    for gang, pod_set, placement in after.placed():
        if gang.state is not State.ADMITTED or gang.mending or not placement.published:
            continue
        slots = placement.counts()
        aims = [(pod, _aim(pod, placement)) for pod in pod_set.pods if not pod.ended]
        sent = Counter(leaf for pod, leaf in aims if leaf and not pod.gated and not pod.terminating)
        free = slots - Counter(leaf for _, leaf in aims if leaf)
        waiting = sum(leaf is None and not pod.terminating for pod, leaf in aims)
        surplus = [
            leaf for leaf in sent - slots if leaf in slots or leaf is ANYWHERE or not has_failed(after, pod_set, leaf)
        ]
        if surplus:
            message = f"{'/'.join(surplus[0])} has more pods than were placed there"
            if surplus[0] is ANYWHERE:
                message = f"{plural(sent[ANYWHERE], 'pod')} ungated without being sent to a place"
            weight = Weight.BROKEN
        elif waiting and free:
            message = f"{plural(waiting, 'pod')} still gated although there are free slots"
            weight = Weight.NOT_JUDGED if transition.is_dump or transition.is_hindered else Weight.BROKEN
        else:
            continue
        sides = spell_counts(placement.domains), spell_counts(sorted(sent.items()))
        yield Finding(message, gang.key, pod_set.name, *sides, weight)


RULE = Rule("pods-match", judge)
