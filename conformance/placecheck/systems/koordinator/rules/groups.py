"""A group of gangs is bound as one, and placed as one. These two rules see what spans several pod sets or jobs.

`whole-group`: no gang of a group is bound unless every one has its minimum.
https://github.com/koordinator-sh/koordinator/blob/v1.8.0/docs/proposals/scheduling/20220901-gang-scheduling.md#ganggroup
`group-gathered`: all pods of a group lie in one domain of its MustGather layer, and come in its multiples.
https://github.com/koordinator-sh/koordinator/blob/v1.8.0/docs/proposals/scheduling/20250611-networktopology-aware-scheduling.md#submit-topology-aware-jobs
Both judge only a group's first placement, and the second only what is placed by a plan.
Of a dump, the second also says which bound gangs no rule can hold to their topology.
"""

from collections import Counter
from collections.abc import Iterator

from placecheck.judge.wording import spell_counts
from placecheck.kube.nodes import level_name
from placecheck.kube.objects import key_of
from placecheck.model.findings import Finding, Rule, Transition, Weight
from placecheck.model.observation import Gang, Mode, Observation, PodSet, Values
from placecheck.systems.koordinator.gangs import GangInfo, gang_id, group_of, read_gang_infos
from placecheck.systems.koordinator.intent import locality_of
from placecheck.systems.koordinator.network import NO_NETWORK, Network, read_network


def _newly_bound(transition: Transition) -> Iterator[tuple[list[GangInfo], list[tuple[Gang, PodSet]]]]:
    """Each group that this step has bound: its gangs, and the pod sets of their bound pods."""
    after, gang_infos = transition.after, read_gang_infos(transition.after.objects)
    homes = {pod.key: (gang, pod_set) for gang, pod_set, _ in after.placed() for pod in pod_set.pods}
    for gang_info in {gang_info.group: gang_info for gang_info in gang_infos.values() if gang_info.bound}.values():
        group = group_of(gang_info, gang_infos)
        found = [homes.get(key_of(pod)) for each in group for pod in each.bound]
        own = list({id(home[1]): home for home in found if home}.values())
        if all(found) and all(not gang.mending and transition.added(gang, each) for gang, each in own):
            yield group, own


def _whole(transition: Transition) -> Iterator[Finding]:
    for group, pod_sets in _newly_bound(transition):
        named = next(each.group for each in group if each.bound)
        minimums = {each.id: each.minimum for each in group if each.is_declared}
        bound = {name: sum(len(each.bound) for each in group if each.id == name) for name in named}
        short = [name for name in named if bound[name] < minimums.get(name, 1)]
        if short and len(named) > 1:
            yield Finding(
                f"it is bound, although gang {short[0]} of its group lacks its minimum",
                pod_sets[0][0].key,
                wanted="\n".join(f"{name}: at least {minimums.get(name, 1)}" for name in named),
                observed="\n".join(f"{name}: {count}" for name, count in bound.items()),
            )


def _beyond_a_dump(after: Observation, network: Network | None) -> Iterator[Finding]:
    gang_infos = read_gang_infos(after.objects)
    for gang in after.gangs.values():
        bound = (after.objects.get(pod.key) for each in gang.pod_sets for pod in each.pods if pod.node)
        gaps: dict[str, None] = {}
        for gang_info in filter(None, (gang_infos.get(gang_id(pod) or "") for pod in bound if pod)):
            if not gang_info.is_declared:
                gaps[f"gang {gang_info.id} has neither a PodGroup in the dump nor a valid min-available"] = None
            elif gang_info.gatherings is not None and network is None:
                gaps[NO_NETWORK] = None
            elif gang_info.gatherings is not None and gang.mending:
                gaps["its pods are not those with which it was first bound"] = None
        for gap in gaps:
            yield Finding(f"no rule judges its topology, because {gap}", gang.key, weight=Weight.NOT_JUDGED)


def _gathered(transition: Transition) -> Iterator[Finding]:
    after, network = transition.after, read_network(transition.after.objects)
    if transition.is_dump:
        yield from _beyond_a_dump(after, network)
    if not network:
        return
    for group, pod_sets in _newly_bound(transition):
        spec, (gang, _) = group[0].gatherings, pod_sets[0]
        planned = len(pod_sets) > 1 and not any(each.ranks_by_chance for _, each in pod_sets)
        locality = locality_of(spec, network) if planned and spec else None
        if locality is None:
            continue
        sizes = {layer.level: layer.size for layer in locality.layers}
        required = [locality.level] if locality.level and locality.mode is Mode.REQUIRED else []
        for level in dict.fromkeys((*required, *sizes)):
            spreads = [after.spread(each, level) for _, each in pod_sets]
            spread: Counter[Values] = sum(filter(None, spreads), Counter())
            size, name = sizes.get(level, 1), level_name(level)
            if level in required and len(spread) > 1:
                wanted = f"one {name}"
                message = f"its group must gather in {wanted}, and is spread over {len(spread)}"
            elif all(spreads) and spread.total() % size == 0 and any(count % size for count in spread.values()):
                message, wanted = f"a {name} holds no multiple of {size} of its group", f"multiples of {size}"
            else:
                continue
            yield Finding(message, gang.key, wanted=wanted, observed=spell_counts(spread))


WHOLE = Rule("whole-group", _whole)
GATHERED = Rule("group-gathered", _gathered)
