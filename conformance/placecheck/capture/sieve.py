"""Copying out of an object only what an allow-list names.

A list is a mapping from field to list, `[list]` for the items of an array, a set of allowed words, `int` or `bool`, or
a function. Whatever it does not name, and whatever is not of the named form, is left behind. No text passes unexamined.
"""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any

from placecheck.capture.names import LABEL, PLACE, Names
from placecheck.capture.vocabulary import installed
from placecheck.jobs import RANK_LABELS
from placecheck.kube.nodes import HOSTNAME
from placecheck.kube.objects import Obj
from placecheck.kube.selectors import is_label_name

AllowList = Any
NAMESPACE_LABEL = "kubernetes.io/metadata.name"
# Labels and taints whose keys tell nothing about a cluster's owner, and which may have a meaning of their own.
_PUBLIC_KEYS = re.compile(
    r"kubernetes\.io/(hostname|metadata\.name|os|arch)|topology\.kubernetes\.io/(zone|region)|nvidia\.com/gpu"
    r"|node\.kubernetes\.io/(not-ready|unreachable|unschedulable|instance-type)"
    r"|(cloud\.provider\.com/topology-|cloud\.google\.com/gce-topology-|placecheck\.test/)(block|subblock|rack|host)"
)


@dataclass
class Sieve:
    names: Names = field(default_factory=Names)
    # The name under which the system binds pods, if it does.
    scheduler: str = ""
    # The label keys to which something refers, and those among them that are compared as numbers.
    referred: set[str] = field(default_factory=lambda: {HOSTNAME})
    compared: set[str] = field(default_factory=set)
    # The label keys that give the ranks of pods.
    ranking: set[str] = field(default_factory=set)
    # Set while more may come to refer to a label. Labels of nodes and namespaces then pass.
    open_ended: bool = False
    # Of the object at hand.
    namespace: str = ""

    def __call__(self, value: Any, allowed: AllowList) -> Any:
        """None if nothing passes."""
        if isinstance(allowed, dict):
            if not isinstance(value, dict):
                return None
            kept = ((name, self(value[name], inner)) for name, inner in allowed.items() if name in value)
            return {name: each for name, each in kept if each is not None}
        if isinstance(allowed, list):
            items = (self(each, allowed[0]) for each in value) if isinstance(value, list) else None
            return items and [each for each in items if each is not None]
        if isinstance(allowed, set):
            return value if isinstance(value, str) and value in allowed else None
        if isinstance(allowed, type):
            return value if type(value) is allowed else None
        return allowed(value, self)

    def key(self, key: str) -> str:
        is_public = _PUBLIC_KEYS.fullmatch(key) or key in RANK_LABELS or key in installed().label_keys
        return key if is_public else self.names(LABEL, key)

    def value(self, key: str, value: str) -> str:
        if key in self.compared and re.fullmatch(r"-?[0-9]{1,18}", value):
            return value
        return self.names("namespace" if key == NAMESPACE_LABEL else PLACE, value)


Keeper = Callable[[Any, Sieve], Any]


def text(keep: Callable[[str, Sieve], Any]) -> Keeper:
    return lambda value, sieve: keep(value, sieve) if isinstance(value, str) else None


def name(sort: str, fixed: Collection[str] = ()) -> Keeper:
    """`fixed` are names that have a meaning to the system."""
    return text(lambda value, sieve: value if value in fixed else sieve.names(sort, value, sieve.namespace))


def matching(pattern: str) -> Keeper:
    return text(lambda value, sieve: value if re.fullmatch(pattern, value) else None)


def one_of(words: Collection[str], otherwise: str) -> Keeper:
    return text(lambda value, sieve: value if value in words else otherwise)


def presence(stand_in: Any) -> Keeper:
    """For what bears on placement by being there at all."""
    return lambda value, sieve: stand_in if value else None


DIGITS = matching(r"[-+]?[0-9]{1,18}")
TIME = matching(r"[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9:.]{8,18}(Z|[-+][0-9:]{5})")
DURATION = matching(r"([0-9.]{1,12}(ms|h|m|s)){1,4}")
RESOURCE = text(lambda value, sieve: value if is_label_name(value) else None)
_QUANTITY = matching(r"[-+]?[0-9.]{1,30}([numkMGTPE]|[KMGTPE]i|[eE][-+]?[0-9]{1,3})?")


def quantity(value: Any, sieve: Sieve) -> Any:
    return _QUANTITY(str(value), sieve) if type(value) in (str, int, float) else None


def by_resource(allowed: AllowList) -> Keeper:
    def keep(value: Any, sieve: Sieve) -> Any:
        known = (key for key in value if RESOURCE(key, sieve)) if isinstance(value, dict) else ()
        return sieve(value, dict.fromkeys(known, allowed))

    return keep


@text
def label_key(key: str, sieve: Sieve) -> str:
    sieve.referred.add(key)
    return sieve.key(key)


@text
def ranking_key(key: str, sieve: Sieve) -> str:
    sieve.ranking.add(key)
    return sieve.key(key)


def selector(value: Any, sieve: Sieve) -> Obj | None:
    if not isinstance(value, dict):
        return None
    return {label_key(key, sieve): sieve.value(key, each) for key, each in value.items() if isinstance(each, str)}


def keyed(rest: Obj) -> Keeper:
    """A requirement, a taint or a toleration: a key, and its `value` or `values`."""

    def keep(given: Any, sieve: Sieve) -> Any:
        key = given.get("key", "") if isinstance(given, dict) else None
        if not isinstance(key, str):
            return None
        if given.get("operator") in ("Gt", "Lt"):
            sieve.compared.add(key)
        value = text(lambda each, _: sieve.value(key, each))
        return sieve(given, {"key": label_key, "value": value, "values": [value], **rest})

    return keep
