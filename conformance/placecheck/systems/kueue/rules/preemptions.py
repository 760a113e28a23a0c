"""The preemptions of a step, and on whose behalf the queues' policies allow each. Two rules judge them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from placecheck.judge.changes import races_with_changes
from placecheck.kube.objects import Key, Obj, condition, created_at, dig, holds, key_of
from placecheck.model.findings import Transition
from placecheck.systems.kueue.catalog import Catalog, Queue
from placecheck.systems.kueue.excuses import quota_holders
from placecheck.systems.kueue.workloads import gang_behind, read_workload


@dataclass(frozen=True)
class Preempted:
    gang: Key
    # Its Workload as it held quota, at the lowest priority that it had in the step.
    victim: Obj
    home: Queue
    # Whether a workload that was waiting in its own queue outranks it.
    is_outranked_at_home: bool
    # The workloads that were waiting in other queues of its cohort tree, and that may reclaim from its like.
    claimants: list[tuple[Obj, Queue]]


def evictions_of(obj: Obj | None) -> list[Obj]:
    """How often a Workload has been evicted, by reason."""
    return list(dig(obj, "status", "schedulingStats", "evictions", default=()))


def preemptor_named_by(victim: Obj) -> str | None:
    """The UID of the workload for which it was last preempted, if its condition says."""
    named = re.search(r"\(UID: ([^,]+),", condition(victim, "Preempted").get("message", ""))
    return named[1] if named else None


def outranks(policy: str, preemptor: Obj, victim: Obj) -> bool:
    """Whether the policy lets the one take the other."""
    own, theirs = (dig(each, "spec", "priority", default=0) for each in (preemptor, victim))
    if policy == "LowerOrNewerEqualPriority" and own == theirs:
        return not _is_older(victim, preemptor)
    return policy == "Any" or (policy != "Never" and own > theirs)


def _is_older(victim: Obj, preemptor: Obj) -> bool:
    """An eviction can move a workload back in the queue, and so make it count as newer."""
    return created_at(victim) < created_at(preemptor) and not dig(victim, "status", "schedulingStats", "evictions")


def _was_waiting(transition: Transition, obj: Obj) -> bool:
    before, after = transition.before, transition.after
    gang, old = gang_behind(obj), before.objects.get(key_of(obj))
    if dig(old, "metadata", "uid") != dig(obj, "metadata", "uid"):
        # It is new, even if it has the name of one that this step did away with, as after a resize.
        return True
    if holds(old or {}, "Admitted") and gang in after.gangs:
        return not holds(old or {}, "Finished") and before.gangs[gang].evictions != after.gangs[gang].evictions
    return not holds(old or {}, "Finished") and not holds(old or {}, "Admitted")


def _waiting(transition: Transition, catalog: Catalog) -> Iterator[tuple[Obj, Queue]]:
    """The Workloads that waited at some time in the step. In a race, one may since have been edited or deleted."""
    earlier = transition.before.objects.of("Workload") if races_with_changes(transition) else ()
    for obj in (*transition.after.objects.of("Workload"), *earlier):
        queue = catalog.queue_for(key_of(obj).namespace, read_workload(obj).local_queue)
        if queue and _was_waiting(transition, obj):
            yield obj, queue


def preemptions(transition: Transition, catalog: Catalog) -> Iterator[Preempted]:
    """Of the workloads that held quota before the step, those that it has preempted."""
    before, after = transition.before, transition.after
    for victim, name in quota_holders(before.objects):
        gang, home = after.gangs.get(gang_behind(victim)), catalog.queues.get(name)
        if gang is None or home is None:
            continue
        if gang.evictions.get("Preempted", 0) <= before.gangs[gang.key].evictions.get("Preempted", 0):
            continue
        # The step itself may have lowered its priority.
        forms = [victim, after.objects.get(key_of(victim)) or victim]
        victim = {**victim, "spec": min(forms, key=lambda obj: read_workload(obj).priority)["spec"]}
        rivals = [(obj, queue) for obj, queue in _waiting(transition, catalog) if key_of(obj) != key_of(victim)]
        at_home = any(queue is home and outranks(home.preempts_within, obj, victim) for obj, queue in rivals)
        claimants = [
            (obj, queue)
            for obj, queue in rivals
            if queue is not home and queue.root is home.root and outranks(queue.reclaims, obj, victim)
        ]
        yield Preempted(gang.key, victim, home, at_home, claimants)
