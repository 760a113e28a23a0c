"""Nodes, as a scheduler sees them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from placecheck.kube.objects import Obj, dig, holds, labels_of
from placecheck.kube.quantity import Resources, amounts

HOSTNAME = "kubernetes.io/hostname"
NOT_READY = {"key": "node.kubernetes.io/not-ready", "effect": "NoSchedule"}


@dataclass(frozen=True, slots=True)
class Node:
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
        return tuple([self.labels[level] for level in levels])


def read_node(obj: Obj) -> Node:
    status = obj.get("status") or {}
    return Node(
        name=obj["metadata"]["name"],
        labels=labels_of(obj),
        # The API server copies capacity to allocatable when that is left out.
        allocatable=amounts(status.get("allocatable") or status.get("capacity") or {}),
        taints=dig(obj, "spec", "taints", default=()),
        ready=holds(obj, "Ready"),
        cordoned=dig(obj, "spec", "unschedulable", default=False),
    )


def level_name(label: str) -> str:
    """What people call a level: `rack` for `example.com/rack`, and `host` for the hostname."""
    return "host" if label == HOSTNAME else label.rpartition("/")[2]
