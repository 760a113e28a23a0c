"""What is taken: quota in each queue, and room on each leaf.

Room is taken by the assignments of workloads that hold quota, whether or not their pods exist, and by bound pods that
carry no topology annotation.

Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/topology_aware_scheduling.md#capacity-calculation
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from placecheck.kube.nodes import HOSTNAME, Node
from placecheck.kube.objects import Key
from placecheck.kube.quantity import Resources, add
from placecheck.model.observation import Placement, Values
from placecheck.systems.kueue.catalog import Account, Catalog, FlavorResource, Queue
from placecheck.systems.kueue.reference.tas.tree import Tree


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
    quota: Mapping[FlavorResource, int]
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
    _used: Counter[tuple[str, FlavorResource]] = field(default_factory=Counter)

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
        for flavor_resource, value in claim.quota.items():
            self._used[claim.queue, flavor_resource] += sign * value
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

    @contextmanager
    def assuming(self, claim: Claim) -> Iterator[None]:
        self.book(claim)
        try:
            yield
        finally:
            self.book(claim, -1)

    # Quota. An account lends what it has to its parent, except what its lending limit keeps back for itself.

    def total(self, account: Account, flavor_resource: FlavorResource) -> int:
        """Its own quota, and what its children lend.

        Source: `accumulateFromChild`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/resource_node.go#L217
        """
        lent = sum(
            self.total(child, flavor_resource) - self._kept(child, flavor_resource) for child in account.children
        )
        return account.quota(flavor_resource).nominal + lent

    def _kept(self, account: Account, flavor_resource: FlavorResource) -> int:
        """What it never lends: all that it has above its lending limit. Without a limit it lends everything.

        Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/cluster_queue.md#lendinglimit
        """
        limit = account.quota(flavor_resource).lending_limit
        return 0 if limit is None else max(0, self.total(account, flavor_resource) - limit)

    def used(self, account: Account, flavor_resource: FlavorResource) -> int:
        """For a cohort, what its children use beyond what they keep back.

        Source: `addUsage`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/resource_node.go#L144
        """
        if isinstance(account, Queue):
            return self._used[account.name, flavor_resource]
        return sum(
            max(0, self.used(child, flavor_resource) - self._kept(child, flavor_resource)) for child in account.children
        )

    def kept_unused(self, account: Account, flavor_resource: FlavorResource) -> int:
        return max(0, self._kept(account, flavor_resource) - self.used(account, flavor_resource))

    def available(self, account: Account, flavor_resource: FlavorResource) -> int:
        """What it could take now, borrowing included. Negative if quota was lowered beneath usage.

        That is what it keeps back and has not used, and what its parent could take, up to its borrowing limit.

        Source: `available`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/resource_node.go#L106
        """
        unused = self.total(account, flavor_resource) - self.used(account, flavor_resource)
        if account.parent is None:
            return unused
        own, limit = self.kept_unused(account, flavor_resource), account.quota(flavor_resource).borrowing_limit
        with_cohort = own + self.available(account.parent, flavor_resource)
        return with_cohort if limit is None else min(with_cohort, unused + limit)

    def ceiling(self, account: Account, flavor_resource: FlavorResource) -> int:
        """What it could take if nothing were in use.

        Source: `potentialAvailable`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/resource_node.go#L129
        """
        if account.parent is None:
            return self.total(account, flavor_resource)
        limit = account.quota(flavor_resource).borrowing_limit
        with_cohort = self._kept(account, flavor_resource) + self.ceiling(account.parent, flavor_resource)
        return with_cohort if limit is None else min(with_cohort, self.total(account, flavor_resource) + limit)

    def exceeds(self, account: Account, flavor_resource: FlavorResource, more: int = 0) -> bool:
        return self.used(account, flavor_resource) + more > self.total(account, flavor_resource)

    def has_quota(self, queue: Queue, wanted: Mapping[FlavorResource, int]) -> bool:
        return all(value <= max(0, self.available(queue, flavor_resource)) for flavor_resource, value in wanted.items())

    def lender(self, queue: Queue, flavor_resource: FlavorResource, wanted: int) -> Account | None:
        """The lowest account, from the queue upwards, that has this much unused. None if not even the root has."""
        for account in (queue, *queue.ancestors()):
            if not self.exceeds(account, flavor_resource, wanted):
                return account
            wanted -= self.kept_unused(account, flavor_resource)
        return None

    def borrowing(self, queue: Queue, flavor_resource: FlavorResource, wanted: int) -> int:
        """How far up the tree the quota comes from: 0 for the queue's own, else the height of the lender.

        Source: `FindHeightOfLowestSubtreeThatFits`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/preemption/classical/hierarchical_preemption.go#L221
        """
        return _height(self.lender(queue, flavor_resource, wanted) or queue.root)


def _height(account: Account) -> int:
    return max((_height(child) + 1 for child in account.children), default=0)
