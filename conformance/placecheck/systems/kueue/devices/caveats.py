"""What kube-scheduler may still refuse of the gangs that Kueue has admitted without a look at the nodes' devices."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from placecheck.errors import UnsupportedError
from placecheck.judge.wording import plural
from placecheck.kube.devices import (
    TEMPLATE,
    backing_classes,
    claimed_by,
    current_slices,
    devices_in,
    requests_in,
    selectors_of,
)
from placecheck.kube.objects import Key, Objects
from placecheck.model.observation import Gang, Observation, PodSet, State
from placecheck.systems.kueue.devices.matching import InadmissibleError, matching
from placecheck.systems.kueue.observe import workload_by_gang
from placecheck.systems.kueue.workloads import read_workload


def _own_devices(claims: list[Key], objects: Objects) -> Counter[str]:
    """By class, the devices that a pod with these claims has to itself."""
    templates = filter(None, (objects.get(key) for key in claims if key.kind == TEMPLATE))
    devices = Counter[str]()
    for request in (request for template in templates for request in requests_in(template)):
        if request.device_class and request.count:
            devices[request.device_class] += request.count
    return devices


def _published(device_class: str, objects: Objects) -> Counter[str | None] | None:
    """By node, the devices of a class. None unless the input shows some, each on one node and for one claim."""
    stated = objects.named("DeviceClass", device_class)
    devices = [device for each in current_slices(objects.of("ResourceSlice")) for device in devices_in(each)]
    if stated and devices:
        with suppress(InadmissibleError, UnsupportedError):
            found = list(matching(devices, selectors_of(stated.get("spec", {}))))
            if found and all(each.node and not each.fields.get("allowMultipleAllocations") for each in found):
                return Counter(each.node for each in found)
    return None


class _Devices:
    """What the admitted gangs claim, beside what the nodes have."""

    def __init__(self, observation: Observation) -> None:
        self._observation, objects = observation, observation.objects
        self._backing = backing_classes(objects)
        self._claims = {
            (gang, pod_set.name): claimed_by(pod_set.pod_spec, gang.namespace)
            for gang, workload in workload_by_gang(objects).items()
            for pod_set in read_workload(workload).pod_sets
        }
        # By class, and then by node.
        self._claimed: dict[str, Counter[str]] = {}
        for gang, pod_set, _ in observation.placed():
            for device_class, devices in _own_devices(self._claims[gang.key, pod_set.name], objects).items():
                on_nodes = {node: pods * devices for node, pods in self._pods_by_node(pod_set).items()}
                self._claimed.setdefault(device_class, Counter()).update(on_nodes)
        self._published = {name: _published(name, objects) for name in self._claimed}

    def _pods_by_node(self, pod_set: PodSet) -> dict[str, int]:
        leaves = pod_set.placement.counts() if pod_set.placement and pod_set.placement.by_host else {}
        return {node.name: pods for leaf, pods in leaves.items() for node in self._observation.nodes_of(pod_set, leaf)}

    def _shortage(self, pod_set: PodSet, device_class: str) -> Iterator[str]:
        published, claimed = self._published.get(device_class), self._claimed.get(device_class, Counter())
        if published and (short := [node for node in self._pods_by_node(pod_set) if claimed[node] > published[node]]):
            node = short[0]
            others = f" (and {plural(len(short) - 1, 'other node')} too few)" if short[1:] else ""
            yield (
                f"kube-scheduler will leave pods pending: {node} has {plural(published[node], 'device')} of "
                f"DeviceClass {device_class} for the {claimed[node]} that are claimed there{others}"
            )

    def caveats(self, gang: Gang, pod_set: PodSet) -> Iterator[str]:
        claims = self._claims[gang.key, pod_set.name]
        if claims:
            named = " and ".join(map(str, dict.fromkeys(claims)))
            yield f"kube-scheduler may still refuse its pods: Kueue does not look at which nodes can serve {named}"
        for device_class in _own_devices(claims, self._observation.objects):
            yield from self._shortage(pod_set, device_class)
        # A pod set that is placed has found the resource among the allocatable of its nodes.
        for name in (name for name in self._backing if pod_set.needs.requests.get(name) and not pod_set.placement):
            yield (
                f"kube-scheduler may still refuse its pods: Kueue does not look at which nodes have {name} "
                f"of DeviceClass {self._backing[name]} free"
            )


def device_caveats(observation: Observation) -> dict[Key, list[str]]:
    devices, caveats = _Devices(observation), dict[Key, list[str]]()
    for gang in (each for each in observation.gangs.values() if each.state is State.ADMITTED):
        for pod_set in (each for each in gang.pod_sets if each.count):
            for caveat in devices.caveats(gang, pod_set):
                caveats.setdefault(gang.key, []).append(f"{pod_set.name}: {caveat}")
    return caveats
