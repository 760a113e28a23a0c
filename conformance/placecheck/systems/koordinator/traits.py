"""Shapes of input that only a known issue of Koordinator can name."""

from collections import Counter

from placecheck.judge.occupancy import spots
from placecheck.kube.pods import node_of
from placecheck.model.findings import Transition
from placecheck.model.observation import Gang, Mode, PodSet, State
from placecheck.systems.koordinator.gangs import gangs_in, gaps, read_gang_infos
from placecheck.systems.koordinator.network import read_network
from placecheck.systems.koordinator.observe import EVERYWHERE


def names_sort_unlike_ranks(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Sorted by name, its pods are not in the order of their ranks."""
    ranks = [pod.rank or 0 for pod in sorted(pod_set.pods, key=lambda pod: pod.key.name)]
    return ranks != sorted(ranks)


def domain_with_two_parents(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Two domains of one layer have the same name, and its gang's plan may depend on them."""
    after, network = transition.after, read_network(transition.after.objects)
    paths = {name: network.path(name, node.labels) or () for name, node in after.nodes.items()} if network else {}
    above = {name: {path[:depth] for depth in range(1, len(path))} for name, path in paths.items()}
    names = Counter((len(domain), domain[-1]) for domain in set().union(*above.values()))
    affected = {node for node, own in above.items() if any(names[len(each), each[-1]] > 1 for each in own)}
    group = gangs_in(pod_set, after.objects, whole_groups=True)
    if all(each.gatherings is None for each in group):
        return False
    # A gang may wait, or miss a preference, because of nodes that it is not on. It breaks a requirement only on them.
    used = {node_of(pod) for gang_info in group for pod in gang_info.bound}
    return bool(affected & used if used and pod_set.locality.mode is Mode.REQUIRED else affected)


def beyond_its_minimum(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its gang has more pods than its minimum."""
    own = gangs_in(pod_set, transition.after.objects)
    return any(each.is_declared and len(each.pods) > each.minimum for each in own)


def waited_with_some_room(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its gang has no topology spec, and was waiting before this step while there was room for a pod of it."""
    before = transition.before
    gang_infos, was = read_gang_infos(before.objects), before.gangs.get(gang.key)
    if was is None or was.state is not State.PENDING:
        return False
    own = (gang_info for each in was.pod_sets for gang_info in gangs_in(each, before.objects))
    tried = any(each.gatherings is None and not any(gaps(each, gang_infos)) for each in own)
    return tried and any(spot.room(each.needs) for each in was.pod_sets for spot in spots(before, EVERYWHERE))
