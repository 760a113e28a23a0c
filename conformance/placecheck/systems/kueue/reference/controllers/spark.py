"""What Kueue refuses of a SparkApplication, and what of one the reference does not model.

Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/tasks/run/kubeflow/sparkapplications.md
"""

from collections.abc import Iterator

from placecheck.jobs.sparkapplication import SPARK_GATE
from placecheck.kube.objects import Obj, dig, key_of
from placecheck.model.steps import Settings
from placecheck.systems.kueue.gates import is_on


def objections(job: Obj) -> Iterator[str]:
    if job["spec"].get("mode") != "cluster":
        yield "a SparkApplication needs mode: cluster"
    if dig(job, "spec", "dynamicAllocation", "enabled"):
        yield "a SparkApplication cannot have dynamicAllocation"


def unmodelled_in(job: Obj, settings: Settings) -> Iterator[str]:
    key, spec = key_of(job), job["spec"]
    if not is_on(settings, SPARK_GATE):
        yield f"{key}, which Kueue manages only with the feature gate {SPARK_GATE}=true"
    if "mode" not in spec:
        yield f"{key} without spec.mode, which Kueue refuses unless Spark's own webhook has set it first"
    if spec.get("nodeSelector"):
        yield f"spec.nodeSelector of {key}, which Kueue sees only after admission; give it to its driver and executor"
