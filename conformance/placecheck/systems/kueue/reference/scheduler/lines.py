"""The order in which a ClusterQueue's workloads wait."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from placecheck.kube.objects import annotations_of
from placecheck.systems.kueue import names
from placecheck.systems.kueue.catalog import Queue
from placecheck.systems.kueue.reference.scheduler.consumption import local_queue_of
from placecheck.systems.kueue.reference.scheduler.entry import Entry
from placecheck.systems.kueue.reference.state import State

# A heap of so many is a root and its children. Mending each of them in turn puts it right.
_SHALLOW_HEAP = 3


def seniority(entry: Entry) -> tuple[bool, int, int]:
    """A preemptor first, then by priority, then by age.

    Source: `baseCompareFunc`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/queue/cluster_queue.go#L1061
    """
    return not entry.sticky, -entry.priority, entry.queued_at


@dataclass
class Lines:
    state: State
    # For each queue that goes by usage, its line when it was last sorted.
    _last: dict[str, list[Entry]] = field(default_factory=dict)

    def sorted(self, queue: Queue, line: Sequence[Entry]) -> list[Entry]:
        """Under admission fair sharing the usage of the LocalQueues comes first, even before a preemptor.

        Source: `queueOrderingFunc`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/queue/cluster_queue.go#L1094
        """
        state, line = self.state, sorted(line, key=seniority)
        if not state.consumption.orders(queue):
            return line
        usage = state.usage_of(line)
        # Known issue kueue-overtaken-by-usage: so a victim of lower usage takes back what it has just left.
        line.sort(key=lambda entry: usage[entry].value)
        earlier, self._last[queue.name] = self._last.get(queue.name, []), line
        stayed = set(earlier) & set(line)
        has_changed = [each for each in earlier if each in stayed] != [each for each in line if each in stayed]
        if has_changed and len(line) > _SHALLOW_HEAP:
            # Known issue kueue-13476: not reproduced. Whom the stale heap hides depends on its shape.
            state.doubt(f"usage has changed the order in ClusterQueue {queue.name}, and Kueue may not follow that")
        return line

    def are_level(self, queue: Queue, first: Entry, second: Entry) -> bool:
        """Whether only their UIDs order them."""
        if self.state.consumption.orders(queue):
            usage = self.state.usage_of([first, second])
            if usage[first].value != usage[second].value:
                return False
        return seniority(first) == seniority(second)

    def doubts(self, queue: Queue, line: Sequence[Entry]) -> Iterator[str]:
        """Why another may be at the head: after a drain, or by admission fair sharing."""
        state = self.state
        if len(line) > 1 and line[0].is_drained:
            yield f"{line[0].job} was drained, and comes back into its queue at about the time that others are tried"
        if not line or not state.consumption.orders(queue):
            return
        head, usage = line[0], state.usage_of(line)
        rivals = [entry for entry in line if local_queue_of(entry) != local_queue_of(head)]
        if close := next((entry for entry in rivals if usage[entry].is_close_to(usage[head])), None):
            yield f"{head.job} and {close.job} go by the usage of their LocalQueues, which is not known that closely"
        if preemptor := next((entry for entry in rivals if entry.sticky), None):
            yield f"{head.job} races with {preemptor.job} for what the victims of that leave"
        if names.STANDS_FOR in annotations_of(state.api.objects().get(head.key) or {}):
            yield f"the workloads that wait in ClusterQueue {queue.name} go by usage, which a dump shows only roughly"
