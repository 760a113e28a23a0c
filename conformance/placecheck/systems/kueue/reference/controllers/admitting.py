"""What Kueue's webhooks make of a new object."""

from placecheck.jobs import KINDS, job_of, podgroup
from placecheck.jobs.base import MissingReferenceError
from placecheck.kube.objects import Key, Obj, RefusedError, annotations_of, merged, owner_of
from placecheck.kube.pods import as_created, gates_of, node_of
from placecheck.systems.kueue import names
from placecheck.systems.kueue.reference import limits
from placecheck.systems.kueue.reference.controllers import (
    holding,
    intake,
    serving,
    webhook,
)
from placecheck.systems.kueue.reference.controllers.refusals import refuse_unmodelled, reject
from placecheck.systems.kueue.reference.controllers.role_hash import role_hash
from placecheck.systems.kueue.reference.state import State


def admitted(state: State, obj: Obj) -> Obj:
    """A job is checked and suspended, and a pod of one is gated."""
    kind = obj["kind"]
    refuse_unmodelled(list(limits.unmodelled_in(obj, state.settings, state.catalog)))
    if kind == "ClusterQueue":
        return merged(obj, {"metadata": {"finalizers": [holding.IN_USE]}})
    if kind == "Workload":
        reject(list(webhook.objections_to_workload(obj, state.settings)))
    elif kind in KINDS:
        try:
            roles = KINDS[kind].roles(obj, state.api.objects())
        except MissingReferenceError as error:
            raise RefusedError(str(error), by_webhook=True) from None
        reject(list(webhook.objections_to_job(obj, roles, state.settings)))
        refuse_unmodelled(list(webhook.unmodelled_templates(obj, roles, state.settings)))
        if kind == "Deployment":
            return serving.with_queued_pods(obj)
        return merged(obj, KINDS[kind].suspended(True)) if KINDS[kind].suspend_path else obj
    elif kind == "Pod" and (job := job_of(obj)) and job.kind != "Workload" and not node_of(obj):
        return _gated(state, obj, job)
    return obj


def _gated(state: State, pod: Obj, job: Key) -> Obj:
    """Kueue marks a job's templates when it starts it. Here each pod is held and marked, to the same end."""
    objects = state.api.objects()
    if job.kind in ("Pod", "Deployment"):
        if (owner := owner_of(pod)) and owner.kind in KINDS and objects.get(owner) is None:
            refuse_unmodelled([f"a pod whose owner, {owner}, does not exist"])
        reject(list(webhook.objections_to_job(pod, podgroup.group_roles([pod]), state.settings)))
        pod = {**pod, "spec": as_created(pod["spec"], objects, job.namespace)}
        if podgroup.group_name(pod) and podgroup.ROLE_HASH not in annotations_of(pod):
            priority = intake.priority_of(merged(pod, {"metadata": {"labels": None}}), (), objects) or 0
            pod = merged(pod, {"metadata": {"annotations": {podgroup.ROLE_HASH: role_hash(pod["spec"], priority)}}})
    gates = [{"name": name} for name in (*gates_of(pod), names.ADMISSION_GATE)]
    return merged(pod, {"spec": {"schedulingGates": gates}})
