"""Traits of a job's pod sets: their counts, indexes and groups."""

from collections.abc import Iterable
from dataclasses import replace

from placecheck.judge.occupancy import spots
from placecheck.kube.objects import dig, labels_of
from placecheck.model.findings import Transition
from placecheck.model.observation import Gang, PodSet
from placecheck.systems.kueue.rules import preemption_due
from placecheck.systems.kueue.shortage import Shortage, pod_set_specs_of
from placecheck.systems.kueue.workloads import (
    PodSetSpec,
)


def _indexes(transition: Transition, pod_set: PodSet, specs: Iterable[PodSetSpec]) -> set[str]:
    """What the operator has put on its pods under the index labels that these name."""
    labels = {spec.request.index_label or "" for spec in specs}
    pods = filter(None, (transition.after.objects.get(pod.key) for pod in pod_set.pods))
    return {labels_of(pod).get(label, "") for pod in pods for label in labels}


def group_counts_from_zero(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is in a group, and the operator gives its first pod the index 0."""
    grouped = [spec for spec in pod_set_specs_of(transition.after, gang, pod_set) if spec.request.group]
    return "0" in _indexes(transition, pod_set, grouped)


def counts_from_one(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """The operator gives none of its pods the index 0."""
    return min(_indexes(transition, pod_set, pod_set_specs_of(transition.after, gang, pod_set)), default="") == "1"


def more_parallelism_than_completions(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is a Job whose parallelism is above its completions."""
    spec = dig(transition.after.objects.get(gang.job), "spec", default={})
    return "completions" in spec and bool(spec.get("parallelism", 1) > spec["completions"])


def beside_surplus_parallelism(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Another job is a Job whose parallelism is above its completions."""
    others = (other for other in transition.after.gangs.values() if other.key != gang.key)
    return any(more_parallelism_than_completions(transition, other, pod_set) for other in others)


def split_group(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Another pod set stands between the members of its group."""
    group = pod_set.locality.group
    positions = [at for at, each in enumerate(gang.pod_sets) if group and each.locality.group == group]
    return bool(positions) and positions[-1] - positions[0] >= len(positions)


def beside_a_split_group(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """A pod set of its job stands between the members of a group."""
    return any(split_group(transition, gang, each) for each in gang.pod_sets)


def victim_of_a_split_group(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """A workload with a split group waits, and would certainly run if it preempted this one and its like."""
    after = transition.after
    waiting = (after.gangs[each.gang] for each in preemption_due.judge(transition) if each.gang)
    split = (other for other in waiting if any(split_group(transition, other, each) for each in other.pod_sets))
    return any(gang.key in Shortage(after, other).victims for other in split)


def unconstrained_false(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It sets `unconstrained` to false, and names no level."""
    requests = (spec.request for spec in pod_set_specs_of(transition.after, gang, pod_set))
    return any(each.unconstrained is False and not (each.required or each.preferred) for each in requests)


def launcher_as_node(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is a TrainJob whose runtime has `runLauncherAsNode`."""
    objects = transition.after.objects
    named = dig(objects.get(gang.key), "spec", "runtimeRef", default={})
    kind = named.get("kind", "ClusterTrainingRuntime")
    runtime = objects.named(kind, named.get("name", ""), gang.key.namespace if kind == "TrainingRuntime" else "")
    return bool(dig(runtime, "spec", "mlPolicy", "mpi", "runLauncherAsNode"))


def node_without_room_for_the_leader(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It leads a group, and some node has no room for it, or is closed to its workers."""
    workers = [each for each in gang.partners(pod_set) if each.count >= pod_set.count]
    return any(
        not spot.room(replace(each.needs, requests=pod_set.needs.requests).given({}, pool.tolerations))
        for each in workers
        for pool in transition.after.pools_for(pod_set)
        for spot in spots(transition.after, pool)
    )
