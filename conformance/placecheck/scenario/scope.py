"""What a scenario has named so far, so that a later mention of it can be checked."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from placecheck.errors import FieldError, Location, TakenError, shown, unknown
from placecheck.jobs import KINDS
from placecheck.jobs.section import MAX_MEMBERS
from placecheck.kube.manifests import Manifests
from placecheck.kube.nodes import HOSTNAME, level_name
from placecheck.kube.objects import Key, Obj, Objects, key_of, labels_of
from placecheck.kube.references import is_stored, named_by
from placecheck.kube.selectors import is_label_name
from placecheck.model.faults import Fault
from placecheck.model.fields import at, chosen, listed, parse
from placecheck.model.mentions import ByMention
from placecheck.model.packaging import layered
from placecheck.model.protocols import Dialect, System
from placecheck.model.registry import Part, all_systems
from placecheck.model.steps import Action, Apply, Settings, Submit
from placecheck.scenario.cluster import Cluster


@dataclass(frozen=True)
class Mention:
    """One object's naming of another."""

    by: Key
    field: Location
    # If it is in a file: what the scenario calls that file or its folder, and the file and the line.
    file: str | None = None
    where: str | None = None


@dataclass(frozen=True)
class Snapshot:
    """The objects and jobs of a scope, at one step."""

    objects: Objects
    jobs: ByMention[Submit]
    gangs: ByMention[Sequence[str] | None]
    # It may remember edits of its own.
    dialect: Dialect


def _only_one(name: str, jobs: ByMention[Any]) -> Key:
    if len(keys := jobs.keys_of(name)) > 1:
        raise TakenError((), f"several jobs are named so; write {' or '.join(map(jobs.mention, keys))}")
    return jobs.keys_of(chosen("job", name, jobs))[0]


class Scope:
    dialect: Dialect

    def __init__(self, system: System, cluster: Cluster, directory: Path) -> None:
        self.system = system
        self.cluster = cluster
        self.directory = directory
        self.levels = dict(cluster.levels)
        # Objects other than jobs, as the steps so far have left them.
        self.objects = Objects()
        self.jobs = ByMention[Submit]()
        # With the names of their pod sets, where those are known.
        self.gangs = ByMention[Sequence[str] | None]()
        # Every node that has existed; an expectation may name one that is gone.
        self.node_labels: dict[str, Mapping[str, str]] = {}
        self._values: dict[str, set[str]] = {}
        self.included: list[Obj] = []
        # What the system's own ConfigMap and Deployment under `manifests` say.
        self.installed = Settings()
        # Every object that any step has had, and the first mention of each that has been named.
        self.keys: set[Key] = set()
        self.mentions: dict[Key, Mention] = {}
        # Those of the API that steps have begun and not lifted.
        self.faults: list[Fault] = []
        # A generateName gives a new name at each step, as it would in a cluster.
        self._generated: Counter[tuple[str, str, str]] = Counter()
        self._hierarchies = {tuple(cluster.levels.values())}

    @property
    def settings(self) -> Settings:
        """What the system's section says wins over what its objects under `manifests` do."""
        return self.dialect.settings if self.installed == Settings() else layered(self.installed, self.dialect.settings)

    def manifests(self, given: Any) -> Manifests:
        """Raw objects, and files of them."""
        manifests = Manifests(self.system.schemas, _generated=self._generated)
        for index, item in enumerate(listed(given)):
            place, start = (index,) if isinstance(given, list) else (), len(manifests.objects)
            if isinstance(item, str):
                with at(*place):
                    self._include(item, manifests)
            else:
                manifests.add(item, place)
            for obj in manifests.objects[start:]:
                self.keys.add(key_of(obj))
                self._note_mentions(obj, manifests, item if isinstance(item, str) else None)
        return manifests

    def _include(self, file: str, manifests: Manifests) -> None:
        objects, others = len(manifests.objects), len(manifests.others)
        manifests.read_input([self.directory / file])
        if (objects, others) == (len(manifests.objects), len(manifests.others)):
            raise FieldError((), f"{shown(file)} holds no object")
        self.included += manifests.objects[objects:]

    def _meet(self, obj: Obj) -> None:
        """Take note of an object that may have been generated. A raw one was noted as it was written."""
        if (key := key_of(obj)) not in self.keys:
            self.keys.add(key)
            self._note_mentions(obj)

    def _note_mentions(self, obj: Obj, manifests: Manifests | None = None, file: str | None = None) -> None:
        if is_stored(obj):
            return
        for field, key in named_by(obj, self.system.schemas):
            if key not in self.mentions and key not in self.keys:
                where = manifests.where(key_of(obj), field) if manifests else None
                self.mentions[key] = Mention(key_of(obj), field, file, where)

    def add(self, objects: Iterable[Obj]) -> None:
        for obj in objects:
            self.objects.put(obj)
            self._meet(obj)
            if obj["kind"] == "Node":
                self.node_labels[key_of(obj).name] = labels_of(obj)
                self._values.clear()
            elif obj["kind"] == "Workload":
                self.submitted(Submit(key_of(obj), (obj,)))
            elif labels := tuple(self.system.schemas[obj["kind"]].levels(obj)):
                self._hierarchies.add(labels)
                for label in labels:
                    self.levels.setdefault(level_name(label), label)

    def applied(self, objects: Iterable[Obj]) -> list[Action]:
        """Take note of objects that a step states, and give the action that writes those that have changed."""
        changed = [obj for obj in objects if self.objects.get(key_of(obj)) != obj]
        self.add(changed)
        return [Apply(tuple(changed))] if changed else []

    def submitted(self, submit: Submit) -> None:
        kind = KINDS.get(submit.job.kind)
        if kind and kind.pods_before_admission(submit.objects[0]) > MAX_MEMBERS:
            raise FieldError((), f"more than the limit of {MAX_MEMBERS:,} pods")
        self.jobs.put(submit.job, submit)
        for obj in submit.objects:
            self._meet(obj)
        for name, pod_sets in self.system.pod_sets(submit, self.objects).items():
            self.gangs.put(submit.job._replace(name=name), pod_sets)

    def deleted(self, job: Key) -> None:
        self.jobs.remove(job)
        for gang in list(self.gangs.by_key):
            is_its_own = job in (gang, gang._replace(name=gang.name.rpartition("-")[0]))
            if is_its_own and gang not in self.jobs.by_key:
                self.gangs.remove(gang)

    def snapshot(self) -> Snapshot:
        dialect = deepcopy(self.dialect, {id(self): self})
        return Snapshot(self.objects.copy(), self.jobs.copy(), self.gangs.copy(), dialect)

    def changed_since(self, earlier: Snapshot) -> list[Key]:
        """Of the objects that there were then."""
        return [key_of(obj) for obj in earlier.objects if self.objects.get(key_of(obj)) != obj]

    def take_back(self, earlier: Snapshot) -> None:
        """Undo the changes to jobs and objects. An object that has been added stays."""
        self.add([obj for obj in earlier.objects if self.objects.get(key_of(obj)) != obj])
        self.jobs, self.gangs, self.dialect = earlier.jobs, earlier.gangs, earlier.dialect

    def refuse_others(self, part: Part, names: Iterable[str]) -> None:
        """Refuse any of these words, which the scenario's system lacks, that belongs to another."""
        for name in names:
            if owners := [system.name for system in all_systems() if name in getattr(system, part)]:
                raise FieldError((name,), f"{self.system.name} has no such thing; this is for `system: {owners[0]}`")

    def label_of(self, level: Any) -> str:
        """A level's label. A name with a slash is taken as a label, whether or not any node has it."""
        name: str = parse(str, level)
        if name in self.levels or ("/" in name and is_label_name(name)):
            return str(self.levels.get(name, name))
        raise FieldError((), unknown("level", name, self.levels))

    def job(self, name: str) -> Key:
        return _only_one(name, self.jobs)

    def gang(self, name: str) -> Key:
        """A job, or one replica of it."""
        return _only_one(name, self.gangs)

    def existing(self, kind: str, name: str) -> Obj:
        candidates = {key_of(obj).name: obj for obj in self.objects.of(kind)}
        return candidates[chosen(kind.lower(), name, candidates)]

    def values_of(self, label: str) -> set[str]:
        """Those that nodes have for a label."""
        if label not in self._values:
            self._values[label] = {labels[label] for labels in self.node_labels.values() if label in labels}
        return self._values[label]

    def domain(self, label: str, text: str) -> str:
        """A value of a level, or a path that ends in one. A node's name stands for its hostname label."""
        values = self.values_of(label)
        if text.rpartition("/")[2] in values:
            self._check_path(label, text)
            return text
        if label == HOSTNAME and HOSTNAME in self.node_labels.get(text, {}):
            return self.node_labels[text][HOSTNAME]
        raise FieldError((), unknown(level_name(label), text, values))

    def _check_path(self, label: str, path: str) -> None:
        """No pod is ever on a path that leads nowhere, so `notIn` would always hold."""
        if "/" not in path:
            return
        length = path.count("/") + 1
        ends = {levels[: levels.index(label) + 1][-length:] for levels in self._hierarchies if label in levels}
        paths = {
            "/".join(labels[level] for level in levels)
            for levels in ends
            for labels in self.node_labels.values()
            if all(level in labels for level in levels)
        }
        chosen("path", path, paths)
