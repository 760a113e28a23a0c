"""Wrong answers that only Koordinator gives."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice, product

from placecheck.judge.misreadings import View, is_mended_by
from placecheck.judge.occupancy import spots
from placecheck.judge.ranks import split_domain
from placecheck.judge.rules import SHARED_RULES
from placecheck.kube.nodes import Node
from placecheck.model.findings import Case
from placecheck.model.observation import Observation, Pool, State
from placecheck.systems.koordinator.gangs import gangs_in
from placecheck.systems.koordinator.network import NETWORK_KEY
from placecheck.systems.koordinator.observe import EVERYWHERE
from placecheck.systems.koordinator.rules.groups import GATHERED

# Each way of merging domains has the rules judge the step again. This many cover eight racks with two parents each.
_MAX_MERGINGS = 256

_Parents = Mapping[tuple[str, str], str]
"""For a domain, by its level and name, the name of the one above it."""


def ranks_follow_names(case: Case) -> bool:
    """Each domain holds pods that are consecutive by name, and their ranks would order the hosts otherwise."""
    after, pod_set = case.after, case.pod_set
    leaves = {pod.key.name: leaf for pod in pod_set.pods if (leaf := pod.leaf(pod_set.placement))}
    paths = {name: after.path(pod_set, leaf) or leaf for name, leaf in leaves.items()}
    by_rank, by_name = list(paths.values()), [paths[name] for name in sorted(paths)]
    return by_rank != by_name and split_domain(by_name) is None


def _mergings(tree: Pool, observation: Observation) -> Iterator[_Parents]:
    """Every way to give each domain one of the parents under which its name occurs. The first node to come decides."""
    choices: dict[tuple[str, str], set[str]] = {}
    for node in tree.members(observation.nodes.values()):
        for above, level in zip(tree.levels, tree.levels[1:-1], strict=False):
            choices.setdefault((level, node.labels[level]), set()).add(node.labels[above])
    for chosen in islice(product(*map(sorted, choices.values())), _MAX_MERGINGS):
        yield dict(zip(choices, chosen, strict=True))


def _merged(tree: Pool, parents: _Parents) -> View:
    def moved(node: Node) -> Node:
        labels = dict(node.labels)
        for above, level in reversed(list(zip(tree.levels, tree.levels[1:-1], strict=False))):
            labels[above] = parents.get((level, labels[level]), labels[above])
        return replace(node, labels=labels)

    return lambda seen: replace(
        seen, nodes={name: moved(node) if tree.holds(node) else node for name, node in seen.nodes.items()}
    )


def as_if_namesake_domains_were_one(case: Case) -> bool:
    """Domains of one layer and one name were one, under any of their parents."""
    tree = case.after.pools.get(NETWORK_KEY.name)
    return tree is not None and any(
        is_mended_by(case, _merged(tree, parents), rules=(*SHARED_RULES, GATHERED))
        for parents in _mergings(tree, case.after)
    )


def rest_left_waiting(case: Case) -> bool:
    """Its gang's minimum is bound, and other pods of it wait although there is room."""
    after, pod_set = case.after, case.pod_set
    own = gangs_in(pod_set, after.objects)
    has_minimum = all(each.is_declared and len(each.bound) >= each.minimum for each in own)
    waits = case.gang.state is State.ADMITTED and any(not pod.node for pod in pod_set.pods)
    return has_minimum and waits and any(spot.room(pod_set.needs) for spot in spots(after, EVERYWHERE))


def half_bound(case: Case) -> bool:
    """Pods of its gang or group are bound, although a gang of the group lacks its minimum."""
    group = gangs_in(case.pod_set, case.after.objects, whole_groups=True)
    return any(each.bound for each in group) and any(len(each.bound) < each.minimum for each in group)
