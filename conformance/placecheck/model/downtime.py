"""What steps can do while the scheduler runs, and what while it is stopped."""

from collections.abc import Iterable

from placecheck.model import steps
from placecheck.model.faults import Fault, Lift


def _are_all(kinds: Iterable[str], *allowed: str) -> bool:
    return all(kind in allowed for kind in kinds)


def _passes_no_webhook(action: steps.Action) -> bool:
    """Webhooks see new pods and jobs, edits of those, and any write to the system's own objects."""
    match action:
        case steps.Apply(objects):
            return _are_all((obj["kind"] for obj in objects), "Node")
        case steps.Remove(keys, force=True):
            return _are_all((key.kind for key in keys), "Node")
        case steps.Remove(keys):
            return _are_all((key.kind for key in keys), "Node", "Pod")
        case steps.Kill(force=True) | steps.Delete(force=True) | steps.Delete(foreground=True):
            # To remove a finalizer is an edit.
            return False
        case steps.Finish(pods):
            return pods.job.kind != "Workload"
        case steps.Delete(job):
            # A pod group is deleted by way of its Workload.
            return job.kind not in ("Workload", "Pod")
    return isinstance(action, steps.Kill | steps.Drain | steps.SetReady | steps.StopPod | steps.Wait | Fault | Lift)


def obstacle_to(action: steps.Action, *, is_stopped: bool) -> str | None:
    """Why the action is impossible now, if it is."""
    if isinstance(action, steps.Start):
        return None if is_stopped else "the scheduler is running; `stop` it first, or `restart` it"
    if not is_stopped or _passes_no_webhook(action):
        return None
    if isinstance(action, steps.Stop):
        return "the scheduler is stopped already; `start` it"
    return (
        "the scheduler is stopped, and without its webhooks the API server takes no such write; "
        "until a `start`, steps may change nodes, end pods, finish or delete jobs, and wait, all without `force`"
    )
