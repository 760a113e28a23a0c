"""The configuration's `deviceClassMappings`: under which name, and in what measure, a class counts in quota."""

from collections.abc import Iterator
from dataclasses import dataclass

from placecheck.errors import FieldError, described
from placecheck.kube import shapes
from placecheck.kube.devices import SELECTOR
from placecheck.kube.objects import Obj, dig
from placecheck.model.steps import Settings

INTEGRATION = "KueueDRAIntegration"
REJECTION = "KueueDRARejectWorkloadsWhenDRADisabled"
EXTENDED_RESOURCES = "KueueDRAIntegrationExtendedResource"
# By the kind of a source, the gate without which Kueue does not start on it.
SOURCE_GATES = {
    "counter": "KueueDRAIntegrationPartitionableDevices",
    "capacity": "KueueDRAIntegrationConsumableCapacity",
}

_SOURCE = {"name!": str, "driver!": str, "deviceSelector!": SELECTOR}
_MAPPING = {"name!": str, "deviceClassNames!": [str], "sources": [dict.fromkeys(SOURCE_GATES, _SOURCE)]}


@dataclass(frozen=True)
class Source:
    """A counter or a capacity of a driver's devices, which is charged in place of their number."""

    kind: str
    name: str
    driver: str
    selector: str
    resource: str


def _sources(mapping: Obj) -> Iterator[Source]:
    for given in mapping.get("sources", ()):
        for kind in SOURCE_GATES.keys() & given:
            own = given[kind]
            yield Source(kind, own["name"], own["driver"], own["deviceSelector"]["cel"]["expression"], mapping["name"])


def check_mappings(mappings: object) -> None:
    """Raises FieldError for mappings that are ambiguous, on which Kueue does not start."""
    shapes.check(mappings, [_MAPPING], spelling=True)
    assert isinstance(mappings, list)
    for index, mapping in enumerate(mappings):
        sources = list(_sources(mapping))
        if len(sources) != len(mapping.get("sources", ())) or len({each.kind for each in sources}) > 1:
            raise FieldError((index, "sources"), "expected a counter in each of them, or a capacity in each")
        if not mapping["deviceClassNames"]:
            raise FieldError((index, "deviceClassNames"), "expected at least one")
        for earlier in mappings[:index]:
            if earlier["name"] == mapping["name"]:
                raise FieldError((index, "name"), f"{described(mapping['name'])} is given twice")
            counters = {dig(each, "sources", 0, "counter", "name") for each in (earlier, mapping)} - {None}
            shared = set(earlier["deviceClassNames"]) & set(mapping["deviceClassNames"])
            if shared and len(counters) < 2:
                problem = f"{described(min(shared))} is mapped to {described(earlier['name'])} already"
                raise FieldError((index, "deviceClassNames"), problem)


def mappings_in(settings: Settings) -> list[Obj]:
    mappings: list[Obj] = dig(settings.config, "resources", "deviceClassMappings", default=[])
    return mappings


def quota_name(settings: Settings, device_class: str) -> str | None:
    return next((each["name"] for each in mappings_in(settings) if device_class in each["deviceClassNames"]), None)


def sources_of(settings: Settings, device_class: str | None = None) -> list[Source]:
    """Of one class, or of all."""
    own = (each for each in mappings_in(settings) if device_class in (None, *each["deviceClassNames"]))
    return [source for mapping in own for source in _sources(mapping)]
