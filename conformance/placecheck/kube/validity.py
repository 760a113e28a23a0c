"""What the API server refuses of a new object, in the fields that placecheck reads. Each check yields its objections.

Source: https://kubernetes.io/docs/reference/kubernetes-api/
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import filterfalse
from typing import Any

from placecheck.errors import FieldError, Location, described
from placecheck.kube import shapes
from placecheck.kube.objects import Obj, dig, is_custom, outermost
from placecheck.kube.quantity import exact
from placecheck.kube.selectors import is_label_name, is_label_value, is_object_name

Objections = Iterator[FieldError]

_NATIVE_RESOURCES = ("cpu", "memory", "ephemeral-storage")
_HIGHEST_PRIORITY = 10**9
_MAX_INDEXED = 100_000
_REQUIRED, _PREFERRED = (f"{word}DuringSchedulingIgnoredDuringExecution" for word in ("required", "preferred"))


def under(objections: Iterable[FieldError], *location: str | int) -> Objections:
    return (each.under(*location) for each in objections)


def is_dns_label(text: str) -> bool:
    return len(text) <= 63 and "." not in text and is_object_name(text)


def to_name(name: str, *location: str | int) -> Objections:
    if not is_object_name(name):
        rule = "up to 253 small letters, digits, dashes and dots, with a letter or digit at each end"
        yield FieldError(location, f"{described(name)} is not a valid name: {rule}")


def to_short_name(name: str, *location: str | int) -> Objections:
    if not is_dns_label(name):
        rule = "up to 63 small letters, digits and dashes, with a letter or digit at each end"
        yield FieldError(location, f"{described(name)} is not a valid name: {rule}")


def to_key(key: str, *location: str | int) -> Objections:
    if not is_label_name(key):
        rule = "up to 63 letters, digits and - _ . after an optional prefix such as example.com/"
        yield FieldError(location, f"{described(key)} is not a valid key: {rule}")


def to_value(value: str, *location: str | int) -> Objections:
    if not is_label_value(value):
        rule = "up to 63 letters, digits and - _ . with a letter or digit at each end"
        yield FieldError(location, f"{described(value)} is not a valid value: {rule}")


@lru_cache(maxsize=4096)
def _is_label(pair: tuple[str, str]) -> bool:
    """Thousands of nodes have much the same labels."""
    return is_label_name(pair[0]) and is_label_value(pair[1])


def to_labels(labels: Mapping[str, str], *location: str | int) -> Objections:
    for key, value in filterfalse(_is_label, labels.items()):
        yield from to_key(key, *location, key)
        yield from to_value(value, *location, key)


def to_repeats(noun: str, named: Iterable[tuple[Location, Hashable]]) -> Objections:
    """Each of these, which come after their places, may be there only once."""
    seen = set()
    for location, name in named:
        if name in seen:
            yield FieldError(location, f"the {noun} {described(name)} is there twice")
        seen.add(name)


def to_marks(holder: Obj) -> Objections:
    """The labels and annotations of an object or a template."""
    yield from to_labels(dig(holder, "metadata", "labels", default={}), "metadata", "labels")
    for key in dig(holder, "metadata", "annotations", default=()):
        yield from to_key(key.lower(), "metadata", "annotations", key)


def to_metadata(obj: Obj) -> Objections:
    metadata = obj["metadata"]
    to_own_name = to_short_name if obj["kind"] in ("Namespace", "StatefulSet") else to_name
    yield from to_own_name(metadata["name"], "metadata", "name")
    if "namespace" in metadata:
        yield from to_short_name(metadata["namespace"], "metadata", "namespace")
    yield from to_marks(obj)


def _to_priority_class(obj: Obj) -> Objections:
    if obj.get("value", 0) > _HIGHEST_PRIORITY and not obj["metadata"]["name"].startswith("system-"):
        yield FieldError(("value",), f"only the system's own classes may be above {_HIGHEST_PRIORITY}")


def _to_job(job: Obj) -> Objections:
    """Its name becomes a label's value. With an index after it, it also becomes a pod's hostname."""
    name, spec = job["metadata"]["name"], job["spec"]
    if len(name) > 63 and not spec.get("manualSelector"):
        yield FieldError(("metadata", "name"), "a Job's name has at most 63 characters")
    if spec.get("completionMode") != "Indexed":
        return
    if "parallelism" in spec and "completions" not in spec:
        yield FieldError(("spec", "completionMode"), "an Indexed Job needs spec.completions")
    if spec.get("parallelism", 1) > _MAX_INDEXED:
        yield FieldError(("spec", "parallelism"), f"an Indexed Job has at most {_MAX_INDEXED} pods at once")
    if spec.get("completions", 1) and not is_dns_label(hostname := f"{name}-{spec.get('completions', 1) - 1}"):
        yield FieldError(("metadata", "name"), f"its last pod would have the invalid hostname {described(hostname)}")


def to_tolerations(tolerations: Sequence[Obj]) -> Objections:
    for index, each in enumerate(tolerations):
        takes_any = each.get("operator") == "Exists"
        if each.get("key"):
            yield from to_key(each["key"], index, "key")
        elif not takes_any:
            yield FieldError((index,), "a toleration without a key needs the operator Exists")
        if takes_any and each.get("value"):
            yield FieldError((index, "value"), "a toleration with the operator Exists has no value")
        if each.get("tolerationSeconds") is not None and each.get("effect") != "NoExecute":
            yield FieldError((index, "tolerationSeconds"), "needs the effect NoExecute")


def to_requirements(requirements: Sequence[Obj]) -> Objections:
    """The `matchExpressions` of a selector, of labels or of nodes."""
    for index, each in enumerate(requirements):
        operator, count = each["operator"], len(each.get("values", ()))
        yield from to_key(each["key"], index, "key")
        if operator in ("In", "NotIn") and not count:
            yield FieldError((index,), f"the operator {operator} needs values")
        if operator in ("Exists", "DoesNotExist") and count:
            yield FieldError((index, "values"), f"the operator {operator} takes no values")
        if operator in ("Gt", "Lt") and count != 1:
            yield FieldError((index,), f"the operator {operator} takes one value")


def _to_values(requirements: Sequence[Obj]) -> Objections:
    for index, each in enumerate(requirements):
        for position, value in enumerate(each.get("values", ())):
            yield from to_value(value, index, "values", position)


def to_label_selector(selector: Obj) -> Objections:
    expressions = selector.get("matchExpressions", ())
    yield from to_labels(selector.get("matchLabels", {}), "matchLabels")
    yield from under((*to_requirements(expressions), *_to_values(expressions)), "matchExpressions")
    for index, each in enumerate(expressions):
        if each["operator"] in ("Gt", "Lt"):
            yield FieldError(("matchExpressions", index, "operator"), "only a node selector compares numbers")


def _to_term(term: Obj) -> Objections:
    yield from under(to_requirements(term.get("matchExpressions", ())), "matchExpressions")
    for index, each in enumerate(term.get("matchFields", ())):
        if (
            each["key"] != "metadata.name"
            or each["operator"] not in ("In", "NotIn")
            or len(each.get("values", ())) != 1
        ):
            yield FieldError(("matchFields", index), "only metadata.name can be matched, by In or NotIn and one value")


def _to_node_affinity(affinity: Obj) -> Objections:
    terms = dig(affinity, _REQUIRED, "nodeSelectorTerms", default=())
    if _REQUIRED in affinity and not terms:
        yield FieldError((_REQUIRED,), "needs at least one of nodeSelectorTerms")
    for index, term in enumerate(terms):
        values = under(_to_values(term.get("matchExpressions", ())), "matchExpressions")
        yield from under((*_to_term(term), *values), _REQUIRED, "nodeSelectorTerms", index)
    for index, each in enumerate(affinity.get(_PREFERRED, ())):
        yield from under(_to_term(each["preference"]), _PREFERRED, index, "preference")
        if not 1 <= each["weight"] <= 100:
            yield FieldError((_PREFERRED, index, "weight"), "must be from 1 to 100")


def is_extended(resource: str) -> bool:
    return "/" in resource and "kubernetes.io/" not in resource


def needs_a_limit(resource: str) -> bool:
    """Extended resources and huge pages cannot be overcommitted."""
    return resource.startswith("hugepages-") or is_extended(resource)


def _to_resources(resources: Obj) -> Objections:
    requests, limits = resources.get("requests", {}), resources.get("limits", {})
    for side, stated in (("requests", requests), ("limits", limits)):
        for name, amount in stated.items():
            yield from to_key(name, side, name)
            if "/" not in name and name not in _NATIVE_RESOURCES and not name.startswith("hugepages-"):
                yield FieldError(
                    (side, name), "a resource that is not Kubernetes' own needs a prefix, as in nvidia.com/gpu"
                )
            if is_extended(name) and exact(amount) % 1:
                yield FieldError((side, name), "an extended resource comes in whole numbers")
    for name in (name for name in requests if name in limits):
        if needs_a_limit(name) and exact(requests[name]) != exact(limits[name]):
            yield FieldError(("requests", name), "must equal its limit, as this resource cannot be overcommitted")
        elif exact(requests[name]) > exact(limits[name]):
            yield FieldError(("requests", name), "is above its limit")


def _to_host_ports(spec: Obj) -> Objections:
    held: list[tuple[Location, str]] = []
    for index, container in enumerate(spec["containers"]):
        for position, port in enumerate(container.get("ports", ())):
            location = ("containers", index, "ports", position, "hostPort")
            if not port.get("hostPort"):
                continue
            held.append((location, f"{port.get('hostIP', '')}:{port['hostPort']}/{port.get('protocol') or 'TCP'}"))
            if spec.get("hostNetwork") and port["hostPort"] != port.get("containerPort"):
                yield FieldError(location, "must equal containerPort on the host's network")
    yield from to_repeats("host port", held)


def containers_in(spec: Obj) -> Iterator[tuple[tuple[str, int], Obj]]:
    for field in ("initContainers", "containers"):
        yield from (((field, index), container) for index, container in enumerate(spec.get(field, ())))


def to_pod_spec(spec: Obj) -> Objections:
    if not spec["containers"]:
        yield FieldError(("containers",), "a pod needs a container")
    for location, container in containers_in(spec):
        yield from under(_to_resources(container.get("resources", {})), *location, "resources")
    yield from under(_to_resources(spec.get("resources", {})), "resources")
    yield from _to_host_ports(spec)
    yield from to_labels(spec.get("nodeSelector", {}), "nodeSelector")
    yield from under(to_tolerations(spec.get("tolerations", ())), "tolerations")
    for index, each in enumerate(spec.get("tolerations", ())):
        if each.get("operator") not in ("Gt", "Lt"):
            yield from to_value(each.get("value", ""), "tolerations", index, "value")
    affinity = dig(spec, "affinity", "nodeAffinity", default={})
    yield from under(_to_node_affinity(affinity), "affinity", "nodeAffinity")


def to_template(template: Obj) -> Objections:
    yield from to_marks(template)
    yield from under(to_pod_spec(template["spec"]), "spec")


def _is_template(data: Any) -> bool:
    if dig(data, "spec", "containers") is None:
        return False
    try:
        shapes.check(data, shapes.POD_TEMPLATE)
    except FieldError:
        return False
    return True


def templates_in(obj: Obj) -> Iterator[tuple[Location, Obj]]:
    """The templates of pods at any depth, each after its place. A Pod is its own."""
    return outermost(obj, _is_template)


def to_built_in(obj: Obj) -> Objections:
    """Beyond its metadata. There are none to an object of any other kind."""
    if obj["kind"] == "Node":
        return
    if obj["kind"] == "PriorityClass":
        yield from _to_priority_class(obj)
    if obj["kind"] == "Job":
        yield from _to_job(obj)
    if obj["kind"] == "Pod":
        yield from under(to_pod_spec(obj["spec"]), "spec")
    elif not is_custom(obj):
        for location, template in templates_in(obj):
            yield from under(to_template(template), *location)


def to_fractions(value: Any, shape: shapes.Shape, location: Location = ()) -> Objections:
    """For a custom object that has this shape. To a CRD, a quantity is a whole number or text."""
    if shape is shapes.quantity and isinstance(value, float) and not value.is_integer():
        yield FieldError(location, f"this kind takes no fraction; put {value} in quotes")
    elif isinstance(shape, dict | list):
        for part, inner in shapes.parts_of(value, shape):
            yield from to_fractions(value[part], inner, (*location, part))
