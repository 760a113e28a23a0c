"""The `kueue` section of a scenario, and Kueue's way of saying what a job wants."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from placecheck.errors import FieldError, unknown
from placecheck.jobs import KINDS
from placecheck.kube import shapes
from placecheck.kube.objects import Key, Obj, dig, key_of, merged
from placecheck.model.fields import (
    Labels,
    Name,
    Quantities,
    ResourceName,
    Section,
    Taints,
    Tolerations,
    at,
    listed,
    only,
    parse,
)
from placecheck.model.observation import Locality, Mode
from placecheck.model.protocols import Queueing, Site
from placecheck.model.steps import Step
from placecheck.systems.kueue import names
from placecheck.systems.kueue.schemas import SCHEMAS, topology_levels
from placecheck.systems.kueue.settings import CONFIG_FIELDS, settings_of

DEFAULT_FLAVOR = "tas"
# Not "default": Kueue would send every pod of the namespace to a queue of that name.
DEFAULT_QUEUE = "main"
# More than any scenario asks for, and small enough that a cohort's sum stays within 64 bits.
_AMPLE = {"cpu": "1G", "other": "1P"}

Names = Annotated[list[Name], BeforeValidator(listed)]


class FlavorSection(Section):
    nodes: Labels = Field(default_factory=dict)
    # Levels, or false for a flavor that knows no topology.
    topology: Any = None
    taints: Taints = Field(default_factory=list)
    tolerations: Tolerations = Field(default_factory=list)


class GroupSection(Section):
    flavors: Names | None = None
    resources: list[ResourceName] | None = None


class QuotaSection(GroupSection):
    # Each is by resource, or by flavor and then by resource.
    quota: Obj = Field(default_factory=dict)
    borrow: Obj = Field(default_factory=dict)
    lend: Obj = Field(default_factory=dict)


class CohortSection(QuotaSection):
    parent: Name | None = None


class QueueSection(QuotaSection):
    groups: list[GroupSection] | None = None
    cohort: Name | None = None
    strict: bool = False
    preempt: Literal["LowerPriority", "LowerOrNewerEqualPriority"] | None = None
    reclaim: Literal["LowerPriority", "Any"] | None = None
    stop: Literal["Hold", "HoldAndDrain"] | None = None
    checks: Names = Field(default_factory=list)
    # Merged into the ClusterQueue's spec as it stands.
    spec: Obj = Field(default_factory=dict)


class KueueSection(Section):
    gates: dict[str, bool] = Field(default_factory=dict)
    config: Obj = Field(default_factory=dict)
    topology: list[str] | None = None
    flavors: dict[Name, FlavorSection] | None = None
    queues: dict[Name, Obj] | None = None
    cohorts: dict[Name, CohortSection] = Field(default_factory=dict)
    checks: dict[Name, Literal["provisioning", "plain"]] = Field(default_factory=dict)


def _object(kind: str, name: str, **body: Any) -> Obj:
    return merged({"apiVersion": names.API_VERSION, "kind": kind, "metadata": {"name": name}}, body)


class KueueDialect:
    def __init__(self, data: Any, site: Site) -> None:
        self._site = site
        self._section: KueueSection = parse(KueueSection, {} if data is None else data)
        with at("config"):
            only(self._section.config, CONFIG_FIELDS)
            self.settings = settings_of(dict(self._section.config), self._section.gates)
        # Defaults stand in only for what the scenario gives neither here nor as a manifest.
        self._flavors = self._section.flavors or (
            {} if self._raw("ResourceFlavor") else {DEFAULT_FLAVOR: FlavorSection()}
        )
        self._queues = dict(self._section.queues or ({} if self._raw("ClusterQueue") else {DEFAULT_QUEUE: {}}))

    def _raw(self, kind: str) -> list[str]:
        return [key_of(obj).name for obj in self._site.manifests if obj["kind"] == kind]

    def setup(self) -> list[Obj]:
        objects = []
        for name, flavor in self._flavors.items():
            objects += self._flavor(name, flavor)
        for name, kind in self._section.checks.items():
            controller = names.PROVISIONING if kind == "provisioning" else "placecheck.test/check"
            active = {"type": "Active", "status": "True", "reason": "Active", "message": ""}
            status = {"conditions": [active | {"lastTransitionTime": "2000-01-01T00:00:00Z"}]}
            objects.append(_object("AdmissionCheck", name, spec={"controllerName": controller}, status=status))
        for name, cohort in self._section.cohorts.items():
            with at("cohorts", name):
                groups = (
                    self._groups(cohort, [cohort], spare="0") if cohort.quota or cohort.borrow or cohort.lend else None
                )
            objects.append(_object("Cohort", name, spec={"parentName": cohort.parent, "resourceGroups": groups}))
        for name, data in self._queues.items():
            with at("queues", name):
                objects.append(self._cluster_queue(name, data))
            for namespace in sorted(self._site.namespaces):
                objects.append(
                    _object("LocalQueue", name, metadata={"namespace": namespace}, spec={"clusterQueue": name})
                )
        return objects

    def idle(self, steps: Sequence[Step]) -> Collection[Key]:
        return ()

    def _labels(self, levels: Any) -> list[str]:
        labels = []
        for index, level in enumerate(parse(list[str], levels)):
            with at(index):
                labels.append(self._site.label_of(level))
        shapes.check([{"nodeLabel": label} for label in labels], topology_levels)
        return labels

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
            labels = self._labels(flavor.topology if own else self._section.topology or list(self._site.levels))
        topology = _object(
            "Topology", name if own else "cluster", spec={"levels": [{"nodeLabel": each} for each in labels]}
        )
        return [topology, _object("ResourceFlavor", name, spec=spec | {"topologyName": key_of(topology).name})]

    def _by_flavor(self, given: Obj) -> dict[str, Mapping[str, str]]:
        known = [*self._flavors, *self._raw("ResourceFlavor")]
        if not any(isinstance(value, dict) for value in given.values()):
            return dict.fromkeys(known, parse(Quantities, given))
        only(given, known, "flavor")
        return dict(parse(dict[str, Quantities], given))

    def _groups(self, owner: QuotaSection, groups: Sequence[GroupSection], spare: str | None = None) -> list[Obj]:
        """`spare` is the quota of a resource that is not mentioned. By default it is ample."""
        tables = {}
        for field, own in (("nominalQuota", "quota"), ("borrowingLimit", "borrow"), ("lendingLimit", "lend")):
            with at(own):
                tables[field] = self._by_flavor(getattr(owner, own))
        mentioned = {resource for table in tables.values() for own in table.values() for resource in own}
        known = [*self._flavors, *self._raw("ResourceFlavor")]

        def quota(flavor: str, resource: str) -> Obj:
            stated = {field: dig(table, flavor, resource) for field, table in tables.items()}
            return merged(
                {"name": resource, "nominalQuota": spare or _AMPLE.get(resource, _AMPLE["other"])},
                {k: v for k, v in stated.items() if v},
            )

        rendered = []
        for group in groups:
            for name in group.flavors or ():
                if name not in known:
                    raise FieldError(("flavors",), unknown("flavor", name, known))
            resources = group.resources or sorted({*self._site.resources, *mentioned})
            flavors = [
                {"name": name, "resources": [quota(name, each) for each in resources]}
                for name in group.flavors or known
            ]
            rendered.append({"coveredResources": resources, "flavors": flavors})
        return rendered

    def _cluster_queue(self, name: str, data: Obj) -> Obj:
        queue: QueueSection = parse(QueueSection, data)
        for check in queue.checks:
            if check not in (known := [*self._section.checks, *self._raw("AdmissionCheck")]):
                raise FieldError(("checks",), unknown("check", check, known))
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
            "admissionChecksStrategy": {"admissionChecks": [{"name": each} for each in queue.checks]}
            if queue.checks
            else None,
        }
        obj = merged(_object("ClusterQueue", name, spec=spec), {"spec": queue.spec})
        shapes.check(obj, SCHEMAS["ClusterQueue"].shape, spelling=True)
        return obj

    def edit_queues(self, edits: Any) -> list[Obj]:
        objects = []
        for name, edit in parse(dict[str, Obj], edits).items():
            with at(name):
                if name not in self._queues:
                    raise FieldError((), unknown("queue", name, self._queues))
                self._queues[name] = merged(self._queues[name], edit)
                objects.append(self._cluster_queue(name, self._queues[name]))
        return objects

    def annotations(self, locality: Locality, hint: Obj | None) -> dict[str, str]:
        if hint is not None:
            raise FieldError(("hint",), "Kueue takes no hints; this is for `system: koordinator`")
        wanted = {
            Mode.REQUIRED: names.REQUIRED,
            Mode.PREFERRED: names.PREFERRED,
            Mode.UNCONSTRAINED: names.UNCONSTRAINED,
        }
        annotations = {wanted[locality.mode]: locality.level or "true"} if locality.mode else {}
        if len(locality.layers) == 1:
            annotations |= {names.SLICE_LEVEL: locality.layers[0].level, names.SLICE_SIZE: str(locality.layers[0].size)}
        elif locality.layers:
            annotations[names.LAYERS] = json.dumps(
                [{"topology": each.level, "size": each.size} for each in locality.layers]
            )
        return annotations | ({names.GROUP: locality.group} if locality.group else {})

    def _queue_named(self, name: str | None, known: Iterable[str]) -> str:
        choices = list(known)
        if name is None and choices:
            return choices[0]
        if name not in choices:
            raise FieldError(("queue",), unknown("queue", name or DEFAULT_QUEUE, choices))
        return str(name)

    def enqueue(self, objects: Sequence[Obj], queueing: Queueing) -> list[Obj]:
        if queueing.gang is not None:
            raise FieldError(("gang",), "to Kueue every job is one gang; this is for `system: koordinator`")
        queued = (self._queued(obj, queueing) if obj["kind"] in (*KINDS, "Pod") else (obj, []) for obj in objects)
        return [each for obj, needed in queued for each in (*needed, obj)]

    def _queued(self, job: Obj, queueing: Queueing) -> tuple[Obj, list[Obj]]:
        queue = self._queue_named(queueing.queue, [*self._queues, *self._raw("LocalQueue")])
        if job["kind"] == "Workload":
            return merged(job, {"spec": {"queueName": queue, "priority": queueing.priority}}), []
        labels, classes = {names.QUEUE_NAME: queue}, []
        if queueing.priority is not None:
            labels[names.PRIORITY_CLASS] = f"priority-{queueing.priority}".replace("--", "-minus-")
            classes.append(_object("WorkloadPriorityClass", labels[names.PRIORITY_CLASS], value=queueing.priority))
        annotations = {names.ELASTIC: "true"} if queueing.elastic else {}
        if queueing.min_pods is not None:
            annotations[names.MIN_PARALLELISM] = str(queueing.min_pods)
        return merged(
            job, {"metadata": {"labels": labels} | ({"annotations": annotations} if annotations else {})}
        ), classes
