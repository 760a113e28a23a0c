"""Kubeflow Trainer's TrainJob: a JobSet made from a runtime, the job's patches and its trainer settings."""

from collections.abc import Iterator
from typing import Any, ClassVar, Literal

from pydantic import Field

from placecheck.errors import FieldError, Location
from placecheck.jobs.base import MULTIKUEUE, MissingReferenceError, Program, Role
from placecheck.jobs.jobset import DEFAULTS, JOB_STATUSES, REPLICATED_JOBS, JobSetKind, replicated_role
from placecheck.jobs.section import JobSection, Outline, Positive
from placecheck.jobs.templates import Scope, Template
from placecheck.kube import shapes
from placecheck.kube.objects import Key, Obj, Objects, dig, key_of, labels_of, merged
from placecheck.model.fields import Name, Quantities, chosen

API_VERSION = "trainer.kubeflow.org/v1alpha1"
ANCESTOR = "trainer.kubeflow.org/trainjob-ancestor-step"
INITIALIZERS = ("dataset-initializer", "model-initializer")

_RUNTIME = {
    "spec!": {
        "mlPolicy": {"numNodes": shapes.count, "mpi": {"runLauncherAsNode": bool}},
        "template!": {"spec!": {"replicatedJobs!": REPLICATED_JOBS}},
    }
}
_MPI = {"numProcPerNode": 1, "mpiImplementation": "OpenMPI", "sshAuthMountPath": "/home/mpiuser/.ssh"}
_DEFAULTS = {"mlPolicy": {"numNodes": 1, "mpi": _MPI}, "template": {"spec": DEFAULTS}}
RUNTIME_SCHEMAS = tuple(
    shapes.Schema(
        kind, (API_VERSION,), f"{kind.lower()}s", namespaced, _RUNTIME, defaults=_DEFAULTS, bears_on_jobs=True
    )
    for kind, namespaced in (("ClusterTrainingRuntime", False), ("TrainingRuntime", True))
)
_POD_PATCH = {"metadata": shapes.METADATA, "spec": shapes.POD_SPEC}
_JOB_PATCHES = [{"name!": str, "template": {"metadata": shapes.METADATA, "spec": {"template": _POD_PATCH}}}]
_SPEC = {
    "runtimeRef!": {"name!": str, "kind": {schema.kind for schema in RUNTIME_SCHEMAS}},
    "suspend": bool,
    "trainer": {"numNodes": shapes.count, "resourcesPerNode": shapes.RESOURCES},
    "runtimePatches": [{"trainingRuntimeSpec": {"template": {"spec": {"replicatedJobs": _JOB_PATCHES}}}}],
    "podTemplateOverrides": [{"targetJobs!": [{"name!": str}], **_POD_PATCH}],
}
# All that a runtime patch can say of a pod, and of a container. Neither Kueue nor Trainer reads any more.
_OF_A_POD = {
    *("containers", "initContainers", "nodeSelector", "affinity", "tolerations", "schedulingGates"),
    *("serviceAccountName", "volumes", "imagePullSecrets", "securityContext", "terminationGracePeriodSeconds"),
}
_OF_A_CONTAINER = {"name", "env", "volumeMounts", "securityContext"}
# Lists whose items are matched by name when a patch is merged. All others are replaced.
_NAMED_LISTS = ("containers", "initContainers", "schedulingGates", "volumes", "volumeMounts", "env", "imagePullSecrets")


def _runtime_key(job: Obj) -> Key:
    reference = job["spec"]["runtimeRef"]
    kind = reference.get("kind", "ClusterTrainingRuntime")
    return Key(kind, key_of(job).namespace if kind == "TrainingRuntime" else "", reference["name"])


def _patched(base: Any, patch: Any, field: str = "") -> Any:
    if isinstance(base, dict) and isinstance(patch, dict):
        changed = {name: _patched(base.get(name), value, name) for name, value in patch.items() if value is not None}
        return base | changed
    if field in _NAMED_LISTS and base and isinstance(base, list) and isinstance(patch, list):
        by_name = {dig(item, "name"): item for item in base}
        return list((by_name | {dig(i, "name"): _patched(by_name.get(dig(i, "name")), i) for i in patch}).values())
    return patch


def _job_patches(job: Obj) -> Iterator[tuple[Location, Obj]]:
    """What its runtime patches say of replicated Jobs, each after its place."""
    path = ("trainingRuntimeSpec", "template", "spec", "replicatedJobs")
    for index, patch in enumerate(dig(job, "spec", "runtimePatches", default=())):
        for position, each in enumerate(dig(patch, *path, default=())):
            yield ("spec", "runtimePatches", index, *path, position), each


def _idle_fields(job: Obj) -> Iterator[FieldError]:
    """Trainer's types have had no such field since 2.2, and Kueue reads a job with those."""
    if "podTemplateOverrides" in job["spec"]:
        yield FieldError(("spec", "podTemplateOverrides"), "Trainer 2.2 has replaced this with runtimePatches")
    path = ("template", "spec", "template", "spec")
    for location, patch in _job_patches(job):
        spec = dig(patch, *path, default={})
        unread: list[Location] = [(name,) for name in spec if name not in _OF_A_POD]
        for field in ("containers", "initContainers"):
            for index, container in enumerate(spec.get(field, ())):
                unread += [(field, index, name) for name in container if name not in _OF_A_CONTAINER]
        yield from (FieldError((*location, *path, *each), "a runtime patch cannot set this") for each in unread)


def _as_read(template: Obj) -> Obj:
    """A patch of a replicated Job, without what its types lack. Only a minimal CRD lets that through."""
    given = dig(template, "spec", "template", "spec", default={})
    spec: Obj = {name: None for name in given if name not in _OF_A_POD}
    for field in given.keys() & {"containers", "initContainers"}:
        spec[field] = [{name: each[name] for name in each if name in _OF_A_CONTAINER} for each in given[field]]
    return merged(template, {"spec": {"template": {"spec": spec}}}) if spec else template


def _patches(job: Obj, name: str) -> list[Obj]:
    """Changes to one replicated Job, in order."""
    own = (each.get("template") for _, each in _job_patches(job) if each["name"] == name)
    return [_as_read(template) for template in own if template]


def _overrides(job: Obj, name: str) -> list[Obj]:
    """What Trainer 2.1 has for patches. A Kueue before v0.17 starts a job with these."""
    return [
        {"spec": {"template": {part: each[part] for part in ("metadata", "spec") if each.get(part)}}}
        for each in dig(job, "spec", "podTemplateOverrides", default=())
        if any(target["name"] == name for target in each["targetJobs"])
    ]


def _pod_count(name: str, template: Obj, policy: Obj | None, num_nodes: int | None) -> int:
    """The job's numNodes sizes the trainer role. Under MPI that role is the launcher, and numNodes sizes `node`."""
    is_trainer, mpi = labels_of(template).get(ANCESTOR) == "trainer", dig(policy, "mpi")
    if num_nodes is not None and mpi is not None and name == "node":
        return max(num_nodes - 1, 1) if mpi.get("runLauncherAsNode") else num_nodes
    if num_nodes is not None and mpi is None and is_trainer:
        return num_nodes
    if is_trainer and policy is not None:
        return int(policy.get("numNodes", 1))
    return int(template["spec"].get("parallelism", 1))


def _with_node_resources(template: Obj, resources: Obj, *, merge: bool) -> Obj:
    def resized(container: Obj) -> Obj:
        return merged(container, {"resources": resources}) if merge else {**container, "resources": resources}

    containers = template["spec"]["template"]["spec"]["containers"]
    sized = [resized(each) if each.get("name") == "node" else each for each in containers]
    return merged(template, {"spec": {"template": {"spec": {"containers": sized}}}})


class TrainJobKind(JobSetKind):
    schema = shapes.Schema(
        "TrainJob",
        (API_VERSION,),
        "trainjobs",
        True,
        {"spec!": _SPEC, "status": {"conditions": shapes.CONDITIONS, "jobsStatus": JOB_STATUSES}},
        references=lambda job: [(("spec", "runtimeRef", "name"), _runtime_key(job))],
        defaults={"runtimeRef": {"apiGroup": "trainer.kubeflow.org", "kind": "ClusterTrainingRuntime"}},
        idle_fields=_idle_fields,
    )
    referred_schemas = RUNTIME_SCHEMAS
    done = "Complete"
    statuses_field = "jobsStatus"
    child_kind = "JobSet"
    program = Program(
        "trainer",
        in_checkout=("manifests/base/crds", "manifests/base/webhook/manifests.yaml"),
        configuration={
            "apiVersion": "config.trainer.kubeflow.org/v1alpha1",
            "certManagement": {"enable": False},
            # The server behind this gate listens on every interface.
            "featureGates": {"TrainJobStatus": False},
        },
    )
    # Its CRD accepts no third name. Without an admission check for MultiKueue, that one means nothing to Kueue.
    managers = ("trainer.kubeflow.org/trainjob-controller", MULTIKUEUE)
    trial: ClassVar[Obj] = {"trainjob": "trial-train", "numNodes": 1}

    def shrunk(self, job: Obj, role: str, had: int, count: int) -> Obj:
        nodes = dig(job, "spec", "trainer", "numNodes", default=had)
        return {"spec": {"trainer": {"numNodes": nodes - (had - count)}}}

    def child_count(self, job: Obj) -> int:
        return 1

    def roles(self, job: Obj, objects: Objects) -> list[Role]:
        """Kueue v0.19.2 reads a job with the library of Trainer 2.2, where resourcesPerNode replace the runtime's."""
        return self._roles(job, objects, as_operator=False)

    def operated_roles(self, job: Obj, objects: Objects) -> list[Role]:
        """Trainer 2.3 keeps those of the runtime's resources that resourcesPerNode do not name."""
        return self._roles(job, objects, as_operator=True)

    def _roles(self, job: Obj, objects: Objects, *, as_operator: bool) -> list[Role]:
        runtime = objects.get(key := _runtime_key(job))
        if runtime is None:
            raise MissingReferenceError(f"{key.kind} {key.name!r} does not exist")
        policy, trainer = runtime["spec"].get("mlPolicy"), job["spec"].get("trainer", {})
        resources = trainer.get("resourcesPerNode", {})
        # No Trainer reads both, and a Kueue that knows patches gives every job one.
        changes = _overrides if as_operator and "runtimePatches" not in job["spec"] else _patches
        roles = []
        for replicated in runtime["spec"]["template"]["spec"]["replicatedJobs"]:
            name, template = replicated["name"], replicated["template"]
            for patch in changes(job, name):
                template = _patched(template, patch)
            ancestor = labels_of(template).get(ANCESTOR)
            trains = ancestor == "trainer" or (name == "node" and dig(policy, "mpi", "runLauncherAsNode"))
            if trains and ("requests" in resources or "limits" in resources):
                template = _with_node_resources(template, resources, merge=as_operator)
            count = _pod_count(name, template, policy, trainer.get("numNodes"))
            template = merged(template, {"spec": {"parallelism": count, "completions": count}})
            replicas = 1 if ancestor in ("trainer", *INITIALIZERS) else replicated.get("replicas", 1)
            roles.append(replicated_role({"name": name, "replicas": replicas, "template": template}))
        return roles


class TrainJob(JobSection):
    kind = TrainJobKind()
    outline = Outline(
        size="numNodes",
        leader="launcher",
        size_includes_leader=lambda job: bool(job.get("runLauncherAsNode")),
        details=("runLauncherAsNode", "runtime", "launcherLast", "initializers"),
    )
    name: Name = Field(alias="trainjob", description="The name of a TrainJob, and of the runtime that is made for it.")
    runtime: Literal["torch", "mpi"] = Field("torch", description="The runtime's policy.")
    num_nodes: Positive | None = Field(1, description="How many nodes train. With null it is left to the runtime.")
    run_launcher_as_node: bool = Field(False, description="Under MPI, the launcher is one of the nodes.")
    launcher: Template | None = Field(None, description="Under MPI, the launcher's own template fields.")
    launcher_last: bool = Field(False, description="Under MPI, the runtime lists the launcher after the nodes.")
    initializers: dict[Literal["dataset", "model"], Template] = Field(
        default_factory=dict, description="Template fields of the dataset and model initializers. They inherit nothing."
    )
    resources_per_node: Quantities | None = Field(
        None, description="Resources that the TrainJob sets over those of its runtime."
    )
    patches: dict[str, Template] = Field(
        default_factory=dict, description="Runtime patches, as template fields by role."
    )

    def objects(self, scope: Scope) -> list[Obj]:
        for field in ("run_launcher_as_node", "launcher", "launcher_last"):
            if self.runtime != "mpi" and getattr(self, field):
                raise FieldError((type(self).model_fields[field].alias or field,), "needs `runtime: mpi`")
        roles = self._roles(scope)
        mpi = _MPI | {"runLauncherAsNode": self.run_launcher_as_node}
        policy = {"mpi": mpi} if self.runtime == "mpi" else {"torch": {}}
        runtime = {
            "apiVersion": API_VERSION,
            "kind": "ClusterTrainingRuntime",
            "metadata": {"name": self.name},
            "spec": {"mlPolicy": {"numNodes": 1, **policy}, "template": {"spec": {"replicatedJobs": roles}}},
        }
        reference = {"apiGroup": "trainer.kubeflow.org", "kind": runtime["kind"], "name": self.name}
        sizes = {"requests": self.resources_per_node, "limits": self.resources_per_node}
        trainer = {"numNodes": self.num_nodes, "resourcesPerNode": sizes if self.resources_per_node else None}
        spec = {"trainer": trainer, "runtimePatches": self._patches(scope, [role["name"] for role in roles]) or None}
        return [runtime, self._object(merged({"runtimeRef": reference}, spec))]

    def _roles(self, scope: Scope) -> list[Obj]:
        def role(name: str, template: Template, ancestor: str | None) -> Obj:
            pods = template.render(scope, name if name in INITIALIZERS else "node")
            metadata = {"labels": {ANCESTOR: ancestor}} if ancestor else {}
            return {"name": name, "replicas": 1, "template": {"metadata": metadata, "spec": {"template": pods}}}

        roles = [role("node", self, "trainer" if self.runtime == "torch" else None)]
        if self.runtime == "mpi":
            launcher = self.but(self.launcher, leads=True, works=self.run_launcher_as_node)
            roles.insert(int(self.launcher_last), role("launcher", launcher, "trainer"))
        first = [role(f"{name}-initializer", own, f"{name}-initializer") for name, own in self.initializers.items()]
        return first + roles

    def _patches(self, scope: Scope, roles: list[str]) -> list[Obj]:
        patches = []
        for name, template in self.patches.items():
            chosen("role", name, roles, "patches", name)
            if "resources" in template.own():
                raise FieldError(
                    ("patches", name, "resources"), "a patch cannot change resources; use `resourcesPerNode`"
                )
            pods = merged(template.render(scope), {"spec": {"containers": None, "restartPolicy": None}})
            patches.append({"name": name, "template": {"spec": {"template": pods}}})
        runtime = {"template": {"spec": {"replicatedJobs": patches}}}
        return [{"manager": "placecheck.test/scenario", "trainingRuntimeSpec": runtime}] if patches else []
