"""The scheduling simulator, which takes over from Kueue's own node filters under `SchedulerLibraryIntegration`.

It is asked which hosts would take one pod of a template. Room and the choice of domains stay Kueue's own.
Virtual pods follow https://github.com/kubernetes-sigs/kueue/pull/15720, and no build that has them was run.
"""

from collections.abc import Callable, Iterable, Iterator
from hashlib import sha1

from placecheck.kube.nodes import Node
from placecheck.kube.objects import Key, Obj, annotations_of, key_of
from placecheck.kube.pods import Needs, has_ended, node_of, read_needs
from placecheck.kube.ports import HostPort, clash
from placecheck.model.findings import Sight
from placecheck.model.observation import Pod
from placecheck.systems.kueue import names
from placecheck.systems.kueue.reference.scheduler.entry import Entry

MAX_NAME = 253


def _name(workload: str, pod_set: str, index: int) -> str:
    """The end is never cut, so two pods of a workload with a long name still differ."""
    digest = sha1(f"{workload}\n{pod_set}\n{index}".encode(), usedforsecurity=False).hexdigest()
    end = f"-{index}-{digest[:5]}"
    return f"virtual-{workload}-{pod_set}"[: MAX_NAME - len(end)] + end


def virtual_pods(entry: Entry, pod_set: str) -> Iterator[Pod]:
    """One for each place on a host, even if the pod that had it has ended. A hostname is taken for a node's name."""
    assigned, needs = entry.pod_set_assignments.get(pod_set), entry.demands[pod_set].needs
    slots = assigned.placement.slots() if assigned and assigned.placement and assigned.placement.by_host else ()
    # Known issue kueue-15720-reclaimable: a pod that has succeeded keeps its virtual pod, and so its host ports.
    for index, leaf in enumerate(slots):
        key = Key("Pod", entry.key.namespace, _name(entry.key.name, pod_set, index))
        yield Pod(key, needs.cost, needs.selector, leaf[-1], phase="Running", ports=needs.ports)


class Snapshot:
    """The pods that the simulator sees throughout one cycle. What that cycle admits is not among them."""

    def __init__(
        self, sight: Sight, pods: Iterable[Obj], entries: Iterable[Entry], holds: Callable[[Key], bool]
    ) -> None:
        """`holds` tells whether a workload has its quota, which a simulated preemption takes away for a while."""
        self._holds = holds
        # By node: ports, with the workload whose preemption would free them.
        self._held: dict[str | None, list[tuple[tuple[HostPort, ...], Key | None]]] = {}
        owners = {entry.key: entry for entry in entries if entry.claim and sight is Sight.PLACED_PODS}
        virtualised = set()
        for key, entry in owners.items():
            for pod in (pod for name in entry.pod_set_assignments for pod in virtual_pods(entry, name)):
                self._hold(pod.node, pod.ports, key)
                virtualised.add(key)
        if sight is Sight.NO_PODS:
            return
        for obj in pods:
            owner = Key("Workload", key_of(obj).namespace, annotations_of(obj).get(names.WORKLOAD, ""))
            # Known issue kueue-15720-mixed: one virtual pod hides all real pods of its workload, those of pod sets
            # without a host included.
            if node_of(obj) and not has_ended(obj) and owner not in virtualised:
                # Known issue kueue-15436: without virtual pods no port has an owner, so no preemption frees one.
                self._hold(node_of(obj), read_needs(obj["spec"]).ports, owner if owner in owners else None)

    def _hold(self, node: str | None, ports: tuple[HostPort, ...], owner: Key | None) -> None:
        if ports:
            self._held.setdefault(node, []).append((ports, owner))

    def obstacle(self, template: Needs, node: Node, *, on_empty: bool) -> str | None:
        """Why the node would not take the pod: a cordon, a taint, a selector, an affinity or a host port in use.

        Source: `FindFeasibleNodes`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/was/scheduling_simulator.go#L107
        """
        # Known issue kueue-14203: whether the node is ready is not asked.
        if template.is_cordoned_off(node):
            return "is cordoned"
        held = (
            port
            for ports, owner in self._held.get(node.name, ())
            if owner is None or (not on_empty and self._holds(owner))
            for port in ports
        )
        # Known issue kueue-13709: only one pod is asked about, so a workload's own pods never clash.
        taken = clash(template.ports, held)
        return template.obstacle(node) or (f"has host port {taken} in use" if taken else None)
