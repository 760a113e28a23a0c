"""What the reference remembers of each Workload, and what a cycle can give it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from itertools import count

from placecheck.kube.objects import Key, Obj
from placecheck.kube.pods import Needs
from placecheck.kube.quantity import Resources
from placecheck.model.observation import Placement, Reason
from placecheck.systems.kueue.catalog import FlavorResource
from placecheck.systems.kueue.devices.charges import Objection
from placecheck.systems.kueue.reference.scheduler.ledger import Claim
from placecheck.systems.kueue.workloads import PodSetSpec, Workload

Scan = dict[tuple[str, str], int]
"""For a pod set and a resource, the position of the next flavor to try. Missing means the first."""


@dataclass(frozen=True)
class Demand:
    """One pod of a pod set, as Kueue sees it."""

    needs: Needs
    # What it counts for in quota.
    charge: Resources
    # What Kueue has against the devices that it asks for, if anything.
    objection: Objection | None = None


@dataclass(frozen=True)
class PodSetAssignment:
    """What one pod set is given."""

    count: int
    flavors: Mapping[str, str]
    # Quota for one pod, with its slot if the queue covers `pods`.
    charge: Resources
    # The one flavor among them that has a topology.
    pool: str | None = None
    placement: Placement | None = None
    # Placement waits for a second pass, after provisioning.
    delayed: bool = False

    def quota(self, count: int) -> Counter[FlavorResource]:
        return Counter(
            {FlavorResource(flavor, name): self.charge.get(name, 0) * count for name, flavor in self.flavors.items()}
        )


@dataclass(eq=False)
class Entry:
    workload: Workload
    job: Key
    replica: int | None
    demands: Mapping[str, Demand]
    # Why the scheduler refuses its pods outright, if it does.
    invalid: str | None
    # Moments count the times that the cluster has settled. Kueue's timestamps cannot order what shares a moment.
    created_at: int
    reserved_at: int = 0
    # Entries are numbered as they come.
    number: int = field(default_factory=count().__next__)

    # While it waits.
    inadmissible: bool = False
    answered: bool = False
    scan: Scan = field(default_factory=dict)
    # It has preempted others, and stays at the head of its queue until it is admitted.
    sticky: bool = False
    not_before: float = 0
    # A stopped queue has evicted it, and it has not been tried since.
    is_drained: bool = False
    # The moment of an eviction that has cost it its turn.
    sent_back_at: int | None = None
    # How often it has backed off since it was last activated.
    backoffs: int = 0

    # While it holds quota.
    queue: str | None = None
    pod_set_assignments: dict[str, PodSetAssignment] = field(default_factory=dict)
    claim: Claim | None = None
    checks: dict[str, str] = field(default_factory=dict)
    updates: dict[str, list[Obj]] = field(default_factory=dict)
    admitted_at: float | None = None
    has_been_ready: bool = False
    # When its pods, having been ready, stopped being so.
    unready_since: float | None = None
    evicting: str | None = None
    unhealthy: list[str] = field(default_factory=list)
    by_chance: set[str] = field(default_factory=set)

    # Pods that have ended for good, by pod set.
    spare: Mapping[str, int] = field(default_factory=dict)
    evictions: Counter[str] = field(default_factory=Counter)
    finished: bool = False
    # Set while it is kept out of its queue, as that of a StatefulSet without replicas is.
    on_hold: bool = False
    # Why Kueue itself has deactivated it, if it has.
    deactivated: str | None = None
    # The seconds for which it was admitted before its present admission.
    has_run: float = 0
    # For an elastic job that grows, the Workload that this one is to replace.
    replaces: "Entry | None" = None
    reasons: list[Reason] = field(default_factory=list)

    @property
    def key(self) -> Key:
        return self.workload.key

    @property
    def priority(self) -> int:
        return self.workload.priority

    @property
    def queued_at(self) -> int:
        """Its age among others of its priority. Once it holds quota again, that is the age of its creation again.

        Source: `GetQueueOrderTimestamp`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/workload/workload.go
        """
        return self.created_at if self.sent_back_at is None else self.sent_back_at

    @property
    def waits(self) -> bool:
        is_set_aside = self.deactivated or self.on_hold or not self.workload.active
        return self.queue is None and not self.finished and not is_set_aside

    @property
    def objection(self) -> Objection | None:
        return next((each.objection for each in self.demands.values() if each.objection), None)

    @property
    def is_admitted(self) -> bool:
        return self.admitted_at is not None

    @property
    def is_ready(self) -> bool:
        """Whether all its pods are."""
        return self.has_been_ready and self.unready_since is None

    @property
    def is_delayed(self) -> bool:
        """Whether some pod set is to be placed only after provisioning."""
        return any(assigned.delayed for assigned in self.pod_set_assignments.values())

    @property
    def flavors(self) -> list[str]:
        return [name for assigned in self.pod_set_assignments.values() for name in assigned.flavors.values()]

    @property
    def has_reclaimed(self) -> bool:
        """Whether pods that it was admitted with have given their quota back since."""
        held = self.pod_set_assignments
        spared = (each for each in self.workload.pod_sets if self.spare.get(each.name) and each.name in held)
        return any(self.wanted(each) < held[each.name].count for each in spared)

    def wanted(self, pod_set: PodSetSpec) -> int:
        return max(0, pod_set.count - self.spare.get(pod_set.name, 0))

    def added(self, pod_set: str, count: int) -> int:
        """Of this many pods, those that need quota. Of an elastic job that grows, only the new ones do."""
        if self.replaces is None or not self.replaces.pod_set_assignments:
            return count
        # A job that has shrunk is charged for fewer pods than its assignment says.
        earlier = next(each for each in self.replaces.workload.pod_sets if each.name == pod_set)
        return count - min(self.replaces.pod_set_assignments[pod_set].count, self.replaces.wanted(earlier))

    def needs(self, pod_set: str) -> Needs:
        """With what its admission checks have added."""
        needs = self.demands[pod_set].needs
        for update in self.updates.get(pod_set, ()):
            needs = needs.given(update.get("nodeSelector", {}), update.get("tolerations", ()))
        return needs

    def claim_for(self, queue: str, pod_set_assignments: Mapping[str, PodSetAssignment]) -> Claim:
        """What it would take with these assignments. Pods that have ended for good give their quota back.

        Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/workload.md#dynamic-reclaim
        """
        quota: Counter[FlavorResource] = Counter()
        for pod_set in self.workload.pod_sets:
            if assigned := pod_set_assignments.get(pod_set.name):
                quota.update(assigned.quota(min(assigned.count, self.wanted(pod_set))))
        # Known issue kueue-15219: they do not give their room back, even if their whole pod set has finished.
        placed = ((name, assigned.pool, assigned.placement) for name, assigned in pod_set_assignments.items())
        places = tuple(
            (pool, placement, self.demands[name].needs.cost) for name, pool, placement in placed if pool and placement
        )
        return Claim(self.key, queue, quota, places)


class Fit(Enum):
    NEVER = "never"
    # It would fit if others were gone. Whether any may be preempted is another matter.
    CROWDED_OUT = "crowded out"
    NOW = "now"


@dataclass
class Assignment:
    """What a workload could be given now, who would have to leave for that, and why it cannot have more."""

    fit: Fit = Fit.NEVER
    pod_set_assignments: dict[str, PodSetAssignment] = field(default_factory=dict)
    # Quota that only preemption could free.
    contested: set[FlavorResource] = field(default_factory=set)
    victims: Sequence[Entry] = ()
    borrowing: int = 0
    scan: Scan = field(default_factory=dict)
    reasons: list[Reason] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    @property
    def succeeds(self) -> bool:
        return self.fit is Fit.NOW or bool(self.victims)
