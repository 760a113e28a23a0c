"""Rows that several of Kueue's kinds share, most of them for types of Kubernetes' own."""

from typing import Any

from placecheck.kube import shapes
from placecheck.systems.kueue.fields.rows import Row, harmless, modelled

CONDITIONS = [{**shapes.CONDITIONS[0], "observedGeneration": int}]
TAINTS = [{**shapes.TAINTS[0], "timeAdded": harmless("only the taints of nodes are timed", shapes.instant)}]
TOLERATIONS = [{**shapes.TOLERATIONS[0], "tolerationSeconds": int}]


def kind(fields: dict[str, Any]) -> Row:
    """The rows of a kind. Its metadata is Kubernetes' own, but for the labels and annotations in `marks.py`."""
    own = modelled(fields)
    return modelled({"apiVersion": str, "kind": str, "metadata": dict, **fields}).checked_as(own.shape)
