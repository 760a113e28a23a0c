"""Kueue as a Deployment and a ConfigMap, whether from its release manifests, its kustomization or its Helm chart."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

from placecheck.errors import FieldError, TargetError
from placecheck.kube import go_flags
from placecheck.kube.deployments import container_named, containers_of, image_of
from placecheck.kube.documents import Source, kubectl_scalar
from placecheck.kube.objects import Obj, dig, merged
from placecheck.model.clusters import Identity
from placecheck.model.steps import Settings
from placecheck.systems.kueue.installed import CONTAINER, LABELS, flagged_gates
from placecheck.systems.kueue.settings import CONFIG_FILE, CONFIG_SHAPE, settings_of
from placecheck.systems.kueue.startup import FRAMEWORKS, configuration, refused_gate, version_and_gates

# What ties the configuration to the Deployment's ports, probes and certificates.
_WIRING = ("namespace", "health", "metrics", "webhook", "internalCertManagement", "tls", "visibilityServer")


def _config_map(config_maps: Sequence[Obj]) -> tuple[Obj, Obj]:
    for each in config_maps:
        if text := dig(each, "data", CONFIG_FILE):
            return each, dig(Source(CONFIG_FILE, text).documents(kubectl_scalar), 0, default={})
    raise TargetError(f"Kueue's Deployment mounts no ConfigMap with {CONFIG_FILE}")


class KueuePackaging:
    selector = ",".join(f"{name}={value}" for name, value in LABELS.items())
    container = CONTAINER
    kustomization = Path("config", "default")

    def chosen(self, objects: Sequence[Obj], paths: Sequence[Path]) -> list[Obj]:
        return list(objects)

    def identify(self, deployment: Obj, config_maps: Sequence[Obj], log: str) -> Identity:
        container, config = container_named(deployment, CONTAINER), _config_map(config_maps)[1]
        # The version of the file matters only to the meaning of `fairSharing`.
        bearing = CONFIG_SHAPE.keys() - (set() if "fairSharing" in config else {"apiVersion"})
        try:
            gates = flagged_gates(container)
            settings = settings_of({name: value for name, value in config.items() if name in bearing}, gates)
        except FieldError as error:
            raise TargetError(f"cannot read Kueue's configuration: {error}") from None
        version, detected = version_and_gates(log)
        enabled = dig(config, "integrations", "frameworks", default=())
        return Identity(
            # The log of a pod that has run for long has lost its first lines.
            version or image_of(container)[1] or "unknown",
            settings,
            detected,
            frozenset(kind for kind, framework in FRAMEWORKS.items() if framework not in enabled),
        )

    def configured(self, deployment: Obj, config_maps: Sequence[Obj], settings: Settings) -> tuple[Obj, Obj]:
        config_map, old = _config_map(config_maps)
        config = configuration(settings) | {name: old[name] for name in _WIRING if name in old}
        text = json.dumps(config, sort_keys=True)
        own = container_named(deployment, CONTAINER)
        # Kueue refuses to start if it has gates both in a flag and in its configuration.
        words = {part: go_flags.without(own[part], "feature-gates") for part in ("command", "args") if part in own}
        template = {
            "metadata": {"annotations": {"placecheck.test/settings": hashlib.sha256(text.encode()).hexdigest()[:16]}},
            "spec": {"containers": [each | words if each is own else each for each in containers_of(deployment)]},
        }
        return merged(deployment, {"spec": {"template": template}}), merged(config_map, {"data": {CONFIG_FILE: text}})

    def refusal(self, log: str) -> str | None:
        gate = refused_gate(log)
        return gate and f"this build cannot switch the feature gate {gate}"
