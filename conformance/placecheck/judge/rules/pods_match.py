"""Pods go where the placement says: no leaf gets more than its count, and none waits while a slot is free.

The KEP promises that the number of ungated pods in each domain matches the assignment. Pods that have ended or are
terminating do not count, nor does a gang that is being mended. In a dump, a gated pod may be about to be sent.
"""

from collections import Counter
from collections.abc import Iterator

from placecheck.judge.wording import plural, spell_counts
from placecheck.model.findings import Finding, Rule, Transition, Weight
from placecheck.model.observation import State


def judge(transition: Transition) -> Iterator[Finding]:
    after = transition.after
    for gang, pod_set, placement in after.placed():
        if gang.state is not State.ADMITTED or gang.mending:
            continue
        pods = [pod for pod in pod_set.pods if not pod.ended and not pod.terminating]
        # Pods outlive their node for a while, and so may still be there when their slot has moved.
        gone = [pod for pod in pods if pod.node and (pod.node not in after.nodes or not after.nodes[pod.node].ready)]
        sent = Counter(pod.leaf(placement) or ("anywhere",) for pod in pods if not pod.gated)
        stranded = Counter(pod.leaf(placement) for pod in gone)
        wanted, observed = spell_counts(placement.domains), spell_counts(dict(sorted(sent.items())))
        gated = sum(pod.gated for pod in pods)
        if surplus := [leaf for leaf, count in (sent - placement.counts()).items() if count > stranded[leaf]]:
            yield Finding(
                f"{'/'.join(surplus[0])} has more pods than were placed there", gang.key, pod_set.name, wanted, observed
            )
        elif gated and placement.counts() - sent:
            weight = Weight.NOT_JUDGED if transition.is_dump else Weight.BROKEN
            message = f"{plural(gated, 'pod')} still gated although there are free slots"
            yield Finding(message, gang.key, pod_set.name, wanted, observed, weight)


RULE = Rule("pods-match", judge)
