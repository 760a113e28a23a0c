"""What a system says of itself so that it can be tested in a cluster that others use too."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import Protocol

from placecheck.kube.objects import Obj
from placecheck.model.steps import Settings


class Exclusive(Enum):
    """Which of a system's scenarios need the cluster to themselves, besides those that say so."""

    NONE = auto()
    # A neighbour's activity may make the system try a waiting job again, which hides that it fails to by itself.
    WHILE_A_JOB_WAITS = auto()
    ALL = auto()


class Isolation(Protocol):
    """The system's part in keeping one run's objects apart from all others."""

    exclusive: Exclusive
    # The last two keys on the path to each field that holds the name of a cluster-wide object.
    references: Collection[tuple[str, str]]
    # Matches the names of the webhooks whose denial is an answer: the system's own, and the operators'.
    webhooks: str
    # The cluster-wide kinds of which the system reads only the object of one name, so that it cannot get another.
    singletons: Collection[str]

    def domain_labels(self, objects: Sequence[Obj]) -> Collection[str]:
        """The labels of nodes whose values the system compares throughout the cluster, given a scenario's objects."""

    def annotation(self, name: str, text: str, named: Callable[[str], str]) -> str:
        """An annotation's value, with the names of nodes and namespaces in it as `named` gives them."""

    def isolated(self, obj: Obj, labels: Mapping[str, str], toleration: Obj) -> Obj:
        """An object of the system that selects nodes, narrowed to those with the labels. Any other is left as it is."""

    def confines(self, obj: Obj) -> bool:
        """Whether the system itself must be left to give this object's pods a selector and a toleration."""

    def spelled_out(self, part: Obj, prefix: str) -> Obj:
        """Any mapping within an object, with `prefix` in one piece even where the system has split names up."""


@dataclass(frozen=True)
class Identity:
    version: str
    settings: Settings
    # Every gate that it reports, its defaults included.
    gates: Mapping[str, bool]
    # The kinds of job that it has been told to leave alone.
    ignored_kinds: frozenset[str]


class Packaging(Protocol):
    """How the system is deployed in a cluster."""

    # The labels of its Deployment, and the name of its container.
    selector: str
    container: str
    # Where a checkout has the kustomization that assembles its manifests.
    kustomization: Path

    def chosen(self, objects: Sequence[Obj], paths: Sequence[Path]) -> list[Obj]:
        """What to install of the manifests that were read or assembled from `paths`."""

    def identify(self, deployment: Obj, config_maps: Sequence[Obj], log: str) -> Identity: ...

    def configured(self, deployment: Obj, config_maps: Sequence[Obj], settings: Settings) -> tuple[Obj, Obj]:
        """The Deployment and the ConfigMap with these settings. Other settings give another pod template."""

    def refusal(self, log: str) -> str | None:
        """Which of its settings a build that would not start does not know, if that was the cause."""
