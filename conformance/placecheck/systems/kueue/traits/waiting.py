"""Traits of what a workload waits behind, or beside."""

from collections.abc import Iterator

from placecheck.judge.traits import group_of_unlike_resources, less_than_a_slice, requests_nothing
from placecheck.kube.memo import Recall
from placecheck.kube.objects import dig, key_of
from placecheck.model.findings import Transition
from placecheck.model.observation import Gang, PodSet, State
from placecheck.systems.kueue.catalog import Catalog
from placecheck.systems.kueue.excuses import Excuses, has_verdict, was_skipped
from placecheck.systems.kueue.rules.quota_returned import pods_left, waits_with_less_than_a_slice
from placecheck.systems.kueue.shortage import queue_of, workloads_of
from placecheck.systems.kueue.traits.flavors import several_flavors
from placecheck.systems.kueue.workloads import (
    read_workload,
)


def _is_stuck(transition: Transition, gang: Gang) -> bool:
    return gang.state in (State.PENDING, State.UNANSWERED) and any(
        less_than_a_slice(transition, gang, each)
        or requests_nothing(transition, gang, each)
        or (group_of_unlike_resources(transition, gang, each) and several_flavors(transition, gang, each))
        for each in gang.pod_sets
    )


def behind_a_stuck_workload(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """In its ClusterQueue waits another workload, of a shape that Kueue tries for ever."""
    after, catalog = transition.after, Catalog(transition.after.objects)
    stuck = (other for other in after.gangs.values() if other.key != gang.key and _is_stuck(transition, other))
    return any(queue_of(catalog, after, other) is queue_of(catalog, after, gang) for other in stuck)


def behind_a_skipped_workload(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """The head of another queue of its cohort, a strict one, is blocked, and Kueue skips a workload ahead of it."""
    after, catalog = transition.after, Catalog(transition.after.objects)
    own = queue_of(catalog, after, gang)
    pending = [(queue_of(catalog, after, each), each) for each in after.gangs.values() if each.state is State.PENDING]
    is_held = any(own and queue and queue.is_strict and queue.root is own.root for queue, _ in pending)
    return is_held and any(queue is own and was_skipped(other) for queue, other in pending)


def lost_its_twin(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It had no verdict, and waited beside a refused workload of its shape, which this step has changed."""
    before, after = transition.before.objects, transition.after.objects
    excuses = Excuses(before, Catalog(before), transition.terms.settings, Recall())
    silent = (obj for obj in workloads_of(transition.before, gang) if not has_verdict(obj))
    twins = filter(None, (excuses.refused_twin(obj, read_workload(obj)) for obj in silent))
    return any(dig(after.get(key_of(twin)), "spec", default=twin["spec"]) != twin["spec"] for twin in twins)


def rest_of_a_slice(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It waits, and so many of its pods have succeeded that fewer than one slice are left."""
    sizes = (layer.size for layer in pod_set.locality.layers)
    is_short = any(0 < pods_left(transition.after, gang, pod_set) < size <= pod_set.count for size in sizes)
    return gang.state is State.PENDING and is_short


def queued_with_the_rest_of_a_slice(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """In its ClusterQueue waits a workload, perhaps itself, that has fewer pods left than one slice."""
    after, catalog = transition.after, Catalog(transition.after.objects)
    pod_sets = ((other, each) for other in after.gangs.values() for each in other.pod_sets)
    stuck = (other for other, each in pod_sets if rest_of_a_slice(transition, other, each))
    return any(queue_of(catalog, after, other) is queue_of(catalog, after, gang) for other in stuck)


def victim_of_less_than_a_slice(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It has been preempted, and in its ClusterQueue waits another workload, which may ask for less than one slice."""
    after, catalog = transition.after, Catalog(transition.after.objects)
    others = (other for other in after.gangs.values() if other.key != gang.key)
    stuck = (other for other in others if waits_with_less_than_a_slice(after, other))
    own = queue_of(catalog, after, gang)
    return "Preempted" in gang.evictions and any(queue_of(catalog, after, other) is own for other in stuck)


def behind_separate_pod_sets(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """In its ClusterQueue waits another workload whose pod sets get their flavors one by one."""
    after, catalog = transition.after, Catalog(transition.after.objects)
    for other in after.gangs.values():
        units = {each.locality.group or each.name for each in other.pod_sets}
        is_refused = other.key != gang.key and other.state is State.PENDING
        if is_refused and len(units) > 1 and queue_of(catalog, after, other) is queue_of(catalog, after, gang):
            return True
    return False


def placed_with_another_queue(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """A workload of another ClusterQueue has come to one of its leaves in the same step."""
    after, catalog = transition.after, Catalog(transition.after.objects)
    leaves, own = transition.added(gang, pod_set).keys(), queue_of(catalog, after, gang)
    came = (other for other, each, _ in after.placed() if leaves & transition.added(other, each).keys())
    return any(queue_of(catalog, after, other) is not own for other in came)


def _gave_up_a_place(transition: Transition) -> Iterator[Gang]:
    still = {(gang.key, each.name, placement) for gang, each, placement in transition.after.placed()}
    placed = transition.before.placed()
    return (gang for gang, each, placement in placed if (gang.key, each.name, placement) not in still)


def room_freed_by_another_queue(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It was waiting when a workload of a ClusterQueue outside its cohort gave up a place."""
    before, catalog = transition.before, Catalog(transition.after.objects)
    left = _gave_up_a_place(transition)
    own = queue_of(catalog, before, gang)
    return own is not None and any(
        queue and queue.root is not own.root for queue in (queue_of(catalog, before, other) for other in left)
    )


def room_freed_in_a_stopped_queue(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It was waiting when a workload of a stopped LocalQueue gave up a place."""
    before, catalog = transition.before, Catalog(transition.after.objects)
    workloads = (obj for other in _gave_up_a_place(transition) for obj in workloads_of(before, other))
    return any(catalog.stop_policy(key_of(obj).namespace, obj["spec"]["queueName"]) != "None" for obj in workloads)


def waits_beside_a_sibling_queue(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is pending, and so is a workload of another ClusterQueue of its cohort, for the same flavor and resource."""
    after, catalog = transition.after, Catalog(transition.after.objects)
    own = queue_of(catalog, after, gang)
    rivals = (
        queue_of(catalog, after, other)
        for other in after.gangs.values()
        if other.state is State.PENDING
        for each in other.pod_sets
        if set(each.pools) & set(pod_set.pools) and each.needs.requests.keys() & pod_set.needs.requests.keys()
    )
    waits = own is not None and gang.state is State.PENDING
    return waits and any(own and queue and queue is not own and queue.root is own.root for queue in rivals)
