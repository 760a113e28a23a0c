"""`waitForPodsReady`: evicting a workload whose pods do not turn ready, or do not recover, in time.

Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/tasks/manage/setup_wait_for_pods_ready.md
"""

from collections.abc import Sequence

from placecheck.jobs import KINDS
from placecheck.kube.durations import duration
from placecheck.kube.objects import Obj, condition, dig, seconds_of
from placecheck.systems.kueue.reference.controllers.pods import are_ready
from placecheck.systems.kueue.reference.scheduler.entry import Entry
from placecheck.systems.kueue.reference.state import State
from placecheck.systems.kueue.settings import blocks_admission, pods_ready


def follow_pods(state: State, entry: Entry, pods: Sequence[Obj]) -> None:
    """Note that the pods of an admitted workload have all turned ready, or are no longer so."""
    job = state.api.objects().get(entry.job) if entry.job.kind in KINDS else None
    stated = KINDS[entry.job.kind].says_ready(job) if job else None
    is_ready = are_ready(entry, pods) if stated is None else stated
    was_ready = entry.is_ready
    if entry.job.kind == "Workload":
        _follow_condition(state, entry)
    elif is_ready:
        entry.has_been_ready, entry.unready_since = True, None
    elif entry.has_been_ready and entry.unready_since is None:
        entry.unready_since = state.api.now()
    if entry.is_ready != was_ready and blocks_admission(state.settings):
        state.changed[entry] = None


def _follow_condition(state: State, entry: Entry) -> None:
    """Kueue does not look at the pods of a Workload without a job. It takes the word of whoever runs them."""
    ready = condition(state.api.objects().get(entry.key) or {}, "PodsReady")
    is_recovering = ready.get("reason") == "WaitForRecovery"
    entry.has_been_ready = is_recovering or ready.get("status") == "True"
    entry.unready_since = seconds_of(ready.get("lastTransitionTime")) if is_recovering else None


def deadline(state: State, entry: Entry) -> float | None:
    """The time to start counts from admission, and the time to recover from when a pod stopped being ready.

    Source: `admittedNotReadyWorkload`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/core/workload_controller.go
    """
    config = pods_ready(state.settings)
    if config is None or state.on("DisableWaitForPodsReady") or entry.evicting or entry.admitted_at is None:
        return None
    to_start = duration(config.get("timeout", "0")) or duration("30m")
    to_recover = duration(config["recoveryTimeout"]) if "recoveryTimeout" in config else to_start
    if not entry.has_been_ready:
        return entry.admitted_at + to_start
    return entry.unready_since + to_recover if entry.unready_since is not None and to_recover else None


def evict_if_overdue(state: State, entry: Entry) -> None:
    """It then backs off, or is deactivated once it has done that too often. By default it also loses its turn.

    Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/workload.md#exponential-backoff-requeueing
    """
    due, now = deadline(state, entry), state.api.now()
    if due is None or now < due:
        return
    strategy = dig(pods_ready(state.settings), "requeuingStrategy", default={})
    if "backoffLimitCount" in strategy and entry.backoffs >= strategy["backoffLimitCount"]:
        why = "its pods were not ready in time, and its retries have run out"
        state.deactivate(entry, "RequeuingLimitExceeded", why)
        return
    entry.not_before = now + _backoff(strategy, entry.backoffs)
    entry.backoffs += 1
    if strategy.get("timestamp") != "Creation":
        entry.sent_back_at = state.moment
    state.evict(entry, "PodsReadyTimeout", "its pods were not ready in time")


def _backoff(strategy: Obj, earlier: int) -> int:
    """In seconds, twice as long as the one before. The cap does not hold for the first, and a cap of 0 is none.

    Source: `WaitTime`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/util/wait/backoff.go
    """
    doubled: int = strategy.get("backoffBaseSeconds", 60) * 2**earlier
    cap: int = strategy.get("backoffMaxSeconds", 3600)
    return min(doubled, cap) if earlier and cap else doubled
