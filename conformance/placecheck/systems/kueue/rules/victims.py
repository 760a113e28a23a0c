"""Preemption takes only victims that some queue's policy allows.

Kueue documents that a victim is in the preemptor's queue and outranked as `withinClusterQueue` says, or in a queue of
its cohort that is borrowing, as `reclaimWithinCohort` says:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/preemption.md#candidates

The rule holds if any workload that was waiting had that right. It is not judged in a dump. Fair sharing keeps to the
same policies, and asks more, which is the business of `fair-victims`.
"""

from collections.abc import Iterator

from placecheck.kube.objects import key_of
from placecheck.model.findings import Finding, Rule, Transition
from placecheck.systems.kueue.catalog import Catalog, Queue
from placecheck.systems.kueue.excuses import holds_quota, quota_by_queue, quota_held, quota_holders
from placecheck.systems.kueue.rules.preemptions import evictions_of, preemptions
from placecheck.systems.kueue.workloads import read_workload


def _has_come_and_gone(transition: Transition, home: Queue, catalog: Catalog) -> bool:
    """Whether a workload that was waiting in the queue has been evicted in this step, and so has held quota unseen."""
    for obj in transition.after.objects.of("Workload"):
        old, workload = transition.before.objects.get(key_of(obj)) or {}, read_workload(obj)
        was_evicted = evictions_of(obj) != evictions_of(old)
        if (
            was_evicted
            and not holds_quota(old)
            and catalog.queue_for(workload.key.namespace, workload.local_queue) is home
        ):
            return True
    return False


def _borrowed(transition: Transition, home: Queue, catalog: Catalog) -> bool:
    """Whether its queue may have been above its nominal quota, counting whatever else it was given in this step."""
    if _has_come_and_gone(transition, home, catalog):
        return True
    used = quota_by_queue(transition.before.objects, less_spare=False)[home.name]
    for obj, queue in quota_holders(transition.after.objects):
        if queue == home.name and not holds_quota(transition.before.objects.get(key_of(obj)) or {}):
            used += quota_held(obj, less_spare=False)
    return any(value > home.quota(flavor_resource).nominal for flavor_resource, value in used.items())


def judge(transition: Transition) -> Iterator[Finding]:
    catalog = Catalog(transition.after.objects)
    for each in preemptions(transition, catalog):
        if not each.is_outranked_at_home and not (each.claimants and _borrowed(transition, each.home, catalog)):
            priority = read_workload(each.victim).priority
            yield Finding(
                "it was preempted, although no waiting workload had the right",
                each.gang,
                wanted="left running",
                observed=f"preempted from ClusterQueue {each.home.name} at priority {priority}",
            )


RULE = Rule("allowed-victims", judge, assumes_defaults=True, of_decisions=True, of_choices=True)
