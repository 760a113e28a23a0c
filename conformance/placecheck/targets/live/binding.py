"""Evidence that kube-scheduler has done its part. A pod that it leaves alone says nothing of the system under test."""

import re
from collections.abc import Iterator
from contextlib import suppress

from placecheck.errors import TargetError
from placecheck.kube.devices import shares_a_claim
from placecheck.kube.objects import Obj, Objects, condition, dig, key_of
from placecheck.kube.pods import KUBE_SCHEDULER, waiting_for
from placecheck.model.protocols import LiveApi, PendingWork
from placecheck.model.settings import OUTSIDER
from placecheck.targets.live import probes
from placecheck.targets.live.client import Client, HttpError
from placecheck.targets.live.clock import clock

# kube-scheduler looks at a new pod at once. One that did not fit is tried again after a backoff of a second.
BINDING = 8.0
UNSCHEDULABLE = 2.0
# For a binding that is under way to show.
GLANCE = 0.3
# On a shared cluster our own policy refuses a pod that the system has sent to a real node.
_GUARD = "ValidatingAdmissionPolicy 'placecheck-"


def minor_of(version: str) -> int | None:
    found = re.search(r"\bv1\.(\d+)\.", version)
    return int(found[1]) if found else None


def check_skew(scheduler: str, api_server: str) -> None:
    """Kubernetes lets kube-scheduler be one minor version behind the API server, and none ahead."""
    own, wanted = minor_of(scheduler), minor_of(api_server)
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


def _is_refused(pod: Obj) -> bool:
    answer = condition(pod, "PodScheduled")
    return answer.get("reason") == "Unschedulable" or _GUARD in answer.get("message", "")


def _is_answered(pod: Obj) -> bool:
    """A pod whose ResourceClaim is missing is set aside without a word."""
    return _is_refused(pod) or shares_a_claim(pod)


def owed_bindings(objects: Objects, changed_at: float) -> Iterator[PendingWork]:
    for pod in waiting_for(KUBE_SCHEDULER, objects):
        patience = UNSCHEDULABLE if _is_answered(pod) else BINDING
        yield PendingWork(f"kube-scheduler to bind {key_of(pod)}", changed_at + patience)


def confirm_bindings(api: LiveApi, *, may_probe: bool) -> None:
    """Raise TargetError unless kube-scheduler has refused each pod that is unbound, and is still at work."""

    def overlooked() -> list[Obj]:
        return [pod for pod in waiting_for(KUBE_SCHEDULER, api.objects()) if not _is_answered(pod)]

    if not api.wait(lambda: not overlooked(), clock.limit(probes.PATIENCE)) and (left := overlooked()):
        said = condition(left[0], "PodScheduled")
        why = f"it says: {said.get('message')}" if said.get("reason") == "SchedulerError" else "it has stalled"
        pod = key_of(left[0])
        raise TargetError(
            f"kube-scheduler has neither bound nor refused {pod} in {clock.real(probes.PATIENCE):.0f} s; {why}"
        )
    if may_probe and (refused := waiting_for(KUBE_SCHEDULER, api.objects())):
        started = clock.now()
        _Probe(api).await_refusal()
        # If it has only just come round, it has yet to try those pods again.
        lag = min(clock.now() - started, UNSCHEDULABLE)
        api.wait(lambda: len(waiting_for(KUBE_SCHEDULER, api.objects())) != len(refused), lag + GLANCE)


class _Probe(probes.Prober):
    # It is not under test.
    program, silence = "kube-scheduler", TargetError

    def await_refusal(self) -> None:
        """Submit a pod that suits no node. It is never bound, so its going makes nobody try anything again."""
        nowhere = {"nodeSelector": {"placecheck.test/nowhere": "true"}}
        with self.answer_to(probes.new_pod(probes.new_name(), nowhere, labels={OUTSIDER: "true"}), _is_refused):
            return
