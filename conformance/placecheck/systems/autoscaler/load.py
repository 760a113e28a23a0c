"""What real pods leave free on each node, as the autoscaler counts it."""

from collections.abc import Iterable, Iterator

from placecheck.kube.constraints import repels
from placecheck.kube.nodes import Node, read_node
from placecheck.kube.objects import Obj, Objects, dig
from placecheck.kube.pods import has_ended, node_of, priority_of
from placecheck.kube.quantity import Resources, add
from placecheck.kube.resizes import held_needs

Room = list[tuple[Node, Resources]]


def counted_pods(objects: Objects, cutoff: int) -> list[Obj]:
    """Pods of a priority below the cutoff are expendable: their room counts as free."""
    return [pod for pod in objects.of("Pod") if not has_ended(pod) and priority_of(pod, objects) >= cutoff]


def home_of(pod: Obj) -> str | None:
    return node_of(pod) or dig(pod, "status", "nominatedNodeName")


def free_room(objects: Objects, pods: Iterable[Obj]) -> Room:
    """A cordoned node is left out. The Ready condition is not read, but the taint that goes with it is."""
    nodes = [node for node in map(read_node, objects.of("Node")) if not node.cordoned]
    free: dict[str | None, Resources] = {node.name: dict(node.allocatable) for node in nodes}
    for pod in pods:
        add(free.get(home_of(pod), {}), held_needs(pod).cost, -1)
    return [(node, free[node.name]) for node in nodes]


def unmodelled_load(pods: Iterable[Obj]) -> Iterator[str]:
    if any(home_of(pod) and repels(pod) for pod in pods):
        yield "running pods with an affinity to other pods"
