"""The plan for a group of gangs that asks for a network topology. It is made in one go, for all their waiting pods."""

from collections.abc import Mapping, Sequence

from placecheck.errors import UnsupportedError
from placecheck.kube.quantity import copies
from placecheck.model.observation import Cause, Reason
from placecheck.systems.koordinator import names
from placecheck.systems.koordinator.annotations import Gathering
from placecheck.systems.koordinator.network import Network
from placecheck.systems.koordinator.reference.outcome import Outcome, refusal
from placecheck.systems.koordinator.reference.room import Claim, Host, Room, exclusions
from placecheck.systems.koordinator.reference.tree import Domain, grow, related_pods

# More would not be read.
_MAX_LISTED = 50


def _slots(host: Host, pod: Claim, wanted: int) -> int:
    """A node offers no more than the gang could use. Of two that could each take it all, neither is tighter.

    Source: `calculateNodeOfferSlot`, https://github.com/koordinator-sh/koordinator/blob/v1.8.0/pkg/scheduler/plugins/coscheduling/core/network_topology_solver.go#L113
    """
    return 0 if pod.needs.obstacle(host.node) else min(copies(pod.needs.cost, host.free_for(pod)), wanted)


def _candidates(limits: Sequence[Domain], wanted: int) -> list[Domain]:
    """The domains with enough slots on the lowest layer that has one. PreferGather plays no part in this.

    Source: `searchOfferSlotSatisfiedNodes`, https://github.com/koordinator-sh/koordinator/blob/v1.8.0/pkg/scheduler/plugins/coscheduling/core/network_topology_solver.go#L303
    """
    enough = [domain for domain in limits if domain.slots >= wanted]
    return (enough and _candidates([child for domain in enough for child in domain.children], wanted)) or enough


def _fill(domain: Domain, wanted: int, multiples: Mapping[str, int]) -> list[str]:
    """A node for each pod. The largest child is filled first, and the rest goes to the next largest.

    Source: `distributeOfferSlot`, https://github.com/koordinator-sh/koordinator/blob/v1.8.0/pkg/scheduler/plugins/coscheduling/core/network_topology_solver.go#L353
    """
    share = min(wanted, domain.slots)
    share -= share % multiples.get(domain.layer, 1)
    nodes = [domain.name] * share if domain.layer == names.NODE_LAYER else []
    for child in sorted(domain.children, key=lambda each: each.rank(tightest=False)):
        nodes += _fill(child, share - len(nodes), multiples) if len(nodes) < share else []
    return nodes


def _listed(domains: Sequence[Domain]) -> dict[str, int]:
    return {str(domain): domain.slots for domain in domains[:_MAX_LISTED]}


def plan(pods: Sequence[Claim], spec: Sequence[Gathering], network: Network, room: Room) -> Outcome:
    """The first candidate that can share out all pods takes them. Preferred nodes are not looked at, and all pods are
    taken to be like the one that happens to be tried first.

    Source: `PlacePods`, https://github.com/koordinator-sh/koordinator/blob/v1.8.0/pkg/scheduler/plugins/coscheduling/core/network_topology_solver.go#L53
    """
    sample, wanted, limit = pods[-1], len(pods), network.hard_limit(spec)
    if network.depth(limit) is None:
        return refusal(f"it must gather at {limit!r}, which is no layer of the network", Cause.ROOM)
    if not room.keys() >= set(sample.hint.only):
        raise UnsupportedError("the reference models a plan only within nodes that exist")
    multiples = {each.layer: each.multiple for each in spec if each.multiple > 1}
    tree = grow(network, room)
    # Known issue koordinator-ranks-by-name: the pods get their nodes in the order of their names, not their indexes.
    in_order = sorted(pods, key=lambda pod: pod.key.name)
    allowed = {name: host for name, host in room.items() if name in sample.hint.only} if sample.hint.only else room
    slots = {name: _slots(host, sample, wanted) for name, host in allowed.items()}
    # The pods that were tried on a node to count its slots are still there when related pods are counted.
    tried = {name: min(count, wanted - 1) for name, count in slots.items()}
    related = related_pods(allowed, in_order[0].related)
    tree.count(slots, multiples, {name: count + tried[name] for name, count in related.items()})
    doubts = [f"{tree.merged} has two parents, and the scheduler keeps either"] if tree.merged else []

    limits = [domain for domain in tree.root.below() if domain.layer == limit]
    candidates = sorted(_candidates(limits, wanted), key=lambda each: each.rank(tightest=True))
    for domain in candidates:
        if len(nodes := _fill(domain, wanted, multiples)) == wanted:
            why = (
                f"of {len(candidates)} on the lowest layer with room for it, {domain} comes first: "
                "by most related pods, then fewest slots, then its parents', then its name"
                if len(candidates) > 1
                else f"{domain} is the smallest domain with room for it"
            )
            placed = {pod.key: node for pod, node in zip(in_order, nodes, strict=True)}
            return Outcome(placed, [Reason(why, facts={"candidates": _listed(candidates)})], doubts)

    limits.sort(key=lambda each: (-each.slots, each.name))
    where = "the cluster has" if limit == names.CLUSTER_LAYER else f"the best {limit} has"
    why = f"it needs {wanted} slots, and {where} {limits[0].slots if limits else 0}"
    if candidates:
        why = f"its {wanted} pods cannot be shared out in multiples of {', '.join(map(str, multiples.values()))}"
    facts = {"slots": _listed(limits), "excluded": exclusions(room, sample)}
    return Outcome(reasons=[Reason(why, Cause.ROOM, facts=facts)], doubts=doubts)
