"""Asking a running program questions through objects of our own, which are no part of any scenario.

Events of one kind reach a program in order. So once its answer shows a change to a probe's object, it has seen every
earlier change to that kind.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count

from placecheck.errors import StallError, TargetError
from placecheck.kube.objects import Key, Obj, key_of, merged
from placecheck.model.protocols import PROBE_LABEL, LiveApi
from placecheck.targets.live.clock import clock

# Of the probes' namespace, and of each object of which there is one.
NAME = "placecheck-probe"
# A healthy program answers within 50 ms. This allows for a machine that is very busy.
PATIENCE = 30.0
TICK = "placecheck.test/tick"
CONTAINERS = [{"name": "probe", "image": "pause"}]
_numbers = count()


def new_name() -> str:
    return f"probe-{next(_numbers)}"


def marked(obj: Obj) -> Obj:
    return merged(obj, {"metadata": {"labels": {PROBE_LABEL: "true"}}})


def new_object(kind: str, name: str = NAME, api_version: str = "v1", **body: Obj) -> Obj:
    return marked(merged({"apiVersion": api_version, "kind": kind, "metadata": {"name": name}}, body))


def new_pod(name: str, spec: Obj, **metadata: Obj | None) -> Obj:
    return new_object("Pod", name, metadata={"namespace": NAME, **metadata}, spec={"containers": CONTAINERS, **spec})


def new_node(name: str, room: Obj, labels: Obj, taints: Sequence[Obj] = ()) -> Obj:
    status = {"allocatable": room, "capacity": room, "conditions": [{"type": "Ready", "status": "True"}]}
    return new_object("Node", name, metadata={"labels": labels}, spec={"taints": taints}, status=status)


class Prober:
    """A system's probe adds the objects that it keeps, and its questions."""

    # Who is asked, and what its silence is.
    program: str
    silence: type[TargetError] = StallError

    def __init__(self, api: LiveApi, *kept: Obj) -> None:
        """The namespace and the objects that are `kept` stay for as long as the cluster does."""
        self._api = api
        for obj in (new_object("Namespace"), *kept):
            if api.probes().get(key_of(obj)) is None:
                api.create(obj)

    @contextmanager
    def answer_to(self, question: Obj, is_answered: Callable[[Obj], object]) -> Iterator[Obj]:
        """Create an object, and give it with its verdict. It stays for as long as the block lasts."""
        key = key_of(question)
        self._api.create(question)
        try:
            if not self._api.wait(lambda: is_answered(self._api.probes().get(key) or {}), clock.limit(PATIENCE)):
                raise self.silence(
                    f"{self.program} has stalled: a {key.kind} got no verdict in {clock.real(PATIENCE):.0f} s"
                )
            yield self._api.probes().get(key) or {}
        finally:
            self._api.delete(key)

    def relabel(self, node: str) -> dict[str, str]:
        """Give a node a label that it has never had, and return that."""
        tick = {TICK: new_name()}
        self._api.patch(Key("Node", "", node), {"metadata": {"labels": tick}})
        return tick

    def ask_until(self, has_noticed: Callable[[], bool], change: str) -> None:
        deadline = clock.deadline(PATIENCE)
        while not has_noticed():
            if clock.now() > deadline:
                raise self.silence(f"{self.program} has not noticed {change} in {clock.real(PATIENCE):.0f} s")
            time.sleep(0.02)
