"""Shorthand for a pod template: what a pod needs, and how close to the others it wants to be."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Protocol, Union

from pydantic import Field

from placecheck.errors import FieldError
from placecheck.kube import shapes
from placecheck.kube.devices import new_template
from placecheck.kube.objects import Obj, merged, outermost
from placecheck.model.fields import (
    LabelName,
    Labels,
    Name,
    Quantities,
    Section,
    Text,
    Texts,
    Tolerations,
    WrittenAs,
    at,
)
from placecheck.model.observation import Layer, Locality, Mode
from placecheck.model.protocols import Dialect
from placecheck.model.registry import all_systems

_MODES = ("required", "preferred", "unconstrained")
_LAUNCHER_RESOURCES = {"cpu": "100m"}
# Kubernetes refuses a pod that asks for one of no values.
_Wanted = dict[LabelName, Annotated[Texts, Field(min_length=1)]]


class Scope(Protocol):
    """What shorthand needs to know of its scenario."""

    dialect: Dialect
    levels: dict[str, str]

    def label_of(self, level: Any) -> str: ...


def left_to_systems(field: str) -> WrittenAs:
    """For a field that a dialect reads, in the form that its system gives."""
    return WrittenAs(lambda: Union[*(each.forms[field] for each in all_systems() if field in each.forms), None])


def container(resources: Mapping[str, str], name: str = "main") -> Obj:
    # Kubernetes wants a limit for every extended resource.
    return {"name": name, "image": "pause", "resources": {"requests": dict(resources), "limits": dict(resources)}}


def _template_name(device_class: str, count: int) -> str:
    return f"{count}-of-{device_class}"


class Preference(Section):
    weight: Annotated[int, Field(ge=1, le=100)] = 1
    labels: Annotated[_Wanted, Field(min_length=1)]


class Template(Section):
    resources: Quantities = Field(default_factory=lambda: {"cpu": "1"})
    # By DeviceClass, how many devices each pod claims.
    devices: dict[Name, Annotated[int, Field(ge=1, lt=2**31)]] | None = None
    required: str | None = None
    preferred: str | None = None
    unconstrained: bool = False
    slices: dict[str, int] | None = None
    # A name, or true for one group.
    group: Annotated[Any, WrittenAs(bool | str | None)] = None
    # Nodes to try first, or to keep to, for a system that takes such hints.
    hint: Annotated[Obj | None, left_to_systems("hint")] = None
    node_selector: Labels | None = None
    affinity: _Wanted | None = None
    prefers: list[Preference] | None = None
    tolerations: Tolerations | None = None
    host_port: Annotated[int, Field(ge=1, lt=2**16)] | None = None
    annotations: dict[LabelName, Text] | None = None
    # Merged into the pod's spec as it stands.
    spec: Obj | None = None

    def own(self) -> Obj:
        """The template's fields that were written down."""
        return {name: getattr(self, name) for name in Template.model_fields if name in self.model_fields_set}

    def but(self, role: "Template | None", *, leads: bool = False, works: bool = True) -> "Template":
        """The template of one role: the job's, and over it the role's own fields.

        A role that leads takes no slices. One that does no work of its own is small.
        """
        own, inherited = role.own() if role else {}, self.own()
        if own.keys() & _MODES:
            inherited = {name: value for name, value in inherited.items() if name not in _MODES}
        if leads:
            inherited.pop("slices", None)
        if not works:
            inherited |= {"resources": _LAUNCHER_RESOURCES, "devices": None}
        return Template.model_construct(**inherited | own)

    def check(self, scope: Scope) -> None:
        """Raise the mistakes in this very mapping, before inheritance hides where they were written."""
        scope.dialect.annotations(self.locality(scope), self.hint)
        with at("spec"):
            shapes.check(merged({}, self.spec or {}), shapes.POD_SPEC, spelling=True)

    def claim_templates(self, namespace: str) -> Iterator[Obj]:
        """Those that its `devices` stand for, and those of its roles."""
        for device_class, count in (self.devices or {}).items():
            yield new_template(_template_name(device_class, count), namespace, device_class, count)
        for _, role in outermost(dict(self), lambda value: isinstance(value, Template)):
            yield from role.claim_templates(namespace)

    def locality(self, scope: Scope) -> Locality:
        chosen = [name for name in _MODES if getattr(self, name)]
        if len(chosen) > 1:
            raise FieldError((chosen[1],), f"cannot stand beside `{chosen[0]}`; use `annotations` to send both")
        level, layers = None, []
        if self.required or self.preferred:
            with at(chosen[0]):
                level = scope.label_of(self.required or self.preferred)
        for name, size in (self.slices or {}).items():
            with at("slices", name):
                layers.append(Layer(scope.label_of(name), size))
        if not isinstance(self.group, bool | str | None):
            raise FieldError(("group",), "expected a name, or true")
        group = "gang" if self.group is True else self.group or None
        return Locality(Mode(chosen[0]) if chosen else None, level, tuple(layers), group)

    def render(self, scope: Scope, container_name: str = "main") -> Obj:
        def term(wanted: dict[str, list[str]]) -> Obj:
            pairs = ((scope.levels.get(label, label), values) for label, values in wanted.items())
            return {"matchExpressions": [{"key": label, "operator": "In", "values": values} for label, values in pairs]}

        affinity: Obj = {}
        if self.affinity:
            affinity["requiredDuringSchedulingIgnoredDuringExecution"] = {"nodeSelectorTerms": [term(self.affinity)]}
        if self.prefers:
            preferences = [{"weight": each.weight, "preference": term(each.labels)} for each in self.prefers]
            affinity["preferredDuringSchedulingIgnoredDuringExecution"] = preferences
        selector = {scope.levels.get(label, label): value for label, value in (self.node_selector or {}).items()}
        templates = [_template_name(*each) for each in (self.devices or {}).items()]
        claims = [{"name": f"claim-{at}", "resourceClaimTemplateName": name} for at, name in enumerate(templates, 1)]
        optional = {
            "resourceClaims": claims or None,
            "nodeSelector": selector or None,
            "affinity": {"nodeAffinity": affinity} if affinity else None,
            "tolerations": self.tolerations or None,
        }
        ports = {"ports": [{"containerPort": self.host_port, "hostPort": self.host_port}]} if self.host_port else {}
        containers = [container(self.resources, container_name) | ports]
        spec = merged({"restartPolicy": "Never", "containers": containers}, optional)
        annotations = scope.dialect.annotations(self.locality(scope), self.hint) | (self.annotations or {})
        return {"metadata": {"annotations": annotations}, "spec": merged(spec, self.spec or {})}
