"""No leaf is given more pods than it has room for.

Kueue documents free capacity as the allocatable of ready, schedulable nodes, less what placed and other pods use:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/topology_aware_scheduling.md#capacity-calculation

A leaf is a host, or the sum of a domain's nodes if the topology stops above hosts. The scheduler is blamed only for
what this step added, and only for other pods that were there before the step. So in a dump it is blamed only if its own
placements overfill the leaf, and not if that is because a device has turned unhealthy.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from placecheck.kube.nodes import Node
from placecheck.kube.objects import dig
from placecheck.kube.quantity import Resources, add, amount, spell
from placecheck.model.findings import Finding, Rule, Transition, Weight
from placecheck.model.observation import Observation, Placement, Pod, PodSet, Values


def _book(pod_set: PodSet, placement: Placement) -> tuple[str, ...]:
    """Pools share their hosts. Larger leaves are each pool's own."""
    return () if placement.by_host else pod_set.pools


def _placed(observation: Observation) -> dict[tuple[tuple[str, ...], Values], Resources]:
    """What the placements take of each leaf."""
    placed: defaultdict[tuple[tuple[str, ...], Values], Resources] = defaultdict(dict)
    for _, pod_set, placement in observation.placed():
        book, cost = _book(pod_set, placement), pod_set.needs.cost
        for leaf, count in pod_set.places_in_use().items():
            add(placed[book, leaf], cost, count)
    return placed


def _by_node(pods: Sequence[Pod]) -> defaultdict[str | None, Resources]:
    used: defaultdict[str | None, Resources] = defaultdict(dict)
    for pod in pods:
        add(used[pod.node], pod.cost)
    return used


def _devices(observation: Observation, nodes: Sequence[Node], resource: str) -> int:
    """A kubelet takes an unhealthy device out of a node's allocatable, and leaves it in the capacity."""
    objects = (observation.objects.named("Node", node.name) for node in nodes if "/" in resource)
    return sum(amount(resource, dig(obj, "status", "capacity", resource, default=0)) for obj in objects)


def _room(nodes: Sequence[Node], resource: str, taken_before: int) -> int:
    """Nodes out of use count only for what may have been on them already, unless the leaf has no other."""
    usable, unusable = (
        sum(node.allocatable.get(resource, 0) for node in nodes if node.usable is wanted) for wanted in (True, False)
    )
    return usable + (min(unusable, max(taken_before, 0)) if any(node.usable for node in nodes) else unusable)


def _used(nodes: Sequence[Node], resource: str, by_node: defaultdict[str | None, Resources]) -> int:
    """What overfills a node that is out of use takes nothing from the others of its leaf."""
    used = [(node, by_node[node.name].get(resource, 0)) for node in nodes]
    if not any(node.usable for node in nodes):
        return sum(value for _, value in used)
    return sum(value if node.usable else min(value, node.allocatable.get(resource, 0)) for node, value in used)


def judge(transition: Transition) -> Iterator[Finding]:
    after = transition.after
    placed, others = _placed(after), _by_node(after.unmanaged)
    were_there = {pod.key for pod in transition.before.unmanaged}
    old_others = _by_node([pod for pod in after.unmanaged if pod.key in were_there])
    for gang, pod_set, placement in after.placed():
        for leaf, count in transition.added(gang, pod_set).items():
            nodes = after.nodes_of(pod_set, leaf)
            for resource, cost in pod_set.needs.cost.items():
                if not cost or not nodes:
                    continue
                own = placed[_book(pod_set, placement), leaf].get(resource, 0)
                foreign = _used(nodes, resource, others)
                has = _room(nodes, resource, own + foreign - (0 if transition.is_dump else cost * count))
                if own + foreign <= has:
                    continue
                doubt = ""
                if own + _used(nodes, resource, old_others) <= has:
                    doubt = ", perhaps by pods that came later"
                elif transition.is_dump and own <= _devices(after, nodes, resource):
                    doubt = ", perhaps because a device has failed since"
                yield Finding(
                    f"{'/'.join(leaf)} is overfilled with {resource}{doubt}",
                    gang.key,
                    pod_set.name,
                    wanted=f"at most {spell(resource, has)}",
                    observed=f"{spell(resource, own)} placed"
                    + (f", and {spell(resource, foreign)} used by other pods" if foreign else ""),
                    weight=Weight.NOTE if doubt else Weight.BROKEN,
                )
                if not doubt:
                    break


RULE = Rule("capacity", judge, of_decisions=True)
