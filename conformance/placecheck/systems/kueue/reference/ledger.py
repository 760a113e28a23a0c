"""What is taken: quota in each queue, and room on each leaf.

Room is taken by the assignments of workloads that hold quota, whether or not their pods exist, and by bound pods that
carry no topology annotation.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from placecheck.kube.nodes import HOSTNAME, Node
from placecheck.kube.objects import Key
from placecheck.kube.quantity import Resources, add
from placecheck.model.observation import Placement, Values
from placecheck.systems.kueue.catalog import Account, Catalog, Queue, Stock
from placecheck.systems.kueue.reference.tree import Tree


def by_leaf(moves: Iterable[tuple[Placement, Resources]], leaves: dict[Values, Resources]) -> dict[Values, Resources]:
    """Add to `leaves` what these placements take, given the cost of one pod of each. Returns `leaves`."""
    for placement, cost in moves:
        for leaf, count in placement.domains:
            add(leaves.setdefault(leaf, {}), cost, count)
    return leaves


@dataclass(frozen=True)
class Claim:
    """What one workload takes."""

    workload: Key
    queue: str
    quota: Mapping[Stock, int]
    # For each placed pod set: its flavor, its placement and the cost of one pod.
    places: tuple[tuple[str, Placement, Resources], ...] = ()


@dataclass
class Ledger:
    catalog: Catalog
    # `TASHandleOverlappingFlavors`: flavors that reach down to hosts see each other's pods there.
    shares_hosts: bool
    simulated: bool
    nodes: dict[str, Node] = field(default_factory=dict)
    foreign: dict[str, Resources] = field(default_factory=dict)
    trees: dict[str, Tree] = field(default_factory=dict)
    # By space, every placement that has been booked or lifted, with what each of its pods took or gave back.
    moves: dict[str, list[tuple[Placement, Resources]]] = field(default_factory=dict)
    # Their sum, and how many are in it so far.
    _placed: dict[str, tuple[dict[Values, Resources], int]] = field(default_factory=dict)
    _booked: Counter[Key] = field(default_factory=Counter)
    _used: dict[str, Counter[Stock]] = field(default_factory=dict)

    def tree(self, flavor: str) -> Tree:
        if flavor not in self.trees:
            pool = self.catalog.flavors[flavor].pool
            assert pool is not None
            self.trees[flavor] = Tree(pool, self.nodes.values(), self.foreign, simulated=self.simulated)
        return self.trees[flavor]

    def space(self, flavor: str, levels: Values) -> str:
        """The name under which a flavor's leaves are booked."""
        return HOSTNAME if self.shares_hosts and levels[-1] == HOSTNAME else flavor

    def placed(self, space: str) -> Mapping[Values, Resources]:
        moves, (leaves, summed) = self.moves.get(space, ()), self._placed.get(space, ({}, 0))
        self._placed[space] = by_leaf(moves[summed:], leaves), len(moves)
        return leaves

    def holds(self, workload: Key) -> bool:
        return self._booked[workload] > 0

    def book(self, claim: Claim, sign: int = 1) -> None:
        self._booked[claim.workload] += sign
        self._used.setdefault(claim.queue, Counter()).update(
            {stock: sign * value for stock, value in claim.quota.items()}
        )
        for flavor, placement, cost in claim.places:
            signed = {resource: sign * value for resource, value in cost.items()}
            self.moves.setdefault(self.space(flavor, placement.levels), []).append((placement, signed))

    @contextmanager
    def without(self, claims: Iterable[Claim]) -> Iterator[None]:
        lifted = list(claims)
        for claim in lifted:
            self.book(claim, -1)
        try:
            yield
        finally:
            for claim in lifted:
                self.book(claim)

    # Quota. An account lends what it has to its parent, except what its lending limit keeps back for itself.

    def total(self, account: Account, stock: Stock) -> int:
        """Its own quota, and what its children lend."""
        return account.quota(stock).nominal + sum(self.total(c, stock) - self._kept(c, stock) for c in account.children)

    def _kept(self, account: Account, stock: Stock) -> int:
        limit = account.quota(stock).lending_limit
        return 0 if limit is None else max(0, self.total(account, stock) - limit)

    def used(self, account: Account, stock: Stock) -> int:
        """For a cohort, what its children use beyond what they keep back."""
        if isinstance(account, Queue):
            return self._used[account.name][stock] if account.name in self._used else 0
        return sum(max(0, self.used(child, stock) - self._kept(child, stock)) for child in account.children)

    def kept_unused(self, account: Account, stock: Stock) -> int:
        return max(0, self._kept(account, stock) - self.used(account, stock))

    def available(self, account: Account, stock: Stock) -> int:
        """What it could take now, borrowing included. Negative if quota was lowered beneath usage."""
        unused = self.total(account, stock) - self.used(account, stock)
        if account.parent is None:
            return unused
        own, limit = self.kept_unused(account, stock), account.quota(stock).borrowing_limit
        with_cohort = own + self.available(account.parent, stock)
        return with_cohort if limit is None else min(with_cohort, unused + limit)

    def ceiling(self, account: Account, stock: Stock) -> int:
        """What it could take if nothing were in use."""
        if account.parent is None:
            return self.total(account, stock)
        limit = account.quota(stock).borrowing_limit
        with_cohort = self._kept(account, stock) + self.ceiling(account.parent, stock)
        return with_cohort if limit is None else min(with_cohort, self.total(account, stock) + limit)

    def exceeds(self, account: Account, stock: Stock, more: int = 0) -> bool:
        return self.used(account, stock) + more > self.total(account, stock)

    def has_quota(self, queue: Queue, wanted: Mapping[Stock, int]) -> bool:
        return all(value <= max(0, self.available(queue, stock)) for stock, value in wanted.items())

    def lender(self, queue: Queue, stock: Stock, wanted: int) -> Account | None:
        """The lowest account, from the queue upwards, that has this much unused. None if not even the root has."""
        for account in (queue, *queue.ancestors()):
            if not self.exceeds(account, stock, wanted):
                return account
            wanted -= self.kept_unused(account, stock)
        return None

    def borrowing(self, queue: Queue, stock: Stock, wanted: int) -> int:
        """How far up the tree the quota comes from: 0 for the queue's own, else the height of the lender."""
        return _height(self.lender(queue, stock, wanted) or queue.root)


def _height(account: Account) -> int:
    return max((_height(child) + 1 for child in account.children), default=0)
