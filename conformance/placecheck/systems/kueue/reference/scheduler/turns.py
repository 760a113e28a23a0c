"""The order in which a cycle carries out the assignments of its heads."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from placecheck.systems.kueue.catalog import Account, FlavorResource, Queue
from placecheck.systems.kueue.reference.scheduler.entry import Assignment, Entry, Fit
from placecheck.systems.kueue.reference.scheduler.ledger import Claim
from placecheck.systems.kueue.reference.scheduler.shares import Share, Shares
from placecheck.systems.kueue.reference.state import State
from placecheck.systems.kueue.settings import shares_fairly
from placecheck.systems.kueue.sharing import NON_BORROWING_FIRST


@dataclass(eq=False)
class Head:
    entry: Entry
    queue: Queue
    assignment: Assignment
    # Behind a gate, one that waits for its victims goes before other heads, and always holds what it waits for.
    is_favoured: bool

    @property
    def claim(self) -> Claim:
        """The quota and room that its assignment takes."""
        return self.entry.claim_for(self.queue.name, self.assignment.pod_set_assignments)


def in_turn(state: State, heads: Sequence[Head]) -> Iterator[Head]:
    """Each head is to be carried out before the next is asked for."""
    return _by_share(state, heads) if shares_fairly(state.settings) else _by_borrowing(state, heads)


def _seniority(state: State, head: Head) -> tuple[int, int]:
    priority = head.entry.priority if state.on("PrioritySortingWithinCohort") else 0
    return -priority, head.entry.queued_at


def _by_borrowing(state: State, heads: Sequence[Head]) -> Iterator[Head]:
    """Those that hold quota already go first, then those that borrow least, then by priority and age.

    Source: `makeClassicalIterator`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/scheduler.go#L1094
    """

    def turn(head: Head) -> tuple[bool, bool, int, tuple[int, int]]:
        holds_no_quota = head.entry.queue is None
        return holds_no_quota, not head.is_favoured, head.assignment.borrowing, _seniority(state, head)

    return iter(sorted(heads, key=turn))


def _by_share(state: State, heads: Sequence[Head]) -> Iterator[Head]:
    """Each cohort tree puts forward one head after another, by the shares as they then are.

    Source: `pop`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/fair_sharing_iterator.go#L67
    """
    tournament = _Tournament(state, Shares(state.ledger), {head.queue: head for head in heads})
    # It takes one head of each queue. A second pass that loses its place to another comes back soon after.
    displaced = [head for head in heads if tournament.heads[head.queue] is not head]
    for root in dict.fromkeys(head.queue.root for head in heads):
        while head := tournament.winner(root):
            yield tournament.heads.pop(head.queue)
    yield from displaced


def _added_quota(head: Head) -> Claim:
    """What its queue would use more than now."""
    quota = Counter[FlavorResource]()
    if head.entry.queue is None:
        for name, assigned in head.assignment.pod_set_assignments.items():
            quota.update(assigned.quota(head.entry.added(name, assigned.count)))
    return Claim(head.entry.key, head.queue.name, +quota)


@dataclass
class _Tournament:
    state: State
    shares: Shares
    # Those that have not had their turn.
    heads: dict[Account, Head]

    def winner(self, account: Account) -> Head | None:
        """Each child of a cohort puts forward its own winner, and the cohort the best of those.

        Source: `runTournament`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/fair_sharing_iterator.go#L125
        """
        if isinstance(account, Queue):
            return self.heads.get(account)
        standings = {head: self._standing(child, head) for child in account.children if (head := self.winner(child))}
        if not standings:
            return None
        best = min(standings.values())
        first, *equals = (head for head, standing in standings.items() if standing == best)
        for other in equals:
            if Fit.NEVER not in (first.assignment.fit, other.assignment.fit):
                self.state.doubt(f"{first.entry.job} and {other.entry.job} have equal shares, and chance orders them")
        return first

    def _standing(self, side: Account, head: Head) -> tuple[bool, bool, Share, tuple[int, int]]:
        """With the head admitted: a side that borrows none of what that takes goes first, and then the lowest share.

        Source: `less`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/fair_sharing_iterator.go#L176
        """
        # Known issue kueue-13662: a victim that has left may now have the lower share, and go before its preemptor.
        claim = _added_quota(head)
        with self.state.ledger.assuming(claim):
            borrows = not self.shares.borrowed(side).keys().isdisjoint(claim.quota)
            share = self.shares.of(side)
        return not head.is_favoured, borrows and self.state.on(NON_BORROWING_FIRST), share, _seniority(self.state, head)
