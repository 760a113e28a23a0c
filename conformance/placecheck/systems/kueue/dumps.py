"""A dump of a running cluster, reduced to what decides the next admission.

A Workload stands for its job, whatever the job's kind. So each becomes a bare Workload, and the jobs are left out.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from placecheck.jobs import KINDS, podgroup
from placecheck.jobs.deployment import FIRST_REPLICA, deployment_of, pods_of_deployment
from placecheck.jobs.leaderworkerset import SET_NAME
from placecheck.jobs.ray import RayKind
from placecheck.jobs.serving import replicas_of
from placecheck.kube.devices import TEMPLATE
from placecheck.kube.objects import (
    Key,
    Obj,
    Objects,
    annotations_of,
    condition,
    created_at,
    dig,
    holds,
    key_of,
    labels_of,
    merged,
    owner_of,
)
from placecheck.kube.pods import WITH_ITS_NODE, comes_with_its_node, gates_of, has_ended, is_terminating, node_of
from placecheck.kube.references import is_stored, unknown_overheads
from placecheck.model.observation import Observation
from placecheck.model.protocols import Dump
from placecheck.systems.kueue import names
from placecheck.systems.kueue.catalog import BY_USAGE
from placecheck.systems.kueue.devices.charges import claims_of
from placecheck.systems.kueue.excuses import holds_quota
from placecheck.systems.kueue.fields.lookup import unknown_fields
from placecheck.systems.kueue.line import set_aside, why_not_in_line
from placecheck.systems.kueue.renamed import priority_class_of
from placecheck.systems.kueue.sharing import reported_consumption, weighted_usage
from placecheck.systems.kueue.slices import replaced_by
from placecheck.systems.kueue.unjudged import unjudged
from placecheck.systems.kueue.workloads import (
    chain_of,
    gang_behind,
    gang_key,
    is_elastic_with_a_level,
    job_behind,
    lone_pod_of,
    read_workload,
)

# With any of these, Kueue would take a pod for a job of its own.
_JOB_LABELS = dict.fromkeys((names.QUEUE_NAME, names.PREFIX + "managed", podgroup.GROUP_NAME, SET_NAME))


def is_seen(obj: Obj) -> bool:
    """Whether it is a Workload that some Kueue has had before it."""
    return obj["kind"] == "Workload" and bool(is_stored(obj) or dig(obj, "status", "admission"))


def _reported_usage(objects: Sequence[Obj]) -> dict[Key, float]:
    """Of the LocalQueues under admission fair sharing. The weights of resources are not in a dump, and count as 1."""
    by_usage = {key_of(obj).name for obj in objects if dig(obj, "spec", "admissionScope", "admissionMode") == BY_USAGE}
    return {
        key_of(obj): weighted_usage(reported_consumption(obj), obj, {})
        for obj in objects
        if obj["kind"] == "LocalQueue" and obj["spec"]["clusterQueue"] in by_usage
    }


def _place_in_line(usage: Mapping[Key, float], workload: Obj) -> tuple[float, int, float]:
    local_queue = Key("LocalQueue", key_of(workload).namespace, workload["spec"].get("queueName", ""))
    return usage.get(local_queue, 0), -dig(workload, "spec", "priority", default=0), created_at(workload)


def _with_priority_of_its_class(workload: Obj, classes: Mapping[str, int]) -> Obj:
    """Kueue hands a class's new value on to its Workloads, and a later file may have given it one."""
    named = priority_class_of(workload)
    value = classes.get(named.get("name", "")) if named.get("kind") == "WorkloadPriorityClass" else None
    return workload if value is None else merged(workload, {"spec": {"priority": value}})


def _bare(workload: Obj) -> Obj:
    """Its topology requests say all that its templates' annotations did."""
    key, job = key_of(workload), job_behind(workload)[0]
    spec = workload["spec"] | {
        "podSets": [each | {"template": {"spec": each["template"]["spec"]}} for each in workload["spec"]["podSets"]]
    }
    origin = annotations_of(workload).get(names.STANDS_FOR, "" if job == key else f"{job.kind}/{job.name}")
    metadata = {"name": key.name, "namespace": key.namespace, "annotations": {names.STANDS_FOR: origin}}
    bare = {"apiVersion": workload["apiVersion"], "kind": key.kind, "metadata": metadata, "spec": spec}
    if holds_quota(workload):
        return bare | {"status": workload["status"]}
    if why := why_not_in_line(workload):
        return set_aside(bare, why)
    kept = {name: annotations_of(workload).get(name) for name in (names.REPLACES, names.GATED_BY)}
    is_told_apart = replaced_by(workload) or is_elastic_with_a_level(workload, read_workload(workload))
    elastic = {names.ELASTIC: "true"} if is_told_apart else {}
    return merged(bare, {"metadata": {"annotations": kept | elastic}})


def _adopted(pod: Obj, workload: Obj | None) -> Obj:
    """A bound pod, as one of its Workload's or else as nobody's."""
    owners = workload and [
        {"apiVersion": workload["apiVersion"], "kind": "Workload", "name": key_of(workload).name, "controller": True}
    ]
    marks = {names.SLICE_CHAIN: None, podgroup.GROUP_NAME: None}
    own = {names.WORKLOAD: key_of(workload).name} if workload else {}
    if comes_with_its_node(pod):
        own[WITH_ITS_NODE] = "true"
    return merged(pod, {"metadata": {"ownerReferences": owners, "labels": _JOB_LABELS, "annotations": marks | own}})


def _is_spoken_for(obj: Obj, jobs: set[Key]) -> bool:
    """Whether a job or an unbound pod has a Workload, or is not going to get one."""
    key, owner = key_of(obj), owner_of(obj)
    if FIRST_REPLICA in annotations_of(obj):
        return False
    if (podgroup.job_key(obj) if key.kind == "Pod" else key) in jobs or (is_stored(obj) and owner in jobs):
        return True
    if not is_stored(obj):
        return False
    # The pods of a Deployment are the jobs.
    if names.QUEUE_NAME not in labels_of(obj) or is_terminating(obj) or key.kind == "Deployment":
        return True
    if key.kind == "Pod":
        return bool(owner or gates_of(obj))
    return KINDS[key.kind].has_finished(obj) or bool(owner and owner.kind in KINDS)


def reduced(objects: Sequence[Obj]) -> Iterator[Obj]:
    """Workloads that hold quota come by age, and those that wait in the order of their queues. New jobs follow."""
    classes = {key_of(obj).name: obj["value"] for obj in objects if obj["kind"] == "WorkloadPriorityClass"}
    seen = [_with_priority_of_its_class(obj, classes) for obj in objects if is_seen(obj)]
    holding = sorted(filter(holds_quota, seen), key=created_at)
    waiting = [obj for obj in seen if not holds_quota(obj) and not holds(obj, "Finished")]
    waiting.sort(key=partial(_place_in_line, _reported_usage(objects)))
    workloads = Objects(seen)
    jobs, by_chain = {job_behind(obj)[0] for obj in seen}, {chain_of(obj, workloads): obj for obj in holding}
    jobs |= {owner for obj in objects if key_of(obj) in jobs and (owner := deployment_of(obj))}
    yield from map(_bare, (*holding, *waiting))
    for obj in objects:
        # Every API server has the system's priority classes of itself.
        if is_seen(obj) or (obj["kind"] == "PriorityClass" and key_of(obj).name.startswith("system-")):
            continue
        # A cluster has one for each pod that claims devices, and Kueue reads none.
        if obj["kind"] == "ResourceClaim" and is_stored(obj):
            continue
        if obj["kind"] == "Pod" and node_of(obj):
            if not has_ended(obj):
                yield _adopted(obj, None if is_terminating(obj) else by_chain.get(chain_of(obj, workloads)))
        elif obj["kind"] not in (*KINDS, "Pod") or not _is_spoken_for(obj, jobs):
            yield obj


def _drains(objects: Sequence[Obj]) -> Iterator[tuple[Obj, Obj]]:
    """A real Kueue may overlook the Workloads of a queue that is created as draining. So that is held at first."""
    if any(obj["kind"] == "Workload" for obj in objects):
        for obj in objects:
            if obj["kind"] in ("ClusterQueue", "LocalQueue") and dig(obj, "spec", "stopPolicy") == "HoldAndDrain":
                yield merged(obj, {"spec": {"stopPolicy": "Hold"}}), obj


def _origin(workload: Obj) -> Key | None:
    """For a Workload that `reduced` has made, the job that it stands for, which may be itself."""
    text = annotations_of(workload).get(names.STANDS_FOR)
    if text is None:
        return None
    kind, _, name = text.partition("/")
    return key_of(workload)._replace(kind=kind, name=name) if name else key_of(workload)


def _replica_names(objects: Sequence[Obj]) -> dict[Key, Key]:
    """A Deployment's pods have no numbers, so they are counted, and the replicas that it is to gain after them."""
    pods = pods_of_deployment(objects).items()
    of_pods = {pod: gang_key(job, number) for job, own in pods for number, pod in enumerate(own)}
    found = {}
    for obj in filter(is_seen, objects):
        if job_behind(obj)[0].kind == "LeaderWorkerSet":
            found[key_of(obj)] = gang_behind(obj)
        elif (pod := lone_pod_of(obj)) and pod in of_pods:
            found[key_of(obj)] = of_pods[pod]
    for obj in objects:
        if (first := annotations_of(obj).get(FIRST_REPLICA, "")).isdecimal() and obj["kind"] == "Deployment":
            job, numbers = key_of(obj), range(replicas_of(obj))
            found |= {gang_key(job, number): gang_key(job, int(first) + number) for number in numbers}
    return found


def _gaps(observation: Observation) -> Iterator[str]:
    objects = observation.objects
    were_placed = any(names.WORKLOAD in annotations_of(objects.get(pod.key) or {}) for pod in observation.leftovers)
    if were_placed and not any(map(_origin, objects.of("Workload"))):
        yield "pods that Kueue has placed take no room without their Workloads; add `kubectl get workloads -A -o yaml`"
    waiting = (read_workload(obj) for obj in objects.of("Workload") if _origin(obj) and not holds_quota(obj))
    if any(key.kind == TEMPLATE for each in waiting for key in claims_of(each)) and not objects.of(TEMPLATE):
        yield "Workloads that wait name claim templates; add `kubectl get resourceclaimtemplates -A -o yaml`"
    yield from unknown_overheads(Objects(filter(_origin, objects.of("Workload"))), "Workload")
    if any("deviceClassMappings" in reason.message for gang in observation.gangs.values() for reason in gang.reasons):
        yield "a job waits because a DeviceClass has no mapping; if the cluster has one, give it with --kueue-config"
    for job in (job for name in KINDS for job in objects.of(name)):
        kind = KINDS[job["kind"]]
        if why := kind.why_invalid(job):
            yield f"{key_of(job)} will get no pods, as its operator finds it invalid: {why}"
        if isinstance(kind, RayKind) and not owner_of(job) and kind.lacks_start_parameters(job):
            yield (
                f"give the head and each group of {key_of(job)} `rayStartParams: {{}}`; Kueue's webhook makes "
                "a missing one null, and KubeRay's CRDs then refuse the job"
            )
    yield from (f"this answer takes no account of {field}" for field in unknown_fields(objects))
    for check in objects.of("AdmissionCheck"):
        if not condition(check, "Active"):
            yield (
                f"{key_of(check)} has no status, so it is not active; add --assume-checks-pass, or for a provisioning "
                "check give its ProvisioningRequestConfig and --system kueue+autoscaler"
            )


def _sent_by_multikueue(objects: Objects) -> set[Key]:
    return {owner_of(obj) or key_of(obj) for obj in objects.of("Workload") if dig(obj, "status", "clusterName")}


DUMP = Dump(
    "Workloads",
    setting=("Node", "Topology", "ResourceFlavor", "ClusterQueue", "LocalQueue"),
    over_time=("survivors-stay", "survives-restart", "allowed-victims"),
    kind="Workload",
    waits=lambda obj: not dig(obj, "status", "admission") and not condition(obj, "Finished"),
    freeing=("Finished", "Evicted"),
    sent_elsewhere=_sent_by_multikueue,
    # waitForPodsReady is part of the configuration, which a dump lacks.
    is_irrefutable=lambda reason: reason.cause is not None or "PodsReady" in reason.message,
    unjudged=unjudged,
    origin=_origin,
    replica_names=_replica_names,
    edits=_drains,
    replaces=replaced_by,
    evictions=lambda obj: sum(each["count"] for each in dig(obj, "status", "schedulingStats", "evictions", default=())),
    gaps=_gaps,
)
