"""A prediction in which every admission check passes, though its controller is not modelled."""

from dataclasses import dataclass, replace

from placecheck.kube.objects import Api, Obj, dig, holds, key_of, merged, timestamp
from placecheck.model.steps import Action, Apply, OwnAction, Plan, objects_in
from placecheck.systems.kueue.excuses import holds_quota

_ACTIVE = {"type": "Active", "status": "True", "reason": "Active", "message": ""}


@dataclass(frozen=True)
class PassChecks(OwnAction):
    """Answer Ready wherever a workload that holds quota waits for a check."""

    def perform(self, api: Api) -> None:
        answer = {"state": "Ready", "lastTransitionTime": timestamp(api.now()), "message": ""}
        for obj in list(filter(holds_quota, api.objects().of("Workload"))):
            checks = dig(obj, "status", "admissionChecks", default=[])
            answered = [each | answer if each["state"] == "Pending" else each for each in checks]
            if answered != checks:
                api.patch_status(key_of(obj), {"admissionChecks": answered})


def _activated(obj: Obj) -> Obj:
    if obj["kind"] != "AdmissionCheck" or holds(obj, "Active"):
        return obj
    return merged(obj, {"status": {"conditions": [_ACTIVE | {"lastTransitionTime": timestamp(0)}]}})


def _with_active_checks(action: Action) -> Action:
    return Apply(tuple(map(_activated, action.objects))) if isinstance(action, Apply) else action


def passing_checks(plan: Plan) -> Plan:
    """The plan with every AdmissionCheck active, and answered before the next step begins."""
    if not any(obj["kind"] == "AdmissionCheck" for obj in objects_in(plan.steps, Apply)):
        return plan
    answer = PassChecks()
    steps = [replace(step, actions=(*map(_with_active_checks, step.actions), answer)) for step in plan.steps]
    return replace(plan, steps=steps, answers_checks=answer)
