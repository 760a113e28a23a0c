"""Changes to a job's own manifests."""

from collections.abc import Callable, Iterator, Sequence

from placecheck.jobs import KINDS, podgroup, provisioning
from placecheck.judge.wording import plural
from placecheck.kube.nodes import level_name
from placecheck.kube.objects import Obj, Objects, dig, merged
from placecheck.model.advice import Advisor, Change, everywhere
from placecheck.model.observation import Gang, Mode, PodSet, Pool


def _listed(entries: Sequence[Obj], is_it: Callable[[Obj], bool], edit: Callable[[Obj], Obj]) -> list[Obj]:
    return [edit(each) if is_it(each) else each for each in entries]


def _replicated(entry: Obj, had: int, count: int) -> Obj:
    """Whole child jobs go, if there are several."""
    if (replicas := entry.get("replicas", 1)) > 1:
        return entry | {"replicas": max(1, count * replicas // had)}
    return merged(entry, {"template": {"spec": {"parallelism": count, "completions": count}}})


def _resized(obj: Obj, pod_set: PodSet, count: int) -> Obj:
    """It may miss the count. The trial shows what it has come to."""
    kind, spec, name, fewer = obj["kind"], obj.get("spec", {}), pod_set.name, pod_set.count - count
    if kind in ("Workload", provisioning.KIND):
        sets = _listed(
            spec["podSets"],
            lambda each: dig(each, "podTemplateRef", "name", default=each.get("name", "main")) == name,
            lambda each: each | {"count": count},
        )
        return merged(obj, {"spec": {"podSets": sets}})
    if kind == "JobSet":
        jobs = _listed(
            spec["replicatedJobs"],
            lambda each: each["name"].lower() == name,
            lambda each: _replicated(each, pod_set.count, count),
        )
        return merged(obj, {"spec": {"replicatedJobs": jobs}})
    if kind == "LeaderWorkerSet":
        size = dig(spec, "leaderWorkerTemplate", "size", default=1)
        return merged(obj, {"spec": {"leaderWorkerTemplate": {"size": size - fewer}}})
    if kind == "TrainJob":
        nodes = dig(spec, "trainer", "numNodes", default=pod_set.count)
        return merged(obj, {"spec": {"trainer": {"numNodes": nodes - fewer}}})
    return merged(obj, KINDS[kind].resized(obj, count)) if kind in KINDS else obj


def fewer_pods(advisor: Advisor, gang: Gang, pod_set: PodSet, count: int) -> Change:
    total, fewer = sum(each.count for each in gang.pod_sets), pod_set.count - count

    def edit(objects: Sequence[Obj]) -> Sequence[Obj]:
        pods = [obj for obj in objects if obj["kind"] == "Pod"]
        own = [pod for pod in pods if podgroup.role_name(pod) == pod_set.name or len(gang.pod_sets) == 1]
        gone = set(map(id, own[count:]))
        kept = (_resized(obj, pod_set, count) for obj in objects if id(obj) not in gone)
        return [advisor.shrunk(obj, total, pod_set.count, fewer) for obj in kept]

    words = f"ask for {plural(count, 'pod')} in {pod_set.name}, not {pod_set.count}"
    return Change("fewer-pods", words, edit=edit, facts={"podSet": pod_set.name, "count": count})


def looser_levels(advisor: Advisor, objects: Objects, pod_set: PodSet, pool: Pool) -> Iterator[Change]:
    """One level up at a time, and at last no requirement."""
    level = pod_set.locality.level
    if pod_set.locality.mode is not Mode.REQUIRED or level is None or level not in pool.levels:
        return

    def change(looser: str | None) -> Change:
        wish = f"require one {level_name(looser)}, not" if looser else "prefer, and do not require,"
        return Change(
            "looser-level",
            f"{wish} one {level_name(level)}",
            edit=lambda own: [advisor.loosened(obj, objects, level, looser) for obj in own],
            facts={"required": looser} if looser else {"preferred": level},
        )

    yield from map(change, (*reversed(pool.levels[: pool.levels.index(level)]), None))


def _in_pod_specs(patch: Callable[[Obj], Obj]) -> Callable[[Sequence[Obj]], Sequence[Obj]]:
    def edit(part: Obj) -> Obj:
        return merged(part, patch(part)) if isinstance(part.get("containers"), list) else part

    return lambda objects: [everywhere(obj, edit) for obj in objects]


def tolerating(taints: Sequence[Obj], words: str) -> Change:
    more = [{name: taint[name] for name in ("key", "value", "effect") if taint.get(name)} for taint in taints]
    edit = _in_pod_specs(lambda spec: {"tolerations": [*(spec.get("tolerations") or ()), *more]})
    return Change("tolerate", words, edit=edit, facts={"tolerations": more})


def unselecting() -> Change:
    def patch(spec: Obj) -> Obj:
        required = {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": None}}
        return {"nodeSelector": None} | ({"affinity": required} if dig(spec, "affinity", "nodeAffinity") else {})

    return Change("unselect", "drop its node selector and required node affinity", edit=_in_pod_specs(patch))
