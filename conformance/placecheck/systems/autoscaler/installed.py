"""The flags of the autoscaler's Deployment, where it stands among a user's manifests."""

from pathlib import PurePosixPath

from placecheck.kube.deployments import command_line, containers_of, image_of
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import Obj
from placecheck.model.installed import layered, stated_once
from placecheck.model.steps import Settings
from placecheck.systems.autoscaler.settings import flagged

_PROGRAM = "cluster-autoscaler"


def _of_deployment(obj: Obj) -> Settings | None:
    for container in containers_of(obj):
        words = command_line(container)
        programs = [image_of(container)[0], *(PurePosixPath(word).name for word in words[:1])]
        if any(each.startswith(_PROGRAM) and "operator" not in each for each in programs):
            return flagged(words)
    return None


def settings_among(manifests: Manifests, given: Settings) -> Settings:
    """Switches that are `given` take the place of the Deployment's."""
    own = stated_once(manifests, "the autoscaler's Deployment", _of_deployment)
    return layered(Settings(own.gates) if given.config else own, given)
