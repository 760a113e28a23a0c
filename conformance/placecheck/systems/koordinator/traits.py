"""Shapes of input that only a known issue of Koordinator can name."""

from collections import Counter
from collections.abc import Mapping

from placecheck.judge.occupancy import spots
from placecheck.judge.traits import collector
from placecheck.kube.objects import Objects
from placecheck.kube.pods import node_of
from placecheck.model.findings import Transition
from placecheck.model.observation import Gang, Mode, PodSet, State
from placecheck.model.protocols import Trait
from placecheck.systems.koordinator.gangs import GangInfo, gang_id, gaps, group_of, read_gang_infos
from placecheck.systems.koordinator.network import read_network
from placecheck.systems.koordinator.observe import EVERYWHERE

KOORDINATOR_TRAITS: dict[str, Trait] = {}
trait = collector(KOORDINATOR_TRAITS)


def gang_infos_of(pod_set: PodSet, objects: Objects, gang_infos: Mapping[str, GangInfo]) -> list[GangInfo]:
    """Koordinator's gangs to which the pods of the pod set belong."""
    own = {gang_id(obj) for pod in pod_set.pods if (obj := objects.get(pod.key))}
    return [gang_info for name, gang_info in gang_infos.items() if name in own]


@trait
def names_sort_unlike_ranks(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Sorted by name, its pods are not in the order of their ranks."""
    ranks = [pod.rank or 0 for pod in sorted(pod_set.pods, key=lambda pod: pod.key.name)]
    return ranks != sorted(ranks)


@trait
def domain_with_two_parents(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Two domains of one layer have the same name, and its gang's plan may depend on them."""
    after, network = transition.after, read_network(transition.after.objects)
    paths = {name: network.path(name, node.labels) or () for name, node in after.nodes.items()} if network else {}
    above = {name: {path[:depth] for depth in range(1, len(path))} for name, path in paths.items()}
    names = Counter((len(domain), domain[-1]) for domain in set().union(*above.values()))
    affected = {node for node, own in above.items() if any(names[len(each), each[-1]] > 1 for each in own)}
    gang_infos = read_gang_infos(after.objects)
    group = [
        each
        for gang_info in gang_infos_of(pod_set, after.objects, gang_infos)
        for each in group_of(gang_info, gang_infos)
    ]
    if not any(gang_info.gang_spec and gang_info.gang_spec.gatherings is not None for gang_info in group):
        return False
    # A gang may wait, or miss a preference, because of nodes that it is not on. It breaks a requirement only on them.
    used = {node_of(pod) for gang_info in group for pod in gang_info.bound}
    return bool(affected & used if used and pod_set.locality.mode is Mode.REQUIRED else affected)


@trait
def beyond_its_minimum(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its gang has more pods than its minimum."""
    own = gang_infos_of(pod_set, transition.after.objects, read_gang_infos(transition.after.objects))
    return any(gang_info.gang_spec and len(gang_info.pods) > gang_info.gang_spec.minimum for gang_info in own)


@trait
def waited_with_some_room(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its gang has no topology spec, and was waiting before this step while there was room for a pod of it."""
    before = transition.before
    gang_infos, was = read_gang_infos(before.objects), before.gangs.get(gang.key)
    if was is None or was.state is not State.PENDING:
        return False
    own = (gang_info for each in was.pod_sets for gang_info in gang_infos_of(each, before.objects, gang_infos))
    tried = any(
        gang_info.gang_spec and gang_info.gang_spec.gatherings is None and not any(gaps(gang_info, gang_infos))
        for gang_info in own
    )
    return tried and any(spot.room(each.needs) for each in was.pod_sets for spot in spots(before, EVERYWHERE))
