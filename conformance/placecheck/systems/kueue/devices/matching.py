"""What Kueue asks of the published devices: whether enough of them match a request, and how much of them it takes."""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice

from placecheck.errors import UnsupportedError
from placecheck.kube.devices import Device, Request, current_slices, devices_in, selectors_of
from placecheck.kube.objects import Obj, Objects, dig
from placecheck.kube.quantity import Quantity, exact
from placecheck.systems.kueue.devices.mappings import Source


class InadmissibleError(Exception):
    """Why Kueue keeps a Workload out of its queue."""


class NotYetError(InadmissibleError):
    """Something that the cluster may come to have is missing. Kueue looks again and again, ever more rarely."""


def matching(devices: Iterable[Device], selectors: Sequence[str]) -> Iterator[Device]:
    """Those that satisfy every selector."""
    # Only input with selectors pays for importing the library.
    from placecheck.kube.cel import EvaluationError, satisfies

    try:
        yield from (device for device in devices if all(satisfies(device, each) for each in selectors))
    except EvaluationError as error:
        raise InadmissibleError(str(error)) from None


def all_selectors(request: Request, objects: Objects) -> tuple[str, ...]:
    """Those of its class, and then its own."""
    device_class = objects.named("DeviceClass", request.device_class or "")
    if device_class is None:
        raise NotYetError(f"DeviceClass {request.device_class} does not exist")
    return *selectors_of(device_class.get("spec", {})), *request.selectors


def _require_enough(found: Sequence[Device], request: Request) -> None:
    if len(found) < (request.count or 0):
        wanted = f"it selects {request.count} of DeviceClass {request.device_class}"
        raise NotYetError(f"{wanted}, and the ResourceSlices hold {len(found)} that match")


def _objection(requests: Sequence[Request], slices: Iterable[Obj], objects: Objects) -> InadmissibleError | None:
    """Each request takes the first devices that match it, and leaves the rest to the next."""
    free = [device for each in slices for device in devices_in(each)]
    try:
        for request in requests:
            taken = list(islice(matching(free, all_selectors(request, objects)), min(request.count or 0, len(free))))
            _require_enough(taken, request)
            free = [device for device in free if device not in taken]
    except InadmissibleError as objection:
        return objection
    return None


def check_selectors(requests: Sequence[Request], objects: Objects) -> None:
    """The whole cluster must have devices for one claim's requests that have selectors, whether in use or not.

    Source: `validateCELSelectorsAgainstDevices`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/dra/claims.go#L415
    """
    selecting, slices = [each for each in requests if each.selectors], objects.of("ResourceSlice")
    if not selecting:
        return
    objection, backwards = (_objection(selecting, order, objects) for order in (slices, reversed(slices)))
    if (objection is None) != (backwards is None):
        raise UnsupportedError(
            f"the answer depends on which ResourceSlice Kueue happens to read first: {objection or backwards}"
        )
    if objection:
        raise objection


def _counters(device: Device, name: str) -> Iterator[Fraction]:
    consumed = (dig(each, "counters", name, "value") for each in device.fields.get("consumesCounters", ()))
    return (exact(value) for value in consumed if value is not None)


def _portion(capacity: Obj, asked: Quantity | None) -> Fraction | None:
    """What a request takes of a shared device once its policy has rounded that up. None if it allows no such amount."""
    policy = capacity.get("requestPolicy", {})
    wanted = exact(policy.get("default", capacity["value"]) if asked is None else asked)
    if policy.get("validValues"):
        return min((value for value in map(exact, policy["validValues"]) if value >= wanted), default=None)
    if "validRange" not in policy:
        return wanted
    bounds = {
        name: math.ceil(exact(value)) for name, value in policy["validRange"].items() if name in ("min", "max", "step")
    }
    step = bounds.get("step") or 1
    steps = max(0, math.ceil((wanted - bounds["min"]) / step))
    portion = bounds["min"] + steps * step
    return Fraction(portion) if portion <= bounds.get("max", portion) else None


def measured(request: Request, source: Source, objects: Objects) -> int:
    """How much of a counter or capacity the request is charged: for each device, the most that a matching one takes.

    Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/dynamic_resource_allocation.md#counter-based-vs-capacity-based-quota
    """
    slices = current_slices([each for each in objects.of("ResourceSlice") if each["spec"]["driver"] == source.driver])
    devices = (device for each in slices for device in devices_in(each))
    found = list(matching(devices, (source.selector, *all_selectors(request, objects))))
    _require_enough(found, request)
    amounts: list[Fraction | None]
    if source.kind == "counter":
        amounts = [amount for device in found for amount in _counters(device, source.name)]
    else:
        capacities = filter(None, (dig(device.fields, "capacity", source.name) for device in found))
        amounts = [_portion(capacity, request.capacity.get(source.name)) for capacity in capacities]
    if not amounts:
        raise NotYetError(
            f"no matching device of DeviceClass {request.device_class} has the {source.kind} {source.name}"
        )
    allowed = [amount for amount in amounts if amount is not None]
    if not allowed:
        raise InadmissibleError(f"it asks for more {source.name} than the requestPolicy of any matching device allows")
    return math.ceil(max(allowed)) * (request.count or 0)
