"""The settings that a system's own objects among the manifests give it: its ConfigMap, and its Deployment's flags."""

from collections.abc import Callable

from placecheck.errors import FieldError, InputError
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
    return found[0][1] if found else Settings()
