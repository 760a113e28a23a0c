"""The AppWrapper: any objects, which are created together once it is admitted, and whose pods are one gang."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, ClassVar

from pydantic import Field

from placecheck.jobs.base import MULTIKUEUE, JobKind, Role
from placecheck.jobs.job import job_spec
from placecheck.jobs.section import JobSection, Outline, Sized
from placecheck.jobs.templates import Scope
from placecheck.jobs.wrapped import check_components, roles_in
from placecheck.kube import shapes
from placecheck.kube.objects import Obj, Objects, created_at, dig, holds, key_of, merged, new_condition
from placecheck.kube.pods import has_ended
from placecheck.model.fields import Count, Name

# The stand-in's own. A real operator leaves the pods to the controllers of what it has created.
_POD_SET = "placecheck.test/pod-set"
# All that Kueue is told of a wrapped pod. So it misses sidecars, ports, claims, runtime classes and a pod's resources.
# Source: `GetPodTemplateSpec`, https://github.com/project-codeflare/appwrapper/blob/v1.2.2/pkg/utils/utils.go
_TOLD = (
    *("nodeSelector", "nodeName", "affinity", "tolerations", "topologySpreadConstraints", "schedulerName"),
    *("priorityClassName", "preemptionPolicy", "overhead", "restartPolicy"),
)


def _as_told(template: Obj) -> Obj:
    def container(whole: Obj) -> Obj:
        resources = {part: dig(whole, "resources", part) for part in ("requests", "limits")}
        return merged({}, {"name": whole.get("name"), "image": whole.get("image"), "resources": resources})

    spec = template["spec"]
    told = {name: spec[name] for name in _TOLD if name in spec}
    containers = {name: list(map(container, spec[name])) for name in ("containers", "initContainers") if name in spec}
    return {"metadata": template.get("metadata", {}), "spec": told | containers}


def _with_info(template: Obj, info: Obj) -> Obj:
    """The template, with what Kueue has written down for it at admission."""
    metadata = {part: info.get(part) or {} for part in ("labels", "annotations")}
    lists = {
        name: [*template["spec"].get(name, ()), *info[name]]
        for name in ("tolerations", "schedulingGates")
        if info.get(name)
    }
    return merged(template, {"metadata": metadata, "spec": {"nodeSelector": info.get("nodeSelector") or {}, **lists}})


def _status(job: Obj, phase: str, wanted: Mapping[str, bool]) -> Obj:
    """Nothing reads the time of its conditions, so they all have that of the job."""
    held = {each["type"]: each["status"] == "True" for each in dig(job, "status", "conditions", default=())}
    conditions = [new_condition(name, status, created_at(job), phase) for name, status in {**held, **wanted}.items()]
    return {"phase": phase, "conditions": conditions}


def _deployed(deployed: bool) -> dict[str, bool]:
    return dict.fromkeys(("QuotaReserved", "ResourcesDeployed"), deployed)


class AppWrapperKind(JobKind):
    schema = shapes.Schema(
        "AppWrapper",
        ("workload.codeflare.dev/v1beta2",),
        "appwrappers",
        True,
        {
            "spec!": {"components!": check_components, "suspend": bool},
            "status": {"phase": str, "conditions": shapes.CONDITIONS},
        },
    )
    suspend_path = ("spec", "suspend")
    resumes_afresh = True
    managers = ("workload.codeflare.dev/appwrapper-controller", MULTIKUEUE)
    trial: ClassVar[Obj] = {"appwrapper": "trial-wrapper"}
    unsupported_operator = "placecheck cannot tell when the objects that it creates are at rest"

    def _wrapped(self, job: Obj) -> list[tuple[Role, Obj]]:
        """Each pod set, named by its position, and what Kueue has written down for it."""
        found: list[tuple[Role, Obj]] = []
        for component in job["spec"]["components"]:
            for position, role in enumerate(roles_in(component)):
                number = str(len(found))
                named = replace(role, name=f"{key_of(job).name}-{number}", labels={_POD_SET: number})
                found.append((named, dig(component, "podSetInfos", position, default={})))
        return found

    def roles(self, job: Obj, objects: Objects) -> list[Role]:
        return [replace(role, template=_as_told(role.template)) for role, _ in self._wrapped(job)]

    def operated_roles(self, job: Obj, objects: Objects) -> list[Role]:
        return [replace(role, template=_with_info(role.template, info)) for role, info in self._wrapped(job)]

    def progress(self, job: Obj, roles: Sequence[Role], pods: Sequence[Obj]) -> Obj:
        deployed = not all(map(has_ended, pods))
        return _status(job, "Running" if deployed else "Suspended", _deployed(deployed))

    def readiness(self, job: Obj, roles: Sequence[Role], pods: Sequence[Obj], now: float, *, ready: bool) -> Obj:
        status = self.progress(job, roles, pods)
        return _status(job | {"status": status}, status["phase"], {"PodsReady": ready})

    def is_active(self, job: Obj) -> bool:
        return holds(job, "QuotaReserved")

    def has_finished(self, job: Obj) -> bool:
        return bool(dig(job, "status", "phase") == "Succeeded") or self.has_failed(job)

    def has_failed(self, job: Obj) -> bool:
        return bool(dig(job, "status", "phase") == "Failed") and not holds(job, "ResourcesDeployed")

    def success(self, job: Obj, now: float) -> Obj:
        return _status(job, "Succeeded", {"QuotaReserved": False})

    def failure(self, job: Obj, now: float) -> Obj:
        return _status(job, "Failed", _deployed(False))

    def shrunk(self, job: Obj, role: str, had: int, count: int) -> Obj:
        """Where the size of a wrapped object is written is not known in general, so none is proposed."""
        return {}


class AppWrapper(JobSection):
    kind = AppWrapperKind()
    outline = Outline()
    name: Name = Field(
        alias="appwrapper", description="The name of an AppWrapper of Jobs. Its pod sets are <name>-0 and so on."
    )
    pods: Count = Field(1, description="How many pods, if it wraps one Job.")
    components: Annotated[list[Sized], Field(min_length=1)] | None = Field(None, description="Several Jobs.")

    def objects(self, scope: Scope) -> list[Obj]:
        components = []
        for number, own in enumerate(self.components or [Sized(pods=self.pods)]):
            spec = job_spec(own.pods, self.but(own).render(scope))
            job = {"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": f"{self.name}-{number}"}, "spec": spec}
            components.append({"template": job})
        return [self._object({"components": components})]
