"""In a captured scenario, bare Workloads stand for the cluster's jobs."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from placecheck.capture.casts import Cast, changed_at, manifest_of, one_container
from placecheck.capture.layout import spelled
from placecheck.capture.sieve import NAMESPACE_LABEL
from placecheck.kube.objects import Obj, Objects, condition, created_at, dig, holds, key_of, labels_of, merged, stated
from placecheck.kube.pods import as_created, read_needs
from placecheck.model.observation import Gang, Mode, Observation, Pod, State
from placecheck.systems.kueue import allowed, names
from placecheck.systems.kueue.devices import capture as devices
from placecheck.systems.kueue.excuses import holds_quota
from placecheck.systems.kueue.line import held_if_being_deleted, why_not_in_line
from placecheck.systems.kueue.observe import workload_by_gang
from placecheck.systems.kueue.workloads import PodSetSpec, is_elastic_with_a_level, read_workload


def _whole(conditions: Sequence[Obj]) -> list[Obj]:
    """With the fields that the API server insists on."""
    return [
        {"reason": "Other", "lastTransitionTime": "2000-01-01T00:00:00Z"} | each | {"message": ""}
        for each in conditions
    ]


def _reduced(spec: Obj) -> Obj:
    """A pod spec that Kueue charges and places alike."""
    claims = [each for each in spec.get("resourceClaims", ()) if each.keys() - {"name"}]
    return one_container(spec) | ({"resourceClaims": claims} if claims else {})


class KueueCast(Cast):
    kinds = allowed.KINDS
    config = allowed.CONFIG
    vocabulary = allowed.VOCABULARY

    def __init__(self) -> None:
        self._workloads = lru_cache(maxsize=1)(workload_by_gang)

    def section(self, config: Obj) -> Obj:
        return {"config": config}

    def has_several_flavors(self, observation: Observation) -> bool:
        return len(observation.objects.of("ResourceFlavor")) > 1

    def setting(self, observation: Observation) -> list[Obj]:
        objects, manifests = observation.objects, list(devices.manifests(observation.objects))
        for obj in objects.of("Namespace"):
            if labels := {key: value for key, value in labels_of(obj).items() if key != NAMESPACE_LABEL}:
                manifests.append(merged(manifest_of(obj), {"metadata": {"labels": labels}}))
        for obj in objects.of("AdmissionCheck"):
            conditions = _whole(dig(obj, "status", "conditions", default=()))
            manifests.append(manifest_of(obj) | {"status": {"conditions": conditions}})
        kinds = ("Topology", "ResourceFlavor", "Cohort", "ClusterQueue", "LocalQueue")
        return manifests + [manifest_of(held_if_being_deleted(obj)) for kind in kinds for obj in objects.of(kind)]

    def members(self, gang: Gang, observation: Observation) -> list[Obj]:
        return [self._workloads(observation.objects)[gang.key]]

    def turn(self, members: Sequence[Obj]) -> tuple[float, ...]:
        (obj,) = members
        version = int(dig(obj, "metadata", "resourceVersion", default=0))
        if holds_quota(obj):
            return 0, changed_at(obj, "QuotaReserved"), created_at(obj), version
        return 1, -read_workload(obj).priority, created_at(obj), version

    def _pod_set(self, pod_set: PodSetSpec, spec: Obj) -> Obj:
        locality = pod_set.request.locality(implied=False)
        requests = spelled(read_needs(spec).requests)
        own: Obj = {"pods": pod_set.count, "minPods": pod_set.min_count, "resources": requests}
        if locality.mode:
            own[locality.mode.value] = True if locality.mode is Mode.UNCONSTRAINED else locality.level
        own |= {"slices": {each.level: each.size for each in locality.layers} or None, "group": locality.group}
        whole = _reduced(spec)
        rest: Obj = {name: whole[name] for name in ("affinity", "tolerations", "resourceClaims") if name in whole}
        rest |= {"containers": whole["containers"]} if "ports" in whole["containers"][0] else {}
        own |= {"nodeSelector": whole.get("nodeSelector"), "spec": rest or None}
        return {name: value for name, value in own.items() if value is not None}

    def submit(self, gang: Gang, observation: Observation, first: Objects) -> Any:
        (obj,) = self.members(gang, observation)
        workload, namespace = read_workload(obj), gang.key.namespace
        # No manifest can state what keeps a Workload out of line. An inactive one stays out as well.
        is_in_line = workload.active and (holds_quota(obj) or not why_not_in_line(obj))
        known = any(key_of(obj).name == workload.local_queue for obj in first.of("LocalQueue"))
        rest = {"queueName": None if known else workload.local_queue, "active": None if is_in_line else False}
        marks = {"annotations": {names.ELASTIC: "true"}} if is_elastic_with_a_level(obj, workload) else None
        job = {
            "workload": gang.name,
            "namespace": None if namespace == "default" else namespace,
            "queue": workload.local_queue if known else None,
            "priority": workload.priority or None,
            "manifest": stated({"metadata": marks, "spec": merged({}, rest)}) or None,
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
            pod_sets.append(each | {"template": {"spec": _reduced(spec)}})
        status = {name: obj["status"][name] for name in ("admission", "reclaimablePods") if name in obj["status"]}
        held = [condition(obj, name) for name in ("QuotaReserved", "Admitted", "PodsReady") if holds(obj, name)]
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
                yield {"answerCheck": merged({"job": gang.name, "check": name}, {"nodeSelector": selector or None})}

    def others(self, observation: Observation) -> Sequence[Pod]:
        """Kueue does not count a pod that it has placed once its Workload has ended."""
        return observation.unmanaged
