"""Choosing victims under fair sharing: from the queue with the highest share, for as long as a strategy allows it.

Two queues are compared where their branches of the cohort tree part. The preemptor's side counts with the preemptor.

Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/preemption.md#fair-sharing
"""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from placecheck.systems.kueue.catalog import Account, Queue
from placecheck.systems.kueue.reference.scheduler.entry import Entry
from placecheck.systems.kueue.reference.scheduler.ledger import Claim
from placecheck.systems.kueue.reference.scheduler.preemption import Candidate, Preemption, Tier
from placecheck.systems.kueue.reference.scheduler.shares import Share, Shares
from placecheck.systems.kueue.reference.state import State
from placecheck.systems.kueue.settings import shares_fairly
from placecheck.systems.kueue.sharing import FINAL_SHARE, WITHIN_NOMINAL, preemption_strategies

# The candidates that each queue has left, in order.
_Lines = Mapping[Account, deque[Candidate]]


@dataclass
class FairPreemption(Preemption):
    # Whether the search has met a tie that Kueue leaves to chance, and whether it then takes the last of the equals.
    _has_tied: bool = False
    _takes_last: bool = False

    @cached_property
    def _shares(self) -> Shares:
        return Shares(self.ledger)

    @property
    def may_borrow(self) -> bool:
        """`borrowWithinCohort` has no say in who is preempted, but still lets a workload look for victims."""
        return super().may_borrow or self.queue.reclaims != "Never"

    def victims(self) -> list[Entry]:
        """The victims with whom the workload fits. Empty if all that the strategies allow are not enough.

        Source: `fairPreemptions`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/preemption/preemption.go#L534
        """
        candidates = list(self._candidates())
        self._has_tied = len({each.rank for each in candidates}) < len(candidates)
        victims = self._search(candidates)
        if self._has_tied:
            self._takes_last = True
            if set(self._search(candidates[::-1])) != set(victims):
                self.doubt("two victims or their cohorts are on a par, and chance picks between them")
        return victims

    def _candidates(self) -> Iterator[Candidate]:
        """Those of its own queue, and of every queue that borrows something contested, as the policies allow."""
        for entry, claim in self._allowed(self.queue, self.queue.preempts_within):
            yield Candidate(entry, claim, Tier.OWN_QUEUE)
        for other in self.queue.root.queues():
            if other is not self.queue and self._borrows(other):
                for entry, claim in self._allowed(other, self.queue.reclaims):
                    yield Candidate(entry, claim, Tier.RIVAL)

    def _search(self, candidates: Sequence[Candidate]) -> list[Entry]:
        return [each.entry for each in self._choose(self._picks(self._in_order(candidates)), may_borrow=True)]

    def _lines(self, candidates: Iterable[Candidate]) -> dict[Account, deque[Candidate]]:
        lines: dict[Account, deque[Candidate]] = {}
        for candidate in candidates:
            lines.setdefault(self.ledger.catalog.queues[candidate.claim.queue], deque()).append(candidate)
        return lines

    def _picks(self, candidates: Sequence[Candidate]) -> Iterator[Candidate]:
        """The candidates that may be taken, each on the understanding that those before it have been.

        No strategy is asked about its own queue, or if that stays within its nominal quota of all that is contested.
        A second strategy gets those that the first has spared, and takes at most one of each queue.

        Source: `runFirstFsStrategy`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/preemption/preemption.go#L382
        Source: `runSecondFsStrategy`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/preemption/preemption.go#L499
        """
        first, *others = preemption_strategies(self.state.settings)
        contested = {each: self.wanted.get(each, 0) for each in self.contested}
        is_entitled = self.state.on(WITHIN_NOMINAL) and not self._would_borrow(self.queue, contested)
        lines, spared = self._lines(candidates), list[Candidate]()
        while queue := self._richest(lines):
            # Known issue kueue-preemption-ring: what it takes at home may undo what the shares have evened out.
            line, is_free = lines[queue], queue is self.queue or is_entitled
            while line and not (is_free or self._allows(first, queue, line[0])):
                spared.append(line.popleft())
            if line:
                yield line.popleft()
        for strategy in others:
            lines = self._lines(spared)
            while queue := self._richest(lines):
                candidate = lines.pop(queue)[0]
                if self._allows(strategy, queue, candidate):
                    yield candidate

    @property
    def _own_claim(self) -> Claim:
        return Claim(self.entry.key, self.queue.name, self.wanted)

    def _allows(self, strategy: str, home: Account, candidate: Candidate) -> bool:
        """Whether the preemptor's side would have no more than the victim's is left with, or less than that has now.

        Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/preemption.md#preemption-strategies
        """
        with self.ledger.assuming(self._own_claim):
            own = self._shares.of(self.queue.apart_from(home))
        their_side = home.apart_from(self.queue)
        if strategy != FINAL_SHARE:
            return own < self._shares.of(their_side)
        with self.ledger.without([Claim(candidate.entry.key, home.name, candidate.claim.quota)]):
            return own <= self._shares.of(their_side)

    def _richest(self, lines: _Lines) -> Account | None:
        """The queue to take from next, if any is left."""
        with self.ledger.assuming(self._own_claim):
            return self._richest_beneath(self.queue.root, lines)

    def _richest_beneath(self, account: Account, lines: _Lines) -> Account | None:
        """Go down by the highest share. A branch that does not borrow is left alone, unless it is the preemptor's.

        At equal shares a cohort goes before a queue, and two queues go by the order of their first candidates.

        Source: `nextTarget`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/preemption/fairsharing/ordering.go#L144
        """
        if isinstance(account, Queue):
            return account if lines.get(account) else None
        own_branch = {self.queue, *self.queue.ancestors()}
        shares: dict[Account, Share] = {}
        offers: dict[Account, Account] = {}
        for child in reversed(account.children) if self._takes_last else account.children:
            if (queue := self._richest_beneath(child, lines)) and (child in own_branch or self._shares.borrowed(child)):
                shares[child], offers[child] = self._shares.of(child), queue
        highest = max(shares.values(), default=None)
        richest = [child for child, share in shares.items() if share == highest]
        if cohorts := [child for child in richest if not isinstance(child, Queue)]:
            self._has_tied = self._has_tied or len(cohorts) > 1
            return offers[cohorts[0]]
        return min(richest, key=lambda queue: lines[queue][0].rank, default=None)


def preemption_of(state: State) -> type[Preemption]:
    """The way in which this Kueue chooses victims."""
    return FairPreemption if shares_fairly(state.settings) else Preemption
