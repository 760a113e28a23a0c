"""No admission takes a queue or a cohort beyond its quota.

Kueue documents that a queue uses at most its nominal quota, plus what it may borrow and others lend:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/cluster_queue.md#flavors-and-borrowing-semantics

A workload is blamed only in the step that admits it, and only for a queue or cohort that it draws on. In a dump a quota
may have been lowered since, which makes it a note.
"""

from collections import Counter
from collections.abc import Iterator, Mapping

from placecheck.kube.objects import Obj, dig, key_of
from placecheck.kube.quantity import spell
from placecheck.model.findings import Finding, Rule, Transition, Weight
from placecheck.systems.kueue.catalog import Account, Catalog, FlavorResource, Queue
from placecheck.systems.kueue.excuses import quota_by_queue, quota_held, quota_holders
from placecheck.systems.kueue.workloads import chain_of, gang_behind


def balance_of(account: Account, flavor_resource: FlavorResource, usage: Mapping[str, Counter[FlavorResource]]) -> int:
    """What it has to spare, or if negative what it borrows. From a child it gets at most what that may lend."""
    used = usage.get(account.name, Counter())[flavor_resource] if isinstance(account, Queue) else 0
    own = account.quota(flavor_resource).nominal - used
    for child in account.children:
        balance, limit = balance_of(child, flavor_resource, usage), child.quota(flavor_resource).lending_limit
        own += balance if limit is None else min(balance, limit)
    return own


def _admission(obj: Obj) -> object:
    """Tells one admission of a workload from the next."""
    evictions = dig(obj, "status", "schedulingStats", "evictions", default=())
    return key_of(obj), obj["metadata"].get("uid"), sum(each["count"] for each in evictions)


def _inherited(obj: Obj, transition: Transition) -> Counter[FlavorResource]:
    """What the Workload of an elastic job has taken over from the one that it replaces."""
    before, chain = transition.before.objects, chain_of(obj, transition.after.objects)
    others = (other for other, _ in quota_holders(before) if key_of(other) != key_of(obj))
    replaced = next((other for other in others if chain_of(other, before) == chain), None)
    return quota_held(replaced, less_spare=True) if replaced else Counter()


def judge(transition: Transition) -> Iterator[Finding]:
    objects = transition.after.objects
    catalog, usage = Catalog(objects), quota_by_queue(objects, less_spare=True)
    had = {_admission(obj) for obj, _ in quota_holders(transition.before.objects)}
    for obj, name in quota_holders(objects):
        queue = catalog.queues.get(name)
        if queue is None or _admission(obj) in had:
            continue
        held = quota_held(obj, less_spare=True)
        taken = held - _inherited(obj, transition)
        without = {**usage, queue.name: usage[queue.name] - held}
        for flavor_resource in (each for each in taken if each.flavor):
            for account in (queue, *queue.ancestors()):
                limit = account.quota(flavor_resource).borrowing_limit if account.parent else 0
                balance = balance_of(account, flavor_resource, usage)
                excess = 0 if limit is None else -balance - limit
                if excess > 0 and balance < balance_of(account, flavor_resource, without):
                    what = f"{'ClusterQueue' if account is queue else 'cohort'} {account.name}"
                    caveat = ", which may have been lowered since" if transition.is_dump else ""
                    yield Finding(
                        f"{what} is over its quota of {flavor_resource.resource} in flavor {flavor_resource.flavor}"
                        + caveat,
                        gang_behind(obj),
                        wanted="within quota",
                        observed=f"{spell(flavor_resource.resource, excess)} too much",
                        weight=Weight.NOTE if transition.is_dump else Weight.BROKEN,
                    )
                    break


RULE = Rule("quota", judge, of_decisions=True)
