"""Koordinator's elastic quotas are not modelled, so a job that one of them governs is refused.

A pod that names its quota does so in a label, which is refused as any unknown one is. These need no label.
"""

import json
from collections.abc import Sequence
from contextlib import suppress

from placecheck.errors import UnsupportedError
from placecheck.kube.objects import Obj, dig

_NAMESPACES = "quota.scheduling.koordinator.sh/namespaces"


def _governs(quota: Obj, namespace: str) -> bool:
    """A quota takes in the pods of its namespace if it is named after that, and those of the ones that it lists.

    Source: `GetQuotaName`, https://github.com/koordinator-sh/koordinator/blob/v1.8.0/pkg/scheduler/plugins/elasticquota/plugin_helper.go#L84
    """
    if dig(quota, "metadata", "name") == dig(quota, "metadata", "namespace", default="default") == namespace:
        return True
    # Koordinator passes over a list that it cannot read.
    with suppress(ValueError, TypeError):
        listed = json.loads(dig(quota, "metadata", "annotations", _NAMESPACES))
        return isinstance(listed, list) and namespace in listed
    return False


def refuse_governed(namespaces: Sequence[str], others: Sequence[Obj]) -> None:
    """Raises UnsupportedError if an ElasticQuota among the objects of unknown kinds governs one of the namespaces."""
    for quota in (obj for obj in others if obj["kind"] == "ElasticQuota"):
        if governed := next((namespace for namespace in namespaces if _governs(quota, namespace)), None):
            name = dig(quota, "metadata", "name")
            raise UnsupportedError(
                f"ElasticQuota {name} limits the pods of namespace {governed}, and quotas are not modelled; "
                "leave it out to ask only whether the nodes have room"
            )
