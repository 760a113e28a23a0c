"""Fair sharing's measure of a queue or a cohort: how much it borrows of what its parent could lend, by its weight.

Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/1714-fair-sharing/README.md#share-value-function-and-weights
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from placecheck.systems.kueue.catalog import Account, FlavorResource
from placecheck.systems.kueue.reference.scheduler.ledger import Ledger


class Share(NamedTuple):
    """The lower is admitted first, and the higher is preempted first."""

    # It borrows with a weight of 0. That puts it above all that have a weight.
    is_infinite: bool
    # In thousandths. Kueue computes it in floating point, and that decides which shares are equal.
    value: float


@dataclass
class Shares:
    """The shares as the ledger stands. It is good for as long as no quota is edited."""

    ledger: Ledger
    _lendable: dict[Account, Counter[str]] = field(default_factory=dict)

    def borrowed(self, account: Account) -> Counter[FlavorResource]:
        """What it uses beyond the quota that it and those beneath it have."""
        ledger = self.ledger
        return +Counter({each: ledger.used(account, each) - ledger.total(account, each) for each in account.covered})

    def of(self, account: Account) -> Share:
        """Its dominant resource share: that of the resource, over all flavors, of which it borrows the largest part.

        Source: `dominantResourceShare`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/fair_sharing.go#L149
        """
        if account.parent is None:
            return Share(False, 0)
        borrowed, lendable = Counter[str](), self._lendable_by(account.parent)
        for flavor_resource, amount in self.borrowed(account).items():
            borrowed[flavor_resource.resource] += amount
        parts = (amount * 1000.0 / lendable[name] for name, amount in borrowed.items() if lendable[name] > 0)
        dominant = max(parts, default=0.0)
        return Share(False, dominant / account.weight) if account.weight else Share(dominant > 0, dominant)

    def _lendable_by(self, cohort: Account) -> Counter[str]:
        """By resource, all that the cohort could take if nothing were in use."""
        if cohort not in self._lendable:
            lendable = self._lendable[cohort] = Counter()
            for flavor_resource in cohort.root.covered:
                lendable[flavor_resource.resource] += self.ledger.ceiling(cohort, flavor_resource)
        return self._lendable[cohort]
