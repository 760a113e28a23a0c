"""Kueue's Configuration and the feature gates of its Deployment, where they stand among a user's manifests."""

from placecheck.errors import FieldError
from placecheck.kube import go_flags
from placecheck.kube.deployments import command_line, container_named, containers_of, image_of
from placecheck.kube.documents import Source, kubectl_scalar
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import Obj, dig, labels_of
from placecheck.model.installed import layered, stated_once
from placecheck.model.steps import Settings
from placecheck.systems.kueue.settings import CONFIG_FILE, settings_of

CONTAINER = "manager"
LABELS = {"app.kubernetes.io/name": "kueue", "control-plane": "controller-manager"}
# JobSet and LeaderWorkerSet have a Configuration too, in a file of the same name.
_GROUP = "config.kueue.x-k8s.io/"


def flagged_gates(container: Obj) -> dict[str, bool]:
    """To Kueue the flag is plain text, so a second one replaces the first and does not add to it."""
    return go_flags.gates(go_flags.values(command_line(container), "feature-gates")[-1:])


def _of_deployment(obj: Obj) -> Settings | None:
    if not containers_of(obj):
        return None
    container = container_named(obj, CONTAINER)
    is_kueue = (
        LABELS.items() <= labels_of(obj).items()
        or image_of(container)[0] == "kueue"
        or dig(obj, "metadata", "name", default="").endswith("kueue-controller-manager")
    )
    return Settings(flagged_gates(container)) if is_kueue else None


def _is_configuration(document: object) -> bool:
    return str(dig(document, "apiVersion")).startswith(_GROUP)


def _of_configuration(obj: Obj) -> Settings | None:
    """Of a bare Configuration, or of the ConfigMap that holds one."""
    if _is_configuration(obj):
        return settings_of(obj, {})
    files = obj.get("data") if obj["kind"] == "ConfigMap" else None
    if not isinstance(files, dict):
        return None
    for name, text in files.items():
        if not isinstance(text, str) or not (name == CONFIG_FILE or f"apiVersion: {_GROUP}" in text):
            continue
        source = Source(name, text)
        for index, document in enumerate(source.documents(kubectl_scalar)):
            if _is_configuration(document):
                try:
                    return settings_of(document, {})
                except FieldError as error:
                    raise source.blame(error, index) from None
    return None


def settings_among(manifests: Manifests, given: Settings) -> Settings:
    """A Configuration that is `given` takes the place of the one among the manifests."""
    configured = Settings() if given.config else stated_once(manifests, "Kueue's Configuration", _of_configuration)
    return layered(configured, stated_once(manifests, "Kueue's Deployment", _of_deployment), given)
