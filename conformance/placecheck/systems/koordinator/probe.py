"""Evidence of what a running koord-scheduler has seen, which no field of its API gives.

The probe keeps a node with room for no pod, and submits pods that ask for it. The refusal shows that the scheduler has
seen every earlier pod, and has tried all that was ready before. Its wording shows whether the node's latest label has
arrived, and with it every earlier change to a node. No probe is ever bound, because a pod that leaves a node makes the
scheduler try all waiting pods again, which would hide that it fails to by itself.
"""

from placecheck.kube.objects import Obj, condition
from placecheck.model.protocols import PROBE_LABEL, LiveApi
from placecheck.targets.live.probes import NAME, Prober, new_name, new_node, new_pod

# What the scheduler says of the probe's node.
NO_ROOM = "Too many pods"


class Probe(Prober):
    program = "koord-scheduler"

    def __init__(self, api: LiveApi, scheduler: str) -> None:
        # With a hostname label, it would count as an empty domain where pods are spread over hosts.
        super().__init__(api, new_node(NAME, {"pods": "0"}, labels={}))
        self._scheduler = scheduler
        self.await_nodes()

    def refusal(self, annotations: Obj | None = None, selector: Obj | None = None) -> str:
        """What the scheduler says to a pod with these annotations, which selects the probe's node."""
        spec = {"schedulerName": self._scheduler, "nodeSelector": {PROBE_LABEL: "true", **(selector or {})}}
        pod = new_pod(new_name(), spec, annotations=annotations)
        with self.answer_to(pod, lambda latest: condition(latest, "PodScheduled")) as answered:
            return str(condition(answered, "PodScheduled").get("message", ""))

    def await_queue(self) -> None:
        self.refusal()

    def await_nodes(self) -> None:
        """Only a node that matches the selector gets as far as the check of its room."""
        tick = self.relabel(NAME)
        self.ask_until(lambda: NO_ROOM in self.refusal(selector=tick), "a change to a node")
