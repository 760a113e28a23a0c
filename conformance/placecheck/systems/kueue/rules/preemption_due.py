"""A workload that would certainly run if it preempted those of lower priority in its own queue does preempt them.

Kueue documents that it takes such candidates one by one until the preemptor fits:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/preemption.md#targets

The candidates here are those that hold quota for something that it requests. With all of them gone, its refusal has to
be a fault by `needless-refusal`: one flavor, its queue's own quota, and no other excuse. Victims of equal priority
are left out, and other queues are the business of `reclaim-due`. Fair sharing asks no strategy about a queue's own.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from placecheck.judge.room import must_fit, without
from placecheck.judge.wording import spell_state
from placecheck.kube.memo import Recall
from placecheck.kube.objects import Obj, holds
from placecheck.model.findings import Finding, Rule, Transition, Weight
from placecheck.model.observation import Gang, Observation, State
from placecheck.systems.kueue.catalog import Catalog, FlavorResource, Queue
from placecheck.systems.kueue.excuses import Excuses, quota_held, quota_holders
from placecheck.systems.kueue.workloads import Workload, gang_behind, read_workload


def wanted_by(gang: Gang) -> set[FlavorResource]:
    """All that it may ask quota for."""
    return {
        FlavorResource(flavor, resource)
        for each in gang.pod_sets
        for flavor in each.pools
        for resource, value in each.needs.requests.items()
        if value and each.count
    }


def _candidates(after: Observation, gang: Gang, workload: Workload, queue: Queue) -> list[Obj]:
    wanted = wanted_by(gang)
    own = (obj for obj, name in quota_holders(after.objects) if name == queue.name)
    outranked = (obj for obj in own if read_workload(obj).priority < workload.priority)
    return [obj for obj in outranked if not wanted.isdisjoint(+quota_held(obj, less_spare=True))]


def weight_of_waiting(gang: Gang, own_excuses: Iterable[str]) -> Weight:
    """A dump gives a gang further excuses for what it may not show, and those make the finding a note."""
    return Weight.NOTE if set(gang.excuses).difference(own_excuses) else Weight.BROKEN


def _is_due(after: Observation, gang: Gang, workload: Workload, queue: Queue, excuses: Excuses) -> bool:
    victims = _candidates(after, gang, workload, queue)
    if not victims or len({flavor for each in gang.pod_sets for flavor in each.pools}) != 1:
        return False
    if set(gang.excuses) - excuses.short_of_quota(workload, queue) or excuses.short_of_quota(workload, queue, victims):
        return False
    if not gang.excuses and must_fit(after, gang):
        # It needs no victim, which is the business of `needless-refusal`.
        return False
    whole = replace(gang, pod_sets=tuple(replace(each, min_count=None) for each in gang.pod_sets))
    return must_fit(without(after, set(map(gang_behind, victims))), whole)


def judge(transition: Transition) -> Iterator[Finding]:
    after, terms = transition.after, transition.terms
    catalog = Catalog(after.objects)
    if all(queue.preempts_within == "Never" for queue in catalog.queues.values()):
        return
    excuses = Excuses(after.objects, catalog, terms.settings, Recall())
    for obj in after.objects.of("Workload"):
        gang, workload = after.gangs.get(gang_behind(obj)), read_workload(obj)
        if gang is None or gang.state is not State.PENDING or holds(obj, "Finished"):
            continue
        queue = excuses.queue_of(workload)
        if queue is None or queue.preempts_within == "Never":
            continue
        own = tuple(excuses.of(obj, workload))
        if _is_due(after, replace(gang, excuses=own), workload, queue, excuses):
            yield Finding(
                f"it waits although it would fit if it preempted lower priorities in ClusterQueue {queue.name}",
                gang.key,
                wanted="admitted",
                observed=spell_state(gang),
                weight=weight_of_waiting(gang, own),
            )


RULE = Rule("preemption-due", judge, assumes_defaults=True)
