"""Changes that make room: which nodes to open, which jobs to remove, and how many nodes to add."""

import math
from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence

from placecheck.explain.job_changes import tolerating, unselecting
from placecheck.explain.room import Fix, Leaf, Survey
from placecheck.judge.wording import plural
from placecheck.kube.nodes import CORDON, HOSTNAME, level_name
from placecheck.kube.objects import Key, Obj, dig, merged
from placecheck.kube.quantity import copies
from placecheck.model.advice import Change
from placecheck.model.observation import Observation, Values
from placecheck.model.steps import Action, Apply, Delete, Remove, SetReady

FIXES = ("uncordon", "repair", "tolerate", "unselect", "free")
MAX_NAMED = 6
MAX_NEW_NODES = 1000
# Each fix of the best few sets is left out in turn, unless that means measuring more leaves than this.
_MAX_PRUNED, _MAX_MEASURED = 5, 50_000


def some(names: Sequence[object], limit: int = MAX_NAMED) -> str:
    return ", ".join(map(str, names[:limit])) + (f" and {len(names) - limit} more" if len(names) > limit else "")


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
    allowed = {
        fix
        for leaf in survey.leaves.values()
        for fix in leaf.fixes()
        if fix.kind in kinds and fix.subject != own and getattr(fix.subject, "namespace", "") != "kube-system"
    }
    rooms = survey.by_depth[survey.depth]
    found = {path: _greedy(survey, leaves, allowed, wanted) for path, leaves in domains.items()} if allowed else {}
    best = sorted((path for path in found if found[path]), key=lambda path: (len(found[path]), -rooms[path], path))
    return min(
        (_pruned(survey, domains[path], found[path], wanted) for path in best[:_MAX_PRUNED]), key=len, default=[]
    )


def removal(keys: Sequence[Key], observation: Observation) -> Change:
    jobs = {gang.job for gang in observation.gangs.values()}
    pods = tuple(key for key in keys if key not in jobs)
    actions: list[Action] = [Remove(pods)] if pods else []
    actions += (Delete(key) for key in keys if key in jobs)
    return Change("free", f"delete {some(keys)}", tuple(actions), facts={"delete": [key._asdict() for key in keys]})


def _uncordoned(node: Obj) -> Obj:
    taints = [each for each in dig(node, "spec", "taints", default=()) if each["key"] != CORDON["key"]]
    return merged(node, {"spec": {"unschedulable": None, "taints": taints or None}})


def changes_for(fixes: Sequence[Fix], survey: Survey, observation: Observation) -> Iterator[Change]:
    names = {kind: sorted(str(fix.subject) for fix in fixes if fix.kind == kind) for kind in FIXES}
    if own := names["uncordon"]:
        nodes = tuple(_uncordoned(dig(observation.objects.named("Node", name))) for name in own)
        yield Change("uncordon", f"uncordon {some(own)}", (Apply(nodes),), facts={"uncordon": own})
    if own := names["repair"]:
        yield Change("repair", f"make {some(own)} ready", (SetReady(tuple(own), True),), facts={"repair": own})
    if own := names["tolerate"]:
        yield tolerating([survey.taints[name] for name in own], f"tolerate {some(own)}")
    if names["unselect"]:
        yield unselecting()
    if names["free"]:
        yield removal(sorted(fix.subject for fix in fixes if isinstance(fix.subject, Key)), observation)


def more_nodes(survey: Survey, observation: Observation, wanted: int) -> Change | None:
    """Empty twins of the largest node that suits it, in the domain that comes nearest."""
    domain, room = survey.roomiest
    suitable = [
        (copies(survey.cost, node.allocatable), node.name)
        for path, leaf in survey.leaves.items()
        if path[: survey.depth] == domain
        for node, fixes in leaf.nodes
        if not fixes
    ]
    each, name = min(suitable, key=lambda pair: (-pair[0], pair[1]), default=(0, ""))
    is_one_host = survey.by_host and survey.depth == len(survey.pool.levels)
    if not each or room >= wanted or (is_one_host and each < wanted):
        return None
    count = 1 if is_one_host else math.ceil((wanted - room) / each)
    if count > MAX_NEW_NODES:
        return None
    model = dig(observation.objects.named("Node", name))
    names = [f"added-{number}" for number in range(1, count + 1)]
    if any(new in observation.nodes for new in names):
        return None
    twins = tuple(merged(model, {"metadata": {"name": new, "labels": {HOSTNAME: new}}}) for new in names)
    inside = domain and not is_one_host
    where = f" to {level_name(survey.pool.levels[survey.depth - 1])} {'/'.join(domain)}" if inside else ""
    words = f"add {plural(count, 'node')} like {name}{where}"
    return Change("add-nodes", words, (Apply(twins),), facts={"nodes": count, "like": name})
