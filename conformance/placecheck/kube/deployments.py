"""Reading a Deployment whose shape nobody has checked, for the program that it runs."""

from placecheck.kube import go_flags
from placecheck.kube.objects import Obj, dig


def containers_of(obj: Obj) -> list[Obj]:
    """Empty for anything but a Deployment. The items of an API server's list do not say their kind."""
    is_deployment = obj.get("kind", "Deployment") == "Deployment"
    containers = dig(obj, "spec", "template", "spec", "containers") if is_deployment else None
    return [each for each in containers if isinstance(each, dict)] if isinstance(containers, list) else []


def container_named(deployment: Obj, name: str) -> Obj:
    """The container of that name, or else the first."""
    containers = containers_of(deployment)
    return next((each for each in containers if each.get("name") == name), containers[0])


def command_line(container: Obj) -> list[str]:
    parts = (container.get("command"), container.get("args"))
    return [str(word) for part in parts if isinstance(part, list) for word in part]


def image_of(container: Obj) -> tuple[str, str]:
    """The last part of the image's name, and its tag."""
    name, _, tag = str(container.get("image", "")).partition("@")[0].rpartition("/")[2].partition(":")
    return name, tag


def without_flag(container: Obj, name: str, *, is_switch: bool = False) -> Obj:
    """The container, less a flag and its values."""
    parts = container.keys() & {"command", "args"}
    return container | {part: go_flags.without(container[part], name, is_switch=is_switch) for part in parts}
