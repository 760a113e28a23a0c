"""koord-scheduler as a Deployment and a ConfigMap, whether from Koordinator's kustomization or its Helm chart."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

from placecheck.errors import FieldError, TargetError
from placecheck.kube import go_flags
from placecheck.kube.deployments import container_named, image_of
from placecheck.kube.documents import kubectl_scalar
from placecheck.kube.objects import Obj, dig, labels_of, merged
from placecheck.model.clusters import Identity
from placecheck.model.installed import layered
from placecheck.model.steps import Settings
from placecheck.systems.koordinator import installed
from placecheck.systems.koordinator import settings as known
from placecheck.systems.koordinator.installed import CONTAINER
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


def _without_ours(words: Sequence[str]) -> list[str]:
    """The words, less the flags that placecheck sets."""
    return go_flags.without(go_flags.without(words, "feature-gates"), known.TREE, is_switch=True)


class KoordinatorPackaging:
    selector = "koord-app=koord-scheduler"
    container = CONTAINER
    kustomization = Path("config", "default")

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
        container, document = container_named(deployment, CONTAINER), _config_map(config_maps)[2]
        backoff = {"podMaxBackoffSeconds": document.get("podMaxBackoffSeconds", _MAX_BACKOFF)}
        defaults = Settings(config=known.Switches().model_dump(by_alias=True) | backoff)
        try:
            settings = layered(defaults, installed.configured(document), installed.flagged(container))
        except FieldError as error:
            raise TargetError(f"cannot read koord-scheduler's configuration: {error}") from None
        version = version_in(log) or image_of(container)[1] or "unknown"
        return Identity(version, settings, dict(settings.gates), frozenset())

    def configured(self, deployment: Obj, config_maps: Sequence[Obj], settings: Settings) -> tuple[Obj, Obj]:
        config_map, key, _ = _config_map(config_maps)
        own = container_named(deployment, CONTAINER)
        words = {part: _without_ours(own[part]) for part in ("command", "args") if part in own}
        words["args"] = [*words.get("args", ()), *flags(settings)]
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
