"""Kinds that hold the whole template of the one thing that they make."""

from placecheck.errors import shown
from placecheck.jobs.makers.common import goes_to_a_queue, identity_of, marks_of, name_of
from placecheck.kube import shapes
from placecheck.kube.making import Made, Surroundings
from placecheck.kube.objects import Obj, dig


def _made(maker: Obj, around: Surroundings, field: str, kind: Obj, spec: shapes.Shape) -> Made | None:
    template = dig(maker, "spec", field)
    if not goes_to_a_queue(maker, template, around):
        return None
    shapes.check(maker, {"spec!": {f"{field}!": {"metadata": shapes.METADATA, "spec!": spec}}}, spelling=True)
    metadata = identity_of(maker) | marks_of(template.get("metadata"))
    return Made([{**kind, "metadata": metadata, "spec": template["spec"]}])


def job_of_cron_job(cron_job: Obj, around: Surroundings, job_spec: shapes.Shape) -> Made | None:
    """One run, whatever its schedule."""
    return _made(cron_job, around, "jobTemplate", {"apiVersion": "batch/v1", "kind": "Job"}, job_spec)


def pod_of_sandbox(sandbox: Obj, around: Surroundings) -> Made | None:
    """Source: https://github.com/kubernetes-sigs/agent-sandbox"""
    if dig(sandbox, "spec", "replicas") == 0:
        return Made([], f"Sandbox {shown(name_of(sandbox))} has no replica, and makes no pod")
    return _made(sandbox, around, "podTemplate", {"apiVersion": "v1", "kind": "Pod"}, shapes.POD_TEMPLATE["spec!"])
