"""The assignment that one workload can get now: flavors, then room, then victims, then fewer pods."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from placecheck.model.observation import Cause, Reason
from placecheck.systems.kueue import names
from placecheck.systems.kueue.catalog import FlavorResource, Queue
from placecheck.systems.kueue.reference.scheduler.entry import Assignment, Entry, Fit, PodSetAssignment
from placecheck.systems.kueue.reference.scheduler.fair_preemption import preemption_of
from placecheck.systems.kueue.reference.scheduler.flavors import FlavorChoice
from placecheck.systems.kueue.reference.state import State
from placecheck.systems.kueue.reference.tas.placing import Placer
from placecheck.systems.kueue.reference.tas.search import NoPlacementError
from placecheck.systems.kueue.reference.tas.simulator import Snapshot


@dataclass
class Assigner:
    """Finds the assignment of one workload in one cycle. It leaves the ledger as it found it."""

    state: State
    entry: Entry
    queue: Queue
    matched: set[tuple[str, str]]
    simulator: Snapshot | None
    pinned: Mapping[str, PodSetAssignment] | None = None

    def best(self) -> Assignment:
        """The whole workload if that works. Otherwise, with partial admission, as many pods as a binary search finds.

        A workload that holds quota already keeps its flavors, and only looks for room.

        Source: `getInitialAssignments`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/scheduler.go#L864
        Source: `Search`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/flavorassigner/podset_reducer.go#L67
        """
        pod_sets = self.entry.workload.pod_sets
        if self.entry.queue is not None:
            return self._with_room(Assignment(Fit.NOW, dict(self.entry.pod_set_assignments)))
        whole = self._assign({pod_set.name: self.entry.wanted(pod_set) for pod_set in pod_sets})
        flexible = next((each for each in pod_sets if each.min_count is not None and each.min_count < each.count), None)
        if whole.succeeds or flexible is None or not self.state.on("PartialAdmission"):
            return whole
        assignments: dict[int, Assignment] = {}

        def works(fewer: int) -> bool:
            counts = {each.name: each.count - fewer if each is flexible else each.count for each in pod_sets}
            assignments[fewer] = self._assign(counts)
            return assignments[fewer].succeeds

        # It may miss the most that fit, because fewer pods do not always fit where more do.
        # Known issue kueue-partial-slice: the counts that are tried take no account of the size of a slice.
        dispensable = flexible.count - (flexible.min_count or 0)
        fewer = bisect_left(range(dispensable + 1), True, key=works)
        return assignments.get(fewer, whole)

    def _assign(self, counts: Mapping[str, int]) -> Assignment:
        """For these pod counts: choose flavors by quota, and only then look for room in them.

        Source: `assignFlavors`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/flavorassigner/flavorassigner.go#L707
        """
        choice = FlavorChoice(self.state, self.entry, self.queue, self.pinned)
        if choice.choose(counts) and self._name_pools(choice.assignment):
            return self._with_room(choice.assignment)
        return choice.assignment

    def _name_pools(self, assignment: Assignment) -> bool:
        """A pod set that is to be placed needs exactly one flavor with a topology. One with no pods is skipped.

        If a provisioning check applies to that flavor, its placement is delayed until a second pass.

        Source: `onlyTASFlavor`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/flavorassigner/tas_flavorassigner.go#L143
        Source: `podSetTopologyRequest`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/flavorassigner/tas_flavorassigner.go#L90
        """
        catalog = self.state.catalog
        for pod_set in self.entry.workload.pod_sets:
            assigned = assignment.pod_set_assignments[pod_set.name]
            if assigned.count and (pod_set.request.explicit or self.queue.topology_only):
                pools = sorted({name for name in assigned.flavors.values() if catalog.flavors[name].pool})
                if len(pools) != 1:
                    problem = (
                        f"its resources come from two topologies, {' and '.join(pools)}"
                        if pools
                        else "it requests nothing, and so has no flavor with a topology"
                    )
                    # Known issue kueue-empty-reason: not reproduced. With `UnadmittedWorkloadsObservability` on, Kueue
                    # fails to store the refusal for two topologies. The reference gives it either way.
                    assignment.reasons.append(Reason(problem, Cause.FLAVOR, pod_set.name))
                    return False
                delayed = any(catalog.controller_of(check) == names.PROVISIONING for check in self.queue.checks(pools))
                assignment.pod_set_assignments[pod_set.name] = replace(assigned, pool=pools[0], delayed=delayed)
        return True

    def _placer(self, *, on_empty: bool = False) -> Placer:
        return Placer(self.state.ledger, self.state.settings, self.entry, self.matched, self.simulator, on_empty)

    def _place(self, assignment: Assignment) -> None:
        placer = self._placer()
        assignment.pod_set_assignments = placer.place(assignment.pod_set_assignments)
        assignment.reasons = placer.reasons
        assignment.doubts += placer.doubts

    def _with_room(self, assignment: Assignment) -> Assignment:
        """Place the workload beside the others if it has the quota. Failing that, see whether preempting would help.

        It can help only if the workload fits an empty cluster. The workload is then placed as if its victims had left.
        Nobody is preempted to replace a failed node.

        Source: `assignFlavors`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/flavorassigner/flavorassigner.go#L707
        Source: `updateAssignmentForTAS`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/scheduler.go#L925
        """
        try:
            if not assignment.contested:
                self._place(assignment)
                assignment.fit = Fit.NOW
                return assignment
        except NoPlacementError as error:
            assignment.reasons.append(error.reason)
        assignment.fit = Fit.NEVER
        if self.entry.unhealthy:
            return assignment
        try:
            on_empty = self._placer(on_empty=True).place(assignment.pod_set_assignments)
        except NoPlacementError:
            return assignment
        assignment.fit = Fit.CROWDED_OUT
        assignment.victims = self._victims(assignment)
        if not assignment.victims:
            assignment.pod_set_assignments = on_empty
            return assignment
        with self.state.ledger.without(victim.claim for victim in assignment.victims if victim.claim):
            self._place(assignment)
        return assignment

    def _victims(self, assignment: Assignment) -> Sequence[Entry]:
        """Once room is in question, everything that a placed pod set takes is contested.

        Source: `GetTargets`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/preemption/preemption.go#L132
        """

        def has_room() -> bool:
            with suppress(NoPlacementError):
                return bool(self._placer().place(assignment.pod_set_assignments))
            return False

        for name, assigned in assignment.pod_set_assignments.items():
            if assigned.pool and not (assigned.delayed and self.entry.queue is None):
                assignment.contested.update(assigned.quota(self.entry.added(name, assigned.count)))
        wanted = self._quota_to_free(assignment)
        state, doubt = self.state, assignment.doubts.append
        preemption = preemption_of(state)(state, self.entry, self.queue, wanted, assignment.contested, has_room, doubt)
        victims = preemption.victims()
        is_mispaired = list(assignment.pod_set_assignments) != [each.name for each in self.entry.workload.pod_sets]
        if is_mispaired and len(victims) > 1:
            doubt(f"{self.entry.job} may evict more than it needs, and its victims then race for what is left")
        return victims

    def _quota_to_free(self, assignment: Assignment) -> Counter[FlavorResource]:
        """The quota that the workload must have once its victims have left.

        Source: `TotalRequestsFor`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/flavorassigner/flavorassigner.go#L260
        """
        # Known issue kueue-16273: an assignment lists the members of a group together, and is paired with the pod sets
        # by position. So where another pod set stands between the members, they take each other's counts and flavors.
        assigned = assignment.pod_set_assignments
        wanted: Counter[FlavorResource] = Counter()
        for pod_set, paired in zip(self.entry.workload.pod_sets, assigned.values(), strict=True):
            own = assigned[pod_set.name]
            flavors = {name: paired.flavors.get(name, flavor) for name, flavor in own.flavors.items()}
            wanted.update(replace(own, flavors=flavors).quota(self.entry.added(pod_set.name, paired.count)))
        return +wanted
