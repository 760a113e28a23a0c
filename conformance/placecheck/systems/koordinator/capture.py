"""In a captured scenario, plain pods stand for the cluster's jobs."""

from collections.abc import Sequence
from typing import Any

from placecheck.capture.casts import Cast, changed_at, manifest_of, one_container
from placecheck.capture.vocabulary import Vocabulary
from placecheck.kube.objects import Obj, Objects, created_at, dig, key_of, merged
from placecheck.model.observation import Gang, Observation
from placecheck.model.steps import Settings
from placecheck.systems.koordinator import allowed, names
from placecheck.systems.koordinator.members import loose_job
from placecheck.systems.koordinator.schemas import NETWORK
from placecheck.systems.koordinator.settings import configuration_of


def _priority_class(spec: Obj) -> Obj | None:
    """The API server works a pod's priority out from its class. Higher values are the system's own."""
    value, policy = min(spec.get("priority", 0), 10**9), spec.get("preemptionPolicy")
    if not value and not policy:
        return None
    name = f"priority-{value}".replace("--", "-minus-")
    if policy:
        name += "-never"
    manifest = {"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", "metadata": {"name": name}}
    return merged(manifest, {"value": value, "preemptionPolicy": policy})


class KoordinatorCast(Cast):
    kinds = allowed.KINDS
    config = allowed.CONFIG
    vocabulary = Vocabulary(words=frozenset({"gang", "ganggroup", "nodeinfo", "numa", "reservation"}))

    def scheduler(self, settings: Settings) -> str:
        return configuration_of(settings).scheduler

    def setting(self, observation: Observation) -> list[Obj]:
        return [manifest_of(obj) for kind in (NETWORK, "PodGroup") for obj in observation.objects.of(kind)]

    def members(self, gang: Gang, observation: Observation) -> list[Obj]:
        pods = (observation.objects.get(pod.key) for each in gang.pod_sets for pod in each.pods)
        return sorted(filter(None, pods), key=lambda pod: (created_at(pod), key_of(pod)))

    def turn(self, members: Sequence[Obj]) -> tuple[float, ...]:
        if bound := [changed_at(pod, "PodScheduled") for pod in members if dig(pod, "spec", "nodeName")]:
            return 0, min(bound), created_at(members[0])
        return 1, -dig(members, 0, "spec", "priority", default=0), min(map(created_at, members), default=0)

    def submit(self, gang: Gang, observation: Observation, first: Objects) -> Any:
        classes, pods = {}, []
        written = (names.BOUND_WITH, f"internal.{names.BOUND_WITH}", allowed.UNKNOWN_MARK)
        for pod in self.members(gang, observation):
            spec = {"schedulerName": names.SCHEDULER, **one_container(pod["spec"])}
            if priority := _priority_class(pod["spec"]):
                spec["priorityClassName"] = key_of(priority).name
                classes[key_of(priority)] = priority
            metadata = {"name": key_of(pod).name, "namespace": key_of(pod).namespace}
            for part in ("labels", "annotations"):
                marks = merged(dig(pod, "metadata", part, default={}), dict.fromkeys(written))
                metadata = merged(metadata, {part: marks or None})
            gates = {"schedulingGates": pod["spec"].get("schedulingGates")}
            pods.append({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": merged(spec, gates)})
        return [*classes.values(), *pods]

    def name_of(self, submitted: Any) -> str:
        return loose_job(submitted[-1]).name
