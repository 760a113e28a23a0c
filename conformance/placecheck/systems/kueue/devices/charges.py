"""What the pods of a Workload count for in quota with their devices, or why Kueue finds it inadmissible.

Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/dynamic_resource_allocation.md
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from placecheck.kube.devices import TEMPLATE, Request, backing_classes, claimed_by, requests_in
from placecheck.kube.objects import Key, Obj, Objects, dig
from placecheck.kube.quantity import Resources, add, amounts, exact, rounded
from placecheck.model.steps import Settings
from placecheck.systems.kueue.devices.mappings import (
    EXTENDED_RESOURCES,
    INTEGRATION,
    REJECTION,
    quota_name,
    sources_of,
)
from placecheck.systems.kueue.devices.matching import InadmissibleError, NotYetError, check_selectors, measured
from placecheck.systems.kueue.gates import is_on
from placecheck.systems.kueue.workloads import Workload, charged


@dataclass(frozen=True)
class Objection:
    """Why a Workload is inadmissible. It then stands in no line, and holds nobody up."""

    message: str
    # Whether Kueue keeps looking for what is missing.
    is_retried: bool


def _containers(pod_spec: Obj) -> list[Obj]:
    return [*pod_spec.get("initContainers", ()), *pod_spec["containers"]]


def claims_of(workload: Workload) -> list[Key]:
    return [key for each in workload.pod_sets for key in claimed_by(each.pod_spec, workload.key.namespace)]


def backed_resources(workload: Workload, objects: Objects, settings: Settings) -> dict[str, str]:
    """By extended resource, the DeviceClass as whose devices Kueue charges it to this workload."""
    backing = backing_classes(objects) if is_on(settings, EXTENDED_RESOURCES) else {}
    if not backing or claims_of(workload):
        return backing
    containers = (container for each in workload.pod_sets for container in _containers(each.pod_spec))
    # Only a request draws Kueue's eye to a device. A limit alone does not.
    requests = (amounts(dig(container, "resources", "requests", default={})) for container in containers)
    return backing if any(own.get(name) for own in requests for name in backing) else {}


def _countable(request: Request, template: Key) -> tuple[str, int]:
    """Its class and its number of devices."""
    if request.device_class is None:
        raise InadmissibleError(f"{template} has firstAvailable, which Kueue does not support")
    if request.admin_access:
        raise InadmissibleError(f"{template} has adminAccess, which Kueue does not support")
    if request.count is None:
        raise InadmissibleError(f"{template} has the allocationMode All, which Kueue does not support")
    return request.device_class, request.count


def _of_claim(key: Key, objects: Objects, settings: Settings) -> Iterator[tuple[str, int]]:
    if key.kind != TEMPLATE:
        raise InadmissibleError(f"it names {key}, and Kueue supports only claims that are made from templates")
    template = objects.get(key)
    if template is None:
        raise NotYetError(f"{key} does not exist")
    requests = list(requests_in(template))
    counts = [_countable(request, key) for request in requests]
    check_selectors(requests, objects)
    for request, (device_class, count) in zip(requests, counts, strict=True):
        name, sources = quota_name(settings, device_class), sources_of(settings, device_class)
        if name is None:
            raise InadmissibleError(
                f"DeviceClass {device_class} is not among the deviceClassMappings of Kueue's configuration"
            )
        if sources:
            yield from ((source.resource, measured(request, source, objects)) for source in sources)
        else:
            yield name, count


def _devices_requested(pod_spec: Obj, resource: str) -> int:
    """The containers' sum, or the largest request of an init container if that is more."""

    def requested(container: Obj) -> int:
        limit = dig(container, "resources", "limits", resource, default=0)
        amount = max(exact(dig(container, "resources", "requests", resource, default=limit)), Fraction())
        if amount.denominator != 1:
            raise InadmissibleError(f"it requests a part of a device as {resource}")
        return int(amount)

    # A sidecar counts as an init container, although it runs beside the others.
    return max([sum(map(requested, pod_spec["containers"])), *map(requested, pod_spec.get("initContainers", ()))])


def _with_devices(pod_spec: Obj, workload: Workload, objects: Objects, settings: Settings) -> Resources:
    """No exclusion or transformation of the configuration applies to devices."""
    charge, devices = dict(charged(pod_spec, settings)), Counter[str]()
    for claim in claimed_by(pod_spec, workload.key.namespace):
        for name, amount in _of_claim(claim, objects, settings):
            devices[name] += amount
    for resource, device_class in backed_resources(workload, objects, settings).items():
        if count := _devices_requested(pod_spec, resource):
            if sources := sources_of(settings, device_class):
                raise InadmissibleError(
                    f"{resource} is of DeviceClass {device_class}, whose {sources[0].kind} only a claim can ask for"
                )
            charge.pop(resource, None)
            devices[quota_name(settings, device_class) or resource] += count
    add(charge, {name: rounded(name, Fraction(amount)) for name, amount in devices.items()})
    return charge


def charge_of(
    pod_spec: Obj, workload: Workload, objects: Objects, settings: Settings
) -> tuple[Resources, Objection | None]:
    """For one of the workload's pods, whose spec has had its defaults. With an objection, devices are left out.

    Raises UnsupportedError where that turns on a selector that cannot be evaluated here.
    """
    try:
        if is_on(settings, INTEGRATION):
            return _with_devices(pod_spec, workload, objects, settings), None
        if is_on(settings, REJECTION) and claimed_by(pod_spec, workload.key.namespace):
            raise InadmissibleError(f"it has resourceClaims, and the feature gate {INTEGRATION} is off")
    except InadmissibleError as error:
        return charged(pod_spec, settings), Objection(str(error), isinstance(error, NotYetError))
    return charged(pod_spec, settings), None
