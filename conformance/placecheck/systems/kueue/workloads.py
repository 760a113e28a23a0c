"""A Workload's spec, read from its object."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from placecheck.jobs.deployment import replica_behind
from placecheck.kube.memo import by_identity
from placecheck.kube.objects import Key, Obj, Objects, annotations_of, condition, dig, key_of, owner_of
from placecheck.kube.pods import exact_requests
from placecheck.kube.quantity import Resources, exact, rounded
from placecheck.model.observation import Layer, Locality, Mode
from placecheck.model.steps import Settings
from placecheck.systems.kueue import names
from placecheck.systems.kueue.gates import is_on
from placecheck.systems.kueue.line import admission_gates


@dataclass(frozen=True)
class Request:
    """A pod set's `topologyRequest`."""

    required: str | None = None
    preferred: str | None = None
    unconstrained: bool | None = None
    layers: tuple[Layer, ...] = ()
    group: str | None = None
    index_label: str | None = None
    child_label: str | None = None
    children: int | None = None
    # Whether it asks for topology at all. `unconstrained: false` does, although it names no way to get it.
    explicit: bool = False

    def locality(self, *, implied: bool) -> Locality:
        """`implied` says that the queue has only topology flavors, which makes a silent pod set unconstrained."""
        if self.required or self.preferred:
            mode = Mode.REQUIRED if self.required else Mode.PREFERRED
            return Locality(mode, self.required or self.preferred, self.layers, self.group)
        anywhere = self.unconstrained or self.layers or (implied and not self.explicit)
        return Locality(Mode.UNCONSTRAINED if anywhere else None, None, self.layers, self.group)


@dataclass(frozen=True)
class PodSetSpec:
    """One pod set of a Workload."""

    name: str
    count: int
    min_count: int | None
    pod_spec: Obj
    request: Request


@dataclass(frozen=True)
class Workload:
    key: Key
    local_queue: str
    priority: int
    active: bool
    pod_sets: tuple[PodSetSpec, ...]
    admission_gates: tuple[str, ...] = ()


def read_request(given: Obj) -> Request:
    layers = [Layer(each["topology"], each["size"]) for each in given.get("podsetSliceRequiredTopologyConstraints", ())]
    if not layers and "podSetSliceRequiredTopology" in given:
        layers = [Layer(given["podSetSliceRequiredTopology"], given.get("podSetSliceSize", 0))]
    return Request(
        required=given.get("required"),
        preferred=given.get("preferred"),
        unconstrained=given.get("unconstrained"),
        layers=tuple(layers),
        group=given.get("podSetGroupName"),
        index_label=given.get("podIndexLabel"),
        child_label=given.get("subGroupIndexLabel"),
        children=given.get("subGroupCount"),
        explicit=bool(layers or given.keys() & {"required", "preferred", "unconstrained", "podSetSliceSize"}),
    )


@by_identity
def read_workload(obj: Obj, /) -> Workload:
    spec = obj["spec"]
    pod_sets = tuple(
        PodSetSpec(
            each.get("name", "main"),
            each.get("count", 1),
            each.get("minCount"),
            each["template"]["spec"],
            read_request(each.get("topologyRequest", {})),
        )
        for each in spec["podSets"]
    )
    queue, priority, active = spec.get("queueName", ""), spec.get("priority", 0), spec.get("active", True)
    return Workload(key_of(obj), queue, priority, active, pod_sets, tuple(admission_gates(obj)))


@by_identity
def job_behind(obj: Obj, /) -> tuple[Key, int | None]:
    """The job that a Workload stands for, and for a LeaderWorkerSet or a Deployment the replica."""
    key, owners = key_of(obj), dig(obj, "metadata", "ownerReferences", default=())
    for owner in owners:
        if owner["kind"] == "LeaderWorkerSet":
            # Only newer releases have the annotation. All put the replica before the hash that ends the name.
            index = annotations_of(obj).get(names.PREFIX + "component-workload-index") or key.name.split("-")[-2:][0]
            return Key(owner["kind"], key.namespace, owner["name"]), int(index) if index.isdecimal() else 0
        if owner["kind"] == "StatefulSet":
            return Key(owner["kind"], key.namespace, owner["name"]), None
    if annotations_of(obj).get(names.GROUP_WORKLOAD) == "true":
        return key._replace(kind="Pod"), None
    return replica_behind(owner_of(obj)) or (owner_of(obj) or key, None)


def lone_pod_of(obj: Obj) -> Key | None:
    """The pod that a Workload stands for, if that is a job of its own, as each of a Deployment is."""
    owner = owner_of(obj)
    is_group = annotations_of(obj).get(names.GROUP_WORKLOAD) == "true"
    return owner if owner and owner.kind == "Pod" and not is_group else None


def admission_order(groups: Mapping[str, str | None]) -> list[str]:
    """The pod sets as an admission lists them, given each one's group. A group stands where its first member does."""
    together: dict[tuple[str, str], list[str]] = {}
    for name, group in groups.items():
        together.setdefault(("group", group) if group else ("alone", name), []).append(name)
    return [name for members in together.values() for name in members]


def is_on_hold(obj: Obj) -> bool:
    """Whether a Workload is kept out of its queue, as that of a StatefulSet without replicas is."""
    return condition(obj, "QuotaReserved").get("reason") == "OnHold"


def gang_key(job: Key, replica: int | None) -> Key:
    return job if replica is None else job._replace(name=f"{job.name}-{replica}")


def gang_behind(obj: Obj) -> Key:
    return gang_key(*job_behind(obj))


@by_identity
def charged(pod_spec: Obj, settings: Settings, /) -> Resources:
    """What one pod counts for in quota, after the configuration's exclusions and transformations."""
    config = settings.config.get("resources", {})
    excluded = tuple(config.get("excludeResourcePrefixes", ()))
    requested = {name: value for name, value in exact_requests(pod_spec).items() if not name.startswith(excluded)}
    rules: Mapping[str, Obj] = {rule["input"]: rule for rule in config.get("transformations", ())}
    generated: dict[str, Fraction] = {}
    for name in requested.keys() & rules:
        scaled = requested[name] * requested.get(rules[name].get("multiplyBy", ""), 1)
        for output, factor in rules[name].get("outputs", {}).items():
            generated[output] = generated.get(output, Fraction()) + scaled * exact(factor)
    kept = {name: value for name, value in requested.items() if dig(rules, name, "strategy") != "Replace"}
    nothing = Fraction()
    return {
        name: rounded(name, max(kept.get(name, nothing) + max(generated.get(name, nothing), nothing), nothing))
        for name in kept | generated
    }


def is_elastic_with_a_level(obj: Obj, workload: Workload) -> bool:
    is_elastic = names.ELASTIC in annotations_of(obj)
    return is_elastic and any(
        each.count and (each.request.required or each.request.preferred) for each in workload.pod_sets
    )


def cannot_be_placed_elastically(obj: Obj, workload: Workload, settings: Settings) -> bool:
    """Under the gate that lets a placed job grow, no pod set of an elastic one may name a level.

    Source: `WorkloadsTopologyRequests`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/flavorassigner/tas_flavorassigner.go#L36
    """
    return is_elastic_with_a_level(obj, workload) and is_on(settings, "ElasticJobsViaWorkloadSlicesWithTAS")


def has_negative_request(workload: Obj) -> bool:
    specs = (each["template"]["spec"] for each in workload["spec"]["podSets"])
    containers = (each for spec in specs for each in (*spec.get("initContainers", ()), *spec["containers"]))
    requests = (dig(each, "resources", "requests", default={}) for each in containers)
    return any(exact(amount) < 0 for own in requests for amount in own.values())


def chain_of(obj: Obj, objects: Objects) -> tuple[str, str]:
    """The Workload that a pod or Workload belongs to. For an elastic job, that is its first."""
    annotations, key = annotations_of(obj), key_of(obj)
    if names.SLICE_CHAIN in annotations:
        return key.namespace, annotations[names.SLICE_CHAIN]
    # Before v0.15.4, a Workload names only the one that it replaces.
    name = key.name if key.kind == "Workload" else annotations.get(names.WORKLOAD, "")
    passed = set[str]()
    while name not in passed and (workload := objects.named("Workload", name, key.namespace)):
        passed.add(name)
        name = annotations_of(workload).get(names.REPLACES, name).rpartition("/")[2]
    return key.namespace, name


def pod_set_updates(obj: Obj, pod_set: str) -> list[Obj]:
    """What the admission checks that are ready add to a pod set's template."""
    checks = (each for each in dig(obj, "status", "admissionChecks", default=()) if each["state"] == "Ready")
    return [update for each in checks for update in each.get("podSetUpdates", ()) if update["name"] == pod_set]
