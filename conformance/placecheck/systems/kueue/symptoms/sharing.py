"""Ways in which Kueue goes wrong with the order that shares or usage give."""

from collections.abc import Iterator
from itertools import permutations

from placecheck.judge.rules.endless_eviction import SLACK
from placecheck.kube.objects import Obj, dig, key_of
from placecheck.model.findings import Case
from placecheck.model.observation import State
from placecheck.systems.kueue.catalog import Catalog, Queue
from placecheck.systems.kueue.excuses import has_verdict, holds_quota
from placecheck.systems.kueue.rules.preemptions import evictions_of, outranks, preemptor_named_by
from placecheck.systems.kueue.shortage import workloads_of
from placecheck.systems.kueue.workloads import gang_behind, read_workload


def _preemptions(case: Case, obj: Obj) -> int:
    """How often this step has preempted a Workload."""
    before, after = (
        sum(each["count"] for each in evictions_of(form) if each["reason"] == "Preempted")
        for form in (case.before.objects.get(key_of(obj)), obj)
    )
    return int(after - before)


def _queued(case: Case) -> list[tuple[Obj, Queue]]:
    objects, catalog = case.after.objects, Catalog(case.after.objects)
    queues = (
        (obj, catalog.queue_for(key_of(obj).namespace, read_workload(obj).local_queue))
        for obj in objects.of("Workload")
    )
    return [(obj, queue) for obj, queue in queues if queue]


def _starved_preemptors(case: Case) -> Iterator[tuple[Obj, Queue, Obj, Queue]]:
    """Each victim of this step and its queue, with a workload that may have taken it, waits, and is in no loop."""
    queued = _queued(case)
    for victim, home in (each for each in queued if _preemptions(case, each[0])):
        for obj, queue in queued:
            is_named = preemptor_named_by(victim) in (None, dig(obj, "metadata", "uid"))
            if is_named and not holds_quota(obj) and _preemptions(case, obj) < SLACK:
                yield victim, home, obj, queue


def _may_reclaim(victim: Obj, home: Queue, obj: Obj, queue: Queue) -> bool:
    return queue is not home and queue.root is home.root and outranks(queue.reclaims, obj, victim)


def overtakes_another_queues_preemptor(case: Case) -> bool:
    """It has been preempted for a workload of another ClusterQueue, which never got its place."""
    return any(
        gang_behind(victim) == case.gang.key and _may_reclaim(victim, home, obj, queue)
        for victim, home, obj, queue in _starved_preemptors(case)
    )


def overtaken_by_its_victim(case: Case) -> bool:
    """It is pending, and a workload of another ClusterQueue that it has preempted in this step holds quota again."""
    return case.gang.state is State.PENDING and any(
        gang_behind(obj) == case.gang.key and holds_quota(victim) and _may_reclaim(victim, home, obj, queue)
        for victim, home, obj, queue in _starved_preemptors(case)
    )


def in_a_ring_of_queues_and_priorities(case: Case) -> bool:
    """The loop spans queues of its cohort tree, and within one of them it has a workload that outranks another."""
    queued = _queued(case)
    roots = {queue.root for obj, queue in queued if gang_behind(obj) == case.gang.key}
    ring = [(obj, queue) for obj, queue in queued if queue.root in roots and _preemptions(case, obj) >= SLACK]
    return len({queue for _, queue in ring}) > 1 and any(
        queue is home and outranks(queue.preempts_within, obj, victim)
        for (obj, queue), (victim, home) in permutations(ring, 2)
    )


def overtakes_another_users_preemptor(case: Case) -> bool:
    """It has been preempted for a workload of another LocalQueue of its ClusterQueue, which never got its place."""

    def user(obj: Obj) -> tuple[str, str]:
        return key_of(obj).namespace, read_workload(obj).local_queue

    return any(
        queue is home and user(obj) != user(victim) and outranks(queue.preempts_within, obj, victim)
        for victim, home, obj, queue in _starved_preemptors(case)
        if gang_behind(victim) == case.gang.key
    )


def never_at_the_head(case: Case) -> bool:
    """It waits, and Kueue has never looked at it."""
    workloads = workloads_of(case.after, case.gang)
    return case.gang.state is State.PENDING and not any(map(has_verdict, workloads))
