"""A system that is deployed as one Deployment, with its configuration in a ConfigMap."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from placecheck.errors import FieldError, InputError, TargetError
from placecheck.kube.deployments import container_named, containers_of, image_of
from placecheck.kube.documents import Source, kubectl_scalar, read_source
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import Obj, dig, merged
from placecheck.model.steps import Settings


def layered(*layers: Settings) -> Settings:
    """Each wins over those before it, gate by gate and field by field."""
    gates: dict[str, bool] = {}
    config: Obj = {}
    for layer in layers:
        gates, config = gates | dict(layer.gates), merged(config, layer.config)
    return Settings(gates, config)


def stated_once(manifests: Manifests, what: str, read: Callable[[Obj], Settings | None]) -> Settings:
    """What `read` makes of the object that is `what`; for any other it returns None. Several must agree."""
    found: list[tuple[Obj, Settings]] = []
    for obj in manifests.others:
        try:
            settings = read(obj)
        except FieldError as error:
            raise manifests.blame(obj, error) from None
        except InputError as error:
            raise manifests.blame(obj, FieldError((), str(error))) from None
        if settings is None:
            continue
        if found and settings != found[0][1]:
            first = found[0][0]
            name = f"{first['kind']} {dig(first, 'metadata', 'name', default='')}".strip()
            raise manifests.blame(obj, FieldError((), f"this is {what}, and so is the earlier {name}; leave one out"))
        found.append((obj, settings))
        manifests.heed(obj)
    return found[0][1] if found else Settings()


@dataclass(frozen=True)
class Identity:
    """What a build says of itself."""

    # Empty if it does not say.
    version: str
    settings: Settings
    # Every gate that it reports, its defaults included.
    gates: Mapping[str, bool]
    # The kinds of job that it has been told to leave alone.
    ignored_kinds: frozenset[str] = frozenset()


def _first(sources: Iterable[Source], read: Callable[[Obj], Settings | None]) -> Settings | None:
    """What `read` makes of the first document that it knows. A mistake in that is reported with its line."""
    for source in sources:
        for index, document in enumerate(source.documents(kubectl_scalar)):
            with source.blamed(index):
                if isinstance(document, dict) and (settings := read(document)):
                    return settings
    return None


class Packaging(ABC):
    """Reads and changes those two objects, in a cluster or among a user's manifests."""

    # The program's name in messages, the labels of its Deployment, and the name of its container.
    title: str
    labels: Mapping[str, str]
    container: str
    # The kind of its configuration.
    kind: str
    # Where a checkout has the kustomization that assembles its manifests.
    kustomization = Path("config", "default")

    @abstractmethod
    def is_config_file(self, name: str, text: str) -> bool:
        """Whether a file in a ConfigMap may hold its configuration."""

    @abstractmethod
    def given(self, document: Obj) -> Settings:
        """What a configuration says that the user has given for a run."""

    @abstractmethod
    def stated(self, document: Obj) -> Settings | None:
        """What a document says as it is installed, if it is the system's configuration."""

    @abstractmethod
    def flagged(self, deployment: Obj, container: Obj) -> Settings | None:
        """What a container's flags say, if the Deployment is the system's."""

    @abstractmethod
    def identity(self, container: Obj, configuration: Obj, log: str) -> Identity:
        """Of a running build, given the start of its log."""

    @abstractmethod
    def rewritten(self, container: Obj, configuration: Obj, settings: Settings) -> tuple[Obj, Obj]:
        """The container and the configuration, with these settings in place of their own."""

    def chosen(self, objects: Sequence[Obj], paths: Sequence[Path]) -> list[Obj]:
        """What to install of the manifests that were read or assembled from `paths`."""
        return list(objects)

    @property
    def selector(self) -> str:
        return ",".join(f"{name}={value}" for name, value in self.labels.items())

    def config_files(self, obj: object, path: Path | None = None) -> Iterator[tuple[str, Source]]:
        """The files that may hold its configuration, by their keys, if the object is a ConfigMap."""
        files = dig(obj, "data") if dig(obj, "kind") in ("ConfigMap", None) else None
        if isinstance(files, dict):
            for key, text in files.items():
                if isinstance(text, str) and self.is_config_file(key, text):
                    yield key, Source(f"{path} ({key})" if path else key, text)

    def read_settings(self, path: Path | None, gates: Mapping[str, bool]) -> Settings:
        """Read a configuration, or the ConfigMap that holds one. The `gates` win over those in it."""
        if path is None:
            return Settings(dict(gates))
        file = read_source(path)
        inner = [source for each in file.documents(kubectl_scalar) for _, source in self.config_files(each, path)]
        found = _first([file, *inner], lambda each: self.given(each) if each.get("kind") == self.kind else None)
        if found is None:
            raise InputError(f"{path}: expected an object of kind {self.kind}, or {self.title}'s ConfigMap")
        return Settings({**found.gates, **gates}, found.config)

    def settings_among(self, manifests: Manifests, given: Settings) -> Settings:
        """A configuration that is `given` takes the place of the one among the manifests."""
        stated = Settings()
        if not given.config:
            stated = stated_once(manifests, f"{self.title}'s configuration", self._of_configuration)
        return layered(stated, stated_once(manifests, f"{self.title}'s Deployment", self._of_deployment), given)

    def _of_deployment(self, obj: Obj) -> Settings | None:
        return self.flagged(obj, container_named(obj, self.container)) if containers_of(obj) else None

    def _of_configuration(self, obj: Obj) -> Settings | None:
        """Of a bare configuration, or of the ConfigMap that holds one."""
        return self.stated(obj) or _first((source for _, source in self.config_files(obj)), self.stated)

    def _mounted(self, config_maps: Sequence[Obj]) -> tuple[Obj, str, Obj]:
        """The ConfigMap, the key of the configuration in it, and that configuration."""
        for config_map in config_maps:
            for key, source in self.config_files(config_map):
                return config_map, key, dig(source.documents(kubectl_scalar), 0, default={})
        raise TargetError(f"{self.title}'s Deployment mounts no ConfigMap with its configuration")

    def identify(self, deployment: Obj, config_maps: Sequence[Obj], log: str) -> Identity:
        """The log of a pod that has run for long has lost its first lines, and then the image's tag is the version."""
        container = container_named(deployment, self.container)
        try:
            found = self.identity(container, self._mounted(config_maps)[2], log)
        except FieldError as error:
            raise TargetError(f"cannot read {self.title}'s configuration: {error}") from None
        return replace(found, version=found.version or image_of(container)[1] or "unknown")

    def configured(self, deployment: Obj, config_maps: Sequence[Obj], settings: Settings) -> tuple[Obj, Obj]:
        """The Deployment and the ConfigMap with these settings. Other settings give another pod template."""
        config_map, key, old = self._mounted(config_maps)
        own = container_named(deployment, self.container)
        container, configuration = self.rewritten(own, old, settings)
        text = json.dumps(configuration, sort_keys=True)
        template = {
            "metadata": {"annotations": {"placecheck.test/settings": hashlib.sha256(text.encode()).hexdigest()[:16]}},
            "spec": {"containers": [container if each is own else each for each in containers_of(deployment)]},
        }
        return merged(deployment, {"spec": {"template": template}}), merged(config_map, {"data": {key: text}})
