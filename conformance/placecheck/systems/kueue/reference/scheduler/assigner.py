"""The assignment that one workload can get now: flavors, then room, then victims, then fewer pods."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum

from placecheck.kube.objects import Key
from placecheck.model.observation import Cause, Reason
from placecheck.model.steps import Settings
from placecheck.systems.kueue import names
from placecheck.systems.kueue.catalog import FlavorResource, Queue
from placecheck.systems.kueue.reference.scheduler.entry import Entry, PodSetAssignment, Scan
from placecheck.systems.kueue.reference.scheduler.flavors import FlavorChoice
from placecheck.systems.kueue.reference.scheduler.ledger import Ledger
from placecheck.systems.kueue.reference.scheduler.preemption import Preemption
from placecheck.systems.kueue.reference.tas.placing import Placer
from placecheck.systems.kueue.reference.tas.search import NoPlacementError
from placecheck.systems.kueue.reference.tas.simulator import Snapshot
from placecheck.systems.kueue.settings import is_on


class Fit(Enum):
    NEVER = "never"
    # It would fit if others were gone. Whether any may be preempted is another matter.
    CROWDED_OUT = "crowded out"
    NOW = "now"


@dataclass
class Assignment:
    fit: Fit
    pod_set_assignments: dict[str, PodSetAssignment] = field(default_factory=dict)
    victims: Sequence[Entry] = ()
    borrowing: int = 0
    scan: Scan = field(default_factory=dict)
    reasons: list[Reason] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    @property
    def succeeds(self) -> bool:
        return self.fit is Fit.NOW or bool(self.victims)


@dataclass
class Assigner:
    ledger: Ledger
    settings: Settings
    entries: Mapping[Key, Entry]
    entry: Entry
    queue: Queue
    matched: set[tuple[str, str]]
    simulator: Snapshot | None
    pinned: Mapping[str, PodSetAssignment] | None = None

    def best(self) -> Assignment:
        """The whole workload if that works. Otherwise, with partial admission, the most pods that do."""
        pod_sets = self.entry.workload.pod_sets
        if self.entry.queue is not None:
            return self._with_room(Assignment(Fit.NOW, dict(self.entry.pod_set_assignments)), set())
        whole = self._assign({pod_set.name: self.entry.wanted(pod_set) for pod_set in pod_sets})
        flexible = next(
            (pod_set for pod_set in pod_sets if pod_set.min_count is not None and pod_set.min_count < pod_set.count),
            None,
        )
        if whole.succeeds or flexible is None or not is_on(self.settings, "PartialAdmission"):
            return whole
        assignments: dict[int, Assignment] = {}

        def works(fewer: int) -> bool:
            assignments[fewer] = self._assign(
                {pod_set.name: pod_set.count - fewer * (pod_set is flexible) for pod_set in pod_sets}
            )
            return assignments[fewer].succeeds

        # A binary search, although fewer pods do not always fit where more do.
        fewer = bisect_left(range(flexible.count - (flexible.min_count or 0) + 1), True, key=works)
        return assignments.get(fewer, whole)

    def _assign(self, counts: Mapping[str, int]) -> Assignment:
        start = {} if self.pinned else self.entry.scan
        choice = FlavorChoice(self.ledger, self.settings, self.entry, self.queue, self._victims_for, start, self.pinned)
        complete = choice.choose(counts)
        assignment = Assignment(
            Fit.NEVER, choice.pod_set_assignments, (), choice.borrowing, choice.scan, choice.reasons
        )
        if not complete or not self._name_pools(assignment):
            return assignment
        return self._with_room(assignment, choice.contested)

    def _victims_for(self, flavor_resource: FlavorResource, wanted: int) -> Sequence[Entry]:
        """Whom it would take to free this quota, leaving room aside."""
        return Preemption(
            self.ledger,
            self.entries,
            self.entry,
            self.queue,
            {flavor_resource: wanted},
            {flavor_resource},
            lambda: True,
            lambda _: None,
        ).victims()

    def _name_pools(self, assignment: Assignment) -> bool:
        """A pod set that is to be placed needs exactly one flavor with a topology. One with no pods is skipped."""
        catalog = self.ledger.catalog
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
                    assignment.reasons.append(Reason(problem, Cause.FLAVOR, pod_set.name))
                    return False
                delayed = any(catalog.controller_of(check) == names.PROVISIONING for check in self.queue.checks(pools))
                assignment.pod_set_assignments[pod_set.name] = replace(assigned, pool=pools[0], delayed=delayed)
        return True

    def _placer(self, *, on_empty: bool = False) -> Placer:
        return Placer(self.ledger, self.settings, self.entry, self.matched, self.simulator, on_empty)

    def _placed(self, assignment: Assignment, *, on_empty: bool = False) -> dict[str, PodSetAssignment]:
        placer = self._placer(on_empty=on_empty)
        pod_set_assignments = placer.place(assignment.pod_set_assignments)
        if not on_empty:
            assignment.reasons, assignment.doubts = placer.reasons, [*assignment.doubts, *placer.doubts]
        return pod_set_assignments

    def _with_room(self, assignment: Assignment, contested: set[FlavorResource]) -> Assignment:
        try:
            if not contested:
                assignment.pod_set_assignments, assignment.fit = self._placed(assignment), Fit.NOW
                return assignment
        except NoPlacementError as error:
            assignment.reasons.append(error.reason)
        assignment.fit = Fit.NEVER
        if self.entry.unhealthy:
            return assignment
        try:
            on_empty = self._placed(assignment, on_empty=True)
        except NoPlacementError:
            return assignment
        assignment.fit = Fit.CROWDED_OUT
        assignment.victims = self._victims(assignment, contested)
        if not assignment.victims:
            assignment.pod_set_assignments = on_empty
            return assignment
        with self.ledger.without(victim.claim for victim in assignment.victims if victim.claim):
            assignment.pod_set_assignments = self._placed(assignment)
        return assignment

    def _victims(self, assignment: Assignment, contested: set[FlavorResource]) -> Sequence[Entry]:
        """Once room is in question, everything that a placed pod set takes is contested."""

        def has_room() -> bool:
            with suppress(NoPlacementError):
                return bool(self._placer().place(assignment.pod_set_assignments))
            return False

        wanted: Counter[FlavorResource] = Counter()
        earlier = self.entry.replaces.pod_set_assignments if self.entry.replaces else {}
        for name, assigned in assignment.pod_set_assignments.items():
            quota = assigned.quota(assigned.count - (earlier[name].count if earlier else 0))
            wanted.update(quota)
            if assigned.pool and not (assigned.delayed and self.entry.queue is None):
                contested |= quota.keys()
        return Preemption(
            self.ledger, self.entries, self.entry, self.queue, +wanted, contested, has_room, assignment.doubts.append
        ).victims()
