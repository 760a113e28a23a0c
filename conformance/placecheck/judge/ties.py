"""Whether a build has only broken a tie otherwise than the reference, or has chosen domains of another kind."""

from collections import Counter

from placecheck.judge.occupancy import spots
from placecheck.judge.room import without
from placecheck.kube.objects import Key
from placecheck.model.observation import Observation, PodSet, Pool, Values


def _rooms(vacated: Observation, pool: Pool, pod_set: PodSet, depth: int) -> Counter[Values]:
    """How many of the pod set's pods each domain at this depth could take."""
    rooms = Counter[Values]()
    for spot in spots(vacated, pool):
        rooms[spot.path[:depth]] += spot.room(pod_set.needs)
    return rooms


def _is_tied(predicted: Observation, observed: Observation, gang: Key, wanted: PodSet, found: PodSet) -> bool:
    """At the highest level at which they differ, both took domains with the same room. All below follows from that."""
    pool = observed.pool_of(found)
    if wanted.placement == found.placement or pool is None:
        return wanted.placement == found.placement
    for depth, level in enumerate(pool.levels, 1):
        one, other = predicted.spread(wanted, level), observed.spread(found, level)
        if one is None or other is None:
            return False
        if one != other:
            rooms = _rooms(without(observed, [gang]), pool, wanted, depth)
            return sorted(rooms[each] for each in one) == sorted(rooms[each] for each in other)
    # Only the order of the slots differs.
    return True


def is_tie(predicted: Observation, observed: Observation, gang: Key) -> bool:
    wanted, found = predicted.gangs.get(gang), observed.gangs.get(gang)
    if wanted is None or found is None or (wanted.state, wanted.evictions) != (found.state, found.evictions):
        return False
    if [(each.count, each.pools) for each in wanted.pod_sets] != [(each.count, each.pools) for each in found.pod_sets]:
        return False
    return all(_is_tied(predicted, observed, gang, *pair) for pair in zip(wanted.pod_sets, found.pod_sets, strict=True))
