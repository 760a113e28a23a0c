"""A stand-in for the kubelets of nodes that have no machine."""

from placecheck.jobs.family import uid_of
from placecheck.kube.objects import Api, Obj, condition, dig, key_of
from placecheck.kube.pods import has_ended, is_terminating, node_of


def kill(api: Api, pod: Obj) -> None:
    """A finalizer may keep the pod. Its kubelet would then report that it has stopped."""
    api.delete(key_of(pod))
    kept = api.objects().get(key_of(pod))
    if node_of(pod) and not has_ended(pod) and kept and is_terminating(kept):
        api.patch_status(key_of(pod), {"phase": "Failed"})


class Kubelets:
    def __init__(self, api: Api, *, victims_linger: bool) -> None:
        """With `victims_linger`, a pod that a scheduler has preempted stays Terminating until a step kills it.

        That is for a system that is itself a kube-scheduler: such a pod is its only record of the eviction.
        """
        self._api, self._victims_linger = api, victims_linger
        # The UIDs of the pods that a step has left Terminating.
        self._lingering: set[str] = set()

    def linger(self, pod: Obj) -> None:
        """Delete a pod, and leave it Terminating."""
        self._lingering.add(uid_of(pod))
        self._api.delete(key_of(pod), linger=True)

    def act(self) -> bool:
        """Stop the pods that others have deleted. False if there was nothing to do."""
        stopping = [pod for pod in self._api.objects().of("Pod") if self._is_to_stop(pod)]
        for pod in stopping:
            kill(self._api, pod)
        return bool(stopping)

    def _is_to_stop(self, pod: Obj) -> bool:
        """A pod that a controller deletes has a grace period, and stays until its kubelet has stopped it."""
        if not dig(pod, "metadata", "deletionGracePeriodSeconds") or uid_of(pod) in self._lingering:
            return False
        is_victim = condition(pod, "DisruptionTarget").get("reason") == "PreemptionByScheduler"
        return not (is_victim and self._victims_linger)
