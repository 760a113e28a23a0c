"""The `kueue` section of a scenario, and Kueue's way of saying what a job wants."""

import json
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field

from placecheck.errors import FieldError
from placecheck.jobs import KINDS
from placecheck.kube import shapes
from placecheck.kube.devices import new_class
from placecheck.kube.objects import Obj, dig, key_of, merged
from placecheck.model.fields import (
    Labels,
    Name,
    OneOrMore,
    Quantities,
    QuantityText,
    ResourceName,
    Section,
    Taints,
    Tolerations,
    WrittenAs,
    at,
    chosen,
    only,
    parse,
)
from placecheck.model.language import section_of
from placecheck.model.observation import Locality, Mode
from placecheck.model.protocols import Dialect, Queueing, Site
from placecheck.systems.kueue import names
from placecheck.systems.kueue.catalog import BY_USAGE
from placecheck.systems.kueue.devices.mappings import mappings_in
from placecheck.systems.kueue.fields.queues import topology_levels
from placecheck.systems.kueue.schemas import SCHEMAS
from placecheck.systems.kueue.settings import CONFIG_FIELDS, settings_of

DEFAULT_FLAVOR = "tas"
# Not "default": Kueue would send every pod of the namespace to a queue of that name.
DEFAULT_QUEUE = "main"
# More than any scenario asks for, and small enough that a cohort's sum stays within 64 bits.
_AMPLE = {"cpu": "1G", "other": "1P"}
_MODES = {Mode.REQUIRED: names.REQUIRED, Mode.PREFERRED: names.PREFERRED, Mode.UNCONSTRAINED: names.UNCONSTRAINED}

# By resource, or by flavor and then by resource.
_Amounts = Annotated[Obj, WrittenAs(Quantities | dict[str, Quantities])]
_Config = Annotated[Obj, WrittenAs(lambda: section_of("Configuration", dict.fromkeys(CONFIG_FIELDS, Any)))]


class FlavorSection(Section):
    nodes: Labels = Field(default_factory=dict)
    topology: Annotated[Any, WrittenAs(list[str] | Literal[False] | None)] = None
    taints: Taints = Field(default_factory=list)
    tolerations: Tolerations = Field(default_factory=list)


class GroupSection(Section):
    flavors: OneOrMore[Name] | None = None
    resources: list[ResourceName] | None = None


class QuotaSection(GroupSection):
    quota: _Amounts = Field(default_factory=dict)
    borrow: _Amounts = Field(default_factory=dict)
    lend: _Amounts = Field(default_factory=dict)
    weight: QuantityText | None = None


class CohortSection(QuotaSection):
    parent: Name | None = None


class LocalQueueSection(Section):
    weight: QuantityText | None = None


class QueueSection(QuotaSection):
    groups: list[GroupSection] | None = None
    cohort: Name | None = None
    strict: bool = False
    preempt: Literal["LowerPriority", "LowerOrNewerEqualPriority"] | None = None
    reclaim: Literal["LowerPriority", "Any"] | None = None
    stop: Literal["Hold", "HoldAndDrain"] | None = None
    checks: OneOrMore[Name] = Field(default_factory=list)
    by_usage: bool = False
    local_queues: dict[Name, LocalQueueSection] = Field(default_factory=dict)
    # Merged into the ClusterQueue's spec as it stands.
    spec: Obj = Field(default_factory=dict)


class DeviceClassSection(Section):
    counts_as: ResourceName | None = None
    provides: ResourceName | None = None


class KueueSection(Section):
    gates: dict[str, bool] = Field(default_factory=dict)
    config: _Config = Field(default_factory=dict)
    topology: list[str] | None = None
    flavors: dict[Name, FlavorSection] | None = None
    queues: dict[Name, Annotated[Obj, WrittenAs(QueueSection)]] | None = None
    cohorts: dict[Name, CohortSection] = Field(default_factory=dict)
    checks: dict[Name, Literal["provisioning", "plain"]] = Field(default_factory=dict)
    device_classes: dict[Name, DeviceClassSection] = Field(default_factory=dict)

    def configuration(self) -> Obj:
        """Its `config`, with the mappings of its device classes."""
        classes: dict[str, list[str]] = {}
        for name, device_class in self.device_classes.items():
            if device_class.counts_as:
                classes.setdefault(device_class.counts_as, []).append(name)
        if not classes:
            return dict(self.config)
        if dig(self.config, "resources", "deviceClassMappings"):
            raise FieldError(("resources", "deviceClassMappings"), "cannot stand beside `countsAs`")
        mappings = [{"name": name, "deviceClassNames": own} for name, own in classes.items()]
        return merged(self.config, {"resources": {"deviceClassMappings": mappings}})


def _object(kind: str, name: str, **body: Any) -> Obj:
    return merged({"apiVersion": names.API_VERSION, "kind": kind, "metadata": {"name": name}}, body)


def _weighted(weight: str | None) -> Obj | None:
    return None if weight is None else {"weight": weight}


class KueueDialect(Dialect):
    def __init__(self, data: Any, site: Site) -> None:
        self._site = site
        self._section: KueueSection = parse(KueueSection, {} if data is None else data)
        with at("config"):
            only(self._section.config, CONFIG_FIELDS)
            self.settings = settings_of(self._section.configuration(), self._section.gates)
        # Defaults stand in only for what the scenario gives neither here nor as a manifest.
        raw_flavors = self._raw("ResourceFlavor")
        self._flavors = self._section.flavors or ({} if raw_flavors else {DEFAULT_FLAVOR: FlavorSection()})
        self._flavor_names = [*self._flavors, *raw_flavors]
        self._queues = dict(self._section.queues or ({} if self._raw("ClusterQueue") else {DEFAULT_QUEUE: {}}))

    def _raw(self, kind: str) -> list[str]:
        return [key_of(obj).name for obj in self._site.manifests if obj["kind"] == kind]

    def setup(self) -> list[Obj]:
        objects = [new_class(name, each.provides) for name, each in self._section.device_classes.items()]
        for name, flavor in self._flavors.items():
            objects += self._flavor(name, flavor)
        for name, kind in self._section.checks.items():
            controller = names.PROVISIONING if kind == "provisioning" else "placecheck.test/check"
            active = {"type": "Active", "status": "True", "reason": "Active", "message": ""}
            status = {"conditions": [active | {"lastTransitionTime": "2000-01-01T00:00:00Z"}]}
            objects.append(_object("AdmissionCheck", name, spec={"controllerName": controller}, status=status))
        for name, cohort in self._section.cohorts.items():
            has_quota = cohort.quota or cohort.borrow or cohort.lend
            with at("cohorts", name):
                groups = self._groups(cohort, [cohort], spare="0") if has_quota else None
            spec = {"parentName": cohort.parent, "resourceGroups": groups, "fairSharing": _weighted(cohort.weight)}
            objects.append(_object("Cohort", name, spec=spec))
        for name, data in self._queues.items():
            with at("queues", name):
                objects += [self._cluster_queue(name, data), *self._local_queues(name, data)]
        return objects

    def _levels(self, given: Any) -> list[Obj]:
        levels = []
        for index, level in enumerate(parse(list[str], given)):
            with at(index):
                levels.append({"nodeLabel": self._site.label_of(level)})
        shapes.check(levels, topology_levels)
        return levels

    def _flavor(self, name: str, flavor: FlavorSection) -> list[Obj]:
        spec = {
            "nodeLabels": flavor.nodes or dict(self._site.node_labels),
            "nodeTaints": flavor.taints or None,
            "tolerations": flavor.tolerations or None,
        }
        if flavor.topology is False:
            return [_object("ResourceFlavor", name, spec=spec)]
        own = flavor.topology is not None
        if not own and self._section.topology is None and self._raw("Topology"):
            return [_object("ResourceFlavor", name, spec=spec | {"topologyName": self._raw("Topology")[0]})]
        if not own and not self._section.topology and not self._site.levels:
            raise FieldError((), "there is no topology; add a `cluster` section, or give Kueue's objects as manifests")
        with at(*(("flavors", name) if own else ()), "topology"):
            levels = self._levels(flavor.topology if own else self._section.topology or list(self._site.levels))
        topology = _object("Topology", name if own else "cluster", spec={"levels": levels})
        return [topology, _object("ResourceFlavor", name, spec=spec | {"topologyName": key_of(topology).name})]

    def _by_flavor(self, given: Obj) -> dict[str, Mapping[str, str]]:
        if not any(isinstance(value, dict) for value in given.values()):
            return dict.fromkeys(self._flavor_names, parse(Quantities, given))
        only(given, self._flavor_names, "flavor")
        return dict(parse(dict[str, Quantities], given))

    def _groups(self, owner: QuotaSection, groups: Sequence[GroupSection], spare: str | None = None) -> list[Obj]:
        """`spare` is the quota of a resource that is not mentioned. By default it is ample."""
        tables = {}
        for field, own in (("nominalQuota", "quota"), ("borrowingLimit", "borrow"), ("lendingLimit", "lend")):
            with at(own):
                tables[field] = self._by_flavor(getattr(owner, own))
        mentioned = {resource for table in tables.values() for own in table.values() for resource in own}
        mentioned |= {mapping["name"] for mapping in mappings_in(self.settings)}

        def quota(flavor: str, resource: str) -> Obj:
            unstated = {"name": resource, "nominalQuota": spare or _AMPLE.get(resource, _AMPLE["other"])}
            return unstated | {field: value for field, own in tables.items() if (value := dig(own, flavor, resource))}

        rendered = []
        for group in groups:
            for name in group.flavors or ():
                chosen("flavor", name, self._flavor_names, "flavors")
            resources = group.resources or sorted({*self._site.resources, *mentioned})
            flavors = [
                {"name": name, "resources": [quota(name, each) for each in resources]}
                for name in group.flavors or self._flavor_names
            ]
            rendered.append({"coveredResources": resources, "flavors": flavors})
        return rendered

    def _cluster_queue(self, name: str, data: Obj) -> Obj:
        queue: QueueSection = parse(QueueSection, data)
        for check in queue.checks:
            chosen("check", check, [*self._section.checks, *self._raw("AdmissionCheck")], "checks")
        checks = [{"name": check} for check in queue.checks]
        spec = {
            "namespaceSelector": {},
            "resourceGroups": self._groups(queue, queue.groups or [queue]),
            "cohortName": queue.cohort,
            "queueingStrategy": "StrictFIFO" if queue.strict else "BestEffortFIFO",
            "preemption": {
                "withinClusterQueue": queue.preempt or "Never",
                "reclaimWithinCohort": queue.reclaim or "Never",
            },
            "stopPolicy": queue.stop,
            "admissionScope": {"admissionMode": BY_USAGE} if queue.by_usage else None,
            "fairSharing": _weighted(queue.weight),
            "admissionChecksStrategy": {"admissionChecks": checks} if checks else None,
        }
        obj = merged(_object("ClusterQueue", name, spec=spec), {"spec": queue.spec})
        shapes.check(obj, SCHEMAS["ClusterQueue"].shape, spelling=True)
        return obj

    def _local_queues(self, name: str, data: Obj) -> list[Obj]:
        """In every namespace, one that has the queue's name, and those that it lists."""
        listed: dict[str, LocalQueueSection] = parse(QueueSection, data).local_queues
        for other, its in self._queues.items():
            if other != name and (shared := listed.keys() & {other, *(its.get("localQueues") or ())}):
                raise FieldError(("localQueues", min(shared)), f"the queue {other} has a LocalQueue of this name")
        specs = {
            own: {"clusterQueue": name, "fairSharing": _weighted(section.weight)}
            for own, section in ({name: LocalQueueSection()} | listed).items()
        }
        return [
            _object("LocalQueue", own, metadata={"namespace": namespace}, spec=spec)
            for own, spec in specs.items()
            for namespace in sorted(self._site.namespaces)
        ]

    def edited_queue(self, name: str, edit: Obj) -> list[Obj]:
        """Its ClusterQueue, with these fields merged into those that it has so far, and its changed LocalQueues."""
        chosen("queue", name, self._queues, name)
        with at(name):
            before = self._local_queues(name, self._queues[name])
            self._queues[name] = merged(self._queues[name], edit)
            after = self._local_queues(name, self._queues[name])
            if gone := set(map(key_of, before)) - set(map(key_of, after)):
                raise FieldError(("localQueues",), f"use `remove: LocalQueue/{min(gone).name}` to delete it")
            return [self._cluster_queue(name, self._queues[name]), *(obj for obj in after if obj not in before)]

    def annotations(self, locality: Locality, hint: Obj | None) -> dict[str, str]:
        if hint is not None:
            raise FieldError(("hint",), "Kueue takes no hints; this is for `system: koordinator`")
        annotations = {_MODES[locality.mode]: locality.level or "true"} if locality.mode else {}
        if len(locality.layers) == 1:
            annotations |= {names.SLICE_LEVEL: locality.layers[0].level, names.SLICE_SIZE: str(locality.layers[0].size)}
        elif locality.layers:
            layers = [{"topology": each.level, "size": each.size} for each in locality.layers]
            annotations[names.LAYERS] = json.dumps(layers)
        return annotations | ({names.GROUP: locality.group} if locality.group else {})

    def enqueue(self, objects: Sequence[Obj], queueing: Queueing) -> list[Obj]:
        if queueing.gang is not None:
            raise FieldError(("gang",), "to Kueue every job is one gang; this is for `system: koordinator`")
        listed = (name for data in self._queues.values() for name in data.get("localQueues") or ())
        known = [*self._queues, *listed, *self._raw("LocalQueue")]
        queue = chosen("queue", queueing.queue or next(iter(known), DEFAULT_QUEUE), known, "queue")
        if objects[-1]["kind"] == "Workload":
            return [*objects[:-1], merged(objects[-1], {"spec": {"queueName": queue, "priority": queueing.priority}})]
        labels, classes = {names.QUEUE_NAME: queue}, []
        if queueing.priority is not None:
            labels[names.PRIORITY_CLASS] = name = f"priority-{queueing.priority}".replace("--", "-minus-")
            classes.append(_object("WorkloadPriorityClass", name, value=queueing.priority))
        annotations = {names.ELASTIC: "true"} if queueing.elastic else {}
        if queueing.min_pods is not None:
            annotations[names.MIN_PARALLELISM] = str(queueing.min_pods)
        marks = {"metadata": {"labels": labels} | ({"annotations": annotations} if annotations else {})}
        jobs = [merged(obj, marks) for obj in objects if obj["kind"] in (*KINDS, "Pod")]
        return [*(obj for obj in objects if obj["kind"] not in (*KINDS, "Pod")), *classes, *jobs]
