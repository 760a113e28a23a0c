"""Shorthand for each kind of job. The manifests spell out what an operator's webhook or CRD would default."""

from dataclasses import replace
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from placecheck.errors import FieldError, unknown
from placecheck.jobs import KINDS, podgroup, trainjob, workload
from placecheck.kube.objects import Obj, merged
from placecheck.model.fields import Count, Name, Quantities
from placecheck.model.observation import Mode
from placecheck.model.protocols import Queueing
from placecheck.scenario.scope import Scope
from placecheck.scenario.templates import Template

# Each pod of a group, and each replica of a LeaderWorkerSet, is made whether or not it is admitted.
MAX_MEMBERS = 50_000
Positive = Annotated[int, Field(ge=1, lt=2**31)]


class JobSection(Template):
    """What every kind has. The field named by `keyword` holds the job's name."""

    keyword: ClassVar[str]
    queue: Name | None = None
    priority: Annotated[int, Field(ge=-(2**31), lt=2**31)] | None = None
    # How its pods form gangs, for a system that leaves this to the job.
    gang: Any = None
    namespace: Name = "default"
    # Merged into the job's manifest as it stands.
    manifest: Obj | None = None

    @property
    def name(self) -> str:
        return str(getattr(self, self.keyword))

    def queueing(self) -> Queueing:
        return Queueing(self.queue, self.priority, gang=self.gang)

    def objects(self, scope: Scope) -> list[Obj]:
        """The job, after any objects that it refers to."""
        raise NotImplementedError

    def _object(self, kind: str, spec: Obj) -> Obj:
        metadata = {"name": self.name, "namespace": self.namespace}
        return {"apiVersion": KINDS[kind].schema.api_versions[0], "kind": kind, "metadata": metadata, "spec": spec}


class Sized(Template):
    pods: Count = 1


def _job_spec(pods: int, template: Obj, *, indexed: bool = True) -> Obj:
    mode = "Indexed" if indexed else "NonIndexed"
    return {"parallelism": pods, "completions": pods, "completionMode": mode, "template": template}


class Job(JobSection):
    keyword = "job"
    job: Name
    pods: Count = 1
    min_pods: int | None = None
    indexed: bool = True
    elastic: bool = False

    def queueing(self) -> Queueing:
        return replace(super().queueing(), min_pods=self.min_pods, elastic=self.elastic)

    def objects(self, scope: Scope) -> list[Obj]:
        return [self._object("Job", _job_spec(self.pods, self.render(scope), indexed=self.indexed))]


class MPIJob(JobSection):
    keyword = "mpijob"
    mpijob: Name
    workers: Count = 1
    run_launcher_as_worker: bool = False
    launcher: Template | None = None

    def objects(self, scope: Scope) -> list[Obj]:
        launcher = self.but(self.launcher, leads=True, works=self.run_launcher_as_worker)
        replicas = {
            "Launcher": {"replicas": 1, "template": launcher.render(scope)},
            "Worker": {"replicas": self.workers, "template": self.render(scope)},
        }
        spec = {"slotsPerWorker": 1, "runLauncherAsWorker": self.run_launcher_as_worker, "runPolicy": {}}
        return [self._object("MPIJob", spec | {"mpiReplicaSpecs": replicas})]


class PyTorchJob(JobSection):
    keyword = "pytorchjob"
    pytorchjob: Name
    workers: Count = 1
    master: Template | None = None

    def objects(self, scope: Scope) -> list[Obj]:
        replicas = {
            "Master": {"replicas": 1, "template": self.but(self.master, leads=True).render(scope, "pytorch")},
            "Worker": {"replicas": self.workers, "template": self.render(scope, "pytorch")},
        }
        return [self._object("PyTorchJob", {"runPolicy": {}, "pytorchReplicaSpecs": replicas})]


class TrainJob(JobSection):
    keyword = "trainjob"
    trainjob: Name
    runtime: Literal["torch", "mpi"] = "torch"
    num_nodes: Positive | None = 1
    run_launcher_as_node: bool = False
    launcher: Template | None = None
    # Trainer's own DeepSpeed runtime lists `node` before `launcher`.
    launcher_last: bool = False
    initializers: dict[Literal["dataset", "model"], Template] = Field(default_factory=dict)
    resources_per_node: Quantities | None = None
    patches: dict[str, Template] = Field(default_factory=dict)

    def objects(self, scope: Scope) -> list[Obj]:
        for field in ("run_launcher_as_node", "launcher", "launcher_last"):
            if self.runtime != "mpi" and getattr(self, field):
                raise FieldError((type(self).model_fields[field].alias or field,), "needs `runtime: mpi`")
        roles = self._roles(scope)
        mpi = {"numProcPerNode": 1, "mpiImplementation": "OpenMPI", "sshAuthMountPath": "/home/mpiuser/.ssh"}
        policy = (
            {"mpi": mpi | {"runLauncherAsNode": self.run_launcher_as_node}} if self.runtime == "mpi" else {"torch": {}}
        )
        runtime = {
            "apiVersion": trainjob.API_VERSION,
            "kind": "ClusterTrainingRuntime",
            "metadata": {"name": self.name},
            "spec": {"mlPolicy": {"numNodes": 1, **policy}, "template": {"spec": {"replicatedJobs": roles}}},
        }
        reference = {"apiGroup": "trainer.kubeflow.org", "kind": runtime["kind"], "name": self.name}
        sizes = {"requests": self.resources_per_node, "limits": self.resources_per_node}
        trainer = {"numNodes": self.num_nodes, "resourcesPerNode": sizes if self.resources_per_node else None}
        spec = {"trainer": trainer, "runtimePatches": self._patches(scope, [role["name"] for role in roles]) or None}
        return [runtime, self._object("TrainJob", merged({"runtimeRef": reference}, spec))]

    def _roles(self, scope: Scope) -> list[Obj]:
        def role(name: str, template: Template, ancestor: str | None) -> Obj:
            pods = template.render(scope, name if name in trainjob.INITIALIZERS else "node")
            metadata = {"labels": {trainjob.ANCESTOR: ancestor}} if ancestor else {}
            return {"name": name, "replicas": 1, "template": {"metadata": metadata, "spec": {"template": pods}}}

        roles = [role("node", self, "trainer" if self.runtime == "torch" else None)]
        if self.runtime == "mpi":
            launcher = self.but(self.launcher, leads=True, works=self.run_launcher_as_node)
            roles.insert(int(self.launcher_last), role("launcher", launcher, "trainer"))
        return [
            role(f"{name}-initializer", own, f"{name}-initializer") for name, own in self.initializers.items()
        ] + roles

    def _patches(self, scope: Scope, roles: list[str]) -> list[Obj]:
        patches = []
        for name, template in self.patches.items():
            if name not in roles:
                raise FieldError(("patches", name), unknown("role", name, roles))
            if "resources" in template.own():
                raise FieldError(
                    ("patches", name, "resources"), "a patch cannot change resources; use `resourcesPerNode`"
                )
            pods = merged(template.render(scope), {"spec": {"containers": None, "restartPolicy": None}})
            patches.append({"name": name, "template": {"spec": {"template": pods}}})
        patch = {
            "manager": "placecheck.test/scenario",
            "trainingRuntimeSpec": {"template": {"spec": {"replicatedJobs": patches}}},
        }
        return [patch] if patches else []


class Replicated(Sized):
    replicas: Count = 1


class JobSet(JobSection):
    keyword = "jobset"
    jobset: Name
    jobs: Annotated[dict[Name, Replicated], Field(min_length=1)]

    def objects(self, scope: Scope) -> list[Obj]:
        replicated = [
            {
                "name": name,
                "replicas": own.replicas,
                "template": {"spec": _job_spec(own.pods, self.but(own).render(scope))},
            }
            for name, own in self.jobs.items()
        ]
        return [self._object("JobSet", {"replicatedJobs": replicated})]


class LeaderWorkerSet(JobSection):
    keyword = "lws"
    lws: Name
    size: Positive = 1
    replicas: Count = 1
    leader: Template | None = None

    def objects(self, scope: Scope) -> list[Obj]:
        def served(template: Template) -> Obj:
            return merged(template.render(scope), {"spec": {"restartPolicy": "Always"}})

        group = {"size": self.size, "workerTemplate": served(self)}
        if self.leader is not None:
            group["leaderTemplate"] = served(self.but(self.leader, leads=True))
        spec = {"replicas": self.replicas, "startupPolicy": "LeaderCreated", "leaderWorkerTemplate": group}
        return [self._object("LeaderWorkerSet", spec)]


class Pod(JobSection):
    keyword = "pod"
    pod: Name

    def objects(self, scope: Scope) -> list[Obj]:
        metadata = {"name": self.name, "namespace": self.namespace}
        return [merged({"apiVersion": "v1", "kind": "Pod", **self.render(scope)}, {"metadata": metadata})]


class PodGroup(JobSection):
    keyword = "podgroup"
    podgroup: Name
    pods: Positive = 1
    roles: dict[Name, Sized] = Field(default_factory=dict)

    def objects(self, scope: Scope) -> list[Obj]:
        roles = self.roles or {"main": Sized(pods=self.pods)}
        if sum(own.pods for own in roles.values()) > MAX_MEMBERS:
            raise FieldError(("roles" if self.roles else "pods",), f"more than the limit of {MAX_MEMBERS:,} pods")
        members = [(name, self.but(own).render(scope)) for name, own in roles.items() for _ in range(own.pods)]
        pods = []
        for index, (role, template) in enumerate(members):
            metadata = {
                "name": f"{self.name}-{index}",
                "namespace": self.namespace,
                "labels": {podgroup.GROUP_NAME: self.name, podgroup.GROUP_INDEX: str(index)},
                "annotations": {podgroup.GROUP_SIZE: str(len(members)), podgroup.ROLE_HASH: role},
            }
            pods.append(merged({"apiVersion": "v1", "kind": "Pod", **template}, {"metadata": metadata}))
        return pods


class WorkloadPodSet(Sized):
    min_pods: Count | None = None


class Workload(JobSection):
    keyword = "workload"
    workload: Name
    pod_sets: Annotated[dict[Name, WorkloadPodSet], Field(min_length=1)]

    def objects(self, scope: Scope) -> list[Obj]:
        pod_sets = []
        for name, own in self.pod_sets.items():
            template = self.but(own)
            locality = template.locality(scope)
            request: Obj = {"podIndexLabel": workload.INDEX, "podSetGroupName": locality.group}
            if locality.mode:
                request[locality.mode.value] = True if locality.mode is Mode.UNCONSTRAINED else locality.level
            if len(locality.layers) == 1:
                request["podSetSliceRequiredTopology"] = locality.layers[0].level
                request["podSetSliceSize"] = locality.layers[0].size
            elif locality.layers:
                layers = [{"topology": layer.level, "size": layer.size} for layer in locality.layers]
                request["podsetSliceRequiredTopologyConstraints"] = layers
            pods = merged(template.render(scope), {"metadata": None})
            pod_set = {"name": name, "count": own.pods, "template": pods}
            pod_sets.append(merged(pod_set, {"minCount": own.min_pods, "topologyRequest": request}))
        return [self._object("Workload", {"podSets": pod_sets})]
