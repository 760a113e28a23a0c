"""What is compared of a gang. Wording, timing and which pod has which slot are left out, as they vary by themselves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import exp, lgamma

from placecheck.judge.ranks import leaves_by_rank, slot_ranks, split_domain
from placecheck.kube.objects import Key
from placecheck.model.observation import Gang, Observation, Placement, PodSet, State, Values


@dataclass(frozen=True)
class Part:
    """A pod set that holds quota. Two are equal if they have the same place; the order of ranks is weighed apart."""

    # That of a pod group's role is a hash, which differs between releases.
    name: str = field(compare=False)
    count: int
    flavors: Mapping[str, str]
    placement: Placement | None
    # Pods that have not been let go to their place.
    gated: int
    # For each of the placement's domains, the values of every level.
    paths: Sequence[Values] = field(compare=False)
    # The domains in use at each level from the top, or None if that cannot be told.
    domains: Mapping[str, frozenset[Values]] | None = field(compare=False)
    # Whether ranks follow the slots and each domain holds consecutive ones. None if that cannot be told.
    ordered: bool | None = field(compare=False)
    # How likely pods that are sent to the slots at random are to end up in this order. 0 without pods.
    luck: float = field(compare=False)
    unbound: int = 0
    bound: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Standing:
    state: State
    parts: tuple[Part, ...] = ()
    reasons: tuple[str, ...] = field(default=(), compare=False)
    # How often it has been evicted so far.
    evictions: int = 0


Snapshot = Mapping[Key, Standing]


def unbound_pods(pod_set: PodSet) -> int:
    """Those that have been let go, and that no node has taken."""
    return sum(not (pod.gated or pod.node) for pod in pod_set.live_pods())


def _order(pod_set: PodSet, placement: Placement, paths: Sequence[Values]) -> tuple[bool | None, float]:
    if len(placement.domains) < 2:
        return True, 0
    if not pod_set.pods:
        return split_domain(paths) is None, 0
    if pod_set.ranks_by_chance:
        return False if placement.published else None, 0
    ranks = leaves_by_rank(pod_set)
    if not ranks:
        return None, 0
    counts = [count for _, count in placement.domains if count > 0]
    # Without published slots, the order of ranks is part of the placement itself.
    luck = exp(sum(lgamma(count + 1) for count in counts) - lgamma(sum(counts) + 1)) if placement.published else 0.0
    return ranks == slot_ranks(pod_set, ranks) and split_domain(paths) is None, luck


def _part(observation: Observation, pod_set: PodSet) -> Part:
    placement, pool = pod_set.placement, observation.pool_of(pod_set)
    if placement is None:
        return Part(pod_set.name, pod_set.count, pod_set.flavors, None, 0, (), None, None, 0)
    found = [observation.path(pod_set, leaf) for leaf, _ in placement.domains]
    paths = [path or leaf for path, (leaf, _) in zip(found, placement.domains, strict=True)]
    domains = None
    if pool and all(found):
        domains = {level: frozenset(path[:depth] for path in paths) for depth, level in enumerate(pool.levels, 1)}
    gated = sum(pod.gated for pod in pod_set.live_pods())
    ordered, luck = _order(pod_set, placement, paths)
    if len(placement.domains) > 1 and not all(found):
        ordered = None
    unbound, bound = unbound_pods(pod_set), sum(bool(pod.node) for pod in pod_set.live_pods())
    return Part(
        pod_set.name, pod_set.count, pod_set.flavors, placement, gated, paths, domains, ordered, luck, unbound, bound
    )


def standing_of(observation: Observation, gang: Gang) -> Standing:
    evictions = sum(gang.evictions.values())
    if gang.state not in (State.ADMITTED, State.RESERVED):
        reasons = dict.fromkeys(reason.message for reason in gang.reasons if reason.cause)
        return Standing(gang.state, reasons=tuple(reasons), evictions=evictions)

    def identity(pod_set: PodSet) -> str:
        return min((pod.key.name for pod in pod_set.pods if gang.key.kind == "Pod"), default=pod_set.name)

    parts = tuple(_part(observation, each) for each in sorted(gang.pod_sets, key=identity))
    return Standing(gang.state, parts, evictions=evictions)


def snapshot_of(observation: Observation) -> Snapshot:
    return {key: standing_of(observation, gang) for key, gang in observation.gangs.items()}
