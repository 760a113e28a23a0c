"""What can be told of manifests before Kueue sees them: which are jobs, and what they need."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial

from placecheck.errors import InputError, UnsupportedError, described
from placecheck.jobs import KINDS, podgroup, roles_of
from placecheck.jobs.makers import POD_MAKERS
from placecheck.jobs.queued import mentions_a_queue, names_a_queue
from placecheck.jobs.serving import SERVING_KINDS
from placecheck.kube.bystanders import is_bystander, refuse_if_it_makes_pods, refuse_if_it_mutates
from placecheck.kube.devices import TEMPLATE, made_by_drivers
from placecheck.kube.objects import Key, Obj, Objects, annotations_of, dig, key_of, labels_of, merged
from placecheck.kube.pods import node_of
from placecheck.kube.references import is_stored
from placecheck.model.steps import Plan, Settings, Step, Submit, objects_in
from placecheck.systems.kueue import dumps, names
from placecheck.systems.kueue.excuses import holds_quota
from placecheck.systems.kueue.fields.lookup import refused_marks, stray_fields, stray_marks
from placecheck.systems.kueue.fields.marks import marks_in
from placecheck.systems.kueue.gates import is_on
from placecheck.systems.kueue.releases import GATED
from placecheck.systems.kueue.schemas import SCHEMAS

_RESOURCES = {schema.plural for schema in SCHEMAS.values()}
# Kinds that are read only if they go to a queue, and where they say so.
_LABELS_AT = {
    **{("apps/v1", kind): "metadata.labels" for kind in SERVING_KINDS},
    ("batch/v1", "CronJob"): "spec.jobTemplate.metadata.labels",
    ("agents.x-k8s.io/v1alpha1", "Sandbox"): "spec.podTemplate.metadata.labels",
    ("serving.knative.dev/v1", "Service"): "spec.template.metadata.labels",
}


def _refuse_if_queued(obj: Obj) -> None:
    """A workflow names its queue in a template. In a dump, what it has made speaks for it."""
    if names_a_queue(obj) if is_stored(obj) else mentions_a_queue(obj):
        name = dig(obj, "metadata", "name") or dig(obj, "metadata", "generateName") or ""
        if (place := _LABELS_AT.get((obj["apiVersion"], obj["kind"]))) and not is_stored(obj):
            raise UnsupportedError(f"{obj['kind']} {described(name)} is a job only if it names its queue under {place}")
        raise UnsupportedError(
            f"jobs of kind {obj['kind']} ({obj['apiVersion']}) are not modelled; "
            f"leave {described(name)} out, or give its Workload in its place"
        )


def _refuse_if_before_its_queue(obj: Obj, with_default: Collection[str]) -> None:
    """Such an object is read as a job only if its queue is known by then."""
    namespace, kind = dig(obj, "metadata", "namespace") or "default", (obj["apiVersion"], obj["kind"])
    if (kind in _LABELS_AT or kind in POD_MAKERS) and not is_stored(obj) and namespace in with_default:
        name = described(dig(obj, "metadata", "name", default=""))
        raise InputError(f"the LocalQueue default would take {obj['kind']} {name}; give that queue first, or name one")


def submissions(objects: Sequence[Obj], others: Sequence[Obj] = ()) -> tuple[list[Obj], list[Submit]]:
    """A Workload that holds quota is no job to submit. It is among what exists first."""
    given = Objects(obj for obj in objects if obj["kind"] == TEMPLATE)
    objects = [*objects, *(obj for obj in made_by_drivers(others) if not given.get(key_of(obj)))]
    for obj in others:
        refuse_if_it_mutates(obj, _RESOURCES, "mclusterqueue.kb.io")
    if any(map(dumps.is_seen, objects)):
        objects, others = list(dumps.reduced(objects)), [obj for obj in others if not is_stored(obj)]
    for obj in (obj for obj in others if not is_bystander(obj)):
        _refuse_if_queued(obj)
        if not is_stored(obj):
            refuse_if_it_makes_pods(obj)
    local_queues = (key_of(obj) for obj in objects if obj["kind"] == "LocalQueue")
    # A LocalQueue named "default" takes every job of its namespace that names no queue.
    with_default = {key.namespace for key in local_queues if key.name == "default"}
    for obj in others:
        _refuse_if_before_its_queue(obj, with_default)
    rest: list[Obj] = []
    jobs: dict[Key, list[Obj]] = {}
    for obj in objects:
        is_pod = obj["kind"] == "Pod" and not node_of(obj)
        if (obj["kind"] not in KINDS and not is_pod) or (obj["kind"] == "Workload" and holds_quota(obj)):
            rest.append(obj)
            continue
        key = key_of(obj)
        if key.kind != "Workload" and not labels_of(obj).get(names.QUEUE_NAME):
            if key.namespace in with_default:
                obj = merged(obj, {"metadata": {"labels": {names.QUEUE_NAME: "default"}}})
            elif is_pod:
                rest.append(obj)
                continue
            elif not any(map(names_a_queue, KINDS[key.kind].queue_holders(obj))):
                raise InputError(f"{key} has no label {names.QUEUE_NAME}, so Kueue would not manage it")
        jobs.setdefault(podgroup.job_key(obj) if is_pod else key, []).append(obj)
    return rest, [Submit(key, tuple(own)) for key, own in jobs.items()]


def pod_sets(submit: Submit, objects: Objects) -> Mapping[str, Sequence[str] | None]:
    job = submit.objects[0]
    if submit.job.kind == "Pod":
        named = len(submit.objects) == 1 or all(podgroup.ROLE_HASH in annotations_of(pod) for pod in submit.objects)
        return {submit.job.name: [role.name for role in podgroup.group_roles(submit.objects)] if named else None}
    roles = [role.name for role in roles_of(job, objects)]
    if (replicas := KINDS[submit.job.kind].possible_replicas(job)) is not None:
        # The bare name stands for the set if Kueue rejects it.
        return {submit.job.name: [], **{f"{submit.job.name}-{replica}": roles for replica in replicas}}
    return {submit.job.name: roles}


def _manifests(steps: Sequence[Step]) -> Iterator[Obj]:
    return (obj for obj in objects_in(steps) if obj["kind"] != "Node" and not node_of(obj))


def _is_from_a_dump(obj: Obj) -> bool:
    return is_stored(obj) or names.STANDS_FOR in annotations_of(obj)


def unknown_input(plan: Plan, settings: Settings) -> list[str]:
    """In words, the fields and marks that the reference cannot follow. A dump's unknown fields only get a warning."""
    manifests = list(_manifests(plan.steps))
    written = (obj for obj in manifests if not _is_from_a_dump(obj))
    return [*stray_fields(written), *stray_marks(manifests), *refused_marks(manifests, partial(is_on, settings))]


def needs(steps: Sequence[Step], gates: Mapping[str, bool]) -> frozenset[str]:
    needed = set()
    for obj in _manifests(steps):
        pod_sets = dig(obj, "spec", "podSets") or dig(obj, "spec", "replicatedJobs", default=())
        layered = any(dig(pod_set, "topologyRequest", "podsetSliceRequiredTopologyConstraints") for pod_set in pod_sets)
        # A scenario that sets the gate itself is about the gate.
        if (layered or names.LAYERS in marks_in(obj)) and GATED["layers"] not in gates:
            needed.add("layers")
        if dig(obj, "spec", "runtimePatches"):
            needed.add("runtime-patches")
        if obj["kind"] == "RayService":
            needed.add("ray-service")
        if len(pod_sets) > 8:
            needed.add("many-pod-sets")
    return frozenset(needed)
