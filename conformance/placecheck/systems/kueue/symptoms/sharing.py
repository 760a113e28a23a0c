"""Ways in which Kueue goes wrong with the order that shares or usage give."""

from collections.abc import Iterator

from placecheck.kube.objects import Obj, dig, key_of
from placecheck.model.findings import Case
from placecheck.model.observation import State
from placecheck.systems.kueue.catalog import Catalog, Queue
from placecheck.systems.kueue.excuses import has_verdict, holds_quota
from placecheck.systems.kueue.rules.preemptions import evictions_of, outranks, preemptor_named_by
from placecheck.systems.kueue.shortage import workloads_of
from placecheck.systems.kueue.workloads import read_workload


def _starved_preemptors(case: Case) -> Iterator[tuple[Obj, Queue, Obj, Queue]]:
    """Its Workload and queue, with those of each workload that waited all through the step and may have taken it."""
    before, after, catalog = case.before.objects, case.after.objects, Catalog(case.after.objects)

    def queue_of(obj: Obj) -> Queue | None:
        return catalog.queue_for(key_of(obj).namespace, read_workload(obj).local_queue)

    for victim in workloads_of(case.after, case.gang):
        for obj in after.of("Workload"):
            has_waited = not holds_quota(obj) and evictions_of(obj) == evictions_of(before.get(key_of(obj)))
            is_named = preemptor_named_by(victim) in (None, dig(obj, "metadata", "uid"))
            if has_waited and is_named and (home := queue_of(victim)) and (queue := queue_of(obj)):
                yield victim, home, obj, queue


def overtakes_another_queues_preemptor(case: Case) -> bool:
    """It has been preempted for a workload of another ClusterQueue, which never got its place."""
    return any(
        queue is not home and queue.root is home.root and outranks(queue.reclaims, obj, victim)
        for victim, home, obj, queue in _starved_preemptors(case)
    )


def overtakes_another_users_preemptor(case: Case) -> bool:
    """It has been preempted for a workload of another LocalQueue of its ClusterQueue, which never got its place."""

    def user(obj: Obj) -> tuple[str, str]:
        return key_of(obj).namespace, read_workload(obj).local_queue

    return any(
        queue is home and user(obj) != user(victim) and outranks(queue.preempts_within, obj, victim)
        for victim, home, obj, queue in _starved_preemptors(case)
    )


def never_at_the_head(case: Case) -> bool:
    """It waits, and Kueue has never looked at it."""
    workloads = workloads_of(case.after, case.gang)
    return case.gang.state is State.PENDING and not any(map(has_verdict, workloads))
