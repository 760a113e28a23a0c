"""`waitForPodsReady`: evicting a workload whose pods do not turn ready, or do not recover, in time.

Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/tasks/manage/setup_wait_for_pods_ready.md
"""

from collections.abc import Sequence

from placecheck.errors import UnsupportedError
from placecheck.kube.durations import duration
from placecheck.kube.objects import Obj, dig
from placecheck.systems.kueue.reference.controllers.pods import are_ready
from placecheck.systems.kueue.reference.scheduler.entry import Entry
from placecheck.systems.kueue.reference.state import State
from placecheck.systems.kueue.settings import pods_ready


def follow_pods(state: State, entry: Entry, pods: Sequence[Obj]) -> None:
    """Note that the pods of an admitted workload have all turned ready, or are no longer so."""
    if are_ready(entry, pods):
        entry.has_been_ready, entry.unready_since = True, None
    elif entry.has_been_ready and entry.unready_since is None:
        entry.unready_since = state.api.now()


def evict_if_overdue(state: State, entry: Entry) -> None:
    """It then backs off for twice as long as before, or is deactivated once it has done that too often.

    Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/workload.md#exponential-backoff-requeueing
    """
    config = pods_ready(state.settings)
    if config is None or state.on("DisableWaitForPodsReady") or entry.evicting:
        return
    deadline = _deadline(state, entry, config)
    if deadline is None or state.api.now() < deadline:
        return
    limit = dig(config, "requeuingStrategy", "backoffLimitCount")
    if limit is not None and entry.backoffs >= limit:
        why = "its pods were not ready in time, and its retries have run out"
        state.deactivate(entry, "RequeuingLimitExceeded", why)
        return
    backoff = dig(config, "requeuingStrategy", "backoffBaseSeconds", default=60) * 2**entry.backoffs
    entry.not_before, entry.queued_at = deadline + backoff, state.moment
    entry.backoffs += 1
    state.evict(entry, "PodsReadyTimeout", "its pods were not ready in time")


def _deadline(state: State, entry: Entry, config: Obj) -> float | None:
    """The time to start counts from admission, and the time to recover from when a pod stopped being ready."""
    timeout = duration(config.get("timeout", "0")) or duration("30m")
    is_bare = entry.job.kind == "Workload"
    if entry.admitted_at is None or (entry.has_been_ready and entry.unready_since is None):
        return None
    if entry.unready_since is None:
        return None if is_bare else entry.admitted_at + timeout
    recovery = duration(config.get("recoveryTimeout", "0"))
    if recovery and not is_bare:
        return entry.unready_since + recovery
    # Its default differs from release to release.
    if state.api.now() >= entry.unready_since + (recovery or timeout):
        raise UnsupportedError(
            "the reference does not model waitForPodsReady.recoveryTimeout by default or for a bare Workload, "
            f"and it may run out for {entry.job}"
        )
    return None
