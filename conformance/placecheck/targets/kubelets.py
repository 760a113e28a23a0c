"""A stand-in for the kubelets of nodes that have no machine."""

from placecheck.jobs.base import with_condition
from placecheck.kube.objects import Api, Obj, condition, dig, key_of
from placecheck.kube.pods import SLOW_TO_STOP, has_ended, is_live, is_ready, is_terminating, lingers, node_of
from placecheck.targets.family import uid_of


def kill(api: Api, pod: Obj) -> None:
    """A finalizer may keep the pod. Its kubelet would then report that it has stopped."""
    api.delete(key_of(pod))
    kept = api.objects().get(key_of(pod))
    if node_of(pod) and not has_ended(pod) and kept and is_terminating(kept):
        api.patch_status(key_of(pod), {"phase": "Failed"})


def start(api: Api, pod: Obj) -> None:
    api.patch_status(key_of(pod), {"phase": "Running", **with_condition(pod, "Ready", True, api.now())})


def slow_down(api: Api, pod: Obj) -> None:
    """Only a pod that runs can be slow to stop."""
    api.patch(key_of(pod), {"metadata": {"annotations": {SLOW_TO_STOP: "true"}}})
    api.patch_status(key_of(pod), {"phase": "Running"})


def fail(api: Api, pod: Obj) -> None:
    api.patch_status(key_of(pod), {"phase": "Failed", **with_condition(pod, "Ready", False, api.now())})


class Kubelets:
    def __init__(self, api: Api, *, victims_linger: bool, ready_pods: bool) -> None:
        """With `victims_linger`, a pod that a scheduler has preempted stays Terminating until a step kills it.

        That is for a system that is itself a kube-scheduler: such a pod is its only record of the eviction.
        """
        self._api, self._victims_linger, self._ready_pods = api, victims_linger, ready_pods
        # The UIDs of the pods that a step has left Terminating.
        self._lingering: set[str] = set()

    def linger(self, pod: Obj) -> None:
        """Delete a pod, and leave it Terminating."""
        self._lingering.add(uid_of(pod))
        self._api.delete(key_of(pod), linger=True)

    def act(self) -> bool:
        """Stop the pods that others have deleted, and with `ready_pods` start bound ones. False if there is none."""
        pods = self._api.objects().of("Pod")
        stopping = [pod for pod in pods if self._is_to_stop(pod)]
        for pod in stopping:
            kill(self._api, pod)
        starting = [pod for pod in pods if self._ready_pods and node_of(pod) and is_live(pod) and not is_ready(pod)]
        for pod in starting:
            start(self._api, pod)
        return bool(stopping or starting)

    def _is_to_stop(self, pod: Obj) -> bool:
        """A pod that a controller deletes has a grace period, and stays until its kubelet has stopped it."""
        if not dig(pod, "metadata", "deletionGracePeriodSeconds") or uid_of(pod) in self._lingering or lingers(pod):
            return False
        is_victim = condition(pod, "DisruptionTarget").get("reason") == "PreemptionByScheduler"
        return not (is_victim and self._victims_linger)
