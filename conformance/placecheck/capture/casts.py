"""What a system says in order to be captured: which fields are kept, and what stands for a cluster's jobs."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from placecheck.capture.layout import spelled
from placecheck.capture.sieve import AllowList
from placecheck.capture.vocabulary import Vocabulary
from placecheck.jobs.templates import container
from placecheck.kube.objects import Obj, Objects, condition, dig, seconds_of
from placecheck.kube.pods import read_needs
from placecheck.model.observation import Gang, Observation, Pod
from placecheck.model.steps import Settings


class Cast(ABC):
    kinds: Mapping[str, AllowList]
    config: AllowList
    vocabulary = Vocabulary()

    def scheduler(self, settings: Settings) -> str:
        """The name under which the system binds pods, if it does."""
        return ""

    def section(self, config: Obj) -> Obj:
        """What the system's section of a scenario says in order to have this configuration."""
        return config

    def has_several_flavors(self, observation: Observation) -> bool:
        """If so, the scenario says which one each pod set got."""
        return False

    @abstractmethod
    def setting(self, observation: Observation) -> list[Obj]:
        """The manifests of what is neither a node nor a job."""

    @abstractmethod
    def members(self, gang: Gang, observation: Observation) -> list[Obj]:
        """The objects that were submitted for the gang."""

    @abstractmethod
    def turn(self, members: Sequence[Obj]) -> tuple[float, ...]:
        """Sorts the gangs that run by when they started, and then those that wait by their place in line."""

    @abstractmethod
    def submit(self, gang: Gang, observation: Observation, first: Objects) -> Any:
        """What a `submit` step takes. `first` is the cluster with which the scenario starts."""

    @abstractmethod
    def name_of(self, submitted: Any) -> str:
        """The name by which a scenario knows what `submit` gave."""

    def given(self, gang: Gang, observation: Observation) -> list[Obj]:
        """The gang as manifests that have their places already. Without any, its pods count as other pods."""
        return []

    def answers(self, gang: Gang, before: Observation | None, after: Observation) -> Iterable[Obj]:
        """The steps in which others answer the system about the gang."""
        return ()

    def others(self, observation: Observation) -> Sequence[Pod]:
        """The pods that take room, and are of no gang."""
        return [*observation.unmanaged, *observation.leftovers]


def manifest_of(obj: Obj) -> Obj:
    """The object without its status, its labels and what the API server adds."""
    kept = {name: value for name, value in obj["metadata"].items() if name in ("name", "namespace", "annotations")}
    return {name: value for name, value in obj.items() if name != "status"} | {"metadata": kept}


def changed_at(obj: Obj, name: str) -> float:
    """When the condition of this name last changed."""
    return seconds_of(condition(obj, name).get("lastTransitionTime"))


def one_container(spec: Obj) -> Obj:
    """A spec with the same needs, and the same say in where it may go."""
    ports = [port for each in spec["containers"] for port in each.get("ports", ()) if port.get("hostPort")]
    only = container(spelled(read_needs(spec).requests)) | ({"ports": ports} if ports else {})
    affinity = dig(spec, "affinity", "nodeAffinity")
    constraints = {name: spec[name] for name in ("nodeSelector", "tolerations") if spec.get(name)}
    return {"containers": [only], **constraints} | ({"affinity": {"nodeAffinity": affinity}} if affinity else {})
