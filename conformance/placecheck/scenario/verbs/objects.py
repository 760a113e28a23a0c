"""The verbs that act on unmanaged pods and on any other object, and waiting."""

from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import Field

from placecheck.errors import FieldError, InputError, TakenError
from placecheck.kube.objects import Api, Key, Obj, dig, key_of, merged
from placecheck.kube.quantity import exact
from placecheck.model.fields import Name, Quantities, Seconds, Section, Text, Texts, at, chosen
from placecheck.model.language import words
from placecheck.model.steps import Action, Drain, OwnAction, Remove, StopPod, Wait
from placecheck.scenario.cluster import unmanaged_pod
from placecheck.scenario.raw import Raw, of_a_step, refuse_jobs, split
from placecheck.scenario.scope import Scope


class StartSection(Section):
    pod: Name = Field(description="The pod's name.")
    node: Text | None = Field(None, description="Its node. Without one it is left to kube-scheduler.")
    resources: Quantities = Field(default_factory=lambda: {"cpu": "1"}, description="Its requests. One cpu by default.")


class RemoveSection(Section):
    short_for = "objects"
    objects: Texts = Field(description="One or more, each as Kind/name.")
    force: bool = Field(False, description="They lose their finalizers, and so go even if they are in use.")


class ResizePodSection(Section):
    pod: Text = Field(description="The pod's name.")
    resources: Quantities = Field(min_length=1, description="Its new requests for cpu or memory.")


@dataclass(frozen=True)
class ResizePod(OwnAction):
    pod: Key
    requests: Mapping[str, str]

    def containers(self, pod: Obj) -> list[Obj]:
        """Its one container, resized. A limit that was equal to its request stays so."""
        (container,) = pod["spec"]["containers"]
        requests, limits = (dig(container, "resources", part, default={}) for part in ("requests", "limits"))
        tied = {name for name, limit in limits.items() if exact(limit) == exact(requests.get(name, limit))}
        new_limits = {name: amount for name, amount in self.requests.items() if name in tied}
        return [merged(container, {"resources": {"requests": self.requests, "limits": new_limits}})]

    def perform(self, api: Api) -> None:
        pod = api.objects().get(self.pod)
        if pod is None:
            raise InputError(f"{self.pod} does not exist at this step")
        api.resize(self.pod, self.containers(pod))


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


def resize_pod(section: ResizePodSection, scope: Scope) -> list[Action]:
    """Changes the requests of an unmanaged pod in place."""
    with at("pod"):
        pod = scope.existing("Pod", section.pod)
        if len(pod["spec"]["containers"]) != 1 or "resources" in pod["spec"]:
            raise FieldError((), "only a pod that has all its resources in one container can be resized")
    resize = ResizePod(key_of(pod), section.resources)
    scope.add([merged(pod, {"spec": {"containers": resize.containers(pod)}})])
    return [resize]


def apply(given: Raw, scope: Scope) -> list[Action]:
    """Creates or replaces objects that are not jobs."""
    manifests = of_a_step(given, scope)
    objects, submits = split(manifests.objects, manifests.others, scope)
    refuse_jobs(submits)
    return scope.applied(objects)


def remove(section: RemoveSection, scope: Scope) -> list[Action]:
    """Deletes objects, each given as Kind/name."""
    keys = []
    for text in section.objects:
        kind, _, name = text.partition("/")
        keys.append(key_of(scope.existing(chosen("kind", kind, scope.system.schemas), name)))
    for key in keys:
        scope.objects.remove(key)
    # The pods of a node outlive it for a while, until Kubernetes collects them.
    nodes = tuple(key.name for key in keys if key.kind == "Node")
    removal = Remove(tuple(keys), section.force)
    return [removal, Drain(nodes)] if nodes else [removal]


def wait(seconds: Seconds, scope: Scope) -> list[Action]:
    """Lets so many seconds pass."""
    return [Wait(seconds)]


VERBS = words(start_pod, stop_pod, resize_pod, apply, remove, wait)
