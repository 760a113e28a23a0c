"""koord-scheduler's configuration and the flags of its Deployment, where they stand among a user's manifests."""

from placecheck.errors import FieldError
from placecheck.kube import go_flags
from placecheck.kube.deployments import command_line, container_named, containers_of, image_of
from placecheck.kube.documents import kubectl_scalar
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import Obj, labels_of
from placecheck.model.installed import layered, stated_once
from placecheck.model.steps import Settings
from placecheck.systems.koordinator import settings as known

CONTAINER = "scheduler"
PROGRAM = "koord-scheduler"


def flagged(container: Obj) -> Settings:
    """The gates of several --feature-gates add up."""
    words = command_line(container)
    gates = go_flags.gates(go_flags.values(words, "feature-gates"))
    return Settings(gates, {"topologyManager": bool(go_flags.switch(words, known.TREE))})


def configured(document: Obj) -> Settings:
    """What a KubeSchedulerConfiguration says as it stands, with no switch turned on for it."""
    config = known.config_from(document)
    switches = {
        "hints": known.enables(config["profile"], "preFilter", known.HINTS),
        known.PLANNING: known.plugin_args(config["profile"], "Coscheduling").get(known.PLANNING, False),
    }
    return Settings(config=config | switches)


def _of_deployment(obj: Obj) -> Settings | None:
    if not containers_of(obj):
        return None
    container = container_named(obj, CONTAINER)
    return flagged(container) if PROGRAM in (labels_of(obj).get("koord-app"), image_of(container)[0]) else None


def _is_configuration(document: object) -> bool:
    """That of a scheduler which knows no gangs is another's."""
    return isinstance(document, dict) and document.get("kind") == known.CONFIG_KIND and "Coscheduling" in str(document)


def _of_configuration(obj: Obj) -> Settings | None:
    """Of a bare KubeSchedulerConfiguration, or of the ConfigMap that holds one."""
    if _is_configuration(obj):
        return configured(obj)
    for _, source in known.configurations(obj, "the ConfigMap"):
        for index, document in enumerate(source.documents(kubectl_scalar)):
            if _is_configuration(document):
                try:
                    return configured(document)
                except FieldError as error:
                    raise source.blame(error, index) from None
    return None


def settings_among(manifests: Manifests, given: Settings) -> Settings:
    """A configuration that is `given` takes the place of the one among the manifests."""
    own = Settings() if given.config else stated_once(manifests, f"{PROGRAM}'s configuration", _of_configuration)
    return layered(own, stated_once(manifests, f"{PROGRAM}'s Deployment", _of_deployment), given)
