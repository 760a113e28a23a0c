"""The scheduling cycle: take the head of each queue, find each an assignment, and carry those out in order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, permutations

from placecheck.kube.objects import Key
from placecheck.model.observation import Cause, Reason
from placecheck.systems.kueue.catalog import Queue
from placecheck.systems.kueue.reference.scheduler.assigner import Assigner
from placecheck.systems.kueue.reference.scheduler.blocking import awaited_by
from placecheck.systems.kueue.reference.scheduler.contention import note_races, reservation, still_fits, unseen_by
from placecheck.systems.kueue.reference.scheduler.entry import Assignment, Entry, Fit, PodSetAssignment
from placecheck.systems.kueue.reference.scheduler.following import as_placed_by
from placecheck.systems.kueue.reference.scheduler.ledger import Claim
from placecheck.systems.kueue.reference.scheduler.queues import Queues
from placecheck.systems.kueue.reference.scheduler.turns import Head, in_turn
from placecheck.systems.kueue.reference.state import State
from placecheck.systems.kueue.reference.tas.simulator import Snapshot
from placecheck.systems.kueue.settings import SIMULATOR, shares_fairly, sight_of
from placecheck.systems.kueue.workloads import Workload

_SKIPPED = Reason("it no longer fits, as an earlier head of its cycle has taken or holds what it needs", Cause.ORDER)


@dataclass
class Scheduler:
    state: State
    # Workloads that have been going round their flavors without end.
    _spinning: set[Key] = field(default_factory=set)
    _matched: dict[Entry, set[tuple[str, str]]] = field(default_factory=dict)
    _simulator: Snapshot | None = None
    # For each queue, the workload that has preempted others and is not yet admitted. An edit makes it another.
    _preemptors: dict[str, Workload] = field(default_factory=dict)
    # Under `blockAdmission`, the head in the middle of whose admission the scheduler stands still.
    _blocked: tuple[Head, Workload] | None = None

    @cached_property
    def queues(self) -> Queues:
        return Queues(self.state)

    def run(self) -> bool:
        """Run cycles until one admits or evicts something. False if none will.

        A StrictFIFO head is tried for ever, and so is one whose scan of flavors never ends. That shows as a repeat.
        """
        if self._blocked and not awaited_by(self.state):
            return self._go_on(*self._blocked)
        self._note_uneven_stopping()
        seen: list[object] = []
        published: dict[Entry, list[Reason]] = {}
        while (heads := self.queues.heads()) and not self._blocked:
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

    def _note_uneven_stopping(self) -> None:
        """Jobs that are evicted together stop in any order. The first is tried while the other still has its place."""
        stopped, self.state.stopped = self.state.stopped, {}
        if len(stopped) < 2:
            return
        queues = {entry: queue for queue, line in self.queues.lines().items() for entry in line}
        for (first, _), (second, claim) in permutations(stopped.items(), 2):
            with self.state.ledger.assuming(claim):
                if first in queues and self._assign(first, queues[first]).succeeds:
                    self.state.doubt(f"{first.job} gets back in before {second.job} has stopped, if it stops first")
                    return

    def _note_spinning(self, heads: Sequence[tuple[Entry, Queue]], *, endless_scan: bool) -> None:
        lines = self.queues.lines()
        for head, queue in heads:
            if not head.answered and not head.reasons:
                self.state.answer(head, [Reason("a preemptor holds what it needs until the victims have left")])
            for entry in lines[queue][1:]:
                entry.reasons = [Reason(f"{head.job} is ahead of it in ClusterQueue {queue.name}", Cause.ORDER)]
            if endless_scan:
                self._spinning.add(head.key)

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
        note_races(state, heads)
        held: list[Claim] = []
        victims: list[Entry] = []
        progress = []
        for head in in_turn(state, heads):
            with state.ledger.without(unseen_by(head, held)):
                progress.append(self._carry_out(head, held, victims))
        for claim in held:
            self.state.ledger.book(claim, -1)
        return any(progress)

    def _is_favoured(self, entry: Entry, queue: Queue) -> bool:
        return self._preemptors.get(queue.name) is entry.workload and self.state.on("PrioritizePreemptorWorkloads")

    def _is_snagged(self, head: Head, held: list[Claim]) -> bool:
        """Two assignments succeed and still come to nothing. They are tried for ever, and hold up their queue."""
        entry, places = head.entry, head.claim.places
        # Known issue kueue-requests-nothing: the last check counts no room for a pod that requests nothing.
        if any(placement.domains and cost.keys() == {"pods"} for _, placement, cost in places):
            why = "Kueue's last check finds no room for pods that request nothing"
            self.state.answer(entry, [Reason(why, Cause.ROOM)])
            return True
        # Known issue kueue-15277: fewer pods than one slice get an empty placement, and so no answer.
        # Known issue kueue-15277-rest: so do those that are left of an evicted job, if the others have succeeded.
        if not head.assignment.victims and any(not placement.domains for _, placement, _ in places):
            entry.reasons = [Reason("its placement is empty, which the API server does not store", Cause.INVALID)]
            # Its quota is taken until that write has failed, so a later head of the cycle cannot have it.
            self._hold(head.claim, held)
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
        has_quota, has_room = still_fits(state, head, victims) if overtaken else (True, True)
        if has_quota and not has_room and not looks_again and state.on("TASRecomputeAssignmentWithinSchedulingCycle"):
            head.assignment = self._assign(entry, head.queue, pinned=head.assignment.pod_set_assignments)
            has_quota, has_room = still_fits(state, head, victims)
        assignment = head.assignment
        if assignment.succeeds or head.queue.is_strict:
            state.doubt(*self.queues.may_be_second.get(entry, ()))
        entry.is_drained = False
        if not assignment.succeeds:
            return self._refuse(head, held)
        must_wait = not (has_quota and has_room) or any(victim in victims for victim in assignment.victims)
        if must_wait:
            state.answer(entry, [*(each for each in entry.reasons if each != _SKIPPED), _SKIPPED])
        # Known issue kueue-skipped-head: one that must wait stays the head, even if that never ends.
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
            state.answer(entry, [Reason(f"with blockAdmission, it waits for the pods of {awaited.job}", Cause.ORDER)])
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
        if state.witness and state.witness.leads:
            pod_set_assignments = as_placed_by(state.witness, entry, pod_set_assignments, state.ledger)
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

        for entry in self.queues.steerable():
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
        self._hold(head.claim, held)
        self._preemptors[head.queue.name] = entry.workload
        jobs = ", ".join(str(victim.job) for victim in head.assignment.victims)
        self.state.answer(entry, [Reason(f"it waits for {jobs} to stop", Cause.ORDER)])
        return bool(fresh)

    def _note_uneven_leaving(self, head: Head, victims: Sequence[Entry]) -> None:
        """Victims stop in any order. With some gone, the shares may spare the rest, and the preemptor is set aside."""
        claims = [victim.claim for victim in victims if victim.claim]
        for gone in (*combinations(claims, 1), *combinations(claims, len(claims) - 1)):
            with self.state.ledger.without(gone):
                if not self._assign(head.entry, head.queue).succeeds:
                    self.state.doubt(f"the victims of {head.entry.job} get back in first if they stop one by one")
                    return

    def _note_room_of_fellows(self, head: Head) -> None:
        """Workloads that lose a node together are mended in any order. One that is evicted first leaves its room."""
        others = (each for each in self.state.entries.values() if each is not head.entry)
        fellows = [each.claim for each in others if each.claim and (each.unhealthy or each.evicting == "NodeFailures")]
        with self.state.ledger.without(fellows):
            if fellows and self._assign(head.entry, head.queue).succeeds:
                self.state.doubt(
                    f"{head.entry.job} finds a replacement if another job that has lost a node stops first"
                )

    def _defer(self, head: Head, held: list[Claim]) -> bool:
        """A head that fits once the victims of earlier heads have left evicts nobody, and holds its share meanwhile.

        Source: `processEntry`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/scheduler.go#L391
        """
        self._hold(head.claim, held)
        head.entry.scan, head.entry.sticky = {}, not head.queue.is_strict
        self.state.answer(head.entry, [Reason("it waits for the victims of another workload to stop", Cause.ORDER)])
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
            self._note_room_of_fellows(head)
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
            self._hold(reservation(state, head), held)
        # Each attempt of one scan says something of other flavors.
        lasting = (reason for reason in entry.reasons if entry.scan or "eviction" in reason.facts)
        earlier = [reason for reason in lasting if reason not in assignment.reasons]
        self.state.answer(entry, earlier + assignment.reasons)
        entry.scan = assignment.scan
        # Known issue kueue-scans-out-of-step: pod sets that never reach the last flavor together are tried for ever.
        if not queue.is_strict and not assignment.scan:
            self.queues.set_aside(entry, queue)
        return False
