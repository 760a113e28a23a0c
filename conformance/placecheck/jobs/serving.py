"""What a Deployment and a StatefulSet have in common: pods of one template, which never end and cannot be suspended."""

import hashlib
import json
from collections.abc import Sequence

from placecheck.errors import UnsupportedError
from placecheck.jobs.base import JobKind, Role
from placecheck.jobs.section import MAX_MEMBERS, JobSection
from placecheck.jobs.templates import Scope
from placecheck.kube import shapes
from placecheck.kube.objects import Obj, annotations_of, dig, key_of, merged
from placecheck.kube.pods import is_live, is_ready

SERVING_KINDS = ("Deployment", "StatefulSet")
# So many of the first pods come one after another. The rest come at once, so that a large job does not take for ever.
IN_TURN = 32
# The stand-in's own, on a pod: a digest of the template from which it was made.
_REVISION = "placecheck.test/revision"


def replica_count(value: int) -> None:
    shapes.count(value)
    if value > MAX_MEMBERS:
        raise ValueError(f"more than the limit of {MAX_MEMBERS:,} replicas")


SHAPE: shapes.Shape = {
    "spec!": {"replicas": replica_count, "selector": shapes.LABEL_SELECTOR, "template!": shapes.POD_TEMPLATE},
    "status": {"replicas": int, "readyReplicas": int},
}


def replicas_of(job: Obj) -> int:
    return int(dig(job, "spec", "replicas", default=1))


def stamped_template(job: Obj, existing: Sequence[Obj]) -> Obj:
    """The template for its pods. Raises UnsupportedError if some of those that exist were made from another."""
    template = job["spec"]["template"]
    revision = hashlib.sha256(json.dumps(template, sort_keys=True).encode()).hexdigest()[:10]
    if any(annotations_of(pod).get(_REVISION, revision) != revision for pod in existing):
        raise UnsupportedError(f"the template of {key_of(job)} has changed, and its stand-in has no rolling update")
    return merged(template, {"metadata": {"annotations": {_REVISION: revision}}})


class ServingKind(JobKind):
    finishes = False
    is_gated = True
    is_built_in = True
    unsupported_operator = "unlike the stand-in it cannot be told when to make which pod; use the local target"

    def progress(self, job: Obj, roles: Sequence[Role], pods: Sequence[Obj]) -> Obj:
        return {"replicas": len(pods) or None, "readyReplicas": sum(map(is_ready, filter(is_live, pods))) or None}

    def is_active(self, job: Obj) -> bool:
        return bool(dig(job, "status", "replicas"))

    def pods_before_admission(self, job: Obj) -> int:
        return replicas_of(job)

    def resized(self, job: Obj, count: int) -> Obj:
        return {"spec": {"replicas": count}}


def serving_spec(section: JobSection, replicas: int, scope: Scope) -> Obj:
    labels = {"placecheck.test/app": section.name}
    template = merged(section.render(scope), {"metadata": {"labels": labels}, "spec": {"restartPolicy": "Always"}})
    return {"replicas": replicas, "selector": {"matchLabels": labels}, "template": template}
