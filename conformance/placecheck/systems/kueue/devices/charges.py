"""What the pods of a Workload count for in quota with their devices, or why Kueue finds it inadmissible.

Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/dynamic_resource_allocation.md
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from placecheck.kube.devices import TEMPLATE, Request, backing_classes, claimed_by, requests_in
from placecheck.kube.objects import Key, Obj, Objects, dig
from placecheck.kube.pods import exact_requests, with_resources
from placecheck.kube.quantity import Resources, add, exact, rounded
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


@dataclass(frozen=True)
class Charge:
    """What one pod counts for in quota. With an objection, its devices are left out."""

    total: Resources
    # The part of that which is for devices.
    devices: Resources
    objection: Objection | None


def claims_of(workload: Workload) -> list[Key]:
    return [key for each in workload.pod_sets for key in claimed_by(each.pod_spec, workload.key.namespace)]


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


def extended_requests(pod_spec: Obj) -> Mapping[str, Fraction]:
    """What a pod's containers need at once. A negative request takes nothing off, and overhead is no device."""

    def positive(limits: Obj, requests: Obj) -> Obj:
        return {"requests": {name: amount for name, amount in (limits | requests).items() if exact(amount) > 0}}

    return exact_requests(with_resources(pod_spec, positive) | {"overhead": {}, "resources": {}})


def _of_resource(pod_spec: Obj, resource: str, device_class: str, settings: Settings) -> str:
    """The name under which an extended resource counts."""
    if sources := sources_of(settings, device_class):
        raise InadmissibleError(
            f"{resource} is of DeviceClass {device_class}, whose {sources[0].kind} only a claim can ask for"
        )
    each_alone = (extended_requests({"containers": [each]}) for each in containers_of(pod_spec))
    if any(requests[resource].denominator != 1 for requests in each_alone if resource in requests):
        raise InadmissibleError(f"it requests a part of a device as {resource}")
    return quota_name(settings, device_class) or resource


def containers_of(pod_spec: Obj) -> list[Obj]:
    return [*pod_spec.get("initContainers", ()), *pod_spec["containers"]]


def backed_resources(objects: Objects, settings: Settings) -> dict[str, str]:
    """By extended resource, the DeviceClass as whose devices it counts."""
    return backing_classes(objects) if is_on(settings, EXTENDED_RESOURCES) else {}


def shows_devices(workload: Workload, objects: Objects, settings: Settings) -> bool:
    """Whether it has a claim, or a container that states a request, and not only a limit, for a device."""
    backing = backed_resources(objects, settings)
    containers = (container for each in workload.pod_sets for container in containers_of(each.pod_spec))
    requests = (dig(each, "resources", "requests", name, default=0) for each in containers for name in backing)
    return bool(claims_of(workload)) or any(map(exact, requests))


def charge_of(
    pod_spec: Obj,
    namespace: str,
    objects: Objects,
    settings: Settings,
    requested: Callable[[Obj], Mapping[str, Fraction]] = extended_requests,
) -> Charge:
    """For a pod whose spec has had its defaults. `requested` adds up what its containers ask for.

    No exclusion or transformation of the configuration applies to devices. Raises UnsupportedError where the answer
    turns on a selector that cannot be evaluated here.
    """
    plain, claims = charged(pod_spec, settings), claimed_by(pod_spec, namespace)
    if not is_on(settings, INTEGRATION):
        objection = Objection(f"it has resourceClaims, and the feature gate {INTEGRATION} is off", is_retried=False)
        return Charge(plain, {}, objection if claims and is_on(settings, REJECTION) else None)
    backing, counts = backed_resources(objects, settings), Counter[str]()
    extended = {name: count for name, count in requested(pod_spec).items() if name in backing} if backing else {}
    try:
        for name, amount in (each for claim in claims for each in _of_claim(claim, objects, settings)):
            counts[name] += amount
        for resource, count in extended.items():
            counts[_of_resource(pod_spec, resource, backing[resource], settings)] += int(count)
    except InadmissibleError as error:
        return Charge(plain, {}, Objection(str(error), isinstance(error, NotYetError)))
    devices = {name: rounded(name, Fraction(count)) for name, count in counts.items()}
    total = {name: amount for name, amount in plain.items() if name not in extended}
    add(total, devices)
    return Charge(total, devices, None)
