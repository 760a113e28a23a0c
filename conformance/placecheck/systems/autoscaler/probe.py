"""Evidence of what a running autoscaler has seen, which no field of its API gives.

It hears of nodes, pods, templates and requests through one watch each. The probe relabels a node of its own, puts a new
pod on it, and asks with a new template for room beside that pod. Only an autoscaler that has seen all four, and so
every earlier change, can find that room.
"""

from placecheck.jobs.provisioning import new_request, new_template
from placecheck.kube.nodes import HOSTNAME
from placecheck.kube.objects import holds, key_of
from placecheck.model.protocols import PROBE_LABEL, LiveApi
from placecheck.targets.live.probes import CONTAINERS, NAME, Prober, marked, new_name, new_node, new_pod

_NODE = f"{NAME}-autoscaler"
_SPEC = {"containers": CONTAINERS, "tolerations": [{"key": PROBE_LABEL, "operator": "Exists"}]}


class Probe(Prober):
    program = "the autoscaler"

    def __init__(self, api: LiveApi, instance: str) -> None:
        taint = {"key": PROBE_LABEL, "effect": "NoSchedule"}
        super().__init__(api, new_node(_NODE, {"pods": "1000"}, {HOSTNAME: _NODE}, [taint]))
        self._parameters = {"noRetry": "true"} | ({"processorInstance": instance} if instance else {})

    def _is_provisioned(self, template: str) -> bool:
        request = marked(new_request({"name": new_name(), "namespace": NAME}, [(template, 1)], self._parameters))
        with self.answer_to(request, lambda latest: holds(latest, "Provisioned") or holds(latest, "Failed")) as answer:
            return holds(answer, "Provisioned")

    def await_all(self) -> None:
        name, tick = new_name(), self.relabel(_NODE)
        beside = {"labelSelector": {"matchLabels": tick}, "topologyKey": HOSTNAME}
        wants = {
            "nodeSelector": tick,
            "affinity": {"podAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [beside]}},
        }
        own = [
            # Without a class it would get a scenario's global default, which may make it expendable.
            new_pod(name, _SPEC | {"nodeName": _NODE, "priorityClassName": "system-node-critical"}, labels=tick),
            marked(new_template(name, NAME, {"spec": _SPEC | wants})),
        ]
        for obj in own:
            self._api.create(obj)
        self.ask_until(lambda: self._is_provisioned(name), "a new pod, label or template")
        for obj in own:
            self._api.delete(key_of(obj))
