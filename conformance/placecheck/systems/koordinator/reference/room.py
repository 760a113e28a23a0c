"""What the scheduler knows of each node, and its filters."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from placecheck.kube.nodes import Node
from placecheck.kube.objects import Key, Obj, Objects, annotations_of, dig, key_of
from placecheck.kube.pods import Needs, has_ended, node_of, priority_class_of, priority_of
from placecheck.kube.quantity import Resources, add
from placecheck.systems.koordinator import names
from placecheck.systems.koordinator.annotations import Hint, hint_of
from placecheck.systems.koordinator.filters import hinted_needs, scheduler_node
from placecheck.systems.koordinator.settings import Configuration


@dataclass(frozen=True, eq=False)
class Claim:
    """A pod, as far as scheduling goes."""

    obj: Obj
    key: Key
    needs: Needs
    hint: Hint
    priority: int
    may_preempt: bool
    # Pods with the same value here want to be near each other.
    related: str
    nominated: str | None


def read_claim(pod: Obj, objects: Objects, configuration: Configuration) -> Claim:
    return Claim(
        pod,
        key_of(pod),
        hinted_needs(pod, hints=configuration.hints),
        hint_of(annotations_of(pod)) if configuration.hints else Hint(),
        priority_of(pod, objects),
        pod["spec"].get("preemptionPolicy", priority_class_of(pod, objects).get("preemptionPolicy")) != "Never",
        annotations_of(pod).get(names.RELATED, ""),
        None if node_of(pod) else dig(pod, "status", "nominatedNodeName"),
    )


@dataclass(frozen=True)
class Host:
    node: Node
    # Terminating pods are among them until they are gone.
    pods: tuple[Claim, ...] = ()
    used: Resources = field(default_factory=dict)
    # The pods that have preempted others here, and wait for them to go.
    nominees: tuple[Claim, ...] = ()

    def holding(self, pods: Iterable[Claim]) -> "Host":
        own, used = tuple(pods), Resources()
        for each in own:
            add(used, each.needs.cost)
        return Host(self.node, own, used, self.nominees)

    def plus(self, claim: Claim) -> "Host":
        used = dict(self.used)
        add(used, claim.needs.cost)
        return Host(self.node, (*self.pods, claim), used, tuple(each for each in self.nominees if each is not claim))

    def free_for(self, claim: Claim) -> Resources:
        """A nomination holds room against every pod that is not more important. A hint holds none.

        Source: `addGENominatedPods`, https://github.com/kubernetes/kubernetes/blob/v1.35.2/pkg/scheduler/framework/runtime/framework.go#L1195
        """
        free = dict(self.node.allocatable)
        add(free, self.used, -1)
        for other in self.nominees:
            if other is not claim and other.priority >= claim.priority:
                add(free, other.needs.cost, -1)
        return free

    def objection(self, claim: Claim) -> str | None:
        """Why the pod does not pass the filters here, if it does not."""
        if obstacle := claim.needs.obstacle(self.node):
            return obstacle
        free = self.free_for(claim)
        lacking = next((name for name, cost in claim.needs.cost.items() if cost and cost > free.get(name, 0)), None)
        return lacking and f"has too little {lacking}"


Room = dict[str, Host]
"""By the name of the node, in the order of their creation."""


def read_room(objects: Objects, claims: Iterable[Claim]) -> Room:
    bound: dict[str | None, list[Claim]] = {}
    nominees: dict[str | None, list[Claim]] = {}
    for claim in claims:
        if not has_ended(claim.obj):
            bound.setdefault(node_of(claim.obj), []).append(claim)
            nominees.setdefault(claim.nominated, []).append(claim)
    return {
        node.name: Host(node, nominees=tuple(nominees.get(node.name, ()))).holding(bound.get(node.name, ()))
        for node in map(scheduler_node, objects.of("Node"))
    }


def exclusions(room: Room, claim: Claim) -> dict[str, int]:
    return dict(Counter(filter(None, (host.objection(claim) for host in room.values()))))
