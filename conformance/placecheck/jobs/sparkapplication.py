"""The SparkApplication: a driver and its first executors, whose pods have no ranks.

Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/jobs/sparkapplication/sparkapplication_podset.go
"""

import re
from collections.abc import Sequence
from typing import Any, ClassVar

from pydantic import Field

from placecheck.errors import FieldError, described
from placecheck.jobs.base import JobKind, Role, tally
from placecheck.jobs.section import JobSection, Outline
from placecheck.jobs.templates import Scope, Template
from placecheck.kube import shapes
from placecheck.kube.objects import Obj, Objects, annotations_of, dig, key_of, labels_of, merged
from placecheck.kube.pods import has_ended
from placecheck.kube.quantity import exact
from placecheck.model.fields import Count, Name

# Without this gate, Kueue refuses to start with the integration.
SPARK_GATE = "SparkApplicationIntegration"
_ROLE = "spark-role"
_AS_IN_A_POD = ("initContainers", "priorityClassName", "nodeSelector", "affinity", "tolerations")


def _in_bytes(memory: str | None) -> str | None:
    """In Java, 512m and 512mb are mebibytes."""
    found = re.fullmatch(r"(.*)([kmgtp])b?", memory or "")
    return f"{found[1]}{found[2].upper()}i" if found else memory


def _memory(value: Any) -> None:
    shapes.check(value, str)
    # Kueue finds such a unit whatever its case, and then fails to take it off.
    if re.search(r"[kmgtp]b?$", value, re.IGNORECASE) and _in_bytes(value) == value:
        raise ValueError(f"Kueue cannot read {described(value)}; write its unit in small letters")
    shapes.quantity(_in_bytes(value))


_PART = {
    **{name: shapes.POD_SPEC[name] for name in _AS_IN_A_POD},
    **dict.fromkeys(("coreRequest", "coreLimit"), shapes.quantity),
    **dict.fromkeys(("memory", "memoryLimit"), _memory),
    **dict.fromkeys(("labels", "annotations"), shapes.TEXTS),
    "sidecars": shapes.POD_SPEC["containers"],
    "gpu": {"name!": str, "quantity!": int},
    "template": {"metadata": shapes.METADATA, "spec": shapes.POD_SPEC},
    "instances": shapes.count,
}
_SPEC = {
    "nodeSelector": shapes.TEXTS,
    "driver!": _PART,
    "executor!": _PART,
    "mode": str,
    "dynamicAllocation": {"enabled": bool},
    "suspend": bool,
}


def _role(name: str, count: int, part: Obj) -> Role:
    """As Kueue sees its pods: without `cores`, the overhead of memory, and the spec of its `template`."""
    gpu = part.get("gpu", {})
    requests = {"cpu": part.get("coreRequest"), "memory": _in_bytes(part.get("memory"))}
    limits = {"cpu": part.get("coreLimit"), "memory": _in_bytes(part.get("memoryLimit"))}
    limits |= {gpu["name"]: str(gpu["quantity"])} if gpu.get("name") and gpu["quantity"] > 0 else {}
    main = {"name": name, "image": "spark", "resources": merged({}, {"requests": requests, "limits": limits})}
    spec = {field: part[field] for field in _AS_IN_A_POD if field in part}
    spec |= {"restartPolicy": "Never", "containers": [main, *part.get("sidecars", ())]}
    # Kueue puts its gates there.
    spec |= merged({}, {"schedulingGates": dig(part, "template", "spec", "schedulingGates")})
    metadata = {
        "labels": {**labels_of(part.get("template", {})), **part.get("labels", {})},
        "annotations": {**annotations_of(part.get("template", {})), **part.get("annotations", {})},
    }
    return Role(name, count, {"metadata": metadata, "spec": spec}, {_ROLE: name})


def _in_state(state: str) -> Obj:
    return {"applicationState": {"state": state}, "driverInfo": {}}


def _state_of(job: Obj) -> str:
    return str(dig(job, "status", "applicationState", "state", default=""))


class SparkApplicationKind(JobKind):
    schema = shapes.Schema(
        "SparkApplication", ("sparkoperator.k8s.io/v1beta2",), "sparkapplications", True, {"spec!": _SPEC}
    )
    suspend_path = ("spec", "suspend")
    resumes_afresh = True
    trial: ClassVar[Obj] = {"spark": "trial-spark"}
    unsupported_operator = "its executors are made by a driver that really runs"

    def roles(self, job: Obj, objects: Objects) -> list[Role]:
        driver, executor = job["spec"]["driver"], job["spec"]["executor"]
        return [_role("driver", 1, driver), _role("executor", executor.get("instances", 0), executor)]

    def progress(self, job: Obj, roles: Sequence[Role], pods: Sequence[Obj]) -> Obj:
        return _in_state("SUSPENDED" if all(map(has_ended, pods)) else "RUNNING")

    def readiness(self, job: Obj, roles: Sequence[Role], pods: Sequence[Obj], now: float, *, ready: bool) -> Obj:
        executors = {key_of(pod).name: "RUNNING" for pod in tally(roles[1], roles, pods)[0]}
        return {"executorState": executors if ready else None}

    def is_active(self, job: Obj) -> bool:
        return _state_of(job) == "RUNNING"

    def has_finished(self, job: Obj) -> bool:
        return _state_of(job) == "COMPLETED" or self.has_failed(job)

    def has_failed(self, job: Obj) -> bool:
        return _state_of(job) in ("FAILED", "SUBMISSION_FAILED")

    def decides(self, pod: Obj) -> bool:
        return labels_of(pod).get(_ROLE) == "driver"

    def success(self, job: Obj, now: float) -> Obj:
        return _in_state("COMPLETED")

    def failure(self, job: Obj, now: float) -> Obj:
        return _in_state("FAILED")

    def resized(self, job: Obj, count: int) -> Obj:
        return {"spec": {"executor": {"instances": count}}}


def _part(template: Template, scope: Scope) -> Obj:
    """A driver or executor has fields of its own for what a pod's template says."""
    rendered, others = template.render(scope), dict(template.resources)
    cpu, memory = others.pop("cpu", None), others.pop("memory", None)
    if len(others) > 1 or template.host_port or (template.spec or {}).keys() - _AS_IN_A_POD:
        fields = ", ".join(_AS_IN_A_POD)
        raise FieldError((), f"Spark's pods can state only cpu, memory, one kind of device, and under `spec` {fields}")
    own = {
        "coreRequest": cpu,
        "memory": memory and str(round(exact(memory))),
        "gpu": next(({"name": name, "quantity": round(exact(count))} for name, count in others.items()), None),
        "annotations": rendered["metadata"]["annotations"],
    }
    return merged({name: rendered["spec"][name] for name in _AS_IN_A_POD if name in rendered["spec"]}, own)


class SparkApplication(JobSection):
    kind = SparkApplicationKind()
    outline = Outline(size="executors", leader="driver")
    name: Name = Field(
        alias="spark", description="The name of a SparkApplication, whose pod sets are driver and executor."
    )
    executors: Count = Field(1, description="How many executors.")
    driver: Template | None = Field(None, description="The driver's own template fields.")

    def objects(self, scope: Scope) -> list[Obj]:
        program = {"type": "Scala", "mode": "cluster", "sparkVersion": "4.0.0", "mainApplicationFile": "local:///job"}
        driver = _part(self.but(self.driver, leads=True, works=False), scope)
        return [
            self._object(program | {"driver": driver, "executor": _part(self, scope) | {"instances": self.executors}})
        ]
