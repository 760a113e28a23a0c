"""Traits of what has happened to a job, or around it."""

from placecheck.jobs.leaderworkerset import is_mostly_updated, replicas_of
from placecheck.kube.nodes import HOSTNAME
from placecheck.kube.objects import condition, dig, holds, key_of
from placecheck.kube.selectors import untolerated
from placecheck.model.findings import Transition
from placecheck.model.observation import Gang, PodSet, State
from placecheck.systems.kueue.excuses import quota_holders
from placecheck.systems.kueue.rules.quota_returned import pods_left
from placecheck.systems.kueue.shortage import workloads_of
from placecheck.systems.kueue.workloads import (
    read_workload,
)


def priority_lowered_without_a_class(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """This step lowered the priority of a Workload that holds quota, and that names no WorkloadPriorityClass."""
    return any(
        read_workload(new).priority < read_workload(old).priority
        and dig(new, "spec", "priorityClassRef", "kind") != "WorkloadPriorityClass"
        for new, _ in quota_holders(transition.after.objects)
        if (old := transition.before.objects.get(key_of(new)))
    )


def reactivated_after_kueue(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its Workload is active again, and was last evicted because Kueue itself deactivated it."""
    active = (obj for obj in workloads_of(transition.after, gang) if obj["spec"].get("active", True))
    evictions = (condition(obj, "Evicted") for obj in active if holds(obj, "Evicted"))
    return any(each.get("reason", "").startswith("DeactivatedDueTo") for each in evictions)


def has_reclaimed(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is admitted, and pods that it was admitted with have succeeded and given their quota back."""
    placed = (each for each in gang.pod_sets if each.placement)
    left = ((pods_left(transition.after, gang, each), each.placement) for each in placed)
    return gang.state is State.ADMITTED and any(placement and count < placement.size for count, placement in left)


def flavor_edited(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """This step changed the taints, tolerations or labels of a flavor."""
    return any(
        dig(old, "spec", field) != dig(transition.after.objects.get(key_of(old)) or old, "spec", field)
        for old in transition.before.objects.of("ResourceFlavor")
        for field in ("nodeTaints", "tolerations", "nodeLabels")
    )


def priority_class_edited(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """This step changed the value of a WorkloadPriorityClass."""
    classes = transition.before.objects.of("WorkloadPriorityClass")
    return any((transition.after.objects.get(key_of(old)) or old).get("value") != old.get("value") for old in classes)


def unmanaged_pod_shrank(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """A pod that no gang owns requests less than before this step."""
    costs = {pod.key: pod.cost for pod in transition.before.unmanaged}
    return any(
        pod.cost.get(name, 0) < was
        for pod in transition.after.unmanaged
        for name, was in costs.get(pod.key, {}).items()
    )


def on_a_troubled_host(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It has a place on a host that is not ready, or has a taint that it does not tolerate."""
    leaves = pod_set.places() if pod_set.is_on_hosts else ()
    nodes = (node for leaf in leaves for node in transition.after.nodes_of(pod_set, leaf))
    return any(not node.ready or untolerated(node.taints, pod_set.needs.tolerations) for node in nodes)


def pod_sent_to_a_removed_node(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It has pods that were sent to a host and are not bound, and none of those hosts exists any more."""
    hosts = {pod.selector.get(HOSTNAME) for pod in pod_set.live_pods() if not pod.node and not pod.gated}
    return bool(hosts) and hosts.isdisjoint(node.labels.get(HOSTNAME) for node in transition.after.nodes.values())


def started_all_over(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its operator has started it all over."""
    return bool(dig(transition.after.objects.get(gang.job), "status", "restarts"))


def surge_replica(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is an extra replica of a rolling update."""
    job = transition.after.objects.get(gang.job)
    return job is not None and gang.replica is not None and gang.replica >= replicas_of(job)


def mostly_updated(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """As many replicas of its job are up to date, extra ones included, as that is to have in the end."""
    return is_mostly_updated(transition.after.objects.get(gang.job) or {})
