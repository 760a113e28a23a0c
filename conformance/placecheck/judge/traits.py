"""Shapes of input that a known issue can name. Each is asked of the pod set that a finding is about."""

from placecheck.model.protocols import Trait

SHARED_TRAITS: dict[str, Trait] = {}


def trait(test: Trait) -> Trait:
    SHARED_TRAITS[getattr(test, "__name__", "").replace("_", "-")] = test
    return test
