"""Kinds that no scheduler sees. What one of them makes is read in its place, under its name."""

from collections.abc import Container

from placecheck.jobs.queued import is_queued
from placecheck.kube import shapes
from placecheck.kube.objects import Obj, dig


def _made(maker: Obj, earlier: Container[object], field: str, spec: shapes.Shape) -> Obj | None:
    """The metadata and spec of what is made from the template in this field of the maker's spec.

    None if that goes to no queue, and in a dump, where what has been made speaks for its maker.
    """
    template, own = dig(maker, "spec", field), maker.get("metadata", {})
    if own.get("uid") or not is_queued([template], own.get("namespace"), earlier):
        return None
    shapes.check(maker, {"spec!": {f"{field}!": {"metadata": shapes.METADATA, "spec!": spec}}}, spelling=True)
    marks = {name: value for name, value in template.get("metadata", {}).items() if name in ("labels", "annotations")}
    identity = {name: own[name] for name in ("name", "generateName", "namespace") if name in own}
    return {"metadata": identity | marks, "spec": template["spec"]}


def job_of_cron_job(cron_job: Obj, earlier: Container[object], job_spec: shapes.Shape) -> Obj | None:
    """One run, whatever its schedule."""
    made = _made(cron_job, earlier, "jobTemplate", job_spec)
    return made and {"apiVersion": "batch/v1", "kind": "Job", **made}


def pod_of_sandbox(sandbox: Obj, earlier: Container[object]) -> Obj | None:
    """Source: https://github.com/kubernetes-sigs/agent-sandbox"""
    made = _made(sandbox, earlier, "podTemplate", shapes.POD_TEMPLATE["spec!"])
    return made and {"apiVersion": "v1", "kind": "Pod", **made}
