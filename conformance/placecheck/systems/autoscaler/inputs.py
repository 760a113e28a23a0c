"""The kinds of object that matter to a check of capacity, which requests they make, and what those need."""

from collections.abc import Mapping, Sequence

from placecheck.errors import InputError, UnsupportedError
from placecheck.jobs import JOB_SCHEMAS, KINDS, provisioning
from placecheck.jobs.provisioning import REQUEST_SCHEMAS
from placecheck.jobs.serving import SERVING_KINDS
from placecheck.kube.objects import Key, Obj, Objects, annotations_of, dig, holds, key_of, labels_of, merged, owner_of
from placecheck.kube.shapes import CORE_SCHEMAS
from placecheck.model.steps import Settings, Step, Submit, objects_in
from placecheck.systems.autoscaler.loops import LOOP_LOG
from placecheck.systems.autoscaler.settings import switches_of

# A Workload is Kueue's, and a LeaderWorkerSet would be one request for each replica.
_REFUSED_KINDS = ("Workload", "LeaderWorkerSet")
FOREIGN_KINDS = (*_REFUSED_KINDS, *SERVING_KINDS)

SCHEMAS = {
    each.kind: each
    for each in (*CORE_SCHEMAS, *REQUEST_SCHEMAS, LOOP_LOG, *JOB_SCHEMAS)
    if each.kind not in FOREIGN_KINDS
}


def parameters_of(job: Obj) -> dict[str, str]:
    """A job gives parameters to its request as it would through Kueue."""
    prefix = "provreq.kueue.x-k8s.io/"
    return {name.removeprefix(prefix): text for name, text in annotations_of(job).items() if name.startswith(prefix)}


def _derived(job: Obj, objects: Objects) -> list[Obj]:
    """The templates of a job's pod sets, and the request for them."""
    key = key_of(job)
    roles = {f"{key.name}-{each.name}": each for each in KINDS[key.kind].roles(job, objects) if each.count}
    if not 1 <= len(roles) <= provisioning.MAX_POD_SETS:
        raise InputError(f"{key} has {len(roles)} pod sets with pods, and a request 1 to {provisioning.MAX_POD_SETS}")
    counts = [(name, role.count) for name, role in roles.items()]
    request = provisioning.new_request({"name": key.name, "namespace": key.namespace}, counts, parameters_of(job))
    return [*(provisioning.new_template(name, key.namespace, role.template) for name, role in roles.items()), request]


def _is_stored(obj: Obj) -> bool:
    return bool(dig(obj, "metadata", "uid"))


def submissions(objects: Sequence[Obj], others: Sequence[Obj] = ()) -> tuple[list[Obj], list[Submit]]:
    """A job is never created. Only its request is. A request that has its verdict is among what exists first."""
    if any(obj["kind"] in ("Pod", provisioning.KIND) and _is_stored(obj) for obj in objects):
        # In a dump, a job's pods and its request speak for it.
        objects, others = (
            [obj for obj in each if not (obj["kind"] in KINDS and _is_stored(obj))] for each in (objects, others)
        )
    for obj in (each for each in others if each["kind"] in _REFUSED_KINDS):
        raise UnsupportedError(f"no request is derived from a {obj['kind']}")
    known = Objects(objects)
    rest: list[Obj] = []
    jobs: dict[Key, list[Obj]] = {}
    seen: set[Key] = set()
    expanded = (_derived(given, known) if given["kind"] in KINDS else [given] for given in objects)
    for obj in (each for group in expanded for each in group):
        key = key_of(obj)
        if key in seen:
            raise InputError(f"{key} is given, and is also derived from a job; rename one")
        seen.add(key)
        if key.kind == provisioning.KIND and holds(obj, "BookingExpired"):
            continue
        if key.kind == provisioning.KIND and owner_of(obj):
            # Its Workload is not here, and an orphan would be collected.
            obj = merged(obj, {"metadata": {"ownerReferences": None}})
        if key.kind == provisioning.KIND and not provisioning.is_answered(obj):
            jobs.setdefault(key._replace(name=labels_of(obj).get(provisioning.BACKLOG, key.name)), []).append(obj)
        else:
            rest.append(obj)
    return rest, [Submit(key, tuple(own)) for key, own in jobs.items()]


def pod_sets(submit: Submit, objects: Objects) -> Mapping[str, Sequence[str] | None]:
    """Nothing is published of a request's pod sets, so no expectation can name one."""
    return dict.fromkeys((submit.job.name, *(key_of(obj).name for obj in submit.objects)), ())


def needs(steps: Sequence[Step], own: Settings) -> frozenset[str]:
    switches = switches_of(own.config)
    needed = {
        "batches": switches.batching,
        "processor-instance": bool(switches.instance),
        "no-retry": any(dig(obj, "spec", "parameters", "noRetry") for obj in objects_in(steps, Submit)),
    }
    return frozenset(name for name, has in needed.items() if has)
