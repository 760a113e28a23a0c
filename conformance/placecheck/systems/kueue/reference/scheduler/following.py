"""Taking over where a real build has put a workload, so that the build's later decisions can still be compared."""

from collections.abc import Mapping
from dataclasses import replace

from placecheck.model.observation import Observation, Placement
from placecheck.systems.kueue.reference.scheduler.entry import Entry, PodSetAssignment
from placecheck.systems.kueue.reference.scheduler.ledger import Ledger
from placecheck.systems.kueue.workloads import gang_key


def _could_be(placement: Placement, assigned: PodSetAssignment, ledger: Ledger) -> bool:
    """Whether the pod set's flavor has these leaves."""
    if assigned.pool is None or assigned.placement is None or placement.levels != assigned.placement.levels:
        return False
    leaves = ledger.tree(assigned.pool).leaves
    return all(leaf in leaves for leaf, _ in placement.domains)


def as_placed_by(
    leader: Observation, entry: Entry, pod_set_assignments: Mapping[str, PodSetAssignment], ledger: Ledger
) -> dict[str, PodSetAssignment]:
    """The assignments, with the build's placement for each pod set that it has admitted alike."""
    followed = dict(pod_set_assignments)
    gang = leader.gangs.get(gang_key(entry.job, entry.replica))
    if gang is None:
        return followed
    for pod_set in gang.pod_sets:
        assigned, placement = pod_set_assignments.get(pod_set.name), pod_set.placement
        if assigned and placement and assigned.count == pod_set.count and _could_be(placement, assigned, ledger):
            followed[pod_set.name] = replace(assigned, placement=placement)
    return followed
