"""Evidence that kube-scheduler has done its part. A pod that it leaves alone says nothing of the system under test."""

import re
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from placecheck.errors import TargetError
from placecheck.kube.objects import Obj, Objects, condition, dig, key_of
from placecheck.kube.pods import KUBE_SCHEDULER, gates_of, has_ended, is_terminating, node_of, scheduler_of
from placecheck.model.demands import OUTSIDER
from placecheck.model.protocols import PROBE_LABEL, LiveApi, PendingWork
from placecheck.targets.live.client import Client, HttpError
from placecheck.targets.live.processes import Child

# kube-scheduler looks at a new pod at once. One that did not fit is tried again after a backoff of a second.
BINDING = 8.0
UNSCHEDULABLE = 2.0
# A healthy one answers within 50 ms. This allows for a machine that is very busy.
PATIENCE = 30.0
# For a binding that is under way to show.
GLANCE = 0.3
_PROBE = "placecheck-probe"
_CONTAINERS = [{"name": "probe", "image": "pause"}]
# On a shared cluster our own policy refuses a pod that the system has sent to a real node.
_GUARD = "ValidatingAdmissionPolicy 'placecheck-"
_numbers = count()


def _minor(version: str) -> int | None:
    found = re.search(r"\bv1\.(\d+)\.", version)
    return int(found[1]) if found else None


def check_skew(scheduler: str, api_server: str) -> None:
    """Kubernetes lets kube-scheduler be one minor version behind the API server, and none ahead."""
    own, wanted = _minor(scheduler), _minor(api_server)
    if own and wanted and own not in (wanted, wanted - 1):
        raise TargetError(
            f"kube-scheduler is of Kubernetes 1.{own} and kube-apiserver of 1.{wanted}; "
            f"with that skew it may bind no pod, so use kube-scheduler 1.{wanted}"
        )


def check_cluster_skew(client: Client) -> None:
    """A cluster shows its kube-scheduler only if that runs as a pod, as in kind, and the credential may see it."""
    with suppress(HttpError):
        served = client.request("GET", "/version").get("gitVersion", "")
        pods = client.request("GET", "/api/v1/namespaces/kube-system/pods?labelSelector=component%3Dkube-scheduler")
        for pod in pods.get("items", ()):
            check_skew(dig(pod, "spec", "containers", 0, "image", default=""), served)


def await_first_binding(client: Client, scheduler: Child) -> None:
    """Have the kube-scheduler of a new control plane bind a pod, so that one which cannot fails only once."""
    pods, nodes, metadata = "/api/v1/namespaces/default/pods", "/api/v1/nodes", {"name": _PROBE}
    client.request("POST", nodes, {"metadata": metadata, "status": {"allocatable": {"pods": "1"}}})
    client.request("POST", pods, {"metadata": metadata, "spec": {"containers": _CONTAINERS}})
    scheduler.await_true(lambda: bool(node_of(client.request("GET", f"{pods}/{_PROBE}"))), "binds no pod", PATIENCE)
    for collection in (pods, nodes):
        client.request("DELETE", f"{collection}/{_PROBE}", {"gracePeriodSeconds": 0})


def _unbound(objects: Objects) -> list[Obj]:
    """The pods that are kube-scheduler's to bind."""
    return [
        pod
        for pod in objects.of("Pod")
        if not (node_of(pod) or gates_of(pod) or has_ended(pod) or is_terminating(pod))
        and scheduler_of(pod) == KUBE_SCHEDULER
    ]


def _is_refused(pod: Obj) -> bool:
    answer = condition(pod, "PodScheduled")
    return answer.get("reason") == "Unschedulable" or _GUARD in answer.get("message", "")


def owed_bindings(objects: Objects, changed_at: float) -> Iterator[PendingWork]:
    for pod in _unbound(objects):
        yield PendingWork(
            f"kube-scheduler to bind {key_of(pod)}", changed_at + (UNSCHEDULABLE if _is_refused(pod) else BINDING)
        )


def confirm_bindings(api: LiveApi, *, may_probe: bool) -> None:
    """Raise TargetError unless kube-scheduler has refused each pod that is unbound, and is still at work."""

    def overlooked() -> list[Obj]:
        # A pod whose claims are missing is set aside without a word.
        return [pod for pod in _unbound(api.objects()) if not (_is_refused(pod) or pod["spec"].get("resourceClaims"))]

    if not api.wait(lambda: not overlooked(), PATIENCE) and (left := overlooked()):
        said = condition(left[0], "PodScheduled")
        why = f"it says: {said.get('message')}" if said.get("reason") == "SchedulerError" else "it has stalled"
        raise TargetError(f"kube-scheduler has neither bound nor refused {key_of(left[0])} in {PATIENCE:.0f} s; {why}")
    if may_probe and (refused := _unbound(api.objects())):
        started = time.monotonic()
        _await_refusal(api)
        # If it has only just come round, it has yet to try those pods again.
        lag = min(time.monotonic() - started, UNSCHEDULABLE)
        api.wait(lambda: len(_unbound(api.objects())) != len(refused), lag + GLANCE)


def _await_refusal(api: LiveApi) -> None:
    """Submit a pod that suits no node. It is never bound, so its going makes nobody try anything again."""
    labels = {PROBE_LABEL: "true", OUTSIDER: "true"}
    if api.probes().named("Namespace", _PROBE) is None:
        api.create({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": _PROBE, "labels": labels}})
    pod = {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": f"binding-{next(_numbers)}", "namespace": _PROBE, "labels": labels},
        "spec": {"containers": _CONTAINERS, "nodeSelector": {"placecheck.test/nowhere": "true"}},
    }
    api.create(pod)
    if not api.wait(lambda: _is_refused(api.probes().get(key_of(pod)) or {}), PATIENCE):
        raise TargetError(f"kube-scheduler has stalled: a trivial pod got no verdict in {PATIENCE:.0f} s")
    api.delete(key_of(pod))
