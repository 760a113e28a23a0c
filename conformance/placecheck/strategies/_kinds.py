"""The fields that the serving kinds, AppWrappers and the lesser training kinds have beside their template."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from placecheck.kube.objects import Obj
from placecheck.strategies._draws import one_in, pick

if TYPE_CHECKING:
    from placecheck.strategies._jobs import Draft

# Each replica waits for the one before it to settle.
_MOST_REPLICAS = 4


def _deployment(draft: "Draft") -> Obj:
    """Each pod is placed alone, and so has no use for slices."""
    replicas = min(draft.count, pick(draft.draw, range(1, _MOST_REPLICAS + 1)))
    draft.template.pop("slices", None)
    return {"replicas": replicas}


def _statefulset(draft: "Draft") -> Obj:
    """The pods of one that is ordered come one after another."""
    if one_in(draft.draw, 3):
        return {"replicas": draft.at_most(_MOST_REPLICAS).count, "ordered": True}
    return {"replicas": draft.count}


def _appwrapper(draft: "Draft") -> Obj:
    return {"components": list(draft.pod_sets().values())}


def _tfjob(draft: "Draft") -> Obj:
    fields: Obj = {"workers": draft.count}
    if one_in(draft.draw, 2):
        draft.maybe_group()
        fields["chief"] = draft.leader()
    if one_in(draft.draw, 3):
        fields["ps"] = {"pods": pick(draft.draw, (1, 2)), **draft.leader(), "group": False}
    return fields


def _with_master(draft: "Draft") -> Obj:
    return {"workers": draft.maybe_group().count, "master": draft.leader()}


def _jaxjob(draft: "Draft") -> Obj:
    return {"workers": draft.count}


def _spark(draft: "Draft") -> Obj:
    """Spark's pods can ask for only one kind of device."""
    fields: Obj = {"executors": draft.maybe_group().count, "driver": draft.leader()}
    for template in (draft.template, fields["driver"]):
        possible = ("cpu", "memory", draft.resource)
        template["resources"] = {name: value for name, value in template["resources"].items() if name in possible}
    return fields


MORE_KINDS: dict[str, Callable[["Draft"], Obj]] = {
    "deployment": _deployment,
    "statefulset": _statefulset,
    "appwrapper": _appwrapper,
    "tfjob": _tfjob,
    "xgboostjob": _with_master,
    "paddlejob": _with_master,
    "jaxjob": _jaxjob,
    "spark": _spark,
}
