"""What all shorthand for a job has. The manifests spell out what an operator's webhook or CRD would default."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

from pydantic import Field

from placecheck.jobs.base import JobKind
from placecheck.jobs.templates import Scope, Template, left_to_systems
from placecheck.kube.objects import Obj
from placecheck.model.fields import Count, Name, Text
from placecheck.model.protocols import Queueing

# Each pod of a group, and each replica of a LeaderWorkerSet, is made whether or not it is admitted.
MAX_MEMBERS = 50_000
Positive = Annotated[int, Field(ge=1, lt=2**31)]


@dataclass(frozen=True)
class Outline:
    """Which fields of a shorthand give its pod sets, so that the fuzzer can try a bare Workload in its place."""

    size: str = "pods"
    leader: str | None = None
    size_includes_leader: Callable[[Obj], bool] = lambda job: False
    # A field that names each pod set. Where it is given, the others do not count.
    pod_sets: str | None = None
    # Fields that a bare Workload can do without.
    details: tuple[str, ...] = ()


class JobSection(Template):
    """What every kind has."""

    # Plain pods and requests have none.
    kind: ClassVar[JobKind | None] = None
    outline: ClassVar[Outline | None] = None
    # Each kind gives this an alias of its own, which is its keyword: `mpijob: pi`.
    name: Name
    queue: Name | None = None
    priority: Annotated[int, Field(ge=-(2**31), lt=2**31)] | None = None
    # How its pods form gangs, for a system that leaves this to the job.
    gang: Annotated[Any, left_to_systems("gang")] = None
    namespace: Name = "default"
    unmade: list[Text] = Field(
        default_factory=list, description="Pods, each as podset or podset/rank, that are not made before `makePods`."
    )
    # Merged into the job's manifest as it stands.
    manifest: Obj | None = None

    @classmethod
    def keyword(cls) -> str:
        return str(cls.model_fields["name"].alias)

    def queueing(self) -> Queueing:
        return Queueing(self.queue, self.priority, gang=self.gang)

    def objects(self, scope: Scope) -> list[Obj]:
        """The job, after any objects that it refers to."""
        raise NotImplementedError

    def _object(self, spec: Obj) -> Obj:
        assert self.kind is not None
        schema = self.kind.schema
        metadata = {"name": self.name, "namespace": self.namespace}
        return {"apiVersion": schema.api_versions[0], "kind": schema.kind, "metadata": metadata, "spec": spec}


class Sized(Template):
    pods: Count = 1
