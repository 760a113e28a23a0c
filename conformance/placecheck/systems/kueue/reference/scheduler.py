"""The scheduling cycle: take the head of each queue, make each an offer, and carry the offers out in order."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

from placecheck.jobs.leaderworkerset import REPLICA_ORDER
from placecheck.kube.objects import Key
from placecheck.kube.quantity import add, copies
from placecheck.model.observation import Cause, Observation, Reason
from placecheck.systems.kueue.catalog import Queue
from placecheck.systems.kueue.reference.entry import Entry
from placecheck.systems.kueue.reference.following import as_placed_by
from placecheck.systems.kueue.reference.ledger import Claim
from placecheck.systems.kueue.reference.offers import Fit, Offer, Offerer
from placecheck.systems.kueue.reference.simulator import Snapshot
from placecheck.systems.kueue.reference.state import State
from placecheck.systems.kueue.settings import SIMULATOR, sight_of

_SAME_SECOND = "two workloads were created in the same second, and chance orders them"


@dataclass
class Head:
    entry: Entry
    queue: Queue
    offer: Offer


@dataclass
class Scheduler:
    state: State
    # A real run of this step whose placements are taken over.
    leader: Observation | None = None
    # What each queue has refused since its last retry. Others of the same shape are parked without a look.
    _refused: dict[str, dict[Hashable, list[Entry]]] = field(default_factory=dict)
    # Refused workloads of several pod sets.
    _steerable: set[Entry] = field(default_factory=set)
    # Workloads that have been going round their flavors without end.
    _spinning: set[Key] = field(default_factory=set)
    _matched: dict[Entry, set[tuple[str, str]]] = field(default_factory=dict)
    _simulator: Snapshot | None = None

    def run(self) -> bool:
        """Run cycles until one admits or evicts something. False if none will.

        A StrictFIFO head is tried for ever, and so is one whose scan of flavors never ends. That shows as a repeat.
        """
        seen: list[object] = []
        while heads := self._heads():
            position = [(entry.key, dict(entry.scan)) for entry, _ in heads]
            if position in seen:
                self._note_spinning(heads, endless_scan=position != seen[-1])
                return False
            seen.append(position)
            if self.cycle(heads):
                return True
        return False

    def wake(self, queues: set[str]) -> None:
        for name in queues:
            self._refused.pop(name, None)
        for entry in self.state.entries.values():
            queue = self.state.queue_of(entry) if entry.parked else None
            if queue and queue.name in queues:
                entry.parked = False
                self.state.awake.add(entry)

    def _lines(self) -> dict[Queue, list[Entry]]:
        """Each queue's workloads by priority and then age, a preemptor first."""
        lines: dict[Queue, list[Entry]] = {}
        self.state.awake = {entry for entry in self.state.awake if entry.waits and not entry.parked}
        for entry in self.state.in_order(self.state.awake):
            if entry.not_before > self.state.api.now():
                continue
            queue = self.state.queue_of(entry)
            closed = self.state.catalog.closed(entry.key.namespace, entry.workload.local_queue)
            if closed or queue is None:
                self._answer(entry, [Reason(closed or "", Cause.QUEUE)])
            else:
                lines.setdefault(queue, []).append(entry)
        return {queue: sorted(line, key=_place_in_line) for queue, line in lines.items()}

    def _heads(self) -> list[tuple[Entry, Queue]]:
        heads = []
        for queue, line in self._lines().items():
            line = [entry for entry in line if not self._park_as_twin(entry, queue)]
            if len(line) > 1 and _place_in_line(line[0]) == _place_in_line(line[1]):
                are_replicas = line[0].job == line[1].job and line[0].replica != line[1].replica
                self.state.doubt(REPLICA_ORDER if are_replicas else _SAME_SECOND)
            heads += [(entry, queue) for entry in line[:1]]
        return heads

    def _park_as_twin(self, entry: Entry, queue: Queue) -> bool:
        alike = self._refused[queue.name].get(_outline(entry), ()) if queue.name in self._refused else ()
        twin = next((other for other in alike if _same_shape(entry, other)), None)
        if twin is not None and twin.parked:
            self._park(entry)
            entry.reasons = list(twin.reasons)
        return entry.parked

    def _park(self, entry: Entry) -> None:
        entry.parked = True
        if len(entry.workload.parts) > 1:
            self._steerable.add(entry)

    def _note_spinning(self, heads: Sequence[tuple[Entry, Queue]], *, endless_scan: bool) -> None:
        lines = self._lines()
        for head, queue in heads:
            for entry in lines[queue][1:]:
                entry.reasons = [Reason(f"{head.job} is ahead of it in ClusterQueue {queue.name}", Cause.ORDER)]
            if endless_scan:
                self._spinning.add(head.key)

    def _answer(self, entry: Entry, reasons: list[Reason]) -> None:
        if not entry.answered or reasons != entry.reasons:
            entry.reasons, entry.answered = reasons, True
            self.state.changed[entry] = None

    def _offer(self, entry: Entry, queue: Queue, pinned: Offer | None = None) -> Offer:
        if entry.invalid:
            return Offer(Fit.NEVER, reasons=[Reason(entry.invalid, Cause.INVALID)])
        state, matched = self.state, self._matched.setdefault(entry, set())
        grants = pinned.grants if pinned else None
        return Offerer(
            state.ledger, state.settings, state.entries, entry, queue, matched, self._simulator, grants
        ).best()

    def cycle(self, candidates: Sequence[tuple[Entry, Queue]]) -> bool:
        """Those that hold quota already go first, then those that borrow least, then by priority and age."""
        state, self._matched = self.state, {}
        if state.on(SIMULATOR):
            pods = state.api.objects().of("Pod")
            self._simulator = Snapshot(sight_of(state.settings), pods, state.entries.values(), state.ledger.holds)
        heads = [Head(entry, queue, self._offer(entry, queue)) for entry, queue in candidates]
        by_priority = self.state.on("PrioritySortingWithinCohort")
        heads.sort(
            key=lambda h: (h.entry.queue is None, h.offer.borrowing, -h.entry.priority * by_priority, h.entry.queued_at)
        )
        self._note_races(heads)
        held: list[Claim] = []
        victims: list[Entry] = []
        progress = [self._carry_out(head, held, victims) for head in heads]
        for claim in held:
            self.state.ledger.book(claim, -1)
        return any(progress)

    def _note_races(self, heads: Sequence[Head]) -> None:
        """Queues of one cohort are retried in one cycle. Others are retried at nearly the same time, in any order."""
        for first, second in combinations((head for head in heads if head.offer.succeeds), 2):
            apart = first.queue.root is not second.queue.root
            tied = (first.offer.borrowing, first.entry.priority, first.entry.queued_at) == (
                second.offer.borrowing,
                second.entry.priority,
                second.entry.queued_at,
            )
            second_pass = first.entry.queue is not None
            if (apart or tied or second_pass) and self._share_hosts(first, second):
                self.state.doubt(f"{first.entry.job} and {second.entry.job} are tried at the same time, in any order")

    def _share_hosts(self, *heads: Head) -> bool:
        first, second = (
            [self.state.ledger.tree(grant.pool).names for grant in head.offer.grants.values() if grant.pool]
            for head in heads
        )
        return any(not one.isdisjoint(other) for one in first for other in second)

    def _claim(self, head: Head) -> Claim:
        return head.entry.claim_for(head.queue.name, head.offer.grants)

    def _still_fits(self, head: Head, victims: Sequence[Entry]) -> tuple[bool, bool]:
        """Whether quota, and room, are still there after the offers before this one, once all victims have left."""
        ledger, claim = self.state.ledger, self._claim(head)
        leaving = {*victims, *head.offer.victims, head.entry, head.entry.replaces}
        with ledger.without(each.claim for each in leaving if each and each.claim):
            has_room = True
            for flavor, placement, cost in claim.places:
                tree, taken = ledger.tree(flavor), ledger.placed(ledger.space(flavor, placement.levels))
                had = head.entry.claim.places if head.entry.claim else ()
                for leaf, count in placement.domains if (flavor, placement, cost) not in had else ():
                    free = dict(tree.leaves[leaf].capacity)
                    add(free, taken.get(leaf, {}), -1)
                    has_room = has_room and copies(cost, free) >= count
            return head.entry.queue is not None or ledger.has_quota(head.queue, claim.quota), has_room

    def _is_snagged(self, head: Head) -> bool:
        """Two offers succeed and still come to nothing. They are tried for ever, and hold up their queue."""
        entry, places = head.entry, self._claim(head).places
        if any(placement.domains and cost.keys() == {"pods"} for _, placement, cost in places):
            self._answer(entry, [Reason("Kueue's last check finds no room for pods that request nothing", Cause.ROOM)])
            return True
        if not head.offer.victims and any(not placement.domains for _, placement, _ in places):
            entry.reasons = [Reason("its placement is empty, which the API server does not store", Cause.INVALID)]
            return True
        return False

    def _carry_out(self, head: Head, held: list[Claim], victims: list[Entry]) -> bool:
        """True if a workload was admitted or evicted. `held` and `victims` gather what this cycle has promised."""
        state, entry = self.state, head.entry
        # Nothing can have changed under the first offer of a cycle.
        overtaken = bool(held or victims or state.changed) and head.offer.fit is not Fit.NEVER
        has_quota, has_room = self._still_fits(head, victims) if overtaken else (True, True)
        if has_quota and not has_room and state.on("TASRecomputeAssignmentWithinSchedulingCycle"):
            head.offer = self._offer(entry, head.queue, pinned=head.offer)
            has_quota, has_room = self._still_fits(head, victims)
        offer = head.offer
        if not offer.succeeds:
            return self._refuse(head, held)
        if not (has_quota and has_room) or any(victim in victims for victim in offer.victims):
            entry.scan = offer.scan
            return False
        if self._is_snagged(head):
            entry.scan = offer.scan
            return False
        state.doubt(*offer.doubts)
        if entry.key in self._spinning:
            state.doubt(f"{entry.job} goes round its flavors all the time, and takes whichever comes next")
        if offer.victims:
            return self._preempt(head, held, victims)
        earlier = [reason for reason in entry.reasons if "eviction" in reason.facts]
        entry.reasons = earlier + offer.reasons
        grants = as_placed_by(self.leader, entry, offer.grants, state.ledger) if self.leader else offer.grants
        state.reserve(entry, head.queue, grants)
        if entry.replaces:
            state.finish(entry.replaces)
            entry.by_chance, entry.replaces = set(entry.replaces.by_chance), None
        self._note_late_retries(entry)
        return True

    def _note_late_retries(self, admitted: Entry) -> None:
        """Less room can steer one pod set out of the way of the next. A retry may come at any time and find that."""

        def resources(entry: Entry) -> set[str]:
            return {name for demand in entry.demands.values() for name in demand.needs.requests}

        self._steerable = {entry for entry in self._steerable if entry.parked}
        for entry in self.state.in_order(self._steerable):
            steered = resources(entry) & resources(admitted)
            if steered and (queue := self.state.queue_of(entry)) and self._offer(entry, queue).succeeds:
                self.state.doubt(f"{entry.job} would fit now, and is admitted if a retry happens to come")

    def _preempt(self, head: Head, held: list[Claim], victims: list[Entry]) -> bool:
        entry, fresh = head.entry, [victim for victim in head.offer.victims if not victim.evicting]
        for victim in fresh:
            self.state.evict(victim, "Preempted", f"preempted by {entry.job}")
        victims += head.offer.victims
        self._hold(self._claim(head), held)
        entry.scan, entry.sticky = {}, not head.queue.is_strict
        self._answer(
            entry, [Reason(f"it waits for {', '.join(str(v.job) for v in head.offer.victims)} to stop", Cause.ORDER)]
        )
        return bool(fresh)

    def _hold(self, claim: Claim, held: list[Claim]) -> None:
        self.state.ledger.book(claim)
        held.append(claim)

    def _refuse(self, head: Head, held: list[Claim]) -> bool:
        state, entry, queue, offer = self.state, head.entry, head.queue, head.offer
        if entry.unhealthy and state.on("TASFailedNodeReplacementFailFast"):
            state.evict(entry, "NodeFailures", f"node {entry.unhealthy[0]} failed, and {offer.reasons[-1].message}")
            return True
        if entry.queue is not None:
            entry.reasons = offer.reasons
            return False
        if offer.fit is Fit.CROWDED_OUT and queue.reclaims != "Any":
            # It has nobody to preempt, but keeps later heads of this cycle out of what it is waiting for.
            self._hold(self._wish(head), held)
        # Each attempt of one scan says something of other flavors.
        earlier = [
            reason
            for reason in entry.reasons
            if (entry.scan or "eviction" in reason.facts) and reason not in offer.reasons
        ]
        self._answer(entry, earlier + offer.reasons)
        entry.scan = offer.scan
        if not queue.is_strict and not offer.scan:
            self._park(entry)
            if state.on("SchedulingEquivalenceHashing"):
                self._refused.setdefault(queue.name, {}).setdefault(_outline(entry), []).append(entry)
        return False

    def _wish(self, head: Head) -> Claim:
        """Its room on an empty cluster, and of its quota as much as its queue is entitled to."""
        claim, quota = self._claim(head), {}
        for stock, wanted in claim.quota.items():
            own = head.queue.quota(stock)
            unused = own.nominal - self.state.ledger.used(head.queue, stock)
            if not head.offer.borrowing:
                quota[stock] = max(0, min(wanted, unused))
            else:
                quota[stock] = wanted if own.borrowing_limit is None else min(wanted, unused + own.borrowing_limit)
        return replace(claim, quota=quota)


def _place_in_line(entry: Entry) -> tuple[bool, int, int]:
    return not entry.sticky, -entry.priority, entry.queued_at


def _outline(entry: Entry) -> Hashable:
    parts = tuple((part.name, entry.wanted(part), part.min_count, part.request) for part in entry.workload.parts)
    return entry.priority, parts, tuple(frozenset(each.needs.requests.items()) for each in entry.demands.values())


def _same_shape(first: Entry, second: Entry) -> bool:
    def shape(entry: Entry) -> object:
        return _outline(entry), entry.demands, entry.replaces

    return first is not second and shape(first) == shape(second)
