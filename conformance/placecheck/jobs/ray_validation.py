"""What KubeRay v1.6 refuses to run, although its CRDs and Kueue's webhooks accept it. Each check yields its objections.

It also has rules about environment variables, authentication and deletion strategies, which are not followed here.

Source: https://github.com/ray-project/kuberay/blob/v1.6.2/ray-operator/controllers/ray/utils/validation.go
"""

import re
from collections.abc import Iterator, Sequence

from placecheck.kube.objects import Obj, annotations_of, dig, key_of

FAULT_TOLERANCE = "ray.io/ft-enabled"
# The names of a cluster's Services start with its own, and that of a job's or a service's cluster has 6 letters more.
_LONGEST_NAME = {"RayCluster": 53, "RayJob": 47, "RayService": 47}
_SERVICE_NAME = re.compile(r"[a-z]([-a-z0-9]*[a-z0-9])?")
_LEAST_OF_A_JOB = {
    "ttlSecondsAfterFinished": 0,
    "backoffLimit": 0,
    "activeDeadlineSeconds": 1,
    "preRunningDeadlineSeconds": 1,
}
JOB_NUMBERS = tuple(_LEAST_OF_A_JOB)


def _restarts(group: Obj) -> bool:
    return dig(group, "template", "spec", "restartPolicy") not in (None, "", "Never")


def to_name(job: Obj) -> Iterator[str]:
    name, longest = key_of(job).name, _LONGEST_NAME[job["kind"]]
    if len(name) > longest:
        yield f"its name has more than {longest} characters"
    if not _SERVICE_NAME.fullmatch(name):
        yield "its name must start with a letter, and have no dot"


def to_cluster(job: Obj, cluster: Obj, groups: Sequence[Obj]) -> Iterator[str]:
    """`groups` are the worker groups of the job's `cluster`, with their defaults."""
    autoscales = cluster.get("enableInTreeAutoscaling")
    for group in groups:
        if group["minReplicas"] > group["maxReplicas"]:
            yield f"group {group['groupName']} has minReplicas above maxReplicas"
        if autoscales and group.get("suspend"):
            yield f"group {group['groupName']} is suspended under the autoscaler"
    is_second_version = dig(cluster, "autoscalerOptions", "version") == "v2"
    if autoscales and is_second_version and any(map(_restarts, (cluster["headGroupSpec"], *groups))):
        yield "autoscaler v2 needs the restartPolicy Never"
    if annotations_of(job).get(FAULT_TOLERANCE) and "gcsFaultToleranceOptions" in cluster:
        yield f"it has both gcsFaultToleranceOptions and the annotation {FAULT_TOLERANCE}"


def to_job(spec: Obj) -> Iterator[str]:
    """Of the spec of a RayJob."""
    yield from (f"{name} is below {least}" for name, least in _LEAST_OF_A_JOB.items() if spec.get(name, least) < least)
    mode = spec.get("submissionMode")
    if mode == "InteractiveMode" and spec.get("backoffLimit"):
        yield "InteractiveMode takes no backoffLimit"
    if mode == "SidecarMode":
        yield from (
            f"SidecarMode takes no {name}" for name in ("submitterPodTemplate", "submitterConfig") if name in spec
        )
        if _restarts(dig(spec, "rayClusterSpec", "headGroupSpec", default={})):
            yield "SidecarMode needs a head with the restartPolicy Never"
