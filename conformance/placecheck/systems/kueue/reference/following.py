"""Taking over where a real build has put a workload, so that the build's later decisions can still be compared."""

from collections.abc import Mapping
from dataclasses import replace

from placecheck.model.observation import Observation, Placement
from placecheck.systems.kueue.reference.entry import Entry, Grant
from placecheck.systems.kueue.reference.ledger import Ledger
from placecheck.systems.kueue.workloads import gang_key


def _could_be(placement: Placement, grant: Grant, ledger: Ledger) -> bool:
    """Whether the grant's flavor has these leaves."""
    if grant.pool is None or grant.placement is None or placement.levels != grant.placement.levels:
        return False
    leaves = ledger.tree(grant.pool).leaves
    return all(leaf in leaves for leaf, _ in placement.domains)


def as_placed_by(leader: Observation, entry: Entry, grants: Mapping[str, Grant], ledger: Ledger) -> dict[str, Grant]:
    """The grants, with the build's placement for each pod set that it has admitted alike."""
    followed = dict(grants)
    gang = leader.gangs.get(gang_key(entry.job, entry.replica))
    for pod_set in gang.pod_sets if gang else ():
        grant, placement = grants.get(pod_set.name), pod_set.placement
        if grant and placement and grant.count == pod_set.count and _could_be(placement, grant, ledger):
            followed[pod_set.name] = replace(grant, placement=placement)
    return followed
