"""Traits of elastic jobs."""

from placecheck.kube.objects import annotations_of, holds, key_of
from placecheck.model.findings import Transition
from placecheck.model.observation import Gang, PodSet
from placecheck.systems.kueue import names
from placecheck.systems.kueue.line import admission_gates
from placecheck.systems.kueue.rules.growth_due import successor
from placecheck.systems.kueue.shortage import workloads_of
from placecheck.systems.kueue.workloads import (
    cannot_be_placed_elastically,
    chain_of,
    read_workload,
)


def grown(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is an elastic job whose first Workload has been replaced."""
    after = transition.after
    return any(chain_of(obj, after.objects)[1] != key_of(obj).name for obj in workloads_of(after, gang))


def grew_in_this_step(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is an elastic job that has got more places in this step."""
    return grown(transition, gang, pod_set) and bool(transition.added(gang, pod_set)) and not transition.is_dump


def grew_earlier(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is an elastic job that has grown, but not in this step."""
    return grown(transition, gang, pod_set) and not grew_in_this_step(transition, gang, pod_set)


def elastic_and_evicted(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is an elastic job that was evicted before this step, and has kept its quota."""
    elastic = (obj for obj in workloads_of(transition.before, gang) if names.ELASTIC in annotations_of(obj))
    return any(holds(obj, "Evicted") and holds(obj, "QuotaReserved") for obj in elastic)


def elastic_and_still_gated(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is an elastic job that has no admission gate, and whose Workload has one."""
    job = transition.after.objects.get(gang.key)
    elastic = (obj for obj in workloads_of(transition.after, gang) if names.ELASTIC in annotations_of(obj))
    return job is not None and not admission_gates(job) and any(map(admission_gates, elastic))


def waits_to_grow(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is an elastic job that runs, and whose larger Workload is not admitted."""
    return successor(transition.after, gang) is not None


def waited_to_grow(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Before this step it was an elastic job that ran, and whose larger Workload was not admitted."""
    was = transition.before.gangs.get(gang.key)
    return was is not None and successor(transition.before, was) is not None


def elastic_with_a_level(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """It is elastic and names a level, under the gate with which Kueue must refuse that."""
    own = workloads_of(transition.after, gang)
    return any(cannot_be_placed_elastically(obj, read_workload(obj), transition.terms.settings) for obj in own)
