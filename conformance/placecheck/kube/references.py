"""Manifests that a cluster takes, and whose jobs never run: they name a missing object."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from placecheck.errors import Location, described, nearest
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import Key, Obj, Objects, dig, key_of, outermost
from placecheck.kube.pods import node_of
from placecheck.kube.shapes import Schema

MAX_LISTED = 10
_CLASSES = {"priorityClassName": "PriorityClass", "runtimeClassName": "RuntimeClass"}


def is_stored(obj: Obj) -> bool:
    """Whether it comes from an API server. What it names is then a fact, and no slip of its author's."""
    return bool(dig(obj, "metadata", "uid") or dig(obj, "metadata", "creationTimestamp"))


def _is_pod_spec(data: Any) -> bool:
    return isinstance(data, dict) and "containers" in data


def _classes(obj: Obj) -> Iterator[tuple[Location, Key]]:
    """The classes that the specs of its pods name. Every API server has the system's of itself."""
    for location, spec in outermost(obj.get("spec"), _is_pod_spec, ("spec",)):
        for field, kind in _CLASSES.items():
            name, is_resolved = spec.get(field), kind == "PriorityClass" and "priority" in spec
            if isinstance(name, str) and name and not name.startswith("system-") and not is_resolved:
                yield (*location, field), Key(kind, "", name)


def named_by(obj: Obj, schemas: Mapping[str, Schema]) -> Iterator[tuple[Location, Key]]:
    """The objects that this one needs, each after the field that names it."""
    if references := schemas[obj["kind"]].references:
        yield from (each for each in references(obj) if each[1].kind in schemas)
    if obj["kind"] == "Node" or is_stored(obj):
        return
    if obj["kind"] == "Pod" and (node := node_of(obj)):
        yield ("spec", "nodeName"), Key("Node", "", node)
    elif obj["kind"] != "Workload":
        yield from _classes(obj)


def unknown_overheads(objects: Objects, kind: str) -> Iterator[str]:
    """In words, if a dump has left out RuntimeClasses, and a template of an object of this kind names one."""
    stored = () if objects.of("RuntimeClass") else objects.of(kind)
    specs = (spec for obj in stored for _, spec in outermost(obj.get("spec"), _is_pod_spec))
    named = {spec.get("runtimeClassName") for spec in specs if "overhead" not in spec}
    if names := sorted(filter(None, named)):
        yield f"the overhead of RuntimeClass {', '.join(names)} is unknown; add `kubectl get runtimeclasses -o yaml`"


def _hint(missing: Key, given: list[Key]) -> str:
    if elsewhere := [key.namespace for key in given if key.name == missing.name]:
        return f"; there is one in namespace {described(elsewhere[0])}, not in {described(missing.namespace)}"
    meant = nearest(missing.name, [key.name for key in given if key.namespace == missing.namespace])
    return f"; did you mean {described(meant)}?" if meant else ""


def dangling(manifests: Manifests, namers: Iterable[Obj]) -> Iterator[str]:
    """A line for each missing object, at the first place where one of the `namers` names it."""
    named: dict[Key, tuple[Obj, Location]] = {}
    for obj in namers:
        for location, key in named_by(obj, manifests.schemas):
            named.setdefault(key, (obj, location))
    kinds = {key.kind for key in named}
    given = [key_of(obj) for obj in manifests.objects if obj["kind"] in kinds]
    missing = sorted(named.keys() - set(given))
    for key in missing[:MAX_LISTED]:
        obj, location = named[key]
        yield (
            f"{manifests.where(key_of(obj), location)}: {key_of(obj)} names the {key.kind} {described(key.name)}, "
            f"which is not in the input{_hint(key, [each for each in given if each.kind == key.kind])}"
        )
    if len(missing) > MAX_LISTED:
        yield f"{len(missing) - MAX_LISTED} more objects are named that are not in the input"
