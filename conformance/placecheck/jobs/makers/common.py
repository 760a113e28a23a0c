"""What the makers share: names, other objects of the input, and refusals."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from placecheck.errors import FieldError, Location, described, dotted, shown
from placecheck.jobs.podgroup import QUEUE_NAME
from placecheck.jobs.queued import is_queued, mentions_a_queue
from placecheck.kube import shapes
from placecheck.kube.making import Made, Surroundings
from placecheck.kube.objects import Obj, dig, merged, outermost, stated

MARKS = {"labels": shapes.TEXTS, "annotations": shapes.TEXTS}
# More are refused, as each pod is a job to submit.
MAX_PODS = 1000
_LISTED = 5


def name_of(maker: Obj) -> str:
    return str(dig(maker, "metadata", "name") or dig(maker, "metadata", "generateName", default=""))


def namespace_of(obj: Obj) -> str:
    return str(dig(obj, "metadata", "namespace") or "default")


def marks_of(*holders: Obj | None) -> Obj:
    """The labels and annotations of these. A later one's prevail."""
    marks: Obj = {}
    for holder in holders:
        marks = merged(marks, stated({name: dig(holder, name) for name in MARKS}))
    return marks


def identity_of(maker: Obj, *parts: str) -> Obj:
    """The maker's namespace, and its name with these parts added."""
    own, suffix = maker.get("metadata", {}), "-".join(parts).lower()
    identity = stated({name: own.get(name) for name in ("name", "generateName", "namespace")})
    if suffix and "name" in identity:
        identity["name"] += f"-{suffix}"
    elif suffix and "generateName" in identity:
        identity["generateName"] = f"{identity['generateName'].removesuffix('-')}-{suffix}-"
    return identity


def goes_to_a_queue(maker: Obj, template: Any, around: Surroundings) -> bool:
    return is_queued([template], namespace_of(maker), around.keys)


def may_go_to_a_queue(maker: Obj, around: Surroundings, defining_kinds: Collection[str]) -> bool:
    """Whether its namespace has a default queue, or a queue is named in it or in what it may refer to."""
    definitions = [obj for obj in around.others if obj["kind"] in defining_kinds]
    return goes_to_a_queue(maker, None, around) or mentions_a_queue([maker, *definitions])


def not_modelled(location: Location, why: str = "") -> FieldError:
    return FieldError(location, f"this is not modelled{why and f', as {why}'}; give the pods in its place")


def allow_only(fields: Obj, known: Collection[str], location: Location = ()) -> None:
    """Any other field that is set may change which pods are made, or what they need."""
    if stray := next((name for name, value in fields.items() if value and name not in known), None):
        raise not_modelled((*location, stray))


def find(around: Surroundings, api_version: str, kind: str, name: str, namespace: str | None) -> Obj:
    """The object that a maker refers to. A kind without namespaces has None for that."""
    for obj in reversed(around.others):
        is_namesake = (obj["apiVersion"], obj["kind"], dig(obj, "metadata", "name")) == (api_version, kind, name)
        if is_namesake and namespace in (None, namespace_of(obj)):
            around.heed(obj)
            return obj
    raise FieldError((), f"the {kind} {described(name)} ({api_version}) says which pods are made; give it too")


@contextmanager
def within(obj: Obj) -> Iterator[None]:
    """A mistake in another object than the maker is told with that object's name."""
    try:
        yield
    except FieldError as error:
        raise FieldError((), f"in {obj['kind']} {described(name_of(obj))}, {error}") from None


def refuse_settings(around: Surroundings, config_map: str, settings: Collection[str]) -> None:
    """A controller is taken to have its defaults. The input may show that it has not."""
    for obj in around.others:
        if (obj["kind"], dig(obj, "metadata", "name")) == ("ConfigMap", config_map):
            for name in (name for name in settings if dig(obj, "data", name)):
                raise not_modelled((), f"the ConfigMap {config_map} sets {name}")


def container(name: str, written: Obj, resources: str = "resources") -> Obj:
    """With only what bears on placement."""
    own = {field: written.get(field) for field in ("image", "ports", "restartPolicy")}
    return stated({"name": name, **own, "resources": written.get(resources)})


def new_pod(identity: Obj, marks: Obj, spec: Obj, variable: str) -> Obj:
    """`variable` begins a text that the controller fills in. One that a scheduler would read is refused."""

    def is_kept(name: str, value: str) -> bool:
        return variable not in value or "x-k8s.io/" in name

    kept = {field: {name: text for name, text in own.items() if is_kept(name, text)} for field, own in marks.items()}
    pod = {"apiVersion": "v1", "kind": "Pod", "metadata": identity | stated(kept), "spec": stated(spec)}
    for location, text in outermost(pod, lambda value: isinstance(value, str) and variable in value):
        if location[-1] != "image":
            raise FieldError((), f"{dotted(location)} of a pod would be {described(text)}; write its value instead")
    return pod


def _listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _LISTED} more" if len(names) > _LISTED else ""
    return ", ".join(map(shown, names[:_LISTED])) + more


def beginning(maker: Obj, around: Surroundings, pods: Sequence[Obj], later: Sequence[str]) -> Made | None:
    """Of the `pods` that a workflow starts with, those that go to a queue. `later` names the steps that wait."""
    queued = [pod for pod in pods if goes_to_a_queue(maker, pod, around)]
    if not queued:
        if mentions_a_queue(maker):
            raise FieldError((), f"none of the pods that it starts with gets the label {QUEUE_NAME}")
        return None
    counted = f"{len(queued)} pods" if len(queued) > 1 else "pod"
    note = f"{maker['kind']} {shown(name_of(maker))} is read as the {counted} that it starts with"
    if len(queued) < len(pods):
        note += f"; {len(pods) - len(queued)} more outside any queue take no room here"
    if later:
        note += f"; not predicted, as they wait for others to end: {_listed(later)}"
    return Made(queued, note)
