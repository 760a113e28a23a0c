"""What stands in a scenario for a cluster's jobs: bare Workloads for Kueue, and plain pods for Koordinator."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Protocol

from placecheck.capture import allowed_koordinator, allowed_kueue
from placecheck.capture.layout import spelled
from placecheck.capture.sieve import NAMESPACE_LABEL, AllowList
from placecheck.kube.objects import Key, Obj, Objects, condition, dig, holds, key_of, labels_of, merged, seconds_of
from placecheck.kube.pods import as_created, read_needs
from placecheck.model.observation import Gang, Mode, Observation, Pod, State
from placecheck.model.steps import Settings
from placecheck.scenario.cluster import container
from placecheck.systems.koordinator import names as koordinator
from placecheck.systems.koordinator.members import loose_job
from placecheck.systems.koordinator.schemas import NETWORK
from placecheck.systems.koordinator.settings import configuration_of
from placecheck.systems.kueue.excuses import holds_quota
from placecheck.systems.kueue.workloads import PodSetSpec, gang_behind, read_workload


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


def _manifest(obj: Obj) -> Obj:
    kept = {name: value for name, value in obj["metadata"].items() if name in ("name", "namespace", "annotations")}
    return {name: value for name, value in obj.items() if name != "status"} | {"metadata": kept}


def _whole(conditions: Sequence[Obj]) -> list[Obj]:
    """With the fields that the API server insists on."""
    return [
        {"reason": "Other", "lastTransitionTime": "2000-01-01T00:00:00Z"} | each | {"message": ""}
        for each in conditions
    ]


def _created(obj: Obj) -> float:
    return seconds_of(dig(obj, "metadata", "creationTimestamp"))


def _since(obj: Obj, name: str) -> float:
    return seconds_of(condition(obj, name).get("lastTransitionTime"))


def _constraints(spec: Obj) -> Obj:
    """Of a pod's spec, what says where it may go."""
    wanted = {"nodeSelector": spec.get("nodeSelector"), "tolerations": spec.get("tolerations")}
    affinity = dig(spec, "affinity", "nodeAffinity")
    return {name: value for name, value in wanted.items() if value} | (
        {"affinity": {"nodeAffinity": affinity}} if affinity else {}
    )


def _one_container(spec: Obj) -> Obj:
    """A spec with the same needs."""
    ports = [port for each in spec["containers"] for port in each.get("ports", ()) if port.get("hostPort")]
    only = container(spelled(read_needs(spec).requests)) | ({"ports": ports} if ports else {})
    return {"containers": [only], **_constraints(spec)}


class KueueCast:
    kinds: Mapping[str, AllowList] = allowed_kueue.KINDS
    config: AllowList = allowed_kueue.CONFIG

    def __init__(self) -> None:
        self._index: tuple[Objects | None, dict[Key, list[Obj]]] = None, {}

    def scheduler(self, settings: Settings) -> str:
        return ""

    def setting(self, observation: Observation) -> list[Obj]:
        objects, manifests = observation.objects, []
        for obj in objects.of("Namespace"):
            if labels := {key: value for key, value in labels_of(obj).items() if key != NAMESPACE_LABEL}:
                manifests.append(merged(_manifest(obj), {"metadata": {"labels": labels}}))
        for obj in objects.of("AdmissionCheck"):
            conditions = _whole(dig(obj, "status", "conditions", default=()))
            manifests.append(_manifest(obj) | {"status": {"conditions": conditions}})
        kinds = ("Topology", "ResourceFlavor", "Cohort", "ClusterQueue", "LocalQueue")
        return manifests + [_manifest(obj) for kind in kinds for obj in objects.of(kind)]

    def members(self, gang: Gang, observation: Observation) -> list[Obj]:
        """Of an elastic job's Workloads, the one that holds quota counts, and else the latest."""
        if self._index[0] is not observation.objects:
            self._index = observation.objects, {}
            for obj in observation.objects.of("Workload"):
                self._index[1].setdefault(gang_behind(obj), []).append(obj)
        own = reversed(self._index[1][gang.key])
        return [max(own, key=lambda obj: (holds_quota(obj), not holds(obj, "Finished")))]

    def turn(self, members: Sequence[Obj]) -> tuple[float, ...]:
        (obj,) = members
        version = int(dig(obj, "metadata", "resourceVersion", default=0))
        if holds_quota(obj):
            return 0, _since(obj, "QuotaReserved"), _created(obj), version
        return 1, -read_workload(obj).priority, _created(obj), version

    def _pod_set(self, pod_set: PodSetSpec, spec: Obj) -> Obj:
        locality = pod_set.request.locality(implied=False)
        own: Obj = {
            "pods": pod_set.count,
            "minPods": pod_set.min_count,
            "resources": spelled(read_needs(spec).requests),
        }
        if locality.mode:
            own[locality.mode.value] = True if locality.mode is Mode.UNCONSTRAINED else locality.level
        own |= {"slices": {each.level: each.size for each in locality.layers} or None, "group": locality.group}
        whole = _one_container(spec)
        rest: Obj = {name: whole[name] for name in ("affinity", "tolerations") if name in whole}
        rest |= {"containers": whole["containers"]} if "ports" in whole["containers"][0] else {}
        own |= {"nodeSelector": whole.get("nodeSelector"), "spec": rest or None}
        return {name: value for name, value in own.items() if value is not None}

    def submit(self, gang: Gang, observation: Observation, first: Objects) -> Any:
        workload, namespace = read_workload(self.members(gang, observation)[0]), gang.key.namespace
        known = any(key_of(obj).name == workload.local_queue for obj in first.of("LocalQueue"))
        rest = {"queueName": None if known else workload.local_queue, "active": None if workload.active else False}
        job = {
            "workload": gang.name,
            "namespace": None if namespace == "default" else namespace,
            "queue": workload.local_queue if known else None,
            "priority": workload.priority or None,
            "manifest": {"spec": merged({}, rest)} if merged({}, rest) else None,
            "podSets": {
                pod_set.name: self._pod_set(pod_set, as_created(pod_set.pod_spec, observation.objects, namespace))
                for pod_set in workload.pod_sets
            },
        }
        return {name: value for name, value in job.items() if value is not None}

    def name_of(self, submitted: Any) -> str:
        return str(submitted["workload"])

    def given(self, gang: Gang, observation: Observation) -> list[Obj]:
        (obj,) = self.members(gang, observation)
        pod_sets = []
        for each in obj["spec"]["podSets"]:
            spec = as_created(each["template"]["spec"], observation.objects, gang.key.namespace)
            pod_sets.append(each | {"template": {"spec": _one_container(spec)}})
        status = {name: obj["status"][name] for name in ("admission", "reclaimablePods") if name in obj["status"]}
        held = [condition(obj, name) for name in ("QuotaReserved", "Admitted") if holds(obj, name)]
        checks = [each | {"message": ""} for each in dig(obj, "status", "admissionChecks", default=())]
        status |= {"conditions": _whole(held)} | ({"admissionChecks": checks} if checks else {})
        metadata = {"name": gang.name, "namespace": gang.key.namespace}
        return [obj | {"metadata": metadata, "spec": obj["spec"] | {"podSets": pod_sets}, "status": status}]

    def _ready(self, gang: Gang, observation: Observation | None) -> dict[str, Obj]:
        now = observation.gangs.get(gang.key) if observation else None
        if observation is None or now is None or now.admission != gang.admission:
            return {}
        checks = dig(self.members(now, observation)[0], "status", "admissionChecks", default=())
        return {each["name"]: each for each in checks if each["state"] == "Ready"}

    def answers(self, gang: Gang, before: Observation | None, after: Observation) -> Iterator[Obj]:
        earlier = self._ready(gang, before)
        if gang.state is State.PENDING:
            return
        for name, check in self._ready(gang, after).items():
            if name not in earlier:
                selector = dig(check, "podSetUpdates", 0, "nodeSelector")
                yield {
                    "answerCheck": {"job": gang.name, "check": name} | ({"nodeSelector": selector} if selector else {})
                }

    def others(self, observation: Observation) -> Sequence[Pod]:
        """Kueue does not count a pod that it has placed once its Workload has ended."""
        return observation.unmanaged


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


class KoordinatorCast:
    kinds: Mapping[str, AllowList] = allowed_koordinator.KINDS
    config: AllowList = allowed_koordinator.CONFIG

    def scheduler(self, settings: Settings) -> str:
        return configuration_of(settings).scheduler

    def setting(self, observation: Observation) -> list[Obj]:
        return [_manifest(obj) for kind in (NETWORK, "PodGroup") for obj in observation.objects.of(kind)]

    def members(self, gang: Gang, observation: Observation) -> list[Obj]:
        pods = (observation.objects.get(pod.key) for each in gang.pod_sets for pod in each.pods)
        return sorted(filter(None, pods), key=lambda pod: (_created(pod), key_of(pod)))

    def turn(self, members: Sequence[Obj]) -> tuple[float, ...]:
        if bound := [_since(pod, "PodScheduled") for pod in members if dig(pod, "spec", "nodeName")]:
            return 0, min(bound), _created(members[0])
        return 1, -dig(members, 0, "spec", "priority", default=0), min(map(_created, members), default=0)

    def submit(self, gang: Gang, observation: Observation, first: Objects) -> Any:
        classes, pods = {}, []
        written = (koordinator.BOUND_WITH, f"internal.{koordinator.BOUND_WITH}", allowed_koordinator.UNKNOWN_MARK)
        for pod in self.members(gang, observation):
            spec = {"schedulerName": koordinator.SCHEDULER, **_one_container(pod["spec"])}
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

    def given(self, gang: Gang, observation: Observation) -> list[Obj]:
        return []

    def answers(self, gang: Gang, before: Observation | None, after: Observation) -> Iterator[Obj]:
        yield from ()

    def others(self, observation: Observation) -> Sequence[Pod]:
        return [*observation.unmanaged, *observation.leftovers]


CASTS: Mapping[str, type[Cast]] = {"kueue": KueueCast, "koordinator": KoordinatorCast}
