"""All that the reference's controllers share, and the few ways in which a workload's standing changes."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from placecheck.kube.objects import Api, Key
from placecheck.model.observation import Cause, Observation, Reason
from placecheck.model.steps import Settings
from placecheck.systems.kueue.catalog import Catalog, Queue
from placecheck.systems.kueue.gates import is_on
from placecheck.systems.kueue.reference.scheduler.consumption import Consumption, Usage, local_queue_of
from placecheck.systems.kueue.reference.scheduler.entry import Entry, PodSetAssignment
from placecheck.systems.kueue.reference.scheduler.ledger import Claim, Ledger


@dataclass
class State:
    api: Api
    settings: Settings
    ledger: Ledger
    entries: dict[Key, Entry] = field(default_factory=dict)
    # The number of times that the cluster has settled.
    moment: int = 0
    # Entries whose Workload and job have yet to learn of a change. Dictionaries serve as ordered sets.
    changed: dict[Entry, None] = field(default_factory=dict)
    # Every entry that waits and is not inadmissible, and perhaps some others. It spares each cycle a look at all.
    awake: set[Entry] = field(default_factory=set)
    # A refused workload is inadmissible until something asks its queue to try again. Each batch of such requests has
    # its delay in seconds, and they fire in that order.
    retries: dict[int, set[str]] = field(default_factory=dict)
    # What each has held that has come to a stop since the last cycle, after an eviction that no preemptor waits for.
    stopped: dict[Entry, Claim] = field(default_factory=dict)
    # What a real run of this step came to.
    witness: Observation | None = None
    doubts: dict[str, None] = field(default_factory=dict)
    consumption: Consumption = field(default_factory=Consumption)

    @property
    def catalog(self) -> Catalog:
        return self.ledger.catalog

    def on(self, gate: str) -> bool:
        return is_on(self.settings, gate)

    def doubt(self, *doubts: str) -> None:
        self.doubts |= dict.fromkeys(doubts)

    def answer(self, entry: Entry, reasons: list[Reason]) -> None:
        """Tell a workload why it waits."""
        # An endless scan of flavors brings the same reasons round in another order, which is no news.
        has_new = any(each not in entry.reasons for each in reasons)
        has_lost = any(each not in reasons for each in entry.reasons)
        if not entry.answered or has_new or has_lost:
            entry.reasons, entry.answered = reasons, True
            self.changed[entry] = None

    def in_order(self, entries: Iterable[Entry]) -> list[Entry]:
        """Those that still exist, as they came."""
        return sorted((each for each in entries if self.entries.get(each.key) is each), key=lambda each: each.number)

    def queue_of(self, entry: Entry) -> Queue | None:
        if entry.queue is not None:
            return self.catalog.queues.get(entry.queue)
        return self.catalog.queue_for(entry.key.namespace, entry.workload.local_queue)

    def usage_of(self, entries: Collection[Entry]) -> dict[Entry, Usage]:
        """Under admission fair sharing, the usage of each one's LocalQueue."""
        objects, now = self.api.objects(), (self.moment, self.api.now())
        usage = {
            key: self.consumption.usage(key, objects.get(key) or {}, now) for key in set(map(local_queue_of, entries))
        }
        return {entry: usage[local_queue_of(entry)] for entry in entries}

    def retry(self, queues: Iterable[Queue | None], delay: int = 1) -> None:
        """Ask these queues, and all others in their cohort trees, to try again."""
        related = {other.name for queue in queues if queue for other in queue.root.queues()}
        self.retries.setdefault(delay, set()).update(related)

    def retry_beside(self, entry: Entry) -> None:
        """The workload has given something up, so its queue is asked to try again."""
        # Known issue kueue-no-retry-from-stopped-queue: that is found through its LocalQueue, unless this is stopped.
        if self.catalog.stop_policy(entry.key.namespace, entry.workload.local_queue) == "None":
            self.retry([self.queue_of(entry)])

    def rebook(self, entry: Entry) -> None:
        if entry.claim:
            self.ledger.book(entry.claim, -1)
        entry.claim = entry.claim_for(entry.queue, entry.pod_set_assignments) if entry.queue is not None else None
        if entry.claim:
            self.ledger.book(entry.claim)
        self.awake.add(entry)
        self.changed[entry] = None

    def reserve(self, entry: Entry, queue: Queue, pod_set_assignments: Mapping[str, PodSetAssignment]) -> None:
        """Give the workload quota. Each admission check of its queue and flavors that has no answer starts as Pending.

        Source: `admit`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/scheduler.go#L975
        """
        entry.pod_set_assignments, entry.unhealthy = dict(pod_set_assignments), []
        if entry.queue is None:
            entry.queue, entry.reserved_at, entry.sent_back_at = queue.name, self.moment, None
            entry.checks = {name: entry.checks.get(name, "Pending") for name in queue.checks(entry.flavors)}
            self.consumption.charge(entry, queue)
        entry.sticky, entry.scan, entry.answered = False, {}, True
        self.rebook(entry)
        self.admit_if_ready(entry)

    def admit_if_ready(self, entry: Entry) -> None:
        """A workload that holds quota is admitted once every check is Ready and no placement is still delayed.

        Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/admission_check/_index.md#admitting-workload-with-admissionchecks
        """
        ready = all(state == "Ready" for state in entry.checks.values())
        if ready and not entry.is_admitted and not entry.is_delayed:
            entry.admitted_at = self.api.now()
            self.consumption.settle(entry, self.entries.values(), (self.moment, entry.admitted_at))
            self.changed[entry] = None

    def evict(self, entry: Entry, reason: str, why: str) -> None:
        """It keeps its quota and room until its job has stopped."""
        if entry.queue is not None and entry.evicting is None:
            entry.evicting, entry.unhealthy = reason, []
            entry.evictions[reason] += 1
            entry.is_drained = reason in ("ClusterQueueStopped", "LocalQueueStopped")
            entry.reasons = [Reason(f"evicted: {why}", facts={"eviction": reason})]
            self.changed[entry] = None

    def deactivate(self, entry: Entry, cause: str, why: str) -> None:
        """Evict it for good."""
        entry.deactivated = cause
        self.evict(entry, "Deactivated", why)
        self.api.patch(entry.key, {"spec": {"active": False}})

    def release(self, entry: Entry) -> None:
        """Give back its quota and room, and have the inadmissible workloads of its cohort tried again.

        Source: `QueueAssociatedInadmissibleWorkloadsAfter`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/queue/manager.go#L853
        """
        # Known issue kueue-no-retry-across-queues: a queue outside the cohort is not woken, even if it shares the
        # nodes.
        self.retry_beside(entry)
        if entry.claim and entry.evicting not in (None, "Preempted"):
            self.stopped[entry] = entry.claim
        if entry.admitted_at is not None:
            entry.has_run += self.api.now() - entry.admitted_at
        # Known issue kueue-10076: its room is free from now on, although its pods may still be terminating there.
        entry.queue, entry.pod_set_assignments, entry.checks, entry.updates = None, {}, {}, {}
        entry.admitted_at, entry.evicting, entry.unhealthy, entry.inadmissible = None, None, [], False
        entry.by_chance, entry.has_been_ready, entry.unready_since = set(), False, None
        self.rebook(entry)

    def put_on_hold(self, entry: Entry, why: str) -> None:
        """It gives its quota back, and stays out of its queue. Only an eviction would reset its admission checks."""
        entry.on_hold, entry.reasons = True, [Reason(f"it is on hold: {why}", Cause.QUEUE)]
        answers = entry.checks, entry.updates
        is_evicted = entry.evicting is not None
        self.release(entry)
        if not is_evicted:
            entry.checks, entry.updates = answers

    def finish(self, entry: Entry) -> None:
        entry.finished = True
        self.release(entry)
