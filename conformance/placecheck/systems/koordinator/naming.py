"""Which objects name which, so that a name that leads nowhere can be pointed at."""

from collections.abc import Iterator
from typing import Any

from placecheck.errors import Location
from placecheck.jobs import KINDS
from placecheck.kube.objects import Key, Obj, dig, key_of
from placecheck.kube.pods import node_of
from placecheck.systems.koordinator import names

_LABEL = ("metadata", "labels", names.POD_GROUP)


def _pod_groups(data: Any, location: Location) -> Iterator[tuple[Location, str]]:
    """Those that a pod, or the templates within a job, are labelled with."""
    if isinstance(data, dict) and dig(data, "spec", "containers"):
        if name := dig(data, *_LABEL):
            yield (*location, *_LABEL), str(name)
    elif isinstance(data, dict | list):
        children = data.items() if isinstance(data, dict) else enumerate(data)
        for part, inner in children:
            yield from _pod_groups(inner, (*location, part))


def references(obj: Obj) -> Iterator[tuple[Location, Key]]:
    """Of a pod or a job."""
    own = key_of(obj)
    if own.kind == "Pod" and node_of(obj):
        return
    for location, name in _pod_groups(obj, ()):
        yield location, Key("PodGroup", own.namespace, name)
    if own.kind in KINDS and (of_kind := KINDS[own.kind].schema.references):
        yield from of_kind(obj)
