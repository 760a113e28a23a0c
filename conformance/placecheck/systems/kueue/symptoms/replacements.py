"""Ways in which Kueue replaces a failed node wrongly."""

from collections import Counter
from dataclasses import replace

from placecheck.judge.changes import has_failed
from placecheck.judge.occupancy import spots
from placecheck.kube.nodes import HOSTNAME
from placecheck.model.findings import Case
from placecheck.model.observation import PodSet, Values


def _earlier_places(case: Case, pod_set: PodSet) -> Counter[Values]:
    earlier = case.transition.earlier(case.gang, pod_set)
    return earlier.places() if earlier else Counter()


def moved_off_a_renamed_node(case: Case) -> bool:
    """Its placement has left healthy hosts, and the node of each has another name than its hostname label."""
    after, left = case.after, []
    for pod_set in case.gang.pod_sets:
        had = _earlier_places(case, pod_set) | pod_set.sent()
        given_up = (leaf for leaf in had - pod_set.places() if not has_failed(after, pod_set, leaf))
        left += [node for leaf in given_up for node in after.nodes_of(pod_set, leaf)]
    return bool(left) and all(node.name != node.labels.get(HOSTNAME) for node in left)


def left_a_pod_on_an_unready_node(case: Case) -> bool:
    """Its placement has left hosts on which its pods still are, and each of those is there but not ready."""
    left = case.pod_set.sent() - case.pod_set.places()
    nodes = [node for leaf in left for node in case.after.nodes_of(case.pod_set, leaf)]
    return bool(nodes) and not any(node.ready for node in nodes)


def left_its_only_pod(case: Case) -> bool:
    """It has one pod, which is still on the host that its placement has left."""
    return sum(each.count for each in case.gang.pod_sets) == 1 and bool(case.pod_set.sent() - case.pod_set.places())


def replaced_under_a_longer_name(case: Case) -> bool:
    """Its replacement lies in a domain whose name starts with that of the domain which it should have kept to."""
    earlier = case.transition.earlier(case.gang, case.pod_set)
    if earlier is None:
        return False
    old = [path for leaf in earlier.places() if (path := case.before.path(earlier, leaf))]
    new = [path for leaf in case.transition.added(case.gang, case.pod_set) if (path := case.after.path(earlier, leaf))]
    return any(
        path[:depth] == home[:depth] and path[depth] != home[depth] and path[depth].startswith(home[depth])
        for path in new
        for home in old
        for depth in range(len(home) - 1)
    )


def replaced_without_its_group(case: Case) -> bool:
    """One pod set of its group has lost its only host and got another, while the rest has stayed."""
    moved = []
    for member in (case.pod_set, *case.gang.partners(case.pod_set)):
        earlier = case.transition.earlier(case.gang, member)
        if earlier is None:
            return False
        if earlier.placement != member.placement:
            moved.append((earlier, member))
    return len(moved) == 1 and all(has_failed(case.after, moved[0][1], leaf) for leaf in moved[0][0].places())


def replaced_one_by_one(case: Case) -> bool:
    """Its whole group was on one host, which has failed, and each pod set of it has been placed anew."""
    members = (case.pod_set, *case.gang.partners(case.pod_set))
    had = {leaf for member in members for leaf in _earlier_places(case, member)}
    is_whole = all(member.places().total() == member.count and had.isdisjoint(member.places()) for member in members)
    return len(had) == 1 and is_whole and all(has_failed(case.after, case.pod_set, leaf) for leaf in had)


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
    lost = [(leaf, count) for leaf, count in earlier.places().items() if has_failed(unmoved, earlier, leaf)]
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


def replacement_left_empty(case: Case) -> bool:
    """A pod is sent to a surviving host that is taken, and not to the host that was added in this step."""
    places, sent = case.pod_set.places(), case.pod_set.sent()
    survivors = _earlier_places(case, case.pod_set) & places
    crowded, unused = sent - places, places - sent
    added = case.transition.added(case.gang, case.pod_set)
    return bool(crowded) and crowded.keys() <= survivors.keys() and not unused.keys().isdisjoint(added)


def pod_left_on_a_lost_node(case: Case) -> bool:
    """Its placement is mended, but pods were sent to the failed host before that. Only they are not bound."""
    pod_set = case.pod_set
    aims = [pod.leaf(pod_set.placement) for pod in pod_set.live_pods() if not pod.node]
    return bool(aims) and all(
        leaf and leaf not in pod_set.places() and has_failed(case.after, pod_set, leaf) for leaf in aims
    )


def replaced_without_a_home(case: Case) -> bool:
    """The pods that it lost would complete no slice of its survivors, and only whole slices of them are replaced."""
    pod_set, earlier = case.pod_set, case.transition.earlier(case.gang, case.pod_set)
    if earlier is None or earlier.placement is None:
        return False
    survivors = earlier.places() & pod_set.places()
    lost, added = (earlier.places() - survivors).total(), case.transition.added(case.gang, pod_set).total()
    split = [layer for layer in pod_set.locality.layers if layer.size > 0 and lost % layer.size]
    if not split or added != lost - lost % split[0].size:
        return False
    surviving = replace(pod_set, placement=replace(earlier.placement, domains=tuple(survivors.items())))
    spread = case.after.spread(surviving, split[-1].level) or Counter()
    return bool(spread) and all((count + lost) % split[-1].size for count in spread.values())


def replaced_by_the_finest_layer(case: Case) -> bool:
    """Of three layers, it lost whole slices of the inner two. All are replaced, and only the middle one is split."""
    pod_set, earlier = case.pod_set, case.transition.earlier(case.gang, case.pod_set)
    if earlier is None:
        return False
    lost = (earlier.places() - pod_set.places()).total()
    layers = [layer for layer in pod_set.locality.layers if layer.size > 0]
    is_lost_whole = [lost % layer.size == 0 for layer in layers]
    is_whole = [
        not any(count % layer.size for count in (case.after.spread(pod_set, layer.level) or {}).values())
        for layer in layers
    ]
    is_replaced = case.transition.added(case.gang, pod_set).total() == lost
    return is_replaced and is_lost_whole == [False, True, True] and is_whole == [True, False, True]
