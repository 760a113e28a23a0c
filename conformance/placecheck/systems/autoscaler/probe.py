"""Evidence of what a running autoscaler has seen, which no field of its API gives.

It hears of nodes, pods, templates and requests through one watch each. The probe relabels a node of its own, puts a new
pod on it, and asks with a new template for room beside that pod. Only an autoscaler that has seen all four, and so
every earlier change, can find that room.
"""

import time
from itertools import count

from placecheck.errors import HangError
from placecheck.jobs.provisioning import new_request, new_template
from placecheck.kube.nodes import HOSTNAME
from placecheck.kube.objects import Key, Obj, holds, key_of, merged
from placecheck.model.protocols import PROBE_LABEL, LiveApi
from placecheck.systems.autoscaler.log import PROBE_NAMESPACE

# A healthy autoscaler answers within a loop. This allows for a machine that is very busy.
PATIENCE = 30.0

_NODE = "placecheck-probe-autoscaler"
_TICK = "placecheck.test/tick"
_SPEC = {
    "containers": [{"name": "probe", "image": "pause"}],
    "tolerations": [{"key": PROBE_LABEL, "operator": "Exists"}],
}
_numbers = count()


def _marked(obj: Obj) -> Obj:
    return merged({"apiVersion": "v1"} | obj, {"metadata": {"labels": {PROBE_LABEL: "true"}}})


class Probe:
    def __init__(self, api: LiveApi, instance: str) -> None:
        self._api = api
        self._parameters = {"noRetry": "true"} | ({"processorInstance": instance} if instance else {})
        room = {"pods": "1000"}
        node = {
            "kind": "Node",
            "metadata": {"name": _NODE, "labels": {HOSTNAME: _NODE}},
            "spec": {"taints": [{"key": PROBE_LABEL, "effect": "NoSchedule"}]},
            "status": {"allocatable": room, "capacity": room, "conditions": [{"type": "Ready", "status": "True"}]},
        }
        for obj in ({"kind": "Namespace", "metadata": {"name": PROBE_NAMESPACE}}, node):
            if api.probes().get(key_of(obj)) is None:
                api.create(_marked(obj))

    def _is_provisioned(self, template: str) -> bool:
        metadata = {"name": f"probe-{next(_numbers)}", "namespace": PROBE_NAMESPACE}
        request = _marked(new_request(metadata, [(template, 1)], self._parameters))

        def says(name: str) -> bool:
            return holds(self._api.probes().get(key_of(request)) or {}, name)

        self._api.create(request)
        try:
            if not self._api.wait(lambda: says("Provisioned") or says("Failed"), PATIENCE):
                raise HangError(f"the autoscaler has stopped answering: a request got no verdict in {PATIENCE:.0f} s")
            return says("Provisioned")
        finally:
            self._api.delete(key_of(request))

    def await_all(self) -> None:
        tick = {_TICK: str(next(_numbers))}
        name = f"autoscaler-{tick[_TICK]}"
        beside = {"labelSelector": {"matchLabels": tick}, "topologyKey": HOSTNAME}
        wants = {
            "nodeSelector": tick,
            "affinity": {"podAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [beside]}},
        }
        metadata = {"name": name, "namespace": PROBE_NAMESPACE, "labels": tick}
        own = [
            {"kind": "Pod", "metadata": metadata, "spec": _SPEC | {"nodeName": _NODE}},
            new_template(name, PROBE_NAMESPACE, {"spec": _SPEC | wants}),
        ]
        self._api.patch(Key("Node", "", _NODE), {"metadata": {"labels": tick}})
        for obj in own:
            self._api.create(_marked(obj))
        deadline = time.monotonic() + PATIENCE
        while not self._is_provisioned(name):
            if time.monotonic() > deadline:
                raise HangError(f"the autoscaler has not noticed a new pod, label or template in {PATIENCE:.0f} s")
        for obj in own:
            self._api.delete(key_of(obj))
