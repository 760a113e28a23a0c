"""A bare Kueue Workload. It has no operator, so its pods are made to the letter of its pod sets."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from placecheck.jobs.base import JobKind, Role, new_pod, tally, with_condition
from placecheck.jobs.section import JobSection, Sized
from placecheck.jobs.templates import Scope
from placecheck.kube import shapes
from placecheck.kube.objects import Api, Obj, Objects, dig, holds, key_of, merged, new_condition, timestamp
from placecheck.model.fields import Count, Name
from placecheck.model.observation import Mode

WORKLOAD = "kueue.x-k8s.io/workload"
POD_SET = "kueue.x-k8s.io/podset"
TOPOLOGY_GATE = "kueue.x-k8s.io/topology"
UNCONSTRAINED = "kueue.x-k8s.io/podset-unconstrained-topology"
INDEX = "placecheck.test/index"
# On a Workload from a dump: `kind/name` of the job that it belonged to, or empty if there was none.
STANDS_FOR = "placecheck.test/stands-for"

_TIMED = ("Admitted", "PodsReady")


def _create(api: Api, workload: Obj, given: Obj) -> None:
    """One from a dump keeps its admission. Kueue's timeouts count from now, or the dump's age would run them out."""
    status, now = given.get("status", {}), {"lastTransitionTime": timestamp(api.now())}
    if conditions := status.get("conditions"):
        status = status | {"conditions": [each | now if each["type"] in _TIMED else each for each in conditions]}
    api.create(workload)
    api.patch_status(key_of(workload), status)


class BareWorkload(JobKind):
    schema = shapes.Schema(
        "Workload",
        ("kueue.x-k8s.io/v1beta2", "kueue.x-k8s.io/v1beta1"),
        "workloads",
        True,
        # The rest of its shape is in Kueue's table of fields.
        {"spec!": dict},
        create=_create,
        is_native=True,
    )
    # It gets its admission before its queue exists, or Kueue would race to give it another.
    restored_before = "LocalQueue"
    rank_labels = (INDEX,)
    done = "Finished"

    def roles(self, job: Obj, objects: Objects) -> list[Role]:
        admitted = dig(job, "status", "admission", "podSetAssignments", default=())
        counts = {each.get("name", "main"): each["count"] for each in admitted if "count" in each}
        pod_sets = job["spec"]["podSets"]
        roles = []
        for position, pod_set in enumerate(pod_sets):
            name, request = pod_set.get("name", "main"), pod_set.get("topologyRequest", {})
            role = Role(
                name,
                counts.get(name, pod_set.get("count", 1)),
                pod_set["template"],
                labels={POD_SET: name},
                index_label=request.get("podIndexLabel"),
                first_index=_first_index(position, pod_sets),
                child_label=request.get("subGroupIndexLabel"),
                children=max(request.get("subGroupCount", 1), 1) if "subGroupIndexLabel" in request else 1,
            )
            roles.append(role)
        return roles

    def is_running(self, job: Obj) -> bool:
        return holds(job, "Admitted") and not holds(job, "Evicted") and not self.has_finished(job)

    def pods(self, job: Obj, objects: Objects, existing: Sequence[Obj]) -> list[Obj]:
        """Pods with the markers that Kueue adds to a job's templates when it starts the job."""
        name = job["metadata"]["name"]
        admitted = {each.get("name", "main"): each for each in job["status"]["admission"]["podSetAssignments"]}
        pods = []
        for role in self.roles(job, objects):
            selector: dict[str, str] = {}
            tolerations = list(dig(role.template, "spec", "tolerations", default=()))
            for flavor_name in sorted(set(admitted[role.name].get("flavors", {}).values())):
                flavor = objects.named("ResourceFlavor", flavor_name)
                selector |= dig(flavor, "spec", "nodeLabels", default={})
                tolerations += dig(flavor, "spec", "tolerations", default=())
            markers: Obj = {
                "metadata": {"annotations": {WORKLOAD: name}},
                "spec": {"nodeSelector": selector, "tolerations": tolerations},
            }
            if "topologyAssignment" in admitted[role.name]:
                markers["metadata"]["annotations"][UNCONSTRAINED] = "true"
                markers["spec"]["schedulingGates"] = [{"name": TOPOLOGY_GATE}]
            for number, labels in enumerate(role.members()):
                pods.append(merged(new_pod(job, f"{name}-{role.name}-{number}", role, labels), markers))
        return pods

    def progress(self, job: Obj, roles: Sequence[Role], pods: Sequence[Obj]) -> Obj:
        succeeded = {role.name: len(tally(role, roles, pods)[1]) for role in roles}
        reclaimable = [{"name": name, "count": count} for name, count in succeeded.items() if count]
        return {"reclaimablePods": reclaimable} if reclaimable else {}

    def readiness(self, job: Obj, roles: Sequence[Role], pods: Sequence[Obj], now: float, *, ready: bool) -> Obj:
        return with_condition(job, "PodsReady", ready, now)

    def spare(self, job: Obj, roles: Sequence[Role]) -> dict[str, int]:
        return {each["name"]: each["count"] for each in dig(job, "status", "reclaimablePods", default=())}

    def success(self, job: Obj, now: float) -> Obj:
        earlier = dig(job, "status", "conditions", default=[])
        return {"conditions": [*earlier, new_condition(self.done, True, now, "Succeeded")]}

    def release(self, job: Obj, now: float) -> Obj:
        """The status with which a job's controller gives back the quota of an evicted Workload."""
        changed = {"QuotaReserved": False, "Admitted": False, "Requeued": True}
        kept = [each for each in job["status"]["conditions"] if each["type"] not in changed]
        new = [new_condition(name, status, now, "Pending") for name, status in changed.items()]
        return {"admission": None, "conditions": kept + new}


def _first_index(position: int, pod_sets: Sequence[Obj]) -> int:
    """The pods of a group share one run of indexes, which starts with its smaller pod set."""
    group = dig(pod_sets[position], "topologyRequest", "podSetGroupName")
    members = [
        (each.get("count", 1), index)
        for index, each in enumerate(pod_sets)
        if group and dig(each, "topologyRequest", "podSetGroupName") == group
    ]
    return int(min(members)[0]) if members and min(members)[1] != position else 0


class WorkloadPodSet(Sized):
    min_pods: Count | None = Field(None, description="The fewest pods with which it may be admitted.")


class Workload(JobSection):
    kind = BareWorkload()
    name: Name = Field(alias="workload", description="The name of a bare Kueue Workload.")
    pod_sets: Annotated[dict[Name, WorkloadPodSet], Field(min_length=1)] = Field(description="Its pod sets by name.")

    def objects(self, scope: Scope) -> list[Obj]:
        pod_sets = []
        for name, own in self.pod_sets.items():
            template = self.but(own)
            locality = template.locality(scope)
            request: Obj = {"podIndexLabel": INDEX, "podSetGroupName": locality.group}
            if locality.mode:
                request[locality.mode.value] = True if locality.mode is Mode.UNCONSTRAINED else locality.level
            if len(locality.layers) == 1:
                request["podSetSliceRequiredTopology"] = locality.layers[0].level
                request["podSetSliceSize"] = locality.layers[0].size
            elif locality.layers:
                layers = [{"topology": layer.level, "size": layer.size} for layer in locality.layers]
                request["podsetSliceRequiredTopologyConstraints"] = layers
            pods = merged(template.render(scope), {"metadata": None})
            pod_set = {"name": name, "count": own.pods, "template": pods}
            pod_sets.append(merged(pod_set, {"minCount": own.min_pods, "topologyRequest": request}))
        return [self._object({"podSets": pod_sets})]
