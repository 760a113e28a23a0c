"""Nodes and pods as kube-scheduler's filters see them, and what of a pod is beyond placecheck."""

from collections.abc import Iterator
from dataclasses import replace

from placecheck.kube.constraints import other_constraints
from placecheck.kube.nodes import CORDON, HOSTNAME, Node, read_node
from placecheck.kube.objects import Obj, annotations_of, labels_of
from placecheck.kube.pods import Needs, read_needs
from placecheck.kube.resizes import held_needs
from placecheck.systems.koordinator import names
from placecheck.systems.koordinator.annotations import hint_of


def scheduler_node(obj: Obj) -> Node:
    """It does not read the Ready condition, and takes a cordon for a taint that a pod may tolerate."""
    node = read_node(obj)
    return replace(
        node,
        labels={HOSTNAME: node.name, **node.labels},
        taints=[*node.taints, CORDON] if node.cordoned else list(node.taints),
        ready=True,
        cordoned=False,
    )


def hinted_needs(pod: Obj, *, hints: bool) -> Needs:
    """A hint's `nodeNames` bind like a required affinity."""
    needs, only = held_needs(pod), hint_of(annotations_of(pod)).only
    if not (hints and only):
        return needs
    named = {"key": "metadata.name", "operator": "In", "values": list(only)}
    terms = [{}] if needs.terms is None else [term for term in needs.terms if any(term.values())]
    return replace(needs, terms=[{**term, "matchFields": [*term.get("matchFields", ()), named]} for term in terms])


def unmodelled(pod: Obj) -> Iterator[str]:
    """What, besides its needs, may keep a pod off a node."""
    yield from other_constraints(pod)
    yield from filter(names.is_unknown, (*labels_of(pod), *annotations_of(pod), *read_needs(pod["spec"]).requests))
