"""Ways in which Kueue goes wrong with workloads that meet in one cycle."""

from placecheck.model.findings import Case
from placecheck.model.observation import Gang, State, Values


def _new_leaves(case: Case, gang: Gang) -> set[Values]:
    return {leaf for pod_set in gang.pod_sets for leaf in case.transition.added(gang, pod_set)}


def _was_mended(case: Case, gang: Gang) -> bool:
    return any(case.transition.earlier(gang, each) and case.transition.added(gang, each) for each in gang.pod_sets)


def shares_a_replacement(case: Case) -> bool:
    """It and another gang have come to the same leaf in this step, and for one of them that replaces a node."""
    others = (gang for gang in case.after.gangs.values() if gang.key != case.gang.key)
    rivals = [gang for gang in others if _new_leaves(case, gang) & _new_leaves(case, case.gang)]
    return bool(rivals) and any(_was_mended(case, gang) for gang in (case.gang, *rivals))


def passed_over(case: Case) -> bool:
    """It is pending, and Kueue says that it fitted until another workload of its cycle had been dealt with."""
    return case.gang.state is State.PENDING and any("no longer fits" in each.message for each in case.gang.reasons)
