"""When a workload's time for getting its pods ready, or for running at all, runs out.

Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/tasks/manage/setup_wait_for_pods_ready.md
"""

from placecheck.kube.durations import duration
from placecheck.kube.objects import Obj, condition, dig, holds, seconds_of
from placecheck.model.steps import Settings
from placecheck.systems.kueue.renamed import past_execution_time
from placecheck.systems.kueue.settings import pods_ready
from placecheck.systems.kueue.workloads import job_behind


def deadline_of(obj: Obj, settings: Settings) -> float | None:
    """For an admitted Workload whose pods are not ready, if the configuration states a timeout for its case."""
    ready = condition(obj, "PodsReady")
    # Kueue gives the condition to the Workload of every job. One without a job may never get it.
    is_unready = ready.get("status") == "False" or (not ready and job_behind(obj)[0].kind == "Workload")
    if settings.gates.get("DisableWaitForPodsReady") or not is_unready:
        return None
    if not holds(obj, "Admitted") or holds(obj, "Evicted") or holds(obj, "Finished"):
        return None
    is_recovering = ready.get("reason") == "WaitForRecovery"
    field, since = ("recoveryTimeout", ready) if is_recovering else ("timeout", condition(obj, "Admitted"))
    timeout = duration(dig(pods_ready(settings), field, default="0"))
    return seconds_of(since.get("lastTransitionTime")) + timeout if timeout else None


def end_of_execution(obj: Obj) -> float | None:
    """For an admitted Workload that has a maximum execution time. Its earlier admissions count."""
    limit: int | None = obj["spec"].get("maximumExecutionTimeSeconds")
    if limit is None or not holds(obj, "Admitted") or holds(obj, "Evicted") or holds(obj, "Finished"):
        return None
    return seconds_of(condition(obj, "Admitted").get("lastTransitionTime")) + limit - past_execution_time(obj)
