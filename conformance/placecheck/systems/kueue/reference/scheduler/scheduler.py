"""The scheduling cycle: take the head of each queue, find each an assignment, and carry those out in order."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations

from placecheck.jobs.leaderworkerset import REPLICA_ORDER
from placecheck.kube.objects import Key
from placecheck.kube.quantity import add, copies
from placecheck.model.observation import Cause, Observation, Reason
from placecheck.systems.kueue.catalog import Queue
from placecheck.systems.kueue.reference.scheduler.assigner import Assigner
from placecheck.systems.kueue.reference.scheduler.blocking import awaited_by
from placecheck.systems.kueue.reference.scheduler.entry import Assignment, Entry, Fit, PodSetAssignment
from placecheck.systems.kueue.reference.scheduler.following import as_placed_by
from placecheck.systems.kueue.reference.scheduler.ledger import Claim
from placecheck.systems.kueue.reference.scheduler.lines import Lines
from placecheck.systems.kueue.reference.scheduler.turns import Head, in_turn
from placecheck.systems.kueue.reference.state import State
from placecheck.systems.kueue.reference.tas.simulator import Snapshot
from placecheck.systems.kueue.settings import SIMULATOR, shares_fairly, sight_of
from placecheck.systems.kueue.workloads import Workload

_SAME_SECOND = "two workloads were created in the same second, and chance orders them"


@dataclass
class Scheduler:
    state: State
    # A real run of this step whose placements are taken over.
    leader: Observation | None = None
    # What each queue has refused since its last retry. Others of the same shape are inadmissible without a look.
    _refused: dict[str, dict[Hashable, list[Entry]]] = field(default_factory=dict)
    # Refused workloads of several pod sets.
    _steerable: set[Entry] = field(default_factory=set)
    # Workloads that have been going round their flavors without end.
    _spinning: set[Key] = field(default_factory=set)
    _matched: dict[Entry, set[tuple[str, str]]] = field(default_factory=dict)
    _simulator: Snapshot | None = None
    # For each queue, the workload that has preempted others and is not yet admitted. An edit makes it another.
    _preemptors: dict[str, Workload] = field(default_factory=dict)
    # Under `blockAdmission`, the head in the middle of whose admission the scheduler stands still.
    _blocked: tuple[Head, Workload] | None = None
    # For each head, why another may really be ahead of it. That matters only if the head takes or blocks something.
    _may_be_second: dict[Entry, list[str]] = field(default_factory=dict)

    @cached_property
    def _order(self) -> Lines:
        return Lines(self.state)

    def run(self) -> bool:
        """Run cycles until one admits or evicts something. False if none will.

        A StrictFIFO head is tried for ever, and so is one whose scan of flavors never ends. That shows as a repeat.
        """
        if self._blocked and not awaited_by(self.state):
            return self._go_on(*self._blocked)
        seen: list[object] = []
        published: dict[Entry, list[Reason]] = {}
        while (heads := self.heads()) and not self._blocked:
            if not seen:
                published = {
                    each: each.reasons for each, _ in heads if each.answered and each not in self.state.changed
                }
            position = [(entry.key, dict(entry.scan)) for entry, _ in heads]
            if position in seen:
                self._note_spinning(heads, endless_scan=position != seen[-1])
                # A head that has come round to the reasons with which it began has no news.
                for entry in (each for each, reasons in published.items() if each.reasons == reasons):
                    self.state.changed.pop(entry, None)
                return False
            seen.append(position)
            if self.cycle(heads):
                return True
        return False

    def wake(self, queues: set[str]) -> None:
        """Put the inadmissible workloads of these queues back in line, and forget which shapes were refused."""
        for name in queues:
            self._refused.pop(name, None)
        for entry in self.state.entries.values():
            queue = self.state.queue_of(entry) if entry.inadmissible else None
            if queue and queue.name in queues:
                entry.inadmissible = False
                self.state.awake.add(entry)

    def _lines(self) -> dict[Queue, list[Entry]]:
        """Each queue's waiting workloads in order.

        One that is backing off is left out. One whose queue is missing or stopped is told so instead.

        Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/cluster_queue.md#queueing-strategy
        """
        lines: dict[Queue, list[Entry]] = {}
        self.state.awake = {entry for entry in self.state.awake if entry.waits and not entry.inadmissible}
        for entry in self.state.in_order(self.state.awake):
            if entry.not_before > self.state.api.now():
                continue
            queue = self.state.queue_of(entry)
            closed = self.state.catalog.closed(entry.key.namespace, entry.workload.local_queue)
            if entry.workload.admission_gates and self.state.on("AdmissionGatedBy"):
                gates = ", ".join(entry.workload.admission_gates)
                self._answer(entry, [Reason(f"its admission is gated by {gates}", Cause.QUEUE)])
            elif entry.objection:
                self._answer(entry, [Reason(entry.objection.message, Cause.INVALID)])
            elif closed or queue is None:
                self._answer(entry, [Reason(closed or "", Cause.QUEUE)])
            else:
                lines.setdefault(queue, []).append(entry)
        return {queue: self._order.sorted(queue, line) for queue, line in lines.items()}

    def heads(self) -> list[tuple[Entry, Queue]]:
        """A cycle looks at the first workload of each ClusterQueue, and at no other.

        Source: `heads`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/queue/manager.go#L915
        """
        heads, self._may_be_second = [], {}
        self.state.consumption.drop_stranded()
        for queue, line in self._lines().items():
            line = [entry for entry in line if not self._mark_inadmissible_as_twin(entry, queue)]
            if len(line) > 1 and self._order.are_level(queue, line[0], line[1]):
                are_replicas = line[0].job == line[1].job and line[0].replica != line[1].replica
                self.state.doubt(REPLICA_ORDER if are_replicas else _SAME_SECOND)
            if line:
                heads.append((line[0], queue))
                self._may_be_second[line[0]] = list(self._order.doubts(queue, line))
        return heads

    def _mark_inadmissible_as_twin(self, entry: Entry, queue: Queue) -> bool:
        """In a BestEffortFIFO queue, a workload of the same shape as a refused one is inadmissible without being tried.

        Source: `handleInadmissibleHash`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/queue/cluster_queue.go#L722
        """
        alike = self._refused[queue.name].get(_outline(entry), ()) if queue.name in self._refused else ()
        twin = next((other for other in alike if other is not entry and _shape(other) == _shape(entry)), None)
        if twin is not None and twin.inadmissible:
            self._mark_inadmissible(entry)
            entry.reasons = list(twin.reasons)
        return entry.inadmissible

    def _mark_inadmissible(self, entry: Entry) -> None:
        entry.inadmissible = True
        if len(entry.workload.pod_sets) > 1:
            self._steerable.add(entry)

    def _note_spinning(self, heads: Sequence[tuple[Entry, Queue]], *, endless_scan: bool) -> None:
        lines = self._lines()
        for head, queue in heads:
            if not head.answered and not head.reasons:
                self._answer(head, [Reason("a preemptor holds what it needs until the victims have left")])
            for entry in lines[queue][1:]:
                entry.reasons = [Reason(f"{head.job} is ahead of it in ClusterQueue {queue.name}", Cause.ORDER)]
            if endless_scan:
                self._spinning.add(head.key)

    def _answer(self, entry: Entry, reasons: list[Reason]) -> None:
        # An endless scan of flavors brings the same reasons round in another order, which is no news.
        has_new = any(each not in entry.reasons for each in reasons)
        has_lost = any(each not in reasons for each in entry.reasons)
        if not entry.answered or has_new or has_lost:
            entry.reasons, entry.answered = reasons, True
            self.state.changed[entry] = None

    def _assign(self, entry: Entry, queue: Queue, pinned: Mapping[str, PodSetAssignment] | None = None) -> Assignment:
        if entry.invalid:
            # Known issue kueue-refusal-overwritten: not reproduced. Under a gate, Kueue overwrites one such refusal.
            return Assignment(Fit.NEVER, reasons=[Reason(entry.invalid, Cause.INVALID)])
        matched = self._matched.setdefault(entry, set())
        return Assigner(self.state, entry, queue, matched, self._simulator, pinned).best()

    def cycle(self, candidates: Sequence[tuple[Entry, Queue]]) -> bool:
        """Find each head an assignment as if it were alone, then carry them out in order. True if anything came of it.

        Source: `schedule`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/scheduler.go#L307
        """
        state, self._matched = self.state, {}
        if state.on(SIMULATOR):
            pods = state.api.objects().of("Pod")
            self._simulator = Snapshot(sight_of(state.settings), pods, state.entries.values(), state.ledger.holds)
        heads = [
            Head(entry, queue, self._assign(entry, queue), self._is_favoured(entry, queue))
            for entry, queue in candidates
        ]
        self._note_races(heads)
        held: list[Claim] = []
        victims: list[Entry] = []
        progress = []
        for head in in_turn(state, heads):
            with state.ledger.without(self._unseen_by(head, held)):
                progress.append(self._carry_out(head, held, victims))
        for claim in held:
            self.state.ledger.book(claim, -1)
        return any(progress)

    def _unseen_by(self, head: Head, held: Sequence[Claim]) -> list[Claim]:
        """Room that is held for a cycle counts in its own flavor alone, even where another flavor has the same hosts.

        Source: `updateTASUsage`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/clusterqueue_snapshot.go#L125
        """
        if not held or head.assignment.fit is Fit.NEVER:
            return []
        own = {flavor for flavor, _, _ in self._claim(head).places}
        return [replace(each, quota={}, places=tuple(p for p in each.places if p[0] not in own)) for each in held]

    def _is_favoured(self, entry: Entry, queue: Queue) -> bool:
        return self._preemptors.get(queue.name) is entry.workload and self.state.on("PrioritizePreemptorWorkloads")

    def _note_races(self, heads: Sequence[Head]) -> None:
        """Queues of one cohort are retried in one cycle. Others are retried at nearly the same time, in any order."""
        for first, second in combinations((head for head in heads if head.assignment.succeeds), 2):
            apart = first.queue.root is not second.queue.root
            tied = _precedence(first) == _precedence(second)
            second_pass = first.entry.queue is not None or second.entry.queue is not None
            if (apart or tied or second_pass) and self._hosts(first) & self._hosts(second):
                self.state.doubt(f"{first.entry.job} and {second.entry.job} are tried at the same time, in any order")

    def _hosts(self, head: Head) -> set[str]:
        """The nodes of the topology flavors that it is assigned."""
        pools = (assigned.pool for assigned in head.assignment.pod_set_assignments.values())
        return {name for pool in pools if pool for name in self.state.ledger.tree(pool).names}

    def _claim(self, head: Head) -> Claim:
        return head.entry.claim_for(head.queue.name, head.assignment.pod_set_assignments)

    def _still_fits(self, head: Head, victims: Sequence[Entry]) -> tuple[bool, bool]:
        """Whether quota, and room, are left after the assignments before this one, once all victims have left.

        Source: `fits`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/scheduler.go#L755
        Source: `Fits`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_flavor_snapshot.go#L433
        """
        ledger, claim = self.state.ledger, self._claim(head)
        had = head.entry.claim.places if head.entry.claim else ()
        leaving = {*victims, *head.assignment.victims, head.entry, head.entry.replaces}
        with ledger.without(each.claim for each in leaving if each and each.claim):
            has_room = True
            # Known issue kueue-14437: each pod set is held against the same room, although they may share a leaf.
            for flavor, placement, cost in (place for place in claim.places if place not in had):
                tree, taken = ledger.tree(flavor), ledger.placed(ledger.space(flavor, placement.levels))
                for leaf, count in placement.domains:
                    free = dict(tree.leaves[leaf].capacity)
                    add(free, taken.get(leaf, {}), -1)
                    has_room = has_room and copies(cost, free) >= count
            return head.entry.queue is not None or ledger.has_quota(head.queue, claim.quota), has_room

    def _is_snagged(self, head: Head, held: list[Claim]) -> bool:
        """Two assignments succeed and still come to nothing. They are tried for ever, and hold up their queue."""
        entry, places = head.entry, self._claim(head).places
        # Known issue kueue-requests-nothing: the last check counts no room for a pod that requests nothing.
        if any(placement.domains and cost.keys() == {"pods"} for _, placement, cost in places):
            self._answer(entry, [Reason("Kueue's last check finds no room for pods that request nothing", Cause.ROOM)])
            return True
        # Known issue kueue-15277: fewer pods than one slice get an empty placement, and so no answer.
        # Known issue kueue-15277-rest: so do those that are left of an evicted job, if the others have succeeded.
        if not head.assignment.victims and any(not placement.domains for _, placement, _ in places):
            entry.reasons = [Reason("its placement is empty, which the API server does not store", Cause.INVALID)]
            # Its quota is taken until that write has failed, so a later head of the cycle cannot have it.
            self._hold(self._claim(head), held)
            return True
        return False

    def _carry_out(self, head: Head, held: list[Claim], victims: list[Entry]) -> bool:
        """Admit the head, preempt for it, or refuse it. True if a workload was admitted or evicted.

        If an earlier head has taken its room but not its quota, it is placed once more in the same flavors. If it still
        does not fit, or wants a victim that is spoken for, it waits for the next cycle. Under
        `RecomputeAssignmentUponPreemptionTargetsOverlap` it first looks for other victims in the same flavors, as if
        those spoken for had left. `held` and `victims` gather what this cycle has promised.

        Source: `processEntry`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/scheduler.go#L391
        Source: `updateAssignmentIfNeeded`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/scheduler.go#L705
        """
        state, entry = self.state, head.entry
        if self._blocked:
            state.doubt(f"{entry.job} is in the cycle in which admission is blocked, and goes by what that saw")
            return False
        shares_a_victim = any(victim in victims for victim in head.assignment.victims)
        looks_again = shares_a_victim and state.on("RecomputeAssignmentUponPreemptionTargetsOverlap")
        if looks_again:
            with state.ledger.without({victim.key: victim.claim for victim in victims if victim.claim}.values()):
                head.assignment = self._assign(entry, head.queue, pinned=head.assignment.pod_set_assignments)
            if head.assignment.fit is Fit.NOW:
                return self._defer(head, held)
        # Nothing can have changed under the first assignment of a cycle.
        overtaken = bool(held or victims or state.changed) and head.assignment.fit is not Fit.NEVER
        has_quota, has_room = self._still_fits(head, victims) if overtaken else (True, True)
        if has_quota and not has_room and not looks_again and state.on("TASRecomputeAssignmentWithinSchedulingCycle"):
            head.assignment = self._assign(entry, head.queue, pinned=head.assignment.pod_set_assignments)
            has_quota, has_room = self._still_fits(head, victims)
        assignment = head.assignment
        if assignment.succeeds or head.queue.is_strict:
            state.doubt(*self._may_be_second.get(entry, ()))
        entry.is_drained = False
        if not assignment.succeeds:
            return self._refuse(head, held)
        must_wait = not (has_quota and has_room) or any(victim in victims for victim in assignment.victims)
        if must_wait and not entry.answered:
            self._answer(entry, [Reason("an earlier head of its cycle has taken or holds what it needs", Cause.ORDER)])
        # Known issue kueue-stuck-head: a snagged one is not set aside, and stays the head even under BestEffortFIFO.
        if must_wait or self._is_snagged(head, held):
            entry.scan = assignment.scan
            return False
        state.doubt(*assignment.doubts)
        if entry.key in self._spinning:
            state.doubt(f"{entry.job} goes round its flavors all the time, and takes whichever comes next")
        if assignment.victims:
            return self._preempt(head, held, victims)
        # Known issue kueue-replacement-after-reclaim: the new assignment has a lower count, and cannot be written.
        if entry.unhealthy and entry.has_reclaimed:
            return False
        if entry.queue is None and (awaited := awaited_by(state)):
            self._blocked = head, entry.workload
            self._answer(entry, [Reason(f"with blockAdmission, it waits for the pods of {awaited.job}", Cause.ORDER)])
            return False
        return self._admit(head)

    def _go_on(self, head: Head, as_seen: Workload) -> bool:
        """The head gets what was found for it before the wait, whatever has come free since."""
        state, entry, self._blocked = self.state, head.entry, None
        if state.entries.get(entry.key) is not entry or not entry.waits:
            return True
        queue = state.queue_of(entry)
        if queue is None or queue.inactive or queue.spec != head.queue.spec or entry.workload != as_seen:
            state.doubt(f"{entry.job} or its queue has changed while its admission was blocked")
            return True
        return self._admit(replace(head, queue=queue))

    def _admit(self, head: Head) -> bool:
        state, entry, assignment = self.state, head.entry, head.assignment
        earlier = [reason for reason in entry.reasons if "eviction" in reason.facts]
        entry.reasons = earlier + assignment.reasons
        pod_set_assignments = assignment.pod_set_assignments
        if self.leader:
            pod_set_assignments = as_placed_by(self.leader, entry, pod_set_assignments, state.ledger)
        # Known issue kueue-failed-replacement: not reproduced. If this write fails, Kueue forgets what the job holds.
        state.reserve(entry, head.queue, pod_set_assignments)
        if self._preemptors.get(head.queue.name) is entry.workload:
            del self._preemptors[head.queue.name]
        if entry.replaces:
            state.finish(entry.replaces)
            entry.by_chance, entry.replaces = set(entry.replaces.by_chance), None
        self._note_late_retries(entry)
        return True

    def _note_late_retries(self, admitted: Entry) -> None:
        """Less room can steer one pod set out of the way of the next. A retry may come at any time and find that."""

        def resources(entry: Entry) -> set[str]:
            return {name for demand in entry.demands.values() for name in demand.needs.requests}

        self._steerable = {entry for entry in self._steerable if entry.inadmissible}
        for entry in self.state.in_order(self._steerable):
            steered = resources(entry) & resources(admitted)
            if steered and (queue := self.state.queue_of(entry)) and self._assign(entry, queue).succeeds:
                self.state.doubt(f"{entry.job} would fit now, and is admitted if a retry happens to come")

    def _preempt(self, head: Head, held: list[Claim], victims: list[Entry]) -> bool:
        """Evict the victims. The preemptor is admitted only in a later cycle, once they have stopped.

        Source: `issuePreemptions`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/scheduler.go#L562
        """
        entry, fresh = head.entry, [victim for victim in head.assignment.victims if not victim.evicting]
        for victim in fresh:
            self.state.evict(victim, "Preempted", f"preempted by {entry.job}")
        victims += head.assignment.victims
        entry.scan, entry.sticky = {}, not head.queue.is_strict
        if len(fresh) > 1 and shares_fairly(self.state.settings):
            self._note_uneven_leaving(head, fresh)
        self._hold(self._claim(head), held)
        self._preemptors[head.queue.name] = entry.workload
        jobs = ", ".join(str(victim.job) for victim in head.assignment.victims)
        self._answer(entry, [Reason(f"it waits for {jobs} to stop", Cause.ORDER)])
        return bool(fresh)

    def _note_uneven_leaving(self, head: Head, victims: Sequence[Entry]) -> None:
        """Victims stop in any order. With some gone, the shares may spare the rest, and the preemptor is set aside."""
        claims = [victim.claim for victim in victims if victim.claim]
        for gone in (*combinations(claims, 1), *combinations(claims, len(claims) - 1)):
            with self.state.ledger.without(gone):
                if not self._assign(head.entry, head.queue).succeeds:
                    self.state.doubt(f"the victims of {head.entry.job} get back in first if they stop one by one")
                    return

    def _defer(self, head: Head, held: list[Claim]) -> bool:
        """A head that fits once the victims of earlier heads have left evicts nobody, and holds its share meanwhile.

        Source: `processEntry`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/scheduler.go#L391
        """
        self._hold(self._claim(head), held)
        head.entry.scan, head.entry.sticky = {}, not head.queue.is_strict
        self._answer(head.entry, [Reason("it waits for the victims of another workload to stop", Cause.ORDER)])
        return False

    def _hold(self, claim: Claim, held: list[Claim]) -> None:
        self.state.ledger.book(claim)
        held.append(claim)

    def _refuse(self, head: Head, held: list[Claim]) -> bool:
        """Tell the head why it must wait. True if that evicts it.

        Under `TASFailedNodeReplacementFailFast`, one whose failed node has no replacement is evicted. In a
        BestEffortFIFO queue a waiting one becomes inadmissible once it has tried every flavor, and the next workload
        gets its turn. In a StrictFIFO queue it stays at the head.

        Source: `handleFailedTASReplacement`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/scheduler.go#L524
        Source: `RequeueIfNotPresent`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/queue/cluster_queue.go#L1043
        """
        state, entry, queue, assignment = self.state, head.entry, head.queue, head.assignment
        if entry.unhealthy and state.on("TASFailedNodeReplacementFailFast"):
            why = f"node {entry.unhealthy[0]} failed, and {assignment.reasons[-1].message}"
            state.evict(entry, "NodeFailures", why)
            return True
        if entry.queue is not None:
            # Known issue kueue-15504: not reproduced. If the Workload has changed meanwhile, Kueue drops its quota.
            entry.reasons = assignment.reasons
            return False
        if assignment.fit is Fit.CROWDED_OUT and (queue.reclaims != "Any" or head.is_favoured):
            # It has nobody to preempt, but keeps later heads of this cycle out of what it is waiting for.
            # Known issue kueue-room-held-in-vain: a later head that fits is refused for this, and set aside.
            self._hold(self._reservation(head), held)
        # Each attempt of one scan says something of other flavors.
        lasting = (reason for reason in entry.reasons if entry.scan or "eviction" in reason.facts)
        earlier = [reason for reason in lasting if reason not in assignment.reasons]
        self._answer(entry, earlier + assignment.reasons)
        entry.scan = assignment.scan
        # Known issue kueue-scans-out-of-step: pod sets that never reach the last flavor together are tried for ever.
        if not queue.is_strict and not assignment.scan:
            self._mark_inadmissible(entry)
            if state.on("SchedulingEquivalenceHashing"):
                self._refused.setdefault(queue.name, {}).setdefault(_outline(entry), []).append(entry)
        return False

    def _reservation(self, head: Head) -> Claim:
        """What a head with nobody to preempt holds until the cycle ends, unless its queue can reclaim from any other.

        That is its room on an empty cluster, and its quota as far as its queue has nominal quota left. One that would
        borrow holds quota up to the borrowing limit.

        Source: `reserveCapacityForUnreclaimablePreempt`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/scheduler.go#L537
        Source: `quotaResourcesToReserve`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/scheduler.go#L780
        """
        claim = self._claim(head)
        quota = dict(claim.quota)
        for flavor_resource, wanted in claim.quota.items():
            own = head.queue.quota(flavor_resource)
            unused = own.nominal - self.state.ledger.used(head.queue, flavor_resource)
            if not head.assignment.borrowing:
                quota[flavor_resource] = max(0, min(wanted, unused))
            elif own.borrowing_limit is not None:
                quota[flavor_resource] = min(wanted, unused + own.borrowing_limit)
        return replace(claim, quota=quota)


def _precedence(head: Head) -> tuple[int, int, int]:
    return head.assignment.borrowing, head.entry.priority, head.entry.queued_at


def _outline(entry: Entry) -> Hashable:
    pod_sets = tuple(
        (pod_set.name, entry.wanted(pod_set), pod_set.min_count, pod_set.request) for pod_set in entry.workload.pod_sets
    )
    return entry.priority, pod_sets, tuple(frozenset(each.needs.requests.items()) for each in entry.demands.values())


def _shape(entry: Entry) -> object:
    return _outline(entry), entry.demands, entry.replaces
