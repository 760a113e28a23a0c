"""koord-scheduler in a cluster: its Deployment and ConfigMap, and keeping one run's objects apart."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path

from placecheck.kube import go_flags
from placecheck.kube.deployments import command_line, image_of, without_flag
from placecheck.kube.objects import Obj, Objects, labels_of
from placecheck.model.clusters import Isolation
from placecheck.model.packaging import Identity, Packaging, layered
from placecheck.model.steps import Settings
from placecheck.systems.koordinator import launch, names
from placecheck.systems.koordinator import settings as known
from placecheck.systems.koordinator.network import read_network
from placecheck.systems.koordinator.schemas import NETWORK
from placecheck.targets.live.crds import CRD, crds_in

_RIGHTS = ("ServiceAccount", "Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding")
# kube-scheduler's own.
_MAX_BACKOFF = 10


def _of_flags(container: Obj) -> Settings:
    """The gates of several --feature-gates add up."""
    words = command_line(container)
    gates = go_flags.gates(go_flags.values(words, "feature-gates"))
    return Settings(gates, {"topologyManager": bool(go_flags.switch(words, known.TREE))})


def _of_document(document: Obj) -> Settings:
    """What a KubeSchedulerConfiguration says as it stands, with no switch turned on for it."""
    config = known.config_from(document)
    switches = {
        "hints": known.enables(config["profile"], "preFilter", known.HINTS),
        known.PLANNING: known.plugin_args(config["profile"], "Coscheduling").get(known.PLANNING, False),
    }
    return Settings(config=config | switches)


class KoordinatorPackaging(Packaging):
    title = "koord-scheduler"
    labels: Mapping[str, str] = {"koord-app": title}
    container = "scheduler"
    kind = known.CONFIG_KIND

    def is_config_file(self, name: str, text: str) -> bool:
        return self.kind in text

    def given(self, document: Obj) -> Settings:
        return Settings(config=known.config_from(document))

    def stated(self, document: Obj) -> Settings | None:
        """That of a scheduler which knows no gangs is another's."""
        is_own = document.get("kind") == self.kind and "Coscheduling" in str(document)
        return _of_document(document) if is_own else None

    def flagged(self, deployment: Obj, container: Obj) -> Settings | None:
        is_own = self.title in (labels_of(deployment).get("koord-app"), image_of(container)[0])
        return _of_flags(container) if is_own else None

    def identity(self, container: Obj, configuration: Obj, log: str) -> Identity:
        backoff = {"podMaxBackoffSeconds": configuration.get("podMaxBackoffSeconds", _MAX_BACKOFF)}
        defaults = Settings(config=known.Switches().model_dump(by_alias=True) | backoff)
        settings = layered(defaults, _of_document(configuration), _of_flags(container))
        return Identity(launch.LocalKoordinator.reported(log)[0], settings, settings.gates)

    def rewritten(self, container: Obj, configuration: Obj, settings: Settings) -> tuple[Obj, Obj]:
        bare = without_flag(without_flag(container, "feature-gates"), known.TREE, is_switch=True)
        return bare | {"args": [*bare.get("args", ()), *launch.flags(settings)]}, launch.configuration(settings)

    def chosen(self, objects: Sequence[Obj], paths: Sequence[Path]) -> list[Obj]:
        """Only the scheduler. A checkout's kustomization leaves the CRD of the network topology out."""
        crds = [obj for obj in objects if obj["kind"] == CRD]
        crds += crds_in(path / launch.CHECKOUT_CRDS for path in paths if (path / launch.CHECKOUT_CRDS).is_dir())
        own = [
            obj
            for obj in objects
            if obj["kind"] in _RIGHTS
            or any(self.config_files(obj))
            or (obj["kind"] == "Deployment" and labels_of(obj).get("koord-app") == self.title)
        ]
        return [*launch.prerequisites(crds, paths), *own]


PACKAGING = KoordinatorPackaging()


_LIST_OF_TEXTS = re.compile(r"\[[^\[\]]*\]")
_TEXT = re.compile(r'"([^"\\]+)"')


class KoordinatorIsolation(Isolation):
    # The scheduler has one queue, one tree, and tries one gang at a time.
    side_by_side = False
    webhooks = r".*\.(koordinator\.sh|kb\.io|kubeflow\.org)"
    singletons: Collection[str] = (NETWORK,)

    def domain_labels(self, objects: Sequence[Obj]) -> Collection[str]:
        network = read_network(Objects(objects))
        return [label for own in network.labels for label in own] if network else ()

    def annotation(self, name: str, text: str, named: Callable[[str], str]) -> str:
        """The text is not parsed, so that one which is malformed stays so."""
        if name == names.RELATED:
            return named(text)
        if name not in (names.HINT, names.OLD_HINT, names.GROUP):
            return text
        return _LIST_OF_TEXTS.sub(lambda listed: _TEXT.sub(lambda each: f'"{named(each[1])}"', listed[0]), text)
