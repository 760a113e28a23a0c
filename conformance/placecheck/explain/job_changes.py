"""Changes to a job's own manifests."""

from collections.abc import Callable, Iterator, Sequence

from placecheck.jobs import KINDS, podgroup, provisioning
from placecheck.judge.wording import plural
from placecheck.kube.nodes import level_name
from placecheck.kube.objects import Obj, Objects, dig, everywhere, merged
from placecheck.model.advice import Advisor, Change
from placecheck.model.observation import Gang, Mode, PodSet, Pool


def _resized(obj: Obj, pod_set: PodSet, count: int) -> Obj:
    """It may miss the count. The trial shows what it has come to."""
    kind = obj["kind"]
    if kind in ("Workload", provisioning.KIND):
        sets = [each | {"count": count} if _name_of(each) == pod_set.name else each for each in obj["spec"]["podSets"]]
        return merged(obj, {"spec": {"podSets": sets}})
    return merged(obj, KINDS[kind].shrunk(obj, pod_set.name, pod_set.count, count)) if kind in KINDS else obj


def _name_of(pod_set: Obj) -> str:
    return str(dig(pod_set, "podTemplateRef", "name", default=pod_set.get("name", "main")))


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
