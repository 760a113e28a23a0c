"""What a system says in order to be captured: which fields are kept, and what stands for a cluster's jobs."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Protocol

from placecheck.capture.layout import spelled
from placecheck.capture.sieve import AllowList
from placecheck.jobs.templates import container
from placecheck.kube.objects import Obj, Objects, condition, dig, seconds_of
from placecheck.kube.pods import read_needs
from placecheck.model.observation import Gang, Observation, Pod
from placecheck.model.steps import Settings


class Cast(Protocol):
    kinds: Mapping[str, AllowList]
    config: AllowList

    def scheduler(self, settings: Settings) -> str:
        """The name under which the system binds pods, if it does."""

    def setting(self, observation: Observation) -> list[Obj]:
        """The manifests of what is neither a node nor a job."""

    def members(self, gang: Gang, observation: Observation) -> list[Obj]:
        """The objects that were submitted for the gang."""

    def turn(self, members: Sequence[Obj]) -> tuple[float, ...]:
        """Sorts the gangs that run by when they started, and then those that wait by their place in line."""

    def submit(self, gang: Gang, observation: Observation, first: Objects) -> Any:
        """What a `submit` step takes. `first` is the cluster with which the scenario starts."""

    def name_of(self, submitted: Any) -> str:
        """The name by which a scenario knows what `submit` gave."""

    def given(self, gang: Gang, observation: Observation) -> list[Obj]:
        """The gang as manifests that have their places already. Without any, its pods count as other pods."""

    def answers(self, gang: Gang, before: Observation | None, after: Observation) -> Iterator[Obj]:
        """The steps in which others answer the system about the gang."""

    def others(self, observation: Observation) -> Sequence[Pod]:
        """The pods that take room, and are of no gang."""


def manifest_of(obj: Obj) -> Obj:
    """The object without its status, its labels and what the API server adds."""
    kept = {name: value for name, value in obj["metadata"].items() if name in ("name", "namespace", "annotations")}
    return {name: value for name, value in obj.items() if name != "status"} | {"metadata": kept}


def created_at(obj: Obj) -> float:
    return seconds_of(dig(obj, "metadata", "creationTimestamp"))


def changed_at(obj: Obj, name: str) -> float:
    """When the condition of this name last changed."""
    return seconds_of(condition(obj, name).get("lastTransitionTime"))


def _constraints(spec: Obj) -> Obj:
    """Of a pod's spec, what says where it may go."""
    wanted = {"nodeSelector": spec.get("nodeSelector"), "tolerations": spec.get("tolerations")}
    affinity = dig(spec, "affinity", "nodeAffinity")
    return {name: value for name, value in wanted.items() if value} | (
        {"affinity": {"nodeAffinity": affinity}} if affinity else {}
    )


def one_container(spec: Obj) -> Obj:
    """A spec with the same needs."""
    ports = [port for each in spec["containers"] for port in each.get("ports", ()) if port.get("hostPort")]
    only = container(spelled(read_needs(spec).requests)) | ({"ports": ports} if ports else {})
    return {"containers": [only], **_constraints(spec)}
