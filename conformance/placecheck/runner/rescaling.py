"""A Deployment of a dump that a later file scales. The pods that stay keep their places, as each is a job."""

from collections.abc import Sequence
from dataclasses import dataclass

from placecheck.jobs.deployment import FIRST_REPLICA, pods_of_deployment
from placecheck.kube.objects import Key, Obj, annotations_of, dig, key_of, labels_of, merged
from placecheck.kube.pods import read_needs

_PREFIX = "kueue.x-k8s.io/"
# The other fields of a pod that bear on what it is charged, or on its rank in the queue.
_FIELDS = ("priorityClassName", "runtimeClassName", "resourceClaims", "schedulingGates")


@dataclass(frozen=True)
class Rescaling:
    # The dump's pods that go.
    surplus: Sequence[Key]
    # The Deployment with only the replicas that are to come, if there are any.
    rest: Obj | None


def _placement_of(deployment: Obj) -> object:
    """What of it bears on a pod's place. Unlike the template, that is the same as written and as stored."""
    template = deployment["spec"]["template"]
    labels = {**labels_of(template), **labels_of(deployment)}
    queueing = [labels.get(_PREFIX + name) for name in ("queue-name", "priority-class")]
    topology = {name: value for name, value in annotations_of(template).items() if name.startswith(f"{_PREFIX}podset-")}
    return read_needs(template["spec"]), queueing, topology, [template["spec"].get(name) or None for name in _FIELDS]


def rescaling(earlier: Obj, later: Obj, objects: Sequence[Obj]) -> Rescaling | None:
    """None unless it is a Deployment whose new pods would be placed as its old ones are."""
    if later["kind"] != "Deployment" or _placement_of(earlier) != _placement_of(later):
        return None
    pods = pods_of_deployment(objects).get(key_of(later))
    if not pods:
        return None
    # A manifest that leaves the number to an autoscaler does not change it.
    wanted = dig(later, "spec", "replicas", default=len(pods))
    marked = {"metadata": {"annotations": {FIRST_REPLICA: str(len(pods))}}, "spec": {"replicas": wanted - len(pods)}}
    return Rescaling(pods[wanted:], merged(later, marked) if wanted > len(pods) else None)
