"""What, room aside, gives koord-scheduler the right to keep pods waiting."""

from collections.abc import Iterator, Mapping, Sequence

from placecheck.kube.constraints import repels
from placecheck.kube.objects import Key, Obj, Objects, annotations_of, dig, key_of
from placecheck.kube.pods import gates_of, has_ended, is_terminating, node_of, read_needs
from placecheck.systems.koordinator import names
from placecheck.systems.koordinator.annotations import hint_of
from placecheck.systems.koordinator.filters import hinted_needs, unmodelled
from placecheck.systems.koordinator.gangs import GangInfo, gaps, group_of
from placecheck.systems.koordinator.intent import locality_of
from placecheck.systems.koordinator.network import NO_NETWORK, Network
from placecheck.systems.koordinator.settings import Configuration


def holders(objects: Objects, gang_infos: Mapping[str, GangInfo]) -> dict[Key, str]:
    """The pods that may hold room without being bound, and how."""
    waiting = [pod for pod in objects.of("Pod") if not has_ended(pod) and not node_of(pod)]
    nominated = [key_of(pod) for pod in waiting if dig(pod, "status", "nominatedNodeName")]
    found = dict.fromkeys(nominated, "a pod is nominated for a node, and holds room there")
    for gang_info in (each for each in gang_infos.values() if each.unbound and not any(gaps(each, gang_infos))):
        pods = [pod for each in group_of(gang_info, gang_infos) for pod in each.pods]
        # A plan is refused before any room is taken, unless it is wrong about the pods.
        planned = gang_info.gatherings is not None and len({str(read_needs(pod["spec"])) for pod in pods}) == 1
        if len(pods) > 1 and not planned:
            found |= dict.fromkeys(map(key_of, gang_info.unbound), "a gang that waits takes room on every try")
    return found


def of_the_cluster(objects: Objects) -> Iterator[str]:
    """What may keep any pod off a node, and that the rules do not count."""
    pods = [pod for pod in objects.of("Pod") if not has_ended(pod)]
    if any(node_of(pod) and repels(pod) for pod in pods):
        yield "a running pod has an affinity to other pods"
    if objects.of("Reservation"):
        yield "a Reservation may hold room"
    if any(names.NODE_RESERVATION in annotations_of(node) for node in objects.of("Node")):
        yield "a node's annotation reserves some of its room"


def of_pods(pods: Sequence[Obj], configuration: Configuration) -> Iterator[str]:
    for pod in pods:
        if gates_of(pod):
            yield "it has a scheduling gate"
        if is_terminating(pod):
            yield "one of its pods is being deleted"
        if configuration.hints and hint_of(annotations_of(pod)).malformed:
            yield "its hint is malformed"
        yield from (f"placecheck does not model its {what}" for what in unmodelled(pod))


def are_alike(pods: Sequence[Obj], configuration: Configuration) -> bool:
    needs = [hinted_needs(pod, hints=configuration.hints) for pod in pods]
    return all(each == needs[0] for each in needs)


def beyond_the_solver(group: Sequence[GangInfo], configuration: Configuration) -> Iterator[str]:
    """Koordinator limits its planning to a group of like pods that is exactly as large as its minimum."""
    if any(not each.is_declared or len(each.pods) != each.minimum for each in group):
        yield "its size is not its minimum, which a network topology plan takes for granted"
    if len({each.gatherings for each in group if each.is_declared}) > 1:
        yield "the gangs of its group ask for different topologies"
    if not (configuration.topology_manager and configuration.aware_network_topology):
        yield "network topology is switched off"


def of_a_gang(
    gang_info: GangInfo, gang_infos: Mapping[str, GangInfo], network: Network | None, configuration: Configuration
) -> Iterator[str]:
    group = group_of(gang_info, gang_infos)
    yield from gaps(gang_info, gang_infos)
    if not are_alike([pod for each in group for pod in each.pods], configuration):
        yield "its pods are not alike, and are tried in any order"
    for spec in (each.gatherings for each in group if each.gatherings is not None):
        yield from beyond_the_solver(group, configuration)
        if network is None:
            yield NO_NETWORK
        elif locality_of(spec, network) is None:
            yield f"the network has no layer {network.hard_limit(spec)!r}"
