"""Checking the fields that placecheck reads, so that the code behind can trust their types.

A shape is a type, a function that raises ValueError, a set of allowed words, `[shape]` for a list, `{"*": shape}` for
a map, or a mapping from field to shape. A field that ends in `!` is required. Other fields are left alone.
"""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from placecheck.errors import FieldError, Location, RequiredError, Unknown, described, problem_of, unknown
from placecheck.kube.making import Maker
from placecheck.kube.objects import Api, Key, Obj, seconds_of
from placecheck.kube.quantity import exact

Shape = Any

_NOUNS = {str: "text", int: "a whole number", bool: "true or false", dict: "a mapping", list: "a list"}


@dataclass(frozen=True)
class Schema:
    """A kind of object that placecheck understands."""

    kind: str
    # The preferred one comes first.
    api_versions: tuple[str, ...]
    plural: str
    namespaced: bool
    shape: Shape
    # The objects that one of this kind names, each after the field that names it.
    references: Callable[[Obj], Iterable[tuple[Location, Key]]] | None = None
    # What its CRD defaults in the spec, as far as a scheduler would trip over the lack of it.
    defaults: dict[str, Any] | None = None
    # For a topology, the label of each level from the top. For a pool of nodes, the labels that it asks of them.
    levels: Callable[[Obj], Sequence[str]] = lambda obj: ()
    node_labels: Callable[[Obj], Mapping[str, str]] = lambda obj: {}
    # Whether a system needs the objects of this kind in order to read a job.
    bears_on_jobs: bool = False
    # Whether its status, but for the conditions, only keeps count of other objects.
    keeps_count: bool = False
    # Whether it is a scheduler's own kind of job. Its CRD comes with the scheduler, and what that refuses is an answer.
    is_native: bool = False
    # Creates an object, which has no status. It also gets the manifest as it was given, and may restore that status.
    create: Callable[[Api, Obj, Obj], None] = lambda api, obj, given: api.create(obj)
    # Whether no controller runs that would write its status, so that a manifest's is set.
    status_is_stated: bool = False
    # Set if only some objects of this kind are read. It gets one, unchecked, and the keys of those that came before it.
    applies: Callable[[Obj, Container[object]], bool] | None = None
    # By the version and kind of another object, what gives those of this kind that are made of it.
    makers: Mapping[tuple[str, str], Maker] | None = None
    # What its CRD and its webhooks refuse of an object that has the shape.
    objections: Callable[[Obj], Iterable[FieldError]] = lambda obj: ()
    # The fields that an object sets in vain, each with the reason.
    idle_fields: Callable[[Obj], Iterable[FieldError]] = lambda obj: ()


def _expect(value: Any, wanted: type) -> None:
    if type(value) is not wanted:
        hint = "; put it in quotes" if wanted is str and isinstance(value, int | float) else ""
        raise FieldError((), f"expected {_NOUNS[wanted]}, not {described(value)}{hint}")


def _is_slip(written: str, field: str) -> bool:
    """Whether they differ only in case or separators, or by one letter that is added, lost, changed or swapped."""
    one, other = sorted((written.lower().replace("_", "").replace("-", ""), field.lower()), key=len)
    same = next((index for index, letter in enumerate(one) if letter != other[index]), len(one))
    one, other = one[same:], other[same:]
    swapped = one[1::-1] + one[2:]
    return one == other or (len(field) > 4 and other[1:] in (one, one[1:])) or swapped == other


@lru_cache(maxsize=4096)
def slip_among(written: tuple[str, ...], fields: tuple[str, ...]) -> tuple[str, str] | None:
    """A field that is not known, with the missing one that it was surely meant to be."""
    known = [field.rstrip("!") for field in fields]
    pairs = ((name, field) for name in written if name not in known for field in known if field not in written)
    return next(((name, field) for name, field in pairs if _is_slip(str(name), field)), None)


def check(value: Any, shape: Shape, *, spelling: bool = False) -> None:
    """Raise FieldError unless `value` has the shape. A null field counts as left out, and is removed.

    `spelling` is for what people write: there `nodeSelctor` is a mistake, and not one more field to leave alone.
    """
    if isinstance(shape, type):
        _expect(value, shape)
    elif isinstance(shape, dict | list):
        _expect(value, type(shape))
        if spelling and isinstance(shape, dict) and (slip := slip_among(tuple(value), tuple(shape))):
            wrong, meant = slip
            message = f"unknown field {wrong!r}; did you mean {meant!r}?"
            raise FieldError((wrong,), Unknown("field", wrong, meant, message))
        for part, inner in parts_of(value, shape):
            try:
                if inner is not type(value[part]):
                    check(value[part], inner, spelling=spelling)
            except FieldError as error:
                raise error.under(part) from None
    elif isinstance(shape, set):
        _expect(value, str)
        if value not in shape:
            raise FieldError((), unknown("value", value, shape - {""}))
    else:
        try:
            shape(value)
        except ValueError as error:
            raise FieldError((), problem_of(error)) from None


def parts_of(value: Any, shape: Shape) -> list[tuple[Any, Shape]]:
    """The fields or indexes that a value has and its shape names, each with its own shape."""
    if isinstance(shape, list):
        return [(index, shape[0]) for index in range(len(value))]
    if "*" in shape:
        return [(name, shape["*"]) for name in value]
    parts = []
    for field, inner in shape.items():
        name = field.rstrip("!")
        if value.get(name) is not None:
            parts.append((name, inner))
        elif name != field:
            raise RequiredError((name,))
        else:
            value.pop(name, None)
    return parts


def quantity(value: Any) -> None:
    if type(value) not in (str, int, float) or exact(value) < 0:
        raise ValueError(f"expected a quantity that is not negative, such as 2, 500m or 4Gi, not {described(value)}")


def _below(limit: int, noun: str, value: Any) -> None:
    _expect(value, int)
    if not 0 <= value < limit:
        raise ValueError(f"expected a {noun} from 0 to {limit - 1}, not {value}")


def instant(value: Any) -> None:
    _expect(value, str)
    try:
        seconds_of(value)
    except ValueError:
        raise ValueError(f"expected a time such as 2026-01-31T12:00:00Z, not {described(value)}") from None


count = partial(_below, 2**31, "count")
port = partial(_below, 2**16, "port")
TEXTS = {"*": str}
QUANTITIES = {"*": quantity}
CONDITIONS = [{"type!": str, "status!": str, "reason": str, "message": str, "lastTransitionTime": instant}]
METADATA = {
    "name": str,
    "generateName": str,
    "namespace": str,
    "uid": str,
    "labels": TEXTS,
    "annotations": TEXTS,
    "creationTimestamp": instant,
    "ownerReferences": [{"kind!": str, "name!": str}],
}
_EFFECTS = {"NoSchedule", "PreferNoSchedule", "NoExecute"}
TAINTS = [{"key!": str, "value": str, "effect!": _EFFECTS}]
TOLERATIONS = [{"key": str, "operator": {"", "Equal", "Exists", "Gt", "Lt"}, "value": str, "effect": {"", *_EFFECTS}}]
_REQUIREMENTS = [{"key!": str, "operator!": {"In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"}, "values": [str]}]
LABEL_SELECTOR = {"matchLabels": TEXTS, "matchExpressions": _REQUIREMENTS}
_TERM = {"matchExpressions": _REQUIREMENTS, "matchFields": _REQUIREMENTS}
RESOURCES = {"requests": QUANTITIES, "limits": QUANTITIES}
_PORTS = [{"containerPort": port, "hostPort": port, "hostIP": str, "protocol": {"", "TCP", "UDP", "SCTP"}}]
CONTAINER = {"name": str, "resources": RESOURCES, "restartPolicy": str, "ports": _PORTS}
_CONTAINERS = [CONTAINER]
_POD_AFFINITY = {
    "requiredDuringSchedulingIgnoredDuringExecution": [{"labelSelector": LABEL_SELECTOR, "namespaces": [str]}]
}
POD_SPEC = {
    "containers": _CONTAINERS,
    "initContainers": _CONTAINERS,
    "resources": RESOURCES,
    "overhead": QUANTITIES,
    "runtimeClassName": str,
    "priorityClassName": str,
    "priority": int,
    "preemptionPolicy": str,
    "schedulerName": str,
    "hostNetwork": bool,
    "terminationGracePeriodSeconds": int,
    "nodeName": str,
    "nodeSelector": TEXTS,
    "tolerations": TOLERATIONS,
    "schedulingGates": [{"name!": str}],
    "resourceClaims": [{"name!": str, "resourceClaimName": str, "resourceClaimTemplateName": str}],
    "affinity": {
        "nodeAffinity": {
            "requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [_TERM]},
            "preferredDuringSchedulingIgnoredDuringExecution": [{"weight!": int, "preference!": _TERM}],
        },
        "podAffinity": _POD_AFFINITY,
        "podAntiAffinity": _POD_AFFINITY,
    },
    "topologySpreadConstraints": [{"whenUnsatisfiable": str}],
}
_WHOLE_POD_SPEC = {"containers!": _CONTAINERS, **POD_SPEC}
POD_TEMPLATE = {"metadata": METADATA, "spec!": _WHOLE_POD_SPEC}

_NODE = {
    "spec": {"taints": TAINTS, "unschedulable": bool},
    "status": {"allocatable": QUANTITIES, "capacity": QUANTITIES, "conditions": CONDITIONS},
}
_SIZES = {"resources": RESOURCES, "allocatedResources": QUANTITIES}
_POD_STATUS = {
    "phase": str,
    "nominatedNodeName": str,
    "conditions": CONDITIONS,
    "containerStatuses": [{"name": str, **_SIZES}],
    "initContainerStatuses": [{"name": str, **_SIZES}],
    **_SIZES,
}
_POD = {"spec!": _WHOLE_POD_SPEC, "status": _POD_STATUS}
_RUNTIME_CLASS = {
    "overhead": {"podFixed": QUANTITIES},
    "scheduling": {"nodeSelector": TEXTS, "tolerations": TOLERATIONS},
}
_LIMITS = {"type!": str, **dict.fromkeys(("min", "max", "default", "defaultRequest"), QUANTITIES)}
CORE_SCHEMAS = (
    Schema("Namespace", ("v1",), "namespaces", False, {}),
    Schema("PriorityClass", ("scheduling.k8s.io/v1",), "priorityclasses", False, {"value": int, "globalDefault": bool}),
    Schema("RuntimeClass", ("node.k8s.io/v1",), "runtimeclasses", False, _RUNTIME_CLASS),
    Schema("LimitRange", ("v1",), "limitranges", True, {"spec": {"limits": [_LIMITS]}}),
    Schema("Node", ("v1",), "nodes", False, _NODE),
    Schema("Pod", ("v1",), "pods", True, _POD),
)
