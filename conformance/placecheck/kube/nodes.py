"""Nodes, as a scheduler sees them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from placecheck.kube.objects import Obj, Objects
from placecheck.kube.quantity import Quantity, Resources, amounts

HOSTNAME = "kubernetes.io/hostname"
CORDON = {"key": "node.kubernetes.io/unschedulable", "effect": "NoSchedule"}
NOT_READY = {"key": "node.kubernetes.io/not-ready", "effect": "NoSchedule"}


@dataclass(slots=True)
class Node:
    """Never changed. It is not frozen only because that makes it five times slower to create."""

    name: str
    labels: Mapping[str, str]
    allocatable: Resources
    taints: Sequence[Obj] = ()
    ready: bool = True
    cordoned: bool = False

    @property
    def usable(self) -> bool:
        return self.ready and not self.cordoned

    def values(self, levels: Sequence[str]) -> tuple[str, ...]:
        return tuple(map(self.labels.__getitem__, levels))


@lru_cache(maxsize=4096)
def _size(*names_and_quantities: Quantity) -> Resources:
    """A cluster has few sizes of node, so each is read once and shared."""
    half = len(names_and_quantities) // 2
    return amounts(dict(zip(map(str, names_and_quantities[:half]), names_and_quantities[half:], strict=True)))


# What the last node offered, and its size. The next is most often alike, and comparing is quicker than looking up.
_latest: tuple[Obj, Resources] = {}, {}


def read_node(obj: Obj) -> Node:
    global _latest
    metadata, spec, status = obj["metadata"], obj.get("spec") or {}, obj.get("status") or {}
    # The API server copies capacity to allocatable when that is left out.
    offered = status.get("allocatable") or status.get("capacity") or {}
    if (known := _latest)[0] != offered:
        known = _latest = dict(offered), _size(*offered, *offered.values())
    ready = False
    for condition in status.get("conditions") or ():
        if condition.get("type") == "Ready":
            ready = condition.get("status") == "True"
            break
    labels, taints, cordoned = metadata.get("labels") or {}, spec.get("taints") or (), spec.get("unschedulable")
    return Node(metadata["name"], labels, known[1], taints, ready, bool(cordoned))


class NodeReader:
    """Reads the nodes of one cluster again and again, and each time only those that have changed."""

    def __init__(self) -> None:
        self._objects = Objects()
        self._nodes: dict[str, Node] = {}

    def __call__(self, objects: Objects) -> Mapping[str, Node]:
        """By name."""
        if not objects.shares("Node", self._objects):
            known = {id(obj): self._nodes[obj["metadata"]["name"]] for obj in self._objects.of("Node")}
            nodes = [known.get(id(obj)) or read_node(obj) for obj in objects.of("Node")]
            self._objects, self._nodes = objects.copy(), {node.name: node for node in nodes}
        return self._nodes


def level_name(label: str) -> str:
    """What people call a level: `rack` for `example.com/rack`, and `host` for the hostname."""
    return "host" if label == HOSTNAME else label.rpartition("/")[2]
