"""A flavor's nodes as a tree of domains.

A domain is its whole path of label values, so equal rack names in two blocks are two racks. A host is the exception:
its hostname label alone identifies it, and nodes that share one are merged.

Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/2724-topology-aware-scheduling/README.md#hierarchy-representation
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from placecheck.kube.nodes import HOSTNAME, Node
from placecheck.kube.quantity import Resources, add
from placecheck.model.observation import Pool, Values


@dataclass(eq=False, slots=True)
class Domain:
    path: Values
    children: list["Domain"] = field(default_factory=list)
    # The rest is set for leaves only: how an assignment names it, its nodes, and what pods of others leave of them.
    address: Values = ()
    nodes: list[Node] = field(default_factory=list)
    capacity: Resources = field(default_factory=dict)


class Tree:
    def __init__(self, pool: Pool, nodes: Iterable[Node], foreign: Mapping[str, Resources], *, simulated: bool) -> None:
        """A flavor has the nodes that match its labels, have a label for every level, and are ready and not cordoned.

        `foreign` is what pods that Kueue did not place take of each node. The simulator is given every host.

        Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/topology_aware_scheduling.md#capacity-calculation
        Source: `sync`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_nodes_cache.go#L57
        """
        self.pool = pool
        self.levels = pool.levels
        # Taints, selectors and affinity are checked only in a tree that reaches down to the hosts.
        self.by_host = pool.levels[-1] == HOSTNAME
        self.address_levels = (HOSTNAME,) if self.by_host else pool.levels
        self.foreign = foreign
        # Known issue kueue-replaced-by-itself: under the simulator a failed host stays in the tree, so it can be chosen
        # as its own replacement.
        members, takes_all = pool.members(nodes), simulated and self.by_host
        self.unusable = [] if takes_all else [node for node in members if not node.usable]
        self.nodes = [node for node in members if node.usable] if self.unusable else members

    @cached_property
    def leaves(self) -> dict[Values, Domain]:
        """The domains of the lowest level. Each has what its nodes can allocate, less what foreign pods take."""
        leaves: dict[Values, Domain] = {}
        for node in self.nodes:
            path = node.values(self.levels)
            address = path[-1:] if self.by_host else path
            if address not in leaves:
                leaves[address] = Domain(path, address=address)
            leaves[address].nodes.append(node)
            # Known issue kueue-6868: above the hosts, a leaf is the sum of its nodes, so a pod may fit it and none of
            # them.
            add(leaves[address].capacity, node.allocatable)
            add(leaves[address].capacity, self.foreign.get(node.name, {}), -1)
        return leaves

    @cached_property
    def root(self) -> Domain:
        branches = {Values(): Domain(())}

        def branch(path: Values) -> Domain:
            if path not in branches:
                branches[path] = Domain(path)
                branch(path[:-1]).children.append(branches[path])
            return branches[path]

        for leaf in self.leaves.values():
            branch(leaf.path[:-1]).children.append(leaf)
        return branches[()]

    @cached_property
    def names(self) -> set[str]:
        return {node.name for node in self.nodes}

    def depth_of(self, level: str) -> int:
        """The length of the path of a domain at this level."""
        return self.levels.index(level) + 1
