"""Who waits in each ClusterQueue, who is at its head, and who has been set aside as inadmissible."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property

from placecheck.jobs.leaderworkerset import REPLICA_ORDER
from placecheck.model.observation import Cause, Reason
from placecheck.systems.kueue.catalog import Queue
from placecheck.systems.kueue.reference.scheduler.entry import Entry
from placecheck.systems.kueue.reference.scheduler.lines import Lines
from placecheck.systems.kueue.reference.state import State

_SAME_SECOND = "two workloads were created in the same second, and chance orders them"


@dataclass
class Queues:
    state: State
    # What each queue has refused since its last retry. Others of the same shape are inadmissible without a look.
    _refused: dict[str, dict[Hashable, list[Entry]]] = field(default_factory=dict)
    # Refused workloads of several pod sets.
    _steerable: set[Entry] = field(default_factory=set)
    # For each head, why another may really be ahead of it. That matters only if the head takes or blocks something.
    may_be_second: dict[Entry, list[str]] = field(default_factory=dict)

    @cached_property
    def _order(self) -> Lines:
        return Lines(self.state)

    def wake(self, queues: set[str]) -> None:
        """Put the inadmissible workloads of these queues back in line, and forget which shapes were refused."""
        for name in queues:
            self._refused.pop(name, None)
        for entry in self.state.entries.values():
            queue = self.state.queue_of(entry) if entry.inadmissible else None
            if queue and queue.name in queues:
                entry.inadmissible = False
                self.state.awake.add(entry)

    def lines(self) -> dict[Queue, list[Entry]]:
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
                self.state.answer(entry, [Reason(f"its admission is gated by {gates}", Cause.QUEUE)])
            elif entry.objection:
                self.state.answer(entry, [Reason(entry.objection.message, Cause.INVALID)])
            elif closed or queue is None:
                self.state.answer(entry, [Reason(closed or "", Cause.QUEUE)])
            else:
                lines.setdefault(queue, []).append(entry)
        return {queue: self._order.sorted(queue, line) for queue, line in lines.items()}

    def heads(self) -> list[tuple[Entry, Queue]]:
        """A cycle looks at the first workload of each ClusterQueue, and at no other.

        Source: `heads`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/queue/manager.go#L915
        """
        heads, self.may_be_second = [], {}
        self.state.consumption.drop_stranded()
        for queue, line in self.lines().items():
            line = [entry for entry in line if not self._mark_inadmissible_as_twin(entry, queue)]
            if len(line) > 1 and self._order.are_level(queue, line[0], line[1]):
                are_replicas = line[0].job == line[1].job and line[0].replica != line[1].replica
                self.state.doubt(REPLICA_ORDER if are_replicas else _SAME_SECOND)
            if line:
                heads.append((line[0], queue))
                self.may_be_second[line[0]] = list(self._order.doubts(queue, line))
        return heads

    def set_aside(self, entry: Entry, queue: Queue) -> None:
        """Make a refused workload inadmissible, and with it those of its shape."""
        self._mark_inadmissible(entry)
        if self.state.on("SchedulingEquivalenceHashing"):
            self._refused.setdefault(queue.name, {}).setdefault(_outline(entry), []).append(entry)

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

    def steerable(self) -> list[Entry]:
        """The inadmissible workloads that have several pod sets."""
        self._steerable = {entry for entry in self._steerable if entry.inadmissible}
        return self.state.in_order(self._steerable)


def _outline(entry: Entry) -> Hashable:
    pod_sets = tuple(
        (pod_set.name, entry.wanted(pod_set), pod_set.min_count, pod_set.request) for pod_set in entry.workload.pod_sets
    )
    return entry.priority, pod_sets, tuple(frozenset(each.needs.requests.items()) for each in entry.demands.values())


def _shape(entry: Entry) -> object:
    return _outline(entry), entry.demands, entry.replaces
