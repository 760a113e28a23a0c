"""The verbs that act on nodes."""

from typing import Annotated, Any

from pydantic import Field

from placecheck.errors import FieldError, TakenError
from placecheck.kube.objects import Obj, dig, key_of, merged
from placecheck.model.fields import Seconds, Section, Taints, Text, Texts, WrittenAs, at, parse
from placecheck.model.language import words
from placecheck.model.steps import Action, Drain, SetReady
from placecheck.scenario.cluster import NodeEditSection, NodeSection, read_node_fields
from placecheck.scenario.scope import Scope
from placecheck.scenario.verbs.objects import RemoveSection, remove


class FailSection(Section):
    short_for = "node"
    node: Texts = Field(description="One or more nodes.")
    ago: Seconds = Field(0, description="Dates the failure back by so many seconds.")


def _known(names: list[str], scope: Scope) -> tuple[str, ...]:
    if not names:
        raise FieldError((), "name at least one node")
    return tuple(key_of(scope.existing("Node", name)).name for name in names)


def _with_spec(spec: Obj, names: list[str], scope: Scope) -> list[Action]:
    return scope.applied([merged(scope.existing("Node", name), {"spec": spec}) for name in _known(names, scope)])


def add_node(given: Annotated[Any, WrittenAs(Texts | dict[str, NodeSection | None])], scope: Scope) -> list[Action]:
    """Adds nodes by path, such as r1/c."""
    by_path = given if isinstance(given, dict) else dict.fromkeys(parse(Texts, given))
    objects = scope.cluster.explicit(parse(dict[Text, Obj | None], by_path))
    for obj in objects:
        if scope.objects.get(key_of(obj)):
            raise TakenError((), f"{key_of(obj)} exists already")
    return scope.applied(objects)


def edit_node(edits: dict[Text, Annotated[Obj, WrittenAs(NodeEditSection)]], scope: Scope) -> list[Action]:
    """Changes the labels and the allocatable resources of nodes, by name. null removes one. Pods stay."""
    edited = []
    for name, edit in edits.items():
        with at(name):
            node = scope.existing("Node", name)
            section, resources = read_node_fields(edit, NodeEditSection)
            if not section.labels and not resources:
                raise FieldError((), "this changes nothing; give labels or resources")
        labels = {scope.levels.get(label, label): value for label, value in section.labels.items()}
        status = {"capacity": resources, "allocatable": resources}
        edited.append(merged(node, {"metadata": {"labels": labels}, "status": status}))
    return scope.applied(edited)


def remove_node(names: Texts, scope: Scope) -> list[Action]:
    """Deletes nodes and then, once the system has settled, their pods."""
    return remove(RemoveSection(objects=[f"Node/{name}" for name in _known(names, scope)], force=False), scope)


def fail_node(section: FailSection, scope: Scope) -> list[Action]:
    """Makes nodes not ready. Their pods stay."""
    return [SetReady(_known(section.node, scope), False, section.ago)]


def recover_node(names: Texts, scope: Scope) -> list[Action]:
    """Makes nodes ready again."""
    return [SetReady(_known(names, scope), True)]


def cordon(names: Texts, scope: Scope) -> list[Action]:
    """Makes nodes unschedulable."""
    return _with_spec({"unschedulable": True}, names, scope)


def uncordon(names: Texts, scope: Scope) -> list[Action]:
    """Makes nodes schedulable again."""
    return _with_spec({"unschedulable": None}, names, scope)


def taint(by_node: dict[Text, Taints], scope: Scope) -> list[Action]:
    """Adds taints, by node."""
    tainted = []
    for name, taints in by_node.items():
        with at(name):
            node = scope.existing("Node", name)
        tainted.append(merged(node, {"spec": {"taints": [*dig(node, "spec", "taints", default=()), *taints]}}))
    return scope.applied(tainted)


def untaint(names: Texts, scope: Scope) -> list[Action]:
    """Removes all taints of nodes."""
    return _with_spec({"taints": None}, names, scope)


def drain(names: Texts, scope: Scope) -> list[Action]:
    """Deletes the pods on nodes."""
    return [Drain(_known(names, scope))]


VERBS = words(add_node, edit_node, remove_node, fail_node, recover_node, cordon, uncordon, taint, untaint, drain)
