"""The `koordinator` section of a scenario, and Koordinator's way of saying what a job wants."""

import copy
import json
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import Annotated, Any, Literal

from pydantic import Field

from placecheck.errors import FieldError
from placecheck.jobs import KINDS, podgroup
from placecheck.jobs.base import Role
from placecheck.jobs.workload import INDEX
from placecheck.kube.nodes import HOSTNAME, level_name
from placecheck.kube.objects import Key, Obj, Objects, annotations_of, dig, key_of, labels_of, merged
from placecheck.model.fields import Count, Name, OneOrMore, Section, Texts, at, parse
from placecheck.model.observation import Locality, Mode
from placecheck.model.protocols import Dialect, Queueing, Site
from placecheck.model.steps import Remove, Settings, Step, actions_in
from placecheck.systems.koordinator import names
from placecheck.systems.koordinator.inputs import marked, uses_the_tree
from placecheck.systems.koordinator.network import NETWORK_KEY, read_network
from placecheck.systems.koordinator.schemas import API_VERSION, FOREIGN_KINDS, NETWORK, POD_GROUP_VERSION
from placecheck.systems.koordinator.settings import Switches

# These two mark a template only until `enqueue` has given it its gang.
_GROUP = "placecheck.test/group"
_TEMPLATE = "placecheck.test/template"


class KoordinatorSection(Switches):
    gates: dict[str, bool] = Field(default_factory=dict)
    topology: Annotated[list[str], Field(min_length=1)] | None = None


class HintSection(Section):
    preferred_node_names: Texts | None = None
    node_names: Texts | None = None


class GangSection(Section):
    name: Name | None = None
    min_available: Count | None = None
    # The other gangs of its group.
    partners: OneOrMore[Name] = Field(default_factory=list, alias="with")
    pod_group: bool = False
    mode: Literal["Strict", "NonStrict"] | None = None
    match_policy: names.MatchPolicy | None = None
    waiting_time: Annotated[int, Field(ge=1, lt=2**31)] | None = None


def _mark(template: Obj, part: str, marks: Obj) -> None:
    template["metadata"] = merged(template.get("metadata", {}), {part: marks})


def _without_kueues_words(pod: Obj, job: str) -> None:
    """The shorthand for a pod group speaks Kueue's language."""
    index, role = labels_of(pod).get(podgroup.GROUP_INDEX), annotations_of(pod).get(podgroup.ROLE_HASH)
    _mark(pod, "labels", {podgroup.GROUP_NAME: None, podgroup.GROUP_INDEX: None, INDEX: index})
    gone = {podgroup.GROUP_SIZE: None, podgroup.ROLE_HASH: None}
    rank = annotations_of(pod).get(names.TOPOLOGY_INDEX, index)
    _mark(pod, "annotations", gone | {podgroup.JOB: job, podgroup.ROLE: role, names.TOPOLOGY_INDEX: rank})


def _gangs(job: str, roles: Sequence[Role]) -> dict[str, list[Role]]:
    """Koordinator places a gang, and a group of gangs, as one. So a role with a locality of its own is a gang apart."""
    parts: dict[str, list[Role]] = {}
    for role in roles:
        marks = annotations_of(role.template)
        parts.setdefault(marks.get(_GROUP) or (role.name if names.TOPOLOGY_SPEC in marks else ""), []).append(role)
    return {f"{job}-{part}" if part and len(parts) > 1 else job: own for part, own in parts.items()}


class KoordinatorDialect(Dialect):
    def __init__(self, data: Any, site: Site) -> None:
        self._site = site
        self._section: KoordinatorSection = parse(KoordinatorSection, {} if data is None else data)
        switches = self._section.model_dump(by_alias=True, exclude_unset=True, exclude={"gates", "topology"})
        self.settings = Settings(self._section.gates, switches)
        self._own = [] if any(obj["kind"] == NETWORK for obj in site.manifests) else self._network()
        network = read_network(Objects([*self._own, *site.manifests]))
        self._layers = dict(zip(network.levels, network.layers, strict=True)) if network else {}

    def _network(self) -> list[Obj]:
        labels = list(self._site.levels)
        if self._section.topology:
            with at("topology"):
                labels = [self._site.label_of(level) for level in self._section.topology]
                if labels[-1] != HOSTNAME or len(set(labels)) < len(labels):
                    raise FieldError((), "name each level once, from the top, and end with `host`")
        layers = [{"topologyLayer": self._new_layer(label, labels), "labelKey": [label]} for label in labels[:-1]]
        layers.append({"topologyLayer": names.NODE_LAYER})
        for above, below in pairwise(layers):
            below["parentTopologyLayer"] = above["topologyLayer"]
        body = {"metadata": {"name": NETWORK_KEY.name}, "spec": {"networkTopologySpec": layers}}
        return [{"apiVersion": API_VERSION, "kind": NETWORK, **body}]

    @staticmethod
    def _new_layer(label: str, labels: Sequence[str]) -> str:
        return level_name(label) if [level_name(each) for each in labels].count(level_name(label)) == 1 else label

    def setup(self) -> list[Obj]:
        return self._own

    def idle(self, steps: Sequence[Step]) -> Collection[Key]:
        """A cluster has room for one network topology, and may have its own."""
        wanted = [each.wanted for step in steps for each in step.expectations]
        named = (each if isinstance(each, dict) else [str(each)] for each in wanted)
        levels = {level for each in named for level in each}
        removed = (each.keys for each in actions_in(steps) if isinstance(each, Remove))
        used = (
            uses_the_tree(steps)
            or levels & (self._layers.keys() - {HOSTNAME})
            or any(NETWORK_KEY in keys for keys in removed)
        )
        return [] if used else [key_of(obj) for obj in self._own]

    def annotations(self, locality: Locality, hint: Obj | None) -> dict[str, str]:
        marks = {_GROUP: locality.group} if locality.group else {}
        if hint is not None:
            with at("hint"):
                marks[names.HINT] = json.dumps(parse(HintSection, hint).model_dump(by_alias=True, exclude_none=True))
        rules: dict[str, Obj] = {}
        if locality.level:
            rules[locality.level] = {"strategy": "MustGather" if locality.mode is Mode.REQUIRED else "PreferGather"}
        for layer in locality.layers:
            rules.setdefault(layer.level, {"strategy": "PreferGather"})["podCountMultiple"] = layer.size
        if locality.mode or rules:
            strategy = [{"layer": self._layers.get(level, level), **rule} for level, rule in rules.items()]
            marks[names.TOPOLOGY_SPEC] = json.dumps({"gatherStrategy": strategy})
        return marks

    def enqueue(self, objects: Sequence[Obj], queueing: Queueing) -> list[Obj]:
        objects = copy.deepcopy(list(objects))
        last = objects[-1]
        if queueing.queue or queueing.elastic:
            field = "queue" if queueing.queue else "elastic"
            raise FieldError((field,), "Koordinator has no such thing; this is for `system: kueue`")
        if last["kind"] in FOREIGN_KINDS:
            raise FieldError((), f"a {last['kind']} is not supported on Koordinator; this is for `system: kueue`")
        job = podgroup.job_key(last) if last["kind"] == "Pod" else key_of(last)
        templates = [each for obj in objects for each in marked(obj) if dig(each, "spec", "containers")]
        needed: list[Obj] = []
        if queueing.priority is not None:
            name = f"priority-{queueing.priority}".replace("--", "-minus-")
            body = {"metadata": {"name": name}, "value": queueing.priority}
            needed.append({"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", **body})
        for number, template in enumerate(templates):
            own = {"priorityClassName": needed[0]["metadata"]["name"]} if needed else {}
            template["spec"] = {"schedulerName": names.SCHEDULER, **own, **template["spec"]}
            _mark(template, "annotations", {_TEMPLATE: str(number)})
            if job.kind == "Pod":
                _without_kueues_words(template, job.name)
        if job.kind == "Pod":
            roles = [Role(podgroup.role_name(pod), 1, pod) for pod in templates]
        else:
            roles = KINDS[job.kind].roles(last, Objects(objects))
        with at("gang"):
            needed += self._enlist(job, roles, templates, queueing)
        for each in (each for obj in objects for each in marked(obj) if annotations_of(each)):
            _mark(each, "annotations", {_GROUP: None, _TEMPLATE: None})
        return [*needed, *objects]

    def _enlist(self, job: Key, roles: Sequence[Role], templates: Sequence[Obj], queueing: Queueing) -> list[Obj]:
        """Give the templates their gangs. Returns the PodGroups."""
        gathers = any(names.TOPOLOGY_SPEC in annotations_of(role.template) for role in roles)
        is_lone = job.kind == "Pod" and podgroup.ROLE not in annotations_of(templates[0])
        if queueing.gang is False and gathers:
            raise FieldError((), "only a gang can ask for a topology")
        if queueing.gang is False or (queueing.gang is None and is_lone and not gathers):
            return []
        section: GangSection = parse(GangSection, {} if queueing.gang in (None, True) else queueing.gang)
        gangs = _gangs(section.name or job.name, roles)
        if len(gangs) > 1 and (section.partners or section.min_available is not None):
            raise FieldError((), f"this job is several gangs: {', '.join(gangs)}; `group: true` makes it one")
        pod_groups = []
        for name, own in gangs.items():
            stated = (section.min_available, queueing.min_pods, sum(role.count for role in own))
            minimum = next(each for each in stated if each is not None)
            group = sorted({f"{job.namespace}/{each}" for each in (name, *section.partners)})
            # A launcher's spec lacks the workers' multiples, and whichever pod comes first speaks for the gang.
            specs = [annotations_of(role.template).get(names.TOPOLOGY_SPEC, "") for role in own]
            gang_annotations = {
                names.GROUP: json.dumps(group) if section.partners else None,
                names.MODE: section.mode,
                names.MATCH_POLICY: section.match_policy,
                names.TOPOLOGY_SPEC: max(specs, key=len) or None,
            }
            if section.pod_group:
                metadata = {"name": name, "namespace": job.namespace, "annotations": gang_annotations}
                spec = {"minMember": minimum, "scheduleTimeoutSeconds": section.waiting_time}
                body = {"metadata": metadata, "spec": spec}
                pod_groups.append(merged({"apiVersion": POD_GROUP_VERSION, "kind": "PodGroup"}, body))
            waiting = f"{section.waiting_time}s" if section.waiting_time else None
            gang_annotations |= {names.GANG_NAME: name, names.MINIMUM: str(minimum), names.WAITING_TIME: waiting}
            for template in (templates[int(annotations_of(role.template)[_TEMPLATE])] for role in own):
                if section.pod_group:
                    _mark(template, "labels", {names.POD_GROUP: name})
                    _mark(template, "annotations", {names.TOPOLOGY_SPEC: None})
                else:
                    written = merged(dict(annotations_of(template)), {names.TOPOLOGY_SPEC: None})
                    _mark(template, "annotations", gang_annotations | written)
        return pod_groups
