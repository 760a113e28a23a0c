"""Wrong answers that a known issue can name. Each is asked of a finding, and of the pod set that it is about."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from placecheck.judge.changes import has_failed
from placecheck.judge.misreadings import as_it_is, overfills
from placecheck.judge.occupancy import spots
from placecheck.judge.ranks import sent_ranks, slot_ranks, split_domain
from placecheck.judge.room import causes_of, may_fit, must_fit, waits_for_room, without
from placecheck.judge.traits import collector, partners
from placecheck.kube.nodes import HOSTNAME, Node
from placecheck.kube.quantity import copies
from placecheck.model.observation import Cause, Observation, Pod, PodSet, State, Values
from placecheck.model.symptoms import Case, Symptom

SHARED_SYMPTOMS: dict[str, Symptom] = {}
symptom = collector(SHARED_SYMPTOMS)


def _places(pod_set: PodSet | None) -> Counter[Values]:
    return pod_set.placement.counts() if pod_set and pod_set.placement else Counter()


def _live(pod_set: PodSet) -> list[Pod]:
    return [pod for pod in pod_set.pods if not pod.ended and not pod.terminating]


def _sent(pod_set: PodSet) -> Counter[Values]:
    """The pods that have been sent to each leaf."""
    placement = pod_set.placement
    return Counter(leaf for pod in _live(pod_set) if placement and (leaf := pod.leaf(placement)))


def _nodes_of(observation: Observation, pod_set: PodSet, leaf: Values) -> Sequence[Node]:
    pool, placement = observation.pool_of(pod_set), pod_set.placement
    return observation.leaves(pool, placement.levels).get(leaf, ()) if pool and placement else ()


# Verdicts


@symptom
def unanswered(case: Case) -> bool:
    """It is neither admitted nor refused."""
    return case.gang.state is State.UNANSWERED


@symptom
def refused_for_room(case: Case) -> bool:
    """It is pending for want of room, and not for quota or anything else."""
    return waits_for_room(case.gang)


@symptom
def refused_for_flavor(case: Case) -> bool:
    """It is pending because no flavor suits it, and not for quota or room."""
    return case.gang.state is State.PENDING and causes_of(case.gang) <= {Cause.FLAVOR}


@symptom
def has_room(case: Case) -> bool:
    """It has no place, although the exact search finds one."""
    return may_fit(case.after, case.gang)


@symptom
def not_woken(case: Case) -> bool:
    """It was right to wait before this step, and waits still."""
    was = case.was
    if was is None or not (was.state is case.gang.state is State.PENDING):
        return False
    return bool(was.excuses) or not must_fit(case.before, was)


# Placements


@symptom
def unplaced(case: Case) -> bool:
    """It is admitted, and has no placement at all."""
    return case.gang.state is State.ADMITTED and case.pod_set.count > 0 and case.pod_set.placement is None


@symptom
def partly_placed(case: Case) -> bool:
    """Some of its pods have a place, and others have none."""
    return 0 < _places(case.pod_set).total() < case.pod_set.count


@symptom
def wholly_placed(case: Case) -> bool:
    """Each of its pods has a place."""
    return 0 < _places(case.pod_set).total() == case.pod_set.count


@symptom
def remainder_unplaced(case: Case) -> bool:
    """Exactly the pods beyond its last whole slice have no place."""
    pod_set = case.pod_set
    remainders = [pod_set.count % layer.size for layer in pod_set.locality.layers[:1] if layer.size > 0]
    return partly_placed(case) and pod_set.count - _places(pod_set).total() in remainders


@symptom
def one_leader_placed(case: Case) -> bool:
    """It is the smaller pod set of its group, and exactly one pod of it has a place, whatever its count."""
    pod_set = case.pod_set
    is_smaller = any(each.count >= pod_set.count for each in partners(case.gang, pod_set))
    return is_smaller and _places(pod_set).total() == 1 != pod_set.count


@symptom
def overfills_alone(case: Case) -> bool:
    """It is given more than its nodes have, even if no other gang were there."""
    return overfills(case, lambda seen: without(seen, seen.gangs.keys() - {case.gang.key}))


@symptom
def overfills_with_others(case: Case) -> bool:
    """It is given more than other gangs have left of its nodes."""
    return overfills(case, as_it_is) and not overfills_alone(case)


def _holds_too_few(case: Case, counts: Callable[[Node], bool]) -> bool:
    """Whether the nodes that count hold, one by one, fewer pods than some leaf has been given."""
    cost = case.pod_set.needs.cost
    return any(
        sum(copies(cost, node.allocatable) for node in _nodes_of(case.after, case.pod_set, leaf) if counts(node))
        < count
        for leaf, count in _places(case.pod_set).items()
    )


@symptom
def fits_only_in_sum(case: Case) -> bool:
    """The nodes of a leaf have room for its pods when they are added up, and not one by one."""
    return _holds_too_few(case, lambda node: node.usable) and not overfills(case, as_it_is)


@symptom
def fits_only_on_tainted_nodes(case: Case) -> bool:
    """A leaf holds its pods only if nodes count whose taints they do not tolerate."""
    pool = case.after.pool_of(case.pod_set)
    needs = replace(case.pod_set.needs, selector={}, terms=None).given({}, pool.tolerations if pool else ())
    is_short = _holds_too_few(case, lambda node: node.usable and not needs.obstacle(node))
    return is_short and not _holds_too_few(case, lambda node: node.usable) and not overfills(case, as_it_is)


@symptom
def preference_passed_over(case: Case) -> bool:
    """It has a place, and would fit on nodes that it prefers to the worst of those it got."""
    after, pod_set = case.after, case.pod_set
    scores = [pod_set.needs.score(node) for leaf in _places(pod_set) for node in _nodes_of(after, pod_set, leaf)]
    if not scores:
        return False
    better = {name: node for name, node in after.nodes.items() if pod_set.needs.score(node) > min(scores)}
    lifted = replace(pod_set, placement=None, min_count=None, pods=())
    pod_sets = tuple(lifted if each is pod_set else each for each in case.gang.pod_sets)
    return may_fit(replace(after, nodes=better), replace(case.gang, pod_sets=pod_sets))


# Failed nodes


@symptom
def on_a_lost_node(case: Case) -> bool:
    """Its placement names a host that is gone or not ready."""
    leaves = (_nodes_of(case.after, case.pod_set, leaf) for leaf in _places(case.pod_set))
    return any(not any(node.ready for node in nodes) for nodes in leaves)


@symptom
def moved_off_a_renamed_node(case: Case) -> bool:
    """Its placement has left healthy hosts, and the node of each has another name than its hostname label."""
    after, left = case.after, []
    for pod_set in case.gang.pod_sets:
        had = _places(case.transition.earlier(case.gang, pod_set)) | _sent(pod_set)
        given_up = (leaf for leaf in had - _places(pod_set) if not has_failed(after, pod_set, leaf))
        left += [node for leaf in given_up for node in _nodes_of(after, pod_set, leaf)]
    return bool(left) and all(node.name != node.labels.get(HOSTNAME) for node in left)


@symptom
def replaced_under_a_longer_name(case: Case) -> bool:
    """Its replacement lies in a domain whose name starts with that of the domain which it should have kept to."""
    earlier = case.transition.earlier(case.gang, case.pod_set)
    if earlier is None:
        return False
    old = [path for leaf in _places(earlier) if (path := case.before.path(earlier, leaf))]
    new = [path for leaf in case.transition.added(case.gang, case.pod_set) if (path := case.after.path(earlier, leaf))]
    return any(
        path[:depth] == home[:depth] and path[depth] != home[depth] and path[depth].startswith(home[depth])
        for path in new
        for home in old
        for depth in range(len(home) - 1)
    )


@symptom
def replaced_without_its_group(case: Case) -> bool:
    """One pod set of its group has lost its only host and got another, while the rest has stayed."""
    moved = []
    for member in (case.pod_set, *partners(case.gang, case.pod_set)):
        earlier = case.transition.earlier(case.gang, member)
        if earlier is None:
            return False
        if earlier.placement != member.placement:
            moved.append((earlier, member))
    return len(moved) == 1 and all(has_failed(case.after, moved[0][1], leaf) for leaf in _places(moved[0][0]))


@symptom
def evicted_beside_a_spare_host(case: Case) -> bool:
    """It is evicted for a lost host that held part of a slice, although that slice's domain has room for those pods."""
    was = case.was
    earlier = was.pod_set(case.pod_set.name) if was else None
    pool = case.before.pool_of(earlier) if earlier else None
    if not (was and earlier and pool and earlier.locality.layers):
        return False
    if Counter(case.gang.evictions) - Counter(was.evictions) != {"NodeFailures": 1}:
        return False
    unmoved = replace(case.after, gangs=case.before.gangs)
    lost = [(leaf, count) for leaf, count in _places(earlier).items() if has_failed(unmoved, earlier, leaf)]
    if len(lost) != 1:
        return False
    ((leaf, count),) = lost
    split = [layer for layer in earlier.locality.layers if layer.level in pool.levels and count % layer.size]
    if not split:
        return False
    depth = pool.levels.index(split[-1].level) + 1
    home = (case.before.path(earlier, leaf) or ())[:depth]
    needs = earlier.needs.given({}, pool.tolerations)
    return sum(spot.room(needs) for spot in spots(unmoved, pool) if spot.path[:depth] == home) >= count


# Pods


@symptom
def every_place_is_used(case: Case) -> bool:
    """No leaf has more pods than its places, and no pod waits while a place is free."""
    places, sent = _places(case.pod_set), _sent(case.pod_set)
    return bool(sent) and sent <= places and sent.total() == min(places.total(), len(_live(case.pod_set)))


@symptom
def ranks_shuffled(case: Case) -> bool:
    """Its pods fill the right places, but not in the order of their ranks."""
    sent = {rank: leaf for rank, leaf in (sent_ranks(case.pod_set) or {}).items() if leaf}
    return every_place_is_used(case) and sent != slot_ranks(case.pod_set, sent)


@symptom
def pod_sets_out_of_line(case: Case) -> bool:
    """Of a whole job, each pod set has its ranks in order, but read one after another they split a domain."""
    pod_sets = [each for each in case.gang.pod_sets if each.placement]
    if case.finding.pod_set is not None or any(sent_ranks(each) != slot_ranks(each) for each in pod_sets):
        return False
    runs = [[case.after.path(each, leaf) or leaf for leaf in slot_ranks(each).values()] for each in pod_sets]
    return not any(map(split_domain, runs)) and split_domain([path for run in runs for path in run]) is not None


@symptom
def nothing_ungated(case: Case) -> bool:
    """It has a place, and all its pods are still gated."""
    pods = _live(case.pod_set)
    return bool(pods and _places(case.pod_set)) and all(pod.gated for pod in pods)


@symptom
def replacement_left_empty(case: Case) -> bool:
    """A pod is sent to a surviving host that is taken, and not to the host that was added in this step."""
    places, sent = _places(case.pod_set), _sent(case.pod_set)
    survivors = _places(case.transition.earlier(case.gang, case.pod_set)) & places
    crowded, unused = sent - places, places - sent
    added = case.transition.added(case.gang, case.pod_set)
    return bool(crowded) and crowded.keys() <= survivors.keys() and not unused.keys().isdisjoint(added)


@symptom
def pod_left_on_a_lost_node(case: Case) -> bool:
    """Its placement is mended, but pods were sent to the failed host before that. Only they are not bound."""
    pod_set, placement = case.pod_set, case.pod_set.placement
    aims = [pod.leaf(placement) for pod in _live(pod_set) if not pod.node] if placement else []
    return bool(aims) and all(
        leaf and leaf not in _places(pod_set) and has_failed(case.after, pod_set, leaf) for leaf in aims
    )


@symptom
def one_pod_runs_on_each_host(case: Case) -> bool:
    """Each of its pods has a place, and each host has a pod of its gang bound, if it has pods at all."""
    bound = {pod.selector.get(HOSTNAME) for each in case.gang.pod_sets for pod in each.pods if pod.node}
    return wholly_placed(case) and (not case.pod_set.pods or all(leaf[-1] in bound for leaf in _places(case.pod_set)))
