"""Changes that make room: which nodes to open, which jobs to remove, and how many nodes to add."""

import math
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from placecheck.explain.job_changes import tolerating, unselecting
from placecheck.explain.room import Fix, Leaf, Survey
from placecheck.judge.wording import plural, some
from placecheck.kube.nodes import CORDON, HOSTNAME, level_name
from placecheck.kube.objects import Key, Obj, dig, merged
from placecheck.kube.quantity import add, copies
from placecheck.model.advice import Change
from placecheck.model.observation import Observation, Values
from placecheck.model.protocols import Dump
from placecheck.model.steps import Action, Apply, Delete, Remove, SetReady

FIXES = ("uncordon", "repair", "tolerate", "unselect", "free")
MAX_NEW_NODES = 1000
_ADDED = "added-"
# Each fix of the best few sets is left out in turn, unless that means measuring more leaves than this.
_MAX_PRUNED, _MAX_MEASURED = 5, 50_000


T = TypeVar("T")


def _for_each(subjects: Sequence[T], make: Callable[[Sequence[T]], Change]) -> Change:
    """A change to several nodes, taints or jobs, any of which may prove needless."""
    return replace(
        make(subjects),
        amounts=dict.fromkeys(subjects, 1),
        remake=lambda amounts: _for_each([each for each in subjects if each in amounts], make),
    )


def _room(survey: Survey, leaves: Sequence[Leaf], done: Collection[Fix]) -> int:
    rooms = {leaf.path: copies(survey.cost, leaf.free(done)) for leaf in leaves}
    return sum(survey.added_up(rooms, survey.depth)[0].values())


def _greedy(survey: Survey, leaves: Sequence[Leaf], allowed: Collection[Fix], wanted: int) -> list[Fix]:
    """Leaves are opened in the order of what they yield for each fix. Empty if not even all of them would do."""
    yields = []
    for leaf in leaves:
        fixes = [fix for fix in leaf.fixes() if fix in allowed]
        if fixes and (gain := copies(survey.cost, leaf.free(fixes)) - survey.rooms[leaf.path]) > 0:
            yields.append((len(fixes) / gain, leaf.path, fixes))
    order = list(dict.fromkeys(fix for _, _, fixes in sorted(yields, key=lambda each: each[:2]) for fix in fixes))
    if not order or _room(survey, leaves, set(order)) < wanted:
        return []
    return order[: bisect_left(range(len(order)), True, key=lambda n: _room(survey, leaves, set(order[:n])) >= wanted)]


def _pruned(survey: Survey, leaves: Sequence[Leaf], fixes: list[Fix], wanted: int) -> list[Fix]:
    if len(fixes) * len(leaves) > _MAX_MEASURED:
        return fixes
    for fix in list(fixes):
        if _room(survey, leaves, set(fixes) - {fix}) >= wanted:
            fixes = [each for each in fixes if each != fix]
    return fixes


def fewest_fixes(survey: Survey, own: Key, kinds: Collection[str], wanted: int) -> list[Fix]:
    """Fixes of these kinds that give one domain room for `wanted` pods. The cluster's own pods stay."""
    domains: dict[Values, list[Leaf]] = {}
    for path, leaf in survey.leaves.items():
        domains.setdefault(path[: survey.depth], []).append(leaf)
    staying = {own, *(pod.key for pods in survey.daemons.values() for pod in pods)}
    allowed = {
        fix
        for leaf in survey.leaves.values()
        for fix in leaf.fixes()
        if fix.kind in kinds and fix.subject not in staying and getattr(fix.subject, "namespace", "") != "kube-system"
    }
    rooms = survey.by_depth[survey.depth]
    found = {path: _greedy(survey, leaves, allowed, wanted) for path, leaves in domains.items()} if allowed else {}
    best = sorted((path for path in found if found[path]), key=lambda path: (len(found[path]), -rooms[path], path))
    return min(
        (_pruned(survey, domains[path], found[path], wanted) for path in best[:_MAX_PRUNED]), key=len, default=[]
    )


def removal(keys: Sequence[Key], observation: Observation, dump: Dump) -> Change:
    """A dump's Workload stands for a job, which would get another if only that were deleted."""
    jobs = {gang.job for gang in observation.gangs.values()}

    def title(key: Key) -> str:
        origin = dump.origin(observation.objects.get(key) or {})
        return f"{origin} ({key.kind} {key.name})" if origin and origin != key else str(key)

    def make(own: Sequence[Key]) -> Change:
        pods = tuple(key for key in own if key not in jobs)
        actions: list[Action] = [Remove(pods)] if pods else []
        actions += (Delete(key) for key in own if key in jobs)
        words = f"delete {some(list(map(title, own)))}"
        return Change("free", words, tuple(actions), facts={"delete": [key._asdict() for key in own]})

    return _for_each(keys, make)


def _uncordoned(node: Obj) -> Obj:
    taints = [each for each in dig(node, "spec", "taints", default=()) if each["key"] != CORDON["key"]]
    return merged(node, {"spec": {"unschedulable": None, "taints": taints or None}})


def changes_for(fixes: Sequence[Fix], survey: Survey, observation: Observation, dump: Dump) -> Iterator[Change]:
    def uncordon(names: Sequence[str]) -> Change:
        nodes = tuple(_uncordoned(dig(observation.objects.named("Node", name))) for name in names)
        return Change("uncordon", f"uncordon {some(names)}", (Apply(nodes),), facts={"uncordon": names})

    def repair(names: Sequence[str]) -> Change:
        return Change("repair", f"make {some(names)} ready", (SetReady(tuple(names), True),), facts={"repair": names})

    def tolerate(names: Sequence[str]) -> Change:
        return tolerating([survey.taints[name] for name in names], f"tolerate {some(names)}")

    subjects = {kind: sorted(str(fix.subject) for fix in fixes if fix.kind == kind) for kind in FIXES}
    for kind, make in (("uncordon", uncordon), ("repair", repair), ("tolerate", tolerate)):
        if subjects[kind]:
            yield _for_each(subjects[kind], make)
    if subjects["unselect"]:
        yield unselecting()
    if subjects["free"]:
        yield removal(sorted(fix.subject for fix in fixes if isinstance(fix.subject, Key)), observation, dump)


def _models(survey: Survey) -> dict[Values, tuple[int, str]]:
    """For each domain that would have to hold it all, how many pods its largest suitable node holds, and its name."""
    models: dict[Values, tuple[int, str]] = {}
    for path, leaf in survey.leaves.items():
        domain = path[: survey.depth]
        for node in (node for node, fixes in leaf.nodes if not fixes):
            free = dict(node.allocatable)
            for pod in survey.daemons.get(node.name, ()):
                add(free, pod.cost, -1)
            holds, (most, name) = copies(survey.cost, free), models.get(domain, (0, ""))
            if (-holds, node.name) < (-most, name):
                models[domain] = holds, node.name
    return models


def _twin(model: Obj, daemons: Sequence[Obj], name: str) -> Iterator[Obj]:
    yield merged(model, {"metadata": {"name": name, "labels": {HOSTNAME: name}}})
    for number, pod in enumerate(daemons, 1):
        metadata = {"name": f"{name}-daemon-{number}", "namespace": pod["metadata"]["namespace"]}
        # A DaemonSet's pod names its node in its affinity.
        spec = merged(pod["spec"], {"nodeName": name, "affinity": None})
        yield {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}


def _twins(model: Obj, daemons: Sequence[Obj], count: int, where: str) -> Change:
    like = model["metadata"]["name"]
    added = tuple(obj for number in range(1, count + 1) for obj in _twin(model, daemons, f"{_ADDED}{number}"))
    return Change(
        "add-nodes",
        f"add {plural(count, 'node')} like {like}{where}",
        (Apply(added),),
        facts={"nodes": count, "like": like},
        amounts={"nodes": count},
        remake=lambda amounts: _twins(model, daemons, amounts["nodes"], where),
    )


def more_nodes(survey: Survey, observation: Observation, wanted: int) -> Change | None:
    """Twins of a node that suits it, with only the pods that come with one, in the domain that needs the fewest."""
    is_one_host = survey.by_host and survey.depth == len(survey.pool.levels)
    rooms = survey.by_depth[survey.depth]
    options = [
        (math.ceil((wanted - (0 if is_one_host else rooms[domain])) / holds), -rooms[domain], domain, name)
        for domain, (holds, name) in _models(survey).items()
        if holds >= survey.pod_set.count or not is_one_host
    ]
    if not options or any(name.startswith(_ADDED) for name in observation.nodes):
        return None
    count, _, domain, name = min(options)
    if count > MAX_NEW_NODES:
        return None
    inside = domain and not is_one_host
    where = f" to {level_name(survey.pool.levels[survey.depth - 1])} {'/'.join(domain)}" if inside else ""
    daemons = [dig(observation.objects.get(pod.key)) for pod in survey.daemons.get(name, ())]
    return _twins(dig(observation.objects.named("Node", name)), daemons, max(count, 1), where)
