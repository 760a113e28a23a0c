"""The layers of a ClusterNetworkTopology, and where they put a node."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from placecheck.kube.nodes import HOSTNAME
from placecheck.kube.objects import Key, Objects
from placecheck.systems.koordinator import names
from placecheck.systems.koordinator.annotations import Gathering
from placecheck.systems.koordinator.schemas import NETWORK

# The scheduler reads no other.
NETWORK_KEY = Key(NETWORK, "", "default")
NO_NETWORK = f"there is no valid {NETWORK} named {NETWORK_KEY.name}"


@dataclass(frozen=True)
class Network:
    # From the top down to the nodes' own.
    layers: tuple[str, ...]
    # For each layer above the nodes, the labels that may name its domains. The first that a node has counts.
    labels: tuple[tuple[str, ...], ...]

    @property
    def levels(self) -> tuple[str, ...]:
        """One label for each layer."""
        return (*(own[0] if own else layer for layer, own in zip(self.layers, self.labels, strict=False)), HOSTNAME)

    def path(self, node: str, labels: Mapping[str, str]) -> tuple[str, ...] | None:
        """A node that lacks the label of the layer just above it is a domain of its own. One that lacks more is out."""
        values = [next(filter(None, map(labels.get, own)), "") for own in self.labels]
        if not all(values[:-1]):
            return None
        return (*(value or node for value in values), node)

    def depth(self, layer: str) -> int | None:
        """0 for the whole cluster, and None for a layer that does not exist."""
        if layer in self.layers:
            return self.layers.index(layer) + 1
        return 0 if layer == names.CLUSTER_LAYER else None

    def hard_limit(self, spec: Sequence[Gathering]) -> str:
        """The lowest layer at which a gang must gather. An unknown one ranks with the top layer."""
        required = [each.layer for each in reversed(spec) if each.must]
        return max(required, key=lambda layer: self.depth(layer) or 1, default=names.CLUSTER_LAYER)


def read_network(objects: Objects) -> Network | None:
    """None if there is none, or if its layers do not form one chain down to the nodes."""
    obj = objects.get(NETWORK_KEY)
    entries = obj["spec"]["networkTopologySpec"] if obj else []
    by_layer, chain, layer = {each["topologyLayer"]: each for each in entries}, [], names.NODE_LAYER
    while layer in by_layer:
        chain.append(by_layer.pop(layer))
        layer = chain[-1].get("parentTopologyLayer", "")
    if not chain or len(chain) < len(entries):
        return None
    return Network(
        tuple(each["topologyLayer"] for each in reversed(chain)),
        tuple(tuple(each.get("labelKey", ())) for each in reversed(chain[1:])),
    )
