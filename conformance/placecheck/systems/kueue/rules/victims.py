"""Preemption takes only victims that some queue's policy allows.

Kueue documents that a victim is in the preemptor's queue and outranked as `withinClusterQueue` says, or in a queue of
its cohort that is borrowing, as `reclaimWithinCohort` says:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/preemption.md#candidates

The rule holds if any workload that was waiting had that right. It is not judged under fair sharing, or in a dump.
"""

from collections.abc import Iterator

from placecheck.judge.changes import races_with_changes
from placecheck.kube.objects import Obj, created_at, dig, holds, key_of
from placecheck.model.findings import Finding, Rule, Transition, Weight
from placecheck.systems.kueue.catalog import Catalog, Queue
from placecheck.systems.kueue.excuses import holds_quota, quota_by_queue, quota_held, quota_holders
from placecheck.systems.kueue.workloads import gang_behind, read_workload


def _outranks(policy: str, preemptor: Obj, victim: Obj) -> bool:
    own, theirs = (dig(each, "spec", "priority", default=0) for each in (preemptor, victim))
    if policy == "LowerOrNewerEqualPriority" and own == theirs:
        return not _is_older(victim, preemptor)
    return policy == "Any" or (policy != "Never" and own > theirs)


def _is_older(victim: Obj, preemptor: Obj) -> bool:
    """An eviction can move a workload back in the queue, and so make it count as newer."""
    return created_at(victim) < created_at(preemptor) and not dig(victim, "status", "schedulingStats", "evictions")


def _borrowed(transition: Transition, victim: Obj, home: Queue) -> bool:
    """Whether its queue was above its nominal quota, counting whatever else was admitted to it in this step."""
    used = quota_by_queue(transition.before.objects, less_spare=False)[home.name]
    for obj, queue in quota_holders(transition.after.objects):
        if queue == home.name and not holds_quota(transition.before.objects.get(key_of(obj)) or {}):
            used += quota_held(obj, less_spare=False)
    return any(value > home.quota(flavor_resource).nominal for flavor_resource, value in used.items())


def judge(transition: Transition) -> Iterator[Finding]:
    before, after = transition.before, transition.after
    catalog = Catalog(after.objects)

    def queue_of(obj: Obj) -> Queue | None:
        return catalog.queue_for(key_of(obj).namespace, read_workload(obj).local_queue)

    def was_waiting(obj: Obj) -> bool:
        gang, old = gang_behind(obj), before.objects.get(key_of(obj))
        if dig(old, "metadata", "uid") != dig(obj, "metadata", "uid"):
            # It is new, even if it has the name of one that this step did away with, as after a resize.
            return True
        if holds(old or {}, "Admitted") and gang in after.gangs:
            return not holds(old or {}, "Finished") and before.gangs[gang].evictions != after.gangs[gang].evictions
        return not holds(old or {}, "Finished") and not holds(old or {}, "Admitted")

    # In a race, one may have preempted and then have been edited or deleted.
    workloads = [
        *after.objects.of("Workload"),
        *(before.objects.of("Workload") if races_with_changes(transition) else ()),
    ]

    for victim, name in quota_holders(before.objects):
        gang, home = after.gangs.get(gang_behind(victim)), catalog.queues.get(name)
        if gang is None or home is None:
            continue
        if gang.evictions.get("Preempted", 0) <= before.gangs[gang.key].evictions.get("Preempted", 0):
            continue
        if transition.terms.fair_sharing:
            yield Finding("fair sharing decides who may be preempted", gang.key, weight=Weight.NOT_JUDGED)
            continue
        # The step itself may have lowered its priority.
        forms = [victim, after.objects.get(key_of(victim)) or victim]
        victim = {**victim, "spec": min(forms, key=lambda obj: read_workload(obj).priority)["spec"]}
        others = (obj for obj in workloads if key_of(obj) != key_of(victim))
        rivals = [(obj, queue_of(obj)) for obj in others if was_waiting(obj)]
        within = any(queue is home and _outranks(home.preempts_within, obj, victim) for obj, queue in rivals)
        reclaimed = any(
            queue and queue is not home and queue.root is home.root and _outranks(queue.reclaims, obj, victim)
            for obj, queue in rivals
        )
        if not within and not (reclaimed and _borrowed(transition, victim, home)):
            yield Finding(
                "it was preempted, although no waiting workload had the right",
                gang.key,
                wanted="left running",
                observed=f"preempted from ClusterQueue {home.name} at priority {read_workload(victim).priority}",
            )


RULE = Rule("allowed-victims", judge, assumes_defaults=True, of_decisions=True, of_choices=True)
