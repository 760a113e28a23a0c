"""What a scenario has named so far, so that a later mention of it can be checked."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from placecheck.errors import FieldError, unknown
from placecheck.kube.manifests import Manifests
from placecheck.kube.nodes import HOSTNAME, level_name
from placecheck.kube.objects import Key, Obj, Objects, dig, key_of, labels_of
from placecheck.kube.selectors import is_label_name
from placecheck.model.fields import Text, at, listed, parse
from placecheck.model.protocols import Dialect, System
from placecheck.model.steps import Submit
from placecheck.scenario.cluster import Cluster


class Scope:
    dialect: Dialect

    def __init__(self, system: System, cluster: Cluster, directory: Path) -> None:
        self.system = system
        self.cluster = cluster
        self.directory = directory
        self.levels = dict(cluster.levels)
        # Objects other than jobs, as the steps so far have left them.
        self.objects = Objects()
        self.jobs: dict[str, Submit] = {}
        self.gangs: dict[str, Sequence[str] | None] = {}
        # Every node that has existed; an expectation may name one that is gone.
        self.node_labels: dict[str, Mapping[str, str]] = {}
        self.included: list[Obj] = []
        # A generateName gives a new name at each step, as it would in a cluster.
        self._generated: Counter[tuple[str, str, str]] = Counter()
        self._hierarchies = {tuple(cluster.levels.values())}

    def manifests(self, given: Any) -> Manifests:
        """Raw objects, and files of them."""
        manifests = Manifests(self.system.schemas, _generated=self._generated)
        for index, item in enumerate(listed(given)):
            with at(*([index] if isinstance(given, list) else [])):
                if isinstance(item, str):
                    start = len(manifests.objects)
                    self.included += manifests.read([self.directory / item]).objects[start:]
                else:
                    manifests.add(item)
        return manifests

    def add(self, objects: Iterable[Obj]) -> None:
        for obj in objects:
            self.objects.put(obj)
            if obj["kind"] == "Node":
                self.node_labels[key_of(obj).name] = labels_of(obj)
            elif obj["kind"] == "Workload":
                self.submitted(Submit(key_of(obj), (obj,)))
            elif obj["kind"] == "Topology":
                labels = tuple(level["nodeLabel"] for level in dig(obj, "spec", "levels", default=()))
                self._hierarchies.add(labels)
                for label in labels:
                    self.levels.setdefault(level_name(label), label)

    def submitted(self, submit: Submit) -> None:
        self.jobs[submit.job.name] = submit
        self.gangs |= self.system.pod_sets(submit, self.objects)

    def label_of(self, level: Any) -> str:
        """A level's label. A name with a slash is taken as a label, whether or not any node has it."""
        name: str = parse(str, level)
        if name in self.levels or ("/" in name and is_label_name(name)):
            return str(self.levels.get(name, name))
        raise FieldError((), unknown("level", name, self.levels))

    def job(self, name: Any) -> Key:
        text: str = parse(Text, name)
        if text not in self.jobs:
            raise FieldError((), unknown("job", text, self.jobs))
        return self.jobs[text].job

    def existing(self, kind: str, name: Any) -> Obj:
        text: str = parse(Text, name)
        candidates = {key_of(obj).name: obj for obj in self.objects.of(kind)}
        if text not in candidates:
            raise FieldError((), unknown(kind.lower(), text, candidates))
        return candidates[text]

    def domain(self, label: str, given: Any) -> str:
        """A value of a level, or a path that ends in one. A node's name stands for its hostname label."""
        text: str = parse(Text, given)
        values = {labels[label] for labels in self.node_labels.values() if label in labels}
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
        if path not in paths:
            raise FieldError((), unknown("path", path, paths))
