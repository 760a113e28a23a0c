"""The verbs that act on unmanaged pods and on any other object, and waiting."""

from pydantic import Field

from placecheck.errors import TakenError
from placecheck.kube.objects import key_of
from placecheck.model.fields import Name, Quantities, Seconds, Section, Text, Texts, at, chosen
from placecheck.model.language import words
from placecheck.model.steps import Action, Drain, Remove, StopPod, Wait
from placecheck.scenario.cluster import unmanaged_pod
from placecheck.scenario.raw import Raw, of_a_step, refuse_jobs, split
from placecheck.scenario.scope import Scope


class StartSection(Section):
    pod: Name = Field(description="The pod's name.")
    node: Text | None = Field(None, description="Its node. Without one it is left to kube-scheduler.")
    resources: Quantities = Field(default_factory=lambda: {"cpu": "1"}, description="Its requests. One cpu by default.")


def start_pod(section: StartSection, scope: Scope) -> list[Action]:
    """Starts an unmanaged pod."""
    with at("node"):
        if section.node is not None:
            scope.existing("Node", section.node)
    pod = unmanaged_pod(section.pod, section.node, section.resources)
    if scope.objects.get(key_of(pod)):
        raise TakenError(("pod",), f"{key_of(pod)} exists already")
    return scope.applied([pod])


def stop_pod(name: Text, scope: Scope) -> list[Action]:
    """Lets an unmanaged pod succeed."""
    return [StopPod(key_of(scope.existing("Pod", name)))]


def apply(given: Raw, scope: Scope) -> list[Action]:
    """Creates or replaces objects that are not jobs."""
    manifests = of_a_step(given, scope)
    objects, submits = split(manifests.objects, manifests.others, scope)
    refuse_jobs(submits)
    return scope.applied(objects)


def remove(texts: Texts, scope: Scope) -> list[Action]:
    """Deletes objects, each given as Kind/name."""
    keys = []
    for text in texts:
        kind, _, name = text.partition("/")
        keys.append(key_of(scope.existing(chosen("kind", kind, scope.system.schemas), name)))
    for key in keys:
        scope.objects.remove(key)
    # The pods of a node outlive it for a while, until Kubernetes collects them.
    nodes = tuple(key.name for key in keys if key.kind == "Node")
    return [Remove(tuple(keys)), Drain(nodes)] if nodes else [Remove(tuple(keys))]


def wait(seconds: Seconds, scope: Scope) -> list[Action]:
    """Lets so many seconds pass."""
    return [Wait(seconds)]


VERBS = words(start_pod, stop_pod, apply, remove, wait)
