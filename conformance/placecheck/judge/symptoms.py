"""Wrong answers that a known issue of any system can name. Each is asked of a finding, and of its pod set."""

from dataclasses import replace

from placecheck.judge.misreadings import as_it_is, overfills
from placecheck.judge.ranks import leaves_by_rank, sent_ranks, slot_ranks, split_domain
from placecheck.judge.room import may_fit, must_fit, waits_for_room, without
from placecheck.model.findings import Case
from placecheck.model.observation import State

# Verdicts


def unanswered(case: Case) -> bool:
    """It is neither admitted nor refused."""
    return case.gang.state is State.UNANSWERED


def refused_for_room(case: Case) -> bool:
    """It is pending for want of room, and not for quota or anything else."""
    return waits_for_room(case.gang)


def has_room(case: Case) -> bool:
    """It has no place, although the exact search finds one."""
    return may_fit(case.after, case.gang)


def not_woken(case: Case) -> bool:
    """It was right to wait before this step, and waits still."""
    was = case.was
    if was is None or not (was.state is case.gang.state is State.PENDING):
        return False
    return bool(was.excuses) or not must_fit(case.before, was)


# Placements


def unplaced(case: Case) -> bool:
    """It is admitted, and has no placement at all."""
    return case.gang.state is State.ADMITTED and case.pod_set.count > 0 and case.pod_set.placement is None


def partly_placed(case: Case) -> bool:
    """Some of its pods have a place, and others have none."""
    return 0 < case.pod_set.places().total() < case.pod_set.count


def wholly_placed(case: Case) -> bool:
    """Each of its pods has a place."""
    return 0 < case.pod_set.places().total() == case.pod_set.count


def overfills_alone(case: Case) -> bool:
    """It is given more than its nodes have, even if no other gang were there."""
    return overfills(case, lambda seen: without(seen, seen.gangs.keys() - {case.gang.key}))


def overfills_with_others(case: Case) -> bool:
    """It is given more than other gangs have left of its nodes."""
    return overfills(case, as_it_is) and not overfills_alone(case)


def preference_passed_over(case: Case) -> bool:
    """It has a place, and would fit on nodes that it prefers to the worst of those it got."""
    after, pod_set = case.after, case.pod_set
    scores = [pod_set.needs.score(node) for leaf in pod_set.places() for node in after.nodes_of(pod_set, leaf)]
    if not scores:
        return False
    better = {name: node for name, node in after.nodes.items() if pod_set.needs.score(node) > min(scores)}
    lifted = replace(pod_set, placement=None, min_count=None, pods=())
    pod_sets = tuple(lifted if each is pod_set else each for each in case.gang.pod_sets)
    return may_fit(replace(after, nodes=better), replace(case.gang, pod_sets=pod_sets))


def on_a_lost_node(case: Case) -> bool:
    """Its placement names a host that is gone or not ready."""
    leaves = (case.after.nodes_of(case.pod_set, leaf) for leaf in case.pod_set.places())
    return any(not any(node.ready for node in nodes) for nodes in leaves)


# Pods


def every_place_is_used(case: Case) -> bool:
    """No leaf has more pods than its places, and no pod waits while a place is free."""
    places, sent = case.pod_set.places(), case.pod_set.sent()
    return bool(sent) and sent <= places and sent.total() == min(places.total(), len(case.pod_set.live_pods()))


def ranks_shuffled(case: Case) -> bool:
    """Its pods fill the right places, but not in the order of their ranks."""
    sent = leaves_by_rank(case.pod_set)
    return every_place_is_used(case) and sent != slot_ranks(case.pod_set, sent)


def pod_sets_out_of_line(case: Case) -> bool:
    """Of a whole job, each pod set has its ranks in order, but read one after another they split a domain."""
    pod_sets = [each for each in case.gang.pod_sets if each.placement]
    if case.finding.pod_set is not None or any(sent_ranks(each) != slot_ranks(each) for each in pod_sets):
        return False
    runs = [[case.after.path(each, leaf) or leaf for leaf in slot_ranks(each).values()] for each in pod_sets]
    return not any(map(split_domain, runs)) and split_domain([path for run in runs for path in run]) is not None
