"""What kube-scheduler may still refuse of a gang that Kueue has admitted without a look at the nodes' devices."""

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
from placecheck.kube.objects import Obj, Objects
from placecheck.model.observation import Gang, Observation, PodSet, State
from placecheck.systems.kueue.devices.matching import InadmissibleError, matching
from placecheck.systems.kueue.observe import workload_by_gang
from placecheck.systems.kueue.workloads import read_workload


def _pod_specs(workload: Obj) -> dict[str, Obj]:
    return {each.name: each.pod_spec for each in read_workload(workload).pod_sets}


def _own_devices(pod_spec: Obj, namespace: str, objects: Objects) -> Counter[str]:
    """By class, the devices that each pod claims for itself."""
    templates = filter(None, (objects.get(key) for key in claimed_by(pod_spec, namespace) if key.kind == TEMPLATE))
    devices = Counter[str]()
    for request in (request for template in templates for request in requests_in(template)):
        if request.device_class and request.count:
            devices[request.device_class] += request.count
    return devices


def _hosts(pod_set: PodSet) -> dict[str, int]:
    placement = pod_set.placement
    return {leaf[-1]: count for leaf, count in placement.counts().items()} if placement and placement.by_host else {}


def _claimed_on_hosts(observation: Observation, workloads: dict[object, Obj]) -> Counter[tuple[str, str]]:
    """By hostname and class, what the pods of all gangs claim."""
    claimed = Counter[tuple[str, str]]()
    for gang, pod_set, _ in observation.placed():
        each_pod = _own_devices(_pod_specs(workloads[gang.key])[pod_set.name], gang.key.namespace, observation.objects)
        for device_class, devices in each_pod.items():
            claimed.update({(host, device_class): pods * devices for host, pods in _hosts(pod_set).items()})
    return claimed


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


def _shortage(pod_set: PodSet, device_class: str, claimed: Counter[tuple[str, str]], observation: Observation) -> str | None:
    published = _published(device_class, observation.objects) if _hosts(pod_set) else None
    if published is None:
        return None
    has = {host: sum(published[node.name] for node in observation.nodes_of(pod_set, (host,))) for host in _hosts(pod_set)}
    short = [host for host, devices in has.items() if claimed[host, device_class] > devices]
    if not short:
        return None
    others = f", and {plural(len(short) - 1, 'other host')} too few as well" if short[1:] else ""
    return (
        f"{short[0]} has {has[short[0]]} for the {claimed[short[0], device_class]} that are claimed there{others}; "
        "kube-scheduler will leave pods pending"
    )


def device_caveats(gang: Gang, observation: Observation) -> Iterator[str]:
    objects = observation.objects
    if gang.state is not State.ADMITTED:
        return
    workloads = workload_by_gang(objects)
    pod_specs, backing = _pod_specs(workloads[gang.key]), backing_classes(objects)
    for pod_set in (each for each in gang.pod_sets if each.count):
        claims = claimed_by(pod_specs[pod_set.name], gang.key.namespace)
        if claims:
            yield (
                f"{pod_set.name} claims devices ({', '.join(map(str, claims))}), and Kueue does not look at which "
                "nodes have them free; kube-scheduler may still refuse its pods"
            )
        for device_class in _own_devices(pod_specs[pod_set.name], gang.key.namespace, objects):
            if shortage := _shortage(pod_set, device_class, _claimed_on_hosts(observation, workloads), observation):
                yield f"{pod_set.name}: of DeviceClass {device_class}, {shortage}"
        for resource in (name for name in backing if pod_set.needs.requests.get(name) and not pod_set.placement):
            yield (
                f"{pod_set.name} requests {resource}, which DeviceClass {backing[resource]} provides; "
                "kube-scheduler may still refuse its pods if no node has such devices free"
            )
