"""No leaf is given more pods than it has room for.

The KEP promises that free capacity is a node's allocatable less what placed and unmanaged pods use. A leaf is a host,
or the sum of a domain's nodes if the topology stops above hosts. The scheduler is blamed only for what this step
added, and in a dump only if its own placements overfill the leaf: others may have come later.
"""

from collections import defaultdict
from collections.abc import Iterator

from placecheck.kube.quantity import Resources, add, spell
from placecheck.model.findings import Finding, Rule, Transition, Weight
from placecheck.model.observation import Observation, Placement, PodSet, Values


def _book(pod_set: PodSet, placement: Placement) -> tuple[str, ...]:
    """Pools share their hosts. Larger leaves are each pool's own."""
    return () if placement.by_host else pod_set.pools


def _placed(observation: Observation) -> dict[tuple[tuple[str, ...], Values], Resources]:
    """Pods that have succeeded take nothing, although a scheduler may keep their room."""
    placed: defaultdict[tuple[tuple[str, ...], Values], Resources] = defaultdict(dict)
    for _, pod_set, placement in observation.placed():
        counts, cost = placement.counts(), pod_set.needs.cost
        counts.subtract(leaf for pod in pod_set.pods if pod.phase == "Succeeded" and (leaf := pod.leaf(placement)))
        for leaf, count in counts.items():
            add(placed[_book(pod_set, placement), leaf], cost, max(count, 0))
    return placed


def judge(transition: Transition) -> Iterator[Finding]:
    after = transition.after
    placed = _placed(after)
    others: defaultdict[str | None, Resources] = defaultdict(dict)
    for pod in after.unmanaged:
        add(others[pod.node], pod.cost)
    for gang, pod_set, placement in after.placed():
        pool = after.pool_of(pod_set)
        for leaf in transition.added(gang, pod_set) if pool else ():
            nodes = after.leaves(pool, placement.levels).get(leaf, ()) if pool else ()
            for resource in (name for name, value in pod_set.needs.cost.items() if value and nodes):
                own = placed[_book(pod_set, placement), leaf][resource]
                foreign = sum(others[node.name].get(resource, 0) for node in nodes)
                has = sum(node.allocatable.get(resource, 0) for node in nodes)
                if own + foreign > has:
                    blameless = transition.is_dump and own <= has
                    yield Finding(
                        f"{'/'.join(leaf)} is overfilled with {resource}"
                        + (", perhaps by pods that came later" if blameless else ""),
                        gang.key,
                        pod_set.name,
                        wanted=f"at most {spell(resource, has)}",
                        observed=f"{spell(resource, own)} placed"
                        + (f", and {spell(resource, foreign)} used by other pods" if foreign else ""),
                        weight=Weight.NOTE if blameless else Weight.BROKEN,
                    )
                    break


RULE = Rule("capacity", judge)
