"""The tree of network domains, with what each offers to one gang."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from placecheck.systems.koordinator import names
from placecheck.systems.koordinator.network import Network
from placecheck.systems.koordinator.reference.room import Room


@dataclass(eq=False)
class Domain:
    layer: str
    name: str
    parent: "Domain | None" = None
    children: list["Domain"] = field(default_factory=list)
    # How many of the gang's pods it could take.
    slots: int = 0
    # How many pods it holds that are related to the gang's.
    related: int = 0

    def __str__(self) -> str:
        return f"{self.layer} {self.name}" if self.parent else "the cluster"

    def lineage(self) -> Iterator["Domain"]:
        """Itself, its parent, and so on."""
        yield self
        yield from self.parent.lineage() if self.parent else ()

    def below(self) -> Iterator["Domain"]:
        """Itself, and all within it."""
        yield self
        for child in self.children:
            yield from child.below()

    def rank(self, *, tightest: bool) -> tuple[list[int], list[int], str]:
        """More related pods come first, and then fewer or more slots. A tie goes to the parents, and then to names.

        Source: `topologyNodeLessFunc`, https://github.com/koordinator-sh/koordinator/blob/v1.8.0/pkg/scheduler/plugins/coscheduling/core/network_topology_solver.go#L334
        """
        sign = 1 if tightest else -1
        return [-each.related for each in self.lineage()], [sign * each.slots for each in self.lineage()], self.name


@dataclass(frozen=True)
class Tree:
    root: Domain
    leaves: Mapping[str, Domain]
    # Set if one name stands under two parents.
    merged: str | None

    def count(self, slots: Mapping[str, int], multiples: Mapping[str, int], related: Mapping[str, int]) -> None:
        """Add up from the nodes. A layer with a multiple rounds down to it, whatever its strategy.

        Source: `doConstrainOfferSlot`, https://github.com/koordinator-sh/koordinator/blob/v1.8.0/pkg/scheduler/plugins/coscheduling/core/network_topology_solver.go#L249
        """
        for domain in reversed(list(self.root.below())):
            if domain.layer == names.NODE_LAYER:
                total, domain.related = slots.get(domain.name, 0), related.get(domain.name, 0)
            else:
                total = sum(child.slots for child in domain.children)
                domain.related = sum(child.related for child in domain.children)
            domain.slots = total - total % multiples.get(domain.layer, 1)


def grow(network: Network, room: Room) -> Tree:
    """A domain is known by its layer and name alone. So two of one name become one, under the parent met first.

    Source: `addNode`, https://github.com/koordinator-sh/koordinator/blob/v1.8.0/pkg/scheduler/frameworkext/networktopology/tree.go#L120
    """
    root, merged = Domain(names.CLUSTER_LAYER, ""), None
    known: dict[tuple[str, str], Domain] = {}
    for name, host in room.items():
        parent = root
        for layer, value in zip(network.layers, network.path(name, host.node.labels) or (), strict=False):
            # Known issue koordinator-merged-domains: the parent is no part of the key.
            if (layer, value) not in known:
                known[layer, value] = Domain(layer, value, parent)
                parent.children.append(known[layer, value])
            elif known[layer, value].parent is not parent:
                merged = str(known[layer, value])
            parent = known[layer, value]
    return Tree(root, {name: domain for (layer, name), domain in known.items() if layer == names.NODE_LAYER}, merged)


def related_pods(room: Room, selector: str) -> dict[str, int]:
    """How many pods on each node have this network topology selector. An empty one relates none.

    Source: `calculateNodeExistingPodsNum`, https://github.com/koordinator-sh/koordinator/blob/v1.8.0/pkg/scheduler/plugins/coscheduling/core/network_topology_solver.go#L160
    """
    return {name: sum(pod.related == selector for pod in host.pods) for name, host in room.items()} if selector else {}
