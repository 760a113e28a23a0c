"""What Kueue's webhooks do to a Deployment and to a StatefulSet, and what of those the reference does not model.

Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/tasks/run/deployment.md
Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/tasks/run/statefulset.md
"""

from collections.abc import Iterator, Sequence

from placecheck.jobs import podgroup
from placecheck.jobs.serving import replicas_of
from placecheck.kube.objects import Obj, Objects, dig, key_of, labels_of, merged
from placecheck.systems.kueue import names
from placecheck.systems.kueue.reference.scheduler.entry import Entry
from placecheck.systems.kueue.workloads import is_on_hold, job_behind


def with_queued_pods(deployment: Obj) -> Obj:
    """Its pods are the jobs, so they get its queue and its priority class."""
    labels = labels_of(deployment)
    if names.QUEUE_NAME not in labels:
        return deployment
    handed_down = {name: labels[name] for name in (names.QUEUE_NAME, names.PRIORITY_CLASS) if name in labels}
    return merged(deployment, {"spec": {"template": {"metadata": {"labels": handed_down}}}})


def objections_to_update(old: Obj, new: Obj, objects: Objects) -> Iterator[str]:
    """A StatefulSet can be scaled only to zero, and from there once its pods have gone and its Workload is on hold."""
    if names.QUEUE_NAME in labels_of(old) and names.QUEUE_NAME not in labels_of(new):
        yield f"the label {names.QUEUE_NAME} cannot be removed"
    before, after = replicas_of(old), replicas_of(new)
    if new["kind"] != "StatefulSet" or before == after or not after:
        return
    if before:
        yield "spec.replicas is immutable, except to and from zero"
    elif dig(new, "status", "replicas"):
        yield "spec.replicas: scaling down is still in progress"
    elif any(job_behind(obj)[0] == key_of(new) and not is_on_hold(obj) for obj in objects.of("Workload")):
        yield "spec.replicas: the Workload from before it was scaled down is not on hold"


def unmodelled_in(job: Obj) -> Iterator[str]:
    key, template = key_of(job), job["spec"]["template"]
    if podgroup.group_name(template):
        yield f"a {key.kind} whose template names a pod group ({key})"
    for path in (("template", "spec", "nodeName"), ("ordinals", "start"), ("paused",)):
        if dig(job, "spec", *path):
            yield f"spec.{'.'.join(path)} of {key}"


def unmodelled_in_edit(old: Obj, new: Obj, entries: Sequence[Entry]) -> Iterator[str]:
    key = key_of(new)
    if key.kind == "Deployment" and labels_of(old).get(names.QUEUE_NAME) != labels_of(new).get(names.QUEUE_NAME):
        yield f"changing the queue of {key}, which replaces its pods"
    sizes = {entry.workload.pod_sets[0].count for entry in entries}
    if key.kind == "StatefulSet" and replicas_of(new) and sizes - {replicas_of(new)}:
        yield f"scaling {key} from zero to another size than it had, which its Workload does not follow"
