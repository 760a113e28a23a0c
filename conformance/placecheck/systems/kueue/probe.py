"""Evidence of what a running Kueue has seen, which no field of its API gives.

The probe keeps a node, a queue and now and then a pod of its own, changes them after the scenario's, and submits small
workloads until the answer shows that change. Each answer also proves that the scheduler has gone through a cycle, in
which it looked at the head of every queue.

None of this may make Kueue retry a scenario's workloads, which would hide that it fails to by itself. A workload or a
pod that goes concerns only the probe's own queue. But a change to a node of any topology flavor concerns every queue.
Source: `Reconcile`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/tas/resource_flavor.go#L146
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from placecheck.jobs.base import with_condition
from placecheck.kube.nodes import HOSTNAME
from placecheck.kube.objects import Key, Obj, condition, holds, key_of, merged
from placecheck.model.programs import Host
from placecheck.model.protocols import LiveApi
from placecheck.model.settings import OUTSIDER
from placecheck.systems.kueue import names
from placecheck.targets.live.probes import NAME, Prober, new_name, new_node, new_object, new_pod
from placecheck.targets.live.stall import stalling

# Its own resource, which no transformation in the user's configuration can touch.
_RESOURCE = "placecheck.test/probe"
_ROOM = 1000
# Of a second node, flavor and queue. Their Topology exists only for a question, and without it no flavor has the node.
_QUIET = f"{NAME}-quiet"
# Nothing listens on these: the probe's node has no kubelet.
_PLACED_PORT, _BOUND_PORT = 61001, 61002
# The reasons with which Kueue says that a workload's turn has not come.
_NO_VERDICT = ("Waiting", "WaitingForPodsReady", "PendingEvaluation")
# For an admission webhook: the writes with which the scheduler, and no controller, answers a workload.
_STATUS_WRITES = {
    "apiGroups": ["kueue.x-k8s.io"],
    "apiVersions": ["*"],
    "resources": ["workloads/status"],
    "operations": ["UPDATE"],
}
_IS_A_VERDICT = f"object.status.conditions.exists(c, c.type == 'QuotaReserved' && !(c.reason in {list(_NO_VERDICT)}))"


class BlockedError(Exception):
    """Kueue's scheduler stands still until the pods of an admitted workload are ready, so no probe can be answered."""


def _object(kind: str, spec: Obj, name: str) -> Obj:
    metadata = {"namespace": NAME} if kind in ("LocalQueue", "Workload") else {}
    return new_object(kind, name, names.API_VERSION, metadata=metadata, spec=spec)


def _topology(name: str) -> Obj:
    return _object("Topology", {"levels": [{"nodeLabel": HOSTNAME}]}, name)


def _node_with_queue(name: str) -> list[Obj]:
    """A node, a flavor that selects no other, not even another system's probe, and queues that lead to it."""
    quota = [{"name": name, "resources": [{"name": _RESOURCE, "nominalQuota": _ROOM}]}]
    groups = [{"coveredResources": [_RESOURCE], "flavors": quota}]
    return [
        new_node(name, {_RESOURCE: str(_ROOM), "pods": "1000"}, {HOSTNAME: name}),
        _object("ResourceFlavor", {"nodeLabels": {HOSTNAME: name}, "topologyName": name}, name),
        _object("ClusterQueue", {"namespaceSelector": {}, "resourceGroups": groups}, name),
        _object("LocalQueue", {"clusterQueue": name}, name),
    ]


def _has_verdict(workload: Obj) -> bool:
    verdict = condition(workload, "QuotaReserved")
    return bool(verdict) and verdict.get("reason") not in _NO_VERDICT


def _containers(amount: int, port: int | None = None) -> list[Obj]:
    resources = {part: {_RESOURCE: amount} for part in ("requests", "limits")}
    ports = {"ports": [{"containerPort": port, "hostPort": port}]} if port else {}
    return [{"name": "probe", "image": "pause", "resources": resources, **ports}]


def _workload(amount: int, selector: Obj | None = None, port: int | None = None, queue: str = NAME) -> Obj:
    template = {"spec": {"containers": _containers(amount, port), "nodeSelector": selector or {}}}
    pod_set = {"name": "main", "count": 1, "template": template, "topologyRequest": {"required": HOSTNAME}}
    return _object("Workload", {"queueName": queue, "podSets": [pod_set]}, new_name())


def _pod(name: str, amount: int, port: int | None = None) -> Obj:
    """A pod on the probe's node. It is no job, not even to a Kueue that manages those without a queue."""
    return new_pod(name, {"nodeName": NAME, "containers": _containers(amount, port)}, labels={OUTSIDER: "true"})


class Probe(Prober):
    program = "Kueue"

    def __init__(self, api: LiveApi, is_blocked: Callable[[], bool]) -> None:
        super().__init__(api, _topology(NAME), *_node_with_queue(NAME), *_node_with_queue(_QUIET))
        self._is_blocked = is_blocked
        # After a restart, a job of the scenario may be blocking admission already.
        with suppress(BlockedError):
            self._until(True, 1)

    def _check_unblocked(self) -> None:
        if self._is_blocked():
            raise BlockedError

    @contextmanager
    def _asking(
        self, amount: int, selector: Obj | None = None, port: int | None = None, queue: str = NAME
    ) -> Iterator[Obj]:
        """A workload of one pod, with its verdict. It stays for as long as the block lasts."""
        self._check_unblocked()
        workload = _workload(amount, selector, port, queue)
        with self.answer_to(workload, lambda latest: _has_verdict(latest) or self._is_blocked()) as answered:
            if not _has_verdict(answered):
                raise BlockedError
            yield answered

    def _ask(self, amount: int, selector: Obj | None = None, port: int | None = None, queue: str = NAME) -> bool:
        """Whether one pod is admitted."""
        with self._asking(amount, selector, port, queue) as workload:
            return holds(workload, "QuotaReserved")

    def _until(self, admitted: bool, amount: int, selector: Obj | None = None, queue: str = NAME) -> None:
        self.ask_until(lambda: self._ask(amount, selector, queue=queue) == admitted, "a change to a node or pod")

    def await_cycles(self, cycles: int) -> None:
        for _ in range(cycles):
            self._ask(1)

    @contextmanager
    def holding_the_scheduler(self, host: Host) -> Iterator[None]:
        """For as long as the block lasts, the scheduler is busy with refusing a workload that is too large."""
        self._check_unblocked()
        with ExitStack() as questions, stalling(host, _STATUS_WRITES, _IS_A_VERDICT) as (labels, has_stalled):

            def ask() -> bool:
                """The API server takes a moment to heed a new webhook, and until then a verdict goes through."""
                workload = merged(_workload(_ROOM + 1), {"metadata": {"labels": labels}})
                questions.enter_context(self.answer_to(workload, lambda now: has_stalled() or _has_verdict(now)))
                return has_stalled()

            self.ask_until(ask, "a workload that it is to refuse")
            yield

    def await_nodes(self) -> None:
        """A node gets a new label, for which a workload then asks.

        Once the scenario has workloads, that is a node which is in no flavor at the time.
        """
        self._check_unblocked()
        if not self._api.objects().of("Workload"):
            self._until(True, 1, self.relabel(NAME))
            return
        tick = self.relabel(_QUIET)
        # This gives the label a lead. Should the Topology overtake it, the proof holds, at the cost of a retry.
        self.await_cycles(1)
        topology = _topology(_QUIET)
        self._api.create(topology)
        try:
            self._until(True, 1, tick, _QUIET)
        finally:
            # Kueue holds on to a Topology that a flavor names. The flavor stays, as a new one retries every queue.
            self._api.delete(key_of(topology))
            self._api.patch(key_of(topology), {"metadata": {"finalizers": None}})

    def await_pods(self) -> None:
        """A pod that all but fills the probe's node comes and goes by turns."""
        self._check_unblocked()
        pod = _pod(NAME, _ROOM - 100)
        present = self._api.probes().get(key_of(pod)) is not None
        if present:
            self._api.delete(key_of(pod))
        else:
            self._api.create(pod)
        self._until(present, 101)

    def sees_placed_ports(self) -> bool:
        """Whether a host port is taken by a workload that has a place and no pod."""
        with self._asking(1, port=_PLACED_PORT) as holder:
            # Or a Kueue with `blockAdmission` would look at no other.
            self._api.patch_status(key_of(holder), with_condition(holder, "PodsReady", True, self._api.now()))
            return not self._ask(1, port=_PLACED_PORT)

    def sees_bound_ports(self) -> bool:
        """Whether a host port is taken by a bound pod. That the pod's room is taken shows that Kueue has seen it."""
        free = _ROOM if self._api.probes().get(Key("Pod", NAME, NAME)) is None else 100
        self._until(True, free)
        pod = _pod("port", 50, _BOUND_PORT)
        self._api.create(pod)
        try:
            self._until(False, free)
            taken = not self._ask(1, port=_BOUND_PORT)
        finally:
            self._api.delete(key_of(pod))
        self._until(True, free)
        return taken
