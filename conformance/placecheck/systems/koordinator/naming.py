"""Which objects name which, so that a name that leads nowhere can be pointed at."""

from collections.abc import Iterator
from typing import Any

from placecheck.errors import Location
from placecheck.jobs import KINDS
from placecheck.kube.objects import Key, Obj, dig, key_of, outermost
from placecheck.kube.pods import node_of
from placecheck.systems.koordinator import names

_LABEL = ("metadata", "labels", names.POD_GROUP)


def _is_pod_or_template(data: Any) -> bool:
    return isinstance(data, dict) and bool(dig(data, "spec", "containers"))


def references(obj: Obj) -> Iterator[tuple[Location, Key]]:
    """Of a pod or a job."""
    own = key_of(obj)
    if own.kind == "Pod" and node_of(obj):
        return
    for location, template in outermost(obj, _is_pod_or_template):
        if name := dig(template, *_LABEL):
            yield (*location, *_LABEL), Key("PodGroup", own.namespace, str(name))
    if own.kind in KINDS and (of_kind := KINDS[own.kind].schema.references):
        yield from of_kind(obj)
