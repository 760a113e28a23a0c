"""The `cluster` section: levels and nodes."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from itertools import product
from typing import Annotated, Any, Literal

from pydantic import Field

from placecheck.errors import FieldError, TakenError, shown, unknown
from placecheck.jobs.section import Positive
from placecheck.jobs.templates import container
from placecheck.kube.nodes import HOSTNAME, NOT_READY
from placecheck.kube.objects import Obj, dig, merged, stated
from placecheck.kube.selectors import is_label_name
from placecheck.kube.shapes import Schema
from placecheck.model.fields import (
    LabelName,
    LabelValue,
    Name,
    Quantities,
    QuantityText,
    ResourceName,
    Section,
    Taints,
    Text,
    WrittenAs,
    at,
    is_resource,
    only,
    parse,
)
from placecheck.scenario.names import node_names
from placecheck.scenario.required_labels import OWN, RequiredLabels, required_labels_for

MAX_NODES = 250_000
NODE_LABELS = {"placecheck.test/node": "true"}
DEFAULT_ALLOCATABLE = {"cpu": "64", "memory": "256Gi", "pods": "110"}
_MARKS = ("label:", "taint:")
_HOW_TO_MARK = "write a label as label:NAME=VALUE, and a taint as taint:NAME=VALUE:EFFECT"
_WELL_KNOWN = {"host": HOSTNAME, "zone": "topology.kubernetes.io/zone", "region": "topology.kubernetes.io/region"}


class NodeEditSection(Section):
    """A node's labels. Its allocatable resources stand beside them."""

    labels: dict[LabelName, LabelValue | None] = Field(default_factory=dict)


class NodeSection(NodeEditSection):
    """A node's fields. Its allocatable resources stand beside them."""

    taints: Taints = Field(default_factory=list)
    ready: bool = True
    cordoned: bool = False
    hostname: LabelValue | None = None
    # What one pod that no scheduler manages takes of it.
    used: Quantities | None = None


# A node's fields are checked with its resources, once all that apply to it are known.
_Node = Annotated[Obj, WrittenAs(NodeSection)]


class ClusterSection(Section):
    levels: Annotated[Any, WrittenAs(dict[str, Positive] | list[str])]
    node: _Node = Field(default_factory=dict)
    nodes: dict[Text, _Node | None] = Field(default_factory=dict)
    names: Literal["gke", "eks", "aks"] | None = None


def label_for(level: str) -> str:
    return level if "/" in level else _WELL_KNOWN.get(level, f"placecheck.test/{level}")


def unmanaged_pod(name: str, node: str | None, resources: Mapping[str, str]) -> Obj:
    spec: Obj = {"containers": [container(resources)]}
    if node is not None:
        spec = {"nodeName": node, **spec, "tolerations": [{"operator": "Exists"}]}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name, "namespace": "default"}, "spec": spec}


def read_node_fields(data: Obj, form: type[Section] = NodeSection) -> tuple[Any, dict[str, str | None]]:
    """Its section, and its resources."""
    resources = {name: value for name, value in data.items() if is_resource(name)}
    fields = {name: value for name, value in data.items() if name not in resources}
    only(fields, [*form.field_names(), *DEFAULT_ALLOCATABLE, "nvidia.com/gpu"])
    return parse(form, fields), parse(dict[ResourceName, QuantityText | None], resources)


def _labels_from(given: Sequence[str]) -> dict[str, str]:
    labels: dict[str, str] = {}
    for name, equals, value in (each.partition("=") for each in given):
        if not equals or name in labels:
            raise FieldError((), f"expected label:NAME=VALUE, with each name once, and not label:{shown(name)}")
        labels[name] = value
    return labels


def cluster_from(text: str) -> Obj:
    """The section for `rack=4,host=8,cpu=96,label:pool=a,taint:gpu:NoSchedule`.

    The levels come first, down to `host`, and then a node's resources. Labels and taints may stand anywhere.
    """
    parts = [part.strip() for part in text.split(",")]
    labels, taints = ([part.removeprefix(mark) for part in parts if part.startswith(mark)] for mark in _MARKS)
    pairs = [part.partition("=")[::2] for part in parts if not part.startswith(_MARKS)]
    names = [name for name, _ in pairs]
    hosts = next((at + 1 for at, name in enumerate(names) if label_for(name) == HOSTNAME), 0)
    if not hosts or len(set(names)) < len(names) or not all(re.fullmatch("[0-9]{1,9}", n) for _, n in pairs[:hosts]):
        raise FieldError((), "expected levels and then resources, each once, as in block=2,rack=4,host=8,cpu=96")
    for name, value in pairs[hosts:]:
        if not value[:1].isdigit() and not value.startswith((".", "+", "-")):
            raise FieldError(
                (),
                f"{shown(name)}: {value!r} is not a quantity; {_HOW_TO_MARK}",
            )
    node = dict(pairs[hosts:]) | stated({"labels": _labels_from(labels), "taints": taints})
    return {"levels": {name: int(size) for name, size in pairs[:hosts]}, "node": node}


class Cluster:
    """Makes the manifests of a scenario's nodes. Without a `cluster` section it has no levels and makes none."""

    def __init__(self, data: Any, *, taint_unready: bool = False) -> None:
        self._taint_unready, self._required_labels = taint_unready, RequiredLabels()
        self._section: ClusterSection = parse(ClusterSection, {"levels": []} if data is None else data)
        with at("levels"):
            generated = isinstance(self._section.levels, dict)
            form = dict[str, Annotated[int, Field(ge=1)]] if generated else list[str]
            levels: Any = parse(form, self._section.levels)
            self._sizes: dict[str, int] | None = levels if generated else None
            self.levels = {name: label_for(name) for name in levels}
            if data is not None:
                self._check_levels(list(levels))
        with at("node"):
            read_node_fields(self._section.node)

    def _check_levels(self, names: list[str]) -> None:
        labels = [label_for(name) for name in names]
        if labels[-1:] != [HOSTNAME] or len(set(labels)) < len(labels):
            raise FieldError((), "name each level once, from the top, and end with `host`")
        for name, label in self.levels.items():
            if not is_label_name(label):
                raise FieldError((name,), f"{name!r} is not a valid label name")
        if self._sizes and math.prod(self._sizes.values()) > MAX_NODES:
            raise FieldError((), f"more than the limit of {MAX_NODES:,} nodes")

    def suit(self, manifests: Sequence[Obj], schemas: Mapping[str, Schema]) -> None:
        """Serve manifests that have no nodes of their own. A level then goes by the label that their topology has."""
        if not self.levels or not manifests or any(obj["kind"] == "Node" for obj in manifests):
            return
        given = self._paths(self._sizes) if self._sizes else (text.split("/") for text in self._section.nodes)
        paths = [tuple(path) for path in given if len(path) == len(self.levels)]
        sections = (self._section.node, *self._section.nodes.values())
        given_labels = {name for each in sections if isinstance(labels := dig(each, "labels"), dict) for name in labels}
        required_labels = required_labels_for(manifests, schemas, self.levels, paths, given_labels)
        # Whatever names a level by placecheck's own label goes on working.
        own = {label: position for position, label in enumerate(self.levels.values())}
        self._required_labels = replace(required_labels, levels={**required_labels.levels, **own})
        for label, position in required_labels.levels.items():
            name = list(self.levels)[position]
            if self.levels[name].startswith(OWN):
                self.levels[name] = label

    def manifests(self) -> list[Obj]:
        with at("nodes"):
            if self._sizes is None:
                return self.explicit(self._section.nodes)
            paths = list(self._paths(self._sizes))
            overrides: dict[str, list[Obj]] = {}
            for pattern, override in self._section.nodes.items():
                with at(pattern):
                    read_node_fields(override or {})
                    matching = [path[-1] for path in paths if fnmatchcase(path[-1], pattern)]
                    if not matching:
                        raise FieldError((), unknown("node", pattern, (path[-1] for path in paths)))
                for name in matching:
                    overrides.setdefault(name, []).append(override or {})
            plain = self._resolved([])
            objects = []
            for path in paths:
                node, allocatable = self._resolved(overrides[path[-1]]) if path[-1] in overrides else plain
                objects += self._node(path, node, allocatable)
            return objects

    def explicit(self, nodes: Mapping[str, Obj | None]) -> list[Obj]:
        """Nodes given by path, such as `rack1/node-a`."""
        objects, names = [], set()
        # Most nodes are written alike. By `repr`, since 1, 1.0 and true are equal and are not read alike.
        resolved: dict[str, tuple[NodeSection, dict[str, str]]] = {}
        for text, override in nodes.items():
            with at(text):
                path = text.split("/")
                if len(path) != len(self.levels):
                    wanted = "/".join(f"<{name}>" for name in self.levels) or "a `cluster` section with levels"
                    raise FieldError((), f"a node's path needs one value for each level: {wanted}")
                for value in path:
                    parse(LabelValue, value)
                if parse(Name, path[-1]) in names:
                    raise TakenError((), f"there is already a node named {path[-1]!r}")
                names.add(path[-1])
                if (written := repr(override)) not in resolved:
                    read_node_fields(override or {})
                    resolved[written] = self._resolved([override or {}])
                objects += self._node(path, *resolved[written])
        return objects

    def _paths(self, sizes: Mapping[str, int]) -> Iterator[list[str]]:
        """`b1`, `b1-r2`, `b1-r2-h03`: numbers are padded, so that names sort in the order in which they count."""
        parts = [
            [f"{name.rpartition('/')[2][0].lower()}{number:0{len(str(size))}}" for number in range(1, size + 1)]
            for name, size in sizes.items()
        ]
        names = node_names(self._section.names) if self._section.names else None
        for own in product(*parts):
            path = ["-".join(own[: depth + 1]) for depth in range(len(own))]
            yield [*path[:-1], next(names)] if names else path

    def _resolved(self, overrides: Sequence[Obj]) -> tuple[NodeSection, dict[str, str]]:
        data: Obj = dict(DEFAULT_ALLOCATABLE)
        for override in (self._section.node, *overrides):
            data = data | override | {"labels": data.get("labels", {}) | override.get("labels", {})}
        node, allocatable = read_node_fields(data)
        return node, {name: value for name, value in allocatable.items() if value is not None}

    def _node(self, path: Sequence[str], node: NodeSection, allocatable: Mapping[str, str]) -> list[Obj]:
        name = path[-1]
        domains = dict(zip(self.levels.values(), path, strict=True))
        labels = NODE_LABELS | domains | self._required_labels.labels(path) | {HOSTNAME: node.hostname or name}
        own = {self.levels.get(label, label): value for label, value in node.labels.items()}
        taints = list(node.taints)
        if self._taint_unready and not node.ready:
            taints.append(NOT_READY)
        metadata = {"name": name, "labels": merged(labels, own)}
        spec = merged({}, {"taints": taints or None, "unschedulable": node.cordoned or None})
        ready = {"type": "Ready", "status": str(node.ready)}
        status = {"capacity": allocatable, "allocatable": allocatable, "conditions": [ready]}
        manifest = {"apiVersion": "v1", "kind": "Node", "metadata": metadata, "spec": spec, "status": status}
        return [manifest] if node.used is None else [manifest, unmanaged_pod(f"used-{name}", name, node.used)]
