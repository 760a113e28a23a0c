"""No admission takes a queue or a cohort beyond its quota.

Kueue's documentation of ClusterQueues and cohorts promises that a queue uses at most its nominal quota plus what it may
borrow and others lend. Only quota that this step took is blamed. In a dump a quota may have been lowered since.
"""

from collections import Counter
from collections.abc import Iterator, Mapping

from placecheck.kube.quantity import spell
from placecheck.model.findings import Finding, Rule, Transition, Weight
from placecheck.systems.kueue.catalog import Account, Catalog, Queue, Stock
from placecheck.systems.kueue.excuses import holds_quota, quota_by_queue, quota_held
from placecheck.systems.kueue.workloads import gang_behind


def _balance(account: Account, stock: Stock, usage: Mapping[str, Counter[Stock]]) -> int:
    """What it has to spare, or if negative what it borrows. From a child it gets at most what that may lend."""
    own = account.quota(stock).nominal - (
        usage.get(account.name, Counter())[stock] if isinstance(account, Queue) else 0
    )
    for child in account.children:
        balance, limit = _balance(child, stock, usage), child.quota(stock).lending_limit
        own += balance if limit is None else min(balance, limit)
    return own


def judge(transition: Transition) -> Iterator[Finding]:
    objects = transition.after.objects
    catalog, usage = Catalog(objects), quota_by_queue(objects, less_spare=True)
    had = {each["metadata"].get("uid") for each in filter(holds_quota, transition.before.objects.of("Workload"))}
    for obj in filter(holds_quota, objects.of("Workload")):
        queue = catalog.queues.get(obj["status"]["admission"]["clusterQueue"])
        if queue is None or obj["metadata"].get("uid") in had:
            continue
        for stock in +quota_held(obj, less_spare=True):
            for account in (queue, *queue.ancestors()):
                limit = account.quota(stock).borrowing_limit if account.parent else 0
                excess = 0 if limit is None else -_balance(account, stock, usage) - limit
                if excess > 0:
                    what = f"{'ClusterQueue' if account is queue else 'cohort'} {account.name}"
                    yield Finding(
                        f"{what} is over its quota of {stock.resource} in flavor {stock.flavor}"
                        + ", which may have been lowered since" * transition.is_dump,
                        gang_behind(obj),
                        wanted="within quota",
                        observed=f"{spell(stock.resource, excess)} too much",
                        weight=Weight.NOTE if transition.is_dump else Weight.BROKEN,
                    )
                    break


RULE = Rule("quota", judge)
