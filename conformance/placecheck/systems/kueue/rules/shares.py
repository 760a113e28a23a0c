"""Shares under fair sharing, worked out from what queues use. This has no code in common with the reference.

Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/1714-fair-sharing/README.md#share-value-function-and-weights
"""

import math
from collections import Counter
from collections.abc import Mapping

from placecheck.systems.kueue.catalog import Account, FlavorResource
from placecheck.systems.kueue.rules.quota import balance_of

Usage = Mapping[str, Counter[FlavorResource]]
"""By the name of a queue."""


def borrowed_by(account: Account, usage: Usage) -> Counter[FlavorResource]:
    return +Counter({each: -balance_of(account, each, usage) for each in account.covered})


def _reach(account: Account, flavor_resource: FlavorResource) -> int:
    """The most that it could use if it were alone: its own, and what it may borrow of the rest."""
    own, quota = balance_of(account, flavor_resource, {}), account.quota(flavor_resource)
    if account.parent is None:
        return own
    lent = own if quota.lending_limit is None else min(own, quota.lending_limit)
    of_others = _reach(account.parent, flavor_resource) - lent
    return own + (of_others if quota.borrowing_limit is None else min(of_others, quota.borrowing_limit))


def share_of(account: Account, usage: Usage) -> float:
    """In thousandths, the largest part that it borrows of any resource within its parent's reach, by its weight."""
    assert account.parent is not None
    borrowed, lendable = Counter[str](), Counter[str]()
    for flavor_resource, amount in borrowed_by(account, usage).items():
        borrowed[flavor_resource.resource] += amount
    for flavor_resource in account.root.covered:
        lendable[flavor_resource.resource] += _reach(account.parent, flavor_resource)
    part = max((1000.0 * amount / lendable[name] for name, amount in borrowed.items() if lendable[name]), default=0)
    if account.weight:
        return part / account.weight
    return math.inf if part else 0
