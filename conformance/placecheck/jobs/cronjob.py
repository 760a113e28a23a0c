"""The CronJob. No scheduler sees it, so one of its runs is read in its place: a Job of the same name."""

from collections.abc import Container

from placecheck.jobs.queued import is_queued
from placecheck.kube import shapes
from placecheck.kube.objects import Obj, dig


def one_run(cron_job: Obj, earlier: Container[object], job_spec: shapes.Shape) -> Obj | None:
    """None if its Jobs go to no queue, and in a dump, where those that it has made speak for it."""
    template = dig(cron_job, "spec", "jobTemplate")
    namespace = dig(cron_job, "metadata", "namespace")
    if dig(cron_job, "metadata", "uid") or not is_queued([template], namespace, earlier):
        return None
    shapes.check(cron_job, {"spec!": {"jobTemplate!": {"metadata": shapes.METADATA, "spec!": job_spec}}}, spelling=True)
    marks = {name: value for name, value in template.get("metadata", {}).items() if name in ("labels", "annotations")}
    own = cron_job.get("metadata", {})
    identity = {name: own[name] for name in ("name", "generateName", "namespace") if name in own}
    return {"apiVersion": cron_job["apiVersion"], "kind": "Job", "metadata": identity | marks, "spec": template["spec"]}
