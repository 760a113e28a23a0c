"""A workload that has lost its right to run is evicted, and then gives its quota back.

Kueue documents that for one that is deactivated, is in a drained queue, or is turned back by an admission check:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/workload.md#active
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/cluster_queue.md#stoppolicy
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/admission_check/_index.md#admitting-workload-with-admissionchecks

An evicted workload may keep its quota while it has pods, and a bare one until whoever runs it gives that back. A
timeout for pods to turn ready counts if the configuration states it, and the run's waits or the Workloads' own
timestamps prove that it has run out. In a dump it is a note.
"""

from collections.abc import Iterator

from placecheck.jobs import KINDS
from placecheck.kube.objects import Obj, Objects, dig, holds, seconds_of
from placecheck.model.findings import Finding, Rule, Transition
from placecheck.model.observation import Gang
from placecheck.model.steps import Wait
from placecheck.systems.kueue.catalog import Catalog
from placecheck.systems.kueue.excuses import quota_holders
from placecheck.systems.kueue.timeouts import deadline_of
from placecheck.systems.kueue.workloads import gang_behind, read_workload


def _ground(obj: Obj, queue: str, catalog: Catalog) -> str | None:
    """Why the Workload has to be evicted, if it has to."""
    workload = read_workload(obj)
    if not workload.active:
        return "it is deactivated"
    if queue in catalog.queues and catalog.queues[queue].spec.get("stopPolicy") == "HoldAndDrain":
        return f"ClusterQueue {queue} is being drained"
    if catalog.stop_policy(workload.key.namespace, workload.local_queue) == "HoldAndDrain":
        return f"LocalQueue {workload.local_queue} is being drained"
    checks = dig(obj, "status", "admissionChecks", default=())
    refusals = (each for each in checks if each["state"] in ("Retry", "Rejected"))
    return next((f"admission check {each['name']} says {each['state']}" for each in refusals), None)


def _latest_stamp(objects: Objects) -> float:
    conditions = (each for obj in objects.of("Workload") for each in dig(obj, "status", "conditions", default=()))
    return max((seconds_of(each.get("lastTransitionTime")) for each in conditions), default=0)


def _timeout(obj: Obj, transition: Transition) -> str | None:
    """That its pods have had their time, if they have. An observation has no clock, so this takes the least time."""
    deadline = deadline_of(obj, transition.terms.settings)
    if deadline is None:
        return None
    actions = transition.step.actions if transition.step else ()
    waited = sum(action.seconds for action in actions if isinstance(action, Wait))
    now = max(_latest_stamp(transition.before.objects) + waited, _latest_stamp(transition.after.objects))
    return "its pods have not turned ready in time" if now > deadline else None


def _left_undone(gang: Gang, objects: Objects) -> str | None:
    """What Kueue has yet to do for a gang that it has evicted, and that still holds quota."""
    job, kind = objects.get(gang.job), KINDS.get(gang.job.kind)
    if job is None or kind is None or not kind.suspend_path:
        return None
    if kind.is_running(job):
        return "its job is not suspended"
    has_pods = kind.is_active(job) or any(not pod.ended for each in gang.pod_sets for pod in each.pods)
    return None if has_pods else "it keeps its quota although its pods have gone"


def judge(transition: Transition) -> Iterator[Finding]:
    after, weight = transition.after, transition.weight_at_rest
    catalog = Catalog(after.objects)
    for obj, queue in quota_holders(after.objects):
        gang = after.gangs.get(gang_behind(obj))
        if gang is None:
            continue
        if holds(obj, "Evicted"):
            if undone := _left_undone(gang, after.objects):
                yield Finding(f"it was evicted, but {undone}", gang.key, None, "pending", "holding quota", weight)
        elif ground := _ground(obj, queue, catalog) or _timeout(obj, transition):
            yield Finding(f"it is not evicted although {ground}", gang.key, None, "evicted", gang.state.value, weight)


RULE = Rule("eviction-due", judge, assumes_defaults=True)
