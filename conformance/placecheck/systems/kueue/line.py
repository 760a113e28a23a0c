"""Workloads that wait outside of their queue's line, and queues that are being deleted.

No manifest can state either, as both stand in what the server writes. So each gets a stand-in that any Kueue treats
alike, with a note that says what it stands for.

Source: `IsAdmissible`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/workload/workload.go
"""

from placecheck.kube.objects import Obj, annotations_of, condition, dig, holds, merged
from placecheck.kube.pods import is_terminating
from placecheck.systems.kueue import names

# On a stand-in: why the object that it stands for is out of the running.
_NOTE = "placecheck.test/set-aside"
_BEING_DELETED = "is being deleted"
# With these reasons of `Requeued: False`, a Workload is back in line as soon as its spec and its queues allow.
_LIFTED_AT_ONCE = ("Deactivated", "ClusterQueueStopped", "LocalQueueStopped", "Inadmissible")


def admission_gates(obj: Obj) -> list[str]:
    """The controllers that have yet to let a job, or its Workload, into the queue."""
    text = annotations_of(obj).get(names.GATED_BY)
    return [name.strip() for name in text.split(",")] if text else []


def why_not_in_line(workload: Obj) -> str | None:
    """What keeps Kueue from trying a Workload without quota, however much room there is."""
    verdict, requeued = condition(workload, "QuotaReserved").get("reason"), condition(workload, "Requeued")
    if not workload["spec"].get("active", True):
        return annotations_of(workload).get(_NOTE, "it is deactivated")
    if verdict == "OnHold":
        return "it is on hold, as its job wants no pods"
    if holds(workload, "WaitingForReplacementPods"):
        return "it waits for somebody to replace its pods"
    if verdict == "AdmissionGated" and admission_gates(workload):
        return f"its admission is gated by {', '.join(admission_gates(workload))}"
    # Kueue takes the time off once it has come.
    if due := dig(workload, "status", "requeueState", "requeueAt"):
        return f"it is backing off until {due}"
    if requeued.get("status") == "False" and requeued.get("reason") not in _LIFTED_AT_ONCE:
        return "Kueue has not put it back in line since its eviction"
    return None


def set_aside(workload: Obj, why: str) -> Obj:
    """The stand-in for a Workload that is not in line is deactivated."""
    return merged(workload, {"metadata": {"annotations": {_NOTE: why}}, "spec": {"active": False}})


def is_being_deleted(queue: Obj) -> bool:
    """Of a ClusterQueue, or of its stand-in."""
    is_held = dig(queue, "spec", "stopPolicy", default="None") != "None"
    return is_terminating(queue) or (is_held and annotations_of(queue).get(_NOTE) == _BEING_DELETED)


def held_if_being_deleted(queue: Obj) -> Obj:
    """The stand-in for a ClusterQueue that is terminating is held: what runs stays, and no more comes."""
    if queue["kind"] != "ClusterQueue" or not is_terminating(queue):
        return queue
    policy = "HoldAndDrain" if dig(queue, "spec", "stopPolicy") == "HoldAndDrain" else "Hold"
    return merged(queue, {"metadata": {"annotations": {_NOTE: _BEING_DELETED}}, "spec": {"stopPolicy": policy}})
