"""koord-scheduler as a Deployment and a ConfigMap, whether from Koordinator's kustomization or its Helm chart."""

import hashlib
import json
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from placecheck.errors import FieldError, TargetError
from placecheck.kube.documents import kubectl_scalar
from placecheck.kube.objects import Obj, dig, labels_of, merged
from placecheck.model.clusters import Identity
from placecheck.model.steps import Settings
from placecheck.systems.koordinator import settings as known
from placecheck.systems.koordinator.launch import CHECKOUT_CRDS, NAMESPACE, complete, read_crds
from placecheck.systems.koordinator.startup import configuration, flags, refused_gate, version_in

_RIGHTS = ("ServiceAccount", "Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding")
# kube-scheduler's own.
_MAX_BACKOFF = 10


def _config_map(config_maps: Sequence[Obj]) -> tuple[Obj, str, Obj]:
    """The ConfigMap, the key of the scheduler's configuration in it, and that configuration."""
    for each in config_maps:
        for key, source in known.configurations(each, dig(each, "metadata", "name", default="")):
            return each, key, dig(source.documents(kubectl_scalar), 0, default={})
    raise TargetError(f"koord-scheduler's Deployment mounts no ConfigMap with a {known.CONFIG_KIND}")


def _flags(words: Sequence[str]) -> Iterator[tuple[str, str, Sequence[str]]]:
    """Each flag's name, value and words. The scheduler takes no other arguments, so a bare word is a value."""
    starts = [index for index, word in enumerate(words) if index == 0 or word.startswith("-")]
    for start, end in pairwise([*starts, len(words)]):
        name, given, value = "=".join(words[start:end]).partition("=")
        yield name.lstrip("-").replace("_", "-"), value if given else "true", words[start:end]


def _without(words: Sequence[str], names: Collection[str]) -> list[str]:
    return [word for name, _, own in _flags(words) if name not in names for word in own]


def _is_true(text: str) -> bool:
    return text.strip().lower() in ("1", "t", "true")


class KoordinatorPackaging:
    selector = "koord-app=koord-scheduler"
    container = "scheduler"
    kustomization = Path("config", "default")

    def _container(self, deployment: Obj) -> Obj:
        containers = deployment["spec"]["template"]["spec"]["containers"]
        return next((each for each in containers if each["name"] == self.container), dict(containers[0]))

    def chosen(self, objects: Sequence[Obj], paths: Sequence[Path]) -> list[Obj]:
        """Only the scheduler. A checkout's kustomization leaves the CRD of the network topology out."""
        crds = [obj for obj in objects if obj["kind"] == "CustomResourceDefinition"]
        crds += read_crds([path for path in paths if (path / CHECKOUT_CRDS).is_dir()])
        own = [
            obj
            for obj in objects
            if obj["kind"] in _RIGHTS
            or (obj["kind"] == "ConfigMap" and any(known.configurations(obj, "")))
            or (obj["kind"] == "Deployment" and labels_of(obj).get("koord-app") == "koord-scheduler")
        ]
        return [NAMESPACE, *complete(crds, paths), *own]

    def identify(self, deployment: Obj, config_maps: Sequence[Obj], log: str) -> Identity:
        container, document = self._container(deployment), _config_map(config_maps)[2]
        given = [each[:2] for each in _flags([*container.get("command", ()), *container.get("args", ())])]
        try:
            config = known.config_from(document)
        except FieldError as error:
            raise TargetError(f"cannot read koord-scheduler's configuration: {error}") from None
        switches = {
            "hints": known.enables(config["profile"], "preFilter", known.HINTS),
            "topologyManager": _is_true(dict(given).get(known.TREE, "")),
            known.PLANNING: known.plugin_args(config["profile"], "Coscheduling").get(known.PLANNING, False),
            "podMaxBackoffSeconds": document.get("podMaxBackoffSeconds", _MAX_BACKOFF),
        }
        pairs = (pair.partition("=") for name, value in given if name == "feature-gates" for pair in value.split(","))
        gates = {name.strip(): _is_true(value) for name, _, value in pairs if value}
        tag = container["image"].partition("@")[0].rpartition("/")[2].partition(":")[2]
        settings = Settings(gates, known.Switches().model_dump(by_alias=True) | config | switches)
        return Identity(version_in(log) or tag or "unknown", settings, gates, frozenset())

    def configured(self, deployment: Obj, config_maps: Sequence[Obj], settings: Settings) -> tuple[Obj, Obj]:
        config_map, key, _ = _config_map(config_maps)
        own, ours = self._container(deployment), flags(settings)
        replaced = {name for name, _, _ in _flags(ours)}
        words = {part: _without(own[part], replaced) for part in ("command", "args") if part in own}
        words["args"] = [*words.get("args", ()), *ours]
        text = json.dumps(configuration(settings), sort_keys=True)
        containers = deployment["spec"]["template"]["spec"]["containers"]
        template = {
            "metadata": {"annotations": {"placecheck.test/settings": hashlib.sha256(text.encode()).hexdigest()[:16]}},
            "spec": {"containers": [each | words if each["name"] == own["name"] else each for each in containers]},
        }
        return merged(deployment, {"spec": {"template": template}}), merged(config_map, {"data": {key: text}})

    def refusal(self, log: str) -> str | None:
        gate = refused_gate(log)
        return gate and f"this build cannot switch the feature gate {gate}"
