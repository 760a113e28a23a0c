"""Whether ranks lie in order. The rule `rank-order` and the expectation `ranks: ordered` both ask this."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, groupby

from placecheck.model.observation import PodSet, Values


def sent_ranks(pod_set: PodSet) -> dict[int, Values | None] | None:
    """The leaf of each rank, or None unless the operator's labels number the pod set's slots, each at most once."""
    pods = [pod for pod in pod_set.pods if pod.phase != "Failed" and not pod.terminating]
    ranks = {pod.rank: pod.leaf(pod_set.placement) for pod in pods if pod.rank is not None and pod_set.placement}
    numbered = range(pod_set.first_rank, pod_set.first_rank + pod_set.count)
    return ranks if len(ranks) == len(pods) and all(rank in numbered for rank in ranks) else None


def leaves_by_rank(pod_set: PodSet) -> dict[int, Values]:
    """Of `sent_ranks`, those that have been sent to a leaf."""
    return {rank: leaf for rank, leaf in (sent_ranks(pod_set) or {}).items() if leaf}


def slot_ranks(pod_set: PodSet, ranks: Iterable[int] | None = None) -> Mapping[int, Values]:
    """The leaf that the published order of slots gives to each rank, or to each of these that has a slot."""
    domains = pod_set.placement.domains if pod_set.placement else ()
    starts = list(accumulate((count for _, count in domains), initial=pod_set.first_rank))
    slots = range(starts[0], starts[-1])
    asked = slots if ranks is None else ranks
    return {rank: domains[bisect_right(starts, rank) - 1][0] for rank in asked if rank in slots}


def split_domain(paths: Sequence[Values]) -> Values | None:
    """Given the path of each rank in turn, a domain whose ranks are not consecutive."""
    for depth in range(1, max(map(len, paths), default=0) + 1):
        seen = set()
        for domain, _ in groupby(path[:depth] for path in paths):
            if domain in seen:
                return domain
            seen.add(domain)
    return None
