"""The two ways to say no: as Kueue's webhooks do, and for want of a model."""

from placecheck.errors import UnsupportedError
from placecheck.kube.objects import RefusedError


def reject(objections: list[str]) -> None:
    if objections:
        raise RefusedError("; ".join(objections), by_webhook=True)


def refuse_unmodelled(found: list[str]) -> None:
    if found:
        raise UnsupportedError(f"the reference does not model {'; '.join(found)}")
