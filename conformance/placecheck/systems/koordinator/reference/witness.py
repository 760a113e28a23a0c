"""Where a real run has put each pod. The reference follows it only among nodes that are equally right."""

from placecheck.kube.objects import Key, owner_of
from placecheck.model.observation import Observation
from placecheck.systems.koordinator.members import Seat


class Witness:
    def __init__(self, observation: Observation, earlier: "Witness | None") -> None:
        self.nodes: dict[Key, str | None] = {}
        # A real operator gives its pods other names. They are then told by rank, or else are as good as each other.
        self._by_seat: dict[Seat, list[str]] = {}
        for gang in observation.gangs.values():
            for pod_set in gang.pod_sets:
                for pod in pod_set.pods:
                    self.nodes[pod.key] = pod.node
                    if pod.node and not (earlier and earlier.nodes.get(pod.key)):
                        self._by_seat.setdefault(Seat(gang.key, pod_set.name, pod.rank), []).append(pod.node)
        # An operator that makes Jobs makes a Service too, and kube-scheduler spreads the pods of a Service.
        self.has_services = any(map(owner_of, observation.objects.of("Job")))

    def recognize(self, pod: Key, seat: Seat) -> None:
        """Give the pod an entry in `nodes`, by its seat if the real run has no pod of its name."""
        if pod not in self.nodes:
            self.nodes[pod] = self._by_seat[seat].pop() if self._by_seat.get(seat) else None
