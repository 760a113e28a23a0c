"""Ways in which Kueue goes wrong with workloads that meet in one cycle."""

from dataclasses import replace
from functools import partial

from placecheck.judge.misreadings import overfills
from placecheck.model.findings import Case
from placecheck.model.observation import Gang, Observation, PodSet, Values
from placecheck.systems.kueue.excuses import was_skipped


def _new_leaves(case: Case, gang: Gang) -> set[Values]:
    return {leaf for pod_set in gang.pod_sets for leaf in case.transition.added(gang, pod_set)}


def _was_mended(case: Case, gang: Gang) -> bool:
    return any(case.transition.earlier(gang, each) and case.transition.added(gang, each) for each in gang.pod_sets)


def shares_a_replacement(case: Case) -> bool:
    """It and another gang have come to the same leaf in this step, and for one of them that replaces a node."""
    others = (gang for gang in case.after.gangs.values() if gang.key != case.gang.key)
    rivals = [gang for gang in others if _new_leaves(case, gang) & _new_leaves(case, case.gang)]
    return bool(rivals) and any(_was_mended(case, gang) for gang in (case.gang, *rivals))


def _with_only(gang: Gang, kept: PodSet, seen: Observation) -> Observation:
    pod_sets = tuple(each if each.name == kept.name else replace(each, placement=None) for each in gang.pod_sets)
    is_there = gang.key in seen.gangs and seen.gangs[gang.key].pod_sets == gang.pod_sets
    return replace(seen, gangs={**seen.gangs, gang.key: replace(gang, pod_sets=pod_sets)}) if is_there else seen


def each_pod_set_fits_alone(case: Case) -> bool:
    """Several pod sets of one gang have come to a leaf of its in this step, and any one of them alone would fit."""
    for gang in case.after.gangs.values():
        leaves = _new_leaves(case, case.gang)
        stacked = [each for each in gang.pod_sets if leaves & case.transition.added(gang, each).keys()]
        if len(stacked) > 1 and not any(overfills(case, partial(_with_only, gang, each)) for each in stacked):
            return True
    return False


def passed_over(case: Case) -> bool:
    """It is pending, and Kueue says that it fitted until another workload of its cycle had been dealt with."""
    return was_skipped(case.gang)
