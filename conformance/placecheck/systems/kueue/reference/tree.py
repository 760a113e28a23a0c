"""A flavor's nodes as a tree of domains.

A domain is its whole path of label values, so equal rack names in two blocks are two racks. A host is the exception:
its hostname label alone identifies it, and nodes that share one are merged.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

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
        """`foreign` is what pods that Kueue did not place take of each node. The simulator is given every host."""
        self.pool = pool
        self.levels = pool.levels
        # Taints, selectors and affinity are checked only in a tree that reaches down to the hosts.
        self.by_host = pool.levels[-1] == HOSTNAME
        self.address_levels = (HOSTNAME,) if self.by_host else pool.levels
        self.root = Domain(())
        self.leaves: dict[Values, Domain] = {}
        self.unusable: list[Node] = []
        self._branches: dict[Values, Domain] = {(): self.root}
        for node in nodes:
            if not pool.holds(node):
                continue
            if not node.usable and not (simulated and self.by_host):
                self.unusable.append(node)
                continue
            leaf = self._leaf(node.values(pool.levels))
            leaf.nodes.append(node)
            add(leaf.capacity, node.allocatable)
            if node.name in foreign:
                add(leaf.capacity, foreign[node.name], -1)

    def _leaf(self, path: Values) -> Domain:
        address = path[-1:] if self.by_host else path
        if address not in self.leaves:
            self.leaves[address] = Domain(path, address=address)
            self._branch(path[:-1]).children.append(self.leaves[address])
        return self.leaves[address]

    def _branch(self, path: Values) -> Domain:
        if path not in self._branches:
            self._branches[path] = Domain(path)
            self._branch(path[:-1]).children.append(self._branches[path])
        return self._branches[path]

    def depth_of(self, level: str) -> int:
        """The length of the path of a domain at this level."""
        return self.levels.index(level) + 1
