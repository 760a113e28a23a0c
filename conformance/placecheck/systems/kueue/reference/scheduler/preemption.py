"""Choosing victims: take candidates in a fixed order until the workload fits, then give back those not needed.

The order knows nothing of topology.

Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/preemption.md#classic-preemption
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum
from itertools import combinations, groupby

from placecheck.systems.kueue.catalog import Account, FlavorResource, Queue
from placecheck.systems.kueue.reference.scheduler.consumption import local_queue_of
from placecheck.systems.kueue.reference.scheduler.entry import Entry
from placecheck.systems.kueue.reference.scheduler.ledger import Claim, Ledger
from placecheck.systems.kueue.reference.state import State


class Tier(IntEnum):
    """Whose workloads go first."""

    # Borrowers of quota to which the preemptor's side of the cohort tree has the better right.
    RECLAIMED = 0
    # Other borrowers in the cohort.
    RIVAL = 1
    OWN_QUEUE = 2


@dataclass(frozen=True)
class Candidate:
    entry: Entry
    claim: Claim
    tier: Tier
    # Its queue, and its cohorts below the one that it shares with the preemptor. All must be borrowing.
    branch: tuple[Account, ...] = ()

    @property
    def rank(self) -> tuple[bool, Tier, int, int]:
        """Those already being evicted go first, then by tier, then the lowest priority, then the latest admitted.

        Source: `CandidatesOrdering`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/preemption/common/ordering.go#L42
        Source: `NewCandidateIterator`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/preemption/classical/candidate_generator.go#L78
        """
        return not self.entry.evicting, self.tier, self.entry.priority, -self.entry.reserved_at


@dataclass
class Preemption:
    state: State
    entry: Entry
    queue: Queue
    wanted: Mapping[FlavorResource, int]
    # Only workloads that hold some of this are candidates.
    contested: Collection[FlavorResource]
    has_room: Callable[[], bool] = lambda: True
    doubt: Callable[[str], None] = lambda doubt: None

    @property
    def ledger(self) -> Ledger:
        return self.state.ledger

    @property
    def may_borrow(self) -> bool:
        """Whether a workload looks for victims although it is not entitled to the quota that it wants."""
        return self.queue.preempts_to_borrow

    def victims(self) -> list[Entry]:
        """The victims of the first attempt that makes the workload fit. Empty if none does.

        Source: `classicalPreemptions`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/preemption/preemption.go#L282
        """
        own = (Candidate(*each, Tier.OWN_QUEUE) for each in self._allowed(self.queue, self.queue.preempts_within))
        candidates = self._in_order([*own, *self._in_cohort()])
        for may_borrow in self._attempts(candidates):
            picks = (each for each in candidates if self._is_fair_game(each, may_borrow))
            if chosen := self._choose(picks, may_borrow):
                spared = {each.rank for each in candidates if each not in chosen}
                if any(each.rank in spared for each in chosen):
                    self.doubt("two victims were admitted in the same second, and chance picks between them")
                return [each.entry for each in chosen]
        return []

    def _in_order(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        """By rank. Under admission fair sharing, those of one queue go by the usage of their LocalQueues first.

        Source: `CandidatesOrdering`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/preemption/common/ordering.go#L42
        """
        ranked = sorted(candidates, key=lambda each: each.rank)
        if self.state.consumption.sampling is None:
            return ranked
        classes = groupby(ranked, key=lambda each: (each.entry.evicting is None, each.tier))
        return [candidate for _, alike in classes for candidate in self._by_usage(list(alike))]

    def _by_usage(self, ranked: list[Candidate]) -> list[Candidate]:
        """Each queue keeps its places among the candidates, and fills them from the highest usage down."""
        lines: dict[str, list[Candidate]] = {}
        for candidate in ranked:
            lines.setdefault(candidate.claim.queue, []).append(candidate)
        for name, line in lines.items():
            if self.state.consumption.orders(self.ledger.catalog.queues[name]):
                usage = self.state.usage_of([each.entry for each in line])
                line.sort(key=lambda each: -usage[each.entry].value)
                by_local_queue = {local_queue_of(entry): each for entry, each in usage.items()}
                if any(one.is_close_to(other) for one, other in combinations(by_local_queue.values(), 2)):
                    self.doubt(f"victims in ClusterQueue {name} go by usage, which is not known that closely")
        turns = {name: iter(line) for name, line in lines.items()}
        ordered = [next(turns[each.claim.queue]) for each in ranked]
        if len(lines) > 1 and ordered != ranked:
            self.doubt("victims go by usage within a queue and by rank between queues, which leaves their order open")
        return ordered

    def _attempts(self, candidates: Collection[Candidate]) -> tuple[bool, ...]:
        """Whether the preemptor may borrow, for each attempt in turn.

        There is one attempt, with borrowing, if all candidates are of its own queue. So there is if it may not preempt
        to borrow, and its queue has used up its nominal quota of a contested resource. Otherwise it tries both ways:
        borrowing first if it may preempt to borrow or has quota to reclaim, and else last.

        Source: `classicalPreemptions`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/preemption/preemption.go#L282
        """
        tiers = {each.tier for each in candidates}
        below_quota = all(
            self.ledger.used(self.queue, flavor_resource) < self.queue.quota(flavor_resource).nominal
            for flavor_resource in self.contested
        )
        if tiers <= {Tier.OWN_QUEUE} or not (self.queue.preempts_to_borrow or below_quota):
            return (True,)
        return (True, False) if self.queue.preempts_to_borrow or Tier.RECLAIMED in tiers else (False, True)

    def _choose(self, picks: Iterable[Candidate], may_borrow: bool) -> list[Candidate]:
        """Take candidates in order until the workload has both quota and room. Empty if all are not enough.

        Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/preemption.md#targets
        """
        chosen: list[Candidate] = []
        try:
            for candidate in picks:
                self.ledger.book(candidate.claim, -1)
                chosen.append(candidate)
                if self._fits(may_borrow):
                    self._give_back(chosen, may_borrow)
                    return list(chosen)
            return []
        finally:
            for candidate in chosen:
                self.ledger.book(candidate.claim)

    def _give_back(self, chosen: list[Candidate], may_borrow: bool) -> None:
        """From the last victim but one back to the first, spare each without whom the workload still fits.

        Source: `fillBackWorkloads`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/preemption/preemption.go#L339
        """
        for candidate in chosen[-2::-1]:
            self.ledger.book(candidate.claim)
            if self._fits(may_borrow):
                chosen.remove(candidate)
            else:
                self.ledger.book(candidate.claim, -1)

    def _fits(self, may_borrow: bool) -> bool:
        """Whether the workload has quota and room now, within its nominal quota unless it may borrow.

        Source: `workloadFits`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/preemption/preemption.go#L667
        """
        borrows = self._would_borrow(self.queue, self.wanted)
        return (may_borrow or not borrows) and self.ledger.has_quota(self.queue, self.wanted) and self.has_room()

    def _is_fair_game(self, candidate: Candidate, may_borrow: bool) -> bool:
        """A workload of another queue can be a victim only while its whole branch still borrows.

        A preemptor that would itself borrow can take a rival only under `borrowWithinCohort`, and only one of lower
        priority that is not above the threshold.

        Source: `candidateIsValid`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/preemption/classical/candidate_generator.go#L136
        Source: `classifyPreemptionVariant`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/preemption/classical/hierarchical_preemption.go#L81
        """
        if candidate.tier is Tier.RIVAL and may_borrow:
            threshold, priority = self.queue.borrowing_threshold, candidate.entry.priority
            outranked = priority < self.entry.priority and (threshold is None or priority <= threshold)
            if not (self.queue.preempts_to_borrow and outranked):
                return False
        return all(map(self._borrows, candidate.branch))

    def _would_borrow(self, account: Account, wanted: Mapping[FlavorResource, int]) -> bool:
        return any(self.ledger.exceeds(account, flavor_resource, value) for flavor_resource, value in wanted.items())

    def _borrows(self, account: Account) -> bool:
        return self._would_borrow(account, dict.fromkeys(self.contested, 0))

    def _allowed(self, queue: Queue, policy: str) -> Iterator[tuple[Entry, Claim]]:
        """The queue's workloads that hold contested quota, and that the policy lets the preemptor take.

        A cycle does not see the workloads of a queue that is stopped or otherwise inactive.

        Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/preemption.md#candidates
        """
        if policy == "Never" or queue.inactive:
            return
        for other in self.state.entries.values():
            if other.queue != queue.name or not other.claim or not self.ledger.holds(other.key):
                continue
            if not any(flavor_resource in other.claim.quota for flavor_resource in self.contested):
                continue
            lower = other.priority < self.entry.priority
            newer = other.priority == self.entry.priority and other.queued_at > self.entry.queued_at
            if policy == "Any" or lower or (newer and policy == "LowerOrNewerEqualPriority"):
                yield other, other.claim

    def _in_cohort(self) -> Iterator[Candidate]:
        """Going up the tree: once the workload fits in one's own side, what the other sides borrow is reclaimed.

        Source: `collectCandidatesForHierarchicalReclaim`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/preemption/classical/hierarchical_preemption.go#L149
        """
        side: Account = self.queue
        wanted, entitled = dict(self.wanted), False
        for cohort in self.queue.ancestors():
            entitled = entitled or not self._would_borrow(side, wanted)
            for other_side in cohort.children:
                if other_side is not side:
                    yield from self._borrowers(other_side, (), Tier.RECLAIMED if entitled else Tier.RIVAL)
            wanted = {
                flavor_resource: max(0, value - self.ledger.kept_unused(side, flavor_resource))
                for flavor_resource, value in wanted.items()
            }
            side = cohort

    def _borrowers(self, account: Account, above: tuple[Account, ...], tier: Tier) -> Iterator[Candidate]:
        """The candidates beneath an account. Nothing is taken from a subtree that stays within its own quota.

        Source: `collectCandidatesInSubtree`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/preemption/classical/hierarchical_preemption.go#L179
        """
        if self._borrows(account):
            if isinstance(account, Queue):
                for entry, claim in self._allowed(account, self.queue.reclaims):
                    yield Candidate(entry, claim, tier, (*above, account))
            for child in account.children:
                yield from self._borrowers(child, (*above, account), tier)
