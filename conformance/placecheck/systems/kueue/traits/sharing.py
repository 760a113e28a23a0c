"""Traits of fair sharing and admission fair sharing."""

from placecheck.kube.objects import key_of
from placecheck.model.findings import Transition
from placecheck.model.observation import Gang, PodSet, State
from placecheck.systems.kueue.catalog import Catalog, weight_of
from placecheck.systems.kueue.gates import is_on
from placecheck.systems.kueue.sharing import sampling_of
from placecheck.systems.kueue.shortage import queue_of


def shared_fairly(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Fair sharing is on."""
    return transition.terms.fair_sharing


def admitted_by_shares_alone(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Fair sharing is on, and `PrioritizePreemptorWorkloads` is off."""
    return transition.terms.fair_sharing and not is_on(transition.terms.settings, "PrioritizePreemptorWorkloads")


def queued_by_usage(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its ClusterQueue is under admission fair sharing."""
    queue = queue_of(Catalog(transition.after.objects), transition.after, gang)
    return bool(queue and queue.goes_by_usage and sampling_of(transition.terms.settings))


def reweighed_in_a_long_line(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """This step has changed the weight of a LocalQueue of its ClusterQueue, in which more than three were waiting."""
    before, catalog = transition.before, Catalog(transition.after.objects)
    queue = queue_of(catalog, transition.after, gang)
    if queue is None:
        return False
    waiting = (queue_of(catalog, before, each) for each in before.gangs.values() if each.state is State.PENDING)
    return sum(each is queue for each in waiting) > 3 and any(
        weight_of(obj["spec"]) != weight_of((before.objects.get(key_of(obj)) or obj)["spec"])
        for obj in transition.after.objects.of("LocalQueue")
        if obj["spec"]["clusterQueue"] == queue.name
    )
