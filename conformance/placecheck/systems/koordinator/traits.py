"""Shapes of input that only a known issue of Koordinator can name."""

from placecheck.judge.traits import collector
from placecheck.model.findings import Transition
from placecheck.model.observation import Gang, PodSet
from placecheck.model.protocols import Trait
from placecheck.systems.koordinator.gangs import crew_id, read_crews
from placecheck.systems.koordinator.network import read_network

KOORDINATOR_TRAITS: dict[str, Trait] = {}
trait = collector(KOORDINATOR_TRAITS)


@trait
def names_sort_unlike_ranks(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Sorted by name, its pods are not in the order of their ranks."""
    ranks = [pod.rank or 0 for pod in sorted(pod_set.pods, key=lambda pod: pod.key.name)]
    return ranks != sorted(ranks)


@trait
def domain_with_two_parents(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Two domains of one layer have the same name."""
    network = read_network(transition.after.objects)
    paths = [network.path(name, node.labels) for name, node in transition.after.nodes.items()] if network else []
    domains = {path[:depth] for path in paths if path for depth in range(1, len(path))}
    return len({(len(path), path[-1]) for path in domains}) < len(domains)


@trait
def beyond_its_minimum(transition: Transition, gang: Gang, pod_set: PodSet) -> bool:
    """Its gang has more pods than its minimum."""
    objects = transition.after.objects
    crews = read_crews(objects)
    own = (crews.get(crew_id(obj) or "") for pod in pod_set.pods if (obj := objects.get(pod.key)))
    return any(crew and crew.charter and len(crew.pods) > crew.charter.minimum for crew in own)
