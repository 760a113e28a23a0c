"""Evidence of what a running koord-scheduler has seen, which no field of its API gives.

The probe keeps a node with room for no pod, and submits pods that ask for it. The refusal shows that the scheduler has
seen every earlier pod, and has tried all that was ready before. Its wording shows whether the node's latest label has
arrived, and with it every earlier change to a node. No probe is ever bound, because a pod that leaves a node makes the
scheduler try all waiting pods again, which would hide that it fails to by itself.
"""

import time
from itertools import count

from placecheck.errors import HangError
from placecheck.kube.objects import Key, Obj, condition, key_of, merged
from placecheck.model.protocols import PROBE_LABEL, LiveApi

NAME = "placecheck-probe"
# A healthy scheduler answers within 50 ms. This allows for a machine that is very busy.
PATIENCE = 30.0
# What the scheduler says of the probe's node.
NO_ROOM = "Too many pods"

_TICK = "placecheck.test/tick"
_numbers = count()


def _object(kind: str, name: str = NAME, **body: Obj) -> Obj:
    metadata = {"name": name, "labels": {PROBE_LABEL: "true"}} | ({"namespace": NAME} if kind == "Pod" else {})
    return merged({"apiVersion": "v1", "kind": kind, "metadata": metadata}, body)


class Probe:
    def __init__(self, api: LiveApi, scheduler: str) -> None:
        self._api, self._scheduler = api, scheduler
        room = {"pods": "0"}
        status = {"allocatable": room, "capacity": room, "conditions": [{"type": "Ready", "status": "True"}]}
        for obj in (_object("Namespace"), _object("Node", status=status)):
            if api.probes().get(key_of(obj)) is None:
                api.create(obj)
        self.await_nodes()

    def _ask(self, selector: Obj, annotations: Obj | None = None) -> str:
        spec = {
            "schedulerName": self._scheduler,
            "containers": [{"name": "probe", "image": "pause"}],
            "nodeSelector": {PROBE_LABEL: "true", **selector},
        }
        pod = _object("Pod", f"probe-{next(_numbers)}", metadata={"annotations": annotations}, spec=spec)

        def answer() -> Obj:
            return condition(self._api.probes().get(key_of(pod)) or {}, "PodScheduled")

        self._api.create(pod)
        try:
            if not self._api.wait(answer, PATIENCE):
                raise HangError(f"koord-scheduler has stopped answering: a pod got no verdict in {PATIENCE:.0f} s")
            return str(answer().get("message", ""))
        finally:
            self._api.delete(key_of(pod))

    def refusal(self, annotations: Obj) -> str:
        """What the scheduler says to a pod with these annotations."""
        return self._ask({}, annotations)

    def await_queue(self) -> None:
        self._ask({})

    def await_nodes(self) -> None:
        tick = {_TICK: str(next(_numbers))}
        self._api.patch(Key("Node", "", NAME), {"metadata": {"labels": tick}})
        deadline = time.monotonic() + PATIENCE
        # Only a node that matches the selector gets as far as the check of its room.
        while NO_ROOM not in self._ask(tick):
            if time.monotonic() > deadline:
                raise HangError(f"koord-scheduler has not noticed a change to a node in {PATIENCE:.0f} s")
            time.sleep(0.02)
